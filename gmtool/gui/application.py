"""Starts the window."""

import signal
import sys
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from gmtool.core.refusals import Refused, unexpected
from gmtool.core.system import Systems
from gmtool.core.translation import language as current_language
from gmtool.core.translation import set_language
from gmtool.gui import drawing, theme
from gmtool.gui.preferences import Preferences
from gmtool.gui.window import Window
from gmtool.workspace.workspace import Workspace


def run_window(database: Path, systems: Systems, language: str | None) -> int:
    """`language` is the one asked for on the command line, which wins over the preference."""
    application = QApplication(sys.argv[:1])
    application.setApplicationName("gmtool")
    application.setWindowIcon(drawing.icon("rolling-dices", 64, theme.DARK.accent))

    preferences = Preferences(database)
    set_language(language or preferences.get("language", current_language()))
    try:
        workspace = Workspace(database, systems)
    except Refused as refusal:
        _explain(refusal)
        raise

    with workspace:
        window = Window(workspace, preferences)
        signal.signal(signal.SIGINT, lambda number, frame: window.close())
        sys.excepthook = partial(_report, window)
        window.show()
        return application.exec()


def _report(
    window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Shows whatever escapes a slot, such as a read of a locked file. The window stays up."""
    if not isinstance(error, Refused):
        sys.__excepthook__(kind, error, trace)
    window.toast.tell(
        error.message if isinstance(error, Refused) else unexpected(error), problem=True
    )


def _explain(refusal: Refused) -> None:
    """For a GM who started from an icon, and so sees no terminal."""
    if QApplication.platformName() != "offscreen":
        box = QMessageBox(QMessageBox.Icon.Critical, "gmtool", str(refusal))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
