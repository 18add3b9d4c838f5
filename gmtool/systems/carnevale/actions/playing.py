"""The arguments and steps shared by the actions on a game in progress."""

from gmtool.core.actions import Outcome, View
from gmtool.core.messages import Message
from gmtool.core.records import Record
from gmtool.systems.carnevale.rules.play.activations import settled
from gmtool.systems.carnevale.rules.play.attempts import InGame
from gmtool.systems.carnevale.rules.play.board import Board


class OnCharacter(InGame):
    """Arguments that name a character in a game."""

    character: str | None = None
    """By default, the character who is to act next."""


class OnPlayer(InGame):
    """Arguments that name a gang in a game."""

    gang: str


def in_play(view: View, args: InGame) -> Board:
    board = Board.named(view, args.game)
    board.require_play()
    return board


def outcome(board: Board, label: Message, *also: Record, **result: object) -> Outcome:
    board = settled(board)
    return Outcome(label, put=(board.game, *also), log=board.log, result=result)
