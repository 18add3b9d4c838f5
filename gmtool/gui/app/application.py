"""Starts the window."""

import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gmtool.core.messages import msg
from gmtool.core.paths import DATABASE_NAME, usual_data_folder
from gmtool.core.refusals import Damaged, Refused
from gmtool.core.system import Systems
from gmtool.gui.app.alert import alert
from gmtool.gui.app.faults import Faults
from gmtool.gui.app.file_offers import FileOffers
from gmtool.gui.app.handover import FileListener, hand_over
from gmtool.gui.app.preloading import Preloader
from gmtool.gui.app.restart import start_again
from gmtool.gui.look.app_icon import window_icon
from gmtool.gui.look.styling import apply_language, apply_theme, choose_language
from gmtool.gui.look.text_size import chosen_size, scaled_to
from gmtool.gui.preferences import Preferences
from gmtool.gui.shell.window import Window
from gmtool.store.connection import damaged
from gmtool.store.data_folder import is_chosen
from gmtool.store.second_place import has_backups
from gmtool.workspace.workspace import Workspace, with_shared_kinds

_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class Application(QApplication):
    """The application, with the files that it has been asked to open."""

    def __init__(self) -> None:
        # A Mac sends the arguments as events too, unless Qt knows them.
        super().__init__(sys.argv if sys.platform == "darwin" else sys.argv[:1])
        self.offers = FileOffers()

    def event(self, event: QEvent) -> bool:
        """Takes a file from the Finder, which starts no second program for it."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.offers.add([Path(event.file())])
            return True
        return super().event(event)


def run_window(
    database: Path, systems: Systems, language: str | None, files: Sequence[Path] = ()
) -> int:
    """Runs the application until its window closes, and returns the exit code.

    `language` comes from the command line, and wins over the saved preference. `files` are offered
    for import, by the window that is already open on this database if there is one.
    """
    preferences = Preferences(database)
    with scaled_to(chosen_size(preferences)):
        application = Application()
    if files and hand_over(database, files):
        return 0

    application.setApplicationName("gmtool")
    application.setDesktopFileName("gmtool")
    application.setWindowIcon(window_icon())
    application.offers.add(files)
    choose_language(language or preferences.get("language", ""))

    with closing(FileListener(database)) as listener:
        listener.received.connect(application.offers.add)
        code = _run(application, database, systems, preferences, language)
    return start_again() if code is None else code


def _run(
    application: Application,
    database: Path,
    systems: Systems,
    preferences: Preferences,
    language: str | None,
) -> int | None:
    """Returns the exit code, or None if gmtool should start again."""
    try:
        window = open_window(database, systems, preferences)
    except Damaged:
        raise
    except Refused as refusal:
        if is_chosen(database):
            _ask_about(refusal, language)
            return None
        alert(str(refusal))
        raise

    with window.workspace:
        signal.signal(signal.SIGINT, lambda number, frame: window.close())
        sys.excepthook = Faults(window).hook
        window.show()
        window.auto_backup.start()
        application.offers.show_in(window)
        Preloader(window)
        settle_garbage()
        code = application.exec()
    return None if window.wants_restart else code


def _ask_about(fault: Refused, language: str | None) -> None:
    """Asks what to do about a data folder that cannot be used, and raises if the GM gives up.

    The preferences are in that folder too, so those of the default folder are used.
    """
    from gmtool.gui.maintenance.recovery import FolderAwayDialog

    usual = Preferences(usual_data_folder() / DATABASE_NAME)
    choose_language(language or usual.get("language", ""))
    apply_theme(usual.get("theme", "system"))
    apply_language()
    if not FolderAwayDialog(fault, usual).exec():
        raise fault


def open_window(database: Path, systems: Systems, preferences: Preferences) -> Window:
    """Opens the main window, first offering recovery if the database is damaged.

    A database that is missing but has backups counts as damaged.
    """
    try:
        if not database.exists() and has_backups(database):
            raise damaged(database)
        return _window_on(database, systems, preferences)
    except Damaged:
        from gmtool.gui.maintenance.recovery import RecoveryDialog

        apply_theme(preferences.get("theme", "system"))
        apply_language()
        dialog = RecoveryDialog(database, with_shared_kinds(systems), preferences)
        if not dialog.exec():
            raise

    window = _window_on(database, systems, preferences)
    if dialog.kept:
        window.toast.tell(msg("The damaged file is kept as {path}", path=str(dialog.kept)))
    return window


def _window_on(database: Path, systems: Systems, preferences: Preferences) -> Window:
    workspace = Workspace(database, systems)
    try:
        return Window(workspace, preferences)
    except BaseException:
        workspace.close()
        raise


def settle_garbage() -> None:
    """Freezes the objects made at start-up, so that later garbage collections skip them."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
