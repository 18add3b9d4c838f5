"""What the actions on a game have in common."""

from gmtool.core.actions import Outcome, View
from gmtool.core.messages import Message
from gmtool.core.records import Record
from gmtool.systems.carnevale.rules.play.activations import settled
from gmtool.systems.carnevale.rules.play.attempts import InGame
from gmtool.systems.carnevale.rules.play.board import Board


class OnCharacter(InGame):
    character: str | None = None
    """By default, whoever the table is waiting for."""


class OnPlayer(InGame):
    gang: str


def in_play(view: View, args: InGame) -> Board:
    board = Board.named(view, args.game)
    board.require_play()
    return board


def outcome(board: Board, label: Message, *also: Record, **result: object) -> Outcome:
    board = settled(board)
    return Outcome(label, put=(board.game, *also), log=board.log, result=result)
