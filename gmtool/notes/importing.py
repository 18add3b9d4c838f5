"""Reads Markdown files, such as an Obsidian vault, with their folders, links and pictures."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.records import Origin
from gmtool.core.refusals import Refused, validated
from gmtool.files.pictures import read_picture
from gmtool.files.text import decode
from gmtool.notes.actions import LONGEST_SIDE
from gmtool.notes.exporting import as_exported
from gmtool.notes.front_matter import DIGEST, ID, digest_of, from_file
from gmtool.notes.markdown import picture_key
from gmtool.notes.notes import Note, NotePage
from gmtool.notes.wikilinks import WIKILINK, is_picture, key, readings, targets, written

FORMAT = "markdown"

_SUFFIXES = (".md", ".markdown")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "contributing")
_LINK_TO_A_FILE = re.compile(
    r"(?<!!)\[([^\[\]\n]{0,400})\]\(<?(?![a-z]+:)([^()<>\n]{1,400}?\.md)(#[^()\n]{0,200})?>?\)"
)
_PICTURE = re.compile(
    r"!\[[^\[\]\n]{0,400}\]\((?:<([^<>\n]{1,400})>|([^()\s]{1,400}))[^()\n]{0,200}\)"
)


def notes_importer(*, takes_all: bool = False) -> Importer:
    """Unless it `takes_all`, it leaves alone the README that comes with a folder of other data."""

    def recognises(file: SourceFile) -> bool:
        stem, suffix = posixpath.splitext(posixpath.basename(file.name).lower())
        return suffix in _SUFFIXES and (takes_all or stem not in _ABOUT_THE_FOLDER)

    return Importer(msg("notes (Markdown)"), recognises, _read, for_campaigns=True)


def _read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch, stored = Batch(), view.all(Note)
    by_id = {one.id: one for one in stored}
    by_path = {one.origin.key: one for one in stored if one.origin}

    arrivals: dict[str, Note] = {}
    for done, file in enumerate(files):
        progress(done, len(files))
        path = _path_of(file)
        try:
            note, marks = _note(file, path, batch)
        except Refused as refusal:
            batch.skipped.append(Remark(file.name, refusal.message))
            continue

        twin = by_id.pop(marks[ID], None)
        if twin and (update := _update_of(view, twin, note, marks[DIGEST], batch)):
            arrivals[path] = update
        else:
            earlier = by_path.get(path)
            origin = Origin(format=FORMAT, file=file.name, key=path)
            arrivals[path] = note.but(id=earlier.id if earlier else note.id, origin=origin)

    names = _names(arrivals)
    for note in arrivals.values():
        if note in stored:
            continue

        among = {
            key(one): found
            for text in note.texts
            for one in targets(text)
            if (found := _among(names, one))
        }
        note = note.but(links=among | note.links).settled(view)
        if note.origin and note.origin.format == FORMAT and not note.origin.digests:
            batch.records.append(stamped(note, note.origin))
        else:
            batch.completed.append(note)
    return batch


def _update_of(view: View, twin: Note, note: Note, exported: str, batch: Batch) -> Note | None:
    """For a file that was exported from here. None if both it and its note have changed since."""
    current = as_exported(view, twin)
    if (
        digest_of(note.but(status=twin.status, folder=twin.folder, name=twin.name))
        in (digest_of(current), exported)
        or digest_of(note) == exported
    ):
        batch.unchanged.append(twin)
        return twin

    if digest_of(current) != exported:
        batch.warnings.append(
            Remark(twin.name, msg("It has changed both here and in its file, so both are kept."))
        )
        return None
    return note.but(id=twin.id, origin=twin.origin, status=twin.status, links=current.links)


def _path_of(file: SourceFile) -> str:
    """Within the folder or the zip that was chosen."""
    return file.name.partition("/")[2] or file.name


def _note(file: SourceFile, path: str, batch: Batch) -> tuple[Note, dict[str, str]]:
    folder, name = posixpath.split(path)
    content = decode(file.data)
    if "\0" in content:
        raise Refused(msg("This is not a text file."))

    values, marks = from_file(content, posixpath.splitext(name)[0])
    for page in filter(values.__contains__, NotePage):
        values[page] = _LINK_TO_A_FILE.sub(_as_wikilink, values[page])

    note = validated(Note, values | {"folder": folder[:LONGEST_NAME]})
    return note.but(pictures=dict(_pictures(file, note, batch))), marks


def _as_wikilink(link: re.Match[str]) -> str:
    return written(posixpath.splitext(posixpath.basename(unquote(link[2])))[0], link[1])


def _pictures(file: SourceFile, note: Note, batch: Batch) -> Iterator[tuple[str, str]]:
    text = "\n".join(note.texts)
    embedded = (one["target"] for one in WIKILINK.finditer(text) if is_picture(one))
    sources = (*embedded, *(one[1] or one[2] for one in _PICTURE.finditer(text)))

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


def _names(arrivals: Mapping[str, Note]) -> dict[str, str]:
    """The id of each note by its aliases, its name and, surest of all, its path."""
    names = {
        key(alias): one.id
        for one in arrivals.values()
        for alias in one.properties.get("aliases", "").split(",")
    }
    names |= {key(one.name): one.id for one in arrivals.values()}
    for path, note in arrivals.items():
        bare = posixpath.splitext(path)[0]
        names.setdefault(key(posixpath.basename(bare)), note.id)
        names[key(bare)] = note.id
    return names


def _among(names: Mapping[str, str], target: str) -> str | None:
    return next((names[key(one)] for one in readings(target) if key(one) in names), None)
