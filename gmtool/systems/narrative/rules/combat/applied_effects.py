"""Putting effects on a fighter, and what its effects and injuries do to its pools."""

from collections.abc import Iterator

from gmtool.core.messages import msg
from gmtool.systems.narrative.rules.combat.encounters import PassedBoost
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.checks import Part, personal_parts
from gmtool.systems.narrative.rules.profiles.effects import Flag, StatusEffect


def affected(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, effect: StatusEffect
) -> ResolvedEncounter:
    """Puts a status effect on a combatant.

    If it has that effect already, dice for the next check add up, and otherwise the longer duration
    wins.
    """
    fighter = fight.now(fighter)
    is_mid_turn = fight.is_acting(fighter) and fighter.combatant.turn.has_begun
    effect = effect.but(fresh=is_mid_turn and effect.turns is not None)

    # A secret one stays apart from its open twin, whose count would otherwise give it away.
    effects = fighter.combatant.effects
    twins = (
        other for other in effects if (other.kind, other.secret) == (effect.kind, effect.secret)
    )
    earlier = next(twins, None) if effect.kind else None
    if earlier and Flag.ONE_CHECK in effect.traits.flags:
        effect = effect.but(amount=effect.amount + earlier.amount)
    elif earlier:
        longer = max(effect, earlier, key=lambda other: (other.turns is None, other.turns))
        effect = longer.but(amount=max(effect.amount, earlier.amount))

    others = (other for other in effects if other is not earlier)
    return fight.with_fighters(fighter.with_state(effects=(*others, effect)))


def own_parts(
    fight: ResolvedEncounter,
    fighter: ResolvedCombatant,
    skill_id: str,
    linked: Characteristic | None = None,
) -> Iterator[Part]:
    """What a fighter brings to any check: its effects, its injuries, and dice passed to it."""
    for effect in fighter.combatant.effects:
        if modifier := effect.traits.modifier:
            yield Part(effect.id, effect.traits.name, modifier, effect.amount)
    yield from personal_parts(fighter.profile, skill_id, linked)

    if passed := _passed_to(fight, fighter):
        yield Part("passed", msg("Passed by an ally"), Modifier.BOOST, len(passed))


def after_a_check(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> ResolvedEncounter:
    """Uses up the dice that were for one check."""
    fighter = fight.now(fighter)
    effects = tuple(
        effect for effect in fighter.combatant.effects if Flag.ONE_CHECK not in effect.traits.flags
    )
    used = _passed_to(fight, fighter)
    passed = tuple(boost for boost in fight.encounter.passed if boost not in used)
    return fight.with_fighters(fighter.with_state(effects=effects)).with_encounter(passed=passed)


def _passed_to(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> list[PassedBoost]:
    """The boost dice that allies have passed to a combatant.

    None pass between hidden and visible combatants, since a missing die would reveal the hidden
    one.
    """

    def is_for(boost: PassedBoost) -> bool:
        giver = fight.get(boost.giver)
        is_hidden = giver is not None and giver.combatant.hidden
        return (
            boost.side is fighter.side
            and boost.giver != fighter.id
            and is_hidden == fighter.combatant.hidden
        )

    return list(filter(is_for, fight.encounter.passed))
