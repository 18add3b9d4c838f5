"""Draws on a PDF page, with y pointing down.

It writes the page's operators itself, which is several times quicker than the canvas's methods.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFResourceDictionary, xObjectName
from reportlab.pdfgen.canvas import Canvas

from gmtool.core.art import glyphs, icons
from gmtool.core.art.framing import MIDDLE, Pair, placed
from gmtool.core.art.glyphs import Glyph, GlyphSource
from gmtool.printing import fonts
from gmtool.printing.colours import INK, RULE, channels
from gmtool.printing.embedding import Embedding, picture_size
from gmtool.printing.lettering import Lettering

_PAINT = {(True, True): "B", (True, False): "f", (False, True): "S", (False, False): "n"}
_SVG_OPERATORS = (("m", 2), ("l", 2), ("c", 6), ("h", 0))
"""Each path operator and its number of coordinates, indexed by reportlab's code for it."""

_BEYOND = 2000
"""How far a stamp may reach from its origin."""


class Pen:
    """Draws text, shapes, glyphs and pictures on the current page."""

    def __init__(
        self, canvas: Canvas, glyph: GlyphSource, *, low_ink: bool = False, for_screen: bool = False
    ) -> None:
        self.low_ink = low_ink
        self._canvas = canvas
        self._write = canvas.addLiteral
        self._glyph = glyph
        self.lettering = Lettering(canvas)
        self.embedding = Embedding(canvas, for_screen=for_screen)
        self._stamps: dict[Hashable, str] = {}
        self._uncut: list[tuple[str, Callable[[], None]]] = []

    def text(
        self, x: float, baseline: float, text: str, font: str, size: float, colour: str
    ) -> None:
        shown = self.lettering.show(text, font, size)
        self._write(f"{_rgb(colour)} rg BT {x:.2f} {-baseline:.2f} Td {shown} ET")

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        colour: str = RULE,
        weight: float = 0.6,
        *,
        dashed: bool = False,
    ) -> None:
        path = f"{start[0]:.3f} {-start[1]:.3f} m {end[0]:.3f} {-end[1]:.3f} l S"
        drawn = f"q [2 2] 0 d {path} Q" if dashed else path
        self._write(f"{_rgb(colour)} RG {weight:.2f} w {drawn}")

    def rule(
        self, x: float, y: float, width: float, colour: str = RULE, weight: float = 0.6
    ) -> None:
        self.line((x, y), (x + width, y), colour, weight)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        fill: str | None = None,
        stroke: str | None = None,
        radius: float = 0,
        weight: float = 0.7,
    ) -> None:
        outline = _outline(width, height, radius)
        self._write(f"q 1 0 0 1 {x:.3f} {-y:.3f} cm {_painted(outline, fill, stroke, weight)} Q")

    def shade(
        self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0
    ) -> None:
        """Fills a decorative background, unless printing with low ink."""
        if not self.low_ink:
            self.box(x, y, width, height, fill=fill, radius=radius)

    def glyph(self, x: float, y: float, name: str, size: float, ink: str = INK) -> None:
        glyph = self._glyph(name)
        if glyph and glyph.icon:
            self.icon(x, y, glyph.icon, size, ink)
        elif glyph:
            self.stamp(("glyph", name, ink), lambda: self._write(_shapes(glyph, ink)), x, y, size)
            if glyph.numeral:
                self._numeral(x, y, glyph, size, ink)

    def icon(self, x: float, y: float, name: str, size: float, colour: str) -> None:
        def draw() -> None:
            self._write(f"{_rgb(colour)} rg {_icon_outline(name)} f")

        if icons.icon_path(name):
            self.stamp(("icon", name, colour), draw, x, y, size / icons.SIZE)

    def picture(
        self,
        x: float,
        y: float,
        data: bytes,
        width: float,
        height: float,
        *,
        cover: bool = False,
        focus: Pair = MIDDLE,
    ) -> None:
        """Draws a picture in a box: whole, or with `cover` cropped around `focus` to fill it."""
        if width <= 0 or height <= 0:
            return

        across, down = picture_size(data)
        left, top, scale = placed((across, down), (width, height), cover=cover, focus=focus)
        shown = (-left / scale, -top / scale, (width - left) / scale, (height - top) / scale)
        form = self.embedding.form_of(data, shown, scale)
        with self.clipped(x, y, width, height), self.at(x + left, y + top, across * scale):
            self._canvas.doForm(form)

    def stamp(
        self, key: Hashable, draw: Callable[[], None], x: float = 0, y: float = 0, scale: float = 1
    ) -> None:
        """Draws a reusable PDF form. Its content is stored once for each key."""
        if key not in self._stamps:
            self._stamps[key] = f"s{len(self._stamps)}"
            self._uncut.append((self._stamps[key], draw))

        self._write(f"q {scale:.5f} 0 0 {scale:.5f} {x:.3f} {-y:.3f} cm")
        self._canvas.doForm(self._stamps[key])
        self._write("Q")

    def cut_stamps(self) -> None:
        """Stores the forms that `stamp` has newly used. Call it between pages."""
        while self._uncut:
            name, draw = self._uncut.pop()
            self._canvas.beginForm(name, -_BEYOND, -_BEYOND, _BEYOND, _BEYOND)
            draw()
            self._canvas.endForm()
            self._keep_transparency(name)

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        """Moves the origin. A scale of -1 turns things upside down."""
        self._write(f"q {scale:.5f} 0 0 {scale:.5f} {x:.3f} {-y:.3f} cm")
        yield
        self._write("Q")

    @contextmanager
    def turned(self, x: float, y: float, *, clockwise: bool) -> Iterator[None]:
        """Moves the origin, and turns a quarter."""
        turn = -1 if clockwise else 1
        self._write(f"q 0 {turn} {-turn} 0 {x:.3f} {-y:.3f} cm")
        yield
        self._write("Q")

    @contextmanager
    def clipped(
        self, x: float, y: float, width: float, height: float, radius: float = 0
    ) -> Iterator[None]:
        there, back = (f"1 0 0 1 {sign * x:.3f} {-sign * y:.3f} cm" for sign in (1, -1))
        self._write(f"q {there} {_outline(width, height, radius)} W n {back}")
        yield
        self._write("Q")

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        """Draws at an opacity from 0 to 1."""
        self._canvas.saveState()
        self._canvas.setFillAlpha(opacity)
        self._canvas.setStrokeAlpha(opacity)
        yield
        self._canvas.restoreState()

    def _keep_transparency(self, name: str) -> None:
        """Gives a form the opacities that it uses, which reportlab gathers and then leaves out."""
        # No public call gives a form's opacities, or the form itself.
        document: Any = self._canvas._doc  # type: ignore[attr-defined]
        form = document.idToObject[xObjectName(name)]
        if states := getattr(form, "ExtGState", None):
            resources: Any = PDFResourceDictionary()
            resources.basicFonts()
            resources.allProcs()
            resources.XObject, resources.ExtGState = form.XObjects or {}, states
            form.Resources = resources

    def _numeral(self, x: float, y: float, glyph: Glyph, size: float, ink: str) -> None:
        colour = ink if glyph.numeral_colour == glyphs.INK else glyph.numeral_colour
        left = x + (size - fonts.word_widths(fonts.BOLD)[glyph.numeral] * size / 2) / 2
        self.text(left, y + 0.67 * size, glyph.numeral, fonts.BOLD, size / 2, colour)


@lru_cache(maxsize=1024)
def _rgb(colour: str) -> str:
    return " ".join(f"{part:.3f}" for part in channels(colour))


def _painted(path: str, fill: str | None, stroke: str | None, weight: float) -> str:
    filling = f"{_rgb(fill)} rg " if fill else ""
    stroking = f"{_rgb(stroke)} RG {weight:.3f} w " if stroke else ""
    return f"{filling}{stroking}{path} {_PAINT[bool(fill), bool(stroke)]}"


@lru_cache(maxsize=256)
def _outline(width: float, height: float, radius: float) -> str:
    if not radius:
        return f"0 0 {width:.3f} {-height:.3f} re"

    near, bend = radius, radius * 0.448
    steps = (
        ("m", near, 0),
        ("l", width - near, 0),
        ("c", width - bend, 0, width, -bend, width, -near),
        ("l", width, near - height),
        ("c", width, bend - height, width - bend, -height, width - near, -height),
        ("l", near, -height),
        ("c", bend, -height, 0, bend - height, 0, near - height),
        ("l", 0, -near),
        ("c", 0, -bend, bend, 0, near, 0),
    )
    return " ".join(f"{' '.join(f'{n:.2f}' for n in step[1:])} {step[0]}" for step in steps) + " h"


def _shapes(glyph: Glyph, ink: str) -> str:
    parts = ["1 J 1 j"]
    for shape in (shape.inked(ink) for shape in glyph.shapes):
        first, *others = (f"{x:.3f} {-y:.3f}" for x, y in shape.points)
        path = f"{first} m {' l '.join(others)} l{' h' * shape.closed}"
        parts.append(_painted(path, shape.fill, shape.stroke, shape.width))
    return " ".join(parts)


@lru_cache(maxsize=256)
def _icon_outline(name: str) -> str:
    from reportlab.graphics.svgpath import SvgPath

    path = SvgPath(icons.icon_path(name))
    numbers = (f"{-value if index % 2 else value:.1f}" for index, value in enumerate(path.points))
    steps = (_SVG_OPERATORS[int(operator)] for operator in path.operators)
    return " ".join(" ".join((*islice(numbers, count), letter)) for letter, count in steps)
