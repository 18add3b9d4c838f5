"""Long work, off the window's thread, with progress and Cancel."""

import gc
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QThread, Signal
from PySide6.QtWidgets import QApplication

from gmtool.core.imports import Progress
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused, unexpected

_TURN_SECONDS = 0.0002
"""How long the work may keep the window waiting for Python, each time that Qt calls into it."""


class _Cancelled(Exception):
    """No refusal, which the work might catch and pass over."""


class Cancelled(Refused):
    def __init__(self) -> None:
        super().__init__(msg("Cancelled. Nothing was changed."))


class Job(QThread):
    """The work must touch no widget, and open a workspace of its own if it needs one."""

    progressed = Signal(int, int)
    succeeded = Signal(object)
    refused = Signal(object)

    def __init__(self, parent: QObject, work: Callable[[Progress], object]) -> None:
        super().__init__(parent)
        self._work = work
        self.finished.connect(self._collect_again)

    def begin(self) -> None:
        """Garbage is not collected meanwhile: that could destroy a widget from the wrong thread."""
        gc.disable()
        sys.setswitchinterval(_TURN_SECONDS)
        self.start()

    def cancel(self) -> None:
        """Stops the work at its next report of progress, and waits for that."""
        self.requestInterruption()
        self.wait()
        self._collect_again()

    def run(self) -> None:
        try:
            self.succeeded.emit(self._work(self._report))
        except Refused as refusal:
            self.refused.emit(refusal)
        except _Cancelled:
            self.refused.emit(Cancelled())
        except Exception as error:
            self.refused.emit(Refused(unexpected(error)))
            raise

    def _collect_again(self) -> None:
        jobs = (
            job for window in QApplication.topLevelWidgets() for job in window.findChildren(Job)
        )
        if not any(job is not self and job.isRunning() for job in jobs):
            gc.enable()

    def _report(self, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise _Cancelled
        self.progressed.emit(done, total)
