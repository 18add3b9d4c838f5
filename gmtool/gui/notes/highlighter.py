"""Colours Markdown as it is typed, and tints what the players will not get."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from gmtool.gui.look import theme
from gmtool.notes.audience import LINE_BREAK, Context, Line, Voice, read_line
from gmtool.notes.wikilinks import WIKILINK


class Highlighter(QSyntaxHighlighter):
    """The syntax highlighter of the note editor."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        colours = theme.current()
        self._contexts = [Context()]
        """The parser states seen so far.

        Qt stores one integer per paragraph: an index into this list.
        """

        self._aloud, self._secret = _look(colours.accent_text), _look(colours.danger)
        self._tint = theme.tint(colours.danger, 0.14)
        self._looks = (
            (re.compile(r"^#{1,6} .*"), _look(colours.text, bold=True)),
            (re.compile(r"\*\*[^*]+\*\*"), _look(colours.text, bold=True)),
            (re.compile(r"`[^`]+`"), _look(colours.good)),
            (WIKILINK, _look(colours.calm)),
        )

    def highlightBlock(self, text: str) -> None:
        context, offset = self._contexts[max(0, self.previousBlockState())], 0
        for written in LINE_BREAK.split(text):
            line = read_line(written, context)
            self._colour(line, offset)
            context, offset = line.after, offset + units(written) + 1

        if context not in self._contexts:
            self._contexts.append(context)
        self.setCurrentBlockState(self._contexts.index(context))

    def _colour(self, line: Line, offset: int) -> None:
        def paint(start: int, end: int, look: QTextCharFormat, *, is_secret: bool) -> None:
            look = QTextCharFormat(look)
            if is_secret:
                look.setBackground(self._tint)
            if is_secret and look.fontWeight() > QFont.Weight.Normal:
                look.setForeground(self._secret.foreground())
            self.setFormat(offset + units(line.text[:start]), units(line.text[start:end]), look)

        if line.voice is Voice.ALOUD:
            paint(0, len(line.text), self._aloud, is_secret=False)
        for start, end in line.secrets:
            paint(start, end, self._secret, is_secret=True)

        for pattern, look in self._looks:
            for match in pattern.finditer(line.text):
                for start, end, is_secret in _split(match.span(), line):
                    paint(start, end, look, is_secret=is_secret)


def _split(stretch: tuple[int, int], line: Line) -> list[tuple[int, int, bool]]:
    """Returns a range of a line, followed by the parts of that range that are secret."""
    overlaps = ((max(start, stretch[0]), min(end, stretch[1])) for start, end in line.secrets)
    return [(*stretch, False), *((start, end, True) for start, end in overlaps if start < end)]


def units(text: str) -> int:
    """Returns a text's length in UTF-16 units, as Qt counts it. An emoji counts as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def _look(colour: str, *, bold: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(colour))
    look.setFontWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return look
