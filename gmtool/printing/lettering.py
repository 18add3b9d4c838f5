"""Writes text in the codes of a PDF's embedded font subsets."""

from typing import Any
from unicodedata import bidirectional

from reportlab.pdfgen.canvas import Canvas

from gmtool.printing import fonts


class Lettering:
    """Encodes text for one PDF, and notes the letters that it cannot print properly."""

    def __init__(self, canvas: Canvas) -> None:
        self.missing: set[str] = set()
        self.runs_backwards = False
        # reportlab's fonts ask for the canvas's document, which it offers under no public name.
        self._document: Any = canvas._doc  # type: ignore[attr-defined]
        self._first_subsets: dict[str, str] = {}

    def show(self, text: str, font: str, size: float) -> str:
        """Returns the PDF operators that show some text in one font."""
        if text.isascii() and font in self._first_subsets:
            # The first subset of a font holds ASCII under its own codes.
            escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
            return f"{self._first_subsets[font]} {size:.2f} Tf ({escaped}) Tj"

        self.missing.update(letter for letter in text if fonts.font_with(letter, font) is None)
        self.runs_backwards |= any(bidirectional(letter) in ("R", "AL") for letter in text)
        face = fonts.loaded(font)
        chunks = face.splitString(text, self._document)
        self._first_subsets[font] = face.getSubsetInternalName(0, self._document)
        return " ".join(
            f"{face.getSubsetInternalName(subset, self._document)} {size:.2f} Tf <{codes.hex()}> Tj"
            for subset, codes in chunks
        )
