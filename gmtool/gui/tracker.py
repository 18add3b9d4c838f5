"""What the games' trackers share: the keys that confirm, back out and take back a roll."""

from typing import Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import ENTER_KEYS


class Refreshable(Protocol):
    """A panel, which reads the game only while it is in view."""

    def refresh(self) -> None: ...


class TrackerScreen(QWidget):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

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

    def showEvent(self, event: QShowEvent) -> None:
        self._session.tracker = self
        self._session.drafted.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._session.tracker is self:
            self._session.tracker = None
            self._session.drafted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An Enter that is held down must not play on by itself."""
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self.back_out()
        else:
            super().keyPressEvent(event)
