"""The order of a round: rolled slots, or the forum's two blocks."""

from collections.abc import Mapping
from enum import StrEnum

from gmtool.core.messages import msg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.applied_effects import own_parts
from gmtool.systems.narrative.rules.combat.encounters import Slot
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.options import Initiative
from gmtool.systems.narrative.rules.profiles.checks import pool_of, skill_part
from gmtool.systems.narrative.rules.sides import Side


class Ready(StrEnum):
    """Which sides see the fight coming, and so roll Cool for initiative instead of Vigilance."""

    NEITHER = "neither"
    PARTY = "party"
    FOES = "foes"
    BOTH = "both"

    def skill_of(self, side: Side) -> str:
        return "cool" if self is Ready.BOTH or self.value == side.value else "vigilance"


def pool(fight: ResolvedEncounter, fighter: ResolvedCombatant, skill_id: str) -> Pool:
    """The pool of an initiative roll: a Simple check, with the combatant's own modifiers."""
    skill = skill_part(fighter.profile, skill_id, fighter.standing)
    return pool_of(fighter.profile, [skill, *own_parts(fight, fighter, skill_id)])


def check(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, skill_id: str, roller: Roller
) -> Symbols:
    return dice.shown(dice.roll(pool(fight, fighter, skill_id).dice(), roller))


def slot_for(fighter: ResolvedCombatant, result: Symbols) -> Slot:
    return Slot(
        side=fighter.side,
        owner=fighter.id,
        successes=result.net_successes,
        advantages=result.net_advantages,
    )


def _rank(successes: int, advantages: int, side: Side) -> tuple[int, int, bool]:
    return -successes, -advantages, side is not Side.PARTY


def _precedence(slot: Slot) -> tuple[int, int, bool]:
    return _rank(slot.successes, slot.advantages, slot.side)


def order(
    fight: ResolvedEncounter, results: Mapping[str, Symbols], ready: Ready
) -> tuple[Slot, ...]:
    """The slots of the first round, one for each combatant."""
    return tuple(
        slot_for(fighter, results.get(fighter.id, Symbols()))
        for fighter in ranked(fight, results, ready)
    )


def ranked(
    fight: ResolvedEncounter, results: Mapping[str, Symbols], ready: Ready
) -> list[ResolvedCombatant]:
    """The combatants in initiative order. Unrolled blocks open with the party, unless ambushed."""

    def precedence(fighter: ResolvedCombatant) -> tuple[int, int, bool]:
        result = results.get(fighter.id) or Symbols()
        return _rank(result.net_successes, result.net_advantages, fighter.side)

    by_result = sorted(fight.fighters, key=precedence)
    if fight.options.initiative is Initiative.SLOTS:
        return by_result

    attackers = Side.FOES if ready is Ready.FOES else Side.PARTY
    first = next(
        (fighter.side for fighter in by_result if results and not fighter.combatant.hidden),
        attackers,
    )
    return sorted(fight.fighters, key=lambda fighter: fighter.side is not first)


def with_slot(fight: ResolvedEncounter, slot: Slot) -> ResolvedEncounter:
    """Fits in a slot by its result, without moving the turn."""
    slots = list(fight.encounter.slots)
    if fight.encounter.initiative is Initiative.SLOTS:
        ahead_of_it = (
            index
            for index, other in enumerate(slots, start=1)
            if not other.is_spare and _precedence(other) <= _precedence(slot)
        )
        place = max(ahead_of_it, default=0)
    else:
        own = [
            index
            for index, other in enumerate(slots)
            if other.side is slot.side and not other.is_spare
        ]
        place = own[-1] + 1 if own else len(slots)

    slots.insert(place, slot)
    return fight.with_encounter(slots=tuple(slots))


def arrived(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, result: Symbols
) -> ResolvedEncounter:
    """Gives a latecomer a slot. If that slot has already passed, it acts from the next round."""
    slot = slot_for(fighter, result)
    fight = with_slot(fight, slot)
    if slot in turns.slots_ahead(fight):
        return fight

    line = about(fighter, msg("acts from the next round on."))
    return fight.with_fighters(fight.now(fighter).with_state(acted=True)).saying(line)


def moved(fight: ResolvedEncounter, fighter: ResolvedCombatant, slot: Slot) -> ResolvedEncounter:
    """Replaces a combatant's slot. If the old one was used, it stays until the round ends."""
    kept = (
        other for other in fight.encounter.slots if other.owner != fighter.id or other.claimed_by
    )
    slots = tuple(
        other.but(is_spare=True) if other.owner == fighter.id else other for other in kept
    )
    return turns.keeping_its_turn(with_slot(fight.with_encounter(slots=slots), slot), fighter)
