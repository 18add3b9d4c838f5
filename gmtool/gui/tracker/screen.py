"""What the games' trackers share: the keys that confirm, back out and take back a roll."""

from typing import Any, Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmtool.gui.tracker.drafting import Drafting
from gmtool.gui.widgets.buttons import ENTER_KEYS


class Refreshable(Protocol):
    """A panel, which reads the game only while it is in view."""

    def refresh(self) -> None: ...


class SideKeys(Protocol):
    """The column of panels, which says what Enter and Esc do."""

    def confirm(self) -> None: ...

    def back_out(self) -> None: ...


class TrackerScreen(QWidget):
    """A subclass sets `play` and `side`."""

    left = Signal()
    play: Drafting[Any]
    side: SideKeys

    def has_roll(self) -> bool:
        return self.play.has_roll

    def take_back(self) -> None:
        """What Undo does while there is a roll that is no step yet."""
        self.play.drop_roll()

    def showEvent(self, event: QShowEvent) -> None:
        self.play.campaign.tracker = self
        self.play.campaign.drafted.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.play.campaign.tracker is self:
            self.play.campaign.tracker = None
            self.play.campaign.drafted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An Enter that is held down must not play on by itself."""
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.side.confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self.side.back_out()
        else:
            super().keyPressEvent(event)
