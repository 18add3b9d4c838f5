"""The ways in which a game's records can be printed as sheets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from gmtool.core.actions import View
from gmtool.core.messages import msg
from gmtool.core.names import resolve_title
from gmtool.core.records import Record
from gmtool.core.system import System

if TYPE_CHECKING:
    from gmtool.printing.flow import Piece


@dataclass(frozen=True)
class Room:
    """The space available to a sheet's layout, and the extras that it should include."""

    width: float
    height: float
    tight: bool
    """Asks the sheet to leave out what a reader can do without, such as lines to write on."""

    extras: frozenset[str] = frozenset()


Layout = Callable[[View, Any, Room], list["Piece"]]


class Flow(Enum):
    """How the records of a sheet style are arranged on pages."""

    PAGE_EACH = auto()
    COLUMNS = auto()
    """The records follow one another down two columns."""

    TOGETHER = auto()
    """The layout is given all the records at once."""


@dataclass(frozen=True)
class SheetStyle:
    """A way to print records as sheets.

    A game lists its own in `printing.STYLES`, and the first for a kind is its default.
    """

    id: str
    title: str
    """Its untranslated name."""

    kinds: tuple[type[Record], ...]
    layout: Layout
    flow: Flow = Flow.PAGE_EACH
    is_usual: Callable[[Any], bool] = lambda record: True
    """Whether a record is printed when none is named."""

    def usual_records(self, view: View) -> list[Record]:
        return [
            record for kind in self.kinds[:1] for record in view.all(kind) if self.is_usual(record)
        ]


@dataclass(frozen=True)
class Extra:
    """A part of a sheet that is printed on request. A game lists its own in `printing.EXTRAS`."""

    id: str
    title: str
    """Its untranslated name."""

    kind: type[Record]
    appendix: Layout | None = None
    """The layout of its own page after the sheet. Without one, the sheet's layout adds it."""

    is_usual: bool = False


class SheetOptions(NamedTuple):
    """The user's choices for printing sheets."""

    style: str = ""
    """The style's id.

    If empty, records get their default style, or columns if there are several.
    """

    extras: frozenset[str] | None = None
    """The ids of the extras to print, or None for the default ones."""

    low_ink: bool = False


def styles_of(system: System) -> Sequence[SheetStyle]:
    styles: Sequence[SheetStyle] = system.part("printing", "STYLES")
    return styles


def extras_of(system: System) -> Sequence[Extra]:
    extras: Sequence[Extra] = system.part("printing", "EXTRAS")
    return extras


def find_style(system: System, query: str) -> SheetStyle:
    styles = {style.id: style for style in styles_of(system)}
    titles = {key: style.title for key, style in styles.items()}
    return styles[resolve_title(query, titles, msg("styles of sheet"))]


def sheet_kinds(system: System) -> list[type[Record]]:
    return list(dict.fromkeys(kind for style in styles_of(system) for kind in style.kinds))
