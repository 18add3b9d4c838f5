"""The interface of importers: the files that go in, and the records that come out."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from gmtool.core.actions import View
from gmtool.core.merge.three_way import Merged, digests
from gmtool.core.messages import Argument, Message, msg
from gmtool.core.records import Asset, Origin, Record

R = TypeVar("R", bound=Record)

Progress = Callable[[int, int], None]
"""A callback that gets the amount done and the total. It raises to cancel the work."""


@dataclass(frozen=True)
class SourceFile:
    """A file to import, with access to the files that came with it."""

    name: str
    """The file's name with its folder or zip, but without the rest of its path."""

    data: bytes
    beside: Callable[[str], bytes | None] = field(default=lambda path: None, compare=False)
    """Fetches a file that this one refers to, such as a card's picture."""

    anywhere: Callable[[str], bytes | None] = field(default=lambda name: None, compare=False)
    """Fetches one of the files that came with it by its bare name, from whichever folder."""

    location: str = ""
    """A hash of the full path, which tells apart files of the same name."""

    wants: Callable[[str], bool] = field(default=lambda record_id: True, compare=False)
    """Says whether to read the rows of a stored record, by id. Other rows have the id ""."""

    def origin(self, format: str, key: str = "", sources: tuple[str, ...] = ()) -> Origin:
        name = posixpath.basename(self.name)
        return Origin(format=format, file=name, location=self.location, key=key, sources=sources)


class Remark(NamedTuple):
    """A message in an import's report, with the file or row that it is about."""

    where: str
    text: Message


@dataclass
class Batch:
    """The records and remarks that an importer produced from its files."""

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
    """Remarks on how the files were interpreted."""


@dataclass(frozen=True, eq=False)
class Importer:
    """A file format that can be imported: how to recognise it, and how to read it."""

    name: Argument
    recognises: Callable[[SourceFile], bool]
    """Tests a file by its content. Raises `Refused` for a broken file of this format."""

    read: Callable[[Sequence[SourceFile], View, Progress], Batch]
    """Reads the files. The view includes what earlier importers have read."""
    for_campaigns: bool = False
    """Whether its records can only go into a campaign, never a library."""

    prefers_campaigns: bool = False
    """Whether its records go into a library only when no campaign is open."""

    exported_from: Callable[[SourceFile, View], set[str]] = lambda file, view: set()
    """Returns the ids of the stored records that were exported to a file."""

    partner: "Importer | None" = None
    """A second importer of the same files, for those of their records that go elsewhere."""

    made_for: Callable[[SourceFile], str] = lambda file: ""
    """Returns the id of the rule set that a file was made for, if it says."""


def stamped(record: R, origin: Origin) -> R:
    return record.but(origin=origin.but(name=record.name, digests=digests(record)))


def filled_in(before: R, after: R) -> R:
    """Returns `after`, with the fields that the GM had not edited still marked as imported."""
    if before.origin is None:
        return after

    imported, old = before.origin.digests, digests(before)
    edited = {name for name in imported | old if old.get(name) != imported.get(name)}
    kept = {name: digest for name, digest in imported.items() if name in edited}
    filled = {name: digest for name, digest in digests(after).items() if name not in edited}
    return after.but(origin=before.origin.but(digests=kept | filled))


def unwatched(done: int, total: int) -> None:
    """Ignores progress reports. It is the default `Progress`."""


def left_deleted(where: str) -> Remark:
    """Returns the remark for an exported record that was deleted since, and is not re-imported."""
    return Remark(where, msg("You have deleted it since the export, so it stays deleted."))
