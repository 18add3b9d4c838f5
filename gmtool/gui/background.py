"""Long work, off the window's thread, with progress and Cancel."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QThread, Signal

from gmtool.core.imports import Progress
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused, unexpected


class _Cancelled(Exception):
    pass


class Job(QThread):
    """The work must touch no widget, and open a workspace of its own if it needs one."""

    progressed = Signal(int, int)
    succeeded = Signal(object)
    refused = Signal(object)

    def __init__(self, parent: QObject, work: Callable[[Progress], object]) -> None:
        super().__init__(parent)
        self._work = work

    def cancel(self) -> None:
        """Stops the work at its next report of progress, and waits for that."""
        self.requestInterruption()
        self.wait()

    def run(self) -> None:
        try:
            self.succeeded.emit(self._work(self._report))
        except Refused as refusal:
            self.refused.emit(refusal)
        except _Cancelled:
            self.refused.emit(Refused(msg("Cancelled. Nothing was changed.")))
        except Exception as error:
            self.refused.emit(Refused(unexpected(error)))
            raise

    def _report(self, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise _Cancelled
        self.progressed.emit(done, total)
