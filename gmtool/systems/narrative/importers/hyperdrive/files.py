"""Imports Hyperdrive's files, and tells which stored character a file is a new version of."""

import re
from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.merge.three_way import digest
from gmtool.core.messages import msg
from gmtool.core.names import fold
from gmtool.core.records import Origin
from gmtool.core.refusals import Refused
from gmtool.files.json_files import looks_like_json, read_json
from gmtool.files.text import first_characters
from gmtool.systems.narrative.importers.hyperdrive.characters import character_in, stand_in_name
from gmtool.systems.narrative.importers.hyperdrive.elements import (
    FORMAT,
    character_element,
    entries_at,
)
from gmtool.systems.narrative.importers.hyperdrive.entries import Entries
from gmtool.systems.narrative.importers.hyperdrive.goods import vehicle_in
from gmtool.systems.narrative.importers.hyperdrive.powers import own_trees
from gmtool.systems.narrative.importers.oggdude.values import (
    word,
    words_at,
)
from gmtool.systems.narrative.importers.swa.values import Fields, Reading, text
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.vehicle_completion import awaited
from gmtool.systems.narrative.text.entries import waiting

_SIGNS = re.compile(r'"(BoughtTalents|Species)"\s*:')


def recognises(file: SourceFile) -> bool:
    return (
        looks_like_json(file.data)
        and _SIGNS.search(first_characters(file.data, len(file.data))) is not None
        and any(map(_is_a_character, _listed(file)))
    )


def read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch = Batch()
    stored = [old for old in view.all(Character) if old.origin and old.origin.format == FORMAT]
    for done, file in enumerate(files):
        for content in _listed(file):
            progress(done, len(files))
            try:
                _add(file, character_element(content), digest(content), stored, view, batch)
            except Refused as refusal:
                where = ": ".join(
                    filter(None, (file.name, text(Fields(content).take("name"))[:80]))
                )
                batch.skipped.append(Remark(where, refusal.message))
    return batch


def _listed(file: SourceFile) -> list[Any]:
    content = read_json(file.data)
    return content if isinstance(content, list) else [content]


def _is_a_character(content: object) -> bool:
    if not isinstance(content, dict):
        return False
    species = content.get("Species")
    has_species = isinstance(species, dict) and "Key" in species
    return has_species + ("Characteristics" in content) + ("BoughtTalents" in content) >= 2


def _add(
    file: SourceFile, root: Element, key: str, stored: list[Character], view: View, batch: Batch
) -> None:
    """Adds a character with its trees and vehicles. `key` is its id, if it is a new one."""
    entries = Entries(root, view, Reading())
    trees = own_trees(root, entries)
    character = character_in(root, entries, Catalogue(view, trees, shipped=True))

    origin = file.origin(FORMAT, key, tuple(words_at(root, ".//inventoryID")))
    earlier = _earlier(stored, character, origin, root)
    if earlier and earlier.origin:
        origin = origin.but(key=earlier.origin.key)
    is_repeat = any(record.origin and record.origin.key == origin.key for record in batch.records)

    batch.records.append(stamped(character, origin))
    if is_repeat:
        return

    _warn(batch, f"{file.name}: {character.name}", entries.reading)
    batch.records += (stamped(tree, file.origin(FORMAT, tree.key)) for tree in trees)
    for number, element in enumerate(entries_at(root, "Vehicles")):
        where = f"{file.name}: {word(element, 'Name')[:80] or word(element, 'Key')}"
        try:
            vehicle = vehicle_in(element, (earlier or character).id, entries)
        except Refused as refusal:
            batch.skipped.append(Remark(where, refusal.message))
            continue

        if keys := awaited(vehicle):
            entries.reading.warn(waiting(keys))
        _warn(batch, where, entries.reading)
        own_key = word(element, "inventoryID") or f"{vehicle.key}:{number}"
        batch.records.append(stamped(vehicle, file.origin(FORMAT, f"{origin.key}:{own_key}")))


def _warn(batch: Batch, where: str, reading: Reading) -> None:
    batch.warnings += (Remark(where, warning) for warning in reading.warnings)
    reading.warnings.clear()


def _earlier(
    stored: list[Character], new: Character, now: Origin, root: Element
) -> Character | None:
    """Finds the stored version of a character. Of several, one with its content or name wins."""

    def likeness(old: Character) -> tuple[bool, bool]:
        then = old.origin or Origin()
        return then.key == now.key, fold(then.name) == fold(new.name)

    versions = (old for old in stored if _is_the_same(old, new, now, root))
    return max(versions, key=likeness, default=None)


def _is_the_same(old: Character, new: Character, now: Origin, root: Element) -> bool:
    """Whether two versions are of one character, for which Hyperdrive has no id.

    Each item has one, but a player may start a new character from an old one's file.
    """
    then = old.origin or Origin()
    has_its_items = not set(then.sources).isdisjoint(now.sources)
    is_its_file = (then.file, then.location) == (now.file, now.location)
    if then.key == now.key:
        return True
    if fold(then.name) != fold(new.name):
        return has_its_items and (is_its_file or then.name == stand_in_name(root))

    is_alike = bool(word(root, "Name")) and _species_key(old) == _species_key(new)
    return has_its_items or is_its_file or is_alike


def _species_key(character: Character) -> str:
    return character.build.species.key if character.build.species else ""


IMPORTER = Importer(msg("Hyperdrive characters"), recognises, read, for_campaigns=True)
