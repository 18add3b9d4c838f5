"""Pools of d10: aces, the Destiny die, criticals and fumbles."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from gmtool.core.roller import Roller

SIDES = 10
MOST_DICE = 10
USUAL_TARGET = 7


@dataclass(frozen=True, order=True)
class Result:
    aces: int = 0
    critical: bool = False
    fumble: bool = False


def is_ace(face: int, target: int = USUAL_TARGET) -> bool:
    """A 10 always is, and a 1 never."""
    return face == SIDES or (face > 1 and face >= target)


def roll(dice: int, roller: Roller) -> tuple[int, ...]:
    """The faces, with the Destiny die first."""
    return tuple(roller.roll(SIDES) for _ in range(dice))


def read(faces: tuple[int, ...], target: int = USUAL_TARGET) -> Result:
    """No dice at all are a plain failure."""
    if not faces:
        return Result()
    return _result(faces[0], sum(is_ace(face, target) for face in faces[1:]), target)


def distribution(dice: int, target: int = USUAL_TARGET) -> dict[Result, Fraction]:
    if dice == 0:
        return {Result(): Fraction(1)}

    others = dice - 1
    hits = sum(is_ace(face, target) for face in range(1, SIDES + 1))
    ways: Counter[Result] = Counter()
    for destiny in range(1, SIDES + 1):
        for aces in range(others + 1):
            arrangements = comb(others, aces) * hits**aces * (SIDES - hits) ** (others - aces)
            ways[_result(destiny, aces, target)] += arrangements

    return {result: Fraction(count, SIDES**dice) for result, count in sorted(ways.items())}


def _result(destiny: int, other_aces: int, target: int) -> Result:
    return Result(
        aces=other_aces + is_ace(destiny, target),
        critical=destiny == SIDES and other_aces > 0,
        fumble=destiny == 1 and other_aces == 0,
    )
