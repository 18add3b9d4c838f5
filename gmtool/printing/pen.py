"""Draws on a PDF page, with y pointing down."""

import io

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from gmtool.core import icons
from gmtool.core.glyphs import GlyphSource
from gmtool.printing import fonts
from gmtool.printing.fonts import Face

INK = "#1b1c20"
MUTED = "#63666e"
RULE = "#c3c5ca"
STRIPE = "#f3f2ee"
ACCENT = "#1f456b"
WHITE = "#ffffff"

_ROUND = 1
_NON_ZERO = 1


class Pen:
    def __init__(self, canvas: Canvas, glyph: GlyphSource) -> None:
        self.missing: set[str] = set()
        """The letters that no font had."""

        self._canvas = canvas
        self._glyph = glyph

    def text(
        self, x: float, baseline: float, text: str, face: Face, size: float, colour: str
    ) -> None:
        self.missing.update(letter for letter in text if not fonts.is_drawable(letter))
        self._canvas.setFillColor(HexColor(colour))
        for run, font in fonts.runs(text, face):
            self._canvas.setFont(fonts.registered(font), size)
            self._canvas.drawString(x, -baseline, run)
            x += fonts.width(run, font, size)

    def rule(
        self, x: float, y: float, width: float, colour: str = RULE, weight: float = 0.6
    ) -> None:
        self._paint(None, colour, weight)
        self._canvas.line(x, -y, x + width, -y)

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
    ) -> None:
        self._paint(fill, stroke, 0.7)
        place = (x, -y - height, width, height)
        if radius:
            self._canvas.roundRect(*place, radius, stroke=bool(stroke), fill=bool(fill))
        else:
            self._canvas.rect(*place, stroke=bool(stroke), fill=bool(fill))

    def glyph(self, x: float, y: float, name: str, size: float, ink: str = INK) -> None:
        glyph = self._glyph(name)
        self._canvas.setLineCap(_ROUND)
        self._canvas.setLineJoin(_ROUND)
        for shape in (shape.inked(ink) for shape in (glyph.shapes if glyph else ())):
            path = self._canvas.beginPath()
            first, *others = ((x + px * size, -y - py * size) for px, py in shape.points)
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
            if shape.closed:
                path.close()

            self._paint(shape.fill, shape.stroke, shape.width * size)
            self._canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))

    def icon(self, x: float, y: float, name: str, size: float, colour: str) -> None:
        outline = icons.icon_path(name)
        if outline is None:
            return

        from reportlab.graphics import renderPDF
        from reportlab.graphics.shapes import Drawing
        from reportlab.graphics.svgpath import SvgPath

        scale = size / icons.SIZE
        shape = SvgPath(outline, fillColor=HexColor(colour), strokeColor=None, fillMode=_NON_ZERO)
        font = fonts.registered(Face.REGULAR)
        drawing = Drawing(
            size, size, shape, transform=(scale, 0, 0, -scale, 0, size), initialFontName=font
        )
        renderPDF.draw(drawing, self._canvas, x, -y - size)

    def picture(self, x: float, y: float, data: bytes, size: float) -> None:
        """Whole, and centred in a square."""
        from reportlab.lib.utils import ImageReader

        image = ImageReader(io.BytesIO(data))
        self._canvas.drawImage(
            image, x, -y - size, size, size, mask="auto", preserveAspectRatio=True
        )

    def _paint(self, fill: str | None, stroke: str | None, weight: float) -> None:
        if fill:
            self._canvas.setFillColor(HexColor(fill))
        if stroke:
            self._canvas.setStrokeColor(HexColor(stroke))
            self._canvas.setLineWidth(weight)
