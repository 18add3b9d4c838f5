"""Summarises what a database file holds, without upgrading or changing it."""

from pathlib import Path
from typing import NamedTuple

from gmtool.core.imports import Progress, unwatched
from gmtool.store.connection import plain_connection


class Holding(NamedTuple):
    """A summary of one campaign or library in a database file."""

    name: str
    system: str
    is_library: bool
    counts: dict[str, int]
    """The number of records of each kind."""


def contents_of(path: Path, progress: Progress = unwatched) -> list[Holding]:
    """Lists a file's campaigns and libraries, except deleted campaigns and empty libraries."""
    with plain_connection(path) as opened:
        counts: dict[str, dict[str, int]] = {}
        for campaign, kind, count in opened.execute(
            "SELECT campaign_id, kind, count(*) FROM record GROUP BY 1, 2"
        ):
            progress(0, 0)
            counts.setdefault(campaign, {})[kind] = count

        rows = opened.execute(
            """SELECT id, name, system, is_library FROM campaign
               WHERE deleted_at IS NULL ORDER BY is_library, name"""
        )
        return [
            Holding(name, system, bool(is_library), counts.get(key, {}))
            for key, name, system, is_library in rows
            if key in counts or not is_library
        ]


def holds_work(path: Path) -> bool:
    with plain_connection(path) as opened:
        query = "SELECT 1 FROM campaign WHERE NOT is_library UNION ALL SELECT 1 FROM record LIMIT 1"
        return bool(opened.execute(query).fetchall())
