"""What a purchase would do: a pool before and after it, and the exact change in the odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from gmtool.core.messages import Argument
from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Difficulty, Modifier, Pool
from gmtool.systems.narrative.rules.profiles.checks import (
    Part,
    added_symbols,
    assemble,
    plain_parts,
    talent_key,
)
from gmtool.systems.narrative.rules.profiles.perks import NO_PERKS, Derived, DiceRule
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talent_dice import dice_rules
from gmtool.systems.narrative.rules.profiles.talents import Talent


@dataclass(frozen=True)
class Gain:
    """One skill's pool and chance of success, before and after a purchase."""

    skill: Skill
    before: Pool
    after: Pool
    chance_before: Fraction
    chance_after: Fraction

    @property
    def change(self) -> Fraction:
        return self.chance_after - self.chance_before


@dataclass(frozen=True)
class Advice:
    """Everything that a purchase would change."""

    gains: tuple[Gain, ...]
    """One for each skill whose pool changes, the best trained first."""
    figures: tuple[tuple[Argument, int, int], ...]
    """Each other figure that changes, before and after."""


def advice(sheet: Sheet, line: Line, level: Difficulty, skills: Sequence[Skill]) -> Advice:
    """Works out what a purchase would change.

    A talent that removes setback dice is tried on a check that has that many.
    """
    after = sheet.of(sheet.stored.buying(line))
    rules = [rule for rule in (dice_rules(line.talent) if line.talent else ()) if not rule.against]

    gains = []
    for skill in (skill for skill in skills if _may_change(skill, line, rules)):
        # A skill of the library is linked as it says there, even before the character has it.
        linked = skill.characteristic
        own = [
            rule
            for rule in rules
            if rule.bears_on(skill.id, linked or sheet.skill(skill.id).linked)
        ]
        removes = any(rule.gives is Modifier.SETBACK and rule.amount < 0 for rule in own)
        parts = [_parts(version, skill, level, line.talent) for version in (sheet, after)]
        if removes:
            needed = -sum(
                min(0, part.amount) for part in parts[1] if part.modifier is Modifier.SETBACK
            )
            parts = [[*check, Part("trial", "", Modifier.SETBACK, needed)] for check in parts]

        gain = Gain(
            skill, assemble(parts[0]), assemble(parts[1]), chance_of(parts[0]), chance_of(parts[1])
        )
        if gain.after.size <= MOST_DICE and (gain.before != gain.after or gain.change):
            gains.append(gain)

    gains.sort(key=lambda gain: (-sheet.rank(gain.skill.id), -gain.change))
    figures = (derived for derived in Derived if derived not in (Derived.EARNED, Derived.SPENT))
    changes = ((figure.label, sheet.figure(figure), after.figure(figure)) for figure in figures)
    return Advice(tuple(gains), tuple(change for change in changes if change[1] != change[2]))


def _may_change(skill: Skill, line: Line, rules: Sequence[DiceRule]) -> bool:
    if line.kind is Dealing.SKILL:
        return skill.id == line.key
    perks = line.talent.working_perks if line.talent else NO_PERKS
    is_raised = skill.linked in (line.key, line.raised)
    return is_raised or bool(rules or perks.links or perks.bonuses.keys() - set(Derived))


def _parts(sheet: Sheet, skill: Skill, level: Difficulty, talent: Talent | None) -> list[Part]:
    """The parts of a check, with the optional dice of the talent being bought switched on."""
    linked = sheet.skill(skill.id).characteristic or skill.linked
    own = talent_key(talent) if talent else None
    parts = plain_parts(sheet, skill.id, 1, level, linked)
    return [part.by(part.offer) if own and part.key.startswith(own) else part for part in parts]


def chance_of(parts: Sequence[Part]) -> Fraction:
    """The chance that a check succeeds, or 0 if its pool is too large to roll."""
    pool = assemble(parts)
    return (
        _success(pool, added_symbols(parts).net_successes)
        if pool.size <= MOST_DICE
        else Fraction(0)
    )


@lru_cache(maxsize=1024)
def _success(pool: Pool, head_start: int) -> Fraction:
    return odds.at_least(odds.spread(pool, lambda face: face.net_successes), 1 - head_start)
