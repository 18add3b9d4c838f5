"""The party side by side: who is best at each skill."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gmtool.systems.narrative.rules.advancement.advice import chance_of
from gmtool.systems.narrative.rules.characters.characters import Attendance
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.dice.pools import Difficulty, Pool
from gmtool.systems.narrative.rules.profiles.checks import assemble, plain_parts
from gmtool.systems.narrative.rules.profiles.skills import Skill


class Showing(NamedTuple):
    """One character's pool and chance at a skill, and whether it is the party's best."""

    pool: Pool
    chance: Fraction
    is_best: bool


def at_skill(party: Sequence[Sheet], skill: Skill) -> list[Showing]:
    """Compares the party on an Average check. Only those present can be best, unless all tie."""
    parts = [
        plain_parts(
            member,
            skill.id,
            1,
            Difficulty.AVERAGE,
            member.skill(skill.id).characteristic or skill.linked,
        )
        for member in party
    ]
    chances = list(map(chance_of, parts))
    present = [
        chance
        for member, chance in zip(party, chances, strict=True)
        if member.attendance is Attendance.PRESENT
    ]
    best = max(present) if len(set(present)) > 1 else None
    return [
        Showing(
            assemble(own).against(Pool()),
            chance,
            chance == best and member.attendance is Attendance.PRESENT,
        )
        for member, own, chance in zip(party, parts, chances, strict=True)
    ]
