"""Carnevale's rolls and odds, put into words and drawings."""

import re
from dataclasses import asdict
from fractions import Fraction

from gmtool.core.dice import Chance, Odds, Rolled, whole_number
from gmtool.core.glyphs import INK, Glyph, Shape
from gmtool.core.messages import Marks, Message, msg, nmsg, series
from gmtool.core.roller import Roller
from gmtool.systems.carnevale.rules import dice

_KITE = ((0.5, 0.03), (0.96, 0.4), (0.93, 0.62), (0.5, 0.97), (0.07, 0.62), (0.04, 0.4))
_FACE = re.compile(r"(d10|destiny)-(10|[1-9])")


def roll(pool: str, roller: Roller) -> Rolled:
    count = _count(pool)
    faces = dice.roll(count, roller)
    result = dice.read(faces)

    drawn = tuple(f"{'d10' if index else 'destiny'}-{face}" for index, face in enumerate(faces))
    written = series((face if index else f"[{face}]" for index, face in enumerate(faces)), " ")
    data = {"pool": count, "dice": list(faces), "destiny": faces[0] if faces else None}
    return Rolled(
        _pool(count),
        Marks(glyphs=drawn, words=written),
        series((_verdict(result), nmsg("{count} ace", "{count} aces", result.aces)), " · "),
        data | {"success": result.aces > 0} | asdict(result),
    )


def odds(pool: str) -> Odds:
    count = _count(pool)
    results = dice.distribution(count).items()
    none = Fraction(0)
    chances = (
        Chance("success", msg("success"), sum((p for one, p in results if one.aces), none)),
        Chance("critical", msg("critical"), sum((p for one, p in results if one.critical), none)),
        Chance("fumble", msg("fumble"), sum((p for one, p in results if one.fumble), none)),
    )
    return Odds(_pool(count), chances, {"pool": count})


def outcomes(pool: str) -> list[tuple[dict[str, int], Fraction]]:
    return [(asdict(result), chance) for result, chance in dice.distribution(_count(pool)).items()]


def glyph(name: str) -> Glyph | None:
    """An ace is solid and a miss is hollow. The Destiny die has a second outline."""
    match = _FACE.fullmatch(name)
    if match is None:
        return None

    destiny, ace = match[1] == "destiny", dice.is_ace(int(match[2]))
    colour = "#c2362f" if destiny else "#2a7f7a"
    body = Shape(_KITE, fill=colour if ace else None, stroke=colour, width=0.05)
    shapes = (
        (Shape(_KITE, stroke=colour, width=0.04), body.placed(0.5, 0.5, 0.82))
        if destiny
        else (body,)
    )
    return Glyph(shapes, numeral=match[2], numeral_colour="#ffffff" if ace else INK)


def _count(pool: str) -> int:
    return whole_number(re.sub(r"(?i)d10\s*$", "", pool), msg("a number of dice"), dice.MOST_DICE)


def _pool(count: int) -> Message:
    return msg("{dice}d10 at {target}+", dice=count, target=dice.USUAL_TARGET)


def _verdict(result: dice.Result) -> Message:
    if result.critical:
        return msg("**Critical**")
    if result.fumble:
        return msg("**Fumble**")
    return msg("**Success**") if result.aces else msg("**Failure**")
