"""The names in special rules, and their effects in a few words. Whole ones are in `sentences/`."""

from collections.abc import Iterable

from gmtool.core.messages import Argument, Marks, Message, Series, msg, series
from gmtool.core.names import slug
from gmtool.core.translation import later, signed
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE
from gmtool.systems.narrative.rules.profiles.effects import standard_effects
from gmtool.systems.narrative.rules.profiles.perks import figure_label
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.skills import Group, Skill, standard_skills
from gmtool.systems.narrative.rules.profiles.weapons import Quality
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.shipped import known_talent, rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import (
    DICE,
    EVENTS,
    FROM_THE_ROLL,
    SYMBOLS,
    TALENT_RANKS,
    Do,
    Limit,
    Per,
)
from gmtool.systems.narrative.rules.terms import terms

_WITHOUT_AN_AMOUNT = frozenset({Do.IGNORE_INJURIES, Do.REROLL, Do.AS_STRAIN, Do.HALVE, Do.BLAST})


def check_name(key: str) -> Argument:
    """The name of a skill, a characteristic, a group of skills or a set of checks."""
    is_skill = key in standard_skills() and key != Group.KNOWLEDGE
    groups = (terms("characteristic"), terms("group"), rule_terms("checks"))
    named = None if is_skill else next((group[key] for group in groups if key in group), None)
    return named or (key and Skill(id=key).label)


def check_names(ids: Iterable[str]) -> Series:
    return series(sorted(map(check_name, ids), key=lambda name: slug(str(name))))


def situation(say: str) -> Argument:
    return rule_terms("say").get(say) or say


def talent_name(key: str) -> Argument:
    talent = known_talent(key)
    return talent.name if talent else key


def status_name(key: str) -> Argument:
    status = standard_effects().get(key)
    return status.name if status else key


def number_name(per: str) -> Argument:
    """What an `Effect.per` stands for."""
    if per.startswith(TALENT_RANKS):
        return msg("ranks in {what}", what=talent_name(per.removeprefix(TALENT_RANKS)))
    named = rule_terms("per").get(per) or terms("characteristic").get(per)
    return named or msg("ranks in {what}", what=Skill(id=per).label)


def _aside(text: Argument) -> Message:
    return msg("({note})", note=text)


def effect_phrase(effect: Effect, use: RuleUse | None = None) -> Argument:
    """What an effect changes, and by how much."""
    what, name = effect.what, rule_terms("do")[effect.what]
    known = _size(effect, use)
    amount = _formula(effect) if known is None else signed(known)
    count = amount if known is None else abs(known)

    if what in DICE | SYMBOLS and what not in (Do.UPGRADE, Do.UPGRADE_DIFFICULTY):
        glyphs = (what.value,) * (1 if known is None else min(abs(known), MOST_DICE))
        if known is None:
            return series((Marks(glyphs=glyphs, words=name), amount), " ")
        return _dice(glyphs, name, known)

    match what:
        case Do.CHARACTERISTIC:
            chosen = rule_terms("per")[Per.CHOSEN_CHARACTERISTIC]
            return msg("uses {what}", what=terms("characteristic").get(effect.of, chosen))
        case Do.FIGURE:
            return series((figure_label(effect.of), amount), " ")
        case Do.QUALITY:
            return series((Quality(id=effect.of).label, amount), " ")
        case Do.PRICE if known is not None:
            return series((msg("Price"), msg("{number}%", number=amount)), " ")
        case Do.FORBID:
            return rule_terms("ban").get(effect.of, effect.of)
        case Do.ALLOW:
            return msg("{what} for free", what=rule_terms("takes").get(effect.of, effect.of))
        case Do.STATUS | Do.END_STATUS:
            title = status_name(effect.of)
            if what is Do.END_STATUS:
                return msg("ends “{effect}”", effect=title)
            return series((title, None if known == 1 else _aside(count)), " ")
    if what in _WITHOUT_AN_AMOUNT:
        return name
    return series(
        (name, _aside(count) if known is None else count)
        if what in EVENTS - {Do.GAIN_POINT}
        else (name, amount),
        " ",
    )


def _dice(glyphs: tuple[str, ...], name: Argument, count: int) -> Series:
    marks = Marks(glyphs=glyphs, words=series((abs(count), name), " × "))
    return series(("−" if count < 0 else "+", marks), "")


def _size(effect: Effect, use: RuleUse | None) -> int | None:
    """An effect's size, or None where it depends on something that is not known yet."""
    if not (effect.per or effect.less):
        return effect.amount + effect.plus
    return use.size(effect) if use and effect.per not in FROM_THE_ROLL else None


def _formula(effect: Effect) -> Series:
    """An amount that is not yet a number, as in `−(ranks + 2)`."""
    sign = -1 if effect.amount < 0 else 1
    factor = f"{abs(effect.amount)} × " if abs(effect.amount) != 1 else None
    terms_of_it = (
        series((factor, number_name(effect.per)), "") if effect.per else abs(effect.amount),
        f"{'+' if effect.plus * sign > 0 else '−'} {abs(effect.plus)}" if effect.plus else None,
        series(("−", number_name(effect.less)), " ") if effect.less else None,
    )
    inner = series(terms_of_it, " ")
    if effect.what in EVENTS - {Do.GAIN_POINT}:
        return inner
    return series(("−" if sign < 0 else "+", _aside(inner) if len(inner.items) > 1 else inner), " ")


def how_often(rule: Rule) -> Argument | None:
    if rule.limit is None or rule.times == 1:
        return rule_terms("limit")[rule.limit] if rule.limit else None
    spans = {
        Limit.ROUND: later("{count} times a round"),
        Limit.FIGHT: later("{count} times a fight"),
        Limit.SESSION: later("{count} times a game session"),
    }
    return msg(spans[rule.limit], count=rule.times)
