"""Adds to reportlab's fonts what emoji need: ligatures, and characters beyond U+FFFF.

reportlab has no public call that adds a glyph to a font or changes its map to Unicode, so this
edits its tables.
"""

import re
from functools import cached_property
from typing import Any

from reportlab.pdfbase.ttfonts import TTFont

from gmtool.core.art.emoji import AS_A_PICTURE

STAND_INS = range(0x104000, 0x10FFFE)
"""Private characters, each of which stands for a sequence while it is measured and drawn."""

_BEYOND_16_BITS = re.compile(r"<([0-9A-F]{5,6})>")
_LIGATURE_LOOKUP = 4


class Font(TTFont):
    """A TrueType font whose text can be copied out of the PDF as it was written."""

    def __init__(self, name: str, path: str) -> None:
        super().__init__(name, path)
        self._path = path
        self._stand_ins: dict[str, str] = {}

    def stand_in(self, sequence: str) -> str | None:
        """Returns one character that draws a whole sequence, or None if there is no such glyph."""
        if sequence not in self._stand_ins:
            face: Any = self.face
            glyphs = tuple(
                face.charToGlyph.get(ord(letter)) for letter in sequence if letter != AS_A_PICTURE
            )
            glyph = glyphs[0] if len(glyphs) == 1 else self._ligatures.get(glyphs)
            if glyph is None or len(self._stand_ins) == len(STAND_INS):
                return None

            code = STAND_INS[len(self._stand_ins)]
            face.charToGlyph[code] = glyph
            # reportlab misreads the widths of the last glyphs, and every emoji is as wide as any.
            advance = max(face.hmetrics)[0]
            face.hmetrics[glyph] = (advance, face.hmetrics[glyph][1])
            face.charWidths[code] = advance * 1000 / face.unitsPerEm
            self._stand_ins[sequence] = chr(code)
        return self._stand_ins[sequence]

    def addObjects(self, doc: Any) -> None:
        """Embeds the font, and mends its map to Unicode, which must be in UTF-16."""
        before = set(doc.idToObject)
        super().addObjects(doc)
        sequences = {letter: sequence for sequence, letter in self._stand_ins.items()}

        def in_utf_16(match: re.Match[str]) -> str:
            letter = chr(int(match[1], 16))
            return f"<{sequences.get(letter, letter).encode('utf-16-be').hex()}>"

        for name in doc.idToObject.keys() - before:
            if name.startswith("toUnicodeCMap:"):
                stream = doc.idToObject[name]
                stream.content = _BEYOND_16_BITS.sub(in_utf_16, stream.content)

    @cached_property
    def _ligatures(self) -> dict[tuple[int, ...], int]:
        from fontTools import ttLib  # Slow to load, and rarely needed.

        with ttLib.TTFont(self._path, lazy=True) as font:
            number = font.getGlyphID
            return {
                tuple(map(number, (first, *ligature.Component))): number(ligature.LigGlyph)
                for lookup in font["GSUB"].table.LookupList.Lookup
                if lookup.LookupType == _LIGATURE_LOOKUP
                for table in lookup.SubTable
                for first, ligatures in table.ligatures.items()
                for ligature in ligatures
            }
