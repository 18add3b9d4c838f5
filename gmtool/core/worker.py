"""The loop of a worker process, which does long calculations for the window.

The window sends a `Task`, or None to cancel the one under way. The worker answers with `News`.
"""

import gc
import signal
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from gmtool.core.imports import Progress
from gmtool.core.refusals import Refused, unexpected
from gmtool.core.translation import set_language

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Calculation = Callable[[Progress], Iterable[object]]
"""Pure work that yields its results. It and they must be picklable."""

_SECONDS_BETWEEN_REPORTS = 0.01
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Task(NamedTuple):
    """A calculation, and the language of any words in its results."""

    calculation: Calculation
    language: str


class News(Enum):
    """What a worker tells the window. Each comes in a tuple, followed by its details."""

    READY = auto()
    PROGRESS = auto()
    RESULT = auto()
    REFUSED = auto()
    """With the message, and then the traceback if the cause is a fault in gmtool."""


class Interrupted(Exception):
    """Raised in work that the user cancels. It is no `Refused`, so the work cannot swallow it."""


def one_result(work: Callable[[Progress], object], progress: Progress) -> Iterable[object]:
    """Makes a `Calculation` of work that returns its result, once `partial` has bound that work."""
    yield work(progress)


def serve(connection: "Connection") -> None:
    """Does tasks until the window closes its end of the connection, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(EOFError, OSError):
        while True:
            connection.send((News.READY,))
            # A cancellation may arrive just after its task has ended.
            while (task := connection.recv()) is None:
                pass
            _do(task, connection)


def _do(task: Task, connection: "Connection") -> None:
    reported = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            if connection.poll():
                raise Interrupted
            connection.send((News.PROGRESS, done, total))

    set_language(task.language)
    try:
        for result in task.calculation(progress):
            connection.send((News.RESULT, result))
    except Interrupted:
        pass
    except Refused as refusal:
        connection.send((News.REFUSED, refusal.message))
    except Exception as error:
        connection.send((News.REFUSED, unexpected(error), traceback.format_exc()))
