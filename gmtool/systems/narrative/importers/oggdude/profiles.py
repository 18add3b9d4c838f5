"""What OggDude's files of characters and of adversaries have in common."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.merge.pairing import pair_up
from gmtool.core.messages import Message, msg
from gmtool.core.records import Record
from gmtool.core.refusals import Refused, validated
from gmtool.files.xml_files import lacks_tags, read_xml, root_name
from gmtool.systems.narrative.importers.oggdude.attachments import purchased
from gmtool.systems.narrative.importers.oggdude.equipment import weapon
from gmtool.systems.narrative.importers.oggdude.values import (
    CHARACTERISTICS,
    FORMAT,
    by_key,
    flag,
    marked_up,
    skill_id,
    skill_ids,
    whole,
    word,
)
from gmtool.systems.narrative.importers.swa.values import Reading
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.vehicle_completion import awaited, completed_vehicle
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.weapons import Carry
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text.entries import waiting

ProfileReader = Callable[[Element, Catalogue, Reading, Batch], Profile]


def profile_importer(
    name: Message, roots: tuple[str, ...], reader: ProfileReader, *, for_campaigns: bool = False
) -> Importer:
    """Builds an importer of profiles.

    The first of `roots` is the XML tag of one profile, and any other is the tag of a list of them.
    """

    def read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
        batch, catalogue = Batch(), Catalogue(view)
        found: list[tuple[SourceFile, Element, Record]] = []
        for done, file in enumerate(files):
            progress(done, len(files))
            for element in _elements(file, roots[0], batch):
                if _add(file, element, partial(reader, element, catalogue), batch):
                    found.append((file, element, batch.records[-1]))

        # A character that was imported before keeps its id, which its vehicles must name.
        stored = pair_up(batch.records, view.all(Character)) if for_campaigns else {}
        for file, element, profile in found:
            owner = stored.get(profile.id, profile).id if for_campaigns else ""
            for listed in element.iterfind("Vehicles/CharVehicle[ItemKey]"):
                _add(file, listed, partial(_vehicle, listed, owner, catalogue), batch)
        return batch

    def recognises(file: SourceFile) -> bool:
        return root_name(file.data) in roots and not lacks_tags(file.data, "Key", "CharName")

    return Importer(name, recognises, read, for_campaigns)


def _elements(file: SourceFile, tag: str, batch: Batch) -> list[Element]:
    try:
        root = read_xml(file.data)
    except Refused as refusal:
        batch.skipped.append(Remark(file.name, refusal.message))
        return []
    return [root] if root.tag == tag else root.findall(tag)


def _add(
    file: SourceFile, element: Element, read: Callable[[Reading, Batch], Profile], batch: Batch
) -> bool:
    reading = Reading()
    try:
        profile = read(reading, batch)
    except Refused as refusal:
        batch.skipped.append(Remark(file.name, refusal.message))
        return False

    where = f"{file.name}: {profile.name}"
    batch.warnings += (Remark(where, warning) for warning in reading.warnings)
    origin = file.origin(FORMAT, word(element, "Key"))
    batch.records.append(stamped(profile, origin))
    return True


def _vehicle(
    element: Element, owner: str, catalogue: Catalogue, reading: Reading, batch: Batch
) -> Vehicle:
    """Reads a profile's vehicle, which the file names by key, with its attachments and cargo."""
    key = word(element, "ItemKey") or "?"
    values = {
        "name": word(element, "Name") or word(element, "Rename") or key,
        "owner": owner,
        "notes": marked_up(element, "Notes"),
        "hard_points": max(0, whole(element, "AddlHP")),
        "attachments": purchased(element, reading),
        "items": list(items_in(element, reading)),
        "crated": list(weapons_in(element, reading)),
    }
    vehicle = completed_vehicle(validated(Vehicle, by_key(key) | values), catalogue)
    if keys := awaited(vehicle):
        reading.warn(waiting(keys))
    return vehicle


def characteristic_ranks(element: Element) -> dict[Characteristic, Element | None]:
    found = {
        word(child, "Key"): child.find("Rank")
        for child in element.iterfind("Characteristics/CharCharacteristic")
    }
    if not found.keys() & CHARACTERISTICS.keys():
        raise Refused(msg("It has no {field}.", field=msg("Characteristics")))
    return {characteristic: found.get(key) for key, characteristic in CHARACTERISTICS.items()}


def skills_in(element: Element) -> Iterator[tuple[Skill, Element]]:
    for node in (node for node in element.iterfind("Skills/CharSkill") if word(node, "Key")):
        linked = CHARACTERISTICS.get(word(node, "CharKeyOverride"))
        yield Skill(id=skill_id(word(node, "Key")), characteristic=linked), node


def chosen_for(talent: Element) -> tuple[str, ...]:
    """The skills that were chosen for a talent."""
    return (*skill_ids(talent, "SelectedSkills/Key"), *skill_ids(talent, "CareerSkills/Key"))


def weapons_in(element: Element, reading: Reading) -> Iterator[dict[str, Any]]:
    """Reads a profile's weapons, skipping the file's entry for bare hands."""
    for listed in element.iterfind("Weapons/CharWeapon"):
        own = next((part for part in listed if part.find("SkillKey") is not None), None)
        if own is not None:
            yield {"name": word(own, "Name") or "?"} | weapon(own, reading) | _held(listed, reading)
        elif key := word(listed, "ItemKey"):
            yield by_key(key) | _held(listed, reading) | {"notes": marked_up(listed, "Notes")}


def items_in(element: Element, reading: Reading) -> Iterator[dict[str, Any]]:
    for path, is_armour in (("Armor/CharArmor", True), ("Gear/CharGear", False)):
        for item in (item for item in element.iterfind(path) if word(item, "ItemKey")):
            yield (
                by_key(word(item, "ItemKey"))
                | _held(item, reading)
                | {"is_armour": is_armour, "text": marked_up(item, "Notes")}
            )


def _held(element: Element, reading: Reading) -> dict[str, Any]:
    carry = Carry.CARRIED if flag(element, "Held") else Carry.STORED
    renamed = {"name": name} if (name := word(element, "Rename")) else {}
    return renamed | {
        "count": whole(element, "Count") or 1,
        "carry": Carry.EQUIPPED if flag(element, "Equipped") else carry,
        "filed_as": word(element, "Key") or word(element, "ItemKey"),
        "counted": flag(element, "Equipped"),
        "hard_points": max(0, whole(element, "AddlHP")) or None,
        "attachments": purchased(element, reading),
    }
