"""Low-level queries for checking and repairing a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection

from gmtool.core.refusals import BrokenIndex, Damaged, Refused, Unavailable
from gmtool.store.backups import Backup, Backups
from gmtool.store.campaigns import read_options
from gmtool.store.connection import plain_connection
from gmtool.store.parts import READ_PARTS, counted
from gmtool.store.snapshots import Snapshot

_OPTIONS = "SELECT options FROM campaign WHERE id = ?"
_RECORD = "SELECT * FROM record WHERE campaign_id = ? AND id = ?"
_STRAYS = "FROM search WHERE rowid NOT IN (SELECT number FROM record)"


class Listed(NamedTuple):
    """The copies of a record's name and summary that lists and searches use."""

    name: str
    sort_name: str
    summary: str
    searched_name: str


class Inspection:
    """Reads index data and backups for a check, and rebuilds the search index."""

    def __init__(self, connection: Connection, path: Path) -> None:
        self._connection, self._path = connection, path

    def listed(self, campaign_id: str) -> dict[str, Listed]:
        columns = ("record.name", "sort_name", "summary", "search_content.c0")
        as_bytes = ", ".join(f"CAST(coalesce({column}, '') AS BLOB)" for column in columns)
        rows = self._connection.exec_driver_sql(
            f"""SELECT record.id, {as_bytes} FROM record
                LEFT JOIN search_content ON search_content.id = number WHERE campaign_id = ?""",
            (campaign_id,),
        )
        return {
            key: Listed(*(part.decode(errors="replace") for part in rest)) for key, *rest in rows
        }

    def search_is_sound(self) -> bool:
        try:
            self._connection.exec_driver_sql(
                "INSERT INTO search(search) VALUES ('integrity-check')"
            )
        except (BrokenIndex, Damaged):
            return False
        except Unavailable:
            pass  # That test counts as a write, which a read-only file would refuse.
        return not self._connection.exec_driver_sql(f"SELECT 1 {_STRAYS} LIMIT 1").all()

    def has_garbled_options(self, campaign_id: str) -> bool:
        stored = self._connection.exec_driver_sql(_OPTIONS, (campaign_id,)).scalar_one()
        return read_options(stored) is None

    def backed_up_options(self, campaign_id: str) -> Iterator[dict[str, Any]]:
        read = (read_options(row[0]) for _, row in self._in_backups(_OPTIONS, campaign_id))
        return (values for values in read if values is not None)

    def rebuild_search(self) -> None:
        run, rebuild = (
            self._connection.exec_driver_sql,
            "INSERT INTO search(search) VALUES ('rebuild')",
        )
        try:
            run(rebuild)
        except BrokenIndex:
            # It cannot even be opened, so it first gets the settings and structure of a new one.
            run("CREATE VIRTUAL TABLE temp.blank USING fts5(name, content)")
            for part in ("config", "data"):
                run(f"DELETE FROM search_{part}")
                run(f"INSERT INTO search_{part} SELECT * FROM blank_{part}")
            run("DROP TABLE blank")
            run(rebuild)
        run(f"DELETE {_STRAYS}")

    def backed_up(self, campaign_id: str, record_id: str) -> Iterator[tuple[Backup, Snapshot]]:
        """Yields a record as each backup has it, the newest first."""
        key = (campaign_id, record_id)
        for backup, row in self._in_backups(_RECORD, *key):
            snapshot = Snapshot(record_id, row["kind"], row["version"], row["body"])
            with suppress(Refused):
                # A backup of format 1 has no such column.
                if count := dict(row).get("parts"):
                    with plain_connection(backup.path) as opened:
                        rows = opened.execute(READ_PARTS, key)
                        bodies = tuple(body.decode(errors="replace") for _, body in rows)
                    snapshot = snapshot._replace(parts=counted(bodies, count))
                yield backup, snapshot

    def backed_up_pictures(self, asset_id: str) -> Iterator[bytes]:
        return (
            row[0] for _, row in self._in_backups("SELECT data FROM asset WHERE id = ?", asset_id)
        )

    def _in_backups(self, query: str, *values: str) -> Iterator[tuple[Backup, Any]]:
        for backup in Backups(self._path).all():
            rows = []
            with suppress(Refused), plain_connection(backup.path) as opened:
                opened.row_factory = sqlite3.Row
                rows = opened.execute(query, values).fetchall()
            yield from ((backup, row) for row in rows)
