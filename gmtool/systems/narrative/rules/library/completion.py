"""Fills in a character that was imported before its data set."""

from collections.abc import Mapping
from typing import TypeVar

from gmtool.core.actions import View
from gmtool.core.imports import filled_in
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.ledger import Line
from gmtool.systems.narrative.rules.characters.sheets import sheet_of
from gmtool.systems.narrative.rules.library.catalogue import Catalogue, held_as
from gmtool.systems.narrative.rules.library.entries import (
    ArmourEntry,
    CareerEntry,
    GearEntry,
    LibraryEntry,
    PowerEntry,
    SpecializationEntry,
    SpeciesEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import OF_A_PILOT, Derived, Feature
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon

_NEVER_IN_A_FILE = (Derived.CAPACITY, *OF_A_PILOT)

F = TypeVar("F", bound=Feature)
G = TypeVar("G", Weapon, Item)


def missing(character: Character) -> list[str]:
    """The keys that a character refers to, and that no imported data set has supplied yet."""
    bought = (
        feature
        for line in character.lines
        for feature in (line.specialization, line.talent, line.power)
    )
    parts = (
        character.build.species,
        character.build.career,
        *bought,
        *character.weapons,
        *character.items,
        *(held for goods in (*character.weapons, *character.items) for held in goods.attachments),
    )
    return list(dict.fromkeys(part.key for part in parts if part and part.name_only and part.key))


def completed(character: Character, catalogue: Catalogue) -> Character:
    """Fills a character in from the catalogue, keeping its final figures as they were.

    The file's figures already counted what was missing, so the offsets are worked out again, on the
    character as it was imported.
    """
    filled = _filled_in(character, catalogue)
    if filled == character:
        return character

    imported = character.but(
        ledger=(),
        refunded=(),
        weapons=tuple(map(_as_imported, character.weapons)),
        items=tuple(map(_as_imported, character.items)),
    )
    before, after = (
        sheet_of(version, Options()) for version in (imported, _filled_in(imported, catalogue))
    )
    figures = {figure: before.figure(figure) for figure in before.sources | after.sources}
    return filled.but(offsets=reconciled(after.stored, figures).offsets)


def _as_imported(goods: G) -> G:
    is_waiting = goods.name_only or any(held.name_only for held in goods.attachments)
    carry = Carry.EQUIPPED if goods.counted else Carry.CARRIED
    return goods.but(carry=carry) if is_waiting else goods


def _filled_in(character: Character, catalogue: Catalogue) -> Character:
    species, career = character.build.species, character.build.career
    build = character.build.but(
        species=species and catalogue.species(_filled(species, SpeciesEntry, catalogue)),
        career=career and _filled(career, CareerEntry, catalogue),
    )
    filled = catalogue.complete(character).but(
        build=build,
        items=tuple(completed_item(item, catalogue) for item in character.items),
        imported_ledger=tuple(_line(line, catalogue) for line in character.imported_ledger),
        ledger=tuple(_line(line, catalogue) for line in character.ledger),
    )
    if build.species and species and character.species == species.name:
        filled = filled.but(species=build.species.name)
    if build.career and career and character.career == career.name:
        filled = filled.but(career=build.career.name)
    return filled


def newly_completed(view: View, catalogue: Catalogue) -> list[Character]:
    """Fills in the characters whose missing entries have arrived, and returns those changed."""
    pairs = (
        (old, _with_hard_points(completed(old, catalogue) if missing(old) else old, catalogue))
        for old in view.all(Character)
    )
    return [filled_in(old, new) for old, new in pairs if new != old]


def _with_hard_points(character: Character, catalogue: Catalogue) -> Character:
    """Gives hard points to the equipment that was copied before its data set had any."""

    def told(goods: G, kind: type[WeaponEntry | ArmourEntry | GearEntry]) -> G:
        is_open = goods.key and goods.categories is None and not goods.name_only
        entry = catalogue.keyed(kind, goods.key) if is_open else None
        if entry is None or entry.categories is None:
            return goods

        points = entry.hard_points if goods.hard_points is None else goods.hard_points
        hilt = {"crystal_damage": entry.crystal_damage} if isinstance(entry, Weapon) else {}
        return goods.but(hard_points=points, categories=entry.categories, **hilt)

    items = (told(item, ArmourEntry if item.is_armour else GearEntry) for item in character.items)
    weapons = (told(weapon, WeaponEntry) for weapon in character.weapons)
    return character.but(weapons=tuple(weapons), items=tuple(items))


def reconciled(
    character: Character, figures: Mapping[str, int], options: Options | None = None
) -> Character:
    """Sets its offsets so that the figures come out as given."""
    scores = {key: value for key, value in figures.items() if key in tuple(Characteristic)}
    # Characteristics first, since soak hangs on one.
    for wanted in (scores, figures):
        sheet, offsets = sheet_of(character, options or Options()), dict(character.offsets)
        for figure in (figure for figure in wanted if figure not in _NEVER_IN_A_FILE):
            offsets[str(figure)] = offsets.get(figure, 0) + wanted[figure] - sheet.figure(figure)
        character = character.but(offsets={key: n for key, n in sorted(offsets.items()) if n})
    return character


def _filled(feature: F, kind: type[LibraryEntry], catalogue: Catalogue) -> F:
    entry = catalogue.keyed(kind, feature.key) if feature.name_only else None
    return feature if entry is None else entry.copied(type(feature))


def completed_item(item: Item, catalogue: Catalogue) -> Item:
    item = catalogue.attachments(item)
    filled = _filled(item, ArmourEntry if item.is_armour else GearEntry, catalogue)
    if filled is item:
        return item
    name = filled.name if item.name == item.key else item.name
    text = "\n\n".join(filter(None, (item.text, filled.text)))
    rules = filled.rules if item.rules is None else item.rules
    return held_as(filled, item).but(name=name, text=text, rules=rules)


def _line(line: Line, catalogue: Catalogue) -> Line:
    if line.talent and line.talent.name_only:
        return line.but(talent=catalogue.talent(line.talent))
    if line.specialization:
        return line.but(specialization=_filled(line.specialization, SpecializationEntry, catalogue))

    entry = (
        catalogue.keyed(PowerEntry, line.power.key) if line.power and line.power.name_only else None
    )
    if entry is None:
        return line
    upgrade = next((upgrade for upgrade in entry.upgrades if upgrade.key == line.key), line)
    return line.but(
        power=Feature(name=entry.name, key=entry.key), name=upgrade.name, text=upgrade.text
    )
