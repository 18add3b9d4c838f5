"""The d10 and the Destiny die as drawings."""

import re
from functools import lru_cache

from gmtool.core.art.glyphs import INK, Glyph, Shape
from gmtool.systems.carnevale.rules import dice
from gmtool.systems.carnevale.rules.throws import APART

_KITE = ((0.5, 0.03), (0.96, 0.4), (0.93, 0.62), (0.5, 0.97), (0.07, 0.62), (0.04, 0.4))
_DIE = re.compile(r"(d10|destiny)(?:-(10|[1-9])(?:-(ace|miss))?)?")

TOKENS = ("d10", "destiny")


@lru_cache(maxsize=256)
def glyph(name: str) -> Glyph | None:
    """The drawing of a die named like `d10`, `d10-8` (read at 7+) or `destiny-5-ace`.

    An ace is solid and a miss is hollow. The Destiny die has a second outline.
    """
    if name == APART:
        return Glyph((Shape(((0.5, 0.2), (0.5, 0.8)), stroke="#8a8d99", width=0.03, closed=False),))

    match = _DIE.fullmatch(name)
    if match is None:
        return None

    kind, face, reading = match.groups(default="")
    is_solid = reading == "ace" if reading else not face or dice.is_ace(int(face))
    colour = "#c2362f" if kind == "destiny" else "#2a7f7a"
    body = Shape(_KITE, fill=colour if is_solid else None, stroke=colour, width=0.05)
    outline = Shape(_KITE, stroke=colour, width=0.04)
    shapes = (outline, body.placed(0.5, 0.5, 0.82)) if kind == "destiny" else (body,)
    return Glyph(shapes, numeral=face, numeral_colour="#ffffff" if is_solid else INK)
