"""Decides which stored note an imported file is, if any. When that is in doubt, both are kept."""

import datetime
import posixpath
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Remark, SourceFile
from gmtool.core.merging import Merged, digests, merge, with_return_noted
from gmtool.core.messages import msg
from gmtool.core.pairing import is_a_version
from gmtool.core.records import Origin
from gmtool.core.refusals import Refused
from gmtool.notes.exporting import as_exported, file_stems, folder_of
from gmtool.notes.front_matter import Marks
from gmtool.notes.notes import Note, NotePage, NoteType, Stage
from gmtool.notes.returns import compare_with_file, file_digests, was_written_as, was_written_in

FORMAT = "markdown"


class NoteFile(NamedTuple):
    file: SourceFile
    note: Note
    marks: Marks

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.file.name))[0]


class Arrival(NamedTuple):
    path: str
    note: Note
    origin: Origin | None = None
    merged: Merged[Note] | None = None
    """In place of `origin`, for a note that was exported from here and has come back."""


def arrivals(files: Sequence[NoteFile], view: View, batch: Batch) -> list[Arrival]:
    notes, stems = {note.id: note for note in view.all(Note)}, file_stems(view)
    originals = _originals(files, notes, stems)

    back, others = [], []
    for found in files:
        twin = notes[found.marks.id] if originals.get(found.marks.id) is found else None
        if twin and (merged := _returned(view, twin, found, stems)):
            back.append(Arrival(path_of(found.file.name), merged.record, merged=merged))
            continue

        if twin:
            both = msg("It has changed both here and in its file, so both are kept.")
            batch.warnings.append(Remark(found.note.name, both))
        elif found.marks.id in notes and not _has_its_name(found, stems):
            found = found._replace(note=found.note.but(name=found.stem))
        others.append(found)

    claimed = {found.marks.id for found in files}
    earlier = [note for note in notes.values() if note.id not in claimed]
    return [*_from_elsewhere(others, earlier), *back]


def path_of(name: str) -> str:
    """A file's path within the folder or the zip that was chosen."""
    return name.partition("/")[2] or name


def _originals(
    files: Sequence[NoteFile], notes: dict[str, Note], stems: dict[str, str]
) -> dict[str, NoteFile]:
    """The file that stands for each exported note, by id. Any other with that id is a copy."""
    claims: dict[str, list[NoteFile]] = defaultdict(list)
    for found in (found for found in files if found.marks.id in notes):
        claims[found.marks.id].append(found)

    originals = {}
    for note_id, claimants in claims.items():
        named = [found for found in claimants if _has_its_name(found, stems)]
        if named:
            originals[note_id] = min(named, key=lambda found: _has_moved(found, notes[note_id]))
        elif len(claimants) == 1 and (len(claims) > 1 or len(notes) == 1):
            # It was renamed only if the rest of its export is here, and the old name is not.
            file = claimants[0].file
            with suppress(Refused):
                if "/" in file.name and file.beside(f"{stems[note_id]}.md") is None:
                    originals[note_id] = claimants[0]
    return originals


def _has_its_name(found: NoteFile, stems: dict[str, str]) -> bool:
    return found.stem == stems[found.marks.id] or was_written_as(found.stem, found.marks.mark)


def _returned(
    view: View, twin: Note, found: NoteFile, stems: dict[str, str]
) -> Merged[Note] | None:
    """None if both the file and its note have changed the same text."""
    exported, mark = as_exported(view, twin, stems), found.marks.mark
    read = found.note.but(
        name=found.note.name if _has_its_name(found, stems) else found.stem,
        folder=found.note.folder if _has_moved(found, twin) else twin.folder,
    )
    comparison = compare_with_file(exported, stems[twin.id], read, mark)
    if not set(NotePage).isdisjoint(comparison.clashes):
        return None

    if twin.status is Stage.RUNNING and "type" in comparison.taken:
        comparison.taken.remove("type")
    merged = merge(twin, read, comparison)
    if not (comparison.taken or comparison.clashes):
        return merged

    record = merged.record.but(links=exported.links, pictures=twin.pictures | read.pictures)
    return merged._replace(record=with_return_noted(record, mark, file_digests(read)))


def _has_moved(found: NoteFile, twin: Note) -> bool:
    """A file that was chosen alone, or with only some of its folders, has not."""
    if was_written_in(posixpath.dirname(path_of(found.file.name)), found.marks.mark):
        return False

    lies_in, belongs_in = posixpath.dirname(found.file.name), folder_of(twin)
    if not (lies_in and belongs_in):
        return "/" in lies_in
    shorter, longer = sorted((f"/{lies_in}", f"/{belongs_in}"), key=len)
    return not longer.endswith(shorter)


def _from_elsewhere(files: Sequence[NoteFile], notes: Sequence[Note]) -> list[Arrival]:
    """Two folders may each have an `Inn.md`. It is an earlier note by its place or its text."""
    imported = [(note.origin, note) for note in notes if note.origin and note.origin.key]
    by_place = {origin.location or origin.key: note for origin, note in imported}
    by_text = {
        (path_of(origin.file), origin.digests.get("text")): note for origin, note in imported
    }
    by_path = {(_root(origin.file), path_of(origin.file)): note for origin, note in imported}

    def alike(found: NoteFile) -> Note | None:
        return by_text.get((path_of(found.file.name), digests(found.note).get("text")))

    twins = {
        place: twin
        for place, found in enumerate(files)
        if (twin := by_place.get(found.file.location) or by_place.get(found.file.name))
    }

    def add(place: int, twin: Note | None) -> None:
        if twin and place not in twins and twin.id not in taken:
            twins[place] = twin
            taken.add(twin.id)

    taken = {twin.id for twin in twins.values()}
    for place, found in enumerate(files):
        add(place, alike(found))

    versions = _versions(files, [origin for origin, _ in imported], twins)
    for place, found in enumerate(files):
        if root := versions.get(_root(found.file.name)):
            add(place, by_path.get((root, path_of(found.file.name))))
    return [_arrival(found, twins.get(place)) for place, found in enumerate(files)]


def _versions(
    files: Sequence[NoteFile], origins: Sequence[Origin], twins: dict[int, Note]
) -> dict[str, str]:
    """For each folder that was chosen, the earlier one that it is a moved version of."""
    new_sizes = Counter(_root(found.file.name) for found in files)
    old_sizes = Counter(_root(origin.file) for origin in origins)
    alike = Counter(
        (_root(files[place].file.name), _root(twin.origin.file))
        for place, twin in twins.items()
        if twin.origin
    )
    return {
        new: old
        for (new, old), count in alike.items()
        if new and is_a_version(count, (new_sizes[new], old_sizes[old]), same_name=new == old)
    }


def _root(name: str) -> str:
    """The folder or zip that was chosen, or nothing for a file that was chosen alone."""
    return name.partition("/")[0] if "/" in name else ""


def _arrival(found: NoteFile, twin: Note | None) -> Arrival:
    file, note, earlier = found.file, found.note, twin.origin if twin else None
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
