"""Takes the records of a shared file into a campaign or a library, beside what is there."""

from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.imports import Progress, Remark
from gmtool.core.merging import Merged, compare, digests, last_returned, merge, with_return_noted
from gmtool.core.messages import msg
from gmtool.core.records import Asset, Record
from gmtool.store.records import Indexed
from gmtool.workspace import images
from gmtool.workspace.archives import Archive
from gmtool.workspace.import_report import Report
from gmtool.workspace.parcels import unpack
from gmtool.workspace.settling import note_merge
from gmtool.workspace.sharing import as_shared, beside_any_twin, check_game, own_record
from gmtool.workspace.workspace import Workspace


class Delivery(NamedTuple):
    """The records of a shared file, read and ready to be taken in."""

    chief_id: str
    has_secrets: bool
    records: list[Record]
    assets: tuple[Asset, ...]
    indexed: list[Indexed]
    skipped: list[Remark]


def unwrap(workspace: Workspace, archive: Archive, target_id: str, progress: Progress) -> Delivery:
    manifest = archive.manifest
    system = workspace.systems.of(manifest.system)
    indexed, skipped = unpack(archive.records(), manifest.name, system, progress)
    records = [images.read(system.kind(item.image.kind), item.image) for item in indexed]
    check_game(workspace, manifest.system, target_id, {record.kind for record in records})
    assets = tuple(archive.pictures())
    return Delivery(manifest.id, manifest.secrets, records, assets, indexed, skipped)


def take_in(target: View, delivery: Delivery, report: Report) -> list[Record]:
    """The records to write. One that is here takes the sender's edits, if they can be told apart.

    If they cannot, it stays as it is, and the record that was shared arrives beside it.
    """
    report.skipped += delivery.skipped
    chief_id, put = delivery.chief_id, []
    has_chief = any(record.id == chief_id for record in delivery.records)
    sent = {record.id: record for record in delivery.records if not record.is_internal}

    for record in sent.values():
        if own_record(target, record.id) is None:
            continue

        is_needed_only = has_chief and record.id != delivery.chief_id
        merged = _merged(target, record, delivery.has_secrets, takes_edits=not is_needed_only)
        if merged:
            note_merge(merged, report)
            put += (
                [merged.record]
                if merged.record != target.get(type(record), merged.record.id)
                else []
            )
            chief_id = "" if record.id == chief_id else chief_id
        elif record.id != chief_id:
            kept = msg("It is here already, and your own version was kept.")
            report.skipped.append(Remark(record.name, kept))

    # A fight that is here must not get the opening or the line-up of the sender's.
    arriving = list(sent.values()) if has_chief and not chief_id else delivery.records
    for record in beside_any_twin(target, arriving, chief_id if has_chief else ""):
        if not record.is_internal:
            original = sent.get(record.id) or sent[chief_id]
            record = _noted(record, original)
            report.added.append(record)
        put.append(record)
    return put


def _merged(
    target: View, sent: Record, has_secrets: bool, *, takes_edits: bool
) -> Merged[Record] | None:
    """None when it cannot be told who changed what."""
    kind, export, theirs = type(sent), _export(sent), digests(sent.travelling())
    twin = target.get(kind, sent.id)
    if twin is None:
        return None

    if not last_returned(twin, export):
        copies = (record for record in target.all(kind) if last_returned(record, export))
        twin = next(copies, twin) if takes_edits and digests(twin) != theirs else twin

    def was_sent(version: Record) -> bool:
        return digests(as_shared(target, version, secrets=has_secrets).travelling()) == theirs

    if (
        theirs in last_returned(twin, export)
        or was_sent(twin)
        or any(map(was_sent, target.earlier(twin)))
    ):
        return Merged(twin, changed=False)

    bases = [*last_returned(twin, export), *last_returned(sent, export)]
    if not (bases and takes_edits) or sent.is_played:
        return None

    merged = merge(twin, sent.travelling(), compare(digests(twin), theirs, bases))
    return merged._replace(record=_noted(merged.record, sent))


def _noted(record: Record, sent: Record) -> Record:
    return with_return_noted(record, _export(sent), digests(sent.travelling()))


def _export(sent: Record) -> str:
    return f"shared {sent.id}"
