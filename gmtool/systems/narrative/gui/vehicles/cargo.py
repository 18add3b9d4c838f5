"""The tab in which goods go aboard a vehicle, and come off it."""

from functools import partial

from PySide6.QtWidgets import QLayout

from gmtool.core.actions import Action, View
from gmtool.core.messages import Argument
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import Choice, NumberField
from gmtool.gui.widgets.labels import Elided, caption, captioned, hint
from gmtool.gui.widgets.layouts import (
    STRETCH,
    Item,
    Slot,
    column,
    holder,
    row,
    tab_in_reading_order,
)
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.actions.vehicles import keeping
from gmtool.systems.narrative.gui.vehicles.tab import VehicleTab
from gmtool.systems.narrative.rules.characters.goods.holdings import holdings_of, with_count
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID, Owner, find_owner
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER
from gmtool.systems.narrative.rules.vehicles.upkeep import Hold
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text.vehicles import cargo_title


class CargoTab(VehicleTab):
    """Shows a vehicle's hold beside the goods of a character or the stash, to move either way."""

    def __init__(self, campaign: OpenCampaign, vehicle: Vehicle, notice: Notice) -> None:
        super().__init__(campaign, vehicle, notice)
        self.other: Choice[str] = Choice(tr("To and from"))
        self.count = NumberField(tr("Count"), None, 1, HIGHEST_NUMBER, optional=True)
        self.count.setSpecialValueText(tr("All"))
        self._sides = Slot()

        choices = row(
            (captioned(tr("To and from"), self.other), 2),
            (captioned(tr("How many at a time"), self.count), 1),
            STRETCH,
        )
        tip = hint(tr("To type in cargo that nobody carries, edit the vehicle."))
        self.setLayout(column(choices, self._sides, tip, STRETCH, spacing=theme.PAD))
        self.setFocusProxy(self.other)
        self.other.chosen.connect(lambda: self.refresh(campaign.view()))

    def refresh(self, view: View) -> None:
        self.offer_owners(view, self.other, with_money=False)
        other = find_owner(view, self.other.value() or STASH_ID)
        aboard = self._side(
            cargo_title(self.vehicle), Hold.of(self.vehicle), tr("Unload"), keeping.unload
        )
        ashore = self._side(other.label, other, tr("Load"), keeping.load)
        self._sides.put(holder(row((aboard, 1), (ashore, 1), spacing=2 * theme.MARGIN)))
        tab_in_reading_order(self._sides, after=self.count)

    def _side(
        self, title: Argument, owner: Owner, verb: str, action: Action[keeping.MoveCargo]
    ) -> QLayout:
        rows: list[Item] = []
        for holding in (holding for holding in holdings_of(owner) if holding.count):
            button = Button(verb, partial(self._move, action, holding.id))
            button.setAccessibleName(f"{verb}: {holding.name}")
            rows.append(row((Elided(with_count(holding.name, holding.count)), 1), button))
        return column(
            caption(str(title)), *(rows or [hint(tr("Nothing"))]), STRETCH, spacing=theme.TIGHT
        )

    def _move(self, action: Action[keeping.MoveCargo], item: str) -> None:
        moved = keeping.MoveCargo(
            vehicle=self.vehicle.id,
            character=self.other.value() or STASH_ID,
            item=item,
            count=self.count.number(),
        )
        self.count.setFocus()
        self.do(action.given(moved))
