"""What every roll in a game has in common: Will, typed dice, and its place in the log."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import Field

from gmtool.core.messages import Series, msg, series
from gmtool.core.models import Model
from gmtool.core.refusals import Refused
from gmtool.systems.carnevale.rules.characters import Character, Mark
from gmtool.systems.carnevale.rules.dice import MOST_DICE, USUAL_TARGET
from gmtool.systems.carnevale.rules.dice_abilities import DiceAbility, dice_abilities_of
from gmtool.systems.carnevale.rules.play.activations import require_standing
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.points import spend
from gmtool.systems.carnevale.rules.pools import Part, Pool
from gmtool.systems.carnevale.rules.profiles import Point, Stat
from gmtool.systems.carnevale.rules.rolls import Roll, Verdict
from gmtool.systems.carnevale.rules.throws import Faces, Thrower

Count = Annotated[int, Field(ge=0, le=MOST_DICE)]
Extra = Annotated[int, Field(ge=-MOST_DICE, le=MOST_DICE)]


class InGame(Model):
    """Arguments that name a game. By default, it is the only unfinished one."""

    game: str | None = None


class Attempt(InGame, ABC):
    """The arguments shared by every roll in a game.

    The `defence_` fields are for the protection roll or the opposing roll.
    """

    will: Count = 0
    extra: Extra = 0
    rerolls: Count = 0
    """How many misses may be re-rolled, besides those that dice abilities allow."""
    defence_will: Count = 0
    defence_extra: Extra = 0
    defence_rerolls: Count = 0
    abilities: dict[DiceAbility, bool] = Field(default_factory=dict)
    """Overrides whether each dice ability applies."""
    dice: tuple[Faces, ...] = ()
    """Real dice, one list for each throw, with the Destiny die first. The rest are rolled."""

    @abstractmethod
    def roll(self, board: Board) -> Roll:
        """Builds the roll's pools, without checking that it is allowed."""

    @abstractmethod
    def resolve(self, board: Board, thrower: Thrower) -> Board:
        """Makes the roll and applies its result. Rules are checked before any die is thrown."""

    def offers(self, board: Board) -> dict[DiceAbility, "Offer"]:
        return {}

    def rating(self, board: Board, dice_ability: DiceAbility) -> int:
        offer = self.offers(board).get(dice_ability)
        return offer.rating if offer and offer.is_on else 0

    def _offered(
        self, who: Character, usual: Mapping[DiceAbility, bool]
    ) -> dict[DiceAbility, "Offer"]:
        ratings = dice_abilities_of(who.profile)
        return {
            dice_ability: Offer(ratings[dice_ability], self.abilities.get(dice_ability, is_usual))
            for dice_ability, is_usual in usual.items()
            if dice_ability in ratings
        }

    def _protective(self, who: Character) -> dict[DiceAbility, "Offer"]:
        return self._offered(
            who, {DiceAbility.EXPERT_PROTECTION: True, DiceAbility.UNIVERSAL_SHIELDING: True}
        )

    def _pool(self, who: Character, stat: Stat, target: int = USUAL_TARGET) -> Pool:
        return Pool(
            titled(who, stat),
            who.parts(stat),
            target,
            extra=self.extra,
            will=self.will,
            will_left=who.state.will,
            misses_again=self.rerolls,
        )

    def _defending(self, pool: Pool) -> Pool:
        return replace(
            pool,
            extra=self.defence_extra,
            will=self.defence_will,
            misses_again=self.defence_rerolls,
        )

    def _protection(self, board: Board, who: Character, *parts: Part) -> Pool:
        depth = Part(2 * who.count(Mark.UNDERWATER), Mark.UNDERWATER.label)
        return Pool(
            titled(who, Stat.PROTECTION),
            (*who.parts(Stat.PROTECTION), *parts, depth),
            least=min(MOST_DICE, self.rating(board, DiceAbility.UNIVERSAL_SHIELDING)),
            extra=self.defence_extra,
            will=self.defence_will,
            will_left=who.state.will,
            misses_again=self.rating(board, DiceAbility.EXPERT_PROTECTION) + self.defence_rerolls,
        )


class Offer(NamedTuple):
    """An ability that could apply to a roll."""

    rating: int
    is_on: bool


def titled(who: Character, stat: Stat) -> Series:
    return series((who.name, stat.label), " · ")


def require_target(board: Board, who: Character, target: Character, *, hostile: bool) -> None:
    require_standing(board, target)
    if who.id == target.id:
        raise Refused(msg("Select somebody else as the target."))
    if hostile and who.player == target.player:
        board.forbid(
            msg(
                "{target} is in the same gang as {name}, and so is no enemy.",
                target=target.name,
                name=who.name,
            )
        )


def shelter(who: Character, *, cover: bool) -> Part:
    """The protection bonus for cover. Water counts as cover, and the two do not add up."""
    return Part(1, Mark.IN_WATER.label) if who.is_in_water else Part(int(cover), msg("In cover"))


def thrown(
    board: Board, roll: Roll, thrower: Thrower, roller: Character, defender: Character
) -> tuple[Board, Verdict]:
    """Throws a roll and logs it. Will is spent only on the pools that are actually rolled."""
    sides = [(pool, who) for pool, who in ((roll.pool, roller), (roll.defence, defender)) if pool]
    promised = board
    for pool, who in sides:
        for breach in pool.breaches():
            board.forbid(breach)
        promised = spend(promised, who, Point.WILL, pool.will)

    verdict = roll.throw(thrower)

    for pool, who in sides:
        if pool.will and any(pool is other for other in thrower.pools):
            who = board.characters[who.id]
            board = board.with_characters(who.changed(Point.WILL, -pool.will))
    return board.tell(*thrower.story), verdict
