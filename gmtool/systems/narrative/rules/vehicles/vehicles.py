"""A vehicle as a record, with its figures as its critical hits leave them."""

from collections.abc import Iterable, Iterator, Sequence
from operator import not_
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from gmtool.core.actions import View
from gmtool.core.messages import msg
from gmtool.core.models import Prose, new_id
from gmtool.core.names import slug, unused
from gmtool.core.records import Entry, Record
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.critical_table import CriticalHit, Fault, Injury
from gmtool.systems.narrative.rules.profiles.profiles import Profile, Threshold
from gmtool.systems.narrative.rules.profiles.weapons import (
    HEAVIEST,
    SmallNumber,
    Weapon,
    Weapons,
    told_apart,
)
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.terms import table
from gmtool.systems.narrative.rules.vehicles.parts import ZONES, Arc, Defence, Mount, Station

PARTY = "party"
"""The `owner` of a vehicle that the characters share."""

LARGEST_SILHOUETTE, HIGHEST_SPEED, BEST_HANDLING = 10, 9, 9
LARGEST_WITH_TWO_ZONES = 4
HIGHEST_PRICE = 2_000_000_000
LARGEST_OPEN = 2
LIMPING = "-limping"
"""The ending of the table that holds the state of a wreck which has been brought back."""
_OTHER_NAMES = {"armor": "soak", "armour": "soak", "hull_threshold": "wound_threshold"}


class Vehicle(Profile):
    """A vehicle or a starship.

    Its `wounds` are hull trauma, its `strain` system strain, its `soak` armour, and its `injuries`
    critical hits. These and its weapons are on the planetary scale, where 1 is a person's 10.
    """

    kind: ClassVar[str] = "vehicle"
    plural: ClassVar[str] = "vehicles"
    title: ClassVar[str] = later("Vehicles")
    listed: ClassVar[frozenset[str]] = frozenset(
        {"icon", "silhouette", "category", "tags", "owner", "key", "full_name"}
    )
    prized: ClassVar[frozenset[str]] = frozenset({"key", "source", "description", "price"})
    refers_to: ClassVar[frozenset[str]] = frozenset({"character", "adversary"})

    key: str = ""
    """Its id in its data set."""
    full_name: str = Field(default="", exclude_if=not_)
    """Its maker's name for it, where `name` is a short one."""
    name_only: bool = Field(default=False, exclude_if=not_)
    """It was imported by its key, and waits for its data set."""
    category: str = ""
    tags: tuple[str, ...] = ()
    source: str = ""

    silhouette: Annotated[int, Field(ge=0, le=LARGEST_SILHOUETTE)] = 3
    speed: Annotated[int, Field(ge=0, le=HIGHEST_SPEED)] = 3
    """Its top speed. How fast it goes is part of a fight."""
    handling: Annotated[int, Field(ge=-BEST_HANDLING, le=BEST_HANDLING)] = 0
    defence: Defence = Defence()
    soak: SmallNumber = 1
    wound_threshold: Threshold = 10
    strain_threshold: Threshold | None = 10
    massive: SmallNumber = 0
    control_skill: str = "piloting"
    """The id of the skill that steers it."""
    weapons: Annotated[tuple[Mount, ...], AfterValidator(told_apart)] = ()

    crew: Prose = ""
    """Who is needed to run it, in words."""
    passengers: Annotated[int, Field(ge=0, le=HEAVIEST)] = 0
    capacity: Annotated[int, Field(ge=0, le=HEAVIEST)] = 0
    """The encumbrance that it can carry."""
    items: tuple[Item, ...] = ()
    """Its cargo, with `crated` and `spare_attachments`."""
    crated: Weapons = Field(default=(), exclude_if=not_)
    spare_attachments: tuple[Attachment, ...] = Field(default=(), exclude_if=not_)
    sensors: Range | None = Field(default=None, exclude_if=not_)
    hyperdrive: str = Field(default="", exclude_if=not_)
    """Its class, and that of any backup, as in "2 / 12"."""
    consumables: str = Field(default="", exclude_if=not_)
    hard_points: SmallNumber = 0
    attachments: tuple[Attachment, ...] = ()
    refits: dict[str, int] = Field(default_factory=dict, exclude_if=not_)
    """How much of each figure is due to its attachments."""
    price: Annotated[int, Field(ge=0, le=HIGHEST_PRICE)] = 0
    rarity: SmallNumber | None = None
    restricted: bool = False

    owner: str = ""
    """`PARTY`, or a character's id. Fights refer to a vehicle with an owner, and copy any other."""
    stations: tuple[Station, ...] = ()
    is_grouped: bool = False
    """This copy is one of a group of minions' craft."""

    @model_validator(mode="before")
    @classmethod
    def _takes_the_rulebooks_names(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        renamed = {new: values[old] for old, new in _OTHER_NAMES.items() if old in values}
        return {key: value for key, value in values.items() if key not in _OTHER_NAMES} | renamed

    @property
    def is_minion(self) -> bool:
        return self.is_grouped

    @property
    def tracks_strain(self) -> bool:
        return self.strain_threshold is not None and not self.is_grouped

    @property
    def target_silhouette(self) -> int:
        return self.silhouette

    @property
    def hits(self) -> Iterator[tuple[CriticalHit, Injury]]:
        """The critical hits whose effects last."""
        for injury in self.injuries:
            if isinstance(injury.entry, CriticalHit) and not injury.eased:
                yield injury.entry, injury

    @property
    def criticals(self) -> list[Injury]:
        """Its critical hits. Limping is kept among its `injuries`, but is not one."""
        return [injury for injury in self.injuries if not injury.table.endswith(LIMPING)]

    @property
    def is_limping(self) -> bool:
        return len(self.criticals) < len(self.injuries)

    def mended(self) -> Self:
        """It no longer limps, if its hull is whole."""
        return self if self.wounds else self.but(injuries=tuple(self.criticals))

    @property
    def is_open(self) -> bool:
        """Whether it is too small and too flimsy to shield its riders, as a bike is."""
        return self.silhouette <= LARGEST_OPEN and not self.soak

    @property
    def thresholds(self) -> tuple[int, int | None]:
        hull, strain = super().thresholds
        if any(hit.halves for hit, _ in self.hits):
            return max(1, hull // 2), strain and max(1, strain // 2)
        return hull, strain

    @property
    def is_overstrained(self) -> bool:
        threshold = self.thresholds[1]
        return threshold is not None and self.strain > threshold

    @property
    def armour(self) -> int:
        if any(hit.no_armour for hit, _ in self.hits):
            return 0
        lost = sum(hit.bare_armour for hit, _ in self.hits if not self.defence.total)
        return max(0, self.soak + lost)

    def soak_against(self, *, ranged: bool) -> int:
        return self.armour

    @property
    def present_handling(self) -> int:
        return min((self.handling, *(hit.handling for hit, _ in self.hits if hit.handling)))

    @property
    def top_speed(self) -> int:
        speed = max(min(1, self.speed), self.speed - sum(hit.slower for hit, _ in self.hits))
        caps = (hit.top_speed for hit, _ in self.hits if hit.top_speed is not None)
        return min((speed, *caps))

    def zones(self, rule_set: str) -> Sequence[Arc]:
        if not is_star_wars(rule_set):
            return ZONES[:1]
        return ZONES[:2] if self.silhouette <= LARGEST_WITH_TWO_ZONES else ZONES

    def defence_in(self, zone: Arc) -> int:
        """A zone's defence, before anything that its crew does."""
        changes = (hit.zone if at.where == zone else hit.other_zones for hit, at in self.hits)
        return max(0, self.defence.of(zone) + sum(changes))

    def has_fault(self, fault: Fault) -> bool:
        return any(fault in hit.faults for hit, _ in self.hits)

    def working(self, mount: Weapon) -> int:
        """How many of a mount's weapons no critical hit has taken."""
        lost = sum(hit.loses_a_weapon and at.where == mount.name for hit, at in self.hits)
        return 0 if self.has_fault(Fault.FIRING) else max(0, mount.count - lost)

    @property
    def load(self) -> int:
        """The encumbrance of its cargo."""
        cargo: tuple[Item | Weapon, ...] = (*self.items, *self.crated)
        return sum(goods.encumbrance * goods.count for goods in cargo)

    @property
    def belongings(self) -> tuple[Attachment | Item | Weapon, ...]:
        return (*self.attachments, *self.items, *self.crated)

    @property
    def free_hard_points(self) -> int:
        return self.hard_points - sum(attachment.hard_points for attachment in self.attachments)

    @property
    def is_damaged(self) -> bool:
        return bool(self.wounds or self.strain or self.injuries)

    @classmethod
    def shipped_names(cls, record_id: str) -> Iterable[str]:
        row = table("shipped_vehicles")["vehicle"].get(record_id.rpartition(":")[2], {})
        names: dict[str, str] = row.get("name", {})
        return names.values()

    @classmethod
    def twin_key(cls, entry: Entry) -> str:
        """Goes by the full name, which sources spell and punctuate in their own ways."""
        name = slug(entry.summary.get("full_name") or entry.name)
        return name.replace("armour", "armor").replace("_", "")

    def settled(self, view: View) -> Self:
        """Turns a newly given owner's name into its id."""
        stored = view.get(Vehicle, self.id)
        is_as_before = stored is not None and stored.owner == self.owner
        owner = self.owner if is_as_before else owner_named(view, self.owner)
        return super().settled(view).but(owner=owner)

    def forget(self, deleted: Record) -> Self:
        """The party inherits a deleted character's vehicle."""
        return self.but(
            owner=PARTY if self.owner == deleted.id else self.owner,
            stations=tuple(post for post in self.stations if post.record_id != deleted.id),
        )

    def travelling(self) -> Self:
        return self.but(owner=self.owner and PARTY, stations=())

    def variant(self) -> Self:
        return self.but(key="")

    def fresh(self) -> Self:
        return super().fresh().but(stations=())

    def search_text(self) -> str:
        parts = (part.name for part in self.belongings)
        names = (self.full_name, self.category, *self.tags, self.source, *parts)
        return " ".join((*names, super().search_text()))


def owner_named(view: View, query: str) -> str:
    """The `owner` for a character's name or id, for `PARTY`, or for nobody."""
    if query and view.campaign.is_library:
        raise Refused(msg("A vehicle with an owner belongs in a campaign, not in a library."))
    return query if query in ("", PARTY) else view.find(Character, query).id


def for_the_campaign(view: View, vehicle: Vehicle, taken: Iterable[str] = ()) -> Vehicle:
    """The campaign's own vehicle, or a new copy of the library's under a name that is free."""
    if view.get(Vehicle, vehicle.id):
        return vehicle
    name = unused(vehicle.name, [*taken, *(entry.name for entry in view.entries(Vehicle))])
    return vehicle.fresh().but(id=new_id(), name=name, origin=None)


def owned_vehicles(view: View, owner: str | None = None) -> list[Vehicle]:
    """The campaign's vehicles that have this owner or, by default, any."""
    owned = (entry for entry in view.entries(Vehicle) if entry.summary["owner"])
    ids = (entry.id for entry in owned if owner in (None, entry.summary["owner"]))
    return [vehicle for key in ids if (vehicle := view.get(Vehicle, key))]
