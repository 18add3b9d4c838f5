"""A game's chance. Each random number follows from the seed and from how many came before it."""

import hashlib
from collections.abc import Sequence

from gmtool.core.messages import Argument, msg
from gmtool.core.refusals import Refused
from gmtool.systems.dungeon.rules.dice import FACES, SIDES
from gmtool.systems.dungeon.rules.state import State

MOST_SEED = 10**9


class DieWanted(Exception):
    """The real dice typed so far have run out."""

    def __init__(self, purpose: Argument) -> None:
        super().__init__()
        self.purpose = purpose


class SeededDice:
    def __init__(self, state: State, typed: Sequence[int] = (), *, asks: bool = False) -> None:
        """Typed dice come first. After them it rolls, or if it `asks`, it stops the move."""
        for face in typed:
            if face not in FACES:
                raise Refused(msg("A d{sides} cannot show {result}.", sides=SIDES, result=face))
        self._state = state
        self.unused = list(typed)
        self.asks = asks

    def roll(self, sides: int) -> int:
        """For what no player would roll: a shuffle, or a monster's choice of victim."""
        state = self._state
        state.draws += 1
        digest = hashlib.blake2s(b"%d %d" % (state.seed, state.draws), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    def die(self) -> int:
        return self.unused.pop(0) if self.unused else self.roll(SIDES)

    @property
    def is_waiting(self) -> bool:
        return self.asks and not self.unused
