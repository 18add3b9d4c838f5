"""Compares imported records with stored ones, to decide what to write and what to report."""

from collections.abc import Callable, Sequence

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Remark
from gmtool.core.merge.both_texts import pieces_of
from gmtool.core.merge.pairing import full_key, pair_up
from gmtool.core.merge.three_way import Merged, compare, digest, digests, merge
from gmtool.core.messages import Argument, msg, series
from gmtool.core.models import Holds
from gmtool.core.records import Asset, Origin, Record
from gmtool.core.translation import later
from gmtool.workspace.import_report import Report
from gmtool.workspace.rereading import in_the_earlier_language

_SHARED_FIELDS = {
    "name": msg("name"),
    "text": msg("text"),
    "notes": msg("notes"),
    "description": msg("description"),
    "cards": msg("cards"),
}


def settle(
    read: Callable[[], Batch], view: View, report: Report
) -> tuple[list[Record], list[Asset]]:
    """Reads some files, and returns the records and the pictures to write."""
    batch = read()
    report.skipped += batch.skipped
    report.warnings += batch.warnings
    report.notes += batch.notes
    report.unchanged += batch.unchanged

    completed = {record.id: record for record in batch.completed}
    kinds = {type(record) for record in batch.records}
    stored = [completed.get(old.id, old) for kind in kinds for old in view.all(kind)]
    incoming = _without_repeats(in_the_earlier_language(batch.records, stored, read), report)
    pairs = pair_up(incoming, stored)

    added = [new for new in incoming if new.id not in pairs]
    report.added += added
    put = list(added)

    for merged in (
        *batch.returned,
        *(_again(new, pairs[new.id], view) for new in incoming if new.id in pairs),
    ):
        record = merged.record
        was_completed = completed.pop(record.id, None) is not None
        note_merge(merged._replace(changed=merged.changed or was_completed), view, report)
        if record != view.get(type(record), record.id):
            put.append(record)

    report.updated += completed.values()
    return [*put, *completed.values()], batch.assets


def note_merge(merged: Merged[Record], view: View, report: Report) -> None:
    (report.updated if merged.changed else report.unchanged).append(merged.record)
    texts = (
        (later("Your own edits were kept: {fields}."), sorted((*merged.kept, *merged.clashes))),
        (
            later("Those edits were kept over what the file has changed too: {fields}."),
            merged.clashes,
        ),
    )
    if merged.counted_once:
        text = later("You and the file both changed these, which was counted once: {fields}.")
        both = msg(text, fields=series(merged.counted_once))
        report.warnings.append(Remark(merged.record.name, both))
    for text, keys in texts:
        if keys:
            fields = series(_field_names(keys, view))
            report.warnings.append(Remark(merged.record.name, msg(text, fields=fields)))


def recounted(view: View, old: Record, merged: Merged[Record], new: Record) -> Merged[Record]:
    """Lets the game undo what a merge counts twice, where two fields can hold the same change."""
    recount = view.system.part("importers", "COUNTED_ONCE")
    if not (recount and merged.changed and (merged.kept or merged.clashes)):
        return merged

    record, names = recount(view, old, merged.record, new)
    ours, theirs = digests(record), digests(new)
    kept, clashes = (
        [key for key in keys if ours.get(key) != theirs.get(key)]
        for keys in (merged.kept, merged.clashes)
    )
    return Merged(record, True, kept, clashes, names)


def _field_names(keys: Sequence[str], view: View) -> list[Argument]:
    """Names fields as the GM knows them. Those that are gmtool's own affair are lumped together."""
    names: dict[str, Argument] = {
        **_SHARED_FIELDS,
        **dict(view.system.part("importers", "FIELD_NAMES")),
    }
    found = [names.get(key.rpartition(".")[2]) for key in keys]
    known = {str(name): name for name in found if name}
    return [*known.values(), *([] if all(found) else [msg("other details")])]


def _again(new: Record, old: Record, view: View) -> Merged[Record]:
    """Merges into a previously imported record what its file has changed since."""
    now, then = new.origin or Origin(), old.origin or Origin()
    merged = merge(old, new, compare(digests(old), now.digests, [then.digests]))
    merged = recounted(view, old, merged, new)

    has_moved = then.location != now.location and then.file == now.file
    if now.digests == then.digests and not has_moved:
        return merged

    prose = [key for key in merged.clashes if Holds.PROSE in type(old).model_fields[key].metadata]
    joined = {key: text for key in prose if (text := _with_both(key, new, old, view)) is not None}
    texts = {key: text for key, text in then.texts.items() if key in merged.kept}
    origin = now.but(returns=then.returns, texts=texts | {key: getattr(new, key) for key in prose})

    record = merged.record.but(**joined, origin=origin)
    clashes = [key for key in merged.clashes if key not in joined]
    return merged._replace(
        record=record.settled(view) if joined else record,
        changed=merged.changed or bool(joined),
        clashes=clashes,
    )


def _with_both(field: str, new: Record, old: Record, view: View) -> str | None:
    """Merges the GM's and the file's edits of a text. Returns None if they overlap."""
    then = old.origin or Origin()
    earlier = (getattr(version, field) for version in view.earlier(old))
    base = then.texts.get(field) or next(
        (text for text in earlier if digest(text) == then.digests.get(field)), None
    )
    ours, theirs = getattr(old, field), getattr(new, field)
    if base is None or any(piece.clashes for piece in pieces_of(base, ours, theirs)):
        return None
    return old.joined_text(base, ours, theirs)


def _without_repeats(records: list[Record], report: Report) -> list[Record]:
    """Drops and reports exact repeats, and any second record with the same id."""
    first: dict[object, Record] = {}
    for record in records:
        origin = record.origin or Origin(key=record.id)
        earlier = first.setdefault((record.kind, full_key(origin) or str(origin.digests)), record)
        if earlier is record:
            continue

        where = f"{origin.file}: {record.name}"
        if digests(earlier) == origin.digests:
            report.warnings.append(Remark(where, msg("It is there twice, and was taken once.")))
        else:
            reason = msg("It has the same id as “{name}”.", name=earlier.name)
            report.skipped.append(Remark(where, reason))
    return list(first.values())
