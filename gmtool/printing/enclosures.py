"""What a game puts into the packet of a game session, besides the notes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gmtool.core.actions import View
from gmtool.core.records import Record
from gmtool.core.system import System
from gmtool.decks.feeds import CardSource
from gmtool.printing.sheet_styles import SheetStyle


class Sheets(NamedTuple):
    style: SheetStyle
    records: Sequence[Record] = ()


class Cards(NamedTuple):
    source: CardSource
    records: Sequence[Record]


Enclosure = Sheets | Cards


@dataclass(frozen=True)
class PacketPlan:
    """A game gives its own as `printing.PACKET`."""

    for_a_fight: Callable[[View, Any], Sequence[Enclosure]] = lambda view, fight: ()

    for_others: Callable[[View, Sequence[Record], Sequence[Any]], Sequence[Enclosure]] = (
        lambda view, linked, fights: ()
    )
    """For the other records that the notes link to, where those fights do not bring them."""

    for_everyone: Callable[[View], Sequence[Enclosure]] = lambda view: ()
    """The party and the rules. The players' packet has these too, so they must hold no secret."""


def plan_of(system: System) -> PacketPlan:
    plan: PacketPlan = system.part("printing", "PACKET") or PacketPlan()
    return plan
