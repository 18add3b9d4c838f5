"""The progress dialog for long work."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.imports import Progress
from gmtool.core.translation import tr
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.jobs import Job, JobBar
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.layouts import STRETCH, row


class ProgressDialog(Dialog):
    """Runs a background job behind a progress bar and a Cancel button."""

    succeeded = Signal(object)
    """Passes the job's result on, in the window's thread."""

    refused = Signal(object)

    def __init__(self, parent: QWidget, title: str, work: Callable[[Progress], object]) -> None:
        super().__init__(parent, title)
        self._bar = JobBar()
        self.lay_out(self._bar, row(STRETCH, Button(tr("Cancel"), self.reject, shown_key="Esc")))
        self.setMinimumWidth(420)

        self.job = Job(self, work)
        self._bar.follow(self.job)
        self.job.succeeded.connect(self.succeeded)
        self.job.refused.connect(self.refused)
        self.job.finished.connect(self.accept)

    def begin(self) -> None:
        self.open()
        self.job.begin()

    def run_then(self, then: Callable[[Any], object]) -> None:
        """Starts the job, and calls `then` with its result once the dialog has closed."""
        results: list[object] = []
        self.succeeded.connect(results.append)
        self.accepted.connect(lambda: [then(result) for result in results])
        self.begin()

    def reject(self) -> None:
        self.job.cancel()

    def accept(self) -> None:
        self.job.wait()
        super().accept()
