"""Imports the adversaries of OggDude's tools."""

from xml.etree.ElementTree import Element

from gmtool.core.imports import Batch
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import tr
from gmtool.systems.narrative.importers.oggdude.perks import ATTRIBUTES
from gmtool.systems.narrative.importers.oggdude.profiles import (
    characteristic_ranks,
    chosen_for,
    items_in,
    profile_importer,
    skills_in,
    weapons_in,
)
from gmtool.systems.narrative.importers.oggdude.values import (
    by_key,
    heading,
    marked_up,
    ranks,
    whole,
    word,
    words_at,
)
from gmtool.systems.narrative.importers.swa.adversaries import read_tier
from gmtool.systems.narrative.importers.swa.values import Reading
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import ArmourEntry, GearEntry, LibraryEntry
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.held_powers import as_abilities
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Tier
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon
from gmtool.systems.narrative.text import entries


def _adversary(element: Element, catalogue: Catalogue, reading: Reading, batch: Batch) -> Adversary:
    scores = {
        characteristic.value: ranks(rank)
        for characteristic, rank in characteristic_ranks(element).items()
    }
    figures = {
        str(figure): ranks(element.find(f"Attributes/{tag}")) for tag, figure in ATTRIBUTES.items()
    }
    force = figures.pop(Derived.FORCE)
    if figures[Derived.WOUNDS] < 1:
        raise Refused(msg("It has no {field}.", field=Derived.WOUNDS.label))

    strain = figures[Derived.STRAIN] or None
    tier = read_tier(word(element, "Type"), None, strain, reading)
    skills = [dict(skill, rank=ranks(node.find("Rank"))) for skill, node in skills_in(element)]
    talents = [
        by_key(word(talent, "Key"))
        | {"rank": whole(talent, "Ranks") or None, "chosen": chosen_for(talent)}
        for talent in element.iterfind("Talents/CharTalent")
        if word(talent, "Key")
    ]
    abilities = [
        {"name": word(ability, "Name") or "?", "text": marked_up(ability)}
        for ability in element.iterfind("Abilities/AdvAbility")
    ]
    rating = [{"name": str(Derived.FORCE.label), "rank": force}] if force else []
    powers, unknown_keys = as_abilities(list(words_at(element, "ForceAbilities//Key")))

    values = figures | {
        "name": word(element, "Name"),
        "tier": tier,
        "characteristics": scores,
        "strain_threshold": strain if tier is Tier.NEMESIS else None,
        "skills": [skill for skill in skills if skill["rank"] or tier is Tier.MINION],
        "talents": talents,
        "abilities": [*rating, *abilities, *({"name": name} for name in powers)],
        "weapons": [weapon | {"carry": Carry.CARRIED} for weapon in weapons_in(element, reading)],
        "gear": ", ".join(
            _item_name(validated(Item, item), catalogue) for item in items_in(element, reading)
        ),
        "description": marked_up(element),
        "notes": tr("Force powers: {keys}", keys=", ".join(unknown_keys)) if unknown_keys else "",
        "source": heading(element)["source"],
        "tags": words_at(element, "Categories/Category"),
    }
    adversary = catalogue.complete(validated(Adversary, values))
    parts: list[Talent | Weapon | Attachment] = [*adversary.talents, *adversary.weapons]
    parts += (held for weapon in adversary.weapons for held in weapon.attachments)
    if keys := [part.key for part in parts if part.name_only]:
        reading.warn(entries.waiting(keys))
    return adversary


def _item_name(item: Item, catalogue: Catalogue) -> str:
    kind: type[LibraryEntry] = ArmourEntry if item.is_armour else GearEntry
    return entries.counted_name(item.but(name=(catalogue.keyed(kind, item.key) or item).name))


IMPORTER = profile_importer(msg("OggDude adversaries"), ("Adversary", "Adversaries"), _adversary)
