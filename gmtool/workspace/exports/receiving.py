"""Imports the records of a shared `.gmtool` file into a campaign or a library."""

from itertools import chain, islice
from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.imports import Progress, Remark
from gmtool.core.merge.three_way import Merged, compare, digests, last_return, merge, with_return
from gmtool.core.messages import msg
from gmtool.core.records import Asset, Record
from gmtool.store.records import Indexed
from gmtool.workspace import snapshots
from gmtool.workspace.exports.archive_format import Manifest
from gmtool.workspace.exports.archives import Archive
from gmtool.workspace.exports.packing import unpack
from gmtool.workspace.exports.sharing import as_shared, beside_any_twin, check_game, own_record
from gmtool.workspace.import_report import Report
from gmtool.workspace.settling import note_merge, recounted
from gmtool.workspace.workspace import Workspace

_MOST_VERSIONS = 300


class Delivery(NamedTuple):
    """The records of a shared file, read and ready to be taken in."""

    manifest: Manifest
    records: list[Record]
    assets: tuple[Asset, ...]
    indexed: list[Indexed]
    skipped: list[Remark]


def unwrap(workspace: Workspace, archive: Archive, target_id: str, progress: Progress) -> Delivery:
    manifest = archive.manifest
    system = workspace.systems.of(manifest.system)
    indexed, skipped = unpack(archive.records(), manifest.name, system, progress)
    records = [snapshots.read(system.kind(item.snapshot.kind), item.snapshot) for item in indexed]
    check_game(workspace, manifest.system, target_id, {record.kind for record in records})
    assets = tuple(archive.pictures())
    return Delivery(manifest, records, assets, indexed, skipped)


def take_in(target: View, delivery: Delivery, report: Report) -> list[Record]:
    """Returns the records to write. An existing one takes the sender's edits, if they are clear.

    If they cannot, it stays as it is, and the record that was shared arrives beside it.
    """
    report.skipped += delivery.skipped
    manifest = delivery.manifest
    chief_id, put = manifest.id, []
    has_chief = any(record.id == chief_id for record in delivery.records)
    sent = {record.id: record for record in delivery.records if not record.is_internal}

    for record in sent.values():
        if own_record(target, record.id) is None:
            continue

        is_needed_only = has_chief and record.id != manifest.id
        merged = _merged(target, record, manifest, takes_edits=not is_needed_only)
        if merged:
            note_merge(merged, target, report)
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
            record = _noted(record, original, manifest)
            report.added.append(record)
        put.append(record)
    return put


def _merged(
    target: View, sent: Record, manifest: Manifest, *, takes_edits: bool
) -> Merged[Record] | None:
    """Merges a sent record into the stored one. Returns None if it is unclear who changed what."""
    kind, export, theirs = type(sent), _export(sent, manifest), digests(sent.travelling())
    twin = target.get(kind, sent.id)
    if twin is None:
        return None

    if takes_edits and not last_return(twin, export) and digests(twin) != theirs:
        twin = next((copy for copy in target.all(kind) if last_return(copy, export)), twin)
    received, sent_back = last_return(twin, export), last_return(sent, export)

    if received and (received.digests == theirs or "" < manifest.written_at < received.version):
        return Merged(twin, changed=False)
    if (received is None or received == sent_back) and _was_sent(target, twin, sent, manifest):
        return Merged(twin, changed=False)

    # The base is the last version that passed between the two, in either direction.
    base = max(filter(None, (received, sent_back)), key=lambda last: last.version, default=None)
    if base is None or sent.is_played or not takes_edits:
        return Merged(twin, changed=False) if digests(twin) == theirs else None

    merged = merge(twin, sent.travelling(), compare(digests(twin), theirs, [base.digests]))
    merged = recounted(target, twin, merged, sent.travelling())
    return merged._replace(record=_noted(merged.record, sent, manifest), kept=())


def _was_sent(target: View, twin: Record, sent: Record, manifest: Manifest) -> bool:
    """Whether the sent record equals the stored one or one of its earlier versions."""

    def bare(record: Record) -> Record:
        return record.travelling().but(origin=None)

    def as_read_back(version: Record) -> Record:
        """Reading trims the spaces that a removed secret leaves in a card's text."""
        shared = as_shared(target, version, secrets=manifest.secrets)
        return type(shared).model_validate_json(shared.model_dump_json())

    wanted = bare(sent)
    return any(
        bare(version) == wanted or bare(as_read_back(version)) == wanted
        for version in chain([twin], islice(target.earlier(twin), _MOST_VERSIONS))
    )


def _noted(record: Record, sent: Record, manifest: Manifest) -> Record:
    theirs = digests(sent.travelling())
    return with_return(record, _export(sent, manifest), theirs, manifest.written_at)


def _export(sent: Record, manifest: Manifest) -> str:
    """Returns the key for a shared record's base.

    Files with and without secrets get different keys, or merging would erase the secrets.
    """
    return f"shared {sent.id} {manifest.secrets}"
