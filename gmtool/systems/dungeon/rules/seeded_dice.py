"""A game's random numbers, which can be reproduced from its seed."""

import hashlib

from gmtool.systems.dungeon.rules.state import State

MOST_SEED = 10**9


class SeededDice:
    """A roller whose each result depends only on the seed and on the number of earlier rolls."""

    def __init__(self, state: State) -> None:
        self._state = state

    def roll(self, sides: int) -> int:
        state = self._state
        state.draws += 1
        digest = hashlib.blake2s(b"%d %d" % (state.seed, state.draws), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1
