"""Shows spans and glyphs. Documents are built from spans, never from HTML, so text stays text."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import QPoint, QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QPaintEvent,
    QPixmap,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextOption,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.markup import Block, Span, with_addresses
from gmtool.core.messages import Argument, spans
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type

_INDENT = 18
_ABOVE_THE_LETTERS = 2
_WIDEST_HINT = 560
_LINES_KEPT = 1000
_LOOK = attrgetter("glyphs", "bold", "italic", "muted")


def lines(*contents: Argument | None) -> list[Block]:
    """Turns messages into paragraphs, skipping any that are None."""
    return [Block(tuple(spans(content))) for content in contents if content is not None]


def image_format(
    document: QTextDocument, address: str, pixmap: QPixmap, size: QSize
) -> QTextImageFormat:
    """Adds a picture to a document's resources, and returns the format that shows it inline."""
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(address), pixmap)
    image = QTextImageFormat()
    image.setName(address)
    image.setWidth(size.width())
    image.setHeight(size.height())
    image.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
    return image


def _joined(parts: Iterable[Span]) -> Iterator[Span]:
    """Joins neighbouring spans of text that look alike, since each insertion is slow."""
    for (glyphs, bold, italic, muted), alike in groupby(parts, _LOOK):
        if glyphs:
            yield from alike
        else:
            yield Span("".join([span.text for span in alike]), bold, italic, muted)


@cache
def _letters(style: Type, colour: str, is_bold: bool, is_italic: bool) -> QTextCharFormat:
    letters = QTextCharFormat()
    letters.setFontWeight(QFont.Weight.DemiBold if is_bold else style.font.weight())
    letters.setFontItalic(is_italic)
    letters.setForeground(QColor(colour))
    return letters


class _Writer:
    def __init__(self, owner: QWidget, glyph: GlyphSource, style: Type, colour: str) -> None:
        self._owner, self._glyph, self._style, self._colour = owner, glyph, style, colour
        self.glyph_size = style.font.pixelSize() + 1
        self.bold_colour = ""

    def write(self, document: QTextDocument, blocks: Iterable[Block]) -> None:
        document.clear()
        document.setUndoRedoEnabled(False)
        document.setDocumentMargin(0)
        document.setDefaultFont(self._style.font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        document.setDefaultTextOption(option)
        self.append(document, blocks)

    def append(self, document: QTextDocument, blocks: Iterable[Block]) -> None:
        cursor = QTextCursor(document)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for block in blocks:
            paragraph = QTextBlockFormat()
            paragraph.setLeftMargin(_INDENT * block.depth)
            paragraph.setTextIndent(-_INDENT * 0.7 if block.marker else 0)
            if cursor.atStart():
                cursor.setBlockFormat(paragraph)
            else:
                paragraph.setTopMargin(2)
                cursor.insertBlock(paragraph)

            if block.marker:
                self._insert(cursor, Span(f"{block.marker} "))
            for span in _joined(with_addresses(block.spans)):
                self._insert(cursor, span)
        cursor.endEditBlock()

    def _insert(self, cursor: QTextCursor, span: Span) -> None:
        colour = theme.current().muted if span.muted else self._colour
        if not span.glyphs:
            ink = self.bold_colour if span.bold and self.bold_colour else colour
            letters = _letters(self._style, ink, span.bold, span.italic)
            cursor.insertText(span.text.replace("\n", "\u2028"), letters)
            return

        for name in span.glyphs:
            if glyph := self._glyph(name):
                size, address = self.glyph_size, f"glyph:{name}-{colour[1:]}"
                pixmap = drawing.glyph_pixmap(glyph, size, colour, self._owner.devicePixelRatioF())
                cursor.insertImage(
                    image_format(cursor.document(), address, pixmap, QSize(size, size))
                )
        if not span.text:
            # These glyphs only decorate the words that follow.
            self._insert(cursor, Span("\u202f"))


def _plain(blocks: Iterable[Block]) -> str:
    return "\n".join("".join(span.text for span in block.spans) for block in blocks)


class RichLabel(QWidget):
    """A wrapping label with bold, italics and glyphs. It takes no room while it is empty."""

    def __init__(
        self,
        glyph: GlyphSource,
        style: Type = Type.BODY,
        *,
        muted: bool = False,
        glyph_size: int = 0,
    ) -> None:
        super().__init__()
        colours = theme.current()
        self._writer = _Writer(self, glyph, style, colours.muted if muted else colours.text)
        self._writer.glyph_size = glyph_size or self._writer.glyph_size
        self._document = QTextDocument(self)
        self._blocks: Sequence[Block] = ()
        self._sizes: dict[int, QSize] = {}
        self._is_stale = False

        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def say(self, *contents: Argument | None, bold_colour: str = "") -> None:
        self.show_blocks(lines(*contents), bold_colour)

    def show_blocks(self, blocks: Sequence[Block], bold_colour: str = "") -> None:
        if (blocks, bold_colour) != (self._blocks, self._writer.bold_colour):
            self._blocks, self._writer.bold_colour = blocks, bold_colour
            self._outdate()
            self.setAccessibleName(self.text())
            self.updateGeometry()
            self.update()

    def set_glyph_size(self, size: int) -> None:
        if size != self._writer.glyph_size:
            self._writer.glyph_size = size
            self._outdate()

    def text(self) -> str:
        return _plain(self._blocks)

    def heightForWidth(self, width: int) -> int:
        return self._measure(width).height() if self._blocks else 0

    def sizeHint(self) -> QSize:
        unwrapped = self._measure(-1)
        if unwrapped.width() >= _WIDEST_HINT:
            return QSize(_WIDEST_HINT, self.heightForWidth(_WIDEST_HINT))
        return QSize(unwrapped.width() + 1, unwrapped.height() if self._blocks else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._lay_out(self.width())
        with drawing.smooth_painter(self) as painter:
            painter.translate(0, max(0, (self.height() - int(self._document.size().height())) // 2))
            self._document.drawContents(painter)

    def _outdate(self) -> None:
        self._sizes.clear()
        self._is_stale = True

    def _lay_out(self, width: int) -> None:
        """Writes the text only now, since much of it is hidden or replaced before it is seen."""
        if self._is_stale:
            self._is_stale = False
            self._writer.write(self._document, self._blocks)
        if self._document.textWidth() != width:
            self._document.setTextWidth(width)

    def _measure(self, width: int) -> QSize:
        """Returns the text's size at a width.

        It is cached, since layouts ask often and measuring is slow.
        """
        if width not in self._sizes:
            self._lay_out(width)
            extent = (self._document.idealWidth(), self._document.size().height())
            self._sizes[width] = QSize(*map(math.ceil, extent))
        return self._sizes[width]


class LogView(QTextBrowser):
    """A scrolling, read-only list of messages that can be selected and copied."""

    def __init__(
        self, name: str, glyph: GlyphSource, placeholder: str = "", glyph_size: int = 0
    ) -> None:
        super().__init__()
        self._writer = _Writer(self, glyph, Type.BODY, theme.current().text)
        self._writer.glyph_size = glyph_size or self._writer.glyph_size
        self._contents: list[Argument] = []
        self._dropped = 0
        """How many of the first `_contents` are no longer asked for, though still shown."""

        self._follows = False
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(40)
        self._writer.write(self.document(), ())

    def sizeHint(self) -> QSize:
        return QSize(200, 40)

    def text(self) -> str:
        return "\n".join(map(str, self._contents))

    def say(self, contents: Sequence[Argument]) -> None:
        """Shows some messages, appending only the new ones if the old ones are unchanged.

        A log keeps lines that have dropped off its start for a while, since removing one lays out
        the whole text again.
        """
        old, new = self._contents, list(contents)
        starts = range(self._dropped, min(len(old), _LINES_KEPT) if self._follows else 1)
        overlaps = (
            n for n in starts if old[n : n + 1] == new[:1] and old[n:] == new[: len(old) - n]
        )
        start = next(overlaps, None)
        if start is None:
            self._writer.write(self.document(), lines(*new))
        else:
            self._writer.append(self.document(), lines(*new[len(old) - start :]))

        self._dropped = start or 0
        self._contents = old[: self._dropped] + new
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum() if self._follows else 0)

    def follow_the_end(self) -> None:
        self._follows = True
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(lambda least, most: bar.setValue(most))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Leaves out a top line that the edge would cut through."""
        top_line, shown = self.cursorRect(self.cursorForPosition(QPoint())), self.viewport().rect()
        if top_line.top() < -_ABOVE_THE_LETTERS:
            shown.setTop(top_line.bottom() + 1)
        if shown.intersects(event.rect()):
            super().paintEvent(QPaintEvent(shown.intersected(event.rect())))
