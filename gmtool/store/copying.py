"""Copies and tests whole database files, while other programs may be using them."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from gmtool.core.imports import Progress, unwatched
from gmtool.store import connection
from gmtool.store.connection import damaged, locked, plain_connection, status_of

_PAGES_AT_ONCE, _ALL_PAGES = 1024, -1
_MOST_RESTARTS = 3
_INSTRUCTIONS_BETWEEN_REPORTS = 200_000
_FAULT_IN_THE_PAGES = "***"


class _Overtaken(Exception):
    """Raised when writes to the source have made SQLite restart a copy too often."""


def copy_database(source: Path, target: Path, progress: Progress = unwatched) -> None:
    """Copies a database in one transaction. Writers to the source wait only briefly."""
    with plain_connection(source) as old:
        old.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with plain_connection(target, writes=True) as new:
            try:
                old.backup(new, pages=_PAGES_AT_ONCE, progress=_Watch(source, progress), sleep=0.02)
            except _Overtaken:
                old.backup(new, pages=_ALL_PAGES, progress=_Watch(source, progress), sleep=0.02)


def overwrite(source: Path, target: Path, expected: str) -> bool:
    """Replaces the target's content, or returns False if its fingerprint has changed."""
    with plain_connection(source) as old, plain_connection(target) as new:
        # In this mode the lock outlasts the transaction, which the copy could not be part of.
        new.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
        if fingerprint(target) != expected:
            return False
        old.backup(new)
        return True


class _Watch:
    """Reports a copy's progress, and gives up on a lock that SQLite would wait on for ever."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self._path, self._progress = path, progress
        self._done, self._restarts, self._moved_at = 0, 0, time.monotonic()

    def __call__(self, status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_DONE:
            return

        self._progress(total - remaining, total)
        if status != sqlite3.SQLITE_OK:
            if time.monotonic() - self._moved_at > connection.BUSY_SECONDS:
                raise locked(self._path)
            return

        self._restarts += total - remaining <= self._done
        self._done, self._moved_at = total - remaining, time.monotonic()
        if self._restarts > _MOST_RESTARTS:
            raise _Overtaken


def verify(path: Path, progress: Progress = unwatched) -> None:
    """Reads every page and index, and raises `Damaged` at the first fault.

    The search index is not tested, since a check can rebuild it.
    """
    cancels: list[Exception] = []

    def is_cancelled() -> bool:
        try:
            progress(0, 0)
        except Exception as cancel:
            cancels.append(cancel)
        return bool(cancels)

    with plain_connection(path) as opened:
        opened.set_progress_handler(is_cancelled, _INSTRUCTIONS_BETWEEN_REPORTS)
        try:
            is_sound = _is_sound(opened)
        finally:
            if cancels:
                raise cancels[0]

    if not is_sound:
        raise damaged(path)


def _is_sound(opened: sqlite3.Connection) -> bool:
    """Runs SQLite's integrity check, ignoring the search index.

    Since SQLite 3.44 the full check covers FTS5 too, so after a failure each ordinary table is
    checked alone.
    """
    with suppress(sqlite3.Error):
        [(verdict,)] = opened.execute("PRAGMA integrity_check(1)")
        if verdict == "ok" or verdict.startswith(_FAULT_IN_THE_PAGES):
            return bool(verdict == "ok")

    tables = opened.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")
    check = "SELECT * FROM pragma_integrity_check(?) LIMIT 1"
    return all(opened.execute(check, name).fetchall() == [("ok",)] for name in tables.fetchall())


def fingerprint(path: Path) -> str:
    """Returns a string that changes with each commit.

    It does not open the file, because closing it would drop SQLite's locks.
    """
    status = status_of(path)
    return f"{status.st_mtime_ns:x}{status.st_size:x}"
