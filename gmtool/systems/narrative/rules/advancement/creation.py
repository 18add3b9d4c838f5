"""Character creation: any step may be changed, and what that leaves wrong is listed."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from gmtool.core.messages import Message, msg, series
from gmtool.systems.narrative.rules.advancement.purchases import (
    Shop,
    is_in_career,
    over_the_starting_cap,
)
from gmtool.systems.narrative.rules.characters.careers import Specialization
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.free_ranks import grants, picked
from gmtool.systems.narrative.rules.characters.ledger import FIRST_TREE, Dealing, Line
from gmtool.systems.narrative.rules.characters.overrides import as_stored
from gmtool.systems.narrative.rules.characters.sheets import FIGURE_FIELDS, Sheet
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.genres import counterparts
from gmtool.systems.narrative.rules.profiles.perks import skill_figure
from gmtool.systems.narrative.rules.profiles.skills import Skill

STARTING_CREDITS = 500


class Stage(StrEnum):
    """The steps of character creation."""

    SPECIES = "species"
    CAREER = "career"
    SPECIALIZATION = "specialization"
    FREE_RANKS = "free_ranks"
    CHARACTERISTICS = "characteristics"
    SKILLS = "skills"


class Problem(NamedTuple):
    """Something missing or illegal in a new character, and the step at which to fix it."""

    stage: Stage
    text: Message


def repriced(sheet: Sheet, rule_set: str) -> Character:
    """Recomputes the costs of purchases made at creation, after a new species or career."""
    if not sheet.creating:
        return sheet.stored

    first = [line for line in sheet.stored.ledger if line.key == FIRST_TREE]
    character = sheet.stored.but(ledger=tuple(first))
    for line in (line for line in sheet.stored.ledger if line not in first):
        shop = Shop(sheet.of(character), rule_set)
        fresh = line
        if line.at_creation and line.kind is Dealing.SKILL:
            fresh = shop.skill(Skill(id=line.key, name=line.name)).line
        elif line.at_creation and line.kind is Dealing.CHARACTERISTIC:
            fresh = shop.characteristic(Characteristic(line.key)).line
        elif line.at_creation and line.specialization:
            fresh = shop.specialization(line.specialization).line
        character = character.buying(line.but(xp=fresh.xp, level=fresh.level))
    return character


def with_valid_picks(character: Character) -> Character:
    """Drops the free ranks that its species, career or specialization no longer offers."""
    kept = {
        grant.key: tuple(
            skill
            for skill in picked(character, grant)
            if not grant.skills or {skill, *counterparts(skill)} & set(grant.skills)
        )
        for grant in grants(character)
    }
    return character.but(
        build=character.build.but(free_ranks={key: ids for key, ids in kept.items() if ids})
    )


def starting_in(character: Character, tree: Specialization) -> tuple[Character, list[Line]]:
    """Replaces the first specialization. It also returns the old tree's refunded talents."""
    old = next((specialization.ref for specialization in character.specializations), None)
    if old == tree.ref:
        return character, []

    refunded = [line for line in character.lines if line.tree and line.tree == old]
    replaced = [
        line for line in character.lines if line.specialization and line.identity in (old, tree.ref)
    ]
    first = Line(kind=Dealing.SPECIALIZATION, key=FIRST_TREE, specialization=tree, at_creation=True)
    character = character.without(*refunded, *replaced)
    return character.but(ledger=(first, *character.ledger)), refunded


def keeping_what_was_typed(before: Sheet, after: Sheet) -> Character:
    """Keeps the figures that the GM has typed, when a character first gets a species."""
    if before.build.species:
        return after.stored

    blank = Character(name=before.name)
    fields = (name for name in FIGURE_FIELDS if name != "skills")
    typed = {
        name: getattr(before, name)
        for name in fields
        if getattr(before.stored, name) != getattr(blank, name)
    }
    return as_stored(after.but(**typed))


def problems_of(sheet: Sheet, rule_set: str) -> list[Problem]:
    return [*_choices(sheet, rule_set), *_picks(sheet), *_spending(sheet)]


def _choices(sheet: Sheet, rule_set: str) -> Iterator[Problem]:
    build = sheet.build
    if build.species is None:
        is_a_species = is_star_wars(rule_set)
        lack = msg("No species is chosen.") if is_a_species else msg("No archetype is chosen.")
        yield Problem(Stage.SPECIES, lack)
    for group in build.species.alternatives if build.species else ():
        if not any(gift.key in build.chosen for gift in group.gifts):
            yield Problem(
                Stage.SPECIES,
                msg("Choose one of: {choices}.", choices=series(gift.name for gift in group.gifts)),
            )
    if build.career is None:
        yield Problem(Stage.CAREER, msg("No career is chosen."))

    if is_star_wars(rule_set) and not sheet.specializations:
        yield Problem(Stage.SPECIALIZATION, msg("No specialization is chosen."))
    for first in sheet.specializations[:1]:
        if build.career and not is_in_career(sheet, first):
            text = msg(
                "{tree} is not a specialization of {career}.",
                tree=first.name,
                career=build.career.name,
            )
            yield Problem(Stage.SPECIALIZATION, text)


def _picks(sheet: Sheet) -> Iterator[Problem]:
    for grant in grants(sheet):
        skills = picked(sheet, grant)
        if len(skills) != grant.count:
            text = msg(
                "{source}: {picked} of {due} free ranks are picked.",
                source=grant.source,
                picked=len(skills),
                due=grant.count,
            )
            yield Problem(Stage.FREE_RANKS, text)
        for key in skills:
            if not grant.in_the_setting(sheet.options).allows(key, sheet.career_skills):
                text = msg(
                    "{source} gives no free rank in {skill}.",
                    source=grant.source,
                    skill=sheet.skill(key).label,
                )
                yield Problem(Stage.FREE_RANKS, text)


def _spending(sheet: Sheet) -> Iterator[Problem]:
    def at_creation(figure: str, key: str) -> int:
        return sheet.natural(figure) - sum(
            line.key == key and not line.at_creation for line in sheet.lines
        )

    options = sheet.options
    if sheet.xp.available < 0:
        yield Problem(
            Stage.CHARACTERISTICS,
            msg("{xp} XP more is spent than there is.", xp=-sheet.xp.available),
        )

    figures = [
        *(
            (
                Stage.CHARACTERISTICS,
                characteristic.label,
                at_creation(characteristic, characteristic),
                options.starting_characteristic_cap,
            )
            for characteristic in Characteristic
        ),
        *(
            (
                Stage.SKILLS,
                skill.label,
                at_creation(skill_figure(skill.id), skill.id),
                options.starting_skill_cap,
            )
            for skill in sheet.skills
        ),
    ]
    for stage, label, value, cap in figures:
        if value > cap:
            yield Problem(stage, over_the_starting_cap(label, cap))
