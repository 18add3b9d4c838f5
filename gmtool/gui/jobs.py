"""Runs long file and database work in a thread, with progress reports and cancelling."""

import gc
import sys
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QThread, Signal
from PySide6.QtWidgets import QApplication, QProgressBar

from gmtool.core.actions import View
from gmtool.core.imports import Progress
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused, unexpected
from gmtool.core.worker import Interrupted
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.worker import Worker
from gmtool.workspace.workspace import Workspace

T = TypeVar("T")

_TURN_SECONDS = 0.0002
"""Python's thread switch interval during a job: how long the job can stall a Qt callback."""

_USUAL_TURN_SECONDS = sys.getswitchinterval()


class Cancelled(Refused):
    """The refusal that is reported when the user cancels a job."""

    def __init__(self) -> None:
        super().__init__(msg("Cancelled. Nothing was changed."))


class Job(QThread):
    """A thread for long work.

    The work must touch no widget, and must open its own workspace. Pure calculations go to a
    `Worker` instead.
    """

    progressed = Signal(int, int)
    succeeded = Signal(object)
    refused = Signal(object)

    def __init__(self, parent: QObject, work: Callable[[Progress], object]) -> None:
        super().__init__(parent)
        self._work = work
        self.finished.connect(self._restore_python)

    def begin(self) -> None:
        """Starts the thread, with garbage collection off so that no widget is destroyed in it."""
        gc.disable()
        sys.setswitchinterval(_TURN_SECONDS)
        self.start()

    def cancel(self) -> None:
        """Stops the work at its next report of progress, and waits for that."""
        self.requestInterruption()
        self.wait()
        self._restore_python()

    def run(self) -> None:
        try:
            self.succeeded.emit(self._work(self._report))
        except Refused as refusal:
            self.refused.emit(refusal)
        except Interrupted:
            self.refused.emit(Cancelled())
        except Exception as error:
            self.refused.emit(Refused(unexpected(error)))
            raise

    def _restore_python(self) -> None:
        jobs = (
            job for window in QApplication.topLevelWidgets() for job in window.findChildren(Job)
        )
        if not any(job is not self and job.isRunning() for job in jobs):
            gc.enable()
            sys.setswitchinterval(_USUAL_TURN_SECONDS)

    def _report(self, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise Interrupted
        self.progressed.emit(done, total)


def stop_jobs(owner: QObject) -> None:
    """Stops all the background work of a page or a window that is about to go."""
    for job in owner.findChildren(Job):
        job.cancel()
    for worker in owner.findChildren(Worker):
        worker.stop()


class JobBar(QProgressBar):
    """A progress bar that follows a `Job` or a `Worker`."""

    def __init__(self) -> None:
        super().__init__(textVisible=False)

    def follow(self, job: Job | Worker) -> None:
        self.setRange(0, 0)
        job.progressed.connect(self._advance)

    def _advance(self, done: int, total: int) -> None:
        self.setRange(0, total)
        self.setValue(done)


def in_own_workspace(
    workspace: Workspace, work: Callable[[Workspace, Progress], T]
) -> Callable[[Progress], T]:
    """Wraps work so that it opens its own workspace, since a thread cannot share the window's."""
    path, systems = workspace.path, workspace.systems

    def run(progress: Progress) -> T:
        with Workspace(path, systems) as opened:
            return work(opened, progress)

    return run


def in_own_view(
    campaign: OpenCampaign, work: Callable[[View, Progress], T]
) -> Callable[[Progress], T]:
    campaign_id = campaign.id
    return in_own_workspace(
        campaign.workspace, lambda opened, progress: work(opened.view(campaign_id), progress)
    )
