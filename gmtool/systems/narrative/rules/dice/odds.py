"""Exact odds, in whole numbers of ways.

A table of ways by net successes and net advantages is packed into one big integer, a fixed number
of bytes to a cell. Adding a die is then a few shifts and additions of that integer, done in C.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import compress, product
from math import comb, lcm, prod
from struct import unpack

from gmtool.systems.narrative.rules.dice.dice import FACES, Die, Symbols
from gmtool.systems.narrative.rules.dice.pools import Pool, within_limit


@dataclass(frozen=True)
class Summary:
    """A pool's odds: of at least one of each symbol after cancelling, and of each net count."""

    success: Fraction
    advantage: Fraction
    threat: Fraction
    triumph: Fraction
    despair: Fraction
    successes: dict[int, Fraction]
    advantages: dict[int, Fraction]


def ways_to_roll(pool: Pool) -> int:
    """The total of the ways that `joint` and `with_triumph` count. Force dice play no part."""
    return prod(len(FACES[die]) for die in _checked_dice(pool))


def spread(pool: Pool, measure: Callable[[Symbols], int]) -> dict[int, Fraction]:
    """The chance of each total of something that adds up over the dice, from lowest to highest."""
    ways: dict[int, int] = {0: 1}
    for die in within_limit(pool).dice():
        faces = Counter(map(measure, FACES[die]))
        grown: dict[int, int] = {}
        for value, count in faces.items():
            for so_far, number in ways.items():
                grown[so_far + value] = grown.get(so_far + value, 0) + number * count
        ways = grown

    total = sum(ways.values())
    return {value: Fraction(ways[value], total) for value in sorted(ways)}


def at_least(chances: dict[int, Fraction], least: int) -> Fraction:
    """The chance of `least` or more. It adds over one denominator, which is faster."""
    wanted = [chance for value, chance in chances.items() if value >= least]
    common = lcm(*(chance.denominator for chance in wanted))
    return Fraction(
        sum(fraction.numerator * (common // fraction.denominator) for fraction in wanted), common
    )


def shifted(chances: dict[int, Fraction], by: int) -> dict[int, Fraction]:
    return {count + by: chance for count, chance in chances.items()}


def successes(pool: Pool, added: int = 0) -> dict[int, Fraction]:
    """The chance of each number of net successes, of which `added` come whatever the dice show."""
    return shifted(spread(pool, lambda face: face.net_successes), added)


def to_succeed(pool: Pool, added: int = 0) -> Fraction:
    return at_least(successes(pool, added), 1)


def summary(pool: Pool, added: Symbols | None = None) -> Summary:
    """Works out a pool's odds. `added` are symbols that come whatever the dice show."""
    added = added or Symbols()
    counts = successes(pool, added.net_successes)
    advantages = shifted(spread(pool, lambda face: face.net_advantages), added.net_advantages)
    return Summary(
        success=at_least(counts, 1),
        advantage=at_least(advantages, 1),
        threat=1 - at_least(advantages, 0),
        triumph=at_least(spread(Pool(proficiency=pool.proficiency), lambda face: face.triumph), 1),
        despair=at_least(spread(Pool(challenge=pool.challenge), lambda face: face.despair), 1),
        successes=counts,
        advantages=advantages,
    )


def joint(pool: Pool) -> dict[tuple[int, ...], int]:
    """The ways to roll each (net successes, net advantages, Triumphs, Despairs) that can occur."""
    table = _Table(pool)
    ordinary = table.rolled(pool._replace(proficiency=0, challenge=0))

    ways: dict[tuple[int, ...], int] = {}
    for despairs, with_red in table.by_rare_faces(ordinary, Die.CHALLENGE, pool.challenge):
        for triumphs, packed in table.by_rare_faces(with_red, Die.PROFICIENCY, pool.proficiency):
            ways.update(table.cells(packed, triumphs, despairs))
    return ways


@lru_cache(maxsize=64)
def with_triumph(pool: Pool) -> dict[tuple[int, ...], int]:
    """The ways to roll each (net successes, net advantages, 1 with any Triumph or else 0)."""
    table = _Table(pool)
    others = table.rolled(pool._replace(proficiency=0))
    by_triumphs = dict(table.by_rare_faces(others, Die.PROFICIENCY, pool.proficiency))

    without = by_triumphs.pop(0)
    return dict(table.cells(without, 0)) | dict(table.cells(sum(by_triumphs.values()), 1))


def _checked_dice(pool: Pool) -> list[Die]:
    return within_limit(pool)._replace(force=0).dice()


def _reach(dice: list[Die], measure: Callable[[Symbols], int]) -> range:
    lowest = sum(min(map(measure, FACES[die])) for die in dice)
    highest = sum(max(map(measure, FACES[die])) for die in dice)
    return range(lowest, highest + 1)


class _Table:
    """The layout of one pool's packed tables: a row for each number of net successes."""

    def __init__(self, pool: Pool) -> None:
        dice = _checked_dice(pool)
        self._successes = _reach(dice, lambda face: face.net_successes)
        self._advantages = _reach(dice, lambda face: face.net_advantages)
        self._cell_bytes = ways_to_roll(pool).bit_length() // 8 + 1

    def rolled(self, pool: Pool) -> int:
        packed = 1
        for die in _checked_dice(pool)[::-1]:
            packed = _add_die(packed, Counter(self._shifts(die)))
        return packed

    def by_rare_faces(self, packed: int, die: Die, count: int) -> Iterator[tuple[int, int]]:
        """Adds `count` dice, giving a table for each number of them that show their last face."""
        *ordinary, rare = self._shifts(die)
        faces = Counter(ordinary)
        for rares in range(count, -1, -1):
            yield rares, packed * comb(count, rares) << rare * rares
            if rares:
                packed = _add_die(packed, faces)

    def cells(self, packed: int, *labels: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """The cells that are not empty, each keyed by its place and then by `labels`."""
        count = packed.bit_length() // (8 * self._cell_bytes) + 1
        data = packed.to_bytes(count * self._cell_bytes, "little")
        cells = unpack(f"{self._cell_bytes}s" * count, data)
        ways = [int.from_bytes(cell, "little") for cell in cells]

        keys = product(self._successes, self._advantages, *((label,) for label in labels))
        return compress(zip(keys, ways, strict=False), ways)

    def _shifts(self, die: Die) -> list[int]:
        """How many bits each face moves a table, counted from the die's lowest values."""
        faces = FACES[die]
        first_row = min(face.net_successes for face in faces)
        first_column = min(face.net_advantages for face in faces)

        rows = (face.net_successes - first_row for face in faces)
        columns = (face.net_advantages - first_column for face in faces)
        width, bits = len(self._advantages), 8 * self._cell_bytes
        return [(row * width + column) * bits for row, column in zip(rows, columns, strict=True)]


def _add_die(packed: int, faces: Counter[int]) -> int:
    multiples = {count: packed * count for count in set(faces.values())}
    return sum(multiples[count] << shift for shift, count in sorted(faces.items()))
