"""Documents that a game puts together itself, out of cards and sheets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gmtool.core.actions import View
from gmtool.core.imports import Progress
from gmtool.core.records import Record
from gmtool.core.system import System
from gmtool.core.translation import later
from gmtool.notes.notes import Note
from gmtool.notes.sessions import next_session
from gmtool.printing.cards.options import CardOptions
from gmtool.printing.document import Printed
from gmtool.printing.packets import gms_packet, players_packet

KIT_OPTIONS = ("paper", "backs", "offset_x", "offset_y", "low_ink")
"""The names of the card options that apply to a kit."""


@dataclass(frozen=True)
class Kit:
    """A whole document that is built from records. A game lists its own in `printing.KITS`."""

    id: str
    title: str
    """Its untranslated name."""
    kind: type[Record]
    usual_records: Callable[[View], Sequence[Record]]
    pdf: Callable[[View, Sequence[Any], CardOptions, Progress], Printed]
    has_backs: bool = True


def kits_of(system: System) -> Sequence[Kit]:
    """Returns a game's own kits, without the shared `PACKETS`."""
    kits: Sequence[Kit] = system.part("printing", "KITS")
    return kits


def _coming(view: View) -> list[Note]:
    return list(filter(None, [next_session(view)]))


PACKETS = (
    Kit("packet", later("Game session packet"), Note, _coming, gms_packet, has_backs=False),
    Kit("players", later("Players’ packet"), Note, _coming, players_packet, has_backs=False),
)
