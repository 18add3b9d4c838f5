"""Campaigns, and the records that they hold."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import is_
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from pydantic import Field, JsonValue

from gmtool.core.merge.both_texts import both_texts
from gmtool.core.messages import Message, msg
from gmtool.core.models import Model, Name, new_id
from gmtool.core.names import slug
from gmtool.core.refusals import Refused

if TYPE_CHECKING:
    from gmtool.core.actions import View


SHIPPED = "gmtool:"
"""The prefix of the id of each library entry that comes with the program."""


class Campaign(Model):
    """A campaign's name, rule set and options. Each rule set's shared library is one too."""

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
    """Where an imported record came from and what it held then, for merging the next import."""

    format: str = ""
    file: str = ""
    location: str = ""
    """A hash of the file's full path. It is empty in data of format 1."""

    name: str = ""
    key: str = ""
    """The id that the file gives it, if any."""

    sources: tuple[str, ...] = ()
    """The books that it comes from, which tell apart records of the same name."""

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
    """The base class of all that a campaign stores. Each subclass is one kind of record."""

    kind: ClassVar[str]
    plural: ClassVar[str]
    title: ClassVar[str]
    """What a list of them is called, marked for translation."""

    other_names: ClassVar[tuple[str, ...]] = ()
    """Other names that a command accepts for the kind."""
    is_internal: ClassVar[bool] = False
    """Whether it only serves another record, so that no search finds it and nothing links to it."""

    is_played: ClassVar[bool] = False
    """Whether it is a fight or a game, whose fields only make sense together."""

    version: ClassVar[int] = 1
    listed: ClassVar[frozenset[str]] = frozenset()
    """The few fields that lists show, which are kept apart from the body."""

    bookkeeping: ClassVar[frozenset[str]] = frozenset({"origin"})
    """The fields that gmtool keeps for itself. Neither output nor an import looks at them."""

    prized: ClassVar[frozenset[str]] = frozenset()
    """If it names any fields, namesakes from two sources are twins, and lists show only one.

    That is the one with more of these fields.
    """
    long_list: ClassVar[str] = ""
    """The name of a field that may hold thousands of `Part`s, stored a row each."""

    refers_to: ClassVar[frozenset[str]] = frozenset()
    """The kinds that it refers to. Deleting a record of one of them calls `forget`."""

    id: str = Field(default_factory=new_id, min_length=1)
    name: Name
    origin: Origin | None = None

    @classmethod
    def upgrade(cls, body: dict[str, Any], version: int) -> dict[str, Any]:
        """Turns a body of `version` into one of the next. A kind past version 1 overrides this."""
        raise ValueError(f"{cls.kind} has no upgrade from version {version}")

    @classmethod
    def title_in(cls, rule_set: str) -> Message:
        """The kind's title, in the words of one rule set."""
        return msg(cls.title)

    @classmethod
    def shipped_names(cls, record_id: str) -> Iterable[str]:
        """The names, in every language, of a record that comes with its game."""
        return ()

    @staticmethod
    def twin_name(name: str) -> str:
        """What the names of twins have in common, however each source spells them."""
        return slug(name)

    @classmethod
    def twin_key(cls, entry: "Entry") -> str:
        """What twins have in common. By default that is their `twin_name`."""
        return cls.twin_name(entry.name)

    def plain(self) -> dict[str, Any]:
        """Returns its fields as JSON, without the `bookkeeping` ones."""
        return self.model_dump(mode="json", exclude=set(self.bookkeeping))

    def as_listed(self) -> dict[str, Any]:
        """Returns the fields that lists show, as JSON."""
        return self.model_dump(mode="json", include=set(self.listed))

    def search_text(self) -> str:
        """Returns the text that a search looks through, besides the name."""
        return ""

    def check_place(self, view: "View") -> None:
        """Raises `Refused` if it may not be created or renamed in this campaign."""

    def merged_field(self, field: str, new: Self) -> Any:
        """Merges a field that both the GM and the file changed. By default the GM's value stays."""
        return getattr(self, field)

    @staticmethod
    def joined_text(base: str, ours: str, theirs: str) -> str:
        """Merges two independent edits of one of its texts."""
        return both_texts(base, ours, theirs)

    def for_a_player(self, view: "View") -> Self:
        """Returns a copy without the GM's secrets. `GmNotes` fields are emptied elsewhere."""
        return self

    def check_edit(self, fields: Collection[str]) -> None:
        """Refuses an edit of fields that would have no effect."""

    def check_values(self, before: "Record | None") -> None:
        """Refuses values that have the right shape but make no sense, when it is made or edited."""

    def settled(self, view: "View") -> Self:
        """Returns the record as it should be stored after being created or edited."""
        return self

    def check_delete(self) -> None:
        """Raises `Refused` if it may not be deleted on its own."""

    def companions(self, view: "View") -> "list[Record]":
        """Returns the records that belong to this one, and are deleted with it."""
        return []

    def references(self) -> "list[Place]":
        """Returns the records that it depends on. The kind is empty where it could be several."""
        return []

    def forget(self, deleted: "Record") -> Self:
        """Returns a copy without its references to a record that is being deleted."""
        return self

    def created(self) -> Self:
        """The record as it is first stored, when the user has just made it."""
        return self

    def fresh(self) -> Self:
        """Returns a copy without the state of play, as a duplicate should start."""
        return self

    def travelling(self) -> Self:
        """Returns the record as it should be when copied to another campaign."""
        return self

    def variant(self) -> Self:
        """Returns a copy to be kept beside the original, rather than replace it."""
        return self


@dataclass(frozen=True, slots=True)
class Entry:
    """A record as a list shows it, read without its body."""

    id: str
    name: str
    summary: dict[str, Any]
    in_library: bool = False


def differences(before: Sequence[Entry], after: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Returns the entries removed and the entries added. A changed entry is in both."""
    start = _shared_length(before, after)
    end = _shared_length(reversed(before[start:]), reversed(after[start:]))
    old, new = before[start : len(before) - end], after[start : len(after) - end]

    staying = set(map(id, old)) & set(map(id, new))
    return [entry for entry in old if id(entry) not in staying], [
        entry for entry in new if id(entry) not in staying
    ]


def _shared_length(first: Iterable[Entry], other: Iterable[Entry]) -> int:
    """Counts the equal leading entries. An unchanged entry is the same object, so `is` will do."""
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


class Asset(NamedTuple):
    """A stored picture. Records hold only its id."""

    data: bytes

    @property
    def id(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def is_shipped(record_id: str) -> bool:
    return record_id.startswith(SHIPPED)


def require_campaign(view: "View") -> None:
    """Refuses a record that has no place in a library."""
    if view.campaign.is_library:
        raise Refused(msg("It belongs in a campaign, not in a library."))


def refuse_played(edited: Iterable[str], played: Collection[str]) -> None:
    """Refuses an edit of any of the fields that only play changes."""
    for name in edited:
        if name in played:
            raise Refused(msg("“{field}” changes through play, and cannot be set.", field=name))
