"""Brings a database to this release's tables: after a backup, and wholly or not at all."""

from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection

from gmtool.core.messages import msg
from gmtool.core.paths import bundled
from gmtool.core.refusals import Refused
from gmtool.store.connection import connect, make_durable, transaction

# Listed here because loading Alembic to ask it would slow every start.
REVISIONS = ("0001",)


def open_database(path: Path) -> Connection:
    connection = connect(path)
    try:
        revision = _revision(connection, path)
        make_durable(connection)
        if revision != REVISIONS[-1]:
            if revision is not None:
                _back_up(connection, path, revision)
            _upgrade(connection)

        # Only now: with foreign keys on, a migration that rebuilds a table deletes its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
    except BaseException:
        connection.close()
        raise
    return connection


def _revision(connection: Connection, path: Path) -> str | None:
    """None for a new file. Another program's file, or a newer release's, is refused untouched."""
    tables = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
    if not tables:
        return None

    if not {"alembic_version", "campaign", "record"} <= set(tables):
        raise Refused(msg("“{path}” is not a gmtool database, or it is damaged.", path=str(path)))

    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in REVISIONS:
        raise Refused(
            msg("“{path}” comes from a newer gmtool. Update gmtool to open it.", path=str(path))
        )
    return str(revision)


def _back_up(connection: Connection, path: Path, revision: str) -> None:
    moment = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
    copy = path.with_name(f"{path.stem}.format-{revision}.{moment}.db")
    connection.exec_driver_sql("VACUUM INTO ?", (str(copy),))


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("db")).replace("%", "%%"))
    with transaction(connection):
        command.upgrade(config, "head")
