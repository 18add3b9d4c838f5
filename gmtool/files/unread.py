"""Names the kinds of file that gmtool does not read, so that it can say what each one is."""

import posixpath
import re
from collections.abc import Collection

from gmtool.core.messages import Argument, Message, msg
from gmtool.core.translation import later
from gmtool.files.json_files import looks_like_json
from gmtool.files.tables import is_workbook
from gmtool.files.text import first_characters

_LEVELDB_PART = re.compile(r"CURRENT|LOCK|MANIFEST-\d+|\d{6,}\.(ldb|sst)")
_LEVELDB_LOG = re.compile(r"LOG(\.old)?|\d{6,}\.log")
_LEVELDB_END = bytes.fromhex("57fb808b247547db")
_LEVELDB_START = re.compile(rb"(?s).{7,40}?(leveldb\.Bytewise|!(actors|items|journal|folders)[!.])")

_OLD_OFFICE = later("an old or locked file of Word or Excel")
_BINARY_WORKBOOK = later("a binary workbook of Excel")
_LIBREOFFICE = later("a document or spreadsheet of LibreOffice")
_IWORK = later("a document of Pages or Numbers")
_ARCHIVE = later("an archive other than a zip")

_SPREADSHEETS = (_OLD_OFFICE, _BINARY_WORKBOOK, _LIBREOFFICE, _IWORK)

_BY_START = (
    (rb"%PDF-", later("a PDF")),
    (rb"\{\\rtf", later("a word processor’s document")),
    (rb"\xd0\xcf\x11\xe0", _OLD_OFFICE),
    (rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|\xfd7zXZ|BZh\d1AY", _ARCHIVE),
)
_BY_MEMBER = {
    "word/document.xml": later("a Word document"),
    "ppt/presentation.xml": later("a PowerPoint presentation"),
    "xl/workbook.bin": _BINARY_WORKBOOK,
    "META-INF/container.xml": later("an e-book"),
    "content.xml": _LIBREOFFICE,
    "Index/Document.iwa": _IWORK,
}
_BY_WORDS = (
    (("dndbeyond.com/",), later("a character of D&D Beyond")),
    (('"baseHitPoints"', '"classes"'), later("a character of D&D Beyond")),
    (('"attribs"', '"current"'), later("an export of Roll20")),
    (('"ObjectStates"',), later("a save of Tabletop Simulator")),
    (('"compatibility"', '"packs"'), later("the manifest of a Foundry VTT module")),
    (("<root", "dataversion="), later("an export of Fantasy Grounds")),
)
_JSON_START = re.compile(
    r"""\s*+(?:(?:```\w*+|//[^\n]*+|/\*.*?\*/)\s*+)*+(?:\[\s*+)*+(?:\{\s*+(?:["'}/]|\w+\s*:|\Z)|["\]/]|\Z)""",
    re.DOTALL,
)
_SNIFFED = 200_000


def not_read(what: Argument) -> Message:
    return msg("This is {what}, which gmtool does not read.", what=what)


def _refusal(kind: str) -> Message:
    """Says that a kind of file is not read, and what to do instead, if anything helps."""
    refusal = not_read(msg(kind))
    if kind in _SPREADSHEETS:
        return msg("{cause} Save a spreadsheet as XLSX or CSV, and import that.", cause=refusal)
    if kind == _ARCHIVE:
        return msg("{cause} Unpack it, and import the folder.", cause=refusal)
    return refusal


def leveldb_refusal() -> Message:
    return msg(
        "This is a LevelDB pack, such as Foundry VTT now makes, which gmtool does not read. "
        "In Foundry, import the pack into a world, right-click each actor or item, "
        "and choose Export Data. Then import those files."
    )


def leveldb_parts(names: Collection[str]) -> set[str]:
    """Picks out the files of LevelDB. A log counts only beside its other files."""
    parts = {name for name in names if _LEVELDB_PART.fullmatch(posixpath.basename(name))}
    folders = set(map(posixpath.dirname, parts))
    logs = (name for name in names if _LEVELDB_LOG.fullmatch(posixpath.basename(name)))
    return parts | {name for name in logs if posixpath.dirname(name) in folders}


def zipped_document(members: Collection[str]) -> Message | None:
    """The refusal of a zip that is really one document, such as Word's."""
    return next((_refusal(what) for part, what in _BY_MEMBER.items() if part in members), None)


def unread_binary(data: bytes) -> Message | None:
    """The refusal of a file whose first or last bytes show that no importer can read it."""
    if data.endswith(_LEVELDB_END) or (b"\0" in data[:20] and _LEVELDB_START.match(data)):
        return leveldb_refusal()
    if data.startswith(b"PK\x03\x04") and not is_workbook(data):
        return zipped_document([part for part in _BY_MEMBER if part.encode() in data])
    return next((_refusal(what) for start, what in _BY_START if re.match(start, data)), None)


def unread_text(data: bytes) -> Message | None:
    """The refusal of JSON or XML that no importer took, if it is a well-known program's."""
    start = first_characters(data, _SNIFFED).lstrip()
    if not start.startswith(("{", "[", "<")):
        return None
    found = (what for marks, what in _BY_WORDS if all(mark in start for mark in marks))
    return next((_refusal(what) for what in found), None)


def only_starts_like_json(name: str, data: bytes) -> bool:
    """Whether it is some other text that opens with a bracket or a comment, such as a log."""
    if name.lower().endswith((".json", ".csv", ".tsv")) or not looks_like_json(data):
        return False
    return not _JSON_START.match(first_characters(data, _SNIFFED))
