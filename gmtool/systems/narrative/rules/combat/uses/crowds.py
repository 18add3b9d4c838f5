"""Which allies or foes a special rule affects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gmtool.core.messages import Message, msg
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.uses.facts import is_within
from gmtool.systems.narrative.rules.profiles.rule_uses import NOTHING, RuleUse
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import Whom


def whom_of(rule: Rule) -> Whom | None:
    """Whom a rule is aimed at, if anybody but its owner."""
    return next((effect.whom for effect in rule.do if effect.whom is not Whom.SELF), None)


def candidates(fight: ResolvedEncounter, use: RuleUse) -> list[ResolvedCombatant]:
    """The allies or foes within a rule's reach, the likeliest first.

    Those who are known to be near come first, and then the most strained. The hidden are left out.
    """
    owner, whom = fight.get(use.owner), whom_of(use.rule)
    if owner is None or whom not in (Whom.ALLIES, Whom.FOES):
        return []

    side = owner.side if whom is Whom.ALLIES else owner.side.other
    distances = {
        fighter.id: ranges.remembered(fight, owner, fighter)
        for fighter in fight.on(side)
        if fighter.id != owner.id and not (fighter.is_out or fighter.combatant.hidden)
    }
    near = [fight.find(key) for key, apart in distances.items() if is_within(apart, use.rule.reach)]
    return sorted(
        near, key=lambda fighter: (distances[fighter.id] is None, -fighter.profile.strain)
    )


def crowd_of(
    use: RuleUse,
    people: Sequence[ResolvedCombatant],
    numbers: Mapping[str, int] = NOTHING,
) -> list[ResolvedCombatant]:
    """As many of some people as the rule affects."""
    return list(people[: use.value(use.rule.crowd, numbers)] if use.rule.crowd else people)


def out_of_reach(
    fight: ResolvedEncounter,
    use: RuleUse,
    people: Iterable[ResolvedCombatant],
    distance: Range | None = None,
) -> Iterator[Message]:
    """An objection for each one who is too far, at `distance` or else where they were placed."""
    owner, reach = fight.find(use.owner), use.rule.reach
    for fighter in people:
        if reach and not is_within(distance or ranges.remembered(fight, owner, fighter), reach):
            yield msg(
                "{rule} does not reach {name}, who is beyond the range “{range}”.",
                rule=use.held.name,
                name=fighter.name,
                range=reach.label,
            )
