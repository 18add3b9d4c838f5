"""Keeps the second place's copies up to date, without ever making the window wait for it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from gmtool.core.imports import Progress
from gmtool.core.refusals import Refused
from gmtool.core.worker import one_result
from gmtool.gui.worker import Worker
from gmtool.store import waiting
from gmtool.store.second_place import SecondPlace

T = TypeVar("T")

_RETRY_MILLISECONDS = 60_000


class _Request(NamedTuple):
    place: Path
    work: Callable[[Progress], object]
    then: Callable[[Any], object]
    otherwise: Callable[[Refused], object]


class PlaceWorker(QObject):
    """Does work on the second place in turn, in a process that is killed if the place hangs."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._requests: deque[_Request] = deque()
        self.has_hung = False
        self.worker = Worker(self)
        self.patience = QTimer(self, singleShot=True)
        self.patience.timeout.connect(self._give_up)
        self.worker.progressed.connect(self._wait_longer)
        self.worker.produced.connect(lambda result: self._next().then(result))
        self.worker.refused.connect(lambda refusal: self._next().otherwise(refusal))

    @property
    def is_busy(self) -> bool:
        return bool(self._requests)

    def ask(
        self,
        place: Path,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        otherwise: Callable[[Refused], object],
    ) -> None:
        self._requests.append(_Request(place, work, then, otherwise))
        if len(self._requests) == 1:
            self._begin()

    def stop(self) -> None:
        self._requests.clear()
        self.patience.stop()
        self.worker.stop()

    def _begin(self) -> None:
        self.has_hung = False
        self.worker.run(partial(one_result, self._requests[0].work))
        self._wait_longer()

    def _wait_longer(self) -> None:
        self.patience.start(round(waiting.PATIENCE_SECONDS * 1000))

    def _next(self) -> _Request:
        """Starts the next request, and returns the one that has ended."""
        ended = self._requests.popleft()
        self.patience.stop()
        self.worker.cancel()
        if self._requests:
            self._begin()
        return ended

    def _give_up(self) -> None:
        requests = list(self._requests)
        self.stop()
        self.has_hung = True
        for request in requests:
            request.otherwise(waiting.too_slow(request.place))


class Copier(QObject):
    """Copies new backups to the second place, and tries again every minute while it is away."""

    changed = Signal()
    troubled = Signal(object)
    """Carries the refusal, once each time that backups start to wait for the place."""

    def __init__(self, parent: QObject | None, database: Path) -> None:
        super().__init__(parent)
        self.place = SecondPlace(database)
        self.trouble: Refused | None = None
        self._has_told = False
        self.work = PlaceWorker(self)
        self.retry = QTimer(self, singleShot=True, interval=_RETRY_MILLISECONDS)
        self.retry.timeout.connect(self.catch_up)

    def catch_up(self) -> None:
        if folder := self.place.folder:
            self.retry.stop()
            self.work.ask(folder, self.place.catch_up, self._succeed, self._fail)
            self.changed.emit()

    def reset(self) -> None:
        """Drops what is under way, and what is known of the place."""
        self.work.stop()
        self.retry.stop()
        self.trouble, self._has_told = None, False

    def _succeed(self, _: None) -> None:
        if not self.work.is_busy:
            self.reset()
            self.changed.emit()

    def _fail(self, refusal: Refused) -> None:
        self.trouble = refusal
        # A hung process may outlive its killing, so that case waits for the next backup.
        if not self.work.has_hung:
            self.retry.start()
        if self.place.is_behind and not self._has_told:
            self._has_told = True
            self.troubled.emit(refusal)
        self.changed.emit()
