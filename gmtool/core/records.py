"""Campaigns, and the records that they hold."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import is_
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from pydantic import Field, JsonValue

from gmtool.core.merge.both_texts import both_texts
from gmtool.core.messages import Message
from gmtool.core.models import Model, Name, new_id

if TYPE_CHECKING:
    from gmtool.core.actions import View


SHIPPED = "gmtool:"
"""Begins the id of each library entry that comes with the program."""


class Campaign(Model):
    """A campaign's own row. The shared library of each rule set is one too."""

    id: str = Field(default_factory=new_id)
    name: Name
    rule_set: str
    options: dict[str, JsonValue] = Field(default_factory=dict)
    is_library: bool = False
    deleted: bool = False


class Return(Model):
    """An edited export, as it was when it was last imported."""

    digests: dict[str, str]
    version: str = ""
    """Which copy it was: a hash of its path or, for a `.gmtool` file, when it was written."""


class Origin(Model):
    """What an import brought, so that the next one can tell its changes from the GM's."""

    format: str = ""
    file: str = ""
    location: str = ""
    """A hash of the file's whole path. Format 1 did not note it."""

    name: str = ""
    key: str = ""
    """The id that the file gives it, if any."""

    sources: tuple[str, ...] = ()
    """The books that it comes from, which tell namesakes apart."""

    digests: dict[str, str] = Field(default_factory=dict)
    texts: dict[str, str] = Field(default_factory=dict)
    """The file's own version of each text that the GM has changed too, as a base for merging."""

    returns: dict[str, Return] = Field(default_factory=dict)
    """The last few exports that came back edited, by a hash of their marks."""


class Part(Model):
    """An item of a record's `long_list`."""

    id: str

    def search_text(self) -> str:
        return ""


class Record(Model):
    """A versioned document. Each subclass is one kind."""

    kind: ClassVar[str]
    plural: ClassVar[str]
    title: ClassVar[str]
    """What a list of them is called, marked for translation."""

    other_names: ClassVar[tuple[str, ...]] = ()
    """What else a command may call the kind."""
    is_internal: ClassVar[bool] = False
    """Whether it only serves another record, so that no search finds it and nothing links to it."""

    is_played: ClassVar[bool] = False
    """Whether it is a fight or a game, whose fields only make sense together."""

    version: ClassVar[int] = 1
    listed: ClassVar[frozenset[str]] = frozenset()
    """The few fields that lists show, which are kept apart from the body."""

    bookkeeping: ClassVar[frozenset[str]] = frozenset({"origin"})
    """The fields that gmtool keeps for itself. Neither output nor an import looks at them."""

    long_list: ClassVar[str] = ""
    """A field that may hold thousands of `Part`s, which are then stored a row each."""

    refers_to: ClassVar[frozenset[str]] = frozenset()
    """The kinds whose deletion this one must hear of, through `forget`."""

    id: str = Field(default_factory=new_id, min_length=1)
    name: Name
    origin: Origin | None = None

    @classmethod
    def upgrade(cls, body: dict[str, Any], version: int) -> dict[str, Any]:
        """Turns a body of `version` into one of the next. A kind past version 1 overrides this."""
        raise ValueError(f"{cls.kind} has no upgrade from version {version}")

    def plain(self) -> dict[str, Any]:
        """Its fields as JSON, without its bookkeeping."""
        return self.model_dump(mode="json", exclude=set(self.bookkeeping))

    def as_listed(self) -> dict[str, Any]:
        """What lists show of it, as JSON."""
        return self.model_dump(mode="json", include=set(self.listed))

    def search_text(self) -> str:
        """What a search looks through, besides the name."""
        return ""

    def check_place(self, view: "View") -> None:
        """Refuses to be made in, or renamed within, a campaign where it does not belong."""

    def merged_field(self, field: str, new: Self) -> Any:
        """What a field that the GM has edited becomes when its file is imported again."""
        return getattr(self, field)

    @staticmethod
    def joined_text(base: str, ours: str, theirs: str) -> str:
        """One of its texts, with two edits that were made apart from each other."""
        return both_texts(base, ours, theirs)

    def for_a_player(self, view: "View") -> Self:
        """This record without what the GM alone may know. `GmNotes` fields are emptied apart."""
        return self

    def check_edit(self, fields: Collection[str]) -> None:
        """Refuses an edit of fields that would have no effect."""

    def settled(self, view: "View") -> Self:
        """This record as it is stored once it has been made or edited."""
        return self

    def check_delete(self) -> None:
        """Refuses to be deleted on its own."""

    def companions(self, view: "View") -> "list[Record]":
        """The records that exist only for this one's sake, and are deleted with it."""
        return []

    def references(self) -> "list[Place]":
        """The records that it cannot be used without. One of any of several kinds has no kind."""
        return []

    def forget(self, deleted: "Record") -> Self:
        """This record without its references to one that is being deleted."""
        return self

    def fresh(self) -> Self:
        """This record as a duplicate should start: without the traces of play."""
        return self

    def travelling(self) -> Self:
        """This record as it should arrive in another campaign."""
        return self

    def variant(self) -> Self:
        """This record as one that will stand beside it, and not in its place."""
        return self


@dataclass(frozen=True, slots=True)
class Entry:
    """A record as a list shows it, read without its body."""

    id: str
    name: str
    summary: dict[str, Any]
    in_library: bool = False


def differences(before: Sequence[Entry], after: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The entries that have gone, and those that have come. One that changed has done both."""
    start = _shared_length(before, after)
    end = _shared_length(reversed(before[start:]), reversed(after[start:]))
    old, new = before[start : len(before) - end], after[start : len(after) - end]

    staying = set(map(id, old)) & set(map(id, new))
    return [entry for entry in old if id(entry) not in staying], [
        entry for entry in new if id(entry) not in staying
    ]


def _shared_length(first: Iterable[Entry], other: Iterable[Entry]) -> int:
    """By identity, which is quick: a list gives the same entry until its record changes."""
    return sum(takewhile(bool, map(is_, first, other)))


class Found(NamedTuple):
    """A record of any kind, as a search or a link finds it."""

    id: str
    kind: str
    name: str
    in_library: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    """Where a step happened: a record, or a page such as the dice, which has no id."""

    kind: str
    id: str = ""

    @classmethod
    def of(cls, record: Record) -> "Place":
        return cls(record.kind, record.id)


class LoggedStep(NamedTuple):
    """A step of the history, as a log tells it."""

    action: str
    place: Place
    messages: tuple[Message, ...]


@dataclass(frozen=True)
class Asset:
    """A picture. Records hold only its id."""

    data: bytes

    @property
    def id(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def is_shipped(record_id: str) -> bool:
    return record_id.startswith(SHIPPED)
