"""What a purchase would do: a pool before and after it, and the exact change in the odds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from gmtool.core.messages import Argument, series
from gmtool.systems.narrative.rules.advancement.choosing import buying_a_rank, with_another_rank
from gmtool.systems.narrative.rules.advancement.measures import measures
from gmtool.systems.narrative.rules.characters.corrections import as_corrected
from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Difficulty, Modifier, Pool
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.checks import (
    Part,
    added_symbols,
    assemble,
    plain_parts,
    rule_parts,
)
from gmtool.systems.narrative.rules.profiles.held_rules import source_of
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.prose.prose_rules import dice_in
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.situations import names_of_check
from gmtool.systems.narrative.rules.profiles.skills import Group, Skill
from gmtool.systems.narrative.rules.profiles.talent_choices import best_first, options_for
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import DICE, SYMBOLS, Checks, Do, When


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
    """One for each skill whose pool changes, those that gain and are best trained first."""
    figures: tuple[tuple[Argument, int, int], ...]
    """Each other figure that changes, before and after."""

    @property
    def is_a_gain(self) -> bool:
        """Whether what it shows first is better: its first pool or, with none, every figure."""
        if self.gains and self.gains[0].change:
            return self.gains[0].change > 0
        return all(after > before for _, before, after in self.figures)


def advice(sheet: Sheet, line: Line, level: Difficulty, skills: Sequence[Skill]) -> Advice:
    """Works out what a purchase would change.

    A talent that removes setback dice is tried on a check that has that many.
    """
    line = _with_the_best_choice(sheet, line, skills)
    after = sheet.of(buying_a_rank(sheet, line))
    if line.talent:
        line = line.but(talent=as_corrected(line.talent, sheet.corrections))
    rules = [
        rule
        for rule in (line.talent.working_rules if line.talent else ())
        if rule.when is When.ROLL
        and rule.effects(*DICE, *SYMBOLS, Do.CHARACTERISTIC)
        # A guess from prose that names no skill says nothing of any one check.
        and not (_names_no_skill(rule) and rule in dice_in(line.talent.text if line.talent else ""))
    ]

    gains = []
    for skill in (skill for skill in skills if _may_change(skill, line, rules)):
        parts = [_parts(version, skill, level, line.talent) for version in (sheet, after)]
        removes = any(
            _is_from(part, line.talent) and part.modifier is Modifier.SETBACK and part.amount < 0
            for part in parts[1]
        )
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

    gains.sort(key=lambda gain: (gain.change <= 0, -sheet.rank(gain.skill.id), -gain.change))
    figures = (derived for derived in Derived if derived not in (Derived.EARNED, Derived.SPENT))
    changes: list[tuple[Argument, int, int]] = [
        (figure.label, sheet.figure(figure), after.figure(figure)) for figure in figures
    ]
    changes += _measured(sheet, after, line.talent)
    distinct = {
        (str(label), old, new): (label, old, new) for label, old, new in changes if old != new
    }
    return Advice(tuple(gains), tuple(distinct.values()))


def _measured(
    sheet: Sheet, after: Sheet, talent: Talent | None
) -> Iterator[tuple[Argument, int, int]]:
    """The measures that change. Those of another talent, or of a weapon, are named after it."""
    was = measures(sheet)
    for key, now in measures(after).items():
        is_own = talent is not None and now.source == source_of(talent)
        label = now.label if is_own else series((now.owner, now.label), ": ")
        yield label, was[key].value if key in was else 0, now.value


def _with_the_best_choice(sheet: Sheet, line: Line, skills: Sequence[Skill]) -> Line:
    """A talent for which nothing is chosen yet is weighed on what the character is best at."""
    if line.talent is None or line.talent.chosen or not line.talent.choosing:
        return line

    held = with_another_rank(sheet, line.talent)
    others = (key for key in options_for(held, skills) if key not in held.choices)
    chosen = tuple(best_first(sheet, others)[: held.choices_due])
    return line.but(talent=line.talent.but(chosen=chosen))


def _may_change(skill: Skill, line: Line, rules: Sequence[Rule]) -> bool:
    if line.kind is Dealing.SKILL:
        return skill.id == line.key

    own = line.talent.sheet_rules if line.talent else ()
    figures = {effect.of for rule in own for effect in rule.effects(Do.FIGURE)}
    names = {*names_of_check(skill.id, None, None), *Characteristic, Checks.CHOSEN}
    is_named = any(not rule.on or not names.isdisjoint(rule.on) for rule in rules)
    return skill.linked in (line.key, line.raised) or is_named or bool(figures - set(Derived))


def _parts(sheet: Sheet, skill: Skill, level: Difficulty, talent: Talent | None) -> list[Part]:
    """The parts of a check, with the offers of the talent being bought taken at their most.

    An offer whose dice are the price of something else, such as a longer range, is not taken.
    """
    # A skill of the library is linked as it says there, even before the character has it.
    linked = sheet.skill(skill.id).characteristic or skill.linked
    parts = plain_parts(sheet, skill.id, 1, level, linked)
    offered = {
        part.use.key: part.use
        for part in parts
        if part.offer and part.use and _is_from(part, talent)
    }
    taken = [replace(use, amount=use.most) for use in offered.values() if _is_a_gain(use)]
    return [*parts, *rule_parts(taken)]


def _is_from(part: Part, talent: Talent | None) -> bool:
    return bool(talent and part.use and part.use.held.source == source_of(talent))


def _is_a_gain(use: RuleUse) -> bool:
    harmful = (Do.SETBACK, Do.DIFFICULTY, Do.UPGRADE_DIFFICULTY, Do.FAILURE)
    return not any(use.size(effect) > 0 for effect in use.rule.effects(*harmful))


def chance_of(parts: Sequence[Part]) -> Fraction:
    """The chance that a check succeeds, or 0 if its pool is too large to roll."""
    pool = assemble(parts)
    return (
        odds.to_succeed(pool, added_symbols(parts).net_successes)
        if pool.size <= MOST_DICE
        else Fraction(0)
    )


def _names_no_skill(rule: Rule) -> bool:
    return not rule.on or Group.GENERAL in rule.on
