"""An attack in a game, from the roll to hit to the Life lost."""

from dataclasses import replace
from functools import partial

from gmtool.core.messages import msg
from gmtool.systems.carnevale.rules.characters import Character, Mark
from gmtool.systems.carnevale.rules.damage import AttackRoll
from gmtool.systems.carnevale.rules.dice_abilities import DiceAbility
from gmtool.systems.carnevale.rules.games import Cause
from gmtool.systems.carnevale.rules.play.attempts import (
    Attempt,
    Offer,
    require_target,
    shelter,
    thrown,
)
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.character_actions import (
    CharacterAction,
    pay,
    provoked,
    seize,
    waiting_for,
)
from gmtool.systems.carnevale.rules.play.points import lose_life
from gmtool.systems.carnevale.rules.pools import Part
from gmtool.systems.carnevale.rules.profiles import Stat, Weapon, pick
from gmtool.systems.carnevale.rules.throws import Thrower


class Attack(Attempt):
    """An attack by one character on another."""

    target: str
    attacker: str | None = None
    weapon: str | int | None = None
    contact: bool | None = None
    """Whether they are in base contact.

    By default they are if the weapon has no range, or after a charge or a failed disengage.
    """
    cover: bool = False
    """Less than three quarters of the target can be seen, or there is doubt."""
    in_sight: bool = True
    opportunity: bool | None = None
    """Whether it is an attack of opportunity.

    By default it is if one is waiting, or if the attacker is on guard and not activated.
    """

    def sides(self, board: Board) -> tuple[Character, Character]:
        return board.character(self.attacker), board.character(self.target)

    def weapon_used(self, board: Board) -> Weapon:
        return pick(self.weapon, board.character(self.attacker).profile.armament, msg("weapons"))

    def is_opportunity(self, board: Board) -> bool:
        attacker, target = self.sides(board)
        if self.opportunity is not None:
            return self.opportunity
        if board.game.interrupter == attacker.id:
            return False
        is_watching = attacker.count(Mark.GUARD) > 0 and attacker != board.active
        return waiting_for(board, attacker, target) is not None or (
            is_watching and board.active is not None
        )

    def is_in_contact(self, board: Board) -> bool:
        if self.contact is not None:
            return self.contact
        cause = self._cause(board)
        return self.weapon_used(board).range == 0 or cause in (Cause.CHARGE, Cause.DISENGAGE)

    def offers(self, board: Board) -> dict[DiceAbility, Offer]:
        attacker, target = self.sides(board)
        contact = self.is_in_contact(board)
        own = {
            DiceAbility.EXPERT_OFFENCE: contact,
            DiceAbility.EXPERT_MARKSMAN: not contact,
            DiceAbility.FIRST_STRIKE: self._cause(board) is Cause.CHARGE,
            DiceAbility.BRAWLER: False,
        }
        return (
            self._offered(attacker, own)
            | self._offered(target, {DiceAbility.PARRY: contact})
            | self._protective(target)
        )

    def roll(self, board: Board) -> AttackRoll:
        (attacker, target), weapon = self.sides(board), self.weapon_used(board)
        rating = partial(self.rating, board)

        bonuses = (
            Part(rating(dice_ability), dice_ability.label)
            for dice_ability in (DiceAbility.FIRST_STRIKE, DiceAbility.BRAWLER)
        )
        to_hit = (*target.parts(Stat.DEXTERITY), Part(weapon.evasion, msg("Evasion")))
        pool = replace(
            self._pool(attacker, Stat.ATTACK, sum(part.amount for part in to_hit)),
            parts=(*attacker.parts(Stat.ATTACK), *bonuses),
            target_parts=to_hit,
            misses_again=self.rerolls
            + rating(DiceAbility.EXPERT_OFFENCE)
            + rating(DiceAbility.EXPERT_MARKSMAN),
            aces_again=rating(DiceAbility.PARRY),
        )

        penetration = Part(weapon.penetration, msg("Penetration"))
        protection = self._protection(board, target, penetration, shelter(target, cover=self.cover))
        return AttackRoll(
            pool=pool,
            defence=protection,
            life=target.state.life,
            weapon_damage=weapon.damage,
            is_harmless=weapon.is_harmless,
        )

    def resolve(self, board: Board, thrower: Thrower) -> Board:
        attacker, target = self.sides(board)
        require_target(board, attacker, target, hostile=True)
        if not self.in_sight:
            board.forbid(msg("An attack needs line of sight to its target."))

        roll = self.roll(board)
        names = {
            "name": board.name_of(attacker),
            "target": board.name_of(target),
            "weapon": self.weapon_used(board).name,
        }
        if self.is_opportunity(board):
            board = seize(board, attacker, target).tell(
                msg(
                    "**{name}** makes an attack of opportunity on **{target}**, with {weapon}.",
                    **names,
                )
            )
        else:
            board = pay(board, attacker, CharacterAction.COMBAT.cost).tell(
                msg("**{name}** attacks **{target}**, with {weapon}.", **names)
            )

        board, verdict = thrown(board, roll, thrower, attacker, target)
        if verdict.result.fumble:
            return provoked(lose_life(board, attacker, 1), target, attacker, Cause.FUMBLE)
        return lose_life(board, target, verdict.life_lost) if verdict.is_success else board

    def _cause(self, board: Board) -> Cause | None:
        waiting = waiting_for(board, *self.sides(board))
        return waiting.cause if waiting and self.is_opportunity(board) else None
