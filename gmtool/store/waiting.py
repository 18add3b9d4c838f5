"""Waits for work on the second place, and gives up if that place hangs."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from math import inf
from pathlib import Path
from typing import TypeVar

from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.core.worker import Interrupted

T = TypeVar("T")

PATIENCE_SECONDS = 20.0
"""How long a place may make no progress. A sleeping disk takes about ten seconds to wake."""


def too_slow(place: Path) -> Refused:
    return Refused(
        msg("The second place for backups, {folder}, did not answer in time.", folder=str(place))
    )


def patiently(
    place: Path, work: Callable[[Progress], T], progress: Progress = unwatched, *, most: float = inf
) -> T:
    """Runs work in a thread, and abandons it if it stalls or takes over `most` seconds in all.

    This is for commands. In the window, a garbage collection on that thread could destroy a widget.
    """
    outcome: Future[T] = Future()
    started = moved = time.monotonic()
    abandoned = threading.Event()

    def report(done: int, total: int) -> None:
        nonlocal moved
        if abandoned.is_set():
            raise Interrupted
        moved = time.monotonic()
        progress(done, total)

    def run() -> None:
        try:
            outcome.set_result(work(report))
        except Exception as error:
            outcome.set_exception(error)

    # An executor would wait for its thread when the program ends.
    threading.Thread(target=run, daemon=True).start()
    while not wait([outcome], timeout=0.1).done:
        if time.monotonic() > min(moved + PATIENCE_SECONDS, started + most):
            abandoned.set()
            raise too_slow(place)
    return outcome.result()
