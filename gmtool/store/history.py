"""Stores each campaign's steps, with the snapshots that undo and redo write back."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    bindparam,
    delete,
    insert,
    literal,
    or_,
    select,
    update,
)
from sqlmodel import col

from gmtool.core.messages import Message, msg
from gmtool.core.records import Place
from gmtool.store.changes import ChangeTable
from gmtool.store.snapshots import Change, Snapshot
from gmtool.store.tables import ChangeRow, StepRow

DEPTH = 1000
MERGE_WINDOW = timedelta(seconds=5)

_ID = col(StepRow.id)
_STATE = col(StepRow.state)


class State(StrEnum):
    """Whether a step is done, undone, or too old to undo."""

    DONE = "done"
    UNDONE = "undone"
    FINAL = "final"
    """Too old to undo. Its messages stay."""


_STEPS = select(StepRow).where(col(StepRow.campaign_id) == bindparam("campaign"))
_NEWEST = _STEPS.order_by(_ID.desc()).limit(bindparam("limit"))

# Each state's latest are side by side in the index, so that the rest are never looked at.
_LATEST = (
    select(StepRow)
    .where(
        or_(
            *(
                _ID.in_(_NEWEST.with_only_columns(_ID).where(_STATE.is_(state)).correlate(None))
                for state in State
            )
        )
    )
    .order_by(_ID.desc())
    .limit(bindparam("limit"))
)
_LATEST_AT = _NEWEST.where(
    col(StepRow.place_kind) == bindparam("kind"),
    col(StepRow.place_id) == bindparam("place"),
    _STATE != State.UNDONE,
)
_LOG = _LATEST_AT.with_only_columns(col(StepRow.label), col(StepRow.messages))
_TO_UNDO = _STEPS.where(_STATE == State.DONE).order_by(_ID.desc()).limit(1)
_TO_REDO = _STEPS.where(_STATE == State.UNDONE).order_by(_ID).limit(1)
_TOO_OLD = _TO_UNDO.with_only_columns(_ID).limit(None).offset(bindparam("depth"))
_DROP_UNDONE = delete(StepRow).where(
    col(StepRow.campaign_id) == bindparam("campaign"), _STATE == State.UNDONE
)
_ADD_STEP = insert(StepRow)
_REWRITE_STEP = update(StepRow).where(_ID.is_(bindparam("step")))


@dataclass(frozen=True)
class Step:
    """One entry of the history: an action that was performed, and its log messages."""

    campaign_id: str
    action: str
    label: Message
    messages: tuple[Message, ...]
    place: Place
    at: datetime
    merge_key: str = ""
    made_in: str = ""
    """For a step in a library, the campaign whose window made it."""

    state: State = State.DONE
    id: int = 0

    @property
    def is_undone(self) -> bool:
        return self.state is State.UNDONE

    @property
    def shown(self) -> Message:
        """Its label, as a list of the history has it."""
        return msg("{step} (undone)", step=self.label) if self.is_undone else self.label


class History:
    """The undo history and the log of every campaign."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._changes = ChangeTable(connection)

    def add(self, step: Step, changes: Sequence[Change]) -> None:
        """Records a new step, and discards any steps that were undone."""
        had_undone = self._connection.execute(_DROP_UNDONE, {"campaign": step.campaign_id}).rowcount

        previous = self.to_undo(step.campaign_id) if step.merge_key and not had_undone else None
        if previous and _continues(step, previous):
            self._connection.execute(_REWRITE_STEP, _row(step) | {"step": previous.id})
            self._changes.add(step.campaign_id, previous.id, changes, merges=True)
        else:
            self.append(step, changes)
            self._close_oldest(step.campaign_id)

    def append(self, step: Step, changes: Sequence[Change]) -> None:
        """Records a step without merging or discarding any, as for an imported history."""
        step_id = self._connection.execute(_ADD_STEP, _row(step)).lastrowid
        self._changes.add(step.campaign_id, step_id, changes)

    def cut_at(self, step: Step) -> None:
        """Puts a step, and every step beyond it, out of the reach of undo and redo."""
        own = _of(step.campaign_id)
        if step.is_undone:
            self._connection.execute(
                delete(StepRow).where(own, _STATE == State.UNDONE, step.id <= _ID)
            )
        else:
            self._close(
                self._connection.execute(
                    select(_ID).where(own, _STATE == State.DONE, step.id >= _ID)
                )
                .scalars()
                .all()
            )

    def snapshots_of(self, campaign_id: str, record_id: str) -> Iterator[Snapshot]:
        """Yields a record's past versions, latest first, leaving out undone ones."""
        before_redo = None
        for state, change in self._changes.of_record(campaign_id, record_id):
            if state == State.UNDONE:
                before_redo = change.before
            else:
                yield from filter(None, (before_redo, change.after, change.before))
                before_redo = None
        if before_redo:
            yield before_redo

    def was_deleted(self, campaign_id: str, record_id: str) -> bool:
        """Whether the last step to touch a record deleted it."""
        query = (
            select(col(ChangeRow.after).is_(None))
            .join_from(StepRow, ChangeRow)
            .where(_of(campaign_id), col(ChangeRow.record_id) == record_id, _STATE == State.DONE)
            .order_by(_ID.desc())
        )
        return bool(self._connection.execute(query.limit(1)).scalar())

    def to_undo(self, campaign_id: str) -> Step | None:
        return self._first(_TO_UNDO, campaign_id)

    def to_redo(self, campaign_id: str) -> Step | None:
        return self._first(_TO_REDO, campaign_id)

    def changes(self, step: Step) -> list[Change]:
        return self._changes.of_step(step.id)

    def mark(self, step: Step, state: State) -> None:
        self._connection.execute(
            update(StepRow).where(col(StepRow.id) == step.id).values(state=state)
        )

    def steps(self, campaign_id: str, limit: int | None, place: Place | None = None) -> list[Step]:
        """Returns the latest steps, oldest first. With a `place`, undone steps are left out."""
        values = {"campaign": campaign_id, "limit": -1 if limit is None else limit}
        values |= {"kind": place.kind, "place": place.id} if place else {}
        rows = self._connection.execute(_LATEST_AT if place else _LATEST, values)
        return [_step(row) for row in rows][::-1]

    def log(self, campaign_id: str, place: Place, limit: int | None) -> list[Message]:
        """Returns the messages of the latest steps at a place that are not undone, oldest first."""
        values = {"campaign": campaign_id, "kind": place.kind, "place": place.id}
        rows = self._connection.execute(_LOG, values | {"limit": -1 if limit is None else limit})
        return [line for label, lines in reversed(rows.all()) for line in _words(label, lines)[1]]

    def between(self, campaign_id: str, place: Place, opens: str, closes: str) -> list[list[Step]]:
        """Returns each run of steps from an `opens` action at a place to the next `closes`.

        Both ends are included, and undone steps are not.
        """
        marks = [
            step for step in self.steps(campaign_id, None, place) if step.action in (opens, closes)
        ]
        stretches = []
        for first, last in zip_longest(marks, marks[1:]):
            if first.action == opens:
                query = _STEPS.where(_STATE != State.UNDONE, first.id <= _ID).order_by(_ID)
                rows = self._connection.execute(
                    query.where(last.id >= _ID) if last else query, {"campaign": campaign_id}
                )
                stretches.append(list(map(_step, rows)))
        return stretches

    def copy_log(self, source_id: str, target_id: str) -> None:
        """Gives a duplicate campaign the messages of the original, with nothing to undo."""
        kept = [
            "action",
            "at",
            "label",
            "messages",
            "place_kind",
            "place_id",
            "merge_key",
            "made_in",
        ]
        columns = [getattr(StepRow, name) for name in kept]
        originals = (
            select(literal(target_id), literal(State.FINAL.value), *columns)
            .where(_of(source_id), _STATE != State.UNDONE)
            .order_by(_ID)
        )
        statement = insert(StepRow).from_select(["campaign_id", "state", *kept], originals)
        self._connection.execute(statement)

    def _first(self, query: Executable, campaign_id: str) -> Step | None:
        row = self._connection.execute(query, {"campaign": campaign_id}).first()
        return None if row is None else _step(row)

    def _close_oldest(self, campaign_id: str) -> None:
        values = {"campaign": campaign_id, "depth": DEPTH}
        self._close(self._connection.execute(_TOO_OLD, values).scalars().all())

    def _close(self, ids: Sequence[int | None]) -> None:
        if ids:
            self._changes.drop(sorted(filter(None, ids)))
            self._connection.execute(update(StepRow).where(_ID.in_(ids)).values(state=State.FINAL))


def _of(campaign_id: str) -> ColumnElement[bool]:
    return col(StepRow.campaign_id) == campaign_id


def _continues(step: Step, previous: Step) -> bool:
    return step.merge_key == previous.merge_key and step.at - previous.at < MERGE_WINDOW


def _row(step: Step) -> dict[str, object]:
    messages = (message.model_dump_json(exclude_defaults=True) for message in step.messages)
    return {
        "campaign_id": step.campaign_id,
        "action": step.action,
        "state": step.state,
        "at": step.at,
        "label": step.label.model_dump_json(exclude_defaults=True),
        "messages": f"[{','.join(messages)}]",
        "place_kind": step.place.kind,
        "place_id": step.place.id,
        "merge_key": step.merge_key,
        "made_in": step.made_in,
    }


@lru_cache(maxsize=256)
def _words(label: str, messages: str) -> tuple[Message, tuple[Message, ...]]:
    """Reads a step's label and messages. It is cached, as a log re-reads them after every step."""
    try:
        lines = tuple(map(Message.model_validate, json.loads(messages)))
        return Message.model_validate_json(label), lines
    except (ValueError, TypeError):
        return msg("a step whose words are lost"), ()


def _step(row: Any) -> Step:
    label, messages = _words(row.label, row.messages)
    return Step(
        campaign_id=row.campaign_id,
        action=row.action,
        label=label,
        messages=messages,
        place=Place(row.place_kind, row.place_id),
        at=row.at.replace(tzinfo=UTC),
        merge_key=row.merge_key,
        made_in=row.made_in,
        state=State(row.state),
        id=row.id,
    )
