"""A vehicle between fights: its repairs and their price, and its hold."""

from collections.abc import Collection, Iterable
from typing import Self

from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg
from gmtool.core.names import resolve
from gmtool.core.records import Entry
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.owners import Owner, Stash, stash_of
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.terms import table
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle, owned_vehicles


def repair_prices() -> dict[str, int]:
    return table("vehicle_repairs")


def repair_price(hull: int, criticals: Iterable[Injury]) -> int:
    """The usual price of repairs. System strain costs nothing."""
    prices = repair_prices()
    severity = sum(injury.entry.severity for injury in criticals)
    return hull * prices["hull"] + severity * prices["critical"]


def repaired(vehicle: Vehicle, hull: int, strain: int, criticals: Collection[Injury]) -> Vehicle:
    return vehicle.but(
        wounds=vehicle.wounds - hull,
        strain=vehicle.strain - strain,
        injuries=tuple(injury for injury in vehicle.injuries if injury not in criticals),
    ).mended()


def criticals_named(injuries: Iterable[Injury], queries: Iterable[str]) -> list[Injury]:
    """Finds critical hits by id or name. A name that is given twice finds two."""
    left = {injury.id: injury for injury in injuries}
    chosen = []
    for query in queries:
        named = {str(injury.label): key for key, injury in left.items()}
        listed = [Entry(key, name, {}) for name, key in named.items()]
        key = query if query in left else resolve(query, listed, msg("Critical hits")).id
        chosen.append(left.pop(key))
    return chosen


def usual_payer(view: View, vehicle: Vehicle) -> Owner:
    """Its owner or, for any vehicle that is not a character's, the party's stash."""
    return view.get(Character, vehicle.owner) or stash_of(view)


def cooled_down(view: View) -> list[Vehicle]:
    """The owned vehicles that have system strain, as a night's rest leaves them."""
    strained = (vehicle for vehicle in owned_vehicles(view) if vehicle.strain)
    return [vehicle.but(strain=0).settled(view) for vehicle in strained]


class Hold(Stash):
    """A vehicle's cargo as a stash, so that goods move in and out as between any two owners."""

    @classmethod
    def of(cls, vehicle: Vehicle) -> Self:
        return cls(
            name=vehicle.name,
            weapons=vehicle.crated,
            items=vehicle.items,
            spare_attachments=vehicle.spare_attachments,
        )

    @property
    def label(self) -> Argument:
        return self.name

    def aboard(self, vehicle: Vehicle) -> Vehicle:
        return vehicle.but(
            crated=self.weapons, items=self.items, spare_attachments=self.spare_attachments
        )
