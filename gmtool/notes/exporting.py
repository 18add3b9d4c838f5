"""Writes the notes as a folder of Markdown files, which Obsidian and the importer both read."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from gmtool.core.actions import View
from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.names import fold, unused
from gmtool.core.refusals import Refused, validated
from gmtool.files.atomic import write_files
from gmtool.files.naming import safe_name
from gmtool.files.sources import read_file
from gmtool.files.text import decode
from gmtool.notes.front_matter import from_file
from gmtool.notes.links import with_current_names
from gmtool.notes.notes import Note, NotePage
from gmtool.notes.returns import CONTENT, compare_with_file, marked_file
from gmtool.notes.wikilinks import WIKILINK, is_picture, key, picture_key, readings, redirected

_PICTURES = "attachments"
_UNLINKABLE = str.maketrans("[]#^", "()--")


def export_notes(view: View, folder: Path) -> int:
    """Exports the notes, and returns their number. It refuses to overwrite an edited file."""
    stems = file_stems(view)
    notes = [as_exported(view, note, stems) for note in view.all(Note)]
    if not notes:
        raise Refused(msg("There are no notes to export."))

    for note in notes:
        _check_unedited(folder / _path_of(note, stems), note, stems[note.id])
    write_files(folder, _files(view, notes, stems))
    return len(notes)


def as_exported(view: View, note: Note, stems: Mapping[str, str]) -> Note:
    """Rewrites a note for export: links name their files, and pictures get unique names."""
    note = with_current_names(view, note)
    links = dict(note.links)

    def relinked(link: re.Match[str]) -> str:
        target = link["target"].strip()
        if is_picture(link):
            is_held = picture_key(target) in note.pictures
            return link[0].replace(target, _picture_name(note, target), 1) if is_held else link[0]

        stem = stems.get(note.links.get(key(target), ""))
        if stem is None or fold(stem) in map(fold, readings(target)):
            return link[0]

        new_target, new = redirected(link, stem, link["words"] or target)
        links[key(new_target)] = note.links[key(target)]
        return new

    pages = {page.value: WIKILINK.sub(relinked, note.page(page)) for page in NotePage}
    return note.but(**pages, links=links)


def file_stems(view: View) -> dict[str, str]:
    """Returns each note's file name, by id. No two are alike, even in different folders."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for entry in view.entries(Note):
        safe = safe_name(entry.name.translate(_UNLINKABLE)[:90])
        stems[entry.id] = unused(safe, taken) if fold(safe) in taken else safe
        taken.add(fold(stems[entry.id]))
    return stems


def _picture_name(note: Note, source: str) -> str:
    """Returns a unique file name for a picture, since two notes may each have a `map.png`."""
    asset, path = note.pictures[picture_key(source)][:8], PurePosixPath(picture_key(source))
    return safe_name(f"{path.stem.removesuffix(f'-{asset}')}-{asset}{path.suffix}")


def folder_of(note: Note) -> str:
    return "/".join(safe_name(part) for part in note.folder.split("/") if part)


def _path_of(note: Note, stems: Mapping[str, str]) -> str:
    return posixpath.join(folder_of(note), f"{stems[note.id]}.md")


def _check_unedited(path: Path, note: Note, stem: str) -> None:
    if not path.is_file():
        return

    values, marks = from_file(decode(read_file(path)), path.stem)
    comparison = compare_with_file(note, stem, validated(Note, values), marks.mark)
    if not CONTENT.isdisjoint((*comparison.taken, *comparison.clashes)):
        raise Refused(
            msg(
                "{path} has text that the campaign lacks. Import it, or choose another folder.",
                path=str(path),
            )
        )


def _files(
    view: View, notes: Sequence[Note], stems: Mapping[str, str]
) -> Iterator[tuple[str, bytes]]:
    pictures = {}
    for note in notes:
        yield _path_of(note, stems), marked_file(note, stems[note.id], folder_of(note)).encode()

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
