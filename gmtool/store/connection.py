"""Opens the database safely, and turns SQLite's errors into refusals."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path, PurePath

from sqlalchemy import Connection, Engine, NullPool, create_engine, event
from sqlalchemy.engine import ExceptionContext

from gmtool.core.messages import Argument, msg
from gmtool.core.refusals import BrokenIndex, Damaged, Unavailable
from gmtool.core.translation import later
from gmtool.files.faults import cause
from gmtool.store.cache import ROLLBACKS

IDS_AT_ONCE = 500
"""The most ids in one query, since SQLite limits the number of parameters."""

BUSY_SECONDS = 5.0

# On macOS, only `fullfsync` makes the drive write what it has been given.
_DURABLE = ("PRAGMA synchronous=EXTRA", "PRAGMA fullfsync=ON")


_opening: ContextVar[Path] = ContextVar("opening")
"""The file that this thread is connecting to."""


def connect(path: Path) -> Connection:
    """Opens an autocommit connection, so reading holds no lock. Write in a `transaction`."""
    _opening.set(path)
    return _engine().connect().execution_options(path=path)


@cache
def _engine() -> Engine:
    """One engine serves every file and connection, so that each statement is compiled once."""
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(_opening.get(), timeout=BUSY_SECONDS, isolation_level=None),
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
    )

    @event.listens_for(engine, "handle_error")
    def refuse(context: ExceptionContext) -> None:
        opened = context.connection.get_execution_options() if context.connection else {}
        if refusal := _refusal(context.original_exception, opened.get("path") or _opening.get()):
            raise refusal from context.original_exception

    return engine


@contextmanager
def plain_connection(path: Path, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
    """Opens a bare `sqlite3` connection. It creates a missing file only if it `writes`."""
    address = f"{uri_of(path.absolute())}?mode={'rwc' if writes else 'rw'}"
    try:
        with closing(
            sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
        ) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            for pragma in _DURABLE:
                connection.execute(pragma)
            yield connection
    except sqlite3.Error as error:
        if not writes:
            status_of(path)
        raise _refusal(error, path) or unusable(path, str(error)) from error


def uri_of(path: PurePath) -> str:
    """Returns a path's URI for SQLite, which needs a Windows share's host inside the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def status_of(path: Path) -> os.stat_result:
    """Returns a file's `stat`. The refusal tells a missing file from an unreachable share."""
    try:
        return path.stat()
    except FileNotFoundError as error:
        raise missing(path) from error
    except OSError as error:
        raise unusable(path, cause(error)) from error


def unusable(path: Path, why: Argument) -> Unavailable:
    return Unavailable(msg("“{path}” cannot be used: {cause}.", path=str(path), cause=why))


def damaged(path: Path) -> Damaged:
    return Damaged(msg("“{path}” is not a gmtool database, or it is damaged.", path=str(path)))


def missing(path: Path) -> Damaged:
    return Damaged(msg("There is no data file at “{path}”.", path=str(path)))


def locked(path: Path) -> Unavailable:
    return Unavailable(
        msg("Another program has locked “{path}”. Try again once it has finished.", path=str(path))
    )


def make_durable(connection: Connection) -> None:
    # GMs copy and sync this file. With a write-ahead log, such a copy would lack the latest work.
    connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
    for pragma in _DURABLE:
        connection.exec_driver_sql(pragma)


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """Runs a block as one transaction. It takes the write lock first, so reads stay valid."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    info, driver = connection.info, connection.connection
    writes = driver.total_changes
    try:
        yield
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        if driver.total_changes != writes:
            info[ROLLBACKS] = info.get(ROLLBACKS, 0) + 1
        connection.rollback()
        raise


@contextmanager
def without_waiting(connection: Connection) -> Iterator[None]:
    connection.exec_driver_sql("PRAGMA busy_timeout=0")
    try:
        yield
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")


def _refusal(error: BaseException, path: Path) -> Unavailable | None:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_CORRUPT_VTAB" or "invalid fts5 file format" in str(error):
        return BrokenIndex(msg("The search index is damaged."))

    match code.split("_")[1:]:
        case ["BUSY" | "LOCKED", *_]:
            return locked(path)
        case ["NOTADB" | "CORRUPT", *_]:
            return damaged(path)
        case ["FULL"]:
            text = later("The disk that holds “{path}” is full. Make room and try again.")
        case ["READONLY", "DBMOVED"]:
            text = later("“{path}” has been moved or replaced.")
        case ["READONLY" | "CANTOPEN" | "PERM", *_]:
            text = later("“{path}” cannot be opened for writing. Check its permissions.")
        case ["IOERR", *_]:
            text = later("The disk failed while using “{path}”. Nothing was changed.")
        case _:
            return None
    return Unavailable(msg(text, path=str(path)))
