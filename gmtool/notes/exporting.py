"""Writes the notes as a folder of Markdown files, which Obsidian and the importer both read."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from gmtool.core.actions import View
from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.names import fold, unused
from gmtool.core.refusals import Refused
from gmtool.files.atomic import write_files
from gmtool.files.naming import safe_name
from gmtool.notes.front_matter import to_file
from gmtool.notes.links import with_current_names
from gmtool.notes.markdown import picture_key
from gmtool.notes.notes import Note, NotePage
from gmtool.notes.wikilinks import WIKILINK, is_picture, key, readings, written

_PICTURES = "attachments"
_UNLINKABLE = str.maketrans("[]#^", "()--")


def export_notes(view: View, folder: Path) -> int:
    """Returns how many there were."""
    notes = [as_exported(view, one) for one in view.all(Note)]
    if not notes:
        raise Refused(msg("There are no notes to export."))

    write_files(folder, _files(view, notes))
    return len(notes)


def as_exported(view: View, note: Note) -> Note:
    """Its links name the files that they lead to, and its pictures have names of their own."""
    note, stems = with_current_names(view, note), _stems(view)

    def relinked(link: re.Match[str]) -> str:
        target = link["target"].strip()
        if is_picture(link):
            return (
                f"![[{_picture_name(note, target)}]]"
                if picture_key(target) in note.pictures
                else link[0]
            )

        stem = stems.get(note.links.get(key(target), ""))
        if stem is None or fold(stem) in map(fold, readings(target)):
            return link[0]
        note.links[key(stem)] = note.links[key(target)]
        return written(stem, link["words"] or target)

    return note.but(**{page.value: WIKILINK.sub(relinked, note.page(page)) for page in NotePage})


def _stems(view: View) -> dict[str, str]:
    """The name of each note's file, by id. No two are alike, even in different folders."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for entry in view.entries(Note):
        safe = safe_name(entry.name.translate(_UNLINKABLE)[:90])
        stems[entry.id] = unused(safe, taken) if fold(safe) in taken else safe
        taken.add(fold(stems[entry.id]))
    return stems


def _picture_name(note: Note, source: str) -> str:
    """Two notes may each have a `map.png`."""
    asset, path = note.pictures[picture_key(source)][:8], PurePosixPath(picture_key(source))
    return safe_name(f"{path.stem.removesuffix(f'-{asset}')}-{asset}{path.suffix}")


def _files(view: View, notes: Sequence[Note]) -> Iterator[tuple[str, bytes]]:
    stems, pictures = _stems(view), {}
    for note in notes:
        folders = [safe_name(part) for part in note.folder.split("/") if part]
        yield "/".join((*folders, f"{stems[note.id]}.md")), to_file(note, stems[note.id]).encode()

        text = "\n".join(note.texts)
        for source, asset in note.pictures.items():
            own = _picture_name(note, source)
            pictures[own if own in text else safe_name(PurePosixPath(source).name)] = asset

    for name, asset in pictures.items():
        yield f"{_PICTURES}/{name}", view.asset(asset) or b""


def exported(count: int, folder: Path) -> Message:
    return nmsg(
        "Wrote {count} note to {path}", "Wrote {count} notes to {path}", count, path=str(folder)
    )
