"""Decides which stored note an imported file is, if any, and whose changes stand."""

import posixpath
from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Remark, SourceFile, digests
from gmtool.core.messages import msg
from gmtool.core.records import Origin
from gmtool.notes.exporting import as_exported, file_stems, folder_of
from gmtool.notes.front_matter import ExportDigests, last_taken
from gmtool.notes.notes import Note

FORMAT = "markdown"


class Arrival(NamedTuple):
    path: str
    note: Note
    origin: Origin | None
    """None for a note that was exported from here, and has come back."""


class Stored:
    """The campaign's notes, as files find them again."""

    def __init__(self, view: View, batch: Batch) -> None:
        self._view, self._batch, self._stems = view, batch, file_stems(view)
        self._notes = {one.id: one for one in view.all(Note)}
        self._met: set[str] = set()

        imported = [(one.origin, one.id) for one in self._notes.values() if one.origin]
        self._ids = {origin.key: note_id for origin, note_id in imported}
        self._keys = {
            (origin.key.partition("/")[2] or origin.key, origin.digests.get("text")): origin.key
            for origin, _ in imported
        }

    def holds(self, note: Note) -> bool:
        return self._notes.get(note.id) == note

    def meet(self, file: SourceFile, note: Note, marks: ExportDigests) -> Arrival:
        """Two folders may each have an `Inn.md`. They are one note only if they say the same."""
        path = path_of(file)
        own_key = file.name
        if own_key not in self._ids:
            own_key = self._keys.get((path, digests(note).get("text")), own_key)

        if marks.id in self._notes and marks.id not in self._met:
            self._met.add(marks.id)
            if update := self._update(self._notes[marks.id], file, note, marks):
                return Arrival(path, update, None)

            both = msg("It has changed both here and in its file, so both are kept.")
            self._batch.warnings.append(Remark(note.name, both))
            own_key = f"{marks.id} {file.name}"

        origin = Origin(format=FORMAT, file=file.name, key=own_key)
        return Arrival(path, note.but(id=self._ids.get(own_key, note.id)), origin)

    def _update(
        self, twin: Note, file: SourceFile, note: Note, marks: ExportDigests
    ) -> Note | None:
        """None if both the file and its note have been edited since they last agreed."""
        current = as_exported(self._view, twin, self._stems)
        ours, theirs = ExportDigests.of(current), ExportDigests.of(note)
        agreed = (marks.content, *last_taken(twin))

        place = {"name": twin.name, "folder": twin.folder}
        if ours.place == marks.place:
            place = {
                "name": note.name,
                "folder": note.folder if _has_moved(file, twin) else twin.folder,
            }

        if theirs.content in (ours.content, *agreed):
            return twin.but(**place)
        if ours.content not in agreed:
            return None

        origin = (twin.origin or Origin(format=FORMAT)).but(sources=(theirs.content,))
        pictures = twin.pictures | note.pictures
        return note.but(
            **place,
            id=twin.id,
            origin=origin,
            status=twin.status,
            links=current.links,
            pictures=pictures,
        )


def _has_moved(file: SourceFile, twin: Note) -> bool:
    """A file that was chosen alone, or with only some of its folders, has not."""
    found, written_to = posixpath.dirname(file.name), folder_of(twin)
    if not (found and written_to):
        return "/" in found
    return not (f"/{found}".endswith(f"/{written_to}") or f"/{written_to}".endswith(f"/{found}"))


def path_of(file: SourceFile) -> str:
    """Within the folder or the zip that was chosen."""
    return file.name.partition("/")[2] or file.name
