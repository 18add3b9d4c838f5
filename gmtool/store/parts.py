"""Stores a record's long list an item a row, so that an edit writes only the items that changed."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from gmtool.core.merge.patches import edits, patched
from gmtool.core.names import words
from gmtool.store.cache import Cache

_GAP = 2**32
_MOST_CACHED = 32

_OF_THE_RECORD = "FROM part WHERE campaign_id = ? AND record_id = ?"
READ_PARTS = f"SELECT position, CAST(body AS BLOB) {_OF_THE_RECORD} ORDER BY position"
_INSERT = "INSERT INTO part (campaign_id, record_id, position, words, body) VALUES (?, ?, ?, ?, ?)"


class _Rows(NamedTuple):
    positions: tuple[int, ...] = ()
    bodies: tuple[str, ...] = ()


class PartTable:
    """Reads and writes the items of long lists."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._cache: Cache[tuple[str, str], _Rows] = Cache(connection, _MOST_CACHED)

    def read(self, campaign_id: str, record_id: str, count: int) -> tuple[str, ...]:
        return counted(self._rows((campaign_id, record_id)).bodies, count)

    def write(
        self, campaign_id: str, record_id: str, parts: tuple[str, ...], text: Callable[[int], str]
    ) -> None:
        """Writes the parts that changed. `text` gives the search text of the part at an index."""
        key = (campaign_id, record_id)
        old = self._rows(key)
        changes = edits(old.bodies, parts)
        spots = [_between(old.positions, start, end, len(new)) for start, end, new in changes]
        if any(len(set(spot)) < len(spot) for spot in spots):
            changes, spots = [(0, len(old.bodies), parts)], [_between((), 0, 0, len(parts))]

        gone, come, moves, shift = [], [], [], 0
        for (start, end, new), spot in zip(changes, spots, strict=True):
            positions = spot[1:]
            gone += [(*key, position) for position in old.positions[start:end]]
            for index, position in enumerate(positions, start + shift):
                come.append((*key, position, _as_words(text(index)), parts[index]))
            moves.append((start, end, positions))
            shift += len(new) - (end - start)

        if gone:
            self._connection.exec_driver_sql(f"DELETE {_OF_THE_RECORD} AND position = ?", gone)
        if come:
            self._connection.exec_driver_sql(_INSERT, come)
        self._cache.put(key, _Rows(patched(old.positions, moves), parts))

    def remove(self, campaign_id: str, record_ids: Collection[str]) -> None:
        keys = [(campaign_id, record_id) for record_id in record_ids]
        if keys:
            self._connection.exec_driver_sql(f"DELETE {_OF_THE_RECORD}", keys)
        for key in keys:
            self._cache.values.pop(key, None)

    def _rows(self, key: tuple[str, str]) -> _Rows:
        if (cached := self._cache.get(key)) is not None:
            return cached

        rows = self._connection.exec_driver_sql(READ_PARTS, key).all()
        bodies = tuple(body.decode(errors="replace") for _, body in rows)
        return self._cache.put(key, _Rows(tuple(position for position, _ in rows), bodies))


def counted(bodies: tuple[str, ...], count: int) -> tuple[str, ...]:
    """Returns the parts, plus an empty one if any are missing, so the record reads as damaged."""
    return bodies if len(bodies) == count else (*bodies, "")


def records_mentioning(
    connection: Connection, campaigns: Sequence[str], wanted: Sequence[str]
) -> list[tuple[str, str, str, str]]:
    """Finds records with a word starting with each of `wanted` in their name or parts."""
    holds = """(instr(' ' || sort_name, ?) OR EXISTS (SELECT 1 FROM part WHERE instr(words, ?)
               AND part.campaign_id = record.campaign_id AND record_id = record.id))"""
    query = f"""SELECT id, kind, name, campaign_id FROM record INDEXED BY record_with_parts
                WHERE parts > 0 AND campaign_id IN ({", ".join("?" * len(campaigns))})
                {"".join(f" AND {holds}" for _ in wanted)}"""
    values = (*campaigns, *(f" {word}" for word in wanted for _ in range(2)))
    return [(row[0], row[1], row[2], row[3]) for row in connection.exec_driver_sql(query, values)]


def _between(positions: tuple[int, ...], start: int, end: int, count: int) -> tuple[int, ...]:
    """Returns the position before `start`, then `count` new ones. They repeat if out of room."""
    room = _GAP * (count + 1)
    low = positions[start - 1] if start else (positions[0] - room if positions else 0)
    high = positions[end] if end < len(positions) else low + room
    return tuple(low + (high - low) // (count + 1) * step for step in range(count + 1))


def _as_words(text: str) -> str:
    return "".join(f" {word}" for word in words(text))
