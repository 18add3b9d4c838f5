"""Puts statuses on a fighter, and takes them off when they are used up."""

from collections.abc import Callable, Iterable, Iterator

from gmtool.core.messages import msg
from gmtool.systems.narrative.rules.combat.encounters import PassedBoost
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
    about,
    under,
)
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.checks import Part
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect, Until
from gmtool.systems.narrative.rules.profiles.held_rules import Holder
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, in_use
from gmtool.systems.narrative.rules.special.vocabulary import Lasts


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
    if effect.lasts and not effect.kind:
        # A talent's status takes the place of the one from its last use.
        earlier = next(
            (other for other in twins if other.lasts and other.text == effect.text), None
        )
    elif earlier and effect.traits.lasts is Lasts.CHECK:
        effect = effect.but(amount=effect.amount + earlier.amount)
    elif earlier:
        longer = max(effect, earlier, key=lambda other: (other.turns is None, other.turns))
        effect = longer.but(amount=max(effect.amount, earlier.amount))

    others = (other for other in effects if other is not earlier)
    return fight.with_fighters(fighter.with_state(effects=(*others, effect)))


def passed_parts(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> Iterator[Part]:
    if passed := _passed_to(fight, fighter):
        yield Part("passed", msg("Passed by an ally"), Modifier.BOOST, len(passed))


def after_a_check(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, uses: Iterable[RuleUse]
) -> ResolvedEncounter:
    """Uses up the dice that allies have passed, and the statuses for one check among `uses`."""
    used = _passed_to(fight, fighter)
    sources = {use.held.source for use in in_use(uses) if use.held.holder is Holder.STATUS}
    fight = without_statuses(
        fight, lambda effect: effect.id in sources and effect.traits.lasts is Lasts.CHECK
    )
    passed = tuple(boost for boost in fight.encounter.passed if boost not in used)
    return fight.with_encounter(passed=passed) if used else fight


def until_next_turn(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, *, through: bool = False
) -> Until:
    has_had_it = fight.is_acting(fighter) or fighter.combatant.acted
    return Until(combatant=fighter.id, round=fight.encounter.round + has_had_it, through=through)


def at_its_turn(
    fight: ResolvedEncounter, combatant_id: str | None, *, is_beginning: bool = False
) -> ResolvedEncounter:
    """Ends the statuses that last until a combatant's turn this round or, with None, anyone's."""

    def is_over(effect: StatusEffect) -> bool:
        until = effect.until
        if until is None or (is_beginning and not _ends_at_the_start(until, fight.rule_set)):
            return False
        return until.round <= fight.encounter.round and combatant_id in (None, until.combatant)

    return without_statuses(ending(fight, lambda effect: effect.spell and is_over(effect)), is_over)


def ending(
    fight: ResolvedEncounter, is_over: Callable[[StatusEffect], object]
) -> ResolvedEncounter:
    """Ends some statuses, and logs each, with anyone who falls or gets up without it."""
    for fighter in fight.fighters:
        if over := list(filter(is_over, fighter.combatant.effects)):
            freed = fighter.without_statuses(is_over)
            lines = (msg("“{effect}” is over.", effect=effect.traits.name) for effect in over)
            fight = fight.with_fighters(freed).saying(
                *(about(fighter, line) for line in lines), harm_in_words.consequence(fighter, freed)
            )
    return fight


def _ends_at_the_start(until: Until, rule_set: str) -> bool:
    return until.at_its_start or (is_star_wars(rule_set) and not until.through)


def without_statuses(
    fight: ResolvedEncounter, is_over: Callable[[StatusEffect], object]
) -> ResolvedEncounter:
    bearers = [
        fighter for fighter in fight.everyone if any(map(is_over, fighter.combatant.effects))
    ]
    freed = (bearer.without_statuses(is_over) for bearer in bearers)
    return fight.with_fighters(*freed) if bearers else fight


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


def put_under(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, effect: StatusEffect
) -> ResolvedEncounter:
    """Puts a status effect on a combatant, and says so in the log."""
    return affected(fight, fighter, effect).saying(under(fighter, effect.label))
