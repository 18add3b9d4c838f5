"""Actions: pure functions that read a campaign and return the changes to store.

Every write to a campaign goes through one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import chain, product
from pkgutil import walk_packages
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from gmtool.core.messages import Message, msg, series
from gmtool.core.models import Model
from gmtool.core.names import fold, resolve, slug, words
from gmtool.core.records import Asset, Campaign, Entry, Found, LoggedStep, Place, Record
from gmtool.core.roller import Roller

if TYPE_CHECKING:
    from gmtool.core.system import System

A = TypeVar("A", bound=Model)
R = TypeVar("R", bound=Record)

_SHORTEST_MENTION = 3
"""The shortest query that searches a record's text.

Shorter ones would match nearly every record.
"""


class View(ABC):
    """Read access to one campaign, and through `library` to its rule set's shared library."""

    campaign: Campaign
    system: "System"

    @property
    @abstractmethod
    def library(self) -> "View | None":
        """The shared library, or None when this view is of the library itself."""

    @abstractmethod
    def get(self, kind: type[R], record_id: str) -> R | None: ...

    @abstractmethod
    def all(self, kind: type[R]) -> list[R]:
        """Returns every record of a kind, sorted by name."""

    @abstractmethod
    def entries(self, kind: type[Record]) -> list[Entry]:
        """Returns the id, name and summary of every record of a kind, sorted by name."""

    @abstractmethod
    def twins(self, kind: type[Record]) -> Mapping[str, str]:
        """The ids of the records that lists leave out, each with that of its fuller twin."""

    @abstractmethod
    def mentions(self, kind: type[Record], text: str) -> set[str]:
        """Full-text search: the ids of the records that match each word of `text` as a prefix."""

    @abstractmethod
    def located(self, ids: Collection[str]) -> list[Found]:
        """Looks up records of any kind by id. Ids that do not exist are left out."""

    @abstractmethod
    def called(self, name: str) -> list[Found]:
        """Looks up records of any kind by name, ignoring case, accents and punctuation."""

    @abstractmethod
    def between(self, place: Place, opens: str, closes: str) -> list[list[LoggedStep]]:
        """Returns each run of history from an `opens` action at a place to the next `closes`."""

    @abstractmethod
    def earlier(self, record: R) -> Iterator[R]:
        """Yields a record's earlier versions, newest first, as far back as undo reaches."""

    @abstractmethod
    def was_deleted(self, record_id: str) -> bool:
        """Whether the last step that touched a record deleted it, as far back as undo reaches."""

    @abstractmethod
    def asset(self, asset_id: str) -> bytes | None: ...

    @abstractmethod
    def forbid(self, reason: Message) -> None:
        """Raises `Refused` for a broken game rule.

        If the GM has overruled it, it is logged instead.
        """

    @abstractmethod
    def staged(self, records: Iterable[Record]) -> "View":
        """This view as it will be once some records are written, for one action after another."""

    def scopes(self) -> list["View"]:
        """The views to look in, by priority: this campaign, then its library."""
        return [self] if self.library is None else [self, self.library]

    def listed(self, kind: type[Record]) -> list[Entry]:
        """The entries as a user is shown them: of twins from two sources, only the fuller."""
        entries, twins = self.entries(kind), self.twins(kind)
        return [entry for entry in entries if entry.id not in twins] if twins else entries

    def all_listed(self, kind: type[R]) -> list[R]:
        """The records that `listed` has the entries of."""
        twins = self.twins(kind)
        return [record for record in self.all(kind) if record.id not in twins]

    def twins_anywhere(self, kind: type[Record]) -> dict[str, str]:
        """Like `twins`, with the library too."""
        return {key: shown for scope in self.scopes() for key, shown in scope.twins(kind).items()}

    def search(
        self, kind: type[Record], text: str, among: Sequence[Entry] | None = None
    ) -> list[Entry]:
        """Searches the records of a kind.

        Matches in the name come before matches in the text. It searches the campaign and its
        library, or only the entries in `among` if that is given.
        """
        if among is None:
            among = list(chain.from_iterable(scope.listed(kind) for scope in self.scopes()))
        wanted = words(text)
        if not wanted:
            return list(among)

        named = [(slug(entry.name), entry) for entry in among]
        for word in wanted:
            named = [pair for pair in named if word in pair[0]]

        phrase = "_".join(wanted)
        whole = f"_{phrase}_"
        named.sort(
            key=lambda pair: (
                whole not in f"_{pair[0]}_",
                whole not in f"_{pair[0]}_" and not pair[0].startswith(phrase),
                len(pair[0]),
            )
        )
        found = [entry for _, entry in named]
        if len(phrase) < _SHORTEST_MENTION:
            return found

        mentioning = {key for scope in self.scopes() for key in scope.mentions(kind, text)}
        mentioning.difference_update(entry.id for entry in found)
        in_texts = [entry for entry in among if entry.id in mentioning]
        if len(in_texts) < len(mentioning) and (twins := self.twins_anywhere(kind)):
            # A match in a twin counts for the record that stands for it.
            mentioning |= {twins[key] for key in mentioning & twins.keys()}
            mentioning.difference_update(entry.id for entry in found)
            in_texts = [entry for entry in among if entry.id in mentioning]
        return found + in_texts

    def find(self, kind: type[R], query: str) -> R:
        """Returns the campaign's own record with this id or name, or raises `Refused`."""
        return _find([self], [kind], query)

    def find_anywhere(self, kind: type[R], query: str) -> R:
        """Like `find`, with the library too. Of two equal names, the campaign's wins."""
        return _find(self.scopes(), [kind], query)

    def find_among(self, kinds: Sequence[type[R]], query: str) -> R:
        return _find(self.scopes(), kinds, query)


def _find(scopes: Sequence[View], kinds: Sequence[type[R]], query: str) -> R:
    for scope, kind in product(scopes, kinds):
        if record := scope.get(kind, query):
            return record

    entries: list[Entry] = []
    for scope in scopes:
        nearer = {entry.name for entry in entries}
        entries += [
            entry for kind in kinds for entry in scope.listed(kind) if entry.name not in nearer
        ]

    named = [entry for entry in entries if fold(entry.name) == fold(query)]
    if meant := _standing_for(scopes, kinds, query, named):
        return _find(scopes, kinds, meant)

    what = series((msg(kind.title) for kind in kinds), " / ")
    return _find(scopes, kinds, resolve(query, entries, what).id)


def _standing_for(
    scopes: Sequence[View], kinds: Sequence[type[Record]], name: str, named: Sequence[Entry]
) -> str | None:
    """The id of the record that stands for a twin of this name, if that settles what it means.

    `named` are the listed entries of the name. One that is alone, or the campaign's own, wins.
    """
    if len(named) == 1:
        return None
    for scope, kind in product(scopes, kinds):
        twins = scope.twins(kind)
        hidden = (entry for entry in scope.entries(kind) if entry.id in twins) if twins else ()
        if twin := next((entry for entry in hidden if fold(entry.name) == fold(name)), None):
            is_shadowed = any(twin.in_library and not entry.in_library for entry in named)
            return None if is_shadowed else twins[twin.id]
    return None


@dataclass(frozen=True)
class Outcome:
    """The result of an action: the records to store or delete, and the lines to log.

    An outcome that changes nothing and logs nothing adds no step to the history.
    """

    label: Message
    """Names the step in a few words, as in "Undo: 2 strain to Maren"."""

    put: tuple[Record, ...] = ()
    delete: tuple[Record, ...] = ()
    campaign: Campaign | None = None
    assets: tuple[Asset, ...] = ()
    log: tuple[Message, ...] = ()
    place: Place | None = None
    """The place whose log gets the step, and which undo opens. By default, the first record's."""

    merge_key: str = ""
    """Steps with the same key in quick succession merge into one, as when typing in a field."""

    result: dict[str, Any] = field(default_factory=dict)
    """JSON for the caller, such as the id of a new record."""


@dataclass(frozen=True)
class Action(Generic[A]):
    """A named way to change a campaign, with the model of its arguments."""

    name: str
    summary: str
    arguments: type[A]
    run: Callable[[View, A, Roller], Outcome]

    def __call__(self, **fields: Any) -> "Call":
        """Builds a `Call` from keyword arguments, which mypy checks. Nothing runs yet."""
        return Call(self, fields)

    def given(self, arguments: A) -> "Call":
        """Builds a `Call` from an argument model that already exists."""
        return Call(self, arguments.model_dump())


class Call(NamedTuple):
    """An action with its arguments. They are validated when it is performed."""

    action: Action[Any]
    args: Mapping[str, object]


def action(name: str, summary: str) -> Callable[[Callable[[View, A, Roller], Outcome]], Action[A]]:
    """Declares an action. The annotation of its `args` says which arguments it takes."""

    def declare(run: Callable[[View, A, Roller], Outcome]) -> Action[A]:
        return Action(name, summary, run.__annotations__["args"], run)

    return declare


def actions_under(package: str) -> tuple[Action[Any], ...]:
    """The actions in all the modules of a package."""
    modules = walk_packages(import_module(package).__path__, f"{package}.")
    return actions_in(*(import_module(module.name) for module in modules))


@cache
def actions_in(*modules: ModuleType) -> tuple[Action[Any], ...]:
    found = (value for module in modules for value in vars(module).values())
    return tuple({value.name: value for value in found if isinstance(value, Action)}.values())
