"""Compares an exported Markdown file with its note, field by field."""

import hashlib

from gmtool.core.merge.three_way import (
    Comparison,
    Digests,
    base_in,
    bases_of,
    compare,
    digest,
    export_mark,
    last_return,
)
from gmtool.core.refusals import validated
from gmtool.notes.front_matter import from_file, to_file
from gmtool.notes.notes import Note, NotePage

CONTENT = frozenset({"type", "tags", "properties", "resolved", "day", "xp", *NotePage})
PLACE = frozenset({"name", "folder"})


def marked_file(exported: Note, stem: str, directory: str) -> str:
    path = {"file": digest(stem), "directory": digest(directory)}
    return to_file(exported, stem, export_mark({**read_back(exported, stem), **path}, exported))


def read_back(exported: Note, stem: str) -> Digests:
    """The digests of a note as its file will be read."""
    values, _ = from_file(to_file(exported, stem), stem)
    return file_digests(validated(Note, values | {"folder": exported.folder}))


def file_digests(note: Note) -> Digests:
    """Hashes a note's fields, ignoring trailing whitespace, which editors add and drop."""
    values = note.model_dump(mode="json", include={*CONTENT, *PLACE})
    return {
        key: digest(value.rstrip() if key in list(NotePage) else value)
        for key, value in values.items()
    }


def was_written_as(stem: str, mark: str) -> bool:
    return bool(base_in(mark, {"file": digest(stem)}, {}))


def was_written_in(directory: str, mark: str) -> bool:
    return bool(base_in(mark, {"directory": digest(directory)}, {}))


def is_unedited(read: Note, mark: str) -> bool:
    """Whether a file still says what it was exported with."""
    return base_in(mark, {}, file_digests(read)).keys() >= CONTENT


def compare_with_file(
    exported: Note, stem: str, read: Note, mark: str, location: str = ""
) -> Comparison:
    ours, theirs, last = read_back(exported, stem), file_digests(read), last_return(exported, mark)
    if "-" in mark:
        bases = [*_format_1_bases(exported, read, mark), *([last.digests] if last else [])]
    else:
        bases = bases_of(base_in(mark, ours, theirs), last, location)
    return compare(ours, theirs, bases)


def _format_1_bases(exported: Note, read: Note, mark: str) -> list[Digests]:
    """Finds the bases for a mark of format 1, which hashes the content and the path as wholes."""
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
