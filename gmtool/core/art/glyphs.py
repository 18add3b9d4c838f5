"""Dice and symbols as vector drawings, defined once for the screen and for paper.

Shapes stand in a unit square, with y pointing down. A colour is `#rrggbb`, or `INK` for the colour
of the text around the glyph.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

INK = "ink"

Point: TypeAlias = tuple[float, float]


class Shape(NamedTuple):
    """A polygon, or an open line. Strokes have round ends and corners."""

    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0
    closed: bool = True

    def placed(self, x: float, y: float, size: float) -> "Shape":
        """Returns this shape shrunk to `size`, with its centre at (x, y)."""
        points = tuple((x + (px - 0.5) * size, y + (py - 0.5) * size) for px, py in self.points)
        return self._replace(points=points, width=self.width * size)

    def inked(self, colour: str) -> "Shape":
        fill = colour if self.fill == INK else self.fill
        return self._replace(fill=fill, stroke=colour if self.stroke == INK else self.stroke)


class Glyph(NamedTuple):
    """A die or a symbol: its drawing, and the letter that stands for it in a terminal."""

    shapes: tuple[Shape, ...]
    letter: str = ""
    """What a terminal prints for it."""

    colour: str = INK
    """The colour of that letter."""

    numeral: str = ""
    numeral_colour: str = INK
    icon: str = ""
    """The name of a bundled icon that is drawn in place of shapes."""


GlyphSource: TypeAlias = Callable[[str], Glyph | None]


def ring(corners: int, *radii: float, centre: Point = (0.5, 0.5)) -> tuple[Point, ...]:
    """Returns the corners of a regular polygon, the first at the top. Two radii make a star."""
    angles = (2 * math.pi * index / corners for index in range(corners))
    return tuple(
        (
            centre[0] + radii[index % len(radii)] * math.sin(angle),
            centre[1] - radii[index % len(radii)] * math.cos(angle),
        )
        for index, angle in enumerate(angles)
    )


def circle(radius: float, centre: Point = (0.5, 0.5)) -> tuple[Point, ...]:
    return ring(48, radius, centre=centre)


def square(inset: float) -> tuple[Point, ...]:
    far = 1 - inset
    return ((inset, inset), (far, inset), (far, far), (inset, far))
