"""The dungeon's rolls and odds, put into words and drawings."""

from fractions import Fraction
from functools import lru_cache

from gmtool.core.art.glyphs import Glyph, Shape, circle, square
from gmtool.core.dice import Chance, Odds, Rolled, whole_number
from gmtool.core.messages import Marks, Message, msg
from gmtool.core.roller import Roller
from gmtool.systems.dungeon.rules import dice

HIGHEST_VALUE = 99

_CENTRE = ((0.5, 0.5),)
_PAIRS = (((0.28, 0.72), (0.72, 0.28)), ((0.28, 0.28), (0.72, 0.72)), ((0.28, 0.5), (0.72, 0.5)))


def roll(pool: str, roller: Roller) -> Rolled:
    value = _value(pool)
    face = roller.roll(dice.SIDES)
    success = dice.succeeds(face, value)
    return Rolled(
        _pool(value),
        Marks(glyphs=(f"d6-{face}",), words=face),
        msg("**Success**") if success else msg("**Failure**"),
        {"pool": value, "roll": face, "success": success},
    )


def odds(pool: str) -> Odds:
    value = _value(pool)
    success = Chance("success", msg("success"), dice.chance(value))
    return Odds(_pool(value), (success,), {"pool": value})


def outcomes(pool: str) -> list[tuple[dict[str, int], Fraction]]:
    value, each = _value(pool), Fraction(1, dice.SIDES)
    return [({"roll": face, "success": dice.succeeds(face, value)}, each) for face in dice.FACES]


@lru_cache(maxsize=64)
def glyph(name: str) -> Glyph | None:
    face = next((face for face in dice.FACES if name == f"d6-{face}"), None)
    if face is None:
        return None

    pips = [*(pip for pair in _PAIRS[: face // 2] for pip in pair), *_CENTRE[: face % 2]]
    body = Shape(square(0.06), fill="#f1e9d2", stroke="#6b5f3f", width=0.04)
    return Glyph((body, *(Shape(circle(0.085, pip), fill="#2b2618") for pip in pips)))


def _value(pool: str) -> int:
    return whole_number(pool, msg("a value to roll under"), HIGHEST_VALUE)


def _pool(value: int) -> Message:
    return msg("d6 at or under {value}", value=value)
