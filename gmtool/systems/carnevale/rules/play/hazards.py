"""Falls, and damage that comes from no attack."""

from pydantic import Field

from gmtool.core.messages import msg
from gmtool.systems.carnevale.rules.characters import Mark
from gmtool.systems.carnevale.rules.damage import DamageRoll, FallRoll, fall_height
from gmtool.systems.carnevale.rules.dice_abilities import DiceAbility
from gmtool.systems.carnevale.rules.options import Falls
from gmtool.systems.carnevale.rules.play.activations import require_standing
from gmtool.systems.carnevale.rules.play.attempts import Attempt, Offer, shelter, thrown
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.points import lose_life, marked
from gmtool.systems.carnevale.rules.pools import Part
from gmtool.systems.carnevale.rules.profiles import HIGHEST, Modifier, Score, Stat
from gmtool.systems.carnevale.rules.throws import Thrower


class Fall(Attempt):
    """A character's fall from some height."""

    character: str | None = None
    inches: Score = 2
    into_water: bool = False

    def offers(self, board: Board) -> dict[DiceAbility, Offer]:
        return (
            self._protective(board.character(self.character))
            if board.options.falls is Falls.DAMAGE
            else {}
        )

    def roll(self, board: Board) -> FallRoll:
        who = board.character(self.character)
        height = fall_height(self.inches, into_water=self.into_water)
        pool = self._pool(who, Stat.DEXTERITY) if height else None
        is_damage = height > 0 and board.options.falls is Falls.DAMAGE
        defence = self._protection(board, who) if is_damage else None
        return FallRoll(pool=pool, defence=defence, life=who.state.life, height=height)

    def resolve(self, board: Board, thrower: Thrower) -> Board:
        who, roll = board.character(self.character), self.roll(board)
        require_standing(board, who)
        board = board.tell(
            msg("**{name}** falls {inches}″.", name=board.name_of(who), inches=self.inches)
        )

        board, verdict = thrown(board, roll, thrower, who, who)
        board = lose_life(board, who, verdict.life_lost)
        if self.into_water and not who.count(Mark.IN_WATER):
            board = marked(board, who, Mark.IN_WATER)
        return marked(board, who, Mark.STUNNED) if verdict.result.fumble else board


class Damage(Attempt):
    """Damage that comes from no attack roll, as from a spell."""

    character: str | None = None
    amount: int = Field(default=1, ge=1, le=HIGHEST)
    penetration: Modifier = 0
    cover: bool = False
    loses_life: bool = False
    """The amount is Life lost, which allows no protection roll."""

    def offers(self, board: Board) -> dict[DiceAbility, Offer]:
        return {} if self.loses_life else self._protective(board.character(self.character))

    def roll(self, board: Board) -> DamageRoll:
        who = board.character(self.character)
        protection = self._protection(
            board, who, Part(self.penetration, msg("Penetration")), shelter(who, cover=self.cover)
        )
        return DamageRoll(
            pool=None,
            defence=None if self.loses_life else protection,
            life=who.state.life,
            damage=self.amount,
        )

    def resolve(self, board: Board, thrower: Thrower) -> Board:
        who, roll = board.character(self.character), self.roll(board)
        require_standing(board, who)
        if not self.loses_life:
            board = board.tell(
                msg(
                    "**{name}** takes {damage} damage.", name=board.name_of(who), damage=self.amount
                )
            )
        board, verdict = thrown(board, roll, thrower, who, who)
        return lose_life(board, who, verdict.life_lost)
