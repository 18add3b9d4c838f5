"""Reads a vehicle of a GenesysRef book."""

import re
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.systems.narrative.importers.genesysref.entries import (
    name_of,
    names_in,
    swa_talent,
    swa_weapon,
)
from gmtool.systems.narrative.importers.genesysref.text import read_text
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import (
    Fields,
    Reading,
    figure,
    items,
    number,
    text,
)
from gmtool.systems.narrative.importers.vehicles import (
    amount_in,
    price_in,
    read_mount,
    vehicle_from,
)
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

_FIGURES = {
    "silhouette": "silhouette",
    "speed": "maxspeed",
    "handling": "handling",
    "soak": "armor",
    "wound_threshold": "htt",
    "strain_threshold": "sst",
}
_HIGHER = re.compile(r"(\d{1,2}) higher")


def _massive(ability: dict[str, Any]) -> int:
    """Its rating if the ability is Massive, which is played as a figure, and otherwise 0."""
    is_massive = slug(ability["name"]).startswith("massive")
    rating = _HIGHER.search(ability["description"]) if is_massive else None
    return int(rating[1]) if rating else 0


def vehicle(fields: Fields, reading: Reading) -> Vehicle:
    abilities = list(map(swa_talent, items(fields.take("abilities"))))
    skill = name_of(fields.take("controlskill"))
    weapons = (
        Fields(weapon if isinstance(weapon, dict) else {"name": weapon})
        for weapon in items(fields.take("weapons"))
    )

    remarks: list[str] = []
    values = {
        "name": read_text(fields.take("name")),
        **{field: figure(fields.take(key), key) for field, key in _FIGURES.items()},
        "defence": {"fore": figure(fields.take("defence"), msg("Defence")) or 0},
        "massive": max(map(_massive, abilities), default=0),
        "control_skill": read_skill(skill or "Driving", reading).id,
        "weapons": [
            read_mount(swa_weapon(weapon), text(weapon.take("firearc")), reading)
            for weapon in weapons
        ],
        "abilities": [
            {"name": ability["name"], "text": ability["description"], "rules": ()}
            for ability in abilities
            if not _massive(ability)
        ],
        "tags": [name for name in names_in(fields.take("settings")) if name != "all"],
        "crew": read_text(fields.take("complement")),
        "passengers": amount_in(read_text(fields.take("passengers")), "Passengers", remarks),
        "capacity": amount_in(
            read_text(fields.take("encumbrancecapacity")), "Encumbrance", remarks
        ),
        "consumables": text(fields.take("consumables")),
        "price": price_in(fields.take("price"), reading),
        "rarity": number(fields.take("rarity")),
        "restricted": text(fields.take("restricted")).lower() == "true",
    }
    told = (read_text(fields.take("description")), " · ".join(remarks))
    read = vehicle_from(values | {"description": "\n\n".join(filter(None, told))}, reading)

    # The books give no hard points. As many as its silhouette is gmtool's own choice.
    return read.but(hard_points=number(fields.take("hardpoints")) or read.silhouette)
