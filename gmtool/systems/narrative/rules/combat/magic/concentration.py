"""Keeping spells going, delaying them, and hindering the other side's."""

from typing import NamedTuple

from gmtool.core.models import new_id
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.combat.applied_effects import (
    put_under,
    until_next_turn,
)
from gmtool.systems.narrative.rules.combat.magic.castings import COUNTERSPELL, Casting
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
)
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.notation import write_symbols
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.spells import Delayed, Enchantment


class Sustained(NamedTuple):
    """A casting that lasts, with one of its statuses."""

    casting: str
    status: StatusEffect
    bearers: list[ResolvedCombatant]

    @property
    def last_round(self) -> int:
        return self.status.until.round if self.status.until else 0


def spells_of(fight: ResolvedEncounter, caster: ResolvedCombatant) -> list[Sustained]:
    """A caster's spells that are in effect, the soonest to end first."""
    found: dict[str, Sustained] = {}
    for fighter in fight.fighters:
        for effect in fighter.combatant.effects:
            spell = effect.spell
            if spell and spell.caster == caster.id and not spell.delayed:
                entry = found.setdefault(spell.casting, Sustained(spell.casting, effect, []))
                entry.bearers.append(fighter)
    return sorted(found.values(), key=lambda spell: (not spell.last_round, spell.last_round))


def concentrated(fight: ResolvedEncounter, spell: Sustained) -> ResolvedEncounter:
    """Makes a spell last one more of its caster's turns."""

    def longer(effect: StatusEffect) -> StatusEffect:
        if effect.until and effect.spell and effect.spell.casting == spell.casting:
            return effect.but(until=effect.until.but(round=effect.until.round + 1))
        return effect

    bearers = map(fight.now, spell.bearers)
    return fight.with_fighters(
        *(each.with_state(effects=tuple(map(longer, each.combatant.effects))) for each in bearers)
    )


def countering(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> ResolvedEncounter:
    """Hinders the spells of foes within medium range, through its next turn."""
    status = StatusEffect(
        kind=COUNTERSPELL,
        text=tr("Counterspell"),
        secret=fighter.combatant.hidden,
        until=until_next_turn(fight, fight.now(fighter)),
    )
    fight = fight.with_fighters(fight.now(fighter).without(COUNTERSPELL))
    return put_under(fight, fighter, status)


def delaying(fight: ResolvedEncounter, cast: Casting, rolled: Symbols) -> ResolvedEncounter:
    """Notes a spell on its caster, with the successes of its roll, to take effect later."""
    plain = rolled.net_successes - rolled.triumph
    kept = Symbols(triumph=rolled.triumph, success=max(0, plain), failure=max(0, -plain))
    formula = cast.formula
    delayed = Delayed(
        **formula.recipe.model_dump(),
        targets=tuple(target.id for target in cast.targets),
        result=write_symbols(kept),
        creature=cast.creature.id if cast.creature else None,
        secret=cast.secret,
    )
    status = StatusEffect(
        text=tr("Delayed spell"),
        secret=cast.is_covert,
        spell=Enchantment(
            caster=cast.actor.id, casting=new_id(), spell=formula.name, delayed=delayed
        ),
    )
    return put_under(fight, cast.actor, status)


def delayed_by(caster: ResolvedCombatant) -> tuple[StatusEffect, Delayed] | None:
    """The first of its spells that is waiting to take effect, with the status that holds it."""
    waiting = (
        (effect, effect.spell.delayed)
        for effect in caster.combatant.effects
        if effect.spell and effect.spell.delayed
    )
    return next(waiting, None)
