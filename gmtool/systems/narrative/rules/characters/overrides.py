"""Turns an edited sheet back into a stored character, so that any figure can be typed over."""

from typing import overload

from gmtool.core.refusals import validated
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.sheets import (
    COMPUTED,
    FIGURE_FIELDS,
    RANGED_SOAK,
    Sheet,
)
from gmtool.systems.narrative.rules.characters.sources import SET_BY_SPECIES, typed_figures
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived, skill_of
from gmtool.systems.narrative.rules.profiles.profiles import Profile


@overload
def as_stored(profile: Character) -> Character: ...
@overload
def as_stored(profile: Profile) -> Profile: ...
def as_stored(profile: Profile) -> Profile:
    """Turns an edited sheet back into its stored character. Other profiles pass through."""
    if not isinstance(profile, Sheet):
        return profile

    stored = vars(profile.stored)
    changed = {
        name: value for name in stored if (value := getattr(profile, name)) is not stored[name]
    }
    character = profile.stored.but(**{name: changed[name] for name in changed.keys() - COMPUTED})
    if all(getattr(profile, name) == profile.as_computed[name] for name in FIGURE_FIELDS):
        return character

    wanted = validated(Character, profile.as_typed().model_dump(warnings=False))
    return _with_figures(profile.of(character), profile.but(**profile.as_computed), wanted)


def _with_figures(sheet: Sheet, before: Sheet, wanted: Character) -> Character:
    """Changes what is stored until each figure that was edited comes out as it was typed."""
    character = _relabelled(sheet.stored, before, wanted)
    if before.strain_threshold is None or wanted.strain_threshold is None:
        character = character.but(strain_threshold=wanted.strain_threshold)

    old, new = typed_figures(before), typed_figures(wanted)
    for figure in old | new:
        is_unset = figure == Derived.STRAIN and wanted.strain_threshold is None
        if old.get(figure, 0) != new.get(figure, 0) and not is_unset:
            # Twice, since a typed Force rating takes the place of the one that a career gives.
            for _ in range(2 if figure == Derived.FORCE else 1):
                change = new.get(figure, 0) - sheet.of(character).figure(figure)
                character = moved(character, figure, change)
    if wanted.ranged_soak != before.ranged_soak:
        character = _with_ranged_soak(sheet.of(character), wanted.ranged_soak)

    skills = (
        skill for skill in character.skills if skill.rank or skill.characteristic or skill.name
    )
    held = {skill.id for skill in wanted.skills}
    return character.but(skills=tuple(skill for skill in skills if skill.id in held))


def _with_ranged_soak(sheet: Sheet, wanted: int | None) -> Character:
    """Sets ranged soak. It is stored without armour and talents, so that it follows them."""
    others = {key: amount for key, amount in sheet.adjustments.items() if key != RANGED_SOAK}
    if wanted is None:
        return sheet.stored.but(ranged_soak=None, adjustments=others)

    bare = wanted - (sheet.soak - sheet.stored.soak)
    return sheet.stored.but(
        ranged_soak=max(0, bare), adjustments=others | ({RANGED_SOAK: bare} if bare < 0 else {})
    )


def _relabelled(character: Character, before: Sheet, wanted: Character) -> Character:
    """Takes over the names and characteristics that were given to skills."""
    skills = {skill.id: skill for skill in character.skills}
    for skill in wanted.skills:
        if skill.but(rank=0) != before.skill(skill.id).but(rank=0):
            skills[skill.id] = skill.but(rank=character.skill(skill.id).rank)
    return character.but(skills=tuple(skills[key] for key in sorted(skills)))


def moved(character: Character, figure: str, change: int) -> Character:
    """Changes a figure by an amount: in its own field where possible, or else as an adjustment."""
    change += character.adjustments.get(figure, 0)
    others = {key: amount for key, amount in character.adjustments.items() if key != figure}
    value = typed_figures(character).get(figure, 0) + change

    is_typed = not (character.build.species and figure in SET_BY_SPECIES)
    least = 1 if figure in (Derived.WOUNDS, Derived.STRAIN) else 0
    if not is_typed or value < least:
        return character.but(adjustments=others | ({str(figure): change} if change else {}))

    character = character.but(adjustments=others)
    if skill_id := skill_of(figure):
        skills = [skill for skill in character.skills if skill.id != skill_id]
        skill = character.skill(skill_id).but(rank=value)
        skills += [skill] if value or skill.characteristic or skill.name else []
        return character.but(skills=tuple(sorted(skills, key=lambda skill: skill.id)))
    if figure in tuple(Characteristic):
        return character.but(characteristics=character.characteristics.but(**{str(figure): value}))
    if figure in (Derived.EARNED, Derived.SPENT):
        return character.but(xp=character.xp.but(**{figure.removeprefix("xp_"): value}))
    return character.but(**{str(figure): value})
