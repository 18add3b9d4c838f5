"""The encounters page: all the campaign's fights, or the tracker of the one that is open."""

from PySide6.QtWidgets import QStackedWidget

from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import unused
from gmtool.core.records import Entry, Place
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.keeping.sharing import sharing_button
from gmtool.gui.page import Page
from gmtool.gui.session import Session
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.fields import LineField, check_box
from gmtool.gui.widgets.labels import caption, captioned, hint
from gmtool.gui.widgets.layouts import STRETCH, Panel, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look, RecordList
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.gui.tracker.tracker import Tracker
from gmtool.systems.narrative.rules.encounters import Encounter, Status
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.workspace.workspace import Done


class EncountersPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._open_id = self._chosen = session.recall("encounter", "")
        self._shown: tuple[str, str] = ("", "")

        self.list = RecordList(
            tr("Encounters"),
            _look,
            tr("No fights yet. Name one on the right, and then add its foes."),
        )
        self.new_name = _name_field(tr("Ambush at the docks"))
        self.with_party = check_box(tr("With the whole party"), checked=True)
        self.notice = Notice()
        self.create_button = Button(tr("Create"), self._create, primary=True)
        creating = Panel(
            caption(tr("New encounter")),
            captioned(tr("Name"), self.new_name),
            row(self.with_party, STRETCH, self.create_button),
        )

        self.name = _name_field("")
        self.open_button = Button(tr("Open"), self._open_chosen, shown_key="Enter")
        duplicate = Button(
            tr("Duplicate"), lambda: self._on_chosen("record.duplicate"), key="Ctrl+D"
        )
        delete = Button(tr("Delete"), lambda: self._on_chosen("record.delete"))
        cards = Button(tr("Print its foes’ cards"), self._print_cards, key="Ctrl+P")
        self.backlinks = Backlinks(session, 2)
        self._chosen_panel = Panel(
            caption(tr("Selected")),
            captioned(tr("Name"), self.name),
            row(self.open_button, duplicate, delete, STRETCH),
            row(
                cards, sharing_button(session, lambda: Place(Encounter.kind, self._chosen)), STRETCH
            ),
            self.backlinks,
            hint(tr("A duplicate starts with its foes unhurt. Several fights can run at once.")),
        )

        side = holder(column(creating, self._chosen_panel, self.notice, STRETCH, spacing=theme.PAD))
        side.setFixedWidth(theme.SIDE_COLUMN_WIDTH)
        body = row((Panel(self.list, margin=theme.GAP), 1), side, spacing=theme.PAD)
        self._overview = holder(column(self.header(tr("Encounters")), (body, 1), spacing=theme.PAD))
        self.tracker = Tracker(session)

        self._stack = QStackedWidget()
        self._stack.addWidget(self._overview)
        self._stack.addWidget(self.tracker)
        self.lay_out(self._stack)

        self.list.selected.connect(self._choose)
        self.list.activated.connect(self._open_chosen)
        self.new_name.returnPressed.connect(self._create)
        self.name.textEdited.connect(self._rename)
        self.tracker.left.connect(lambda: self._go_to(""))
        bind(self.tracker, "Ctrl+P", self._print_cards, name=tr("Print its foes’ cards"))
        bind(self, "Ctrl+N", self._start_naming, name=tr("New encounter"))
        bind(self.list, "Del", delete.click, when_focused=True)

    def open(self, place: Place) -> None:
        self._open_id = self._chosen = place.id

    def refresh(self) -> None:
        view = self.session.view()
        encounter = view.get(Encounter, self._open_id)
        self.session.remember("encounter", encounter.id if encounter else "")
        if encounter:
            self._stack.setCurrentWidget(self.tracker)
            self.setFocusProxy(self.tracker)
            self.tracker.show_fight(Fight.of(view, encounter))
            return

        self._open_id = ""
        entries = sorted(
            view.entries(Encounter), key=lambda one: _ORDER.index(one.summary["status"])
        )
        self._stack.setCurrentWidget(self._overview)
        self.setFocusProxy(self.list if entries else self.new_name)
        self.list.show_entries(entries, self._chosen, self.list.currentIndex().row())
        self._choose()

    def _go_to(self, encounter_id: str) -> None:
        self.session.flush()
        self._open_id = encounter_id
        self.refresh()
        self.setFocus()

    def _print_cards(self) -> None:
        self.session.printing.emit("cards encounter", [self._open_id or self._chosen])

    def _choose(self) -> None:
        entry = self.list.current()
        self._chosen_panel.setVisible(entry is not None)
        self.backlinks.show_for(entry)
        if entry and (entry.id, entry.name) != self._shown:
            self._chosen, self._shown = entry.id, (entry.id, entry.name)
            self.name.setText(entry.name)

    def _open_chosen(self) -> None:
        self._go_to(self._chosen)

    def _start_naming(self) -> None:
        self._go_to("")
        self.new_name.setFocus()

    def _create(self) -> None:
        def enter(done: Done) -> None:
            self.new_name.clear()
            self._chosen = done.result["id"]
            self._go_to(self._chosen)

        taken = [entry.name for entry in self.list.entries]
        name = self.new_name.text().strip() or unused(tr("Encounter"), taken)
        args = {"name": name, "party": self.with_party.isChecked()}
        self.session.perform("encounter.new", args, notice=self.notice, then=enter)

    def _rename(self, name: str) -> None:
        chosen = self._chosen

        def keep_the_cursor(done: Done) -> None:
            self._shown = (chosen, self.session.view().find(Encounter, chosen).name)

        args = {"kind": Encounter.kind, "record": chosen, "values": {"name": name}, "typing": True}
        self.session.perform_soon(
            chosen, "record.edit", args, notice=self.notice, then=keep_the_cursor
        )

    def _on_chosen(self, action: str) -> None:
        def select(done: Done) -> None:
            self._chosen = done.result.get("id", "")

        args = {"kind": Encounter.kind, "record": self._chosen}
        self.session.perform(action, args, notice=self.notice, then=select)


_ORDER = (Status.RUNNING, Status.PREPARED, Status.ENDED)


def _name_field(placeholder: str) -> LineField:
    field = LineField(tr("Name"), placeholder=placeholder)
    field.setMaxLength(LONGEST_NAME)
    return field


def _look(entry: Entry) -> Look:
    status = Status(entry.summary["status"])
    detail = str(wording.status(status, entry.summary["round"]))
    return Look("crossed-swords", detail, tr("running") if status is Status.RUNNING else "")
