"""Reads single values from Foundry's documents, whichever version of it wrote them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.importers.swa.values import Reading, figure, text

_DECIMAL = re.compile(r"[+-]?\d{1,12}([.,]\d+)?")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0)[,. ](?=\d{3}(?!\d))")


def at(value: Any, *paths: str) -> Any:
    """The value at the first of some dotted paths that has one."""
    for path in paths:
        found = value
        for key in path.split("."):
            found = found.get(own_key(found, key)) if isinstance(found, dict) else None
        if found is not None:
            return found
    return None


def own_key(values: dict[str, Any], key: str) -> str:
    """A key as an object spells it: the two systems differ in their capitals."""
    if key in values:
        return key
    if key.lower() in values:
        return key.lower()
    return key.capitalize() if key.capitalize() in values else key


def bare(value: Any) -> Any:
    """A value without the `{value, label, …}` that StarWarsFFG wraps it in."""
    return value.get("value") if isinstance(value, dict) else value


def listed(value: Any) -> list[dict[str, Any]]:
    """The objects in a list, which Foundry sometimes saves as an object with a key for each."""
    values = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [item for item in values if isinstance(item, dict)]


def is_on(value: Any) -> bool:
    return text(bare(value)).lower() in ("true", "yes", "on", "1")


def rounded(value: Any, field: str) -> int | None:
    """Reads a number, even one typed as `1,500` or `2.5`. A blank is None; the rest is refused."""
    value = bare(value)
    written = _THOUSANDS.sub("", value.strip()) if isinstance(value, str) else text(value)
    if _DECIMAL.fullmatch(written):
        return round(float(written.replace(",", ".")))
    return figure(value, field)


@dataclass(frozen=True)
class Document:
    """An actor, an item or anything else that Foundry saves."""

    whole: dict[str, Any]

    @property
    def name(self) -> str:
        return " ".join(text(self.whole.get("name")).split())[:LONGEST_NAME]

    @property
    def type(self) -> str:
        return text(self.whole.get("type")).lower().replace("armour", "armor")

    @property
    def id(self) -> str:
        return text(self.whole.get("_id"))

    @property
    def system(self) -> dict[str, Any]:
        """Its figures, which were under `data` before Foundry 10."""
        found = self.whole.get("system") or self.whole.get("data")
        return found if isinstance(found, dict) else {}

    def items(self, *types: str) -> list["Document"]:
        """The named items of an actor: those of some types, or else all."""
        held = map(Document, listed(self.whole.get("items")))
        return [item for item in held if item.name and (not types or item.type in types)]

    def inner(self, path: str) -> list["Document"]:
        """The items that an item holds, such as a weapon's attachments."""
        return [item for item in map(Document, listed(self.get(path))) if item.name]

    def get(self, *paths: str) -> Any:
        return at(self.system, *paths)

    def word(self, *paths: str) -> str:
        return text(bare(self.get(*paths)))

    def number(self, *paths: str) -> int | None:
        return rounded(self.get(*paths), paths[0])

    def amount(self, *paths: str) -> int:
        """A number that is never negative, and 0 if it is missing."""
        return max(0, self.number(*paths) or 0)


class FoundryReading(Reading):
    """Collects the warnings about one record, and the texts that go into its GM's notes."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []

    def note(self, *parts: object) -> None:
        line = ": ".join(str(part) for part in parts if part)
        if line and line not in self.notes:
            self.notes.append(line)

    @contextmanager
    def sparing(self, item: Document) -> Iterator[None]:
        """Keeps a faulty item in the notes, so that it does not cost its owner."""
        try:
            yield
        except Refused as refusal:
            self.note(item.name, text(item.system))
            self.warn(
                msg(
                    "{item} could not be read, and was kept in the notes. {cause}",
                    item=item.name,
                    cause=refusal.message,
                )
            )
