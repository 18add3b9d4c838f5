"""Backs up in the background, and runs the window's commands that concern the whole file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from gmtool.core.imports import Progress
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Damaged, Refused, Unreadable
from gmtool.core.translation import tr
from gmtool.gui.background import Cancelled, Job
from gmtool.gui.dialogs.dialog import file_chooser
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.widgets.notice import Offer
from gmtool.store.backups import INTERVAL, Backup, Reason
from gmtool.store.copying import verify
from gmtool.workspace.backup_text import no_backup, restored
from gmtool.workspace.workspace import Workspace

if TYPE_CHECKING:
    from gmtool.gui.keeping.backups_dialog import BackupsDialog
    from gmtool.gui.window import Window
    from gmtool.workspace.checking import Verdict
    from gmtool.workspace.import_report import Report
    from gmtool.workspace.parcels import Packed

T = TypeVar("T")

_FIRST_MILLISECONDS = 1000
"""The window gets to show itself first."""


_RESTORED = msg("A backup has been restored. What was there before is among the backups.")


class Keeper(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._is_verified = False
        self._last_restore = self._latest_restore()

        self.job = Job(self, self._keep_up)
        self.job.refused.connect(self._note_no_backup)
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._back_up)
        self._workspace.on_unreadable = self.explain

    def start(self) -> None:
        self.timer.start(_FIRST_MILLISECONDS)

    def explain(self, refusal: Refused) -> None:
        """With the way on, for what is broken."""
        offer: Offer | None = None
        if isinstance(refusal, Damaged):
            offer = (tr("Restore a backup…"), partial(self.show_backups, is_damaged=True))
        elif isinstance(refusal, Unreadable):
            offer = (tr("Check and repair"), self.check)
        self._window.toast.tell(refusal.message, offer, problem=True)

    def follow_file(self) -> None:
        """After a sync tool, or a slip, has replaced or removed the file while it is open."""
        try:
            news = self._workspace.follow_file()
        except Refused:
            return  # It may still be arriving. Meanwhile a write is refused, and says so.

        if news:
            self._window.reload()
            self._tell_of_backups(news)

    def note_outside_restore(self) -> None:
        if (latest := self._latest_restore()) != self._last_restore:
            self._last_restore = latest
            self._tell_of_backups(_RESTORED)

    def _tell_of_backups(self, news: Message) -> None:
        self._window.toast.tell(news, (tr("Backups…"), self.show_backups), problem=True)

    def show_backups(self, *, is_damaged: bool = False) -> None:
        from gmtool.gui.keeping.backups_dialog import BackupsDialog
        from gmtool.gui.keeping.recovery import trouble

        self._flush()
        window, workspace = self._window, self._workspace
        dialog = BackupsDialog(window, workspace.backups, workspace.systems, window.preferences)
        dialog.chosen.connect(partial(self._restore, dialog))
        if is_damaged:
            good = workspace.backups.newest_good()
            dialog.list_them(good.path if good else None)
            dialog.notice.tell(trouble(workspace.path, good), problem=True)
        dialog.open()

    def check(self) -> None:
        from gmtool.workspace.checking import check

        self._run(
            tr("Checking"),
            lambda opened, progress: check(opened, progress=progress),
            self._show_verdict,
        )

    def export(self) -> None:
        from gmtool.gui.keeping.sharing import choose_export
        from gmtool.workspace.campaign_files import export_campaign

        session = self._window.session
        assert session is not None
        campaign_id = session.campaign_id

        def write(path: Path) -> None:
            self._run(
                tr("Export"),
                lambda opened, progress: export_campaign(opened, campaign_id, path, progress),
                self._show_export,
            )

        choose_export(self._window, session.preferences, session.view().campaign.name, write)

    def choose_campaign_file(self) -> None:
        window = self._window
        chooser = file_chooser(window, tr("Import"), window.preferences, window.import_files)
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.setNameFilters(["gmtool (*.gmtool)", "* (*)"])
        chooser.open()

    def import_campaigns(self, paths: Sequence[Path]) -> None:
        from gmtool.workspace.importing import import_paths

        self._run(
            tr("Importing"),
            lambda opened, progress: import_paths(opened, "", paths, progress),
            self._open_arrival,
        )

    def _open_arrival(self, report: "Report") -> None:
        self._window.open_campaign(report.campaigns[0].campaign.id)
        skipped = (series((one.where, one.text), ": ") for one in report.skipped[:3])
        lines: list[Argument] = [*(one.line for one in report.campaigns), *skipped]
        self._window.toast.tell(series(lines, "\n"), problem=bool(report.skipped))

    def _run(
        self, title: str, work: Callable[[Workspace, Progress], T], then: Callable[[T], object]
    ) -> None:
        path, systems = self._workspace.path, self._workspace.systems

        def in_its_own_workspace(progress: Progress) -> T:
            with Workspace(path, systems) as opened:
                return work(opened, progress)

        self.follow_file()
        self._flush()
        dialog = ProgressDialog(self._window, title, in_its_own_workspace)
        dialog.refused.connect(self.explain)
        dialog.run_then(then)

    def _show_verdict(self, verdict: "Verdict") -> None:
        from gmtool.gui.keeping.verdict_dialog import VerdictDialog

        if verdict.findings:
            self._window.reload()
            VerdictDialog(self._window, verdict, self._workspace.systems).open()
        else:
            self._window.toast.tell(verdict.summary)

    def _show_export(self, packed: "Packed") -> None:
        """What could not be stored is not in the file either, and that matters more."""
        session, toast = self._window.session, self._window.toast
        if session and not session.flush():
            return

        offer = (tr("Check and repair"), self.check) if packed.damaged else None
        toast.tell(series((packed.warning, packed.line), "\n"), offer, problem=bool(offer))

    def _restore(self, dialog: "BackupsDialog", backup: Path) -> None:
        """Not in a job: nothing may touch the file meanwhile."""
        self.job.cancel()
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            previous = self._workspace.restore(backup)
        except Refused as refusal:
            dialog.notice.tell(refusal.message, problem=True)
            return
        finally:
            QGuiApplication.restoreOverrideCursor()

        dialog.accept()
        self._window.reload()
        self._last_restore = self._latest_restore()
        is_listed = previous is not None and previous.parent == self._workspace.backups.folder
        self._window.toast.tell(_RESTORED if is_listed else restored(previous))

    def _latest_restore(self) -> Backup | None:
        return next(
            (one for one in self._workspace.backups.all() if one.reason is Reason.RESTORE), None
        )

    def _flush(self) -> None:
        if session := self._window.session:
            session.flush()

    def _back_up(self) -> None:
        self.timer.setInterval(round(INTERVAL.total_seconds() * 1000))
        if not self.job.isRunning():
            self.job.begin()

    def _keep_up(self, progress: Progress) -> None:
        """A file can rot without being written to, so it is read through once in any case."""
        if self._workspace.backups.keep_up(progress) is None and not self._is_verified:
            verify(self._workspace.path, progress)
        self._is_verified = True

    def _note_no_backup(self, refusal: Refused) -> None:
        if isinstance(refusal, Damaged):
            self.explain(refusal)
        elif not isinstance(refusal, Cancelled):
            self._window.toast.tell(
                no_backup(refusal), (tr("Try again"), self._back_up), problem=True
            )
