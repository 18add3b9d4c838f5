"""The dialog of backups."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtool.core.messages import Argument, msg
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.core.translation import decimal, tr
from gmtool.files.limits import MEGABYTE
from gmtool.gui.dialogs.choosers import file_chooser
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.look import theme
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import caption, hint
from gmtool.gui.widgets.layouts import STRETCH, Panel, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look, RecordList
from gmtool.gui.widgets.rich_text import LogView
from gmtool.store.backups import Backups, Reason
from gmtool.store.holdings import contents_of
from gmtool.workspace.backup_text import holding_line

_LIST_WIDTH = 260


class BackupsDialog(Dialog):
    """Lists the backups with their dates and contents, and lets the GM make one or restore one."""

    chosen = Signal(Path)
    """Carries the path of the backup to restore."""

    def __init__(
        self,
        parent: QWidget | None,
        backups: Backups,
        systems: Systems,
        preferences: Preferences,
        title: str = "",
    ) -> None:
        super().__init__(parent, title or tr("Backups"))
        self._backups, self._systems, self._preferences = backups, systems, preferences

        self.notice = Notice()
        self.list = RecordList(tr("Backups"), _look, tr("There are no backups yet."))
        self.contents = LogView(tr("What it holds"), systems.glyph)
        dates = Panel(self.list, margin=theme.GAP)
        dates.setFixedWidth(_LIST_WIDTH)

        self.make_button = Button(tr("Back up now"), self._make)
        self.restore_button = Button(tr("Restore this backup"), self._restore, primary=True)
        self.close_button = Button(tr("Close"), self.reject, shown_key="Esc")
        self.tools = row(
            self.make_button,
            Button(tr("Another file…"), self._choose_file),
            Button(tr("Show the folder"), self._show_folder),
            STRETCH,
            self.close_button,
            self.restore_button,
        )
        self.lay_out(
            self.notice,
            (
                row(
                    dates,
                    (Panel(caption(tr("What it holds")), (self.contents, 1)), 1),
                    spacing=theme.PAD,
                ),
                1,
            ),
            hint(
                tr(
                    "Restoring takes every campaign back to that moment. "
                    "The present is kept first, so you can return to it."
                )
            ),
            self.tools,
        )
        self.resize(900, 540)

        self.list.selected.connect(self._describe)
        self.list_them()
        self.list.setFocus()

    def list_them(self, select: Path | None = None) -> None:
        entries = [
            Entry(
                str(backup.path),
                backup.when,
                {"why": str(backup.reason.label), "size": backup.size},
            )
            for backup in self._backups.all()
        ]
        self.list.show_entries(entries, str(select))
        self._describe()

    def _describe(self) -> None:
        entry = self.list.current()
        lines: list[Argument] = []
        try:
            for holding in contents_of(Path(entry.id)) if entry else ():
                lines += (holding_line(self._systems, holding), "")
        except Refused as refusal:
            entry, lines = None, [msg("**This backup cannot be used.**"), refusal.message]

        self.contents.say(lines)
        self.restore_button.setEnabled(entry is not None)

    def _make(self) -> None:
        work = partial(self._backups.make, Reason.MANUAL)
        progress = ProgressDialog(self, tr("Back up now"), work)
        progress.succeeded.connect(lambda backup: self.list_them(backup.path))
        progress.refused.connect(lambda refusal: self.notice.tell(refusal.message, problem=True))
        progress.begin()

    def _restore(self) -> None:
        if entry := self.list.current():
            self.chosen.emit(Path(entry.id))

    def _choose_file(self) -> None:
        chooser = file_chooser(
            self, tr("Backups"), self._preferences, lambda paths: self.chosen.emit(paths[0])
        )
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.setLabelText(QFileDialog.DialogLabel.Accept, tr("Restore this backup"))
        chooser.open()

    def _show_folder(self) -> None:
        folder = self._backups.folder
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder if folder.is_dir() else folder.parent))


def _look(entry: Entry) -> Look:
    megabytes = decimal(entry.summary["size"] / MEGABYTE)
    return Look("calendar", f"{entry.summary['why']} · {megabytes} MB")
