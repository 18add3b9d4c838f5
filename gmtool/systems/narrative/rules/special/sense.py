"""Finds what makes no sense in a special rule that a GM has written."""

from collections.abc import Collection, Iterable, Iterator

from gmtool.core.messages import Message, msg
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.shipped import rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import (
    EVENTS,
    FITTINGS,
    POSSIBLE,
    SETTINGS,
    WEAPON_CHANGES,
    Ban,
    Checks,
    Do,
    Need,
    Per,
    Takes,
    When,
    Whom,
)
from gmtool.systems.narrative.rules.terms import table, terms

_ONLY_AFTER_A_ROLL = frozenset({When.ROLLED, When.HIT, When.STRUCK, When.RECOVERY})
_UNASKED = frozenset({When.ALWAYS, When.ACTS, When.MOVES, When.START, When.UPKEEP})
_WITH_A_SKILL = frozenset(When) - _UNASKED - {When.TURN}
_NAMES_SOMETHING = frozenset(
    {Do.CHARACTERISTIC, Do.FIGURE, Do.FORBID, Do.ALLOW, Do.QUALITY, Do.STATUS, Do.END_STATUS}
    | {Do.SET_QUALITY, Do.LEAST_QUALITY, Do.SET_SKILL, Do.LONGEST_RANGE, Do.SET_FIGURE}
)
_KNOWN_AT: dict[str, frozenset[When]] = {
    Per.SUCCESSES: _ONLY_AFTER_A_ROLL | {When.TURN},
    Per.ADVANTAGES: _ONLY_AFTER_A_ROLL | {When.TURN},
    Per.LIGHT: _ONLY_AFTER_A_ROLL | {When.TURN},
    Per.WEAPON: frozenset({When.HIT, When.STRUCK}),
    Per.HIT: frozenset({When.HIT, When.STRUCK}),
    Per.SKILL: _WITH_A_SKILL,
}
_OPPOSITES = (
    {Need.SUCCESS, Need.FAILURE},
    {Need.WOUNDS, Need.FAILURE},
    {Need.THROWN, Need.NOT_THROWN},
    {Need.MELEE_WEAPON, Need.NO_MELEE_WEAPON},
    {Need.ONE_FOE, Need.SEVERAL_FOES},
    {Need.BUYING, Need.SELLING},
    {Need.LEGAL, Need.RESTRICTED},
    {Need.STAR_WARS, Need.GENESYS},
)


def problems_in(rules: Iterable[Rule]) -> Iterator[Message]:
    for rule in rules:
        yield from _in_its_conditions(rule)
        yield from _in_its_cost(rule)
        for effect in rule.do:
            yield from _in_an_effect(rule, effect)


def problems_off_an_attachment(rules: Iterable[Rule]) -> Iterator[Message]:
    """Like `problems_in`, for anything but an attachment, which alone changes its item."""
    for rule in rules:
        yield from problems_in([rule])
        lasting = (effect for effect in rule.do if effect.lasts and effect.during is When.ALWAYS)
        for effect in rule.do if rule.when is When.ALWAYS else lasting:
            if effect.what in WEAPON_CHANGES | FITTINGS | {Do.DAMAGE}:
                yield msg(
                    "Only an attachment can have “{effect}” always. Choose another moment.",
                    effect=rule_terms("do")[effect.what],
                )


def _in_its_conditions(rule: Rule) -> Iterator[Message]:
    needs = set(rule.needs)
    if any(pair <= needs for pair in _OPPOSITES):
        yield msg("Two of its conditions can never hold together.")
    if (rule.on or rule.ranges) and rule.when not in _WITH_A_SKILL:
        yield msg("Nothing is rolled at that moment, so it cannot depend on a skill or a range.")
    if needs & {Need.SUCCESS, Need.FAILURE, Need.WOUNDS} and rule.when not in _ONLY_AFTER_A_ROLL:
        yield msg("The result of the roll is not known at that moment.")
    if Need.SUFFERED in needs and rule.when is not When.CRITICAL:
        yield msg("Only a critical injury can be suffered.")
    if rule.when is When.ALWAYS and needs:
        yield msg("A rule that always holds can depend only on armour.")


def _in_its_cost(rule: Rule) -> Iterator[Message]:
    if rule.when in _UNASKED and rule.is_offer and not rule.effects(Do.ALLOW):
        yield msg("Nobody is asked at that moment, so it can have no cost, limit or choice.")
    if rule.costs_symbols and rule.when not in _ONLY_AFTER_A_ROLL:
        yield msg("There are no symbols to spend at that moment.")
    elif rule.threat and (rule.advantage or rule.triumph or rule.when is not When.STRUCK):
        yield msg("Only somebody who is hit can spend the attacker’s threat, and nothing else.")
    if rule.pips and rule.when is not When.ROLLED:
        yield msg("Force points can be spent only after its owner’s roll.")
    if (rule.check or rule.takes is Takes.ACTION) and rule.when is not When.TURN:
        yield msg("Only a rule that is used on one’s turn can take an action or a check.")


def _in_an_effect(rule: Rule, effect: Effect) -> Iterator[Message]:
    is_postponed = effect.lasts is not None and effect.what is not Do.STATUS
    if effect.what not in POSSIBLE[effect.during if is_postponed else rule.when]:
        yield msg("“{effect}” means nothing at that moment.", effect=rule_terms("do")[effect.what])
    elif is_postponed and (effect.what is Do.FIGURE or not POSSIBLE[rule.when] & EVENTS):
        yield msg("“{effect}” cannot be made to last.", effect=rule_terms("do")[effect.what])
    elif effect.whom is not Whom.SELF and not (is_postponed or effect.what in EVENTS):
        yield msg("Only an effect that lasts, harms or heals can be for somebody else.")

    if effect.what in _NAMES_SOMETHING and not effect.of:
        yield msg("“{effect}” needs to say which.", effect=rule_terms("do")[effect.what])
    elif (known := _nameable(effect.what)) and effect.of not in known:
        yield msg("gmtool knows nothing called “{name}”.", name=effect.of)
    if not (effect.amount or effect.plus or effect.what in SETTINGS):
        yield msg("An amount of 0 does nothing.")

    is_unrolled = effect.per in _KNOWN_AT and rule.when is When.TURN and not rule.check
    is_no_figure = effect.what is Do.FIGURE and effect.per not in ("", Per.RANKS)
    if rule.when not in _KNOWN_AT.get(effect.per, When) or is_unrolled or is_no_figure:
        yield msg("Its amount depends on a number that is not known at that moment.")


def _nameable(what: Do) -> Collection[str]:
    """All that an effect's `of` can name, where that is a closed list."""
    match what:
        case Do.STATUS | Do.END_STATUS:
            return table("effects") | table("vehicle_effects")
        case Do.CHARACTERISTIC:
            return (*terms("characteristic"), Checks.CHOSEN)
        case Do.FORBID:
            return tuple(Ban)
        case Do.ALLOW:
            return tuple(Takes)
    return ()
