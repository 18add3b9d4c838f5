"""Reads a vehicle, with its weapons, attachments and cargo."""

from collections.abc import Iterator

from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.core.translation import tr
from gmtool.systems.narrative.importers.foundry.documents import Found, GameSystem
from gmtool.systems.narrative.importers.foundry.effects import with_effects
from gmtool.systems.narrative.importers.foundry.goods import (
    GEAR,
    MOUNTS,
    WEAPONS,
    attachment,
    gear_of,
    in_swa_shape,
    weapons_of,
    with_description,
)
from gmtool.systems.narrative.importers.foundry.injuries import injuries_of
from gmtool.systems.narrative.importers.foundry.profiles import (
    INJURIES,
    description_of,
    keep_in_the_notes,
    source_of,
    tags_of,
)
from gmtool.systems.narrative.importers.foundry.talents import described
from gmtool.systems.narrative.importers.foundry.text import paragraphs
from gmtool.systems.narrative.importers.foundry.values import (
    Document,
    FoundryReading,
    is_on,
    listed,
)
from gmtool.systems.narrative.importers.swa.values import items, text
from gmtool.systems.narrative.importers.vehicles import (
    amount_in,
    price_in,
    read_mount,
    sensor_range,
    vehicle_from,
)
from gmtool.systems.narrative.rules.profiles.attachments import Attachment, Mounting
from gmtool.systems.narrative.rules.vehicles.parts import ZONES, Mount
from gmtool.systems.narrative.rules.vehicles.refits import SPACE_PILOTING
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

_FIGURES = {
    "silhouette": ("silhouette", "stats.silhouette"),
    "speed": ("speed", "stats.speed.max", "stats.speed"),
    "handling": ("handling", "stats.handling"),
    "soak": ("armor", "stats.armour"),
    "wound_threshold": ("hullTrauma.max", "stats.hullTrauma.max"),
    "strain_threshold": ("systemStrain.max", "stats.systemStrain.max"),
}
_READ = (*MOUNTS, *WEAPONS, *GEAR, *INJURIES, "shipattachment", "ability", "talent")


def vehicle(found: Found, reading: FoundryReading) -> Vehicle:
    actor = with_effects(found, reading)
    for item in (item for item in actor.items() if item.type not in _READ):
        keep_in_the_notes(item, reading)
    if money := actor.amount("currency"):
        reading.note(tr("Money"), money)

    remarks: list[str] = []
    passengers = actor.word("passengers.threshold", "stats.passengerCapacity")
    capacity = actor.word("encumbrance.threshold", "stats.encumbrance.max")
    zones = {zone.value: actor.amount(f"stats.shields.{zone}") for zone in ZONES}
    drives = (actor.word(path) for path in ("stats.hyperdrive", "stats.hyperdrive.backup"))
    supplies = (
        actor.word("consumables", "stats.consumables"),
        actor.word("stats.consumables.duration"),
    )
    values = {
        "name": actor.name,
        **{field: actor.number(*paths) for field, paths in _FIGURES.items()},
        "defence": zones | {"fore": zones["fore"] or actor.amount("defense")},
        "control_skill": _control_skill(found),
        "weapons": list(_mounts(actor, reading)),
        "crated": [held.but(filed_as="") for held in weapons_of(actor, reading, None)],
        "items": [held.but(filed_as="") for held in gear_of(actor, reading)],
        "attachments": list(_attachments(actor, reading)),
        "abilities": [
            described(item, reading) | {"rules": ()} for item in actor.items("ability", "talent")
        ],
        "wounds": actor.amount("hullTrauma.value", "stats.hullTrauma.value"),
        "strain": actor.amount("systemStrain.value", "stats.systemStrain.value"),
        "injuries": list(injuries_of(actor, reading, found.rule_set)),
        "crew": actor.word("complement", "stats.crew")
        or ", ".join(role.name for role in actor.inner("roles")),
        "passengers": amount_in(passengers, tr("Passengers"), remarks),
        "capacity": amount_in(capacity, tr("Encumbrance"), remarks),
        "sensors": sensor_range(actor.word("stats.sensorRange")),
        "hyperdrive": " / ".join(drive for drive in drives if drive not in ("", "0")),
        "consumables": " ".join(filter(None, supplies)) if supplies[0] not in ("", "0") else "",
        "hard_points": actor.amount("stats.customizationHardPoints"),
        "price": price_in(actor.word("price", "stats.cost"), reading),
        "rarity": actor.number("rarity", "stats.rarity"),
        "restricted": is_on(actor.get("stats.rarity.isrestricted")),
        "tags": tags_of(actor),
        "source": source_of(actor, reading),
    }
    description = paragraphs(description_of(actor, reading), " · ".join(remarks))
    read = vehicle_from(values | {"description": description}, reading)
    # Genesys gives no hard points. As many as its silhouette is gmtool's own choice.
    return read if found.system == GameSystem.FFG else read.but(hard_points=read.silhouette)


def _mounts(actor: Document, reading: FoundryReading) -> Iterator[Mount]:
    for item in actor.items(*MOUNTS):
        with reading.sparing(item):
            arcs = item.get("firingArc")
            ticked = (arc for arc in arcs if is_on(arcs[arc])) if isinstance(arcs, dict) else ()
            named = " ".join(ticked) or item.word("firingArc")
            mount = read_mount(in_swa_shape(item, reading, None), named, reading)
            mount = with_description(mount, item, reading)
            count = max(mount.count, item.amount("quantity"))
            yield validated(Mount, dict(mount, count=count, price=item.amount("price")))


def _attachments(actor: Document, reading: FoundryReading) -> Iterator[Attachment]:
    for item in actor.items("shipattachment"):
        with reading.sparing(item):
            yield attachment(item, reading, Mounting.VEHICLE)


def _control_skill(found: Found) -> str:
    """The first skill of a crew's role that steers, or else the usual one for such a craft."""
    actor = found.document
    if found.system == GameSystem.FFG:
        is_in_space = actor.get("spaceShip") is None or is_on(actor.get("spaceShip"))
        is_a_ship = is_in_space or any(actor.amount(f"stats.shields.{zone}") for zone in ZONES)
        return SPACE_PILOTING if is_a_ship else "piloting_planetary"

    skills = (
        slug(text(name))
        for role in listed(actor.get("roles"))
        for name in items(role.get("skills"))
    )
    steering = ("driving", "piloting", "operating", "riding")
    return next((skill for skill in skills if skill in steering), "piloting")
