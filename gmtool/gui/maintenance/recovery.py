"""The dialogs shown at start-up when the database is damaged, missing or unreachable."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from gmtool.core.messages import msg
from gmtool.core.paths import DATABASE_NAME, usual_data_folder
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.core.translation import local_time, tr
from gmtool.gui.dialogs.choosers import ask_for_folder
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.maintenance.backups_dialog import BackupsDialog
from gmtool.gui.maintenance.second_place import Copier
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import hint, label
from gmtool.gui.widgets.layouts import STRETCH, row
from gmtool.gui.widgets.notice import Notice
from gmtool.store.backups import Backups
from gmtool.store.data_folder import choose_folder
from gmtool.store.restoring import restore, set_aside

_WIDTH = 560


class RecoveryDialog(BackupsDialog):
    """Offers to restore a backup or start afresh.

    It is accepted once the database can be opened.
    """

    def __init__(self, database: Path, systems: Systems, preferences: Preferences) -> None:
        copier = Copier(None, database)
        title = tr("Recover your campaigns")
        super().__init__(None, Backups(database), copier, systems, preferences, title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._database = database
        self.kept: Path | None = None
        """The path that the damaged file was moved to."""

        self.make_button.hide()
        self.close_button.set_label(tr("Quit"))
        self.tools.insertWidget(0, Button(tr("Start afresh"), self._start_afresh))
        self.chosen.connect(lambda backup: self._attempt(partial(restore, database, backup)))
        self.offer_recovery()

    def _start_afresh(self) -> None:
        self._attempt(lambda: set_aside(self._database) if self._database.exists() else None)

    def _attempt(self, work: Callable[[], Path | None]) -> None:
        try:
            self.kept = work()
        except Refused as refusal:
            self.notice.tell(refusal.message, problem=True)
        else:
            self.accept()


class FolderAwayDialog(Dialog):
    """Says that the chosen data folder cannot be used. Accepting it means trying again."""

    def __init__(self, fault: Refused, preferences: Preferences) -> None:
        super().__init__(None, tr("Your data folder cannot be used"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        again = Button(tr("Try again"), self.accept, primary=True)
        self.usual_button = Button(tr("Use the usual folder"), self._use_the_usual)
        self.find_button = Button(tr("Find it…"), partial(self._find, preferences))
        ways = (self.usual_button, self.find_button, again)
        buttons = row(Button(tr("Quit"), self.reject), STRETCH, *ways)
        self.notice = Notice()

        self.lay_out(
            label(str(fault), wrap=True), hint(_about_the_usual_folder()), self.notice, buttons
        )
        self.setMinimumWidth(_WIDTH)
        again.setFocus()

    def _find(self, preferences: Preferences) -> None:
        ask_for_folder(self, tr("Data folder"), preferences, self._take)

    def _take(self, folders: list[Path]) -> None:
        if (folders[0] / DATABASE_NAME).is_file():
            choose_folder(folders[0])
            self.accept()
        else:
            self.notice.tell(msg("That folder has no gmtool.db."), problem=True)

    def _use_the_usual(self) -> None:
        choose_folder(None)
        self.accept()


def _about_the_usual_folder() -> str:
    try:
        changed = (usual_data_folder() / DATABASE_NAME).stat().st_mtime
    except OSError:
        return tr("The usual folder has no campaigns. Preferences can take you back to yours.")
    return tr(
        "The usual folder has an older copy, of {when}. Preferences can take you back to yours.",
        when=local_time(datetime.fromtimestamp(changed, UTC)),
    )
