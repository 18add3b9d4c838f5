"""What the importers of vehicles share: figures that are missing, and weapons told in words."""

import re
from typing import Any

from gmtool.core.messages import msg, series
from gmtool.core.names import fold, slug, words
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.swa.values import Reading, is_blank, number, text
from gmtool.systems.narrative.importers.swa.weapons import read_weapon
from gmtool.systems.narrative.rules.profiles.perks import figure_label
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.vehicles.parts import Arc, Mount, with_another
from gmtool.systems.narrative.rules.vehicles.vehicles import HIGHEST_PRICE, Vehicle

_FIGURES = {
    "silhouette": ("craft_silhouette", 0),
    "speed": ("craft_speed", 0),
    "handling": ("craft_handling", 0),
    "soak": ("craft_armour", 0),
    "wound_threshold": ("craft_hull", 1),
    "strain_threshold": ("craft_strain", 1),
}
"""The figures that every vehicle has, each with its term and what stands in for a missing one."""

_ARCS = {arc.value: arc for arc in Arc} | {
    "forward": Arc.FORE,
    "rear": Arc.AFT,
    "left": Arc.PORT,
    "right": Arc.STARBOARD,
    "up": Arc.DORSAL,
    "down": Arc.VENTRAL,
}
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **dict(zip(f"{_UNITS} sixteen seventeen eighteen nineteen".split(), range(1, 20), strict=True)),
    **dict(zip(_TENS.split(), range(20, 100, 10), strict=True)),
}
_CALIBRE = re.compile(r"[\w.]+[ -](?:mm|cm|inch|pounder|pound|lb|kg|ton|cal|calibre|caliber)\b")
PERSONAL = "personal_scale"


def vehicle_from(values: dict[str, Any], reading: Reading) -> Vehicle:
    """Makes a vehicle, and warns of the figures that its file lacks. A threshold of 0 is none."""
    lacking = {
        field: (term, least)
        for field, (term, least) in _FIGURES.items()
        if values[field] is None or (least and not values[field])
    }
    if lacking:
        told = (series((figure_label(term), least), " ") for term, least in lacking.values())
        reading.warn(
            msg("Some figures are missing, and were taken as: {figures}.", figures=series(told))
        )

    mounts: list[Mount] = []
    for mount in values["weapons"]:
        mounts = with_another(mounts, mount)
    stand_ins = {field: least for field, (_, least) in lacking.items()}
    return validated(Vehicle, values | stand_ins | {"weapons": mounts})


def read_mount(weapon: dict[str, Any], arcs: str, reading: Reading) -> Mount:
    """Reads a weapon in the shape of swa JSON. Its name tells how many there are."""
    is_close = slug(text(weapon.get("range"))) == "close"
    weapon = weapon | {"skill": weapon.get("skill") or "Gunnery"}
    read = read_weapon(weapon | {"range": "Short"} if is_close else weapon, reading)

    qualities = [
        quality.but(rating=quality.rating or None)
        for quality in read.qualities
        if slug(quality.id) != PERSONAL
    ]
    is_personal = len(qualities) < len(read.qualities) or PERSONAL in slug(read.notes)
    named = {_ARCS[word] for word in words(arcs) if word in _ARCS}
    return validated(
        Mount,
        dict(read)
        | {
            "range": Range.ENGAGED if is_close and not is_personal else read.range,
            "qualities": qualities,
            "count": _mounts_in(read.name),
            "arcs": [arc for arc in Arc if arc in named],
            "is_turret": "turret" in fold(read.name) or slug(arcs) == "all",
            "is_personal": is_personal,
        },
    )


def amount_in(value: object, title: str, remarks: list[str]) -> int:
    """The number in a field such as "6 (prisoners)". One that says more is added to `remarks`."""
    written = text(value)
    if number(value) is None and not is_blank(value):
        remarks.append(f"{title}: {written}")
    found = re.search(r"\d{1,6}", re.sub(r"(?<=\d),(?=\d{3})", "", written))
    return int(found[0]) if found else 0


def price_in(value: object, reading: Reading) -> int:
    """Reads a price, which for a great warship has more digits than any other figure."""
    digits = text(value).replace(",", "")
    price = int(digits) if re.fullmatch(r"[0-9]{1,18}", digits) else number(digits)
    if not is_blank(value) and (price is None or price > HIGHEST_PRICE):
        reading.warn(msg("Its price of “{price}” was left out.", price=text(value)[:80]))
        return 0
    return price or 0


def sensor_range(written: str) -> Range | None:
    name = slug(written).replace("close", Range.ENGAGED)
    return Range(name) if name in tuple(Range) else None


def _mounts_in(name: str) -> int:
    """Counts the weapons in a name such as "2 forward and 1 aft turrets" or "Port and aft guns"."""
    each, total = 1, 0
    for word in _CALIBRE.sub("gun", fold(name)).replace(",", " ").split():
        if re.fullmatch(r"[0-9]{1,3}", word):
            each = int(word)
        elif all(part in _NUMBERS for part in word.split("-")):
            each = sum(_NUMBERS[part] for part in word.split("-"))
        elif word.removesuffix("-mounted") in _ARCS:
            total += each
        elif word != "and":
            break
    return max(1, total or each)
