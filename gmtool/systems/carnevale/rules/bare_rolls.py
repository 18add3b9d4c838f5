"""A roll given as bare numbers, for the dice page: no game, and no characters."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from pydantic import Field

from gmtool.core.messages import Message, msg
from gmtool.core.models import Model
from gmtool.systems.carnevale.rules.damage import AttackRoll
from gmtool.systems.carnevale.rules.dice import USUAL_TARGET
from gmtool.systems.carnevale.rules.options import Options
from gmtool.systems.carnevale.rules.play.attempts import Count
from gmtool.systems.carnevale.rules.pools import Part, Pool
from gmtool.systems.carnevale.rules.profiles import HIGHEST, Modifier, Score, Stat
from gmtool.systems.carnevale.rules.rolls import BasicRoll, OpposedRoll, Roll, Verdict
from gmtool.systems.carnevale.rules.throws import Faces, Thrower


class TrialKind(StrEnum):
    """The kinds of roll that the dice page offers."""

    BASIC = "basic"
    OPPOSED = "opposed"
    ATTACK = "attack"


class Trial(Model):
    """A roll given as plain numbers, outside any game."""

    kind: TrialKind = TrialKind.BASIC
    pool: Count = 4
    target: Score = USUAL_TARGET
    """For an attack, Dexterity plus Evasion. An opposed roll is always at 7+."""
    will: Count = 0
    rerolls: Count = 0
    parry: Count = 0
    damage: Modifier = 0
    defence: Score = 3
    """The number of opposing dice or, for an attack, the target's Protection."""
    penetration: Modifier = 0
    cover: bool = False
    defence_will: Count = 0
    defence_rerolls: Count = 0
    life: int = Field(default=10, ge=1, le=HIGHEST)
    dice: tuple[Faces, ...] = ()

    def roll(self, options: Options) -> Roll:
        is_opposed = self.kind is TrialKind.OPPOSED
        titles = {
            TrialKind.BASIC: msg("Basic roll"),
            TrialKind.OPPOSED: msg("Active side"),
            TrialKind.ATTACK: msg("Attack"),
        }
        pool = Pool.of(titles[self.kind], self.pool, USUAL_TARGET if is_opposed else self.target)
        pool = replace(pool, will=self.will, misses_again=self.rerolls)
        if self.kind is TrialKind.BASIC:
            return BasicRoll(pool)

        defence = Pool.of(msg("Defender") if is_opposed else Stat.PROTECTION.label, self.defence)
        defence = replace(defence, will=self.defence_will, misses_again=self.defence_rerolls)
        if is_opposed:
            return OpposedRoll(pool=pool, defence=defence, rule=options.opposed)

        parts = (Part(self.penetration, msg("Penetration")), Part(int(self.cover), msg("In cover")))
        return AttackRoll(
            pool=replace(pool, aces_again=self.parry),
            defence=replace(defence, parts=(*defence.parts, *parts)),
            life=self.life,
            weapon_damage=self.damage,
        )

    def throw(
        self, options: Options, thrower: Thrower, forbid: Callable[[Message], None]
    ) -> Verdict:
        roll = self.roll(options)
        for pool in filter(None, (roll.pool, roll.defence)):
            for breach in pool.breaches():
                forbid(breach)

        verdict = roll.throw(thrower)
        if self.kind is TrialKind.ATTACK and verdict.result.fumble:
            thrower.tell(
                msg("The attacker loses **1 Life**, and suffers an attack of opportunity.")
            )
        elif self.kind is TrialKind.ATTACK and verdict.is_success:
            thrower.tell(msg("The target loses **{life} Life**.", life=verdict.life_lost))
        return verdict
