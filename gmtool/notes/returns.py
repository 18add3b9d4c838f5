"""Compares an exported Markdown file with its note, field by field."""

import hashlib

from gmtool.core.merging import (
    Comparison,
    Digests,
    base_in,
    compare,
    digest,
    export_mark,
    last_returned,
)
from gmtool.core.refusals import validated
from gmtool.notes.front_matter import from_file, to_file
from gmtool.notes.notes import Note, NotePage

CONTENT = frozenset({"type", "tags", "properties", "resolved", "day", "xp", *NotePage})
PLACE = frozenset({"name", "folder"})


def marked_file(exported: Note, stem: str, directory: str) -> str:
    path = {"file": digest(stem), "directory": digest(directory)}
    return to_file(exported, stem, export_mark({**read_back(exported, stem), **path}))


def read_back(exported: Note, stem: str) -> Digests:
    """The digests of a note as its file will be read."""
    values, _ = from_file(to_file(exported, stem), stem)
    return file_digests(validated(Note, values | {"folder": exported.folder}))


def file_digests(note: Note) -> Digests:
    """An editor may add or drop the blank at the end of a text."""
    values = note.model_dump(mode="json", include={*CONTENT, *PLACE})
    return {
        key: digest(value.rstrip() if key in list(NotePage) else value)
        for key, value in values.items()
    }


def was_written_as(stem: str, mark: str) -> bool:
    return bool(base_in(mark, {"file": digest(stem)}, {}))


def was_written_in(directory: str, mark: str) -> bool:
    return bool(base_in(mark, {"directory": digest(directory)}, {}))


def compare_with_file(exported: Note, stem: str, read: Note, mark: str) -> Comparison:
    ours, theirs = read_back(exported, stem), file_digests(read)
    bases = _format_1_bases(exported, read, mark) if "-" in mark else [base_in(mark, ours, theirs)]
    return compare(ours, theirs, [*bases, *last_returned(exported, mark)])


def _format_1_bases(exported: Note, read: Note, mark: str) -> list[Digests]:
    """Its mark has one digest of all the content, and one of the name and folder."""
    agreed = (*mark.split("-"), *(exported.origin.sources if exported.origin else ()))

    def is_agreed(note: Note, fields: frozenset[str]) -> bool:
        written = note.model_dump_json(include=set(fields)).encode()
        return hashlib.blake2s(written, digest_size=6).hexdigest() in agreed

    bases: list[Digests] = [
        {key: value for key, value in file_digests(note).items() if key in fields}
        for note in (exported, read)
        for fields in (CONTENT, PLACE)
        if is_agreed(note, fields)
    ]

    # It wrote its own type over one that the note had among its properties.
    if read.properties == {
        key: value for key, value in exported.properties.items() if key != "type"
    }:
        bases.append({"properties": file_digests(read)["properties"]})
    return bases
