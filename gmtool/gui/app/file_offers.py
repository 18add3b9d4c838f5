"""Offers to import the files that gmtool is asked to open."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gmtool.core.messages import msg
from gmtool.gui.shell.window import Window

_PAUSE_MILLISECONDS = 300
"""Explorer starts a program for each selected file. This gathers them into one offer."""


class FileOffers(QObject):
    """Keeps files until they can be offered: with a window, a campaign, and no other dialog."""

    def __init__(self) -> None:
        super().__init__()
        self._window: Window | None = None
        self._waiting: list[Path] = []
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._offer)

    def show_in(self, window: Window) -> None:
        self._window = window
        window.opened.connect(self._timer.start)
        self._timer.start()

    def add(self, paths: Sequence[Path]) -> None:
        self._waiting = list(dict.fromkeys((*self._waiting, *paths)))
        self._timer.start()
        if window := self._window:
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()

    def _offer(self) -> None:
        window = self._window
        if not (window and self._waiting and window.isVisible()):
            return
        if QApplication.activeModalWidget():
            self._timer.start()
            return

        from gmtool.gui.dialogs.import_offer import ImportOffer
        from gmtool.workspace.importing import are_campaigns

        if campaigns := [path for path in self._waiting if are_campaigns([path])]:
            self._waiting = [path for path in self._waiting if path not in campaigns]
            offer = ImportOffer(window, campaigns)
            offer.accepted.connect(partial(window.import_files, campaigns))
            offer.open()
            self._timer.start()
        elif window.campaign:
            paths, self._waiting = self._waiting, []
            window.open_import_dialog(window.campaign, paths)
        else:
            window.toast.tell(msg("Start a campaign first, and then import into it."), problem=True)
