"""What notes, game sessions and the overview need to know of a game."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gmtool.core.actions import Call, Outcome, View
from gmtool.core.messages import Argument
from gmtool.core.records import Entry, Place, Record
from gmtool.core.roller import Roller
from gmtool.core.system import System
from gmtool.core.translation import later


class Track(NamedTuple):
    name: Argument
    value: int
    most: int


class MemberStatus(NamedTuple):
    """How one of the party is doing."""

    place: Place
    name: str
    icon: str
    detail: Argument
    tracks: Sequence[Track] = ()


class Account(NamedTuple):
    """How a fight went, in lines for each recap."""

    for_the_gm: Sequence[Argument]
    for_the_players: Sequence[Argument]
    """Empty for a fight that they have not seen."""

    title: str
    """What the players know it as."""


@dataclass(frozen=True)
class Prep:
    """A game gives its own as `prep.PREP`."""

    fights: type[Record] | None = None
    """The kind that is played: an encounter, or a game."""

    under_way: Callable[[Entry], Argument | None] = lambda entry: None
    """Where a fight stands, if it has begun and is not over."""

    start: Callable[[Entry], Call | None] = lambda entry: None
    """The call that starts a fight, if it has yet to begin."""

    account: Callable[[View, Any, Collection[str]], Account | None] = lambda view, fight, done: None
    """Given the actions done to a fight in a game session. None if it was not played in it."""

    party: Callable[[View], Sequence[MemberStatus]] = lambda view: ()
    party_title: str = later("Party")

    award: Callable[[View, int, str, Roller], Outcome] | None = None
    """Gives the party so much XP, for a reason. None in a game without XP."""

    awards: tuple[str, ...] = ()
    """The actions that give XP."""

    rolls: tuple[str, ...] = ("dice.roll",)
    """The actions that roll dice, outside a fight as well."""

    def is_fight(self, kind: str) -> bool:
        return self.fights is not None and self.fights.kind == kind


def prep_of(system: System) -> Prep:
    prep: Prep = system.part("prep", "PREP") or Prep()
    return prep
