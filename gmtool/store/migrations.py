"""Upgrades a database to this release's format, atomically and after a backup."""

from pathlib import Path

from sqlalchemy import Connection

from gmtool import FORMAT
from gmtool.core.messages import msg
from gmtool.core.paths import bundled
from gmtool.core.refusals import Refused, TooNew
from gmtool.store.backups import Backups, Reason
from gmtool.store.connection import connect, damaged, make_durable, transaction

# One for each format. They are listed here because asking Alembic would slow every start.
REVISIONS = tuple(f"{number:04}" for number in range(1, FORMAT + 1))


def open_database(path: Path, *, backs_up: bool = True) -> Connection:
    # A crash or a sync can leave an empty file, which SQLite would take for a new one.
    has_a_past = path.is_file() and bool(Backups(path).all())
    connection = connect(path)
    try:
        revision = revision_of(connection, path)
        if revision is None and has_a_past:
            raise damaged(path)

        make_durable(connection)
        if revision != REVISIONS[-1]:
            if revision is not None and backs_up:
                Backups(path).make(Reason.MIGRATION)
            _upgrade(connection)

        # Only now: with foreign keys on, a migration that rebuilds a table deletes its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
    except BaseException:
        connection.close()
        raise
    return connection


def revision_of(connection: Connection, path: Path) -> str | None:
    """Returns a file's Alembic revision, or None if it is new. Refuses foreign and newer files."""
    tables = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
    if not tables:
        return None

    if not {"alembic_version", "campaign", "record"} <= set(tables):
        raise Refused(damaged(path).message)

    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in REVISIONS:
        raise TooNew(
            msg("“{path}” comes from a newer gmtool. Update gmtool to open it.", path=str(path))
        )
    return str(revision)


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("db")).replace("%", "%%"))
    try:
        with transaction(connection):
            command.upgrade(config, "head")
    except Refused:
        raise
    except Exception as error:
        failed = msg(
            "The data could not be upgraded, and is as it was: {error}", error=repr(error)[:300]
        )
        raise Refused(failed) from error
