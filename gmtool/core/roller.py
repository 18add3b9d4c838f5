"""Sources of die results: random, seeded, or typed in from real dice."""

import random
from collections.abc import Iterable
from typing import Protocol

from gmtool.core.messages import msg, nmsg
from gmtool.core.refusals import Refused


class Roller(Protocol):
    """Anything that can roll a die."""

    def roll(self, sides: int) -> int:
        """Rolls one die, giving 1 to `sides`."""


class RandomRoller:
    """Rolls fair dice. The same seed gives the same rolls on every machine and Python."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        # Of the generator's methods, only random() is promised to keep its sequence.
        return int(self._random.random() * sides) + 1


class RecordingRoller:
    """Passes on another roller's dice, and keeps what they showed."""

    def __init__(self, roller: Roller) -> None:
        self.results: list[int] = []
        self._roller = roller

    def roll(self, sides: int) -> int:
        self.results.append(self._roller.roll(sides))
        return self.results[-1]


class TypedRoller:
    """Hands out the results of real dice, in the order in which they were typed."""

    def __init__(self, results: Iterable[int]) -> None:
        self._results = list(results)
        self._used = 0

    def roll(self, sides: int) -> int:
        if self._used == len(self._results):
            raise Refused(msg("This roll needs more dice than were typed."))

        result = self._results[self._used]
        if not 1 <= result <= sides:
            raise Refused(msg("A d{sides} cannot show {result}.", sides=sides, result=result))

        self._used += 1
        return result

    def finish(self) -> None:
        """Refuses results that were typed and never needed."""
        if self._used < len(self._results):
            raise Refused(
                nmsg(
                    "This roll has only {count} die.",
                    "This roll has only {count} dice.",
                    self._used,
                )
            )
