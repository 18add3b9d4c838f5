"""Imports a data set of OggDude's character generator. Everything is joined on its keys."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import msg
from gmtool.core.models import new_id
from gmtool.core.names import fold
from gmtool.core.refusals import Refused, validated
from gmtool.files.xml_files import lacks_tags, read_xml, root_name
from gmtool.systems.narrative.importers.oggdude import equipment as oggdude_equipment
from gmtool.systems.narrative.importers.oggdude import options as oggdude_options
from gmtool.systems.narrative.importers.oggdude.attachments import Names, attachment
from gmtool.systems.narrative.importers.oggdude.powers import flaw_of, power
from gmtool.systems.narrative.importers.oggdude.values import FORMAT, heading, marked_up, word
from gmtool.systems.narrative.importers.oggdude.vehicles import listed_vehicle
from gmtool.systems.narrative.importers.swa.values import Reading
from gmtool.systems.narrative.rules.characters.careers import Cell
from gmtool.systems.narrative.rules.characters.powers.power_trees import Upgrade
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.completion import newly_completed
from gmtool.systems.narrative.rules.library.entries import (
    ArmourEntry,
    AttachmentEntry,
    CareerEntry,
    GearEntry,
    LibraryEntry,
    PowerEntry,
    SkillEntry,
    SpecializationEntry,
    SpeciesEntry,
    TalentEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.library.vehicle_completion import (
    awaited,
    completed_vehicle,
    newly_completed_vehicles,
)
from gmtool.systems.narrative.rules.profiles.weapons import Quality
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text.entries import waiting

Reader = Callable[[Element, Reading], dict[str, Any]]

_READERS: dict[str, tuple[type[LibraryEntry], Reader]] = {
    "Weapon": (WeaponEntry, oggdude_equipment.weapon_entry),
    "Armor": (ArmourEntry, oggdude_equipment.armour_entry),
    "Gear": (GearEntry, oggdude_equipment.gear_entry),
    "Talent": (TalentEntry, oggdude_options.talent),
    "Skill": (SkillEntry, oggdude_options.skill),
    "Species": (SpeciesEntry, oggdude_options.species),
    "Career": (CareerEntry, oggdude_options.career),
    "Specialization": (SpecializationEntry, oggdude_options.specialization),
    "ForcePower": (PowerEntry, power),
    "SigAbility": (PowerEntry, power),
}
_VEHICLE = "Vehicle"
_ATTACHMENT = "ItemAttachment"
"""These are read last, since their mods name talents and descriptors."""
_LISTS = (
    *("Weapons", "Armors", "Gears", "ItemAttachments", "Vehicles"),
    *("Talents", "Skills", "Careers", "Specializations"),
)
_GLOSSARIES = ("ForceAbilities", "SigAbilityNodes", "ItemDescriptors")
"""Lists that only give names and texts to the keys in other files."""
_UNUSED = (
    "Attitudes BaseFoci BaseOfOperations BaseUpgrades Characteristics Classes CoreSources "
    "CraftDroidTraits CraftImprovements CraftTemplates Duties Hooks InquisitorAbilities "
    "InquisitorEquipment InquisitorPackages InquisitorTalents Moralities "
    "Motivations Obligations Reputations Rewards SpecificMotivations VehActions VehPositions"
)
_ROOTS = {*_READERS, *_LISTS, *_GLOSSARIES, _VEHICLE, *_UNUSED.split()}


def recognises(file: SourceFile) -> bool:
    return root_name(file.data) in _ROOTS and not lacks_tags(file.data, "Key")


def read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch = Batch()
    glossary: dict[tuple[str, str], Element] = {}
    elements = _overlaid(_elements(files, batch, glossary, progress))

    stored = Catalogue(view)
    found: list[tuple[SourceFile, LibraryEntry]] = []
    for done, (file, element) in enumerate(elements):
        if done % 50 == 0:
            progress(len(elements) + done, 2 * len(elements))
        if element.tag in _READERS and (
            entry := _entry(file, element, *_READERS[element.tag], stored, batch)
        ):
            found.append((file, entry))

    catalogue = Catalogue(view, (entry for _, entry in found))
    reader = partial(attachment, Names(catalogue, glossary))
    for file, element in (pair for pair in elements if pair[1].tag == _ATTACHMENT):
        if entry := _entry(file, element, AttachmentEntry, reader, stored, batch):
            found.append((file, entry))

    for file, entry in found:
        named = with_names(entry, catalogue, glossary)
        batch.records.append(stamped(named, file.origin(FORMAT, named.key)))
        if isinstance(named, PowerEntry) and (flaw := flaw_of(named)):
            batch.warnings.append(Remark(f"{file.name}: {named.name}", flaw))

    catalogue = Catalogue(view, batch.records)
    for file, element in (pair for pair in elements if pair[1].tag == _VEHICLE):
        _add_vehicle(file, element, catalogue, batch)

    catalogue = Catalogue(view, batch.records)
    batch.completed += newly_completed(view, catalogue)
    batch.completed += newly_completed_vehicles(view, catalogue)
    return batch


def _elements(
    files: Sequence[SourceFile],
    batch: Batch,
    glossary: dict[tuple[str, str], Element],
    progress: Progress,
) -> Iterator[tuple[SourceFile, Element]]:
    for done, file in enumerate(sorted(files, key=_is_custom)):
        progress(done, 2 * len(files))
        try:
            root = _root(file)
        except Refused as refusal:
            batch.skipped.append(Remark(file.name, refusal.message))
            continue

        if root.tag in _GLOSSARIES:
            glossary |= {(element.tag, word(element, "Key")): element for element in root}
        else:
            elements = root if root.tag in _LISTS else [root]
            tags = (*_READERS, _ATTACHMENT, _VEHICLE)
            yield from ((file, element) for element in elements if element.tag in tags)


def _root(file: SourceFile) -> Element:
    name = root_name(file.data)
    if name in _UNUSED.split():
        raise Refused(msg("gmtool has no place for this list."))
    return read_xml(file.data)


def _is_custom(file: SourceFile) -> bool:
    return "datacustom" in fold(file.name).split("/")


def _overlaid(found: Iterable[tuple[SourceFile, Element]]) -> list[tuple[SourceFile, Element]]:
    """Merges each entry of `DataCustom`, which holds only changes, into its entry of `Data`."""
    elements: list[tuple[SourceFile, Element]] = []
    bases: dict[tuple[str, str], Element] = {}
    for file, element in found:
        identity = element.tag, word(element, "Key")
        if _is_custom(file) and (base := bases.pop(identity, None)) is not None:
            replaced = {child.tag for child in element}
            base[:] = [*(child for child in base if child.tag not in replaced), *element]
            continue

        elements.append((file, element))
        if not _is_custom(file):
            bases.setdefault(identity, element)
    return elements


def _entry(
    file: SourceFile,
    element: Element,
    kind: type[LibraryEntry],
    reader: Reader,
    stored: Catalogue,
    batch: Batch,
) -> LibraryEntry | None:
    key, reading = word(element, "Key"), Reading()
    where = f"{file.name}: {word(element, 'Name')[:80] or key or element.tag}"
    try:
        entry = validated(kind, reader(element, reading))
    except Refused as refusal:
        batch.skipped.append(Remark(where, refusal.message))
        return None

    batch.warnings += (Remark(where, warning) for warning in reading.warnings)
    earlier = stored.keyed(kind, entry.key) if _is_text_only(element) else None
    return earlier.but(id=entry.id, text=entry.text) if earlier else entry


def _add_vehicle(file: SourceFile, element: Element, catalogue: Catalogue, batch: Batch) -> None:
    key, reading = word(element, "Key"), Reading()
    where = f"{file.name}: {word(element, 'Name')[:80] or key or element.tag}"
    earlier = catalogue.keyed(Vehicle, key) if _is_text_only(element) else None
    try:
        if earlier:
            vehicle = earlier.but(id=new_id(), description=marked_up(element))
        else:
            vehicle = completed_vehicle(listed_vehicle(element, reading), catalogue)
    except Refused as refusal:
        batch.skipped.append(Remark(where, refusal.message))
        return

    if keys := awaited(vehicle):
        reading.warn(waiting(keys))
    batch.warnings += (Remark(where, warning) for warning in reading.warnings)
    batch.records.append(stamped(vehicle, file.origin(FORMAT, key)))


def _is_text_only(element: Element) -> bool:
    """Whether it only gives a new description to an entry of another file."""
    tags = {child.tag for child in element} - {"Key", "Name", "Description", "Custom"}
    return not tags and word(element, "Custom") == "DescOnly"


def with_names(
    entry: LibraryEntry, catalogue: Catalogue, glossary: dict[tuple[str, str], Element]
) -> LibraryEntry:
    """An entry with names for the talents, upgrades and qualities that it gives by key."""

    def cell(unnamed: Cell) -> Cell:
        talent = catalogue.keyed(TalentEntry, unnamed.key)
        return unnamed.but(name=talent.name) if talent else unnamed

    def upgrade(unnamed: Upgrade) -> Upgrade:
        told = glossary.get(
            ("ForceAbility" if entry.category == "Force" else "SigAbilityNode", unnamed.key)
        )
        return (
            unnamed
            if told is None
            else unnamed.but(name=heading(told)["name"], text=marked_up(told))
        )

    def quality(unnamed: Quality) -> Quality:
        told = (
            None
            if unnamed.id in terms("quality")
            else glossary.get(("ItemDescriptor", unnamed.id.upper()))
        )
        return unnamed.but(id=word(told, "QualDesc").replace("{0}", "").strip() or unnamed.id)

    match entry:
        case SpecializationEntry():
            return entry.but(cells=tuple(map(cell, entry.cells)))
        case PowerEntry():
            return entry.but(upgrades=tuple(map(upgrade, entry.upgrades)))
        case WeaponEntry():
            return entry.but(qualities=tuple(map(quality, entry.qualities)))
    return entry


IMPORTER = Importer(msg("OggDude data sets"), recognises, read)
