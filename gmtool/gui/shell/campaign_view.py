"""The window's content while a campaign is open."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from gmtool.core.messages import msg
from gmtool.core.records import Place
from gmtool.core.refusals import Refused, Unreadable
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page, PageSpec, with_keys
from gmtool.gui.pages.shared import (
    DECKS_PAGE,
    DIAL_DICE_PAGE,
    NOTES_PAGE,
    OVERVIEW_PAGE,
    PRINT_PAGE,
    RULES_PAGE,
)
from gmtool.gui.shell.offered_commands import OfferedCommand, page_commands
from gmtool.gui.shell.sidebar import Sidebar
from gmtool.gui.widgets.layouts import column, row
from gmtool.workspace.touched import Touched

FIRST_PAGE = Place("first page")
"""A place that means the first of the game's own pages."""


class CampaignView(QWidget):
    """The sidebar beside the current page. It builds pages on demand and tells them of changes."""

    def __init__(self, campaign: OpenCampaign, settings: PageSpec, switcher: QMenu) -> None:
        super().__init__()
        self.campaign = campaign
        campaign.setParent(self)

        dice = (DIAL_DICE_PAGE,) if campaign.system.dice.dial else ()
        own = (*campaign.system.part("gui", "PAGES"), *dice)
        rules = (RULES_PAGE,) if campaign.system.has("reference") else ()
        specs = with_keys(
            (OVERVIEW_PAGE, NOTES_PAGE, *own, DECKS_PAGE, PRINT_PAGE, *rules, settings)
        )
        self.first_page: str = own[0].id if own else OVERVIEW_PAGE.id
        self.specs: dict[str, PageSpec] = {spec.id: spec for spec in specs}
        self._refuge = settings.id
        """The page to fall back on when a damaged record stops another from being built."""

        self._pages: dict[str, Page] = {}
        self._unbuilt = list(self.specs)
        self._stack = QStackedWidget()
        self._shown = self._earlier = ""

        self.sidebar = Sidebar(campaign, specs, switcher)
        self.sidebar.chosen.connect(self.show_page)
        self._beside = column((self._stack, 1), spacing=0)
        self.setLayout(row(self.sidebar, (self._beside, 1), spacing=0))

        campaign.changed.connect(self._refresh)
        campaign.opening.connect(self.open)
        campaign.returning.connect(self._go_back)
        campaign.printing.connect(self._print)
        campaign.commanding.connect(self._command)

    @property
    def page(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def put_at_the_foot(self, bar: QWidget) -> None:
        """Adds a bar that stays under every page."""
        self._beside.addWidget(bar)

    def resume(self) -> None:
        """Opens the page that was last in view."""
        last = self.campaign.recall("page", "")
        self.show_page(last if last in self.specs else self.first_page)

    def open(self, place: Place) -> None:
        if place == FIRST_PAGE:
            self.show_page(self.first_page)
        elif spec := next(
            (spec for spec in self.specs.values() if place.kind in spec.places), None
        ):
            self.show_page(spec.id, place)

    def show_page(self, page_id: str, place: Place | None = None) -> None:
        """Shows a page, building it on first use so that the start builds only one."""
        self.campaign.flush()
        try:
            page = self._built(page_id)
        except Unreadable as fault:
            self.show_page(self._refuge)
            self.campaign.troubled.emit(fault)
            return

        if page_id != self._shown:
            self._earlier, self._shown = self._shown, page_id

        is_arriving = not page.isVisible()
        self._stack.setCurrentWidget(page)
        self.sidebar.buttons[page_id].setChecked(True)
        self.campaign.remember("page", page_id)

        if place is not None:
            page.open(place)
        self._refresh()
        if is_arriving:
            page.setFocus()

    def build_another(self) -> bool:
        """Builds one more page ahead of its use. Returns False once all are built."""
        if self._unbuilt:
            with suppress(Refused):
                self._built(self._unbuilt.pop(0)).ensurePolished()
        return bool(self._unbuilt)

    def commands(self) -> list[OfferedCommand]:
        """Returns the current page's commands, and those that the other pages' specs list."""
        here = self._shown
        own = list(page_commands(self.page, tr(self.specs[here].title)))
        if self.sidebar.extra:
            own += page_commands(self.sidebar.extra, self.sidebar.extra.accessibleName())
        return own + [
            OfferedCommand(tr(name), tr(spec.title), "", partial(self._command, spec.id, key))
            for spec in self.specs.values()
            for key, name in spec.commands.items()
            if spec.id != here or key not in {command.id for command in own}
        ]

    def _built(self, page_id: str) -> Page:
        if page_id not in self._pages:
            self._pages[page_id] = self.specs[page_id].make(self.campaign)
            self._stack.addWidget(self._pages[page_id])
        return self._pages[page_id]

    def _go_back(self) -> None:
        self.show_page(self._earlier or self.first_page)

    def _command(self, page_id: str, command_id: str) -> None:
        """Runs a page's command. A page that has a game open goes back to its list for it."""
        for place in (None, Place("")):
            self.show_page(page_id, place)
            for command in page_commands(self.page, ""):
                if command.id == command_id:
                    command.run()
                    return

        name = tr(self.specs[page_id].commands[command_id])
        self.campaign.toast.tell(msg("“{name}” cannot be done just now.", name=name), problem=True)

    def _print(self, subject: str, records: list[str]) -> None:
        from gmtool.gui.studio.page import StudioPage

        self.show_page(PRINT_PAGE.id)
        assert isinstance(self.page, StudioPage)
        self.page.choose(subject, records)

    def _refresh(self, touched: Touched | None = None) -> None:
        try:
            if touched is None:
                self.page.refresh()
            else:
                self.page.follow(touched)
        except Refused as refusal:
            self.campaign.troubled.emit(refusal)
