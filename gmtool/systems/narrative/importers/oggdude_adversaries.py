"""Imports the adversaries of OggDude's tools."""

from xml.etree.ElementTree import Element

from gmtool.core.imports import Batch
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import tr
from gmtool.systems.narrative import entry_text
from gmtool.systems.narrative.importers.oggdude_perks import ATTRIBUTES
from gmtool.systems.narrative.importers.oggdude_profiles import (
    characteristic_ranks,
    items_in,
    profile_importer,
    skills_in,
    weapons_in,
)
from gmtool.systems.narrative.importers.oggdude_values import (
    by_key,
    heading,
    marked_up,
    ranks,
    whole,
    word,
    words_at,
)
from gmtool.systems.narrative.importers.swa_adversaries import read_tier
from gmtool.systems.narrative.importers.swa_values import Reading
from gmtool.systems.narrative.rules.catalogue import Catalogue
from gmtool.systems.narrative.rules.entries import ArmourEntry, GearEntry, LibraryEntry
from gmtool.systems.narrative.rules.equipment import Item
from gmtool.systems.narrative.rules.perks import Derived
from gmtool.systems.narrative.rules.profiles import Adversary, Tier
from gmtool.systems.narrative.rules.talents import Talent
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.rules.weapons import Carry, Weapon


def _adversary(element: Element, catalogue: Catalogue, reading: Reading, batch: Batch) -> Adversary:
    scores = {one.value: ranks(rank) for one, rank in characteristic_ranks(element).items()}
    figures = {
        str(figure): ranks(element.find(f"Attributes/{tag}")) for tag, figure in ATTRIBUTES.items()
    }
    force = figures.pop(Derived.FORCE)
    if figures[Derived.WOUNDS] < 1:
        raise Refused(msg("It has no {field}.", field=Derived.WOUNDS.label))

    strain = figures[Derived.STRAIN] or None
    tier = read_tier(word(element, "Type"), None, strain, reading)
    skills = [dict(skill, rank=ranks(one.find("Rank"))) for skill, one in skills_in(element)]
    talents = [
        by_key(word(one, "Key")) | {"rank": whole(one, "Ranks") or None}
        for one in element.iterfind("Talents/CharTalent")
        if word(one, "Key")
    ]
    abilities = [
        {"name": word(one, "Name") or "?", "text": marked_up(one)}
        for one in element.iterfind("Abilities/AdvAbility")
    ]
    rating = [{"name": str(terms("talent")["force_rating"]), "rank": force}] if force else []
    powers = ", ".join(words_at(element, "ForceAbilities//Key"))

    values = figures | {
        "name": word(element, "Name"),
        "tier": tier,
        "characteristics": scores,
        "strain_threshold": strain if tier is Tier.NEMESIS else None,
        "skills": [one for one in skills if one["rank"] or tier is Tier.MINION],
        "talents": talents,
        "abilities": [*rating, *abilities],
        "weapons": [one | {"carry": Carry.CARRIED} for one in weapons_in(element, reading)],
        "gear": ", ".join(_item_name(validated(Item, one), catalogue) for one in items_in(element)),
        "description": marked_up(element),
        "notes": tr("Force powers: {keys}", keys=powers) if powers else "",
        "source": heading(element)["source"],
        "tags": words_at(element, "Categories/Category"),
    }
    adversary = catalogue.complete(validated(Adversary, values))
    parts: list[Talent | Weapon] = [*adversary.talents, *adversary.weapons]
    if keys := [one.key for one in parts if one.name_only]:
        reading.warn(entry_text.waiting(keys))
    return adversary


def _item_name(item: Item, catalogue: Catalogue) -> str:
    kind: type[LibraryEntry] = ArmourEntry if item.is_armour else GearEntry
    return entry_text.counted_name(item.but(name=(catalogue.keyed(kind, item.key) or item).name))


IMPORTER = profile_importer(msg("OggDude adversaries"), ("Adversary", "Adversaries"), _adversary)
