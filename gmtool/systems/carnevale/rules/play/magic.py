"""Casting a spell."""

from dataclasses import replace

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.carnevale.rules.play.attempts import Attempt, thrown
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction, pay
from gmtool.systems.carnevale.rules.play.points import spend
from gmtool.systems.carnevale.rules.profiles import Point, Spell, Stat, pick
from gmtool.systems.carnevale.rules.rolls import BasicRoll
from gmtool.systems.carnevale.rules.throws import Thrower


class Cast(Attempt):
    """The casting of a spell: a Mind roll against its difficulty."""

    character: str | None = None
    spell: str | int | None = None

    def spell_cast(self, board: Board) -> Spell:
        who = board.character(self.character)
        if not who.profile.spells:
            raise Refused(
                msg("{name} knows no spells. Add one in the Character panel.", name=who.name)
            )
        return pick(self.spell, who.profile.spells, msg("spells"))

    def roll(self, board: Board) -> BasicRoll:
        who, spell = board.character(self.character), self.spell_cast(board)
        pool = self._pool(who, Stat.MIND, spell.difficulty)
        return BasicRoll(replace(pool, will_left=pool.will_left - spell.cost))

    def resolve(self, board: Board, thrower: Thrower) -> Board:
        who, spell, roll = board.character(self.character), self.spell_cast(board), self.roll(board)
        if spell.name in who.state.spells_cast:
            board.forbid(
                msg(
                    "A character casts each spell only once a round, and {name} has cast {spell}.",
                    name=who.name,
                    spell=spell.name,
                )
            )

        board = spend(pay(board, who, CharacterAction.CAST.cost), who, Point.WILL, spell.cost)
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

        board, verdict = thrown(board, roll, thrower, who, who)
        if verdict.result.fumble:
            return board.tell(msg("The spell goes wrong, as the referee decides."))
        if not verdict.is_success:
            return board.tell(msg("The spell fails."))
        return board.tell(
            msg("The spell works, and its X is one higher.")
            if verdict.result.critical
            else msg("The spell works.")
        )
