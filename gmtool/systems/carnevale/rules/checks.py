"""The rolls in a game other than an attack: basic, opposed, spells, falls and plain damage."""

from dataclasses import replace

from pydantic import Field

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.carnevale.rules.activations import require_standing
from gmtool.systems.carnevale.rules.attempts import Attempt, Offer, shelter, thrown
from gmtool.systems.carnevale.rules.board import Board
from gmtool.systems.carnevale.rules.characters import Character, Mark
from gmtool.systems.carnevale.rules.damage import DamageRoll, FallRoll, fall_height
from gmtool.systems.carnevale.rules.deeds import Deed, act, pay, provoked
from gmtool.systems.carnevale.rules.dice import USUAL_TARGET
from gmtool.systems.carnevale.rules.games import Cause
from gmtool.systems.carnevale.rules.knacks import Knack
from gmtool.systems.carnevale.rules.options import Falls
from gmtool.systems.carnevale.rules.points import lose_life, marked, spend
from gmtool.systems.carnevale.rules.pools import Part
from gmtool.systems.carnevale.rules.profiles import (
    HIGHEST,
    Modifier,
    Point,
    Score,
    Spell,
    Stat,
    pick,
)
from gmtool.systems.carnevale.rules.rolls import BasicRoll, OpposedRoll
from gmtool.systems.carnevale.rules.throws import Cup


class Basic(Attempt):
    character: str | None = None
    stat: Stat = Stat.DEXTERITY
    target_number: int = Field(default=USUAL_TARGET, ge=2, le=10)
    deed: Deed | None = None
    """The action that the roll is part of, which is paid for."""

    def roll(self, board: Board) -> BasicRoll:
        return BasicRoll(self._pool(board.character(self.character), self.stat, self.target_number))

    def resolve(self, board: Board, cup: Cup) -> Board:
        who, roll = board.character(self.character), self.roll(board)
        require_standing(board, who)
        return thrown(_paid(board, who, self.deed), roll, cup, who, who)[0]


class Opposed(Attempt):
    target: str
    character: str | None = None
    stat: Stat = Stat.ATTACK
    against: Stat = Stat.ATTACK
    deed: Deed | None = None
    life: Score = 0
    """What the target loses if the roll succeeds, as when it is drowned."""

    def roll(self, board: Board) -> OpposedRoll:
        who, target = board.character(self.character), board.character(self.target)
        defence = replace(
            self._pool(target, self.against), extra=self.defence_extra, will=self.defence_will
        )
        return OpposedRoll(
            pool=self._pool(who, self.stat), defence=defence, rule=board.options.opposed
        )

    def resolve(self, board: Board, cup: Cup) -> Board:
        who, target, roll = (
            board.character(self.character),
            board.character(self.target),
            self.roll(board),
        )
        require_standing(board, who)
        require_standing(board, target)
        if who.id == target.id:
            raise Refused(msg("Select somebody else as the target."))

        board, verdict = thrown(_paid(board, who, self.deed), roll, cup, who, target)
        if verdict.is_success:
            return lose_life(board, target, self.life) if self.life else board
        return (
            provoked(board, target, who, Cause.DISENGAGE) if self.deed is Deed.DISENGAGE else board
        )


class Cast(Attempt):
    character: str | None = None
    spell: str | int | None = None

    def spell_cast(self, board: Board) -> Spell:
        who = board.character(self.character)
        if not who.profile.spells:
            raise Refused(msg("{name} knows no spells.", name=who.name))
        return pick(self.spell, who.profile.spells, msg("spells"))

    def roll(self, board: Board) -> BasicRoll:
        return BasicRoll(
            self._pool(
                board.character(self.character), Stat.MIND, self.spell_cast(board).difficulty
            )
        )

    def resolve(self, board: Board, cup: Cup) -> Board:
        who, spell, roll = board.character(self.character), self.spell_cast(board), self.roll(board)
        if spell.name in who.state.spells_cast:
            board.forbid(
                msg(
                    "A character casts each spell only once a round, and {name} has cast {spell}.",
                    name=who.name,
                    spell=spell.name,
                )
            )

        board = spend(pay(board, who, Deed.CAST.cost), who, Point.WILL, spell.cost)
        who = board.characters[who.id]
        board = board.with_characters(who.but(spells_cast=(*who.state.spells_cast, spell.name)))
        board = board.tell(
            msg(
                "**{name}** pays {cost} Will to cast **{spell}**.",
                name=board.name_of(who),
                cost=spell.cost,
                spell=spell.name,
            )
        )

        board, verdict = thrown(board, roll, cup, who, who)
        if verdict.result.fumble:
            return board.tell(msg("The spell goes wrong, as the referee decides."))
        if not verdict.is_success:
            return board.tell(msg("The spell fails."))
        return board.tell(
            msg("The spell works, and its X is one higher.")
            if verdict.result.critical
            else msg("The spell works.")
        )


class Fall(Attempt):
    character: str | None = None
    inches: Score = 2
    into_water: bool = False

    def offers(self, board: Board) -> dict[Knack, Offer]:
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

    def resolve(self, board: Board, cup: Cup) -> Board:
        who, roll = board.character(self.character), self.roll(board)
        require_standing(board, who)
        board = board.tell(
            msg("**{name}** falls {inches}″.", name=board.name_of(who), inches=self.inches)
        )

        board, verdict = thrown(board, roll, cup, who, who)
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

    def offers(self, board: Board) -> dict[Knack, Offer]:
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

    def resolve(self, board: Board, cup: Cup) -> Board:
        who, roll = board.character(self.character), self.roll(board)
        require_standing(board, who)
        if not self.loses_life:
            board = board.tell(
                msg(
                    "**{name}** takes {damage} damage.", name=board.name_of(who), damage=self.amount
                )
            )
        board, verdict = thrown(board, roll, cup, who, who)
        return lose_life(board, who, verdict.life_lost)


def _paid(board: Board, who: Character, deed: Deed | None) -> Board:
    return board if deed is None else act(board, who, deed, None, None)
