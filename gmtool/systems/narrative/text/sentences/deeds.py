"""The part of a sentence that says what a rule does."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from gmtool.core.messages import Argument, series
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.profiles.perks import OF_A_PILOT, Derived, figure_label
from gmtool.systems.narrative.rules.profiles.weapons import Quality
from gmtool.systems.narrative.rules.special.rules import Effect
from gmtool.systems.narrative.rules.special.shipped import rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import DICE, SYMBOLS, Do, Per, When, Whom
from gmtool.systems.narrative.rules.story_points import points_counted
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.text.rules import effect_phrase, status_name
from gmtool.systems.narrative.text.sentences.grammar import (
    drawn,
    has_piece,
    listed,
    piece,
    together,
)
from gmtool.systems.narrative.text.sentences.telling import Telling

_DRAWN = (DICE | SYMBOLS) - {Do.UPGRADE, Do.UPGRADE_DIFFICULTY}
_REPEATED = frozenset({Do.UPGRADE, Do.UPGRADE_DIFFICULTY, Do.HIT_AGAIN, Do.SUNDER})
_HARM = {Do.WOUNDS: "harm", Do.STRAIN: "harm", Do.HEAL_WOUNDS: "heal", Do.HEAL_STRAIN: "heal"}
_ALL_SOAK = 99


def deeds(telling: Telling, *, after_may: bool, checks: Argument = "") -> Argument:
    """All of a rule's effects, on some `checks`. Those that last alike say so once."""
    parts = []
    for duration, run in groupby(telling.rule.do, telling.duration):
        effects = list(run)
        told = listed(
            _Deed(telling, alike, after_may, checks).told() for alike in _gathered(effects)
        )
        is_short = all(effect.what is Do.STATUS for effect in effects)
        parts.append(series((told, duration), " " if is_short else ", "))
    return listed(parts)


def _gathered(effects: Iterable[Effect]) -> Iterator[tuple[Effect, ...]]:
    """Puts together the dice and symbols that one verb can add, or the statuses that it ends."""

    def manner(numbered: tuple[int, Effect]) -> object:
        number, effect = numbered
        if effect.what is Do.END_STATUS:
            return effect.but(of="")
        if effect.what not in _DRAWN or effect.plus or effect.less:
            return number
        return effect.but(what=Do.BOOST, amount=int(effect.amount > 0))

    for _, run in groupby(enumerate(effects), manner):
        yield tuple(effect for _, effect in run)


class _Deed:
    """One effect, or several dice and symbols that are added alike."""

    def __init__(
        self, telling: Telling, effects: tuple[Effect, ...], after_may: bool, checks: Argument
    ) -> None:
        self._telling, self._effects, self._after_may = telling, effects, after_may
        self._effect = effect = effects[0]
        self._is_postponed = effect.lasts is not None and effect.what is not Do.STATUS
        self._is_on_checks = self._is_postponed and effect.during in (When.ROLL, When.TARGETED)
        self._checks = self._lasting_checks() if self._is_on_checks else checks

        self._factor = telling.known(effect.per)
        self._size = effect.amount * (self._factor or 1) + effect.plus
        if self._factor is None:
            self._size = effect.plus or effect.amount
        self._is_less = self._size < 0

    def told(self) -> Argument:
        effect, told = self._effect, self._in_itself()
        if effect.less:
            told = piece("number", "fewer", does=told, count=self._telling.number(effect.less))
        if effect.what is Do.DIFFICULTY and effect.of == Difficulty.EASY:
            told = piece("do", "easy", does=told)
        if not self._is_postponed or self._is_on_checks:
            return told

        key = "during" if effect.whom is Whom.SELF else "whenever"
        return together(told, piece(key, effect.during)) if has_piece(key, effect.during) else told

    def _in_itself(self) -> Argument:
        effect, what = self._effect, self._effect.what
        if what in _DRAWN:
            return self._counted("dice", self._dice)
        if what in _REPEATED:
            return self._counted(what, _times)
        if what in _HARM:
            is_strain = what in (Do.STRAIN, Do.HEAL_STRAIN)
            is_more = self._telling.rule.when is When.RECOVERY
            key = "heal_more" if is_more and _HARM[what] == "heal" else _HARM[what]
            return self._counted(key, lambda count: harm_in_words.in_words(count, strain=is_strain))

        match what:
            case Do.PIERCE if self._size >= _ALL_SOAK:
                return self._said("all_soak")
            case Do.PIERCE:
                return self._counted(what, lambda count: piece("do", "soak", count=count))
            case Do.RANGE:
                return self._counted(
                    what, lambda n: piece("do", "bands" if n > 1 else "band", count=n)
                )
            case Do.GUIDE:
                return self._counted(what, lambda count: drawn("ability", count))
            case Do.GAIN_POINT:
                return self._counted(
                    what, lambda count: points_counted(self._telling.rule_set, count)
                )
            case Do.HIT if self._factor is None:
                return self._said(what, count=self._amount())
            case Do.HIT:
                return self._said(what, count=piece("do", "damage", count=self._amount()))
            case Do.CHARACTERISTIC:
                chosen = self._telling.with_choices([effect.of])[0]
                name = terms("characteristic").get(chosen)
                return self._said(what, what=name or piece("number", Per.CHOSEN_CHARACTERISTIC))
            case Do.FORBID:
                return piece("ban", effect.of) if has_piece("ban", effect.of) else effect.of
            case Do.ALLOW:
                return self._said(what, what=rule_terms("takes").get(effect.of, effect.of))
            case Do.STATUS if effect.whom is not Whom.SELF and has_piece(
                "do", f"{effect.of}_other"
            ):
                each = None if self._factor else self._telling.each(effect.per)
                return self._said(effect.of, what=together(drawn("boost", self._size), each))
            case Do.STATUS | Do.END_STATUS:
                is_one = what is Do.END_STATUS or (self._factor and self._size == 1)
                amount = None if is_one else series(("(", self._amount(), ")"), "")
                names = listed(status_name(each.of) for each in self._effects)
                return self._said(what, what=together(names, amount))
            case Do.QUALITY if self._factor and self._size == 1:
                return self._said("quality", what=Quality(id=effect.of).label)
            case Do.IGNORE_INJURIES | Do.REROLL | Do.AS_STRAIN | Do.HALVE | Do.BLAST:
                return self._said(what)

        if has_piece("figure", what):
            return self._said("change", what=self._figure(), count=self._amount())
        return effect_phrase(effect)

    def _said(self, key: str, **args: Argument) -> Argument:
        """A piece in the form that suits the effect's sign, its checks and whom it is for."""
        effect = self._effect
        if self._is_less and has_piece("do", f"{key}_less"):
            key += "_less"

        is_for_another = effect.whom is not Whom.SELF and not self._is_on_checks
        whom = self._telling.whom(effect.whom) if is_for_another else ""
        suffix = "_other" if whom else "_at" if self._checks else ""
        has_a_form = has_piece("do", key + suffix)
        told = piece(
            "do",
            key + suffix * has_a_form,
            after_may=self._after_may,
            whom=whom,
            checks=self._checks,
            **args,
        )
        if has_a_form:
            return told
        if whom:
            return piece("whom", "for", does=told, whom=whom)
        return piece("checks", "on", does=told, checks=self._checks)

    def _counted(self, key: str, count_of: Callable[[int], Argument]) -> Argument:
        """An effect that counts things, as in "2 strain for each rank"."""
        effect, count = self._effect, count_of(abs(self._size))
        if self._factor is not None:
            return self._said(key, count=count)

        each = self._telling.each(effect.per)
        if not effect.plus:
            return self._said(key, count=together(count, each))

        does = self._said(key, count=count)
        if effect.plus * effect.amount < 0:
            return piece("number", "fewer", does=does, count=together(abs(effect.amount), each))
        return piece("number", "more", does=does, count=abs(effect.amount), each=each)

    def _dice(self, count: int) -> Argument:
        first, *others = self._effects
        more = (drawn(other.what, abs(other.amount) * (self._factor or 1)) for other in others)
        return listed((drawn(first.what, count), *more))

    def _amount(self) -> Argument:
        """The size of a change, as in "by 2 + its ranks"."""
        effect, telling = self._effect, self._telling
        unit = "%" * (effect.what is Do.PRICE)
        size, step = f"{abs(self._size)}{unit}", abs(effect.amount)
        if self._factor is not None:
            return size

        is_a_rate = (
            step != 1 or effect.per == Per.CHOSEN or (effect.per == Per.RANKS and not effect.plus)
        )
        part = (
            together(f"{step}{unit}", telling.each(effect.per))
            if is_a_rate
            else telling.number(effect.per)
        )
        sign = "+" if effect.plus * effect.amount > 0 else "−"
        return together(size, sign, part) if effect.plus else part

    def _figure(self) -> Argument:
        effect, key = self._effect, str(self._effect.what)
        name: Argument = Quality(id=effect.of).label
        if effect.what is Do.FIGURE:
            label = str(figure_label(effect.of))
            name = label[:1].lower() + label[1:] if effect.of in tuple(Derived) else label
            key = effect.of if effect.of in (Derived.FORCE, *OF_A_PILOT) else key
        elif effect.what is Do.DEFENCE and self._is_postponed:
            key = "lasting_defence"
        elif effect.what is Do.DEFENCE and self._telling.rule.when is When.TARGETED:
            key = "own_defence"
        return piece("figure", key, name=name)

    def _lasting_checks(self) -> Argument:
        effect, telling = self._effect, self._telling
        checks, is_against = telling.checks(effect.on, plural=True), effect.during is When.TARGETED
        if effect.whom is Whom.SELF:
            return piece("checks", "against_it" if is_against else "own", checks=checks)
        whom = telling.whom(effect.whom)
        return piece("checks", "against" if is_against else "by", checks=checks, whom=whom)


def _times(count: int) -> Argument:
    return piece("number", {1: "once", 2: "twice"}.get(count, "times"), count=count)
