"""Dice pools: from a skill, against a difficulty or an opponent, upgraded and downgraded."""

from enum import StrEnum
from typing import NamedTuple

from gmtool.core.messages import Term, msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.dice.dice import Die
from gmtool.systems.narrative.rules.terms import terms

MOST_DICE = 40


class Pool(NamedTuple):
    """How many dice of each kind are rolled."""

    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    force: int = 0

    @property
    def size(self) -> int:
        return sum(self)

    @property
    def is_check(self) -> bool:
        """Whether the pool can succeed or fail, which Force dice alone cannot."""
        return self.force == 0 or self.size > self.force

    def number_of(self, die: Die) -> int:
        count: int = getattr(self, die)
        return count

    def dice(self) -> list[Die]:
        return [die for die in Die for _ in range(self.number_of(die))]

    def plus(self, other: "Pool") -> "Pool":
        return Pool(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def adding(self, die: Die, count: int = 1) -> "Pool":
        """Adds dice of one kind. A negative count removes them, down to none."""
        return self._replace(**{die.value: max(0, self.number_of(die) + count)})

    def with_skill(self, skill: "Pool") -> "Pool":
        return self._replace(proficiency=skill.proficiency, ability=skill.ability)

    def against(self, difficulty: "Pool") -> "Pool":
        return self._replace(challenge=difficulty.challenge, difficulty=difficulty.difficulty)

    def upgraded(self, times: int = 1) -> "Pool":
        """Upgrades the skill. Negative times downgrade it."""
        ability, proficiency = _upgrade(self.ability, self.proficiency, times)
        return self._replace(ability=ability, proficiency=proficiency)

    def difficulty_upgraded(self, times: int = 1) -> "Pool":
        difficulty, challenge = _upgrade(self.difficulty, self.challenge, times)
        return self._replace(difficulty=difficulty, challenge=challenge)


def _upgrade(plain: int, better: int, times: int) -> tuple[int, int]:
    """Turns plain dice into better ones, or adds one if none is left. Negative times downgrade."""
    if times < 0:
        turned = min(better, -times)
        return plain + turned, better - turned

    for _ in range(times):
        plain, better = (plain - 1, better + 1) if plain else (1, better)
    return plain, better


class Modifier(StrEnum):
    """The ways in which a circumstance can alter a pool."""

    BOOST = "boost"
    SETBACK = "setback"
    DIFFICULTY = "difficulty"
    UPGRADE = "upgrade"
    UPGRADE_DIFFICULTY = "upgrade-difficulty"


class Difficulty(StrEnum):
    """The named levels of difficulty, from no purple dice to five."""

    SIMPLE = "simple"
    EASY = "easy"
    AVERAGE = "average"
    HARD = "hard"
    DAUNTING = "daunting"
    FORMIDABLE = "formidable"

    @property
    def label(self) -> Term:
        return terms("difficulty")[self]

    @property
    def pool(self) -> Pool:
        return Pool(difficulty=list(Difficulty).index(self))


def named_difficulty(pool: Pool) -> Difficulty | None:
    """The level that a pool's purple and red dice make, if they make one."""
    return next(
        (difficulty for difficulty in Difficulty if pool.against(difficulty.pool) == pool), None
    )


def skill_pool(characteristic: int, rank: int) -> Pool:
    """A skill's pool: as many dice as the higher number, and the lower number of them yellow."""
    low, high = sorted((characteristic, rank))
    return Pool(proficiency=low, ability=high - low)


def opposing(pool: Pool) -> Pool:
    """An opponent's skill as a difficulty: green turns purple, and yellow red."""
    return Pool(challenge=pool.proficiency, difficulty=pool.ability)


def within_limit(pool: Pool) -> Pool:
    if pool.size > MOST_DICE:
        raise Refused(
            msg(
                "That is {size} dice, and a pool holds {most} at most.",
                size=pool.size,
                most=MOST_DICE,
            )
        )
    return pool
