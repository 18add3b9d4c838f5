"""Records and their pictures on the way into a `.gmtool` file, and on the way out of one."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from gmtool.core.imports import Progress, Remark, unwatched
from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.records import Asset
from gmtool.core.refusals import Refused, Unreadable
from gmtool.core.system import System
from gmtool.store.images import Image
from gmtool.store.records import Indexed
from gmtool.workspace import images
from gmtool.workspace.archive_format import FiledStep, Manifest
from gmtool.workspace.archives import write_archive
from gmtool.workspace.workspace import Workspace

T = TypeVar("T")


class Packed(NamedTuple):
    path: Path
    records: int
    damaged: int
    """The records among them that are not whole."""

    has_secrets: bool

    @property
    def line(self) -> Message:
        if not self.has_secrets:
            return nmsg(
                "Wrote {count} record for a player, without your notes and secrets, to {path}",
                "Wrote {count} records for a player, without your notes and secrets, to {path}",
                self.records,
                path=str(self.path),
            )
        return nmsg(
            "Wrote {count} record, with any secrets, to {path}",
            "Wrote {count} records, with any secrets, to {path}",
            self.records,
            path=str(self.path),
        )

    @property
    def warning(self) -> Message | None:
        if not self.damaged:
            return None
        return nmsg(
            "**{count} record is damaged, or lacks a picture.** Repair, and export again.",
            "**{count} records are damaged, or lack a picture.** Repair, and export again.",
            self.damaged,
        )


def pack(
    workspace: Workspace,
    path: Path,
    manifest: Manifest,
    records: Sequence[Image],
    library: Sequence[Image] = (),
    history: Sequence[FiledStep] = (),
    past_pictures: Iterable[str] = (),
    progress: Progress = unwatched,
) -> Packed:
    present = (asset for image in (*records, *library) for asset in images.pictures_in(image))
    whole = set(filter(workspace.store.assets.is_whole, {*present, *past_pictures}))

    system, damaged = workspace.systems.of(manifest.system), 0
    for image in _reporting(records, progress):
        try:
            images.read(system.kind(image.kind), image)
            damaged += not whole.issuperset(images.pictures_in(image))
        except Refused:
            damaged += 1

    pictures = (Asset(workspace.store.assets.get(one) or b"") for one in sorted(whole))
    write_archive(path, manifest, records, library, _reporting(history, progress), pictures)
    return Packed(path, len(records), damaged, manifest.secrets)


def unpack(
    stored: Iterable[Image], file_name: str, system: System, progress: Progress
) -> tuple[list[Indexed], list[Remark]]:
    """The records, and why any was skipped. One from a newer release refuses the whole file."""
    records: dict[str, Indexed] = {}
    skipped = []
    for image in stored:
        progress(0, 0)
        try:
            records[image.id] = images.restored(
                system, image._replace(kind=system.kind(image.kind).kind)
            )
        except Unreadable as fault:
            skipped.append(Remark(file_name, fault.message))
    return list(records.values()), skipped


def lost_pictures(workspace: Workspace, records: Iterable[Indexed]) -> list[Remark]:
    """Of records that have just arrived."""
    present = set(workspace.store.assets.ids())
    return [
        Remark(one.name, msg("One of its pictures is missing or damaged."))
        for one in records
        if not present.issuperset(images.pictures_in(one.image))
    ]


def _reporting(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(done, len(items))
        yield item
