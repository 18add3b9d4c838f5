"""What stands in the way of using special rules. The GM may overrule each objection."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from gmtool.core.messages import Argument, Message, msg
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, in_use
from gmtool.systems.narrative.rules.profiles.situations import HOLDINGS
from gmtool.systems.narrative.rules.profiles.spent_uses import Spent
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Checks, Limit, Need, Per
from gmtool.systems.narrative.rules.story_points import lacking_a_point


def objections(
    fight: ResolvedEncounter, uses: Iterable[RuleUse], story: Collection[Side] = ()
) -> Iterator[Message]:
    """The objections to some uses taken together. `story` are sides that spend a point besides."""
    strain, points = Counter[str](), Counter(story)
    for use in in_use(uses):
        owner = fight.get(use.owner)
        if use.amount > use.most and not use.rule.costs_symbols:
            yield msg("{rule} allows {most} at most.", rule=use.held.label, most=use.most)
        yield from lacking(use)
        if owner is None:
            continue

        if is_spent(fight, owner, use.held):
            yield _spent(fight, owner, use.held)
        if use.rule.point:
            points[owner.side] += 1
            if points[owner.side] > fight.story.of(owner.side):
                yield lacking_a_point(fight.rule_set, owner.side)
        if use.strain:
            strain[owner.id] += use.strain
            yield from _too_much_strain(owner, use, strain[owner.id])


def is_spent(fight: ResolvedEncounter, owner: ResolvedCombatant, held: HeldRule) -> bool:
    return held.rule.limit is not None and len(uses_so_far(fight, owner, held)) >= held.rule.times


def uses_so_far(fight: ResolvedEncounter, owner: ResolvedCombatant, held: HeldRule) -> list[Spent]:
    """The uses of a rule that count against its limit."""
    now = fight.encounter.round if fight.is_running else 0
    own = (use for use in owner.profile.spent if is_of(use, held))
    return [use for use in own if use.still_counts(fight.encounter.id, now)]


def is_of(use: Spent, held: HeldRule) -> bool:
    """Whether a use counts for a rule. Those of one talent share a limit only if it is the same."""
    return (use.source, use.limit) == (held.source, held.rule.limit)


def may_choose_strain(fighter: ResolvedCombatant) -> bool:
    return not (fighter.profile.is_minion or fighter.is_barred(Ban.CHOSEN_STRAIN))


def _spent(fight: ResolvedEncounter, owner: ResolvedCombatant, held: HeldRule) -> Message:
    told: dict[str, Argument] = {"name": owner.name, "rule": held.name}
    if not fight.is_running and held.rule.limit is not Limit.SESSION:
        return msg("{name} cannot use {rule} again until the next fight or a rest.", **told)
    if held.rule.limit is Limit.ROUND:
        return msg("{name} has already used {rule} this round.", **told)
    if held.rule.limit is Limit.FIGHT:
        return msg("{name} has already used {rule} in this fight.", **told)
    return msg("{name} has already used {rule} in this game session.", **told)


def lacking(use: RuleUse) -> Iterator[Message]:
    counts_one = any(effect.per == Per.CHOSEN_CHARACTERISTIC for effect in use.rule.do)
    if counts_one and not use.characteristics(Checks.CHOSEN):
        yield msg("{rule} has no characteristic yet. Choose it on the sheet.", rule=use.held.name)

    for need in use.rule.needs:
        if need in HOLDINGS and not use.situation.holds(need):
            if need is Need.LIGHTSABER:
                yield msg("{rule} needs a lightsaber at hand.", rule=use.held.name)
            else:
                yield msg("{rule} needs a melee weapon at hand.", rule=use.held.name)


def _too_much_strain(owner: ResolvedCombatant, use: RuleUse, total: int) -> Iterator[Message]:
    if not may_choose_strain(owner):
        yield msg("{name} cannot choose to take strain.", name=owner.name)
    elif harm.strained(owner, total).is_down:
        yield msg(
            "{rule} costs {strain} strain, which would put {name} out of the fight.",
            rule=use.held.name,
            strain=use.strain,
            name=owner.name,
        )
