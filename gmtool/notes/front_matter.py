"""Converts a note to and from a Markdown file: YAML front matter, its text, and any recaps."""

import datetime
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import fold, slug
from gmtool.core.translation import LANGUAGES, template, tr
from gmtool.notes.notes import MOST_XP, Note, NotePage, NoteType, Stage

ID, DIGEST = "gmtool-id", "gmtool-digest"

_FRONT = re.compile(
    r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE
)
_RECAP = re.compile(r"\n{1,2}<!-- (recap|players_recap) -->\n")
_INLINE_TAG = re.compile(r"(?<!\S)#([^\W\d_][\w/-]*)")
_LONGEST_FRONT = 100_000
_ALSO = {"sesion": "session", "location": "place", "quest": "thread", "personaje": "npc"}
_OURS = "gmtool-"
_NAMES = {"type": ("type", "tipo"), "tags": ("tags", "tag"), "date": ("date", "fecha")}
_KEPT_AS_WRITTEN = ("type", "date")

Properties = dict[str, str | tuple[str, ...]]


class Marks(NamedTuple):
    """The note's id and content hashes, which an export writes into the front matter."""

    id: str = ""
    mark: str = ""


def to_file(note: Note, stem: str, mark: str = "") -> str:
    """Writes a note as Markdown. A key that clashes with a user's property gets `gmtool-`."""
    import yaml

    is_session = note.type is NoteType.SESSION
    own = {
        "title": note.name if note.name != stem else None,
        "type": note.type.value,
        "tags": list(note.tags),
        "status": note.status.value if is_session else note.resolved and "resolved",
        "date": note.day,
        "xp": note.xp,
    }
    values: dict[str, object] = dict(note.properties)
    for name, value in own.items():
        if not any(fold(written) in _NAMES.get(name, (name,)) for written in note.properties):
            values |= {name: value} if value else {}
        elif not (name == "type" and _says_its_type(note)):
            values[_OURS + name] = value or ""
    front = yaml.safe_dump(
        values | {ID: note.id, DIGEST: mark}, allow_unicode=True, sort_keys=False
    )

    recaps = (
        f"\n\n<!-- {page} -->\n{note.page(page)}" for page in list(NotePage)[1:] if note.page(page)
    )
    return f"---\n{front}---\n{note.text}{''.join(recaps)}"


def from_file(content: str, stem: str) -> tuple[dict[str, Any], Marks]:
    """Reads a Markdown file into a note's values, and the marks that an export left in it.

    Front matter that cannot be read stays in the text, and what has no field is kept as a property.
    """
    front, body = _split(content.replace("\r\n", "\n").replace("\r", "\n"))
    marks = Marks(_as_text(front.pop(ID, "")), _as_text(front.pop(DIGEST, "")))

    def taken(name: str, reader: Callable[[str], Any]) -> Any:
        """Reads one key. If we would write its value differently, it also stays a property."""
        if _OURS + name in front:
            with suppress(KeyError, ValueError):
                return reader(_as_text(front.pop(_OURS + name)))
            return None

        for written in [key for key in front if fold(key) in _NAMES.get(name, (name,))]:
            with suppress(KeyError, ValueError):
                text = _as_text(front[written])
                value = reader(text)
                if name not in _KEPT_AS_WRITTEN or (fold(written), fold(text)) == (
                    name,
                    str(value),
                ):
                    del front[written]
                return value
        return None

    is_ours = bool(marks.id)
    pages = _pages(body) if is_ours else {"text": body}
    tags = taken("tags", partial(_tags, is_ours=is_ours)) or []
    status = taken("status", _status)
    values = {
        "name": ((taken("title", str) if is_ours else None) or stem).strip()[:LONGEST_NAME]
        or tr("Unnamed"),
        "type": taken("type", _type),
        "tags": tags if is_ours else [*tags, *_INLINE_TAG.findall(body)],
        "status": status if status in list(Stage) else None,
        "resolved": status == "resolved",
        "day": taken("date", lambda text: datetime.datetime.fromisoformat(text).date()),
        "xp": taken("xp", _xp),
        "properties": front,
        **pages,
    }
    return {name: value for name, value in values.items() if value is not None}, marks


def _says_its_type(note: Note) -> bool:
    """Whether a property such as `type: location` would be read as the type that it has."""
    for name in (name for name in note.properties if fold(name) in _NAMES["type"]):
        with suppress(ValueError):
            return _type(note.property_text(name)) is note.type
    return note.type is NoteType.NOTE


def _pages(body: str) -> dict[str, str]:
    text, *recaps = _RECAP.split(body)
    pages = {"text": text}
    for page, words in zip(recaps[::2], recaps[1::2], strict=True):
        pages[page] = f"{pages[page]}\n\n{words}" if page in pages else words
    return pages


def _as_text(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else ", ".join(value)


def _split(content: str) -> tuple[Properties, str]:
    """Splits off the front matter. All values stay text, so `no` and `1.10` are not altered."""
    import yaml

    match = _FRONT.match(content)
    if match and len(match[1]) <= _LONGEST_FRONT:
        with suppress(yaml.YAMLError, RecursionError):
            front = yaml.load(match[1], yaml.BaseLoader) or {}
            if isinstance(front, dict) and all(map(_is_flat, front.values())):
                flat = {
                    name: value if isinstance(value, str) else tuple(value)
                    for name, value in front.items()
                }
                return flat, content[match.end() :]
    return {}, content


def _is_flat(value: object) -> bool:
    return isinstance(value, str) or (
        isinstance(value, list) and all(isinstance(item, str) for item in value)
    )


def _tags(text: str, *, is_ours: bool = False) -> list[str]:
    return text.split(",") if is_ours or "," in text else text.split()


def _type(text: str) -> NoteType:
    spellings = {
        slug(template(note_type.label.text, code=code)): note_type.value
        for note_type in NoteType
        for code in LANGUAGES
    }
    return NoteType((spellings | _ALSO).get(slug(text), slug(text)))


def _status(text: str) -> str:
    """Reads a status. "Running" becomes "planned", because a file has no log."""
    return {"planned": "planned", "running": "planned", "played": "played", "resolved": "resolved"}[
        slug(text)
    ]


def _xp(text: str) -> int:
    if not 0 <= int(text) <= MOST_XP:
        raise ValueError(text)
    return int(text)
