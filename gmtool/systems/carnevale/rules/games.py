"""A game as it is stored: its scenario, its players, and where play stands."""

from collections.abc import Collection
from enum import StrEnum
from operator import not_
from typing import Any, ClassVar, Self

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.messages import Message, msg
from gmtool.core.models import GmNotes, Model, Name
from gmtool.core.records import Place, Record, refuse_played, require_campaign
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.carnevale.rules.characters import State
from gmtool.systems.carnevale.rules.entries import Item
from gmtool.systems.carnevale.rules.gangs import USUAL_DUCATS
from gmtool.systems.carnevale.rules.profiles import MOST_DUCATS, Point, Profile
from gmtool.systems.carnevale.rules.terms import Word

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
MOST_ROUNDS, MOST_AGENDAS, MOST_POINTS = 99, 10, 999

_SCENARIO = frozenset(
    {"name", "notes", "ducats", "rounds", "points_to_win", "deck", "agendas", "secret", "redraw"}
)


class Phase(Word):
    """The stage that a game, or its current round, has reached."""

    SET_UP = "set_up"
    INITIATIVE = "initiative"
    ACTIVATIONS = "activations"
    END_OF_ROUND = "end_of_round"
    FINISHED = "finished"


class Cause(Word):
    """What gave rise to an attack of opportunity."""

    CHARGE = "charge"
    FUMBLE = "fumble"
    DISENGAGE = "disengage"


class Gift(StrEnum):
    """What a spell adds to the action out of sequence that it gives."""

    MOVE = "move"
    """The action is a move, which ends out of contact."""
    CONTROL = "control"
    """The character acts for the enemy."""
    BORROW = "borrow"
    """The character may cast another mage's spell."""


class Marker(Model):
    """A spell that lies on the table, and takes effect as the round ends."""

    name: Name
    caster: str
    x: int
    under: tuple[str, ...] = ()
    """The ids of the characters who are on it."""


class Agenda(Model):
    """An agenda card, as copied from the deck when the game started."""

    id: str
    name: str
    text: str = ""
    points: int = 1


class Held(Model):
    """An agenda in a player's hand."""

    agenda: str
    is_swapped: bool = False
    is_scored: bool = False


class Player(Model):
    """One player's score and agendas in a game. Its id is that of the player's gang."""

    id: str
    name: Name
    points: int = Field(default=0, ge=-MOST_POINTS, le=MOST_POINTS)
    hand: tuple[Held, ...] = ()
    discards: tuple[str, ...] = ()
    has_conceded: bool = False


class Activation(Model):
    """The current activation: whose it is, and what that character has done in it."""

    character: str
    spent: int = 0
    has_acted: bool = False
    has_commanded: bool = False
    """It has used its one command ability."""
    settled: tuple[str, ...] = ()
    """The ids of the abilities for its start that have been answered or rolled."""


class Opportunity(Model):
    """An attack of opportunity that waits to be made, or passed up."""

    attacker: str
    target: str
    cause: Cause
    is_from_land: bool = False
    """It follows a charge that began out of water."""


class Posted(Model):
    """Everyone's points at the last forum post, so that the next can list what changed."""

    characters: dict[str, dict[Point, int]] = Field(default_factory=dict)
    """Only the points that were not full."""
    points: dict[str, int] = Field(default_factory=dict)


class Lineup(Record):
    """The profiles, equipment and agendas that a game started with.

    It is a separate record so that each step of the game need not rewrite them.
    """

    kind: ClassVar[str] = "lineup"
    plural: ClassVar[str] = "lineups"
    title: ClassVar[str] = later("Line-ups")
    is_internal: ClassVar[bool] = True

    profiles: tuple[Profile, ...] = ()
    equipment: dict[str, tuple[Item, ...]] = Field(default_factory=dict)
    """Each gang's equipment, by the id of its player."""
    agendas: tuple[Agenda, ...] = ()

    @staticmethod
    def id_for(game_id: str) -> str:
        return f"{game_id}-lineup"

    def check_place(self, view: View) -> None:
        raise Refused(msg("A line-up is made by starting a game."))

    def check_edit(self, fields: Collection[str]) -> None:
        raise Refused(msg("A line-up is made by starting a game."))

    def check_delete(self) -> None:
        raise Refused(msg("A line-up goes when its game is deleted."))


class Game(Record):
    """A game as it is stored: its scenario, its players and the state of play."""

    kind: ClassVar[str] = "game"
    plural: ClassVar[str] = "games"
    title: ClassVar[str] = later("Games")
    is_played: ClassVar[bool] = True
    other_names: ClassVar[tuple[str, ...]] = ("partida", "partidas")
    listed: ClassVar[frozenset[str]] = frozenset({"phase", "round", "rounds", "winners"})
    refers_to: ClassVar[frozenset[str]] = frozenset({"gang", "deck"})

    notes: GmNotes = ""
    """The scenario's deployment, special rules and victory conditions."""
    ducats: int = Field(default=USUAL_DUCATS, ge=0, le=MOST_DUCATS)
    rounds: int = Field(default=5, ge=1, le=MOST_ROUNDS)
    points_to_win: int | None = Field(default=None, ge=1, le=MOST_POINTS)
    deck: str = ""
    """The id of the deck of agendas."""
    agendas: int = Field(default=3, ge=0, le=MOST_AGENDAS)
    secret: bool = False
    redraw: bool = False

    players: tuple[Player, ...] = Field(default=(), max_length=MOST_PLAYERS)
    """In clockwise order."""
    phase: Phase = Phase.SET_UP
    round: int = 0
    turn: str = ""
    """The player who is activating a character, or is about to."""
    characters: tuple[State, ...] = ()
    activation: Activation | None = None
    interrupter: str = ""
    """The character who has been granted an action out of sequence."""
    gift: Gift | None = Field(default=None, exclude_if=not_)
    """If a spell granted that action, its kind. It means nothing without an `interrupter`."""
    markers: tuple[Marker, ...] = Field(default=(), exclude_if=not_)
    opportunities: tuple[Opportunity, ...] = ()
    contacts: tuple[tuple[str, str], ...] = ()
    """The pairs of enemies who are in base contact, each in the order of their ids."""
    is_after_action: bool = False
    """An action has just been completed, and no attack of opportunity made since."""
    winners: tuple[str, ...] = ()
    """The ids of the winning players. More than one means a draw."""
    resumes: Phase = Phase.END_OF_ROUND
    resumes_with: str = ""
    """The phase and the turn in which it was finished, for reopening it."""
    last_roll: tuple[Message, ...] = ()
    posted: Posted = Posted()

    def as_listed(self) -> dict[str, Any]:
        players = [player.model_dump(include={"id", "name", "points"}) for player in self.players]
        return super().as_listed() | {"players": players}

    def plain(self) -> dict[str, Any]:
        return self.model_dump(
            mode="json", exclude={"origin", "last_roll", "posted", "resumes", "resumes_with"}
        )

    def search_text(self) -> str:
        return " ".join((*(player.name for player in self.players), self.notes))

    def check_place(self, view: View) -> None:
        require_campaign(view)

    def check_edit(self, fields: Collection[str]) -> None:
        refuse_played(fields, type(self).model_fields.keys() - _SCENARIO)

    def companions(self, view: View) -> list[Record]:
        return list(filter(None, [view.get(Lineup, Lineup.id_for(self.id))]))

    def references(self) -> list[Place]:
        if self.phase is not Phase.SET_UP:
            return [Place(Lineup.kind, Lineup.id_for(self.id))]

        gangs = [Place("gang", player.id) for player in self.players]
        return [*gangs, Place("deck", self.deck)] if self.deck else gangs

    def forget(self, deleted: Record) -> Self:
        """Removes a deleted gang or deck. A started game keeps its own copies, and is unchanged."""
        if self.phase is not Phase.SET_UP:
            return self
        seats = tuple(player for player in self.players if player.id != deleted.id)
        return self.but(players=seats, deck="" if self.deck == deleted.id else self.deck)

    def for_a_player(self, view: View) -> Self:
        """A copy without the secret agendas that have not been scored."""
        if not self.secret:
            return self
        players = (
            player.but(hand=tuple(held for held in player.hand if held.is_scored), discards=())
            for player in self.players
        )
        return self.but(players=tuple(players))

    def fresh(self) -> Self:
        seats = tuple(Player(id=player.id, name=player.name) for player in self.players)
        return type(self)(id=self.id, players=seats, **self.model_dump(include=set(_SCENARIO)))
