"""Shows where the data is kept, and lets the GM keep it somewhere else."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from gmtool.core.messages import msg
from gmtool.core.paths import DATABASE_NAME, default_database, usual_data_folder
from gmtool.core.refusals import Refused
from gmtool.core.translation import local_time, tr
from gmtool.gui.app import restart
from gmtool.gui.dialogs.choosers import ask_for_folder
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.host import Host
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import Elided, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, row
from gmtool.gui.widgets.notice import Notice
from gmtool.store.data_folder import choose_folder, copy_data, require_readable

_DIALOG_WIDTH = 560


class DataFolderPanel(Panel):
    """The panel in Preferences that shows the data folder and moves the data to another."""

    def __init__(self, window: Host) -> None:
        self._window, self._database = window, window.workspace.path
        folder = self._database.absolute().parent
        is_named = restart.names_the_file() or self._database != default_database()

        self.notice = Notice()
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(folder)))
        self.change_button = Button(tr("Change…"), self._ask)
        self.change_button.setEnabled(not is_named)
        explanation = (
            tr("This time, --db or GMTOOL_DB has named the data file.")
            if is_named
            else tr(
                "Your campaigns and backups are copied to the new folder, and gmtool restarts "
                "there. The old folder is left as it is."
            )
        )
        super().__init__(
            label(tr("Data folder"), Type.STRONG),
            row((Elided(str(folder)), 1), Button(tr("Show"), show), self.change_button),
            hint(explanation),
            self.notice,
        )

    def _ask(self) -> None:
        ask_for_folder(self, tr("Data folder"), self._window.preferences, self._consider)

    def _consider(self, paths: list[Path]) -> None:
        folder = paths[0]
        theirs = folder / DATABASE_NAME
        try:
            status = theirs.stat()
        except OSError:
            self._move(folder)
            return

        if theirs.samefile(self._database):
            self.notice.tell(msg("Your data is already in that folder."))
        else:
            self._ask_which(folder, datetime.fromtimestamp(status.st_mtime, UTC))

    def _ask_which(self, folder: Path, changed: datetime) -> None:
        dialog = Dialog(self, tr("That folder already has campaigns"))
        question = tr(
            "They were last changed on {when}. Open those, or put yours in their place? "
            "If you put yours there, those are moved to the folder gmtool.earlier inside it.",
            when=local_time(changed),
        )
        answers = (
            Button(tr("Put mine there"), partial(self._move, folder)),
            Button(tr("Open those"), partial(self._switch, folder), primary=True),
        )
        for answer in answers:
            answer.clicked.connect(dialog.accept)

        cancel = Button(tr("Cancel"), dialog.reject)
        dialog.lay_out(label(question, wrap=True), row(cancel, STRETCH, *answers))
        dialog.setMinimumWidth(_DIALOG_WIDTH)
        dialog.open()

    def _move(self, folder: Path) -> None:
        window = self._window
        if window.campaign and not window.campaign.flush():
            return

        window.preferences.save()
        dialog = ProgressDialog(self, tr("Copying"), partial(copy_data, self._database, folder))
        dialog.refused.connect(self._tell)
        dialog.run_then(lambda _: self._switch(folder))

    def _switch(self, folder: Path) -> None:
        window = self._window
        if window.campaign and not window.campaign.flush():
            return

        try:
            require_readable(folder / DATABASE_NAME)
            choose_folder(folder)
        except Refused as refusal:
            self._tell(refusal)
        else:
            for database in (folder / DATABASE_NAME, usual_data_folder() / DATABASE_NAME):
                window.preferences.hand_looks_to(database)
            window.restart()

    def _tell(self, refusal: Refused) -> None:
        self.notice.tell(refusal.message, problem=True)
