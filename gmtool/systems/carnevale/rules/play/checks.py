"""Basic and opposed rolls in a game."""

from pydantic import Field

from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.dice import USUAL_TARGET
from gmtool.systems.carnevale.rules.games import Cause
from gmtool.systems.carnevale.rules.play.activations import require_standing
from gmtool.systems.carnevale.rules.play.attempts import Attempt, require_target, thrown
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.character_actions import (
    OPPOSED_STATS,
    CharacterAction,
    act,
    provoked,
)
from gmtool.systems.carnevale.rules.play.points import lose_life
from gmtool.systems.carnevale.rules.profiles import (
    Score,
    Stat,
)
from gmtool.systems.carnevale.rules.rolls import BasicRoll, OpposedRoll
from gmtool.systems.carnevale.rules.throws import Thrower


class Basic(Attempt):
    """A basic roll of one of a character's stats."""

    character: str | None = None
    stat: Stat = Stat.DEXTERITY
    target_number: int = Field(default=USUAL_TARGET, ge=2, le=10)
    deed: CharacterAction | None = None
    """The action that the roll is part of, which is paid for."""

    def roll(self, board: Board) -> BasicRoll:
        return BasicRoll(self._pool(board.character(self.character), self.stat, self.target_number))

    def resolve(self, board: Board, thrower: Thrower) -> Board:
        who, roll = board.character(self.character), self.roll(board)
        require_standing(board, who)
        return thrown(_paid(board, who, self.deed), roll, thrower, who, who)[0]


class Opposed(Attempt):
    """An opposed roll between two characters, as to grapple, drown or disengage."""

    target: str
    character: str | None = None
    stat: Stat | None = None
    against: Stat | None = None
    deed: CharacterAction | None = None
    life: Score = 0
    """The Life that the target loses if the roll succeeds, as when it is drowned."""

    @property
    def stats(self) -> tuple[Stat, Stat]:
        own, against = OPPOSED_STATS.get(
            self.deed or CharacterAction.OTHER, (Stat.ATTACK, Stat.ATTACK)
        )
        return self.stat or own, self.against or against

    def roll(self, board: Board) -> OpposedRoll:
        own, against = self.stats
        who, target = board.character(self.character), board.character(self.target)
        defence = self._defending(self._pool(target, against))
        return OpposedRoll(pool=self._pool(who, own), defence=defence, rule=board.options.opposed)

    def resolve(self, board: Board, thrower: Thrower) -> Board:
        who, target, roll = (
            board.character(self.character),
            board.character(self.target),
            self.roll(board),
        )
        require_standing(board, who)
        require_target(board, who, target, hostile=self.deed in OPPOSED_STATS)

        board, verdict = thrown(_paid(board, who, self.deed), roll, thrower, who, target)
        if verdict.is_success:
            return lose_life(board, target, self.life) if self.life else board
        return (
            provoked(board, target, who, Cause.DISENGAGE)
            if self.deed is CharacterAction.DISENGAGE
            else board
        )


def _paid(board: Board, who: Character, action: CharacterAction | None) -> Board:
    return board if action is None else act(board, who, action, None, None)
