"""What the games' trackers share: the keys that confirm, back out and take back a roll."""

from typing import Protocol

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gmtool.gui.widgets.buttons import ENTER_KEYS


class Refreshable(Protocol):
    """A panel, which reads the game only while it is in view."""

    def refresh(self) -> None: ...


class TrackerScreen(QWidget):
    left = Signal()

    def confirm(self) -> None:
        """What Enter does."""
        raise NotImplementedError

    def back_out(self) -> None:
        """What Esc does."""
        raise NotImplementedError

    def has_roll(self) -> bool:
        raise NotImplementedError

    def take_back(self) -> None:
        """What Undo does while there is a roll that is no step yet."""
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        is_undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if not (is_undo and self.has_roll()):
            return super().event(event)

        if event.type() == QEvent.Type.KeyPress:
            self.take_back()
        event.accept()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An Enter that is held down must not play on by itself."""
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self.back_out()
        else:
            super().keyPressEvent(event)
