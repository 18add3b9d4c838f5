"""Shows a handout on the player screen."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QWidget

from gmtool.gui.notes.rendering import NoteWriter
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.player_window import PlayerWindow
from gmtool.notes.markdown import Part

_LARGEST, _SMALLEST = 16, 34
"""The range of text sizes, each given as the number of lines that fill the screen's height."""


class HandoutScreen(PlayerWindow[list[Part]]):
    """The player screen for a note. It keeps showing what was sent, even if the note changes."""

    def __init__(self, parent: QWidget, campaign: OpenCampaign) -> None:
        super().__init__(parent, campaign)
        self.document = QTextDocument(self)
        self._writer = NoteWriter(campaign, self)
        self._writer.captions = False
        self._set_for: object = None
        self._scrolled = 0.0

    def paint(self, painter: QPainter, view: list[Part]) -> None:
        room = self._room()
        if (view, room) != self._set_for:
            self._set_for, self._scrolled = (view, room), 0
            self._set(view, room.size())

        spare = room.height() - self.document.size().height()
        painter.translate(room.x(), room.y() + max(0, spare / 2) - self._scrolled)
        self.document.drawContents(painter)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll(-event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pages = {
            Qt.Key.Key_Down: 0.2,
            Qt.Key.Key_Up: -0.2,
            Qt.Key.Key_PageDown: 0.8,
            Qt.Key.Key_PageUp: -0.8,
        }
        self._scroll(pages.get(Qt.Key(event.key()), 0) * self.height())
        super().keyPressEvent(event)

    def _room(self) -> QRect:
        across, down = self.width() // 12, self.height() // 18
        return self.rect().adjusted(across, down, -across, -down)

    def _set(self, parts: Sequence[Part], room: QSize) -> None:
        """Lays the text out at the largest size that fits. If none fits, the text scrolls."""
        is_alone = len(parts) == 1
        for lines in range(_LARGEST, _SMALLEST + 1, 3):
            self._writer.size = max(12, self.height() // lines)
            self._writer.write(
                self.document,
                parts,
                QSize(room.width(), room.height() * (95 if is_alone else 74) // 100),
            )
            self.document.setTextWidth(room.width())
            if self.document.size().height() <= room.height():
                return

    def _scroll(self, by: float) -> None:
        most = self.document.size().height() - self._room().height()
        self._scrolled = max(0, min(self._scrolled + by, most))
        self.update()
