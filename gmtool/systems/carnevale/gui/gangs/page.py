"""The page of gangs."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QMenu

from gmtool.core.messages import Argument, msg, nmsg, series
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.decks.decks import PALETTE
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.pages.records import RecordsPage
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.forms import (
    InputForm,
    choice_input,
    line_input,
    name_input,
    number_input,
    prose_input,
)
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.gui.gangs.builder import Builder
from gmtool.systems.carnevale.gui.gangs.matchups import MatchupsDialog
from gmtool.systems.carnevale.gui.looks import gang_look
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.options import options_of
from gmtool.systems.carnevale.rules.profiles import MOST_DUCATS

_LIST_WIDTH = 230
_FORM_HEIGHT = 60


class GangDetail(RecordDetail[Gang]):
    """Shows the selected gang in the builder. Editing adds the gang's own fields above that."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, Gang)
        self.builder = Builder(campaign, self.notice)
        self.scroller.setFixedHeight(_FORM_HEIGHT)
        self.middle.setDirection(QBoxLayout.Direction.TopToBottom)
        self.middle.addWidget(self.builder, 1)

        self.copy_button = Button(tr("Copy as text"), self._copy, key="Ctrl+Shift+C")
        self.tools.insertWidget(0, self.copy_button)
        bind(self, "Ctrl+P", partial(self.print_as, "cards gang"))
        bind(self, "Ctrl+G", self._compare, name=tr("Gang against gang"))

    def read(self, record_id: str) -> Gang:
        return super().read(record_id).as_it_stands(self.campaign.view())

    def caption_of(self, record: Gang) -> tuple[str, Argument]:
        size = nmsg("{count} character", "{count} characters", len(record.members))
        return "drama-masks", series((record.player, *wording.factions(record).items, size), " · ")

    def show_entry(self, entry: Entry) -> None:
        super().show_entry(entry)
        if self.record:
            self.builder.show_gang(self.record)

    def build(self, record: Gang) -> None:
        form = None
        if self.is_editing:
            limit = number_input("limit", tr("Agreed ducats"), record.limit, MOST_DUCATS)
            colours = [("", tr("Automatic")), *((key, tr(name)) for key, name in PALETTE.items())]
            form = InputForm(
                {},
                [
                    name_input(record.name),
                    line_input("player", tr("Player"), record.player),
                    limit,
                    choice_input("colour", tr("Colour"), colours, record.colour),
                    prose_input("notes", tr("Notes"), record.notes, 1, 4),
                ],
            )
            form.field_edited.connect(self.edit)
            for line in form.findChildren(LineField):
                line.returnPressed.connect(self.edit_button.click)
        self.body.put(form)
        self.scroller.setVisible(self.is_editing)

    def fill_menu(self, menu: QMenu) -> None:
        add_item(menu, with_key(tr("Gang against gang…"), "Ctrl+G"), self._compare)
        add_item(
            menu, with_key(tr("Print its cards"), "Ctrl+P"), partial(self.print_as, "cards gang")
        )
        add_item(menu, tr("Print its roster"), partial(self.print_as, "sheet gang"))
        add_item(
            menu,
            tr("Update its profiles from the library"),
            self.builder.update_profiles,
        )
        menu.addSeparator()
        super().fill_menu(menu)

    def _compare(self) -> None:
        self.campaign.flush()
        if self.record:
            view = self.campaign.view()
            others = (gang for gang in view.all(Gang) if gang.id != self.record.id)
            gangs = [self.read(self.record.id), *(gang.as_it_stands(view) for gang in others)]
            MatchupsDialog(self, gangs, self.record.id, options_of(view.campaign)).open()

    def _copy(self) -> None:
        self.campaign.flush()
        if self.record:
            QGuiApplication.clipboard().setText(wording.gang_list(self.record))
            self.campaign.toast.tell(msg("The list is on the clipboard."))


class GangsPage(RecordsPage):
    """Lists the campaign's gangs beside the selected one's builder."""

    def __init__(self, campaign: OpenCampaign) -> None:
        def create() -> None:
            self.make(tr("New gang"))

        empty = EmptyState(
            "drama-masks",
            tr("No gangs yet"),
            tr(
                "Build one from your profiles, or import a roster from BattleScribe or New Recruit."
            ),
            Button(tr("New gang"), create, primary=True, command="new"),
            Button(tr("Import…"), campaign.importing.emit),
        )
        detail = GangDetail(campaign)
        super().__init__(
            campaign, Finder(campaign, Gang, tr("Gangs"), gang_look), detail, empty, _LIST_WIDTH
        )
        self.builder = detail.builder
        detail.closed.connect(self.builder.start_hiring)

        import_button = Button(tr("Import…"), campaign.importing.emit, shown_key="Ctrl+I")
        self.new_button = Button(tr("New gang"), create, key="Ctrl+N", primary=True, command="new")
        self.lay_out(self.header(tr("Gangs"), import_button, self.new_button), (self.content, 1))
