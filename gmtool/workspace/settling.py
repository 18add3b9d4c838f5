"""Sorts what an importer has read into the report, and into records to write."""

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Remark, digests
from gmtool.core.messages import msg, series
from gmtool.core.records import Origin, Record
from gmtool.workspace.import_report import Report
from gmtool.workspace.merging import merge, pair_up


def settle(batch: Batch, view: View, report: Report) -> list[Record]:
    report.skipped += batch.skipped
    report.warnings += batch.warnings
    report.notes += batch.notes
    report.unchanged += batch.unchanged

    incoming = _without_repeats(batch.records, report)
    completed = {record.id: record for record in batch.completed}
    kinds = {type(record) for record in incoming}
    stored = [completed.get(old.id, old) for kind in kinds for old in view.all(kind)]
    pairs = pair_up(incoming, stored)

    put = []
    for new in incoming:
        if new.id not in pairs:
            report.added.append(new)
            put.append(new)
            continue

        merged = merge(new, pairs[new.id])
        was_completed = completed.pop(merged.record.id, None) is not None
        (report.updated if merged.changed or was_completed else report.unchanged).append(
            merged.record
        )
        if was_completed or merged.record != pairs[new.id]:
            put.append(merged.record)
        if merged.kept:
            edits = msg(
                "Your own edits were kept: {fields}.",
                fields=series(name.replace("_", " ") for name in merged.kept),
            )
            report.warnings.append(Remark(merged.record.name, edits))

    report.updated += completed.values()
    return [*put, *completed.values()]


def _without_repeats(records: list[Record], report: Report) -> list[Record]:
    """An exact repeat loses nothing. A second record under one id is left out, and reported."""
    first: dict[object, Record] = {}
    for record in records:
        origin = record.origin or Origin(format="", key=record.id)
        earlier = first.setdefault((record.kind, origin.key or str(origin.digests)), record)
        if earlier is record:
            continue

        where = f"{origin.file}: {record.name}"
        if digests(earlier) == origin.digests:
            report.warnings.append(Remark(where, msg("It is there twice, and was taken once.")))
        else:
            reason = msg("It has the same id as “{name}”.", name=earlier.name)
            report.skipped.append(Remark(where, reason))
    return list(first.values())
