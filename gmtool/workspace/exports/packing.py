"""Packs records and their pictures into a `.gmtool` file, and unpacks them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from gmtool.core.imports import Progress, Remark, unwatched
from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.records import Asset
from gmtool.core.refusals import Refused, Unreadable
from gmtool.core.system import System
from gmtool.store.records import Indexed
from gmtool.store.snapshots import Snapshot
from gmtool.workspace import snapshots
from gmtool.workspace.exports.archive_format import FiledStep, Manifest
from gmtool.workspace.exports.archives import write_archive
from gmtool.workspace.workspace import Workspace

T = TypeVar("T")


class Packed(NamedTuple):
    """The result of writing a `.gmtool` file."""

    path: Path
    records: int
    damaged: int
    """The number of its records that are damaged or lack a picture."""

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
    records: Sequence[Snapshot],
    library: Sequence[Snapshot] = (),
    history: Sequence[FiledStep] = (),
    past_pictures: Iterable[str] = (),
    progress: Progress = unwatched,
) -> Packed:
    present = (
        asset for snapshot in (*records, *library) for asset in snapshots.pictures_in(snapshot)
    )
    whole = set(filter(workspace.store.assets.is_whole, {*present, *past_pictures}))

    system, damaged = workspace.systems.of(manifest.system), 0
    for snapshot in _reporting(records, progress):
        try:
            snapshots.read(system.kind(snapshot.kind), snapshot)
            damaged += not whole.issuperset(snapshots.pictures_in(snapshot))
        except Refused:
            damaged += 1

    pictures = (Asset(workspace.store.assets.get(asset_id) or b"") for asset_id in sorted(whole))
    write_archive(path, manifest, records, library, _reporting(history, progress), pictures)
    return Packed(path, len(records), damaged, manifest.secrets)


def unpack(
    stored: Iterable[Snapshot], file_name: str, system: System, progress: Progress
) -> tuple[list[Indexed], list[Remark]]:
    """Returns the readable records, and why any was skipped. A too new one refuses the file."""
    records: dict[str, Indexed] = {}
    skipped = []
    for snapshot in stored:
        progress(0, 0)
        try:
            records[snapshot.id] = snapshots.restored(
                system, snapshot._replace(kind=system.kind(snapshot.kind).kind)
            )
        except Unreadable as fault:
            skipped.append(Remark(file_name, fault.message))
    return list(records.values()), skipped


def lost_pictures(workspace: Workspace, records: Iterable[Indexed]) -> list[Remark]:
    """Returns a remark for each imported record with a missing picture."""
    present = set(workspace.store.assets.ids())
    return [
        Remark(record.name, msg("One of its pictures is missing or damaged."))
        for record in records
        if not present.issuperset(snapshots.pictures_in(record.snapshot))
    ]


def _reporting(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(done, len(items))
        yield item
