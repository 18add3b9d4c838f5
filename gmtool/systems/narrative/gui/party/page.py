"""The party's page: its characters one by one, or side by side."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.records import RecordsPage
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.finder import Finder
from gmtool.systems.narrative.gui.looks import profile_look
from gmtool.systems.narrative.gui.party.award_bar import AwardBar, Prize
from gmtool.systems.narrative.gui.party.detail import CharacterDetail
from gmtool.systems.narrative.gui.vehicles.links import VehicleLinks
from gmtool.systems.narrative.rules.advancement.creation import STARTING_CREDITS
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID, Stash
from gmtool.systems.narrative.rules.characters.obligation import PARTY
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle, owned_vehicles
from gmtool.workspace.touched import Touched

if TYPE_CHECKING:
    from gmtool.systems.narrative.gui.party.overview import Overview

_LIST_WIDTH = 216


class PartyPage(RecordsPage):
    """The Party page: the characters beside the selected one, or all of them side by side."""

    detail: CharacterDetail

    def __init__(self, campaign: OpenCampaign) -> None:
        empty = EmptyState(
            "three-friends",
            tr("No characters yet"),
            tr(
                "Build a character step by step, import one from another tool, "
                "or just type a player’s numbers. A name is enough to start with."
            ),
            Button(tr("Build a character"), lambda: self._build(), primary=True, command="build"),
            Button(tr("Type one in"), lambda: self._type_in()),
            Button(tr("Import…"), campaign.importing.emit),
        )
        finder = Finder(campaign, Character, tr("Party"), partial(profile_look, campaign))
        super().__init__(campaign, finder, CharacterDetail(campaign), empty, _LIST_WIDTH)

        self.vehicles = VehicleLinks(campaign)
        self.list_panel.items.addWidget(self.vehicles)
        self._is_for_the_stash = False
        self.award_bar = AwardBar(campaign)
        self.award_bar.closed.connect(self.setFocus)

        self.together = Button(tr("Side by side"), self.refresh, key="Ctrl+T")
        self.together.setCheckable(True)
        self.together.setProperty("role", "switch")
        self.award_button = Button(
            tr("Award XP"), self.award_bar.start, key="Ctrl+G", command="award"
        )
        bind(
            self,
            "Ctrl+Shift+G",
            partial(self.award_bar.start, Prize.EACH),
            name=tr("Award money"),
            command="pay",
        )
        bind(
            self,
            "Ctrl+Shift+T",
            partial(campaign.opening.emit, Place(Stash.kind)),
            name=tr("Party stash"),
            command="stash",
        )
        bind(
            self,
            "Ctrl+Shift+B",
            partial(self._turn_to, "powers"),
            name=tr("Buy a power"),
            command="powers",
        )
        self.print_all_button = Button(tr("Print all"), self._print_all)
        self.new_button = Button(tr("Type one in"), self._type_in, key="Ctrl+N", command="new")
        self.build_button = Button(
            tr("Build"), self._build, key="Ctrl+B", primary=True, command="build"
        )
        self.new_button.setAccessibleName(tr("New character"))
        self.build_button.setAccessibleName(tr("Build a character"))
        self._for_a_party = (self.together, self.award_button, self.print_all_button)
        header = self.header(tr("Party"), *self._for_a_party, self.new_button, self.build_button)
        self.lay_out(header, self.award_bar, (self.content, 1))

    @cached_property
    def overview(self) -> "Overview":
        """The characters side by side, which is built on first use."""
        from gmtool.systems.narrative.gui.party.overview import Overview

        overview = Overview(self.campaign)
        self.content.addWidget(overview)
        return overview

    @property
    def _is_together(self) -> bool:
        return self.together.isChecked() and bool(self.finder.everything)

    def open(self, place: Place) -> None:
        self.together.setChecked(place == PARTY)
        self._is_for_the_stash = place.kind == Stash.kind
        if place != PARTY and not self._is_for_the_stash:
            super().open(place)

    def front(self) -> QWidget:
        return self.overview if self._is_together else super().front()

    def follow(self, touched: Touched) -> None:
        if touched.includes(Vehicle):
            self._show_vehicles()
        if self._is_together and not touched.is_outside:
            self.refresh()
        else:
            super().follow(touched)

    def refresh(self) -> None:
        super().refresh()
        self._show_vehicles()
        for button in self._for_a_party:
            button.setEnabled(bool(self.finder.everything))
        if self._is_together:
            self.overview.refresh()
        if self._is_for_the_stash and self.finder.everything:
            self._is_for_the_stash = False
            self.detail.turn_to_holder("equipment", STASH_ID)
        self.setFocusProxy(self.overview if self._is_together else self.list)

    def _show_vehicles(self) -> None:
        self.vehicles.show_vehicles(owned_vehicles(self.campaign.view()))
        self.detail.show_vehicles()

    def _turn_to(self, tab: str) -> None:
        self.together.setChecked(False)
        self.refresh()
        if self.finder.everything:
            self.detail.turn_to(tab)

    def _type_in(self) -> None:
        self.make(tr("New character"))

    def _build(self) -> None:
        def begin() -> None:
            self.detail.turn_to("species")
            self.detail.guide.name.selectAll()
            self.detail.guide.name.setFocus()

        self.make(tr("New character"), begin, creating=True, credits=STARTING_CREDITS)

    def _print_all(self) -> None:
        """Opens the print studio with no selection, so it picks everyone who still plays."""
        self.campaign.printing.emit("sheet character", [])
