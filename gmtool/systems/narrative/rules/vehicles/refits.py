"""Attachments on vehicles: which fit, and the final figures that they give.

A vehicle stores its final figures, and how much of each is due to its attachments. So taking one
off gives back exactly what it took, and whatever the GM has typed since stays.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from gmtool.core.messages import Message, msg
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.characters.goods.fittings import added_weapons, lasting_effects
from gmtool.systems.narrative.rules.characters.goods.workshop import too_few_hard_points
from gmtool.systems.narrative.rules.profiles.attachments import Attachment, Mounting
from gmtool.systems.narrative.rules.profiles.weapons import HEAVIEST, HIGHEST_NUMBER, Weapon
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do
from gmtool.systems.narrative.rules.vehicles.parts import (
    HIGHEST_DEFENCE,
    ZONES,
    Arc,
    Defence,
    Mount,
    with_another,
)
from gmtool.systems.narrative.rules.vehicles.vehicles import (
    BEST_HANDLING,
    HIGHEST_SPEED,
    LARGEST_SILHOUETTE,
    Vehicle,
)

PREFIX = "craft_"
"""What the id of each of a vehicle's figures begins with, in a rule."""
ANY_ZONE = "craft_zone"
STARSHIP, SPACE_PILOTING = "Starship", "piloting_space"

_BY_SIZE = "_by_size"
_FIELDS = {
    "silhouette": ("silhouette", 0, LARGEST_SILHOUETTE),
    "speed": ("speed", 0, HIGHEST_SPEED),
    "handling": ("handling", -BEST_HANDLING, BEST_HANDLING),
    "armour": ("soak", 0, HIGHEST_NUMBER),
    "hull": ("wound_threshold", 1, HIGHEST_NUMBER),
    "strain": ("strain_threshold", 1, HIGHEST_NUMBER),
    "massive": ("massive", 0, HIGHEST_NUMBER),
    "capacity": ("capacity", 0, HEAVIEST),
    "passengers": ("passengers", 0, HEAVIEST),
    "hard_points": ("hard_points", 0, HIGHEST_NUMBER),
}
"""The field of each figure but defence, with its lowest and highest value."""

_SMALLEST_NON_FIGHTER = 4


def refitted(vehicle: Vehicle, attachments: Iterable[Attachment]) -> Vehicle:
    """A vehicle with these attachments in place of its own, and with the figures that follow."""
    attachments = tuple(attachments)
    bare = {name: value - vehicle.refits.get(name, 0) for name, value in _figures(vehicle).items()}

    final = dict(bare)
    for figure, effect in sorted(_changes(attachments), key=_order):
        name = figure.removesuffix(_BY_SIZE)
        size = effect.amount * (final["silhouette"] if name != figure else 1)
        if name in final:
            final[name] = size + (0 if effect.what is Do.SET_FIGURE else final[name])
    final = {name: _within_bounds(name, value) for name, value in final.items()}

    return vehicle.but(
        **{_FIELDS[name][0]: value for name, value in final.items() if name in _FIELDS},
        defence=Defence(**{zone.value: final[zone] for zone in ZONES}),
        weapons=_armed(vehicle, attachments),
        attachments=attachments,
        refits={name: final[name] - bare[name] for name in final if final[name] != bare[name]},
    )


def asks_for_a_zone(rules: Iterable[Rule]) -> bool:
    return any(effect.of == ANY_ZONE for rule in rules for effect in rule.do)


def is_made_for(attachment: Attachment, vehicle: Vehicle) -> bool:
    """Whether an attachment is for this sort of vehicle, whatever room that has left."""
    limits = attachment.working_limits
    is_named = (
        not (limits.categories or limits.items)
        or vehicle.key in limits.items
        or not _sorts(vehicle).isdisjoint(map(slug, limits.categories))
    )
    size = vehicle.silhouette
    return (
        attachment.fits is Mounting.VEHICLE
        and is_named
        and dict(limits.least).get("silhouette", size) <= size
        and dict(limits.most).get("silhouette", size) >= size
    )


def lack_of_room(attachment: Attachment, vehicle: Vehicle) -> Iterator[Message]:
    """Why a vehicle has no room for an attachment, if it has none."""
    if any(map(attachment.is_called, vehicle.attachments)):
        yield msg("{item} already has {attachment}.", item=vehicle.name, attachment=attachment.name)

    free = vehicle.free_hard_points
    after = refitted(vehicle, (*vehicle.attachments, attachment)).free_hard_points
    if after < min(0, free):
        yield too_few_hard_points(attachment, vehicle.name, free - after, free)


def _figures(vehicle: Vehicle) -> dict[str, int]:
    values = {name: getattr(vehicle, field) for name, (field, _, _) in _FIELDS.items()}
    zones = {zone.value: vehicle.defence.of(zone) for zone in ZONES}
    return {name: value for name, value in values.items() if value is not None} | zones


def _within_bounds(figure: str, value: int) -> int:
    _, least, most = _FIELDS.get(figure, ("", 0, HIGHEST_DEFENCE))
    return max(least, min(value, most))


def _changes(attachments: Iterable[Attachment]) -> Iterator[tuple[str, Effect]]:
    """Each lasting effect of some attachments and their mods, with the figure that it changes."""
    for attachment in attachments:
        parts = [(attachment.zone, attachment.working_rules)]
        for mod in attachment.mods:
            zones = islice(chain(mod.zones, repeat("")), mod.installed)
            parts += ((zone, mod.rules) for zone in zones)

        for zone, rules in parts:
            for effect in lasting_effects(rules, Mounting.VEHICLE):
                if effect.what is Do.HARD_POINTS:
                    yield "hard_points", effect
                elif effect.of == ANY_ZONE:
                    yield zone or Arc.FORE.value, effect
                elif effect.of.startswith(PREFIX):
                    yield effect.of.removeprefix(PREFIX), effect


def _order(change: tuple[str, Effect]) -> tuple[bool, bool]:
    """The silhouette comes first, since others go by it, and what is set before what is added."""
    figure, effect = change
    return figure != "silhouette", effect.what is not Do.SET_FIGURE


def _armed(vehicle: Vehicle, attachments: Sequence[Attachment]) -> tuple[Mount, ...]:
    """Its weapons, less those of attachments that have gone, and with those of new ones."""
    names = {attachment.name for attachment in attachments}
    mounts = [mount for mount in vehicle.weapons if not mount.added_by or mount.added_by in names]
    armed = {mount.added_by for mount in mounts}

    for attachment in (held for held in attachments if held.name not in armed):
        weapons = added_weapons(Weapon(name=attachment.name, attachments=(attachment,)))
        for added, weapon in zip(attachment.weapons, weapons, strict=True):
            own = {"is_personal": added.is_personal, "added_by": attachment.name}
            mounts = with_another(mounts, Mount(**dict(weapon) | own))
    return tuple(mounts)


def _sorts(vehicle: Vehicle) -> set[str]:
    """The categories that it is of. Where it lists none, its skill and size suggest some."""
    sorts = [vehicle.category, *vehicle.tags]
    if vehicle.control_skill == SPACE_PILOTING:
        is_large = not vehicle.tags and vehicle.silhouette >= _SMALLEST_NON_FIGHTER
        sorts += [STARSHIP, *["Non-Fighter Starship"] * is_large]
    elif not vehicle.tags:
        sorts += ["Land Vehicle", "Air Vehicle"]
    return set(map(slug, sorts))
