"""The actions that fit attachments to a vehicle, take them off, and record their mods."""

from collections.abc import Iterable

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import library_entry
from gmtool.systems.narrative.actions.goods.attachments import (
    WhichMod,
    is_a_spare,
    misfit,
    mod_label,
    place_of,
)
from gmtool.systems.narrative.actions.vehicles.keeping import Paying
from gmtool.systems.narrative.rules.library.entries import AttachmentEntry
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.vehicles.parts import Arc
from gmtool.systems.narrative.rules.vehicles.refits import (
    asks_for_a_zone,
    is_made_for,
    lack_of_room,
    refitted,
)
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text.attachments import mod_name


class OnFitting(Paying):
    """Arguments that name a vehicle and an attachment."""

    attachment: str

    def held(self, view: View) -> tuple[Vehicle, int]:
        """Finds the vehicle, and the place of the attachment on it."""
        vehicle = self.find(view)
        if not vehicle.attachments:
            raise Refused(msg("{item} has no attachments.", item=vehicle.name))
        return vehicle, place_of(vehicle.attachments, self.attachment)


class Fit(OnFitting):
    """Arguments for fitting an attachment: a spare one in the hold, or else the library's."""

    zone: Arc = Arc.FORE
    """The zone of any defence that it adds to one zone."""
    pay: bool = False
    """Buys a new one."""


class OnVehicleMod(WhichMod, OnFitting):
    """Arguments that name a mod of a vehicle's attachment."""

    zone: Arc = Arc.FORE


@action("vehicle.attach", later("Fits an attachment to a vehicle."))
def attach(view: View, args: Fit, roller: Roller) -> Outcome:
    vehicle = args.find(view)
    spares, price = list(vehicle.spare_attachments), 0
    if not args.pay and is_a_spare(view, spares, args.attachment):
        attachment = spares.pop(place_of(spares, args.attachment))
    else:
        entry = library_entry(view, AttachmentEntry, args.attachment)
        attachment, price = entry.copied(Attachment), entry.price_on(vehicle.silhouette) * args.pay
    attachment = attachment.but(zone=_zone(view, vehicle, attachment.working_rules, args.zone))

    if not is_made_for(attachment, vehicle):
        view.forbid(misfit(view, attachment, vehicle.name))
    for objection in lack_of_room(attachment, vehicle):
        view.forbid(objection)

    after = refitted(vehicle, (*vehicle.attachments, attachment))
    return Outcome(
        msg("{attachment} on {item}", attachment=attachment.name, item=vehicle.name),
        put=(
            after.but(spare_attachments=tuple(spares)),
            *args.paid(view, vehicle, price, attachment.name),
        ),
    )


@action("vehicle.detach", later("Takes an attachment off a vehicle, and keeps it in the hold."))
def detach(view: View, args: OnFitting, roller: Roller) -> Outcome:
    vehicle, index = args.held(view)
    attachment, after = vehicle.attachments[index], _replacing(vehicle, index, None)
    if after.free_hard_points < min(0, vehicle.free_hard_points):
        view.forbid(msg("{item} would have too few hard points for the rest.", item=vehicle.name))

    after = after.but(spare_attachments=(*vehicle.spare_attachments, attachment))
    return Outcome(msg("take off {attachment}", attachment=attachment.name), put=(after,))


@action("vehicle.mod", later("Records a mod on a vehicle’s attachment."))
def mod(view: View, args: OnVehicleMod, roller: Roller) -> Outcome:
    vehicle, index = args.held(view)
    attachment = vehicle.attachments[index]
    option = args.open_option(view, attachment)

    held = attachment.mods[option]
    zones = tuple(filter(None, (*held.zones, _zone(view, vehicle, held.rules, args.zone))))
    after = attachment.with_mod(option, held.installed_again().but(zones=zones))
    return Outcome(mod_label(attachment), put=(_replacing(vehicle, index, after),))


@action("vehicle.unmod", later("Takes back a mod of a vehicle’s attachment."))
def unmod(view: View, args: OnVehicleMod, roller: Roller) -> Outcome:
    vehicle, index = args.held(view)
    attachment = vehicle.attachments[index]
    option = args.option(attachment)

    held = attachment.mods[option]
    if not held.installed:
        raise Refused(msg("{mod} is not installed.", mod=mod_name(held, attachment)))
    after = attachment.with_mod(
        option, held.but(installed=held.installed - 1, zones=held.zones[:-1])
    )
    return Outcome(mod_label(attachment), put=(_replacing(vehicle, index, after),))


def _replacing(vehicle: Vehicle, index: int, attachment: Attachment | None) -> Vehicle:
    held = vehicle.attachments
    return refitted(vehicle, filter(None, (*held[:index], attachment, *held[index + 1 :])))


def _zone(view: View, vehicle: Vehicle, rules: Iterable[Rule], zone: Arc) -> str:
    if not asks_for_a_zone(rules):
        return ""
    if zone not in vehicle.zones(view.campaign.rule_set):
        raise Refused(msg("{name} has no such zone: {zone}.", name=vehicle.name, zone=zone.label))
    return zone.value
