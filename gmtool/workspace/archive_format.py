"""The JSON inside a `.gmtool` file."""

import json
from collections.abc import Iterable
from datetime import UTC
from typing import Any, Literal, Self

from pydantic import AwareDatetime, Field, JsonValue, model_validator

from gmtool import __version__
from gmtool.core.messages import Message, series
from gmtool.core.models import Model, Name
from gmtool.core.records import Place
from gmtool.store.history import Change, State, Step
from gmtool.store.records import Image

VERSION = 1


_EARLIEST, _LATEST = 1970, 3000


class Manifest(Model):
    format: Literal["gmtool"] = "gmtool"
    version: int = VERSION
    written_by: str = __version__
    holds: Literal["campaign", "records"]
    system: str
    id: str = Field(min_length=1, max_length=200)
    """The campaign's, or else that of the record for whose sake the others came."""

    name: Name
    options: dict[str, JsonValue] = Field(default_factory=dict)
    records: int = 0
    """How many there should be."""


class Filed(Model):
    """A record. One that was damaged already has its text for a body."""

    id: str = Field(min_length=1)
    kind: str
    version: int = Field(ge=1, le=1_000_000)
    body: dict[str, Any] | str

    @classmethod
    def of(cls, image: Image) -> Self:
        try:
            body = json.loads(image.body)
        except ValueError:
            body = None
        body = body if isinstance(body, dict) else image.body
        return cls(id=image.id, kind=image.kind, version=image.version, body=body)

    @property
    def image(self) -> Image:
        body = self.body
        text = (
            body
            if isinstance(body, str)
            else json.dumps(body, ensure_ascii=False, separators=(",", ":"))
        )
        return Image(self.id, self.kind, self.version, text)


class FiledChange(Model):
    record: str
    before: Filed | None = None
    after: Filed | None = None


class FiledStep(Model):
    action: str
    at: AwareDatetime
    state: State
    label: Message
    messages: tuple[Message, ...] = ()
    place: tuple[str, str]
    changes: tuple[FiledChange, ...] = ()

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        """A stray brace in a message, or a time at the end of time, would fail only then."""
        str(series((self.label, *self.messages)))
        if not _EARLIEST < self.at.year < _LATEST:
            raise ValueError(self.at)
        return self

    @classmethod
    def of(cls, step: Step, changes: Iterable[Change]) -> Self:
        filed = (
            FiledChange(
                record=one.record_id,
                before=Filed.of(one.before) if one.before else None,
                after=Filed.of(one.after) if one.after else None,
            )
            for one in changes
        )
        return cls(
            action=step.action,
            at=step.at,
            state=step.state,
            label=step.label,
            messages=step.messages,
            place=(step.place.kind, step.place.id),
            changes=tuple(filed),
        )

    def in_campaign(self, campaign_id: str) -> tuple[Step, list[Change]]:
        at, place = self.at.astimezone(UTC), Place(*self.place)
        step = Step(
            campaign_id, self.action, self.label, self.messages, place, at, state=self.state
        )
        return step, [
            Change(
                one.record,
                one.before.image if one.before else None,
                one.after.image if one.after else None,
            )
            for one in self.changes
        ]
