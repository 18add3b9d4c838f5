"""An open campaign: its sidebar, and the one page that is in view."""

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from gmtool.core.records import Place
from gmtool.core.refusals import Refused
from gmtool.gui.page import Page, PageSpec
from gmtool.gui.pages.dial_dice import DIAL_DICE_PAGE
from gmtool.gui.pages.shared import DECKS_PAGE, PRINT_PAGE
from gmtool.gui.session import Session
from gmtool.gui.sidebar import Sidebar
from gmtool.gui.widgets.layouts import row


class CampaignView(QWidget):
    def __init__(self, session: Session, settings: PageSpec, switcher: QMenu) -> None:
        super().__init__()
        self.session = session
        session.setParent(self)

        dice = (DIAL_DICE_PAGE,) if session.system.dice.dial else ()
        specs = (*session.system.part("gui", "PAGES"), *dice, DECKS_PAGE, PRINT_PAGE, settings)
        self.specs: dict[str, PageSpec] = {spec.id: spec for spec in specs}
        self._pages: dict[str, Page] = {}
        self._stack = QStackedWidget()

        self.sidebar = Sidebar(session, specs, switcher)
        self.sidebar.chosen.connect(self.show_page)
        self.setLayout(row(self.sidebar, (self._stack, 1), spacing=0))

        session.changed.connect(self._refresh)
        session.opening.connect(self.open)
        session.printing.connect(self._print)

    @property
    def page(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def resume(self) -> None:
        """Opens the page that was last in view."""
        last = self.session.recall("page", "")
        self.show_page(last if last in self.specs else next(iter(self.specs)))

    def open(self, place: Place) -> None:
        if spec := next((one for one in self.specs.values() if place.kind in one.places), None):
            self.show_page(spec.id, place)

    def show_page(self, page_id: str, place: Place | None = None) -> None:
        """A page is built on first use, so that starting costs only one of them."""
        self.session.flush()
        if page_id not in self._pages:
            self._pages[page_id] = self.specs[page_id].make(self.session)
            self._stack.addWidget(self._pages[page_id])

        page = self._pages[page_id]
        is_arriving = not page.isVisible()
        self._stack.setCurrentWidget(page)
        self.sidebar.buttons[page_id].setChecked(True)
        self.session.remember("page", page_id)

        if place is not None:
            page.open(place)
        self._refresh()
        if is_arriving:
            page.setFocus()

    def _print(self, subject: str, records: list[str]) -> None:
        from gmtool.gui.studio.page import StudioPage

        self.show_page(PRINT_PAGE.id)
        assert isinstance(self.page, StudioPage)
        self.page.choose(subject, records)

    def _refresh(self) -> None:
        try:
            self.page.refresh()
        except Refused as refusal:
            self.session.toast.tell(refusal.message, problem=True)
