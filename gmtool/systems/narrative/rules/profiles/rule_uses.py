"""The special rules that come up at a moment, and how much of each is used."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule, Holder
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import (
    FROM_THE_ROLL,
    ONE,
    Checks,
    Do,
    Per,
    When,
)

Wishes = Mapping[str, int]
"""How much of each rule the GM wants, by its key or its name. 0 turns one off."""

NOTHING: Mapping[str, int] = MappingProxyType({})


def bought(key: str) -> str:
    """The wish for something that symbols buy, which is kept apart from a talent of that name."""
    return f"bought:{key}"


@dataclass(frozen=True)
class RuleUse:
    """A rule whose conditions hold. A free one is on, and an offer is off until it is wished."""

    held: HeldRule
    situation: Situation
    key: str
    amount: int
    most: int
    is_offer: bool
    owner: str = ""
    """The id of the combatant who has it, and pays for it."""

    @property
    def rule(self) -> Rule:
        return self.held.rule

    @property
    def times(self) -> int:
        """How often its costs in strain and symbols are paid."""
        return max(1, self.amount)

    @property
    def strain(self) -> int:
        return self.rule.strain * self.times

    @property
    def pips(self) -> int:
        return self.rule.pips * self.times

    @property
    def is_only_a_reminder(self) -> bool:
        """Whether there is nothing to take or to turn off."""
        return self.rule.is_reminder and not (self.rule.has_a_price or self.rule.costs_symbols)

    def value(self, name: str, numbers: Mapping[str, int] = NOTHING) -> int:
        """The value of an `Effect.per`. `numbers` has those that only the caller knows."""
        match name:
            case Per.RANKS:
                return self.held.ranks
            case Per.CHOSEN:
                return self.times
            case Per.CHOSEN_CHARACTERISTIC:
                chosen = self.characteristics(Checks.CHOSEN)
                return max(map(self.situation.profile.score, chosen), default=0)
        if name in FROM_THE_ROLL:
            return numbers.get(name, 0)
        return 1 if name == ONE else self.situation.value(name)

    def size(self, effect: Effect, numbers: Mapping[str, int] = NOTHING) -> int:
        return effect.size(lambda name: self.value(name, numbers))

    def total(self, what: Do, numbers: Mapping[str, int] = NOTHING) -> int:
        """The size of its effects of one kind, if it were on."""
        return sum(self.size(effect, numbers) for effect in self.rule.effects(what))

    def characteristics(self, name: str) -> list[Characteristic]:
        """The characteristic of this name or, for `chosen`, those that were chosen for it."""
        talent = self.held.talent
        names = talent.choices if talent and name == Checks.CHOSEN else (name,)
        return [Characteristic(name) for name in names if name in tuple(Characteristic)]

    def answers_to(self, name: str) -> bool:
        return name == self.key or self.held.is_called(name)


def come_up(
    situation: Situation,
    rules: Iterable[HeldRule],
    wishes: Wishes = NOTHING,
    *,
    owner: str = "",
    suffix: str = "",
    beside: Iterable[RuleUse] = (),
    repeats: int = 1,
    is_doubtful: bool = False,
) -> list[RuleUse]:
    """The uses of those rules that fit a situation.

    `suffix` keeps their keys apart from another combatant's. `beside` are uses from earlier in the
    same roll, which `Rule.after` may name. `repeats` is how often each can be used, as on several
    hits. With `is_doubtful`, even free rules are only offered.
    """
    uses = []
    for held in rules:
        fit = situation.fits(held)
        if fit is False:
            continue

        rule, key = held.rule, held.key + suffix
        is_offer = rule.is_offer or fit is None or is_doubtful or rule.when is When.ROLLED
        wished = wishes.get(key, wishes.get(bought(key)))
        if wished is None and held.holder is not Holder.WEAPON:
            wished = next((count for name, count in wishes.items() if held.is_called(name)), None)

        most = (rule.most or held.ranks) if rule.is_chosen else repeats
        is_on = not is_offer or (rule.presumed and not is_doubtful and situation.has_left(held))
        amount = most * is_on if wished is None else wished
        if not rule.is_chosen:
            amount = min(amount, 1 if rule.costs_symbols else most)
        uses.append(RuleUse(held, situation, key, amount, most, is_offer, owner))

    if not any(use.rule.after for use in uses):
        return uses
    leaders = {use.held.known_as for use in (*uses, *beside) if use.amount and not use.rule.after}
    return [use for use in uses if not use.rule.after or not leaders.isdisjoint(use.rule.after)]


def in_use(uses: Iterable[RuleUse]) -> list[RuleUse]:
    return [use for use in uses if use.amount]


def total_of(uses: Iterable[RuleUse], what: Do) -> int:
    """The sum of the effects of one kind, over the uses that are on."""
    return sum(use.total(what) for use in uses if use.amount)


def any_does(uses: Iterable[RuleUse], what: Do) -> bool:
    return any(use.amount and use.rule.effects(what) for use in uses)
