"""What every game says about its dice, so that `roll`, `odds` and the dice page can serve it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gmtool.core.messages import Argument, Marks, msg
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import decimal, tr

_Z_95 = 1.96


@dataclass(frozen=True)
class Rolled:
    pool: Argument
    """The dice as they were understood."""

    faces: Marks
    verdict: Argument
    data: dict[str, Any]


@dataclass(frozen=True)
class Chance:
    key: str
    label: Argument
    value: Fraction


@dataclass(frozen=True)
class Odds:
    pool: Argument
    chances: tuple[Chance, ...]
    data: dict[str, Any]


@dataclass(frozen=True)
class Dial:
    """How the window offers a pool that is a single number. Its texts are marked ones."""

    label: str
    values: range
    usual: int
    typing_hint: str


@dataclass(frozen=True)
class Dice:
    roll: Callable[[str, Roller], Rolled]
    odds: Callable[[str], Odds]
    outcomes: Callable[[str], list[tuple[dict[str, int], Fraction]]]
    """Every distinct result of a pool, with its chance."""

    dial: Dial | None = None
    """With one, the game gets the shared dice page."""

    example: str = ""
    """A pool, as it is typed."""


def percent(chance: Fraction, places: int = 0) -> str:
    """A rounded chance that reads 0 or 100 only when it truly is."""
    step = 10.0**-places
    value = float(chance) * 100

    if 0 < value < step:
        number = "<" + decimal(step, places)
    elif chance < 1 and value > 100 - step:
        number = ">" + decimal(100 - step, places)
    else:
        number = decimal(value, places)
    return tr("{number}%", number=number)


def whole_number(text: str, what: Argument, most: int) -> int:
    """Reads the pool of a game whose pools are one number."""
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 9 and int(digits) <= most):
        raise Refused(
            msg(
                "“{text}” is not {what}: give a whole number from 0 to {most}.",
                text=text,
                what=what,
                most=most,
            )
        )
    return int(digits)


def likely_range(count: int, trials: int) -> tuple[float, float]:
    """Where the true share lies, 19 times in 20. It is Wilson's, which holds near 0 and 1 too."""
    rate, spread = count / trials, _Z_95**2 / trials
    middle = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (rate * (1 - rate) + spread / 4)) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)
