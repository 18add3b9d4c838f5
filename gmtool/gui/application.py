"""Starts the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from gmtool.core.refusals import Refused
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
        window.show()
        return application.exec()


def _explain(refusal: Refused) -> None:
    """For a GM who started from an icon, and so sees no terminal."""
    if QApplication.platformName() != "offscreen":
        box = QMessageBox(QMessageBox.Icon.Critical, "gmtool", str(refusal))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
