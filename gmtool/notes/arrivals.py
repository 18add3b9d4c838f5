"""Matches imported Markdown files to stored notes. When a match is in doubt, both are kept."""

import datetime
import posixpath
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Remark, SourceFile, left_deleted
from gmtool.core.merge.pairing import pair_up
from gmtool.core.merge.three_way import Merged, digests, merge, with_return
from gmtool.core.messages import msg
from gmtool.core.records import Origin
from gmtool.core.refusals import Refused
from gmtool.notes.exporting import as_exported, file_stems, folder_of
from gmtool.notes.front_matter import Marks
from gmtool.notes.notes import Note, NotePage, NoteType, Stage
from gmtool.notes.returns import (
    compare_with_file,
    file_digests,
    is_unedited,
    was_written_as,
    was_written_in,
)

FORMAT = "markdown"


class NoteFile(NamedTuple):
    """A Markdown file, the note read from it, and any marks that an export left in it."""

    file: SourceFile
    note: Note
    marks: Marks

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.file.name))[0]


class Arrival(NamedTuple):
    """An imported note, after matching it against the stored ones."""

    path: str
    note: Note
    origin: Origin | None = None
    merged: Merged[Note] | None = None
    """The merge result, set instead of `origin` for a re-imported export."""


def arrivals(files: Sequence[NoteFile], view: View, batch: Batch) -> list[Arrival]:
    notes, stems = {note.id: note for note in view.all(Note)}, file_stems(view)
    originals = _originals(files, notes, stems)

    back, others = [], []
    for note_file in files:
        note_id, is_as_written = note_file.marks.id, _is_as_written(note_file)
        twin = notes[note_id] if originals.get(note_id) is note_file else None
        if twin and (merged := _returned(view, twin, note_file, stems)):
            back.append(Arrival(path_of(note_file.file.name), merged.record, merged=merged))
        elif twin:
            both = msg("It has changed both here and in its file, so both are kept.")
            batch.warnings.append(Remark(note_file.note.name, both))
            others.append(note_file)
        elif is_as_written and note_id in originals:
            batch.skipped.append(
                Remark(note_file.file.name, msg("It is an earlier export of a note."))
            )
        elif is_as_written and originals and view.was_deleted(note_id):
            batch.skipped.append(left_deleted(note_file.file.name))
        elif note_id in notes and not _has_its_name(note_file, stems):
            others.append(note_file._replace(note=note_file.note.but(name=note_file.stem)))
        else:
            others.append(note_file)

    claimed = {note_file.marks.id for note_file in files}
    earlier = [note for note in notes.values() if note.id not in claimed]
    return [*_from_elsewhere(others, earlier), *back]


def path_of(name: str) -> str:
    """A file's path within the folder or the zip that was chosen."""
    return name.partition("/")[2] or name


def _originals(
    files: Sequence[NoteFile], notes: dict[str, Note], stems: dict[str, str]
) -> dict[str, NoteFile]:
    """Picks the file that is each exported note's original, by id.

    Others with that id are copies.
    """
    claims: dict[str, list[NoteFile]] = defaultdict(list)
    for note_file in (note_file for note_file in files if note_file.marks.id in notes):
        claims[note_file.marks.id].append(note_file)

    originals = {}
    for note_id, claimants in claims.items():
        named = [note_file for note_file in claimants if _has_its_name(note_file, stems)]
        if named:
            originals[note_id] = min(
                named,
                key=lambda note_file: (
                    note_file.stem != stems[note_id],
                    note_file.note.folder != folder_of(notes[note_id]),
                    _has_moved(note_file, notes[note_id]),
                ),
            )
        elif len(claimants) == 1 and (len(claims) > 1 or len(notes) == 1):
            # It was renamed only if the rest of its export is here, and the old name is not.
            file = claimants[0].file
            with suppress(Refused):
                if "/" in file.name and file.beside(f"{stems[note_id]}.md") is None:
                    originals[note_id] = claimants[0]
    return originals


def _is_as_written(note_file: NoteFile) -> bool:
    mark = note_file.marks.mark
    return was_written_as(note_file.stem, mark) and is_unedited(note_file.note, mark)


def _has_its_name(note_file: NoteFile, stems: dict[str, str]) -> bool:
    return note_file.stem == stems[note_file.marks.id] or was_written_as(
        note_file.stem, note_file.marks.mark
    )


def _returned(
    view: View, twin: Note, note_file: NoteFile, stems: dict[str, str]
) -> Merged[Note] | None:
    """Merges a re-imported file into its note. Returns None if both changed the same text."""
    exported, mark = as_exported(view, twin, stems), note_file.marks.mark
    read = note_file.note.but(
        name=note_file.note.name if _has_its_name(note_file, stems) else note_file.stem,
        folder=note_file.note.folder if _has_moved(note_file, twin) else twin.folder,
    )
    comparison = compare_with_file(exported, stems[twin.id], read, mark, note_file.file.location)
    if not set(NotePage).isdisjoint(comparison.clashes):
        return None

    if twin.status is Stage.RUNNING and "type" in comparison.taken:
        comparison.taken.remove("type")
    merged = merge(twin, read, comparison)._replace(kept=())
    if not (comparison.taken or comparison.clashes):
        return merged

    record = merged.record.but(links=exported.links, pictures=twin.pictures | read.pictures)
    return merged._replace(
        record=with_return(record, mark, file_digests(read), note_file.file.location)
    )


def _has_moved(note_file: NoteFile, twin: Note) -> bool:
    """Whether a file is now in another folder. Importing only part of its path is no move."""
    if was_written_in(posixpath.dirname(path_of(note_file.file.name)), note_file.marks.mark):
        return False

    lies_in, belongs_in = posixpath.dirname(note_file.file.name), folder_of(twin)
    if not (lies_in and belongs_in):
        return "/" in lies_in
    shorter, longer = sorted((f"/{lies_in}", f"/{belongs_in}"), key=len)
    return not longer.endswith(shorter)


def _from_elsewhere(files: Sequence[NoteFile], notes: Sequence[Note]) -> list[Arrival]:
    """Matches files that gmtool did not export: by location, or else by path and text."""
    stored = {note.id: note for note in notes if note.origin and note.origin.key}
    earlier = [_in_its_vault(note, note.origin) for note in stored.values() if note.origin]
    by_place = {note.origin.location: note for note in stored.values() if note.origin}

    incoming, known = [], {}
    for file, note, _ in files:
        incoming.append(
            _in_its_vault(note, Origin(file=file.name, location="?", digests=digests(note)), "new")
        )
        if twin := by_place.get(file.location):
            known[note.id] = _in_its_vault(twin, twin.origin or Origin())
    pairs = pair_up(incoming, earlier, known)

    # What is left may have moved to another folder of its vault.
    taken = {twin.id for twin in pairs.values()}
    unpaired = {_likeness(note): note for note in earlier if note.id not in taken}
    for note in (note for note in incoming if note.id not in pairs):
        if moved := unpaired.pop(_likeness(note), None):
            pairs[note.id] = moved
    return [
        _arrival(note_file, stored.get(pairs.get(note_file.note.id, note_file.note).id))
        for note_file in files
    ]


def _in_its_vault(note: Note, origin: Origin, age: str = "old") -> Note:
    """Adapts a note for `pair_up`, with its vault as the file and its path as the name."""
    text = {"text": origin.digests.get("text", "")}
    location = age if origin.location else ""
    return note.but(
        origin=Origin(
            file=_root(origin.file), location=location, name=path_of(origin.file), digests=text
        )
    )


def _likeness(note: Note) -> tuple[str, ...]:
    origin = note.origin or Origin()
    return origin.file, posixpath.basename(origin.name), origin.digests["text"]


def _root(name: str) -> str:
    """The folder or zip that was chosen, or nothing for a file that was chosen alone."""
    return name.partition("/")[0] if "/" in name else ""


def _arrival(note_file: NoteFile, twin: Note | None) -> Arrival:
    file, note, earlier = note_file.file, note_file.note, twin.origin if twin else None
    origin = Origin(format=FORMAT, file=file.name, location=file.location, key=file.location)
    if twin and earlier:
        origin = origin.but(key=earlier.key, file=file.name if _root(file.name) else earlier.file)
        folder = posixpath.dirname(path_of(origin.file))
        note = note.but(id=twin.id, folder=note.folder if _root(file.name) else folder)

    if note.type is NoteType.SESSION and "status" not in note.model_fields_set:
        # Time alone does not change a note that has been imported before.
        today = datetime.datetime.now().astimezone().date()
        is_known = (
            earlier and earlier.location and earlier.digests.get("day") == digests(note).get("day")
        )
        is_past = (
            "status" in earlier.digests if earlier and is_known else (note.day or today) < today
        )
        note = note.but(status=Stage.PLAYED if is_past else Stage.PLANNED)
    return Arrival(path_of(file.name), note, origin)
