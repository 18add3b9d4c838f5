"""Automatic backups of the open database, and recovery if it is damaged or replaced."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from gmtool.core.imports import Progress
from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Damaged, Refused, Unreadable
from gmtool.core.translation import tr
from gmtool.gui.host import Host
from gmtool.gui.jobs import Cancelled, Job
from gmtool.gui.maintenance.second_place import Copier
from gmtool.gui.widgets.notice import Offer
from gmtool.store.backups import INTERVAL, Backup, Reason
from gmtool.store.copying import verify
from gmtool.workspace.backup_text import no_backup, restored

if TYPE_CHECKING:
    from gmtool.gui.maintenance.backups_dialog import BackupsDialog


_FIRST_MILLISECONDS = 1000
"""The delay before the first backup, which lets the window appear first."""


_RESTORED = msg("A backup has been restored. What was there before is among the backups.")


class AutoBackup(QObject):
    """Backs the open file up at intervals, restores it, and explains what is wrong with it."""

    check_wanted = Signal()

    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._is_verified = self._is_away = False
        self._last_restore = self._latest_restore()

        self.job = Job(self, self._keep_up)
        self.job.refused.connect(self._note_no_backup)
        self.copier = Copier(self, self._workspace.path)
        self.copier.troubled.connect(self._mention)
        self.job.succeeded.connect(self.copier.catch_up)
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._back_up)
        self._workspace.on_unreadable = self.explain

    def start(self) -> None:
        self.timer.start(_FIRST_MILLISECONDS)

    def stop(self) -> None:
        self.timer.stop()
        self.copier.reset()

    def explain(self, refusal: Refused) -> None:
        """Shows a refusal in the toast, with a button to restore or repair any damaged data."""
        offer: Offer | None = None
        if isinstance(refusal, Damaged):
            offer = (tr("Restore a backup…"), partial(self.show_backups, is_damaged=True))
        elif isinstance(refusal, Unreadable):
            offer = (tr("Check and repair"), self.check_wanted.emit)
        self._window.toast.tell(refusal.message, offer, problem=True)

    def follow_file(self) -> None:
        """Reopens the database if it was replaced or removed while open, as by a sync tool."""
        try:
            news = self._workspace.follow_file()
        except Refused as refusal:
            # A file may still be arriving. Meanwhile a write is refused, and says so.
            if not (self._is_away or self._workspace.path.exists()):
                self._is_away = True
                self.explain(refusal)
            return

        self._is_away = False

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
        from gmtool.gui.maintenance.backups_dialog import BackupsDialog

        self._flush()
        window, workspace = self._window, self._workspace
        dialog = BackupsDialog(
            window, workspace.backups, self.copier, workspace.systems, window.preferences
        )
        dialog.made.connect(self.copier.catch_up)
        dialog.second_place.chosen.connect(self._back_up)
        dialog.chosen.connect(partial(self._restore, dialog))
        if is_damaged:
            dialog.offer_recovery()
        dialog.open()

    def _restore(self, dialog: "BackupsDialog", backup: Path) -> None:
        """Restores a backup.

        It runs on the window's thread, since nothing may touch the file meanwhile.
        """
        self.job.cancel()
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            # Their server has the file open, and Windows cannot replace an open file.
            self._window.stop_phones()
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
            (backup for backup in self._workspace.backups.all() if backup.reason is Reason.RESTORE),
            None,
        )

    def _flush(self) -> None:
        if campaign := self._window.campaign:
            campaign.flush()

    def _back_up(self) -> None:
        self.timer.setInterval(round(INTERVAL.total_seconds() * 1000))
        if not self.job.isRunning():
            self.job.begin()

    def _keep_up(self, progress: Progress) -> None:
        """Makes a backup if the data has changed.

        Otherwise it verifies the file once, since a disk can corrupt it even when nothing writes.
        """
        if self._workspace.backups.keep_up(progress) is None and not self._is_verified:
            verify(self._workspace.path, progress)
        self._is_verified = True

    def _mention(self, refusal: Refused) -> None:
        """Says that the second place is away, in a toast that goes by itself and hides no other."""
        if not self._window.toast.text():
            self._window.toast.tell(refusal.message)

    def _note_no_backup(self, refusal: Refused) -> None:
        if isinstance(refusal, Damaged):
            self.explain(refusal)
        elif not isinstance(refusal, Cancelled):
            self._window.toast.tell(
                no_backup(refusal), (tr("Try again"), self._back_up), problem=True
            )
