"""The tab in which a vehicle is repaired between fights."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.labels import caption, captioned, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Slot, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions.vehicles import keeping
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.vehicles.tab import VehicleTab
from gmtool.systems.narrative.rules.characters.goods.money import sum_of_money
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.profiles.weapons import MOST_CREDITS
from gmtool.systems.narrative.rules.vehicles.upkeep import repair_price, repair_prices
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.vehicles import condition


class RepairsTab(VehicleTab):
    """Offers all of a vehicle's damage for repair, at the usual price or at any other."""

    def __init__(self, campaign: OpenCampaign, vehicle: Vehicle, notice: Notice) -> None:
        super().__init__(campaign, vehicle, notice)
        self.state = label(wrap=True)
        self.hull, self.strain = NumberField("", 0, 0, 0), NumberField("", 0, 0, 0)
        self.criticals: dict[Injury, QCheckBox] = {}
        self._criticals = Slot()
        self._damage: object = None
        self.cost = NumberField("", 0, 0, MOST_CREDITS)
        self.payer: Choice[str] = Choice(tr("Paid by"))
        self.button = Button(tr("Repair"), self._repair, shown_key="Enter", primary=True)

        prices = tr(
            "Usually {hull} for a point of hull, and {critical} for each step of a critical hit’s "
            "severity. Type another sum if you like. A night’s rest clears system strain.",
            **{
                name: sum_of_money(campaign.record, price)
                for name, price in repair_prices().items()
            },
        )
        amounts = row(
            (captioned(tr("Hull trauma to repair"), self.hull), 1),
            (captioned(tr("System strain to clear"), self.strain), 1),
            STRETCH,
        )
        bill = row(
            (captioned(tr("Cost"), self.cost), 1),
            (captioned(tr("Paid by"), self.payer), 2),
            column(STRETCH, self.button),
        )
        self._form = holder(column(amounts, self._criticals, bill, hint(prices), spacing=theme.PAD))
        self.setLayout(column(self.state, self._form, STRETCH, spacing=theme.PAD))
        self.setFocusProxy(self.hull)
        self.hull.valueChanged.connect(self._reckon)

    def refresh(self, view: View) -> None:
        vehicle = self.vehicle
        sound = tr("There is nothing to repair on {name}.", name=vehicle.name)
        self.state.setText(str(condition(vehicle)) if vehicle.is_damaged else sound)
        self._form.setVisible(vehicle.is_damaged)
        self.offer_owners(view, self.payer, with_money=True)

        if self._damage == (damage := (vehicle.wounds, vehicle.strain, vehicle.injuries)):
            return
        self._damage = damage
        for field, taken in ((self.hull, vehicle.wounds), (self.strain, vehicle.strain)):
            field.setMaximum(taken)
            field.show_number(taken)

        self.criticals = {hit: check_box(str(hit.label), checked=True) for hit in vehicle.criticals}
        rows = []
        for hit, box in self.criticals.items():
            box.toggled.connect(self._reckon)
            told = RichLabel(glyph, Type.SMALL, muted=True)
            told.show_blocks(markup.parse(wording.injury_text(hit, view.campaign.rule_set), glyph))
            rows.append(column(box, told, spacing=0))
        self._criticals.put(holder(column(caption(tr("Critical hits")), *rows)) if rows else None)
        self._reckon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self.vehicle.is_damaged and not event.isAutoRepeat():
            self._repair()

    def _ticked(self) -> list[Injury]:
        return [hit for hit, box in self.criticals.items() if box.isChecked()]

    def _reckon(self) -> None:
        self.cost.show_number(repair_price(self.hull.value(), self._ticked()))

    def _repair(self) -> None:
        self.do(
            keeping.repair(
                vehicle=self.vehicle.id,
                hull=self.hull.value(),
                strain=self.strain.value(),
                criticals=tuple(hit.id for hit in self._ticked()),
                cost=self.cost.value(),
                payer=self.payer.value(),
            )
        )
