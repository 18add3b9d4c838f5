"""Imports the books of GenesysRef: adversaries, talents, gear, spells, archetypes and the like."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import first_few, msg, nmsg
from gmtool.core.names import slug
from gmtool.core.records import Origin, Record
from gmtool.core.refusals import Refused
from gmtool.files.json_files import looks_like_json, read_json
from gmtool.files.text import first_characters
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.genesysref import archetypes, entries, spells, vehicles
from gmtool.systems.narrative.importers.genesysref.entries import name_of
from gmtool.systems.narrative.importers.genesysref.spell_effects import add_effects
from gmtool.systems.narrative.importers.swa.values import Fields, Reading, text
from gmtool.systems.narrative.importers.vehicles import PERSONAL
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import (
    AbilityEntry,
    LibraryEntry,
    SpeciesEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

FORMAT = "genesysref"
_OWN_SECTIONS = {"adversaryAbility", "archetypeAbility"}
_TELLING = {
    *("characteristics", "characteristic", "derived", "silhouette"),
    *("tier", "ranked", "activation", "skills", "encumbrance"),
}
"""Fields that tell a book without its `_meta`."""

_SECTIONS: dict[str, Callable[[Fields, Reading], Adversary | Vehicle | LibraryEntry]] = {
    "adversary": entries.adversary,
    "adversaryAbility": entries.ability,
    "archetypeAbility": entries.ability,
    "archetype": archetypes.archetype,
    "career": entries.career,
    "gear": entries.gear,
    "optionFeature": entries.option,
    "quality": entries.quality,
    "specialization": archetypes.specialization,
    "skill": entries.skill,
    "spell": spells.spell,
    "talent": entries.talent,
    "vehicle": vehicles.vehicle,
}
_EFFECTS = ("spellEffects", "spellEffect")
_NAMES_SHOWN = 5

W = TypeVar("W", bound=Weapon)


def recognises(file: SourceFile) -> bool:
    if not looks_like_json(file.data) or not re.search(
        r'"(_meta|adversary|talent|archetype|career|spell|vehicle)"\s*:',
        first_characters(file.data, len(file.data)),
    ):
        return False
    book = read_json(file.data)
    return isinstance(book, dict) and _is_a_book(book)


def _is_a_book(book: dict[str, Any]) -> bool:
    """Other programs have a `_meta` too, and lists of spells or vehicles."""
    lists = {key: rows for key, rows in book.items() if key in _SECTIONS and isinstance(rows, list)}
    rows = (row for rows in lists.values() for row in rows if isinstance(row, dict))
    return (
        "source" in Fields(book.get("_meta"))
        or not _OWN_SECTIONS.isdisjoint(lists)
        or any(slug(key) in _TELLING for row in rows for key in row)
    )


def read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch = Batch()
    found: list[tuple[Record, Origin]] = []
    effects: list[tuple[SourceFile, object]] = []
    for done, file in enumerate(files):
        progress(done, len(files))
        book = read_json(file.data)
        found += _read_book(file, book, view, batch)
        effects += ((file, row) for key, rows in _sections(book) if key in _EFFECTS for row in rows)

    catalogue = Catalogue(view, (record for record, _ in found))
    for record, origin in found:
        batch.records.append(stamped(_completed(record, catalogue), origin))

    for file, row in effects:
        where, reading = f"{file.name}: {name_of(Fields(row).take('spell'))[:80]}", Reading()
        try:
            add_effects(row, view, batch, reading)
        except Refused as refusal:
            batch.skipped.append(Remark(where, refusal.message))
        batch.warnings += (Remark(where, warning) for warning in reading.warnings)
    return batch


def _completed(record: Record, catalogue: Catalogue) -> Record:
    """Fills in the texts of whatever a record only names."""
    if isinstance(record, Adversary):
        weapons = tuple(_explained(weapon, catalogue) for weapon in record.weapons)
        return catalogue.complete(record.but(weapons=weapons))
    if isinstance(record, SpeciesEntry):
        abilities = (catalogue.talent(gift, is_ability=True) for gift in record.abilities)
        return record.but(abilities=tuple(abilities))
    return _explained(record, catalogue) if isinstance(record, WeaponEntry) else record


def _explained(weapon: W, catalogue: Catalogue) -> W:
    """A weapon with the rules of a book's own qualities among its notes."""
    own = (quality.id for quality in weapon.qualities if quality.id not in terms("quality"))
    found = filter(None, (catalogue.entry(AbilityEntry, "", name) for name in own))
    told = (f"{entry.name}: {entry.text}" for entry in found if entry.category == entries.QUALITY)
    return weapon.but(notes="\n".join(filter(None, (weapon.notes, *told))))


def _sections(book: dict[str, object]) -> Iterator[tuple[str, list[object]]]:
    """A book's lists. One with a single entry may have lost its brackets."""
    for section, rows in book.items():
        if isinstance(rows, list | dict) and rows and section != "_meta":
            yield section, rows if isinstance(rows, list) else [rows]


def _read_book(
    file: SourceFile, book: dict[str, object], view: View, batch: Batch
) -> Iterator[tuple[Record, Origin]]:
    about = Fields(Fields(book.get("_meta")).take("source"))
    title = text(about.take("full"))
    short = slug(text(about.take("abbreviation") or about.take("json")) or title)

    for section, rows in _sections(book):
        seen: Counter[str] = Counter()
        for position, row in enumerate(_to_read(file, section, rows, view, batch), start=1):
            name = name_of(row) if isinstance(row, dict) else ""
            where = f"{file.name}: {name[:80] or f'{section} #{position}'}"
            seen[slug(name)] += 1
            if record := _read_row(section, row, title, where, batch):
                key = f"{short}:{section}:{slug(name)}:{seen[slug(name)]}"
                yield record, file.origin(FORMAT, key)


def _to_read(
    file: SourceFile, section: str, rows: list[object], view: View, batch: Batch
) -> list[object]:
    """The rows of a list that become records. The others are counted and named in the report."""
    lacks_trees = section == "specialization" and not is_star_wars(view.campaign.rule_set)
    if section in _EFFECTS:
        return []
    if section == "archetype":
        return [body for row in rows for body in archetypes.bodies(row)]
    if section == "quality":
        own = [row for row in rows if not _is_played(name_of(row))]
        if count := len(rows) - len(own):
            told = nmsg(
                "{count} item quality is built into gmtool, so it needed no import.",
                "{count} item qualities are built into gmtool, so they needed no import.",
                count,
            )
            batch.notes.append(Remark(file.name, told))
        return own
    if section in _SECTIONS and not lacks_trees:
        return rows

    names = [name[:80] for row in rows if (name := name_of(row))]
    reason = (
        msg("gmtool has no place for these: {names}.", names=first_few(names, _NAMES_SHOWN))
        if names
        else msg("gmtool has no place for this list.")
    )
    batch.skipped.append(Remark(f"{file.name}: {text(section)} ({len(rows)})", reason))
    return []


def _is_played(quality: str) -> bool:
    found = spelling.match("quality", quality)
    return (found is not None and found.exact) or slug(quality) == PERSONAL


def _read_row(section: str, row: object, book: str, where: str, batch: Batch) -> Record | None:
    fields, reading = Fields(row), Reading()
    try:
        if not text(fields.peek("name")):
            raise Refused(msg("It has no name."))
        record: Record = _SECTIONS[section](fields, reading).but(source=book)
    except Refused as refusal:
        batch.skipped.append(Remark(where, refusal.message))
        return None

    batch.warnings += (Remark(where, warning) for warning in reading.warnings)
    return record


IMPORTER = Importer(msg("GenesysRef books"), recognises, read)
