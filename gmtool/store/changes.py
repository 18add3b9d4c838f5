"""Stores what each step did to each record, in space that grows with the edit.

A row of `change` has a `before` and an `after`. A small record has both whole. The rows of a large
one form a chain: only the first has a `before`, the others name its step as their `base`, and each
`after` is a patch. A chain never reads the record itself, so it can bring back a damaged one.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from gmtool.core.messages import msg
from gmtool.core.refusals import Unreadable
from gmtool.store.cache import Cache
from gmtool.store.snapshots import Change, Patch, Snapshot

LONGEST_CHAIN = 400
"""The most changes in a chain. Reading a change applies every patch before it."""

_MOST_CACHED = 64

_COLUMNS = "step_id, record_id, base, before, after"
_PUT = f"INSERT OR REPLACE INTO change ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)"
_OF_A_RECORD = f"""SELECT {_COLUMNS}, state FROM change CROSS JOIN step ON step.id = step_id
                   WHERE record_id = ? AND campaign_id = ? ORDER BY step_id DESC"""
_CHAIN = f"""SELECT {_COLUMNS} FROM change WHERE record_id = ? AND step_id BETWEEN ? AND ?
             AND coalesce(base, step_id) = ? ORDER BY step_id"""
_DROP = """
    DELETE FROM change WHERE rowid IN (
        SELECT old.rowid FROM change AS closed CROSS JOIN change AS old
        WHERE closed.step_id = ?
        AND NOT EXISTS (
            SELECT 1 FROM change WHERE record_id = closed.record_id AND step_id > closed.step_id
            AND base = coalesce(closed.base, closed.step_id))
        AND old.record_id = closed.record_id
        AND old.step_id BETWEEN coalesce(closed.base, closed.step_id) AND closed.step_id
        AND coalesce(old.base, old.step_id) = coalesce(closed.base, closed.step_id))"""


class _Link(NamedTuple):
    """A row that has been read, and its place in its chain."""

    step_id: int
    base: int
    length: int
    change: Change


class ChangeTable:
    """Reads and writes each step's before and after snapshots."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._last_read: Cache[str, _Link] = Cache(connection, _MOST_CACHED)

    def add(
        self, campaign_id: str, step_id: int, changes: Sequence[Change], *, merges: bool = False
    ) -> None:
        """Stores a step's changes.

        If it `merges` into an earlier step, that one's `before` stays.
        """
        rows = []
        for change in changes:
            may_follow = merges or (change.before is not None and change.before.is_large)
            last = self._latest(campaign_id, change.record_id) if may_follow else None

            if last and last.step_id == step_id:
                link = last._replace(change=change._replace(before=last.change.before))
            elif last and last.length < LONGEST_CHAIN and _continues(change, last.change):
                link = _Link(step_id, last.base, last.length + 1, change)
            else:
                link = _Link(step_id, step_id, 1, change)
            rows.append(_row(self._last_read.put(change.record_id, link)))

        if rows:
            self._connection.exec_driver_sql(_PUT, rows)

    def of_step(self, step_id: int) -> list[Change]:
        query = f"SELECT {_COLUMNS} FROM change WHERE step_id = ?"
        rows = self._connection.exec_driver_sql(query, (step_id,)).all()
        return [self._read(row).change for row in rows]

    def of_record(self, campaign_id: str, record_id: str) -> Iterator[tuple[str, Change]]:
        """Yields a record's readable changes, latest first, each with its step's state."""
        chain: dict[int, Change] = {}
        for row in self._connection.exec_driver_sql(_OF_A_RECORD, (record_id, campaign_id)).all():
            if row.step_id not in chain:
                chain = {}
                with suppress(Unreadable):
                    for link in self._replay(row, None):
                        chain[link.step_id] = link.change
            if row.step_id in chain:
                yield row.state, chain[row.step_id]

    def drop(self, step_ids: Sequence[int]) -> None:
        """Deletes the changes of steps that are too old to undo.

        A chain goes with its last step.
        """
        self._connection.exec_driver_sql(_DROP, [(step_id,) for step_id in step_ids])

    def _latest(self, campaign_id: str, record_id: str) -> _Link | None:
        query = f"{_OF_A_RECORD} LIMIT 1"
        row = self._connection.exec_driver_sql(query, (record_id, campaign_id)).first()
        with suppress(Unreadable):
            return None if row is None else self._read(row)
        return None

    def _read(self, row: Any) -> _Link:
        if row.base is None:
            return _Link(row.step_id, row.step_id, 1, _unpacked(row, None))

        known = self._last_read.get(row.record_id)
        is_of_use = known and known.base == row.base and known.step_id <= row.step_id
        link = known if is_of_use else None
        if link is None or link.step_id < row.step_id:
            *_, link = self._replay(row, link)
        return self._last_read.put(row.record_id, link)

    def _replay(self, last: Any, link: _Link | None) -> Iterator[_Link]:
        """Yields the links of a chain up to the row `last`: all, or those after a known link."""
        base = last.base or last.step_id
        first = link.step_id + 1 if link else base
        values = (last.record_id, first, last.step_id, base)
        for row in self._connection.exec_driver_sql(_CHAIN, values).all():
            change = _unpacked(row, link.change.after if link else None)
            link = _Link(row.step_id, base, link.length + 1 if link else 1, change)
            yield link


def _continues(change: Change, last: Change) -> bool:
    return change.before is not None and change.before.is_large and change.before == last.after


def _row(link: _Link) -> tuple[int, str, int | None, bytes | None, bytes | None]:
    record_id, before, after = link.change
    patch = Patch.between(before, after)
    # The sizes show whether a patch meets the snapshot that it was made for.
    stored = patch._asdict() | {"size": _size(before)} if patch else after

    if link.base == link.step_id:
        return link.step_id, record_id, None, _packed(before), _packed(stored)
    return link.step_id, record_id, link.base, None, _packed(stored)


def _size(snapshot: Snapshot | None) -> list[int] | None:
    return [len(snapshot.body), len(snapshot.parts)] if snapshot else None


def _packed(value: object) -> bytes | None:
    return None if value is None else zlib.compress(json.dumps(value).encode(), level=1)


def _unpacked(row: Any, earlier: Snapshot | None) -> Change:
    try:
        if row.base is not None and earlier is None:
            raise ValueError("the start of the chain is lost")
        before = earlier or _snapshot(row.before, None)
        return Change(row.record_id, before, _snapshot(row.after, before))
    except (zlib.error, ValueError, TypeError, LookupError) as error:
        raise Unreadable(msg("This step is damaged, and cannot be undone or redone.")) from error


def _snapshot(data: bytes | None, before: Snapshot | None) -> Snapshot | None:
    if data is None:
        return None

    value = json.loads(zlib.decompress(data))
    if isinstance(value, list):
        snapshot = Snapshot(*value)
        return snapshot._replace(parts=tuple(snapshot.parts))
    if before is None or value.pop("size") != _size(before):
        raise ValueError("the patch is for another snapshot")
    return Patch(**value).applied_to(before)
