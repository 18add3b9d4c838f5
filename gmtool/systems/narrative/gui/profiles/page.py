"""The party's page and the adversaries' page: a list to search, beside the one chosen."""

from collections import Counter

from PySide6.QtWidgets import QStackedWidget

from gmtool.core.names import fold, unused
from gmtool.core.records import Entry, Place
from gmtool.core.translation import tr, trn
from gmtool.gui import theme
from gmtool.gui.page import Page
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import Button, Segments, bind
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.fields import Choice, LineField
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import Item, Panel, holder, row
from gmtool.gui.widgets.record_list import RecordList
from gmtool.systems.narrative.gui.looks import profile_look
from gmtool.systems.narrative.gui.profiles.detail import ProfileDetail
from gmtool.systems.narrative.rules.profiles import Adversary, Character, Profile, Tier
from gmtool.workspace.workspace import Done

_LIST_WIDTH = 300


class ProfilesPage(Page):
    kind: type[Profile]

    def __init__(
        self,
        session: Session,
        title: str,
        new_name: str,
        empty: EmptyState,
        tools: list[Item],
        filters: list[Item],
    ) -> None:
        super().__init__(session)
        self._new_name = new_name
        self._chosen = session.recall(self.kind.plural, "")

        self.search = LineField(tr("Search"), placeholder=tr("Search names and text  (Ctrl+F)"))
        self.search.setClearButtonEnabled(True)
        self.list = RecordList(title, profile_look, tr("Nothing matches."))
        self._count = hint()
        self.detail = ProfileDetail(session, self.kind)
        self.new_button = Button(new_name, self.create_one, key="Ctrl+N", primary=True)

        finder = Panel(self.search, *filters, (self.list, 1), self._count, margin=theme.GAP)
        finder.setFixedWidth(_LIST_WIDTH)
        self._stack = QStackedWidget()
        self._stack.addWidget(empty)
        self._stack.addWidget(holder(row(finder, (self.detail, 1), spacing=theme.PAD)))
        self.lay_out(self.header(title, *tools, self.new_button), (self._stack, 1))

        policy = self.detail.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.detail.setSizePolicy(policy)

        self.setFocusProxy(self.list)
        self.list.follow(self.search)
        self.list.selected.connect(self._choose)
        self.search.textChanged.connect(self.refilter)
        self.search.returnPressed.connect(self.list.setFocus)
        self.detail.closed.connect(self.list.setFocus)
        bind(self.search, "Ctrl+F", self._start_search)
        bind(self.detail, "Ctrl+D", self.detail.duplicate)
        bind(self.list, "Del", self.detail.delete, when_focused=True)

    def filtered(self, entries: list[Entry]) -> list[Entry]:
        return entries

    def clear_filters(self) -> None:
        self.search.clear()

    def refresh(self) -> None:
        self._list(keep=self._chosen, fallback=self.list.currentIndex().row())

    def refilter(self) -> None:
        self.session.flush()
        self._list(keep="", fallback=0)

    def open(self, place: Place) -> None:
        if place.id and all(entry.id != place.id for entry in self.list.entries):
            self.clear_filters()
        self._chosen = place.id

    def create_one(self) -> None:
        def edit(done: Done) -> None:
            self.session.opening.emit(Place(self.kind.kind, done.result["id"]))
            self.detail.set_editing(True)

        name = unused(
            self._new_name, [entry.name for entry in self.session.view().entries(self.kind)]
        )
        self.session.perform("record.create", {"kind": self.kind.kind, "name": name}, then=edit)

    def _list(self, keep: str, fallback: int) -> None:
        text = self.search.text()
        found = self.session.view().search(self.kind, text)
        shown = self.filtered(found)
        if keep and all(entry.id != keep for entry in shown):
            # An edit may take a record out of the search. It stays until the search changes.
            shown[:0] = [one for one in self.session.view().search(self.kind, "") if one.id == keep]

        self._stack.setCurrentIndex(1 if found or shown or text else 0)
        self._count.setText(trn("{count} shown", "{count} shown", len(shown)))
        self.list.show_entries(shown, keep, fallback)
        self._show_chosen()

    def _choose(self) -> None:
        if entry := self.list.current():
            self._chosen = entry.id
            self.session.flush()
            self._show_chosen()

    def _show_chosen(self) -> None:
        entry = self.list.current()
        self.detail.setVisible(entry is not None)
        if entry:
            self._chosen = entry.id
            self.session.remember(self.kind.plural, entry.id)
            self.detail.show_entry(entry)

    def _start_search(self) -> None:
        self.search.selectAll()
        self.search.setFocus()


class PartyPage(ProfilesPage):
    kind = Character

    def __init__(self, session: Session) -> None:
        empty = EmptyState(
            "three-friends",
            tr("No characters yet"),
            tr("The players’ characters live here. A name is enough to start with."),
            Button(tr("New character"), lambda: self.create_one(), primary=True),
        )
        self.print_all_button = Button(tr("Print all"), lambda: self._print_all())
        super().__init__(
            session, tr("Party"), tr("New character"), empty, [self.print_all_button], []
        )

    def refresh(self) -> None:
        super().refresh()
        self.print_all_button.setEnabled(bool(self.list.entries))

    def _print_all(self) -> None:
        from gmtool.gui.dialogs.sheet_preview import SheetPreview

        if self.session.flush() and (party := self.session.view().all(Character)):
            SheetPreview(self, self.session, party).open()


class AdversariesPage(ProfilesPage):
    kind = Adversary

    def __init__(self, session: Session) -> None:
        empty = EmptyState(
            "cowled",
            tr("No adversaries yet"),
            tr(
                "Import the JSON files of the Star Wars Adversaries app, "
                "for Star Wars or Genesys, or make your own."
            ),
            Button(tr("Import…"), session.importing.emit, primary=True),
            Button(tr("New adversary"), lambda: self.create_one()),
        )
        tiers: list[tuple[Tier | None, str]] = [
            (None, tr("All")),
            *((one, str(one.label)) for one in Tier),
        ]
        self.tier = Segments(tr("Type"), tiers)
        self.tier.set_value(None)
        self.tag: Choice[str] = Choice(tr("Tag"))
        self.scope = Choice(
            tr("Where"), ((None, tr("Everywhere")), (False, tr("Campaign")), (True, tr("Library")))
        )
        self.import_button = Button(tr("Import…"), session.importing.emit, shown_key="Ctrl+I")

        filters: list[Item] = [self.tier, row((self.tag, 1), (self.scope, 1), spacing=theme.TIGHT)]
        super().__init__(
            session, tr("Adversaries"), tr("New adversary"), empty, [self.import_button], filters
        )
        for control in (self.tier, self.tag, self.scope):
            control.chosen.connect(self.refilter)

    def refresh(self) -> None:
        entries = self.session.view().search(Adversary, "")
        counts = Counter(tag for entry in entries for tag in entry.summary["tags"])
        tags = sorted(counts, key=lambda tag: (":" in tag, fold(tag)))
        self.tag.offer(
            [("", tr("Any tag")), *((tag, f"{tag} ({counts[tag]})") for tag in tags)],
            self.tag.value(),
        )
        super().refresh()

    def filtered(self, entries: list[Entry]) -> list[Entry]:
        tier, tag, in_library = self.tier.value(), self.tag.value(), self.scope.value()
        return [
            entry
            for entry in entries
            if tier in (None, entry.summary["tier"])
            and (not tag or tag in entry.summary["tags"])
            and in_library in (None, entry.in_library)
        ]

    def clear_filters(self) -> None:
        self.tier.set_value(None)
        self.tag.setCurrentIndex(0)
        self.scope.setCurrentIndex(0)
        super().clear_filters()
