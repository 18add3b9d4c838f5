"""Colours Markdown as it is typed, one paragraph at a time."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from gmtool.gui import theme
from gmtool.notes.wikilinks import WIKILINK


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        colours = theme.current()
        self._looks = (
            (re.compile(r"^#{1,6} .*"), _look(colours.text, bold=True)),
            (re.compile(r"^\s*>.*"), _look(colours.accent_text)),
            (re.compile(r"\*\*[^*]+\*\*"), _look(colours.text, bold=True)),
            (re.compile(r"`[^`]+`"), _look(colours.good)),
            (WIKILINK, _look(colours.calm)),
            (re.compile(r"%%.*?(%%|$)|^\s*>\s*\[!gm\].*", re.IGNORECASE), _look(colours.danger)),
        )

    def highlightBlock(self, text: str) -> None:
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
