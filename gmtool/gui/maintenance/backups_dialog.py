"""The dialog of backups."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtool.core.imports import Progress
from gmtool.core.messages import Argument, msg
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.core.translation import decimal, tr
from gmtool.files.drafts import drafts_in
from gmtool.files.limits import MEGABYTE
from gmtool.gui.dialogs.choosers import file_chooser
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.look import theme
from gmtool.gui.maintenance.second_place import Copier
from gmtool.gui.maintenance.second_place_panel import SecondPlacePanel
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import caption, hint
from gmtool.gui.widgets.layouts import STRETCH, Panel, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look, RecordList
from gmtool.gui.widgets.rich_text import LogView
from gmtool.store.backup_sets import BackupSet, fetch, place_of
from gmtool.store.backups import Backup, Backups, Reason, writing_in
from gmtool.store.holdings import Holding, contents_of
from gmtool.workspace.backup_text import holding_line, trouble

T = TypeVar("T")

_LIST_WIDTH = 300


class BackupsDialog(Dialog):
    """Lists the backups with their dates and contents, and lets the GM make one or restore one."""

    chosen = Signal(Path)
    """Carries the path of the backup to restore. It may be gone once the signal has returned."""

    made = Signal()

    def __init__(
        self,
        parent: QWidget | None,
        backups: Backups,
        copier: Copier,
        systems: Systems,
        preferences: Preferences,
        title: str = "",
    ) -> None:
        super().__init__(parent, title or tr("Backups"))
        self._backups, self._systems, self._preferences = backups, systems, preferences
        self._place = copier.place
        self._sets: list[BackupSet] = []
        self._good: Backup | None = None
        self._is_recovering = False
        self._drafts = ExitStack()

        self.notice = Notice()
        self.second_place = SecondPlacePanel(copier, preferences)
        self.where: Choice[Path | None] = Choice(tr("Which backups"))
        self.list = RecordList(tr("Backups"), _look, tr("There are no backups yet."))
        self.contents = LogView(tr("What it holds"), systems.glyph)
        dates = Panel(self.where, (self.list, 1), margin=theme.GAP)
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
            self.second_place,
            self.tools,
        )
        self.resize(900, 600)

        self.list.selected.connect(self._describe)
        self.where.chosen.connect(lambda _: self.list_them())
        self.second_place.found.connect(self._take_sets)
        self.second_place.refused.connect(self._tell)
        self.finished.connect(self._tidy_up)

        self._take_sets([])
        self.second_place.look()
        self.list.setFocus()

    def offer_recovery(self) -> None:
        """Says what is wrong with the data file, and selects the newest good backup anywhere."""
        self._is_recovering = True
        self._good = self._backups.newest_good()
        self._offer(self._good)

    def list_them(self, select: Path | None = None) -> None:
        shown = self._shown_set() or BackupSet.read(self._backups.folder)
        entries = [
            Entry(str(backup.path), backup.when, {"why": str(backup.reason.label), "size": size})
            for backup, size in shown.sizes.items()
        ]
        self.list.show_entries(entries, str(select))
        self._describe()

    def _shown_set(self) -> BackupSet | None:
        """Returns the set in the second place that is listed, or None for this computer's own."""
        return next((one for one in self._sets if one.folder == self.where.value()), None)

    def _selected(self) -> Path | None:
        entry = self.list.current()
        return Path(entry.id) if entry else None

    def _take_sets(self, sets: list[BackupSet]) -> None:
        own_set, were_none = self._place.own_set, not self._sets
        self._sets = sorted(sets, key=lambda one: one.folder.name != own_set)
        choices: list[tuple[Path | None, str]] = [(None, tr("On this computer"))]
        for folder in (one.folder for one in self._sets):
            theirs = tr("From {name}", name=" · ".join(folder.name.split("_")))
            choices.append(
                (folder, tr("In the second place") if folder.name == own_set else theirs)
            )

        self.where.offer(choices, self.where.value())
        self.where.setVisible(bool(sets))
        if sets and were_none and not self._backups.all():
            self.where.select(self._sets[0].folder)
        self.list_them(self._selected())

        if sets and were_none and self._is_recovering:
            self._seek_better(self._sets[0])

    def _seek_better(self, copies: BackupSet) -> None:
        """Offers a good copy that is newer than this computer's newest good backup."""
        good = self._good
        if good is None or copies.folder.name == self._place.own_set:
            work = partial(copies.good_after, good)
            self._ask(copies.folder, work, lambda copy: self._offer(copy) if copy else None)

    def _offer(self, good: Backup | None) -> None:
        is_copy = good is not None and good.path.parent != self._backups.folder
        self.where.select(good.path.parent if good and is_copy else None)
        self.list_them(good.path if good else None)
        self.notice.tell(trouble(self._backups.database, good), problem=True)

    def _describe(self) -> None:
        path = self._selected()
        if path is None:
            self._show_contents([], is_usable=False)
        elif self._shown_set():
            self._show_contents([msg("Reading…")], is_usable=False)
            then = partial(self._show_holdings, path)
            self.second_place.work.ask(
                place_of(path.parent), partial(contents_of, path), then, then
            )
        else:
            try:
                self._show_holdings(path, contents_of(path))
            except Refused as refusal:
                self._show_holdings(path, refusal)

    def _show_holdings(self, path: Path, holdings: list[Holding] | Refused) -> None:
        if path != self._selected():
            return

        if isinstance(holdings, Refused):
            fault = [msg("**This backup cannot be used.**"), holdings.message]
            self._show_contents(fault, is_usable=False)
        else:
            lines = [line for one in holdings for line in (holding_line(self._systems, one), "")]
            self._show_contents(lines, is_usable=True)

    def _show_contents(self, lines: Sequence[Argument], *, is_usable: bool) -> None:
        self.contents.say(lines)
        self.restore_button.setEnabled(is_usable)

    def _make(self) -> None:
        work = partial(self._backups.make, Reason.MANUAL)
        progress = ProgressDialog(self, tr("Back up now"), work)
        progress.succeeded.connect(self._show_made)
        progress.refused.connect(self._tell)
        progress.begin()

    def _show_made(self, backup: Backup) -> None:
        self.where.select(None)
        self.list_them(backup.path)
        self.made.emit()

    def _restore(self) -> None:
        path = self._selected()
        if path and self._shown_set():
            self._fetch(path)
        elif path:
            self.chosen.emit(path)

    def _fetch(self, path: Path) -> None:
        """Brings a copy here before it is restored, since restoring makes the window wait."""
        beside = self._backups.database.parent
        try:
            with writing_in(beside):
                folder = next(self._drafts.enter_context(drafts_in(beside)))
        except Refused as refusal:
            self._tell(refusal)
            return

        self.notice.tell(msg("Fetching it from the second place…"))
        self.second_place.work.stop()
        self._ask(path.parent, partial(fetch, path, folder), self.chosen.emit)

    def _ask(
        self, folder: Path, work: Callable[[Progress], T], then: Callable[[T], object]
    ) -> None:
        self.second_place.work.ask(place_of(folder), work, then, self._tell)

    def _tidy_up(self) -> None:
        self.second_place.work.stop()
        self._drafts.close()

    def _tell(self, refusal: Refused) -> None:
        self.notice.tell(refusal.message, problem=True)

    def _choose_file(self) -> None:
        chooser = file_chooser(
            self, tr("Backups"), self._preferences, lambda paths: self.chosen.emit(paths[0])
        )
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.setLabelText(QFileDialog.DialogLabel.Accept, tr("Restore this backup"))
        chooser.open()

    def _show_folder(self) -> None:
        own = self._backups.folder
        folder = self.where.value() or (own if own.is_dir() else own.parent)
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def _look(entry: Entry) -> Look:
    megabytes = decimal(entry.summary["size"] / MEGABYTE)
    return Look("calendar", f"{entry.summary['why']} · {megabytes} MB")
