"""Spells put into words, for the builder, sheets, cards and the Library."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Series, msg, series, spans
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.magic.formulas import (
    STRAIN_FOR_A_SPELL,
    Formula,
    saved_formulas,
)
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.spells import Addition, Does, Spell
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.text import wording


def added(formula: Formula) -> Series:
    counts = Counter(addition.name for addition in formula.additions)
    return series(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def in_full(formula: Formula) -> Argument:
    """A spell's name with its additions and its implement, as in "Attack (Fire; Magic staff)"."""
    implement = formula.implement.name if formula.implement else None
    choices = series((str(added(formula)), implement), "; ")
    return series((formula.name, msg("({note})", note=choices) if choices.items else None), " ")


def reach_of(distance: Range | None) -> Argument:
    return distance.label if distance else msg("The caster")


def critical_of(weapon: Weapon) -> Argument:
    return weapon.critical or wording.mark("triumph")


def figures(formula: Formula, weapon: Weapon | None = None) -> Series:
    """Its strain and its reach and, for an attack, its damage, critical rating and qualities."""
    told: list[Argument | None] = [harm_in_words.in_words(STRAIN_FOR_A_SPELL, strain=True)]
    if formula.spell.does is not Does.ATTACK:
        lasts = msg("Concentration") if formula.spell.concentration else None
        return series((*told, reach_of(formula.reach), lasts), " · ")

    weapon = weapon or formula.weapon
    attack = msg(
        "Damage {damage} · Critical {critical} · {range}",
        damage=wording.figure(weapon.damage),
        critical=critical_of(weapon),
        range=weapon.range.label,
    )
    return series((*told, attack, str(wording.qualities(weapon))), " · ")


def in_a_line(formula: Formula) -> Series:
    """A named spell without its name: its pool, what it is made of, and its figures."""
    # Loaded late, since it brings the rules of fights, which a sheet without spells can spare.
    from gmtool.systems.narrative.rules.combat.magic.castings import ready_pool

    what = series((wording.dice(ready_pool(formula)), in_full(replace(formula, title=""))), " ")
    return series((what, figures(formula)), " · ")


def spell_blocks(profile: Profile) -> list[Block]:
    return [
        Block((Span(f"{formula.name}  ", bold=True), *spans(in_a_line(formula))))
        for formula in saved_formulas(profile)
    ]


def addition_title(addition: Addition) -> str:
    only = tr("{skill} only", skill=Skill(id=addition.skill).label) if addition.skill else None
    return str(series((f"{addition.name} +{addition.cost}", only)))


def spell_facts(spell: Spell) -> Iterator[tuple[Argument, Argument]]:
    yield msg("Difficulty"), wording.dice(Pool(difficulty=spell.difficulty))
    yield msg("Range"), reach_of(spell.range)
    yield msg("Skills"), series(Skill(id=key).label for key in spell.skills)
    yield msg("Concentration"), msg("yes") if spell.concentration else msg("no")
    yield msg("In play"), spell.does.label if spell.does else ""
