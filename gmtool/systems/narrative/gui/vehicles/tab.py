"""The base of the tabs in which one of the campaign's vehicles is looked after."""

from PySide6.QtWidgets import QWidget

from gmtool.core.actions import Call, View
from gmtool.core.messages import series
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.money import sum_of_money
from gmtool.systems.narrative.rules.characters.goods.owners import Owner, stash_of
from gmtool.systems.narrative.rules.vehicles.upkeep import usual_payer
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle


class VehicleTab(QWidget):
    """A tab of a vehicle. It stays as the vehicle changes, so that the keyboard keeps its place."""

    def __init__(self, campaign: OpenCampaign, vehicle: Vehicle, notice: Notice) -> None:
        super().__init__()
        self.campaign, self.vehicle, self._notice = campaign, vehicle, notice

    def show_vehicle(self, vehicle: Vehicle) -> None:
        self.vehicle = vehicle
        self.refresh(self.campaign.view())

    def refresh(self, view: View) -> None:
        raise NotImplementedError

    def do(self, call: Call) -> None:
        self.campaign.perform(call, notice=self._notice)

    def offer_owners(self, view: View, choice: Choice[str], *, with_money: bool) -> None:
        """Lists the stash and the characters. The vehicle's owner is the first to be chosen."""
        owners: list[Owner] = [stash_of(view), *view.all(Character)]
        names = (
            series(
                (owner.label, sum_of_money(view.campaign, owner.credits) if with_money else None),
                " · ",
            )
            for owner in owners
        )
        chosen = choice.value() or usual_payer(view, self.vehicle).id
        choice.offer(zip((owner.id for owner in owners), map(str, names), strict=True), chosen)
