"""Runs long, pure calculations in another process, so that the window keeps its speed."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.core.translation import language
from gmtool.core.worker import Calculation, News, Task, serve

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_POLL_MILLISECONDS = 10
_DYING_SECONDS = 1
"""The longest wait for a killed process, which lingers while a dead drive holds it."""


class Worker(QObject):
    """A worker process, which is started on first use and runs one calculation at a time."""

    progressed = Signal(int, int)
    produced = Signal(object)
    refused = Signal(object)
    finished = Signal()
    """Emitted when a calculation ends, whether it succeeded or not.

    A cancelled one emits nothing.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.process: BaseProcess | None = None
        self._connection: Connection | None = None
        self._waiting: Task | None = None
        """The task to send once the process is ready. Sending it earlier would block."""

        self._is_ready = self._is_wanted = False
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._exchange)

    @property
    def is_busy(self) -> bool:
        return self._is_wanted or self._waiting is not None

    def run(self, calculation: Calculation) -> None:
        """Starts a calculation in place of any that is under way."""
        self.cancel()
        if self.process and not self.process.is_alive():
            self.stop()
        self._waiting = Task(calculation, language())
        self._timer.start()

    def cancel(self) -> None:
        if self._is_wanted and self._connection:
            with suppress(OSError):
                self._connection.send(None)
        self._waiting, self._is_wanted = None, False

    def stop(self) -> None:
        """Ends the process. It holds nothing that could be lost."""
        self._timer.stop()
        if self.process and self._connection:
            self.process.kill()
            self.process.join(_DYING_SECONDS)
            self._connection.close()
        self.process = self._connection = self._waiting = None
        self._is_ready = self._is_wanted = False

    def _start(self) -> "Connection":
        import multiprocessing

        # Forking a process that has Qt's threads is unsafe, so every system spawns as Windows does.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=serve, args=(theirs,), daemon=True)
            process.start()
        self.process, self._connection = process, ours
        return ours

    def _exchange(self) -> None:
        if not self.is_busy:
            self._timer.stop()
            return

        try:
            connection = self._connection or self._start()
            while self._connection is connection and connection.poll():
                self._take(*connection.recv())
            # On Windows, the pipe of a process that dies while starting is never closed.
            if self.process and not self.process.is_alive():
                raise EOFError
            if self._is_ready and self._waiting:
                task, self._waiting = self._waiting, None
                connection.send(task)
                self._is_ready, self._is_wanted = False, True
        except (EOFError, OSError):
            self.stop()
            self.refused.emit(
                Refused(msg("The calculation stopped unexpectedly. Nothing was lost."))
            )
            self.finished.emit()

    def _take(self, news: News, *details: Any) -> None:
        self._is_ready = news is News.READY
        if not self._is_wanted:
            return

        match news:
            case News.READY:
                self._is_wanted = False
                self.finished.emit()
            case News.PROGRESS:
                self.progressed.emit(*details)
            case News.RESULT:
                self.produced.emit(*details)
            case News.REFUSED:
                self.refused.emit(Refused(details[0]))
                if details[1:]:
                    raise RuntimeError(details[1])
