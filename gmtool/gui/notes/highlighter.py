"""Colours Markdown as it is typed, one paragraph at a time."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from gmtool.gui import theme
from gmtool.notes.quotations import Line
from gmtool.notes.wikilinks import WIKILINK


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        colours = theme.current()
        self._aloud, self._secret = _look(colours.accent_text), _look(colours.danger)
        self._looks = (
            (re.compile(r"^#{1,6} .*"), _look(colours.text, bold=True)),
            (re.compile(r"\*\*[^*]+\*\*"), _look(colours.text, bold=True)),
            (re.compile(r"`[^`]+`"), _look(colours.good)),
            (WIKILINK, _look(colours.calm)),
            (re.compile(r"%%.*?(%%|$)"), self._secret),
        )

    def highlightBlock(self, text: str) -> None:
        """A paragraph's state is the depth of the secret that it is in."""
        line, secret = Line.of(text), max(0, self.previousBlockState())
        if not line.stays_in(secret):
            secret = line.depth if line.opens_a_secret else 0

        self.setCurrentBlockState(secret)
        if secret or line.depth:
            self.setFormat(0, units(text), self._secret if secret else self._aloud)

        for pattern, look in self._looks:
            for match in pattern.finditer(text):
                self.setFormat(units(text[: match.start()]), units(match[0]), look)


def units(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def _look(colour: str, *, bold: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(colour))
    look.setFontWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return look
