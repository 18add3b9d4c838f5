"""The `.gmtool` file: a zip of JSON and pictures, holding a whole campaign or a few records."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path
from typing import IO, Any, Literal, Self, TypeVar

from pydantic import AwareDatetime, Field, JsonValue, model_validator

from gmtool import __version__
from gmtool.core.messages import Message, msg, series
from gmtool.core.models import Model, Name
from gmtool.core.records import Asset, Place
from gmtool.core.refusals import Refused, validated
from gmtool.files.atomic import writing
from gmtool.files.faults import ZIP_FAULTS, cause
from gmtool.files.json_files import read_json
from gmtool.files.limits import (
    LARGEST_EXPORTED_PICTURES,
    LARGEST_EXPORTED_TEXT,
    LARGEST_FILE,
    MEGABYTE,
)
from gmtool.files.pictures import check_picture, suffix_of
from gmtool.files.sources import MANIFEST
from gmtool.store.history import Change, State, Step
from gmtool.store.records import Image
from gmtool.workspace.images import as_text

VERSION = 1
MOST_MEMBERS = 100_000

_PART = 4 * MEGABYTE
"""Lists are cut into files of about this size, so that reading one takes little memory."""

_EARLIEST, _LATEST = 1970, 3000

M = TypeVar("M", bound=Model)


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


def write_archive(
    path: Path,
    manifest: Manifest,
    records: Iterable[Image],
    steps: Iterable[FiledStep],
    pictures: Iterable[Asset],
) -> None:
    """The pictures are gone through last, so they may depend on what came before."""
    with writing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        _write_list(
            archive, "records", (Filed.of(one).model_dump_json(indent=1) for one in records)
        )
        _write_list(
            archive, "history", (one.model_dump_json(exclude_defaults=True) for one in steps)
        )
        for asset in pictures:
            name = f"pictures/{asset.id}{suffix_of(asset.data)}"
            archive.writestr(name, asset.data, zipfile.ZIP_STORED)
        _check_sizes(archive)


def _write_list(archive: zipfile.ZipFile, folder: str, texts: Iterable[str]) -> None:
    for number, part in enumerate(_parts(texts), 1):
        archive.writestr(f"{folder}/{number:04}.json", "[\n" + ",\n".join(part) + "\n]\n")


def _parts(texts: Iterable[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for text in texts:
        if part and size + len(text) > _PART:
            yield part
            part, size = [], 0
        part.append(text)
        size += len(text)
    if part:
        yield part


class Archive:
    """An open file. Nothing in it is ever unpacked onto the disk, so its paths lead nowhere."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._zip = archive
        _check_sizes(archive)

        values = read_json(self._read(MANIFEST))
        version = values.get("version") if isinstance(values, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise Refused(msg("This file comes from a newer gmtool. Update gmtool to open it."))
        self.manifest = validated(Manifest, values)

    def records(self) -> Iterator[Image]:
        return (one.image for one in self._list("records", Filed))

    def steps(self) -> Iterator[FiledStep]:
        return self._list("history", FiledStep)

    def pictures(self) -> Iterator[Asset]:
        for data in map(self._read, self._names("pictures")):
            check_picture(data)
            yield Asset(data)

    def _list(self, folder: str, model: type[M]) -> Iterator[M]:
        for name in self._names(folder):
            try:
                values = read_json(self._read(name))
                for value in values if isinstance(values, list) else [values]:
                    item = validated(model, value)
                    as_text(item)
                    yield item
            except Refused as refusal:
                raise Refused(
                    msg("{file}: {problem}", file=name, problem=refusal.message)
                ) from refusal

    def _names(self, folder: str) -> list[str]:
        """Zipping it again by hand may have added folders and hidden files."""
        inside = (one for one in self._zip.namelist() if one.startswith(f"{folder}/"))
        return sorted({one for one in inside if one.rpartition("/")[2][:1] not in ("", ".")})

    def _read(self, name: str) -> bytes:
        with _as_a_zip(), self._zip.open(name) as file:
            return file.read(LARGEST_FILE)


@contextmanager
def open_archive(source: Path | IO[bytes]) -> Iterator[Archive]:
    with _as_a_zip():
        archive = zipfile.ZipFile(source)
    with archive:
        yield Archive(archive)


@contextmanager
def _as_a_zip() -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise Refused(msg("The file cannot be read: {cause}.", cause=cause(error))) from error
    except (*ZIP_FAULTS, KeyError) as error:
        raise Refused(msg("The zip is damaged, cut off or locked with a password.")) from error


def _check_sizes(archive: zipfile.ZipFile) -> None:
    """A zip gives no more than the sizes that it declares."""
    members = archive.infolist()
    pictures = sum(one.file_size for one in members if one.filename.startswith("pictures/"))
    text = sum(one.file_size for one in members) - pictures
    largest = max((one.file_size for one in members), default=0)

    if (
        largest > LARGEST_FILE
        or text > LARGEST_EXPORTED_TEXT
        or pictures > LARGEST_EXPORTED_PICTURES
        or len(members) > MOST_MEMBERS
    ):
        raise Refused(msg("Unpacked, this file would be larger than gmtool can read."))
