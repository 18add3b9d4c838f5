"""Builds the other pages while the GM is doing nothing, so that they open at once."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from gmtool.gui.shell.window import Window
from gmtool.workspace.workspace import actions_of

_PAUSE_MILLISECONDS = 400


class Preloader(QObject):
    """Builds the campaign's unopened pages on a timer, one at a time."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._seen: object = None
        self.timer = QTimer(self, interval=_PAUSE_MILLISECONDS)
        self.timer.timeout.connect(self._build_another)
        self.timer.start()
        window.opened.connect(self.timer.start)

    def _build_another(self) -> None:
        """Builds one more page if the user is idle, since building blocks the window."""
        view = self._window.campaign_view
        seen, self._seen = self._seen, (QCursor.pos(), QApplication.focusWidget())
        if view is None:
            self.timer.stop()
        elif seen == self._seen and not view.campaign.is_typing:
            actions_of(view.campaign.system)
            if not view.build_another():
                self.timer.stop()
