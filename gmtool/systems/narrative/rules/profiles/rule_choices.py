"""What a form offers for each part of a rule: only what means something at the rule's moment."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from gmtool.systems.narrative.rules.profiles.held_rules import Holder
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.sense import problems_in
from gmtool.systems.narrative.rules.special.vocabulary import (
    DICE,
    EVENTS,
    POSSIBLE,
    SYMBOLS,
    Ban,
    Do,
    Lasts,
    Need,
    Per,
    When,
    Whom,
)

T = TypeVar("T")

WAYS_TO_ATTACK = frozenset(
    {
        *(Need.UNARMED, Need.THROWN, Need.NOT_THROWN, Need.BLAST),
        *(Need.TWO_WEAPONS, Need.AUTO_FIRE, Need.AS_STRAIN),
    }
)
DEALINGS = frozenset({Need.BUYING, Need.SELLING, Need.MODDING})

_OF_AN_ATTACK = frozenset(
    {When.ROLL, When.TARGETED, When.ROLLED, When.HIT, When.STRUCK, When.CRITICAL}
)
_MOMENTS: dict[Need, frozenset[When]] = {
    **dict.fromkeys(WAYS_TO_ATTACK, _OF_AN_ATTACK),
    **dict.fromkeys(
        (Need.TARGET_WAITING, Need.TARGET_DISORIENTED, Need.TARGET_DROID), _OF_AN_ATTACK
    ),
    **dict.fromkeys(
        (*DEALINGS, Need.LEGAL, Need.RESTRICTED, Need.INITIATIVE), frozenset({When.ROLL})
    ),
    **dict.fromkeys((Need.MEDICINE, Need.AFTER_FIGHT), frozenset({When.ROLL, When.RECOVERY})),
    **dict.fromkeys((Need.STAR_WARS, Need.GENESYS), frozenset()),
    **dict.fromkeys((Need.STIMPACK, Need.REPAIRS), frozenset({When.RECOVERY})),
    Need.WOUNDS: frozenset({When.HIT}),
}
_ON_A_WEAPON = (When.ROLL, When.HIT, When.CRITICAL)
_ONLY_IN_STAR_WARS = frozenset({Need.LIGHTSABER, Do.FORCE, Per.FORCE_RATING, Per.LIGHT})
_CAN_LAST = (
    DICE | SYMBOLS | {Do.DEFENCE, Do.CRITICAL_RATING, Do.IGNORE_INJURIES, Do.DAMAGE, Do.SOAK}
)
_LASTS_DURING = (
    When.ROLL,
    When.TARGETED,
    When.HIT,
    When.STRUCK,
    When.ACTS,
    When.MOVES,
    When.START,
    When.UPKEEP,
)
_FIRST_EFFECTS = {
    When.ALWAYS: Effect(what=Do.FIGURE, of="soak"),
    When.ROLL: Effect(what=Do.BOOST),
    When.TARGETED: Effect(what=Do.SETBACK),
    When.ROLLED: Effect(what=Do.REROLL),
    When.HIT: Effect(what=Do.DAMAGE),
    When.STRUCK: Effect(what=Do.DAMAGE, amount=-1),
    When.CRITICAL: Effect(what=Do.CRITICAL, amount=10),
    When.TURN: Effect(what=Do.HEAL_STRAIN),
    When.RECOVERY: Effect(what=Do.HEAL_WOUNDS),
}
_WITHOUT_A_SIZE = frozenset(
    {
        *(Do.CHARACTERISTIC, Do.IGNORE_INJURIES, Do.REROLL, Do.FORBID, Do.ALLOW),
        *(Do.AS_STRAIN, Do.HALVE, Do.BLAST, Do.END_STATUS),
    }
)


class Choices(NamedTuple):
    """The choices for the rules of one sort of thing, in one rule set."""

    holder: Holder
    is_star_wars: bool

    def moments(self) -> Sequence[When]:
        return _ON_A_WEAPON if self.holder is Holder.WEAPON else tuple(When)

    def needs(self, rule: Rule) -> list[Need]:
        return [
            need
            for need in self._in_this_game(Need)
            if rule.when in _MOMENTS.get(need, When) and allows(rule, needs=(need,))
        ]

    def kinds(self, rule: Rule) -> list[Do]:
        """The effects that can work at once, and those that can be made to last."""
        possible = set(POSSIBLE[rule.when])
        if rule.when is When.ALWAYS:
            possible &= {Do.FORBID, Do.ALLOW if self.holder is Holder.STATUS else Do.FIGURE}
        elif possible & EVENTS:
            possible |= _CAN_LAST
        return [what for what in self._in_this_game(Do) if what in possible]

    def multipliers(self, rule: Rule, effect: Effect) -> list[Per]:
        return [per for per in self._in_this_game(Per) if allows_effect(rule, effect, per=per)]

    def first_effect(self, when: When) -> Effect:
        if when is When.ALWAYS and self.holder is Holder.STATUS:
            return Effect(what=Do.FORBID, of=Ban.ACTION)
        return _FIRST_EFFECTS.get(when) or Effect(what=Do.STRAIN)

    def moved(self, rule: Rule, when: When) -> Rule:
        """A rule at another moment. An effect that is still the first one offered follows it."""
        is_untouched = rule.do == (self.first_effect(rule.when),)
        return rule.but(when=when, do=(self.first_effect(when),) if is_untouched else rule.do)

    def _in_this_game(self, values: Iterable[T]) -> list[T]:
        return [v for v in values if self.is_star_wars or v not in _ONLY_IN_STAR_WARS]


def allows(rule: Rule, **fields: Any) -> bool:
    """Whether a rule of this moment can have such a condition or cost."""
    return not any(problems_in([Rule(when=rule.when, **fields)]))


def allows_effect(rule: Rule, effect: Effect, **fields: Any) -> bool:
    """Whether a change to an effect brings no problem that it does not have already."""

    def problems(version: Effect) -> set[str]:
        return {problem.text for problem in problems_in([rule.but(do=(version,))])}

    return problems(effect.but(**fields)) <= problems(effect.but(per=""))


def has_a_size(effect: Effect) -> bool:
    return effect.what not in _WITHOUT_A_SIZE


def moments_to_last(what: Do) -> list[When]:
    return [when for when in _LASTS_DURING if what in POSSIBLE[when]]


def turned_into(rule: Rule, effect: Effect, what: Do, of: str) -> Effect:
    """An effect of another kind. One that means nothing at once is made to last."""
    if what in POSSIBLE[rule.when]:
        whom = effect.whom if what in EVENTS else Whom.SELF
        changed = effect.but(what=what, of=of, whom=whom)
        changed = lasting(changed, None)
    else:
        during = [*moments_to_last(what), When.ROLL]
        changed = effect.but(
            what=what,
            of=of,
            lasts=effect.lasts or Lasts.CHECK,
            during=effect.during if effect.during in during[:-1] else during[0],
        )
    return changed if has_a_size(changed) else changed.but(amount=1, per="", plus=0, less="")


def lasting(effect: Effect, lasts: Lasts | None) -> Effect:
    """An effect with another duration, and without what only the old one needed."""
    effect = effect.but(lasts=lasts, turns=effect.turns if lasts is Lasts.TURNS else "")
    if lasts is None or effect.what is Do.STATUS:
        return effect.but(during=When.ROLL, on=())

    moments = moments_to_last(effect.what) or [effect.during]
    return effect if effect.during in moments else effect.but(during=moments[0])
