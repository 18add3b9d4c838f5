"""Imports the characters of OggDude's generator, with or without their data set."""

from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.imports import Batch
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import later, signed, tr
from gmtool.files.pictures import from_base64, read_picture
from gmtool.systems.narrative.importers.oggdude.ledger import ledger_of
from gmtool.systems.narrative.importers.oggdude.perks import ATTRIBUTES
from gmtool.systems.narrative.importers.oggdude.profiles import (
    characteristic_ranks,
    items_in,
    profile_importer,
    skills_in,
    weapons_in,
)
from gmtool.systems.narrative.importers.oggdude.values import (
    by_key,
    flag,
    marked_up,
    ranks,
    skill_ids,
    whole,
    word,
    words_at,
)
from gmtool.systems.narrative.importers.swa.values import Reading
from gmtool.systems.narrative.rules.characters.characters import PORTRAIT_SIDE, Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.filed_goods import FiledPiece
from gmtool.systems.narrative.rules.characters.morality import STARTING_MORALITY
from gmtool.systems.narrative.rules.characters.species import Among
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.completion import completed, missing, reconciled
from gmtool.systems.narrative.rules.profiles.perks import Derived, skill_figure
from gmtool.systems.narrative.rules.profiles.skills import standard_skills
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.text import entries

_LOOKS = {
    "Gender": later("Gender"),
    "Age": later("Age"),
    "Height": later("Height"),
    "Build": later("Physique"),
    "Hair": later("Hair"),
    "Eyes": later("Eyes"),
    "OtherFeatures": later("Other features"),
}


def _character(element: Element, catalogue: Catalogue, reading: Reading, batch: Batch) -> Character:
    build, skills = _build(element), list(skills_in(element))
    has_morality = (
        whole(element, "Morality/MoralityValue") not in (0, STARTING_MORALITY)
        or element.find("Morality/MoralityPairs/*") is not None
    )
    morality = max(0, min(whole(element, "Morality/MoralityValue"), 100)) if has_morality else None
    values = {
        "name": word(element, "Description/CharName") or word(element, "Name") or tr("Unnamed"),
        "player": word(element, "Description/PlayerName"),
        "species": build["species"]["name"],
        "career": word(element, "Career/CareerKey"),
        "build": build,
        "skills": [
            skill
            for skill, node in skills
            if skill.characteristic
            or (ranks(node.find("Rank")) and skill.id not in standard_skills())
        ],
        "career_skills": [skill.id for skill, node in skills if flag(node, "isCareer")],
        "imported_ledger": ledger_of(element, catalogue),
        "weapons": list(weapons_in(element, reading)),
        "items": list(items_in(element, reading)),
        "credits": whole(element, "Credits"),
        "obligations": list(map(_burden, element.iterfind("Obligations/CharObligation"))),
        "duties": list(map(_burden, element.iterfind("Duties/CharDuty"))),
        "morality": morality,
        "morality_counted": morality,
        "motivation": "\n\n".join(map(_motivation, element.iterfind("Motivations/CharMotivation"))),
        "description": _description(element),
        "portrait": _portrait(element, reading, batch),
    }
    character = completed(validated(Character, values), catalogue)
    goods: list[Weapon | Item] = [*character.weapons, *character.items]
    character = character.but(imported_goods=tuple(map(FiledPiece.of, goods)))
    character = validated(Character, dict(reconciled(character, _stated(element))))

    if keys := missing(character):
        reading.warn(entries.waiting(keys))
    if difference := character.offsets.get(Derived.SPENT):
        reading.warn(
            msg(
                "Its XP spent differs by {xp} from the published costs. The file’s total was kept.",
                xp=signed(difference),
            )
        )
    return character


def _build(element: Element) -> dict[str, Any]:
    """Reads the creation choices. The file repeats its species' figures, so needs no data set."""
    ranked = {skill.id: node.find("Rank") for skill, node in skills_in(element)}
    inborn = {skill_figure(key): whole(rank, "SpeciesRanks") for key, rank in ranked.items()}
    species = by_key(word(element, "Species/SpeciesKey")) | {
        "name": word(element, "Species/SpeciesKey") or "?",
        "characteristics": {
            characteristic.value: whole(rank, "SpeciesRanks") + whole(rank, "StartingRanks")
            for characteristic, rank in characteristic_ranks(element).items()
        },
        "wounds": whole(element, "Attributes/WoundThreshold/SpeciesRanks"),
        "strain": whole(element, "Attributes/StrainThreshold/SpeciesRanks"),
        "xp": whole(element, "Experience/ExperienceRanks/SpeciesRanks"),
        "perks": {"bonuses": {key: count for key, count in inborn.items() if count}},
    }

    career = word(element, "Career/CareerKey")
    chosen = (
        *words_at(element, "Species/SubSpeciesKey"),
        *words_at(element, "Species/SelectedOptions/CharOption/OptionKey"),
    )
    trained = skill_ids(element, "Species/NonCareerSkills/Key")
    experience = element.find("Experience/ExperienceRanks")
    return {
        "species": species,
        "chosen": chosen,
        "career": by_key(career) if career else None,
        "free_ranks": {
            Among.CAREER.value: skill_ids(element, "Career/CareerSkills/Key"),
            Among.SPECIALIZATION.value: skill_ids(element, "Career/CareerSpecSkills/Key"),
            **({"species-1": trained} if trained else {}),
        },
        "extra_xp": ranks(experience)
        - whole(experience, "SpeciesRanks")
        - whole(experience, "PurchasedRanks"),
    }


def _stated(element: Element) -> dict[str, int]:
    """The final figures that the file gives. They win over what our rules would compute."""
    figures: dict[str, int] = {
        characteristic: ranks(rank)
        for characteristic, rank in characteristic_ranks(element).items()
    }
    figures |= {
        skill_figure(skill.id): ranks(node.find("Rank")) for skill, node in skills_in(element)
    }
    figures[Derived.EARNED] = ranks(element.find("Experience/ExperienceRanks"))
    if word(element, "Experience/UsedExperience"):
        figures[Derived.SPENT] = whole(element, "Experience/UsedExperience")

    for tag, figure in ATTRIBUTES.items():
        if total := ranks(element.find(f"Attributes/{tag}")):
            figures[figure] = total
    return figures


def _burden(element: Element) -> dict[str, Any]:
    name = word(element, "Name") or word(element, "ObKey") or word(element, "DutyKey") or "?"
    return {"name": name, "size": whole(element, "Size"), "text": marked_up(element, "Notes")}


def _motivation(element: Element) -> str:
    name = word(element, "Name") or word(element, "MotiveKey")
    return ": ".join(filter(None, (name, marked_up(element, "Notes"))))


def _description(element: Element) -> str:
    looks = (
        f"{tr(title)}: {value}"
        for tag, title in _LOOKS.items()
        if (value := word(element, f"Description/{tag}"))
    )
    return "\n\n".join(filter(None, (" · ".join(looks), marked_up(element, "Story"))))


def _portrait(element: Element, reading: Reading, batch: Batch) -> str:
    written = (element.findtext("Portrait") or "").strip()
    if not written:
        return ""

    try:
        asset = read_picture(from_base64(written), PORTRAIT_SIDE)
    except Refused as refusal:
        reading.warn(msg("Its portrait was left out. {cause}", cause=refusal.message))
        return ""
    batch.assets.append(asset)
    return asset.id


IMPORTER = profile_importer(
    msg("OggDude characters"), ("Character",), _character, for_campaigns=True
)
