"""Setting a game up: its seats, its start, and the agendas in hand."""

import re
from collections.abc import Sequence

from pydantic import Field, JsonValue

from gmtool.core.actions import Outcome, View, action
from gmtool.core.editing import settable
from gmtool.core.messages import msg
from gmtool.core.models import Model, Name
from gmtool.core.refusals import Refused, validated
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.decks.cards import Card
from gmtool.decks.decks import Deck, total
from gmtool.decks.feeds import cards_of
from gmtool.systems.carnevale.actions.playing import OnCharacter, OnPlayer, in_play, outcome
from gmtool.systems.carnevale.rules.games import MOST_PLAYERS, Agenda, Game, Phase, Player
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.play import agendas, rounds
from gmtool.systems.carnevale.rules.play.attempts import InGame
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.terms import means


class NewGame(Model):
    """Arguments for setting up a game."""

    name: Name
    gangs: tuple[str, ...] = ()
    """In clockwise order."""
    deck: str | None = None
    values: dict[str, JsonValue] = Field(default_factory=dict)
    """The rest of the scenario, such as `rounds`."""


class Seat(InGame):
    """Arguments for choosing a game's gangs, in clockwise order."""

    gangs: tuple[str, ...]


class Swap(OnCharacter):
    """Arguments for spending a character's Command to swap an agenda."""

    agenda: int | str


class Choose(OnPlayer):
    """Arguments for replacing an agenda in a hand with the real card that was drawn."""

    agenda: int | str
    wanted: str


@action("game.new", later("Sets up a game between two to four gangs."))
def new(view: View, args: NewGame, roller: Roller) -> Outcome:
    game = Game(name=args.name)
    game.check_place(view)
    game.check_edit(args.values)
    deck = {} if args.deck is None else {"deck": view.find_anywhere(Deck, args.deck).id}
    game = validated(Game, game.model_dump() | settable(args.values) | deck)
    game = game.but(players=_seats(view, args.gangs))
    return Outcome(msg("create {name}", name=game.name), put=(game,), result={"id": game.id})


@action("game.seat", later("Chooses the gangs of a game, in clockwise order."))
def seat(view: View, args: Seat, roller: Roller) -> Outcome:
    game = Board.named(view, args.game).game
    if game.phase is not Phase.SET_UP:
        raise Refused(msg("The game has already started."))
    seated = game.but(players=_seats(view, args.gangs), characters=())
    return Outcome(msg("choose the gangs"), put=(seated,))


@action("game.start", later("Starts a game, and draws its agendas."))
def start(view: View, args: InGame, roller: Roller) -> Outcome:
    board = Board.named(view, args.game)
    board = rounds.start(board, _agendas(view, board.game), roller)
    return outcome(board, msg("start {name}", name=board.game.name), board.lineup)


@action("game.swap", later("Spends 1 Command to discard an agenda and draw another."))
def swap(view: View, args: Swap, roller: Roller) -> Outcome:
    board = in_play(view, args)
    commander = board.character(args.character)
    board = agendas.swap(board, commander, args.agenda, roller)
    return outcome(board, msg("{name} swaps an agenda", name=commander.name))


@action("game.choose_agenda", later("Puts the agenda that was really drawn in place of one."))
def choose_agenda(view: View, args: Choose, roller: Roller) -> Outcome:
    board = in_play(view, args)
    player = board.player(args.gang)
    board = agendas.choose(board, player, args.agenda, args.wanted)
    return outcome(board, msg("change an agenda of {gang}", gang=player.name))


def _seats(view: View, names: Sequence[str]) -> tuple[Player, ...]:
    gangs = [view.find(Gang, name) for name in names]
    if len(gangs) > MOST_PLAYERS:
        raise Refused(msg("A game needs two to four gangs."))
    if len({gang.id for gang in gangs}) < len(gangs):
        raise Refused(msg("A gang takes one seat. Duplicate it, for it to play against itself."))
    return tuple(Player(id=gang.id, name=gang.name) for gang in gangs)


def _agendas(view: View, game: Game) -> list[Agenda]:
    if not (game.deck and game.agendas):
        return []

    deck = next(filter(None, (scope.get(Deck, game.deck) for scope in view.scopes())), None)
    if deck is None:
        raise Refused(msg("Its deck of agendas has been deleted. Choose another, or none."))

    cards = [card for card in cards_of(view, deck) if card.count]
    if total(cards) < game.agendas:
        raise Refused(
            msg(
                "Each player draws {number} agendas, and {deck} holds only {cards}.",
                number=game.agendas,
                deck=deck.name,
                cards=total(cards),
            )
        )
    return [
        Agenda(id=f"{card.id}/{copy}", name=card.name, text=card.text, points=_worth(card))
        for card in cards
        for copy in range(card.count)
    ]


def _worth(card: Card) -> int:
    """An agenda card's victory points: the number in its VP field, or else 1."""
    values = (field.value for field in card.fields if means(field.label, "victory_points"))
    number = re.search(r"-?[0-9]{1,2}", next(values, ""))
    return int(number[0]) if number else 1
