"""Opens the file safely, and turns SQLite's faults into refusals."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.engine import ExceptionContext

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Unavailable

BUSY_SECONDS = 5.0


def connect(path: Path) -> Connection:
    """A connection in autocommit mode, so that reading holds no lock. Write in a `transaction`."""
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None),
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
    )

    @event.listens_for(engine, "handle_error")
    def refuse(context: ExceptionContext) -> None:
        name = getattr(context.original_exception, "sqlite_errorname", "")
        if message := _explain(name, str(path)):
            raise Unavailable(message) from context.original_exception

    return engine.connect()


def make_durable(connection: Connection) -> None:
    # GMs copy and sync this file. With a write-ahead log, such a copy would lack the latest work.
    connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
    connection.exec_driver_sql("PRAGMA synchronous=EXTRA")


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """Takes the write lock first, so that what is read inside cannot change before the commit."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    try:
        yield
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        connection.rollback()
        raise


@contextmanager
def without_waiting(connection: Connection) -> Iterator[None]:
    connection.exec_driver_sql("PRAGMA busy_timeout=0")
    try:
        yield
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")


def _explain(error_name: str, path: str) -> Message | None:
    match error_name.split("_")[1:2]:
        case ["BUSY"] | ["LOCKED"]:
            return msg("Another program has locked “{path}”. Close it and try again.", path=path)
        case ["FULL"]:
            return msg("The disk that holds “{path}” is full. Make room and try again.", path=path)
        case ["READONLY"] | ["CANTOPEN"] | ["PERM"]:
            return msg("“{path}” cannot be opened for writing. Check its permissions.", path=path)
        case ["NOTADB"] | ["CORRUPT"]:
            return msg("“{path}” is not a gmtool database, or it is damaged.", path=path)
        case ["IOERR"]:
            return msg("The disk failed while using “{path}”. Nothing was changed.", path=path)
        case _:
            return None
