"""A window on the sample campaign, in a scratch database."""

import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.core.roller import RandomRoller
from gmtool.gui.preferences import Preferences
from gmtool.gui.shell.window import Window
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace


class TimedWindow(Window):
    def flush_events(self):
        """Lays out, and then paints what that made stale."""
        QApplication.processEvents()
        QApplication.processEvents()


@contextmanager
def window_on(database):
    qInstallMessageHandler(lambda kind, where, text: "does not support" in text or print(text))
    QApplication.instance() or QApplication([])
    with Workspace(database, installed()) as workspace:
        window = TimedWindow(workspace, Preferences(database), RandomRoller(1))
        window.show()
        QTest.qWaitForWindowActive(window)
        yield window
        window.close()


@contextmanager
def sample_window(system_id=""):
    with (
        tempfile.TemporaryDirectory() as folder,
        window_on(Path(folder) / "benchmark.db") as window,
    ):
        window.campaign_commands.open_sample(system_id)
        window.flush_events()
        yield window


@contextmanager
def bare_commit(window):
    """The least that a step can cost: one row committed, and a widget repainted."""
    with closing(sqlite3.connect(window.workspace.path.with_name("bare.db"))) as bare:
        bare.executescript("PRAGMA synchronous=EXTRA; CREATE TABLE row (body)")

        def commit_and_repaint(widget):
            with bare:
                bare.execute("INSERT INTO row VALUES ('x')")
            widget.update()
            window.flush_events()

        yield commit_and_repaint
