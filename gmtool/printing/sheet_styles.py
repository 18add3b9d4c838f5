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
    width: float
    height: float
    tight: bool
    """Asks the sheet to leave out what a reader can do without, such as lines to write on."""

    extras: frozenset[str] = frozenset()


Layout = Callable[[View, Any, Room], list["Piece"]]


class Flow(Enum):
    PAGE_EACH = auto()
    COLUMNS = auto()
    """The records follow one another down two columns."""

    TOGETHER = auto()
    """The layout is given all the records at once."""


@dataclass(frozen=True)
class SheetStyle:
    """A game lists its own in `printing.STYLES`. The first for a kind is its usual one."""

    id: str
    title: str
    """Marked for translation."""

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
    """Marked for translation."""

    kind: type[Record]
    appendix: Layout | None = None
    """Follows the sheet, on a page of its own. Without one, the sheet's layout adds the part."""

    is_usual: bool = False


class SheetOptions(NamedTuple):
    style: str = ""
    """Without one, each record gets its usual style, or columns where several share one."""

    extras: frozenset[str] | None = None
    """None for the usual ones."""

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
