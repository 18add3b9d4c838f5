"""A second window for the players. It paints what a game lets them see, and nothing else."""

from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmtool.core.actions import View
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.open_campaign import OpenCampaign

V = TypeVar("V")

_GEOMETRY = "player screen geometry"


class PlayerWindow(QWidget, Generic[V]):
    """The base class of player screens: a separate window that paints the view it was last sent."""

    def __init__(self, parent: QWidget, campaign: OpenCampaign) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._campaign = campaign
        self.view: V | None = None

        self.setWindowTitle(tr("Player screen (F11 fills the screen)"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.resize(1152, 648)

    def paint(self, painter: QPainter, view: V) -> None:
        raise NotImplementedError

    def send(self, view: V | None) -> None:
        self.view = view
        if not self.isVisible():
            self._take_the_screen()
        self.show()
        self.raise_()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_escape = event.key() == Qt.Key.Key_Escape
        if event.key() == Qt.Key.Key_F11 or (is_escape and self.isFullScreen()):
            self._toggle_full_screen()
        elif is_escape:
            self.close()

    def hideEvent(self, event: QHideEvent) -> None:
        """Saves the geometry, so that it reopens on the same display, such as a projector."""
        self._campaign.preferences.set_bytes(_GEOMETRY, self.saveGeometry())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.current().window)
            if self.view is not None:
                self.paint(painter, self.view)

    def _take_the_screen(self) -> None:
        """Hides any other player screen and takes its position. Only one is shown at a time."""
        parent = self.parentWidget()
        others = parent.window().findChildren(PlayerWindow) if parent else ()
        for other in others:
            other.hide()
        self.restoreGeometry(self._campaign.preferences.get_bytes(_GEOMETRY))

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


class LivePlayerWindow(PlayerWindow[V]):
    """A player screen that redraws a fight or a game after every step."""

    def __init__(self, parent: QWidget, campaign: OpenCampaign) -> None:
        super().__init__(parent, campaign)
        self._record_id = ""
        campaign.changed.connect(self._refresh)

    def read(self, stored: View, record_id: str) -> V | None:
        """Returns what the players may see of a record, or None if it has been deleted."""
        raise NotImplementedError

    def follow(self, record_id: str) -> None:
        """Shows a record and stays on it, so that the GM can open another without showing it."""
        self._record_id = record_id
        self.send(self.read(self._campaign.view(), record_id))

    def _refresh(self) -> None:
        if self.isVisible():
            self.view = self.read(self._campaign.view(), self._record_id)
            self.update()
