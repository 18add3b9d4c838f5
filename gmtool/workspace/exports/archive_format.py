"""The models of the JSON inside a `.gmtool` file."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC
from typing import Any, Literal, Self

from pydantic import AwareDatetime, Field, JsonValue, model_validator

from gmtool import FORMAT, __version__
from gmtool.core.merge.patches import Edit
from gmtool.core.messages import Message, msg, series
from gmtool.core.models import Model, Name
from gmtool.core.records import Place
from gmtool.core.refusals import Refused
from gmtool.store.history import State, Step
from gmtool.store.snapshots import Change, Patch, Snapshot

_EARLIEST, _LATEST = 1970, 3000


class Manifest(Model):
    """The description of a `.gmtool` file: its format, its game, and what it holds."""

    format: Literal["gmtool"] = "gmtool"
    version: int = FORMAT
    written_by: str = __version__
    written_at: str = ""
    """When it was written, in UTC as ISO 8601. It is empty in format 1."""

    holds: Literal["campaign", "records"]
    system: str
    id: str = Field(min_length=1, max_length=200)
    """The id of the campaign, or of the main record that was shared."""

    name: Name
    options: dict[str, JsonValue] = Field(default_factory=dict)
    secrets: bool = True
    """Whether it includes secrets. A record shared with a player does not."""

    records: int = 0
    """The number of records, by which an incomplete file is detected."""

    library: int = 0
    """How many records of the game's library a campaign takes along."""


class Filed(Model):
    """A snapshot in a `.gmtool` file. Its body is text if damaged, or if a patch depends on it."""

    id: str = Field(min_length=1)
    kind: str
    version: int = Field(ge=1, le=1_000_000)
    body: dict[str, Any] | str
    parts: tuple[str, ...] = ()

    @classmethod
    def exactly(cls, snapshot: Snapshot) -> Self:
        return cls(**snapshot._asdict())

    @classmethod
    def readably(cls, snapshot: Snapshot) -> Self:
        with suppress(ValueError):
            if isinstance(body := json.loads(snapshot.body), dict):
                return cls.exactly(snapshot).but(body=body)
        return cls.exactly(snapshot)

    @property
    def snapshot(self) -> Snapshot:
        body = self.body
        text = (
            body
            if isinstance(body, str)
            else json.dumps(body, ensure_ascii=False, separators=(",", ":"))
        )
        return Snapshot(self.id, self.kind, self.version, text, self.parts)


class FiledPatch(Model):
    """A patch between two snapshots in a `.gmtool` file."""

    body: tuple[Edit[str], ...] = ()
    parts: tuple[Edit[tuple[str, ...]], ...] = ()


Latest = dict[str, Snapshot | None]
"""Each record as the steps so far have left it, by id."""


class FiledChange(Model):
    """One record's change in a step of an exported history."""

    record: str
    before: Filed | None = None
    follows: bool = False
    """Whether `before` is left out, because it is what the record's previous step left."""

    after: Filed | None = None
    patch: FiledPatch | None = None
    """The edits to `before`, stored instead of `after`."""

    @classmethod
    def of(cls, change: Change, latest: Latest) -> Self:
        record_id, before, after = change
        follows = before is not None and before == latest.get(record_id)
        patch, latest[record_id] = Patch.between(before, after), after
        return cls(
            record=record_id,
            before=Filed.exactly(before) if before and not follows else None,
            follows=follows,
            after=Filed.exactly(after) if after and not patch else None,
            patch=FiledPatch(body=tuple(patch.body), parts=tuple(patch.parts)) if patch else None,
        )

    def as_change(self, latest: Latest) -> Change:
        before, after = (side.snapshot if side else None for side in (self.before, self.after))
        if self.follows:
            before = latest.get(self.record)
        if before is None and (self.follows or self.patch):
            raise Refused(msg("Its history lacks a step that later ones build on."))

        if before and self.patch:
            after = Patch(list(self.patch.body), list(self.patch.parts)).applied_to(before)
        latest[self.record] = after
        return Change(self.record, before, after)


class FiledStep(Model):
    """One step of an exported history."""

    action: str
    at: AwareDatetime
    state: State
    label: Message
    messages: tuple[Message, ...] = ()
    place: tuple[str, str]
    changes: tuple[FiledChange, ...] = ()

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        """Rejects a broken message or an absurd date now, rather than when it is shown."""
        str(series((self.label, *self.messages)))
        if not _EARLIEST < self.at.year < _LATEST:
            raise ValueError(self.at)
        return self

    @classmethod
    def of(cls, step: Step, changes: Iterable[Change], latest: Latest) -> Self:
        return cls(
            action=step.action,
            at=step.at,
            state=step.state,
            label=step.label,
            messages=step.messages,
            place=(step.place.kind, step.place.id),
            changes=tuple(FiledChange.of(change, latest) for change in changes),
        )

    def in_campaign(self, campaign_id: str, latest: Latest) -> tuple[Step, list[Change]]:
        at, place = self.at.astimezone(UTC), Place(*self.place)
        step = Step(
            campaign_id, self.action, self.label, self.messages, place, at, state=self.state
        )
        return step, [change.as_change(latest) for change in self.changes]
