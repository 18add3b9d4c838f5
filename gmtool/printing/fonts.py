"""Loads the fonts, and finds one that can draw each letter."""

import struct
import threading
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError

from gmtool.core.art import emoji
from gmtool.core.paths import bundled
from gmtool.printing import installed_fonts
from gmtool.printing.true_type import STAND_INS, Font

REGULAR = "SourceSans3-Regular"
BOLD = "SourceSans3-Semibold"
ITALIC = "SourceSans3-It"
BOLD_ITALIC = "SourceSans3-SemiboldIt"
TITLE = "SourceSerif4-Bold"
FALLBACK = "DejaVuSans"
EMOJI = "NotoEmoji-Regular"

LOCK = threading.RLock()
"""The lock for reading a font file, as reportlab shares one file position between threads."""

_ASCII = frozenset(range(32, 127))
_WORDS_KEPT = 50_000


def sans(*, bold: bool, italic: bool) -> str:
    return ((REGULAR, ITALIC), (BOLD, BOLD_ITALIC))[bold][italic]


@cache
def installed(family: str, *, bold: bool, italic: bool) -> str | None:
    """The nearest style of an installed family, or None if none can be embedded and has ASCII."""
    styles = installed_fonts.families().get(family, {})
    nearest = sorted(styles, key=lambda style: (style[1] != italic, style[0] != bold))
    usable = (str(styles[style]) for style in nearest if _can_be_used(styles[style]))
    return next((font for font in usable if _letter_widths(font).keys() >= _ASCII), None)


def _can_be_used(path: Path) -> bool:
    try:
        loaded(str(path))
    except (TTFError, OSError, struct.error, LookupError, ValueError):
        return False  # It is damaged, or its licence forbids embedding.
    return True


def loaded(font: str) -> Font:
    """Loads a bundled font by its name, or an installed one by its path."""
    with LOCK:
        return _loaded(font)


@cache
def _loaded(font: str) -> Font:
    path = Path(font) if Path(font).is_absolute() else bundled("resources", "fonts", f"{font}.ttf")
    made = Font(font, str(path))
    pdfmetrics.registerFont(made)
    return made


@cache
def _letter_widths(font: str) -> dict[int, float]:
    """Returns a font's character widths, in thousandths of the font size."""
    widths: dict[int, float] = loaded(font).face.charWidths
    return widths


@cache
def font_with(letter: str, wanted: str = REGULAR) -> str | None:
    """Returns the wanted font if it has the letter, or else the first fallback that does."""
    return next(
        (choice for choice in _choices(letter, wanted) if ord(letter) in _letter_widths(choice)),
        None,
    )


def _choices(letter: str, wanted: str) -> Iterator[str]:
    yield from (wanted, REGULAR)
    if ord(letter) in STAND_INS:
        yield EMOJI
    elif emoji.SEQUENCE.match(letter):
        # Suits, arrows and other old symbols look better beside text in the plainer font.
        yield from (EMOJI, FALLBACK) if letter > "\uffff" else (FALLBACK, EMOJI)
    else:
        yield FALLBACK
    yield from map(str, filter(_can_be_used, installed_fonts.files_with(letter)))


def with_emoji_joined(text: str) -> str:
    """Replaces each emoji of several characters with one, so that no line breaks inside it."""
    return emoji.SEQUENCE.sub(lambda match: _joined(match[0]), text)


def _joined(sequence: str) -> str:
    if len(sequence) == 1:
        return sequence
    with LOCK:
        whole = loaded(EMOJI).stand_in(sequence)
    if whole is None and emoji.JOINER in sequence:
        return "".join(map(_joined, sequence.split(emoji.JOINER)))
    return whole or sequence.rstrip(emoji.SKIN_TONES) or sequence


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """Splits text by the font that has its letters: reportlab drops a missing one in silence."""
    if text.isascii():
        return [(text, font)]

    owners = groupby(text, lambda letter: font_with(letter, font) or REGULAR)
    return [("".join(letters), owner) for owner, letters in owners]


class _WordWidths(dict[str, float]):
    def __init__(self, font: str) -> None:
        self._widths = _letter_widths(font)
        self._unknown: float = loaded(font).face.defaultWidth

    def __missing__(self, word: str) -> float:
        if len(self) > _WORDS_KEPT:
            self.clear()
        known, unknown = self._widths, self._unknown
        width = self[word] = sum([known.get(ord(letter), unknown) for letter in word]) / 1000
        return width


@cache
def word_widths(font: str) -> dict[str, float]:
    """The width of any word in this one font, at a size of 1."""
    return _WordWidths(font)
