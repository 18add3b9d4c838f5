"""Fills in the vehicles that were imported before the data set that describes them."""

from gmtool.core.actions import View
from gmtool.core.imports import filled_in
from gmtool.core.merge.three_way import digests
from gmtool.core.models import LONGEST_NAME
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.completion import completed_item
from gmtool.systems.narrative.rules.library.entries import WeaponEntry
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER, Weapon
from gmtool.systems.narrative.rules.vehicles.parts import Mount, with_another
from gmtool.systems.narrative.rules.vehicles.refits import refitted
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

_OF_A_MODEL = frozenset(Vehicle.model_fields) - {
    *("id", "name", "origin", "owner", "stations", "notes", "tolls"),
    *("wounds", "strain", "injuries", "weapons", "attachments", "refits", "hard_points"),
    *("items", "crated", "spare_attachments"),
}
"""The fields that a character's vehicle takes as they are from the data set's."""


def completed_vehicle(vehicle: Vehicle, catalogue: Catalogue) -> Vehicle:
    """Fills in whatever a vehicle has only by key: its figures, weapons, attachments and cargo."""
    if vehicle.name_only and (model := catalogue.keyed(Vehicle, vehicle.key)):
        vehicle = _as_its_model(vehicle, model)
    if not awaited(vehicle):
        return vehicle

    mounts: list[Mount] = []
    for mount in (_mount(mount, catalogue) for mount in vehicle.weapons):
        mounts = with_another(mounts, mount)

    vehicle = vehicle.but(
        weapons=tuple(mounts),
        items=tuple(completed_item(item, catalogue) for item in vehicle.items),
        crated=catalogue.complete(Profile(name=vehicle.name, weapons=vehicle.crated)).weapons,
    )
    if vehicle.name_only:
        return vehicle
    return refitted(vehicle, map(catalogue.attachment, vehicle.attachments))


def awaited(vehicle: Vehicle) -> list[str]:
    """The keys that a vehicle refers to, and that no imported data set has supplied yet."""
    parts: list[Vehicle | Weapon | Item | Attachment] = [
        vehicle,
        *vehicle.weapons,
        *vehicle.belongings,
    ]
    return list(dict.fromkeys(part.key for part in parts if part.name_only and part.key))


def newly_completed_vehicles(view: View, catalogue: Catalogue) -> list[Vehicle]:
    """Fills in the vehicles whose missing entries have arrived, and returns those changed."""
    pairs = ((old, completed_vehicle(old, catalogue)) for old in view.all(Vehicle) if awaited(old))
    return [filled_in(old, new) for old, new in pairs if new != old]


def _as_its_model(waiting: Vehicle, model: Vehicle) -> Vehicle:
    """A figure that the GM has typed meanwhile stays. The file's hard points are extra ones."""
    imported = waiting.origin.digests if waiting.origin else digests(waiting)
    typed = {name for name, digest in digests(waiting).items() if imported.get(name) != digest}
    return waiting.but(
        **{name: getattr(model, name) for name in _OF_A_MODEL - typed},
        name=model.name if waiting.name == waiting.key else waiting.name,
        weapons=(*model.weapons, *waiting.weapons),
        hard_points=min(model.hard_points + waiting.hard_points, HIGHEST_NUMBER),
    )


def _mount(mount: Mount, catalogue: Catalogue) -> Mount:
    """A mount's own quality replaces its weapon's, and one that is rated 0 removes it."""
    entry = catalogue.keyed(WeaponEntry, mount.key) if mount.name_only else None
    if entry is None:
        return mount

    qualities = {quality.id: quality for quality in (*entry.qualities, *mount.qualities)}
    return entry.mounted().but(
        name=mount.name.replace(mount.key, entry.name, 1)[:LONGEST_NAME],
        count=mount.count,
        arcs=mount.arcs,
        is_turret=mount.is_turret,
        qualities=tuple(quality for quality in qualities.values() if quality.rating != 0),
    )
