"""Reads Markdown files, such as an Obsidian vault, with their folders, links and pictures."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.refusals import Refused, validated
from gmtool.files.limits import LARGEST_NOTE, too_large
from gmtool.files.pictures import read_picture
from gmtool.files.sources import NOTE_ENDINGS
from gmtool.files.text import decode
from gmtool.notes.actions import LONGEST_SIDE
from gmtool.notes.arrivals import Arrival, NoteFile, arrivals, path_of
from gmtool.notes.front_matter import Marks, from_file
from gmtool.notes.notes import Note, NotePage
from gmtool.notes.wikilinks import (
    WIKILINK,
    key,
    picture_key,
    picture_sources,
    readings,
    redirected,
    targets,
    written,
)

_LINK_TO_A_FILE = re.compile(
    r"(?<!!)\[([^\[\]\n]{0,400})\]\(<?(?![a-z]+:)([^()<>\n]{1,400}?\.md)(#[^()\n]{0,200})?>?\)"
)


def _recognises(file: SourceFile) -> bool:
    return file.name.lower().endswith(NOTE_ENDINGS)


def _read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch, read = Batch(), []
    for done, file in enumerate(files):
        progress(done, len(files))
        try:
            read.append(NoteFile(file, *_note(file, path_of(file.name), batch)))
        except Refused as refusal:
            batch.skipped.append(Remark(file.name, refusal.message))

    arrived = arrivals(_as_they_are_stored(read), view, batch)
    names, aliases = _names(arrived), _aliases(arrived)
    for _, note, origin, merged in arrived:
        if merged is None or merged.changed:
            note = _with_links(_without_aliases(note, names, aliases), names).settled(view)
        if merged:
            batch.returned.append(merged._replace(record=note))
        elif origin:
            batch.records.append(stamped(note, origin))
    return batch


def _note(file: SourceFile, path: str, batch: Batch) -> tuple[Note, Marks]:
    folder, name = posixpath.split(path)
    if len(file.data) > LARGEST_NOTE:
        raise too_large(LARGEST_NOTE)

    content = decode(file.data)
    if "\0" in content:
        raise Refused(msg("This is not a text file."))

    values, marks = from_file(content, posixpath.splitext(name)[0])
    for page in (page for page in NotePage if page in values and not marks.id):
        values[page] = _LINK_TO_A_FILE.sub(_as_wikilink, values[page])

    note = validated(Note, values | {"folder": folder[:LONGEST_NAME]})
    return note.but(pictures=dict(_pictures(file, note, batch))), marks


def _as_wikilink(link: re.Match[str]) -> str:
    name = posixpath.splitext(posixpath.basename(unquote(link[2])))[0]
    return written(name + unquote(link[3] or ""), link[1])


def _pictures(file: SourceFile, note: Note, batch: Batch) -> Iterator[tuple[str, str]]:
    sources = picture_sources("\n".join(note.texts))
    for source in dict.fromkeys(map(picture_key, sources)):
        try:
            data = file.beside(source) or file.anywhere(posixpath.basename(source))
            if data is None:
                raise Refused(
                    msg("It is not among the files, and nothing is fetched from the web.")
                )
            batch.assets.append(read_picture(data, LONGEST_SIDE))
            yield source, batch.assets[-1].id
        except Refused as refusal:
            batch.warnings.append(Remark(f"{file.name}: {source}", refusal.message))


def _as_they_are_stored(files: Sequence[NoteFile]) -> list[NoteFile]:
    """Resolves aliases as an earlier import did, so that a moved note's text still matches."""
    read = [Arrival(path_of(note_file.file.name), note_file.note) for note_file in files]
    names, aliases = _names(read), _aliases(read)
    return [
        note_file
        if note_file.marks.id
        else note_file._replace(note=_without_aliases(note_file.note, names, aliases))
        for note_file in files
    ]


def _names(arrivals: Sequence[Arrival]) -> dict[str, str]:
    """Maps each note's name and path to its id. A path wins over a name."""
    names = {key(arrival.note.name): arrival.note.id for arrival in arrivals}
    for path, note, _, _ in arrivals:
        bare = posixpath.splitext(path)[0]
        names.setdefault(key(posixpath.basename(bare)), note.id)
        names[key(bare)] = note.id
    return names


def _aliases(arrivals: Sequence[Arrival]) -> dict[str, str]:
    """The name that each alias stands for."""
    return {
        key(alias): arrival.note.name
        for arrival in arrivals
        for alias in arrival.note.property_text("aliases").split(",")
        if alias.strip()
    }


def _without_aliases(note: Note, names: Mapping[str, str], aliases: Mapping[str, str]) -> Note:
    """Rewrites each link by alias to use the note's name, with the alias as its words."""

    def by_name(link: re.Match[str]) -> str:
        target = link["target"].strip()
        if _among(names, target) or key(target) not in aliases:
            return link[0]
        return redirected(link, aliases[key(target)], link["words"] or target)[1]

    return note.but(**{page.value: WIKILINK.sub(by_name, note.page(page)) for page in NotePage})


def _with_links(note: Note, names: Mapping[str, str]) -> Note:
    """Points a note's links at the notes that were imported with it."""
    found = {key(target): _among(names, target) for text in note.texts for target in targets(text)}
    return note.but(
        links={name: note_id for name, note_id in found.items() if note_id} | note.links
    )


def _among(names: Mapping[str, str], target: str) -> str | None:
    return next(
        (names[key(reading)] for reading in readings(target) if key(reading) in names), None
    )


NOTES = Importer(msg("notes (Markdown)"), _recognises, _read, for_campaigns=True)
