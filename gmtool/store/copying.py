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
    """Each write to the source makes SQLite begin the copy again."""


def copy_database(source: Path, target: Path, progress: Progress = unwatched) -> None:
    """As one transaction of the target. Writers to the source wait only for a moment at a time."""
    with plain_connection(source) as old:
        old.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with plain_connection(target, writes=True) as new:
            try:
                old.backup(new, pages=_PAGES_AT_ONCE, progress=_Watch(source, progress), sleep=0.02)
            except _Overtaken:
                old.backup(new, pages=_ALL_PAGES, progress=_Watch(source, progress), sleep=0.02)


def overwrite(source: Path, target: Path, expected: str) -> bool:
    """Does nothing, and gives False, unless the target still has the fingerprint expected."""
    with plain_connection(source) as old, plain_connection(target) as new:
        # In this mode the lock outlasts the transaction, which the copy could not be part of.
        new.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
        if fingerprint(target) != expected:
            return False
        old.backup(new)
        return True


class _Watch:
    """Left alone, SQLite would wait for a lock for ever."""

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

    What the search index says does not count, since a check can build it again.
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
    """Since SQLite 3.44 the whole check covers FTS5 too, so a failure is looked into by table."""
    with suppress(sqlite3.Error):
        [(verdict,)] = opened.execute("PRAGMA integrity_check(1)")
        if verdict == "ok" or verdict.startswith(_FAULT_IN_THE_PAGES):
            return bool(verdict == "ok")

    tables = opened.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")
    check = "SELECT * FROM pragma_integrity_check(?) LIMIT 1"
    return all(opened.execute(check, name).fetchall() == [("ok",)] for name in tables.fetchall())


def fingerprint(path: Path) -> str:
    """Changes with each commit. The file is not opened: closing it would drop SQLite's locks."""
    status = status_of(path)
    return f"{status.st_mtime_ns:x}{status.st_size:x}"
