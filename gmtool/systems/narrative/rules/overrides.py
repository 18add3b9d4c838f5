"""The way back from a sheet to what is stored, so that any final figure can be typed over."""

from gmtool.core.refusals import validated
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.characters import Character
from gmtool.systems.narrative.rules.perks import Derived, skill_of
from gmtool.systems.narrative.rules.profiles import Profile
from gmtool.systems.narrative.rules.sheets import COMPUTED, FIGURE_FIELDS, Sheet, moved_by
from gmtool.systems.narrative.rules.sources import SET_BY_SPECIES, typed_figures


def as_stored(profile: Profile) -> Profile:
    """For a sheet, its character with whatever has been changed on the sheet."""
    if not isinstance(profile, Sheet):
        return profile

    kept = {name: getattr(profile, name) for name in Character.model_fields if name not in COMPUTED}
    character = profile.stored.but(**kept)
    if all(getattr(profile, name) == profile.as_read[name] for name in FIGURE_FIELDS):
        return character

    wanted = validated(Character, profile.as_typed().model_dump(warnings=False))
    return _with_figures(profile.of(character), profile.but(**profile.as_read), wanted)


def _with_figures(sheet: Sheet, before: Sheet, wanted: Character) -> Character:
    """Changes what is stored until each figure that was edited comes out as it was typed."""
    character = _relabelled(sheet.stored, before, wanted)
    if before.strain_threshold is None or wanted.strain_threshold is None:
        character = character.but(strain_threshold=wanted.strain_threshold)

    old, new = typed_figures(before), typed_figures(wanted)
    for figure in old | new:
        is_unset = figure == Derived.STRAIN and wanted.strain_threshold is None
        if old.get(figure, 0) != new.get(figure, 0) and not is_unset:
            change = new.get(figure, 0) - sheet.of(character).figure(figure)
            character = _moved(character, figure, change)

    if wanted.ranged_soak != before.ranged_soak:
        gained = sheet.of(character).soak - character.soak
        character = character.but(ranged_soak=moved_by(wanted.ranged_soak, -gained))

    skills = (one for one in character.skills if one.rank or one.characteristic or one.name)
    held = {one.id for one in wanted.skills}
    return character.but(skills=tuple(one for one in skills if one.id in held))


def _relabelled(character: Character, before: Sheet, wanted: Character) -> Character:
    """Takes over the names and characteristics that were given to skills."""
    skills = {skill.id: skill for skill in character.skills}
    for skill in wanted.skills:
        if skill.but(rank=0) != before.skill(skill.id).but(rank=0):
            skills[skill.id] = skill.but(rank=character.skill(skill.id).rank)
    return character.but(skills=tuple(skills[key] for key in sorted(skills)))


def _moved(character: Character, figure: str, change: int) -> Character:
    """Changes the typed figure where there is one that can bear it, and else the adjustment."""
    change += character.adjustments.get(figure, 0)
    others = {key: amount for key, amount in character.adjustments.items() if key != figure}
    value = typed_figures(character).get(figure, 0) + change

    is_typed = not (character.build.species and figure in SET_BY_SPECIES)
    if not is_typed or value < (figure in (Derived.WOUNDS, Derived.STRAIN)):
        return character.but(adjustments=others | ({str(figure): change} if change else {}))

    character = character.but(adjustments=others)
    if skill_id := skill_of(figure):
        skills = [one for one in character.skills if one.id != skill_id]
        skills.append(character.skill(skill_id).but(rank=value))
        return character.but(skills=tuple(sorted(skills, key=lambda one: one.id)))
    if figure in tuple(Characteristic):
        return character.but(characteristics=character.characteristics.but(**{str(figure): value}))
    if figure in (Derived.EARNED, Derived.SPENT):
        return character.but(xp=character.xp.but(**{figure.removeprefix("xp_"): value}))
    return character.but(**{str(figure): value})
