"""The chosen vehicle: its stat block, its owner, and the tabs in which it is looked after."""

from functools import partial

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QMenu

from gmtool.core.messages import Argument
from gmtool.core.records import Place
from gmtool.core.translation import later, tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, row, tab_in_reading_order
from gmtool.gui.widgets.menu_items import add_item
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.actions.vehicles import keeping
from gmtool.systems.narrative.gui.vehicles.attachments import AttachmentsTab
from gmtool.systems.narrative.gui.vehicles.block import VehicleBlock
from gmtool.systems.narrative.gui.vehicles.cargo import CargoTab
from gmtool.systems.narrative.gui.vehicles.form import VehicleForm
from gmtool.systems.narrative.gui.vehicles.repairs import RepairsTab
from gmtool.systems.narrative.gui.vehicles.tab import VehicleTab
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.vehicles.vehicles import PARTY, Vehicle
from gmtool.systems.narrative.text.vehicle_icons import icon_of_vehicle
from gmtool.systems.narrative.text.vehicles import vehicle_caption
from gmtool.workspace.workspace import Done

_SHEET = "sheet"
_TABS: dict[str, tuple[str, type[VehicleTab] | None]] = {
    _SHEET: (later("Sheet"), None),
    "repairs": (later("Repairs"), RepairsTab),
    "attachments": (later("Attachments"), AttachmentsTab),
    "cargo": (later("Cargo"), CargoTab),
}


class VehicleDetail(RecordDetail[Vehicle]):
    """Shows a vehicle. One of the campaign's own has tabs for repairs, attachments and cargo."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, Vehicle)
        self._tab = _SHEET
        self.print_button = Button(
            tr("Print"), partial(self.print_as, "vehicle vehicle"), key="Ctrl+P"
        )
        self.tools.insertWidget(1, self.print_button)

        self.tabs = Segments(tr("Tabs"), ((key, tr(name)) for key, (name, _) in _TABS.items()))
        self.owner: Choice[str] = Choice(tr("Owner"))
        self.owner.setFixedWidth(180)
        self.owner.setToolTip(tr("A vehicle with an owner keeps its damage between fights"))
        self.panel.items.insertLayout(
            1, row(self.tabs, STRETCH, label(tr("Owner"), role="muted"), self.owner)
        )
        tab_in_reading_order(self.panel, after=self)

        self.tabs.chosen.connect(self.turn_to)
        self.owner.chosen.connect(self._give)
        bind(self.tabs, "Ctrl+Tab", partial(self.tabs.step, 1), name=tr("The next tab"))
        bind(self.tabs, "Ctrl+Shift+Tab", partial(self.tabs.step, -1))

    @property
    def tab(self) -> VehicleTab | None:
        return self.body.content if isinstance(self.body.content, VehicleTab) else None

    def caption_of(self, record: Vehicle) -> tuple[str | QPixmap, Argument]:
        return icon_of_vehicle(record), vehicle_caption(self.campaign.view(), record)

    def turn_to(self, tab: str) -> None:
        if self.campaign.flush():
            self._tab, self.is_editing = tab, False
            self.turn_away()
            self.rebuild()
            if self.tab:
                self.tab.setFocus()
            else:
                self.closed.emit()

    def build(self, record: Vehicle) -> None:
        view = self.campaign.view()
        people = ((entry.id, entry.name) for entry in view.entries(Character))
        self.owner.offer([("", tr("Nobody")), (PARTY, tr("The party")), *people], record.owner)
        self.tabs.setVisible(not self.in_library)
        self.tabs.set_value(None if self.is_editing else self._tab)

        kind = None if self.in_library else _TABS[self._tab][1]
        if self.is_editing:
            form = VehicleForm(view, record)
            form.field_edited.connect(self.edit)
            self.body.put(form)
        elif kind is None:
            self.body.put(VehicleBlock(view, record))
        elif (tab := self.tab) and type(tab) is kind and tab.vehicle.id == record.id:
            tab.show_vehicle(record)
        else:
            self.body.put(tab := kind(self.campaign, record, self.notice))
            tab.show_vehicle(record)
        tab_in_reading_order(self.body, after=self.owner)

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        add_item(menu, tr("Print as cards"), partial(self.print_as, "cards vehicles"))

    def _give(self, owner: str) -> None:
        def open_it(done: Done) -> None:
            self.campaign.opening.emit(Place(Vehicle.kind, done.result["id"]))

        if self.record and owner != self.record.owner:
            call = keeping.own(vehicle=self.record.id, owner=owner)
            self.campaign.perform(call, notice=self.notice, then=open_it)
