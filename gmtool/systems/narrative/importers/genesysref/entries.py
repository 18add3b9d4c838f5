"""Reads single entries of a GenesysRef book."""

import re
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.genesysref.text import read_text
from gmtool.systems.narrative.importers.swa.adversaries import read_adversary
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import (
    Fields,
    Reading,
    figure,
    items,
    number,
    text,
)
from gmtool.systems.narrative.importers.swa.weapons import read_weapon
from gmtool.systems.narrative.rules.library.entries import (
    AbilityEntry,
    ArmourEntry,
    AttachmentEntry,
    CareerEntry,
    GearEntry,
    LibraryEntry,
    SkillEntry,
    TalentEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.profiles.attachments import Mounting
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived, skill_figure
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.skills import standard_skills
from gmtool.systems.narrative.rules.profiles.weapons import as_added, read_qualities

QUALITY = "Item quality"
_MODIFIERS = re.compile(r"\W*Modifiers[*:\s]*")


def adversary(fields: Fields, reading: Reading) -> Adversary:
    """Reads an adversary by converting it to the shape of swa JSON, which is close."""
    skills = [
        Fields(skill if isinstance(skill, dict) else {"name": skill})
        for skill in items(fields.take("skills"))
    ]
    fields.take("page")
    shaped = {
        "skills": [
            {"name": _linked_skill(skill, reading), "ranks": skill.take("ranks")}
            for skill in skills
        ],
        "weapons": [
            swa_weapon(Fields(weapon)) if isinstance(weapon, dict) else read_text(weapon)
            for weapon in items(fields.take("weapons"))
        ],
        "talents": list(map(swa_talent, items(fields.take("talents")))),
        "abilities": [*map(swa_talent, items(fields.take("abilities"))), *_spells(fields)],
        "motivations": _motivations(fields.take("motivations")),
        "name": read_text(fields.take("name")),
        "gear": [read_text(item) for item in items(fields.take("gear"))],
        "tags": [*names_in(fields.take("settings")), *items(fields.take("tags"))],
        "description": read_text(fields.take("description")),
        **{
            key: fields.take(key) for key in ("type", "characteristics", "derived") if key in fields
        },
    }
    return read_adversary(Fields(shaped | {"notes": read_text(list(fields.rest()))}), reading)


def _spells(fields: Fields) -> list[dict[str, Any]]:
    """A stat block's spells, as the abilities that can be cast."""
    if not isinstance(fields.peek("spells"), dict):
        return []
    listed = map(swa_talent, items(Fields(fields.take("spells")).take("spells")))
    return [spell | {"name": f"Spell: {spell['name']}"} for spell in listed]


def _motivations(value: object) -> object:
    """The books list each as a name, such as `Desire` or `Desire (Wealth)`, and a description."""

    def shaped(motive: object) -> object:
        if not isinstance(motive, dict) or "name" not in motive or "type" in motive:
            return motive
        facet, _, subject = name_of(motive).replace(":", "(", 1).partition("(")
        told = read_text(Fields(motive).take("description"))
        return {"type": facet.strip(), "name": subject.strip(" )"), "description": told}

    return list(map(shaped, value)) if isinstance(value, list) else value


def ability(fields: Fields, reading: Reading) -> AbilityEntry:
    return validated(AbilityEntry, heading(fields))


def option(fields: Fields, reading: Reading) -> AbilityEntry:
    """Reads an optional feature, such as a heroic ability."""
    category = "".join(names_in(fields.take("class") or fields.take("type"))[:1]).capitalize()
    return validated(AbilityEntry, heading(fields) | {"category": category or "Option"})


def quality(fields: Fields, reading: Reading) -> AbilityEntry:
    """Reads an item quality that gmtool has no rules for, as a text to look up."""
    return validated(AbilityEntry, heading(fields) | {"category": QUALITY})


def talent(fields: Fields, reading: Reading) -> TalentEntry:
    values = {
        "tier": figure(fields.take("tier"), msg("Tier")),
        "ranked": text(fields.take("ranked")).lower() == "true",
        "activation": spelling.activation_in(text(fields.take("activation"))),
    }
    return validated(TalentEntry, heading(fields) | values)


def skill(fields: Fields, reading: Reading) -> SkillEntry:
    linked = reading.term("characteristic", text(fields.take("characteristic")))
    values = {
        "key": read_skill(text(fields.take("name")), reading).id,
        "characteristic": linked or Characteristic.INTELLECT,
        "category": text(fields.take("category")).capitalize(),
    }
    return validated(SkillEntry, heading(fields) | values)


def career(fields: Fields, reading: Reading) -> CareerEntry:
    skills = [read_skill(name, reading).id for name in names_in(fields.take("skills"))]
    return validated(CareerEntry, heading(fields) | {"perks": {"career_skills": skills}})


def gear(fields: Fields, reading: Reading) -> LibraryEntry:
    """Reads a weapon, armour, gear or an attachment. A negative encumbrance is what a bag holds."""
    kind, load = slug(text(fields.take("type"))), number(fields.take("encumbrance")) or 0
    values = heading(fields) | {
        "encumbrance": max(0, load),
        "price": number(text(fields.take("price")).replace(",", "")) or 0,
        "rarity": number(fields.take("rarity")),
        "restricted": text(fields.take("restricted")).lower() == "true",
    }
    points = number(fields.take("hardpoints"))
    if kind == "attachment":
        del values["encumbrance"]
        return validated(AttachmentEntry, values | _attachment(fields, points, reading))

    values["hard_points"] = points
    if kind == "weapon":
        return validated(
            WeaponEntry, read_weapon(swa_weapon(fields), reading).model_dump() | values
        )

    bag = {Derived.CAPACITY.value: -load} if load < 0 else {}
    values["perks"] = {"bonuses": _bonuses(fields.take("modifiers")) | bag}
    if kind in ("armor", "armour"):
        figures = {key: number(fields.take(key)) or 0 for key in ("soak", "defence")}
        named = swa_weapon(fields)["qualities"]
        qualities = read_qualities(
            ", ".join(f"{row['name']} {row['ranks'] or ''}" for row in named)
        )
        return validated(ArmourEntry, values | figures | {"qualities": qualities})
    return validated(GearEntry, values | {"category": kind.capitalize()})


def _bonuses(modifiers: object) -> dict[str, int]:
    """What an implant adds. Several characteristics are a choice, which is left to its text."""
    bonuses: dict[str, int] = {}
    for modifier in map(Fields, items(modifiers)):
        kind, name = slug(text(modifier.take("type"))), text(modifier.take("name"))
        group = kind if kind in ("skill", "characteristic") else "figure"
        found = spelling.match(group, name)
        if found and (amount := number(modifier.take("value"))):
            bonuses[skill_figure(found.id) if group == "skill" else found.id] = amount

    scores = bonuses.keys() & set(Characteristic)
    return {key: n for key, n in bonuses.items() if len(scores) < 2 or key not in scores}


def _attachment(fields: Fields, points: int | None, reading: Reading) -> dict[str, Any]:
    """Reads what an attachment goes on, its line of modifiers, and any weapon in its table."""
    written = slug(text(fields.take("class"))).replace("armour", "armor")
    parts = [Fields(part) for part in items(fields.peek("description")) if isinstance(part, dict)]
    lines = (read_text(line) for part in parts for line in items(part.take("items")))
    rows = (Fields(row) for part in parts for row in items(part.take("rows")))
    weapons = (
        {"name": text(fields.peek("name")), "critical": row.take("crit")}
        | {key: read_text(row.take(key)) for key in ("skill", "damage", "range")}
        | {"qualities": [part for part in read_text(row.take("special")).split(",") if part]}
        for row in rows
        if "skill" in row and "damage" in row
    )
    return {
        "fits": written if written in tuple(Mounting) else Mounting.WEAPON,
        "hard_points": points or 0,
        "notes": " ".join(
            line[found.end() :] for line in lines if (found := _MODIFIERS.match(line))
        ),
        "weapons": [as_added(read_weapon(weapon, reading)) for weapon in weapons],
    }


def heading(fields: Fields) -> dict[str, Any]:
    settings = [name.capitalize() for name in names_in(fields.take("settings")) if name != "all"]
    return {
        "name": read_text(fields.take("name")),
        "text": read_text(fields.take("description")),
        "category": "".join(settings[:1]),
    }


def name_of(value: object) -> str:
    return read_text(Fields(value).take("name") if isinstance(value, dict) else value)


def names_in(value: object) -> list[str]:
    return list(filter(None, map(name_of, items(value))))


def _linked_skill(fields: Fields, reading: Reading) -> str:
    """A skill's name, followed by its characteristic in brackets if that is unusual."""
    name, linked = text(fields.take("name")), text(fields.take("characteristic"))
    if not name:
        raise Refused(msg("One of its skills has no name."))

    skill = read_skill(name, reading)
    is_usual = skill.id in standard_skills() and skill.linked == slug(linked)
    return f"{name} ({linked})" if slug(linked) in list(Characteristic) and not is_usual else name


def swa_talent(value: object) -> dict[str, Any]:
    fields = Fields(value)
    return {
        "name": name_of(value),
        "ranks": fields.take("ranks"),
        "description": read_text(fields.take("description")),
    }


def swa_weapon(fields: Fields) -> dict[str, Any]:
    qualities = (*items(fields.take("qualities")), *items(fields.take("special")))
    return {key: fields.take(key) for key in ("damage", "critical", "range")} | {
        "name": read_text(fields.take("name")),
        "skill": name_of(fields.take("skill")),
        "qualities": [
            {
                "name": name_of(quality),
                "ranks": Fields(quality).take("ranks") or Fields(quality).take("value"),
            }
            for quality in qualities
        ],
        "notes": read_text(fields.take("details")),
    }
