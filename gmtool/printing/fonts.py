"""The bundled fonts, and which of them can draw each letter."""

from enum import StrEnum
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from gmtool.core.paths import bundled


class Face(StrEnum):
    REGULAR = "SourceSans3-Regular"
    BOLD = "SourceSans3-Semibold"
    ITALIC = "SourceSans3-It"
    BOLD_ITALIC = "SourceSans3-SemiboldIt"
    TITLE = "SourceSerif4-Bold"
    FALLBACK = "DejaVuSans"


def sans(*, bold: bool, italic: bool) -> Face:
    return ((Face.REGULAR, Face.ITALIC), (Face.BOLD, Face.BOLD_ITALIC))[bold][italic]


@cache
def _widths(face: Face) -> dict[int, float]:
    """Registers a font on first use. Widths are in thousandths of the size."""
    font = TTFont(face.value, str(bundled("resources", "fonts", f"{face}.ttf")))
    pdfmetrics.registerFont(font)
    widths: dict[int, float] = font.face.charWidths
    return widths


def registered(face: Face) -> str:
    _widths(face)
    return face.value


def is_drawable(letter: str) -> bool:
    return ord(letter) in _widths(Face.REGULAR) or ord(letter) in _widths(Face.FALLBACK)


def runs(text: str, face: Face) -> list[tuple[str, Face]]:
    """Splits text by the font that has its letters: reportlab drops a missing one in silence."""
    if text.isascii():
        return [(text, face)]

    def owner(letter: str) -> Face:
        choices = (face, Face.REGULAR, Face.FALLBACK)
        return next((one for one in choices if ord(letter) in _widths(one)), Face.FALLBACK)

    return [("".join(letters), font) for font, letters in groupby(text, owner)]


def width(text: str, face: Face, size: float) -> float:
    total = sum(
        _widths(font).get(ord(letter), 600) for run, font in runs(text, face) for letter in run
    )
    return total * size / 1000
