"""A whole special rule as one sentence: its moment, its conditions, its cost and its effects."""

from collections.abc import Callable, Iterable
from functools import partial

from gmtool.core.messages import Argument, Series, series
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.rule_choices import DEALINGS, WAYS_TO_ATTACK
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.shipped import rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import (
    DICE,
    SYMBOLS,
    Do,
    Need,
    Per,
    When,
    Whom,
)
from gmtool.systems.narrative.rules.story_points import point_name
from gmtool.systems.narrative.text.rules import how_often, situation, talent_name
from gmtool.systems.narrative.text.sentences.deeds import deeds
from gmtool.systems.narrative.text.sentences.grammar import (
    capitalised,
    drawn,
    has_piece,
    listed,
    piece,
    together,
)
from gmtool.systems.narrative.text.sentences.telling import Telling, within

_ON_A_CHECK = frozenset({When.ROLL, When.TARGETED, When.ROLLED})
_GAMES = frozenset({Need.STAR_WARS, Need.GENESYS})
_CLAUSES = frozenset({Need.SUCCESS, Need.FAILURE, Need.WOUNDS, Need.HAS_ACTED})
"""The conditions that stand between commas."""


def sentences(
    rules: Iterable[Rule], rule_set: str, ranks: int | None = None, choices: tuple[str, ...] = ()
) -> Series:
    """The sentences of those rules that hold in a rule set."""
    other = Need.GENESYS if is_star_wars(rule_set) else Need.STAR_WARS
    holding = (
        rule.but(needs=tuple(need for need in rule.needs if need not in _GAMES))
        for rule in rules
        if other not in rule.needs
    )
    return series((sentence(rule, rule_set, ranks, choices) for rule in holding), " ")


def sentence(
    rule: Rule, rule_set: str, ranks: int | None = None, choices: tuple[str, ...] = ()
) -> Series:
    """A rule in plain words. Given its talent's ranks and choices, it names them."""
    told = _told(Telling(rule, rule_set, ranks, choices))
    if rule.for_allies:
        allies = together(piece("whom", Whom.ALLIES), within(rule.reach))
        told = piece("frame", "lent", allies=allies, rule=told)
    return capitalised(told)


def _told(telling: Telling) -> Argument:
    rule, cost = telling.rule, _cost(telling)
    is_wished = rule.when in (When.TURN, When.ROLLED) and not rule.after
    is_a_choice = bool(cost or rule.limit or rule.optional or rule.is_chosen or is_wished)

    if not (is_a_choice or rule.do):
        return piece("frame", "by_hand", lead=_lead(telling))
    if not is_a_choice and (told := _without_a_lead(telling)):
        return piece("frame", "plain", does=told)

    does = deeds(telling, after_may=is_a_choice) or piece("frame", "use")
    if cost:
        does = piece("frame", "in_order", cost=cost, does=does)
    if is_a_choice:
        does = piece("frame", "may", does=does)
    return piece("frame", "led", lead=_lead(telling), does=does)


def _without_a_lead(telling: Telling) -> Argument | None:
    """A simple rule that reads best from its verb, as in "Adds a boost die to Stealth checks"."""
    rule = telling.rule
    conditions = _conditions(telling, rule.needs)
    if rule.when is When.ALWAYS:
        return None if conditions.items else deeds(telling, after_may=False)

    is_about_dice = rule.effects(*DICE, *SYMBOLS, Do.CHARACTERISTIC) == list(rule.do)
    if rule.when not in (When.ROLL, When.TARGETED) or len(rule.do) > 1 or not is_about_dice:
        return None

    is_bare = rule.when is When.ROLL and not (rule.needs or rule.say)
    checks = telling.checks(rule.on, plural=True, blank="any" if is_bare else "some")
    if rule.when is When.TARGETED:
        checks = piece("checks", "against_it", checks=checks)
    return deeds(telling, after_may=False, checks=together(checks, conditions))


def _lead(telling: Telling) -> Argument:
    rule, key = telling.rule, str(telling.rule.when)
    needs = list(rule.needs)
    for when, need, instead in (
        (When.HIT, Need.FAILURE, "missed"),
        (When.CRITICAL, Need.SUFFERED, "suffered"),
    ):
        if rule.when is when and need in needs:
            key = instead
            needs.remove(need)
    if rule.when is When.RECOVERY and Need.AFTER_FIGHT in needs:
        key = "recovered"
    if rule.for_allies and has_piece("lead", f"{key}_lent"):
        key += "_lent"

    is_in_armour = rule.when is When.ALWAYS and rule.armour is not None
    if is_in_armour or (DEALINGS & set(needs) and not rule.on):
        moment: Argument = ""
    elif rule.when in _ON_A_CHECK:
        blank = "combat" if WAYS_TO_ATTACK & set(needs) else "some" if needs or rule.say else "any"
        moment = piece("lead", key, check=telling.checks(rule.on, plural=False, blank=blank))
    elif rule.when is When.TURN and rule.after:
        moment = piece("lead", "using", talent=talent_name(rule.after[0]))
    else:
        moment = together(piece("lead", key), telling.manner())

    clauses = [rule_terms("need")[need] for need in needs if need in _CLAUSES]
    conditions = _conditions(telling, [need for need in needs if need not in _CLAUSES])
    return series((how_often(rule), together(moment, conditions), *clauses))


def _conditions(telling: Telling, needs: Iterable[Need]) -> Series:
    rule = telling.rule
    bands = sorted(set(rule.ranges), key=lambda band: band.band)
    ranges: Argument | None = None
    if len(bands) > 1 and bands == list(Range)[: len(bands)]:
        ranges = within(bands[-1])
    elif bands:
        names = listed((str(band.label).lower() for band in bands), "or")
        ranges = piece("lead", "ranges", ranges=names)

    armour = piece("lead", "heavy_armour" if rule.armour else "armour", soak=rule.armour or 0)
    follows = rule.after and rule.when is not When.TURN
    return together(
        ranges,
        *(rule_terms("need")[need] for need in needs),
        None if rule.armour is None else armour,
        situation(rule.say),
        piece("lead", "after", talent=talent_name(rule.after[0])) if follows else None,
    )


def _cost(telling: Telling) -> Argument:
    rule = telling.rule

    def repeated(amount: int, count_of: Callable[[int], Argument]) -> Argument:
        if not rule.is_chosen or telling.most == 1:
            return count_of(amount)
        each = None if telling.most else telling.each(Per.RANKS)
        return piece("cost", "up_to", what=together(count_of(amount * (telling.most or 1)), each))

    advantage = repeated(rule.advantage, partial(drawn, "advantage"))
    threat = piece(
        "cost", "threat", threat=drawn("threat", rule.threat), despair=drawn("despair", 1)
    )
    prices = (
        rule.takes and rule_terms("takes")[rule.takes],
        rule.point and point_name(telling.rule_set),
        rule.pips and drawn("pip", rule.pips),
        rule.advantage
        and (piece("cost", "by_size", what=advantage) if rule.by_size else advantage),
        rule.triumph and drawn("triumph", 1),
        rule.threat and threat,
    )
    spent = listed(price for price in prices if price)
    strain = repeated(rule.strain, partial(harm_in_words.in_words, strain=True))

    parts = (
        piece("cost", "spend", what=spent) if spent else None,
        piece("cost", "take", what=strain) if rule.strain else None,
        _check(rule) if rule.check else None,
    )
    return listed(filter(None, parts))


def _check(rule: Rule) -> Argument:
    skill = Skill(id=rule.check).label
    if rule.opposed:
        return piece("cost", "opposed", skill=skill, other=Skill(id=rule.opposed).label)

    check = piece("cost", "check", skill=skill, level=list(Difficulty)[rule.difficulty].label)
    return piece("cost", "eases", check=check) if rule.eases else check
