"""Keeping a vehicle between fights: who owns it, its repairs, and its cargo."""

from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Argument, msg, series
from gmtool.core.models import Model, Name
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import Several
from gmtool.systems.narrative.rules.characters.goods.holdings import (
    as_handed_over,
    find_holding,
    receiving,
    with_count,
)
from gmtool.systems.narrative.rules.characters.goods.money import charged, sum_of_money
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID, Owner, find_owner
from gmtool.systems.narrative.rules.combat.encounters import Encounter, Status
from gmtool.systems.narrative.rules.profiles.profiles import Tally
from gmtool.systems.narrative.rules.profiles.weapons import MOST_CREDITS
from gmtool.systems.narrative.rules.vehicles.upkeep import (
    Hold,
    criticals_named,
    repair_price,
    repaired,
    usual_payer,
)
from gmtool.systems.narrative.rules.vehicles.vehicles import (
    PARTY,
    Vehicle,
    for_the_campaign,
    owner_named,
)


class OnVehicle(Model):
    """Arguments that name one of the campaign's vehicles."""

    vehicle: str

    def find(self, view: View) -> Vehicle:
        return view.find(Vehicle, self.vehicle)


class Paying(OnVehicle):
    """Arguments for something that is done to a vehicle, and may cost money."""

    payer: str | None = None
    """A character or the `stash`. By default its owner pays, and for the party the stash."""

    def paid(self, view: View, vehicle: Vehicle, price: int, what: Argument) -> list[Owner]:
        """The payer after paying, if there is anything to pay."""
        if not price:
            return []
        payer = find_owner(view, self.payer) if self.payer else usual_payer(view, vehicle)
        return [charged(view, payer, price, what)]


class Own(Paying):
    """Arguments for giving a vehicle an owner. One of the library is copied into the campaign."""

    owner: str = PARTY
    """A character, `party`, or nothing for nobody."""
    name: Name | None = None
    pay: bool = False


class Repair(Paying):
    """Arguments for repairing a vehicle. Without `hull`, `strain` or `criticals`, all of it is."""

    hull: Tally | None = None
    strain: Tally | None = None
    criticals: tuple[str, ...] | None = None
    """The ids or names of critical hits."""
    cost: Annotated[int, Field(ge=0, le=MOST_CREDITS)] | None = None
    """By default, the usual price."""


class MoveCargo(OnVehicle):
    """Arguments for moving goods between a vehicle and a character or the `stash`."""

    character: str = STASH_ID
    item: str
    count: Several | None = None
    """Without one, all of them."""


@action("vehicle.own", later("Gives a vehicle to the party or to a character."))
def own(view: View, args: Own, roller: Roller) -> Outcome:
    owner = owner_named(view, args.owner)
    vehicle = for_the_campaign(view, view.find_anywhere(Vehicle, args.vehicle))
    vehicle = vehicle.but(owner=owner, name=args.name or vehicle.name)
    return Outcome(
        msg("the owner of {name}", name=vehicle.name),
        put=(vehicle, *args.paid(view, vehicle, vehicle.price * args.pay, vehicle.name)),
        result={"id": vehicle.id},
    )


@action("vehicle.repair", later("Repairs a vehicle between fights, and pays for it."))
def repair(view: View, args: Repair, roller: Roller) -> Outcome:
    vehicle = args.find(view)
    hull, strain, criticals = vehicle.wounds, vehicle.strain, vehicle.criticals
    if (args.hull, args.strain, args.criticals) != (None, None, None):
        hull, strain = min(hull, args.hull or 0), min(strain, args.strain or 0)
        criticals = criticals_named(vehicle.injuries, args.criticals or ())
    after = repaired(vehicle, hull, strain, criticals)
    if after == vehicle:
        raise Refused(msg("There is nothing to repair on {name}.", name=vehicle.name))
    if vehicle.is_dead:
        view.forbid(msg("{name} is destroyed, and beyond repair.", name=vehicle.name))
    _not_in_a_fight(view, vehicle)

    cost = repair_price(hull, criticals) if args.cost is None else args.cost
    mended = (
        msg("{amount} hull trauma", amount=hull) if hull else None,
        msg("{amount} system strain", amount=strain) if strain else None,
        *(injury.label for injury in vehicle.injuries if injury not in after.injuries),
    )
    what = series((series(mended), sum_of_money(view.campaign, cost) if cost else None), " · ")
    return Outcome(
        msg("repair {name}", name=vehicle.name),
        put=(
            after.settled(view),
            *args.paid(view, vehicle, cost, msg("The repair of {name}", name=vehicle.name)),
        ),
        log=(msg("**{name}** is repaired: {what}", name=vehicle.name, what=what),),
        result={"id": vehicle.id, "cost": cost},
    )


@action("vehicle.load", later("Puts goods of a character or the stash aboard a vehicle."))
def load(view: View, args: MoveCargo, roller: Roller) -> Outcome:
    vehicle = args.find(view)
    holding = find_holding(find_owner(view, args.character), args.item)
    count = args.count or holding.count
    giver = holding.parting_with(count)
    laden = receiving(Hold.of(vehicle), as_handed_over(holding.thing, count)).aboard(vehicle)

    if laden.load > max(vehicle.capacity, vehicle.load):
        view.forbid(
            msg(
                "{name} can carry {capacity}, and this would make {load}.",
                name=vehicle.name,
                capacity=vehicle.capacity,
                load=laden.load,
            )
        )
    label = msg("{what} for {name}", what=with_count(holding.name, count), name=vehicle.name)
    return Outcome(label, put=(laden, giver))


@action("vehicle.unload", later("Hands some of a vehicle’s cargo to a character or the stash."))
def unload(view: View, args: MoveCargo, roller: Roller) -> Outcome:
    vehicle = args.find(view)
    holding = find_holding(Hold.of(vehicle), args.item)
    count = args.count or holding.count
    lighter = holding.parting_with(count).aboard(vehicle)
    taker = receiving(find_owner(view, args.character), as_handed_over(holding.thing, count))

    label = msg("{what} for {name}", what=with_count(holding.name, count), name=taker.label)
    return Outcome(label, put=(lighter, taker))


def _not_in_a_fight(view: View, vehicle: Vehicle) -> None:
    for encounter in view.all(Encounter):
        is_in_it = any(member.record_id == vehicle.id for member in encounter.combatants)
        if is_in_it and encounter.status is Status.RUNNING and not encounter.rehearsal:
            view.forbid(
                msg("{name} is still fighting in {fight}.", name=vehicle.name, fight=encounter.name)
            )
