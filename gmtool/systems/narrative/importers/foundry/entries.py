"""Reads an item that stands by itself, as in a pack, as an entry of the library."""

from collections.abc import Callable
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers.foundry.goods import (
    ATTACHMENTS,
    GEAR,
    MOUNTS,
    WEAPONS,
    attachment,
    gear,
    in_swa_shape,
    weapon,
)
from gmtool.systems.narrative.importers.foundry.modifiers import perks_of
from gmtool.systems.narrative.importers.foundry.profiles import source_of
from gmtool.systems.narrative.importers.foundry.talents import (
    POWERS,
    SPECIES,
    activation_of,
    career,
    described,
    is_ranked,
    specialization,
    species,
    tier_of,
    upgrades,
)
from gmtool.systems.narrative.importers.foundry.values import Document, FoundryReading, is_on
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.vehicles import read_mount
from gmtool.systems.narrative.rules.characters.careers import COLUMNS
from gmtool.systems.narrative.rules.library.entries import (
    AbilityEntry,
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
from gmtool.systems.narrative.rules.profiles.attachments import Mounting
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import skill_figure
from gmtool.systems.narrative.rules.profiles.skills import standard_skills
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon

_Entry = tuple[type[LibraryEntry], dict[str, Any]]
_ON_THE_SHELF = {"count": 1, "carry": Carry.CARRIED, "filed_as": ""}


def entry(item: Document, reading: FoundryReading) -> LibraryEntry | None:
    """Returns None for a standard skill, which needs no entry. It refuses other types of item."""
    if item.type not in _READERS:
        raise Refused(
            msg("gmtool does not read Foundry’s documents of the type “{type}”.", type=item.type)
        )
    if item.type == "skill" and read_skill(item.name, reading).id in standard_skills():
        return None

    kind, values = _READERS[item.type](item, reading)
    return validated(kind, described(item, reading) | values | {"source": source_of(item, reading)})


def _on_sale(item: Document) -> dict[str, Any]:
    return {"rarity": item.number("rarity"), "restricted": is_on(item.get("rarity.isrestricted"))}


def _weapon(item: Document, reading: FoundryReading) -> _Entry:
    return WeaponEntry, dict(weapon(item, reading)) | _on_sale(item) | _ON_THE_SHELF


def _mount(item: Document, reading: FoundryReading) -> _Entry:
    mount = read_mount(in_swa_shape(item, reading, None), "", reading)
    values = {name: value for name, value in mount if name in Weapon.model_fields}
    sold = {"price": item.amount("price"), "category": "Vehicle", "planetary_range": mount.range}
    return WeaponEntry, values | sold | _on_sale(item) | _ON_THE_SHELF


def _gear(item: Document, reading: FoundryReading) -> _Entry:
    kind = ArmourEntry if item.type == "armor" else GearEntry
    return kind, dict(gear(item, reading)) | _on_sale(item) | _ON_THE_SHELF


def _attachment(item: Document, reading: FoundryReading) -> _Entry:
    """Reads an attachment as text. It has the rules that gmtool knows by its name."""
    fits = {"armour": Mounting.ARMOUR, "gear": Mounting.GEAR, "vehicle": Mounting.VEHICLE}
    written = "vehicle" if item.type == "shipattachment" else item.word("type").lower()
    read = attachment(item, reading, fits.get(written, Mounting.WEAPON))
    notes = ", ".join(mod.name for mod in item.inner("itemmodifier"))
    return AttachmentEntry, dict(read, rules=None, notes=notes) | _on_sale(item)


def _talent(item: Document, reading: FoundryReading) -> _Entry:
    return TalentEntry, {
        "ranked": is_ranked(item),
        "tier": tier_of(item) if item.amount("tier") else None,
        "activation": activation_of(item),
        "perks": perks_of(item),
    }


def _skill(item: Document, reading: FoundryReading) -> _Entry:
    linked = reading.term("characteristic", item.word("characteristic")) or Characteristic.INTELLECT
    return SkillEntry, {"characteristic": linked}


def _species(item: Document, reading: FoundryReading) -> _Entry:
    """Reads a species or an archetype with what it grants."""
    read, granted = species(item, reading), item.inner("grantedItems")
    ranks = {
        skill_figure(read_skill(skill.name, reading).id): max(1, skill.amount("rank"))
        for skill in granted
        if skill.type == "skill"
    }
    gifts = (*(gift for gift in granted if gift.type != "skill"), *item.inner("abilities"))
    return SpeciesEntry, dict(read) | {
        "perks": dict(read.perks, bonuses=read.perks.bonuses | ranks),
        "abilities": [described(gift, reading) for gift in gifts],
        "talents": [{"name": held.name} for held in item.inner("talents")],
    }


def _power(item: Document, reading: FoundryReading) -> _Entry:
    return PowerEntry, {
        "force_rating": item.amount("required_force_rating"),
        "upgrades": [box for box, _ in upgrades(item, reading)],
        "nodes": [n for n in range(COLUMNS) if is_on(item.get(f"uplink_nodes.uplink{n}"))],
    }


_READERS: dict[str, Callable[[Document, FoundryReading], _Entry]] = {
    **dict.fromkeys(WEAPONS, _weapon),
    **dict.fromkeys(MOUNTS, _mount),
    **dict.fromkeys(GEAR, _gear),
    **dict.fromkeys(ATTACHMENTS, _attachment),
    **dict.fromkeys(SPECIES, _species),
    **dict.fromkeys(POWERS, _power),
    "talent": _talent,
    "skill": _skill,
    "ability": lambda item, reading: (AbilityEntry, {}),
    "career": lambda item, reading: (CareerEntry, dict(career(item, reading))),
    "specialization": lambda item, reading: (
        SpecializationEntry,
        dict(specialization(item, reading)),
    ),
}
