"""A pool as it is put together: its parts, the Will spent on it, and its re-rolls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gmtool.core.messages import Argument, Message, Series, msg, nmsg, series
from gmtool.systems.carnevale.rules import dice
from gmtool.systems.carnevale.rules.dice import MOST_DICE, USUAL_TARGET, Result
from gmtool.systems.carnevale.rules.profiles import Point

MOST_WILL = 2


class Part(NamedTuple):
    amount: int
    reason: Argument


@dataclass(frozen=True)
class Pool:
    title: Argument
    """Says whose roll it is, and for what."""
    parts: tuple[Part, ...]
    target: int = USUAL_TARGET
    target_parts: tuple[Part, ...] = ()
    """Where the target comes from, if it is not the usual one."""
    least: int = 0
    """What the parts never fall below."""
    extra: int = 0
    """Dice that the referee adds or takes away."""
    will: int = 0
    will_left: int = MOST_WILL
    """What whoever rolls it has to spend."""
    misses_again: int = 0
    """How many dice that miss may be re-rolled."""
    aces_again: int = 0
    """How many aces an enemy has re-rolled."""

    known: Result | None = None
    """What it showed, once it has been rolled. Odds then take that for certain."""

    @classmethod
    def of(cls, title: Argument, dice: int, target: int = USUAL_TARGET) -> "Pool":
        return cls(title, (Part(dice, ""),), target)

    @property
    def natural(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def dice(self) -> int:
        """Will adds to the roll and not to the stat, and so is not lost to a stat below zero."""
        return max(self.least, min(self.natural, MOST_DICE) + self.extra) + self.will

    def with_will(self, will: int) -> "Pool":
        return replace(self, will=will)

    def chances(self, fewer: int = 0) -> dict[Result, int]:
        """With `fewer` dice, in parts of `dice.WHOLE`."""
        if self.known is not None:
            return {self.known: dice.WHOLE}
        return dice.weights(
            max(0, self.dice - fewer), self.target, self.misses_again, self.aces_again
        )

    def breaches(self) -> Iterator[Message]:
        if self.will > MOST_WILL:
            yield msg("No more than 2 Will may be spent on one roll.")
        if self.dice > MOST_DICE:
            yield msg(
                "A roll never has more than 10 dice, and this would have {dice}.", dice=self.dice
            )

    def obstacle(self) -> Message | None:
        """In a few words, why its Will cannot be spent."""
        if self.will and self.will > self.will_left:
            return msg("not enough left")
        return msg("over 10 dice") if self.will and self.dice > MOST_DICE else None

    def explained(self) -> Series:
        """As in `5 dice at 4+ · Attack 4 + 1 Will`."""
        size = nmsg(
            "{count} die at {target}+",
            "{count} dice at {target}+",
            self.dice,
            target=dice.shown_target(self.target),
        )
        unbounded = self.natural + self.extra
        bound = None
        if self.natural > MOST_DICE:
            bound = msg("(at most 10)")
        elif unbounded < self.least:
            bound = msg("(at least {number})", number=self.least)

        added = summed((*self.parts, Part(self.extra, msg("by the referee"))))
        will = series(("+", self.will, Point.WILL.label), " ") if self.will else None
        is_plain = not self.parts[0].reason and len(added.items) == 1 and not (bound or will)
        again = (
            nmsg("re-rolls {count}", "re-rolls {count}", self.misses_again)
            if self.misses_again
            else None
        )
        against = msg("against {sum}", sum=summed(self.target_parts)) if self.target_parts else None
        return series(
            (size, None if is_plain else series((added, bound, will), " "), against, again), " · "
        )


def summed(parts: Sequence[Part]) -> Series:
    """As in `Attack 4 − 1 Stunned`. Later parts that come to nothing are left out."""
    first, *rest = parts
    added = (
        series(("+" if part.amount > 0 else "−", abs(part.amount), part.reason), " ")
        for part in rest
        if part.amount
    )
    return series((series((first.reason, first.amount), " "), *added), " ")
