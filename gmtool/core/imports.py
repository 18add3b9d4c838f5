"""What an importer is given, and what it hands back."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from gmtool.core.actions import View
from gmtool.core.merge.three_way import Merged, digests
from gmtool.core.messages import Argument, Message, msg
from gmtool.core.records import Asset, Origin, Record

R = TypeVar("R", bound=Record)

Progress = Callable[[int, int], None]
"""Told how much is done of how much. It raises to cancel the work."""


@dataclass(frozen=True)
class SourceFile:
    name: str
    """As the user would recognise it: with its folder or zip, without the rest of its path."""

    data: bytes
    beside: Callable[[str], bytes | None] = field(default=lambda path: None, compare=False)
    """Fetches a file that this one refers to, such as a card's picture."""

    anywhere: Callable[[str], bytes | None] = field(default=lambda name: None, compare=False)
    """Fetches one of the files that came with it by its bare name, from whichever folder."""

    location: str = ""
    """A hash of its whole path, which tells it from a namesake in another folder."""

    wants: Callable[[str], bool] = field(default=lambda record_id: True, compare=False)
    """Whether to read the rows about a stored record. It is asked with "" for the other rows."""

    def origin(self, format: str, key: str = "", sources: tuple[str, ...] = ()) -> Origin:
        name = posixpath.basename(self.name)
        return Origin(format=format, file=name, location=self.location, key=key, sources=sources)


@dataclass(frozen=True)
class Remark:
    where: str
    text: Message


@dataclass
class Batch:
    """What an importer made of its files."""

    records: list[Record] = field(default_factory=list)
    completed: list[Record] = field(default_factory=list)
    """Stored records that these files fill in."""

    unchanged: list[Record] = field(default_factory=list)
    """Stored records that these files name, and say nothing new about."""

    returned: list[Merged[Record]] = field(default_factory=list)
    """Stored records that were exported to these files, with any edits made there."""

    assets: list[Asset] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    """How the files were understood."""


@dataclass(frozen=True, eq=False)
class Importer:
    name: Argument
    recognises: Callable[[SourceFile], bool]
    """Judges by content. Raises `Refused` for a file of its format that cannot be read."""

    read: Callable[[Sequence[SourceFile], View, Progress], Batch]
    """Its view holds what the importers before it have read."""
    for_campaigns: bool = False
    """What it reads has no place in a library."""

    prefers_campaigns: bool = False
    """What it reads goes into a library only if there is no campaign at hand."""

    exported_from: Callable[[SourceFile, View], set[str]] = lambda file, view: set()
    """The ids of the records of a campaign or library that were exported to a file."""


def stamped(record: R, origin: Origin) -> R:
    return record.but(origin=origin.but(name=record.name, digests=digests(record)))


def filled_in(before: R, after: R) -> R:
    """`after`, with the fields that the GM had not edited still counting as imported."""
    if before.origin is None:
        return after

    imported, old = before.origin.digests, digests(before)
    edited = {name for name in imported | old if old.get(name) != imported.get(name)}
    kept = {name: digest for name, digest in imported.items() if name in edited}
    filled = {name: digest for name, digest in digests(after).items() if name not in edited}
    return after.but(origin=before.origin.but(digests=kept | filled))


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody can cancel."""


def left_deleted(where: str) -> Remark:
    """For an unedited export of a record that has been deleted, while others of it are here."""
    return Remark(where, msg("You have deleted it since the export, so it stays deleted."))
