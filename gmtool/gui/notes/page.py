"""The notes page: folders and a search on the left, and the chosen note on the right."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QStackedWidget

from gmtool.core.names import sort_name, unused
from gmtool.core.records import Entry, Place, differences
from gmtool.core.translation import tr
from gmtool.files.naming import unused_folder
from gmtool.gui.dialogs.choosers import ask_for_folder
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.jobs import in_own_view
from gmtool.gui.look import theme
from gmtool.gui.notes.detail import NoteDetail
from gmtool.gui.notes.tree import NoteTree
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.pages.records import LIST_WIDTH
from gmtool.gui.widgets.buttons import Button, bind, menu_button
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.fields import Choice, LineField
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import Panel, holder, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.notes import actions as note_actions
from gmtool.notes.exporting import export_notes, exported
from gmtool.notes.importing import NOTES
from gmtool.notes.notes import NEW, Note, NoteType
from gmtool.workspace import shared_actions
from gmtool.workspace.touched import Touched
from gmtool.workspace.workspace import Done


class NotesPage(Page):
    """The Notes page: a searchable tree of folders beside the selected note."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign)
        self.chosen = campaign.recall("notes", "")
        self._entries: list[Entry] = []

        self.search = LineField(tr("Search"), placeholder=tr("Search names and text"))
        self.search.setClearButtonEnabled(True)
        self.type: Choice[str] = Choice(
            tr("Type"),
            (
                ("", tr("Any type")),
                *((note_type.value, str(note_type.label)) for note_type in NoteType),
            ),
        )
        self.tag: Choice[str] = Choice(tr("Tags"))
        self.tree, self.detail = NoteTree(), NoteDetail(campaign)
        self._nothing = hint(tr("Nothing matches."))

        left = Panel(
            self.search,
            row((self.type, 1), (self.tag, 1)),
            self._nothing,
            (self.tree, 1),
            margin=theme.GAP,
        )
        left.setFixedWidth(LIST_WIDTH)
        self._content = QStackedWidget()
        self._content.addWidget(holder(row(left, (self.detail, 1), spacing=theme.PAD)))
        self._content.addWidget(self._introduction())

        self.files_button = menu_button(
            tr("Markdown files"), self._fill_files, tr("Markdown files")
        )
        self.new_button = menu_button(tr("New"), self._fill_new, tr("New"))
        plan = Button(
            tr("New game session"), partial(self.make, NoteType.SESSION), command="new-session"
        )
        note = Button(
            tr("New note"),
            partial(self.make, NoteType.NOTE),
            key="Ctrl+N",
            primary=True,
            command="new-note",
        )
        self.lay_out(
            self.header(tr("Notes"), self.files_button, self.new_button, plan, note),
            (self._content, 1),
        )
        self.setFocusProxy(self.tree)
        self._connect()

    def _connect(self) -> None:
        self.tree.chosen.connect(self._choose)
        self.tree.moved.connect(self._move)
        self.tree.folder_moved.connect(self._move_folder)
        self.tree.activated.connect(
            lambda: self._to_the_note(partial(self.detail.set_editing, True))
        )
        self.detail.closed.connect(self.tree.setFocus)

        self.search.arrowed.connect(self.tree.keyPressEvent)
        for narrowed in (self.search.textChanged, self.type.chosen, self.tag.chosen):
            narrowed.connect(self._narrow)
        bind(self.search, "Ctrl+F", self.search.setFocus)
        bind(self.detail, "Ctrl+D", self.detail.duplicate)
        bind(
            self.tree,
            "Del",
            partial(self._to_the_note, self.detail.delete),
            when_focused=True,
        )

    def open(self, place: Place) -> None:
        self.chosen = place.id or self.chosen

    def follow(self, touched: Touched) -> None:
        if touched.is_outside:
            self.detail.outdate()
        self.refresh()

    def refresh(self) -> None:
        before, self._entries = self._entries, self.campaign.view().entries(Note)
        gone, come = differences(before, self._entries)
        if not before or [entry.summary["tags"] for entry in gone] != [
            entry.summary["tags"] for entry in come
        ]:
            self._offer_tags()

        self._content.setCurrentIndex(0 if self._entries else 1)
        self._show(keeps_the_chosen=True)

    def _offer_tags(self) -> None:
        tags = sorted(
            {tag for entry in self._entries for tag in entry.summary["tags"]}, key=sort_name
        )
        self.tag.offer((("", tr("Any tag")), *((tag, f"#{tag}") for tag in tags)), self.tag.value())

    def make(self, kind: NoteType) -> None:
        def write_it(done: Done) -> None:
            self.campaign.opening.emit(done.place)
            self.detail.start_naming()

        name = unused(str(kind.label), [entry.name for entry in self._entries])
        call = shared_actions.create(
            kind=Note.kind, name=name, values={"type": kind, "folder": self._folder_for(kind)}
        )
        self.campaign.perform(call, then=write_it)

    def _folder_for(self, kind: NoteType) -> str:
        """The selected folder, or else one that has other notes of this type, the nearest first."""
        here = self.tree.folder
        alike = Counter(
            entry.summary["folder"] for entry in self._entries if entry.summary["type"] == kind
        )
        if not self.tree.is_on_a_note or here in alike or kind is NoteType.NOTE:
            return here
        return str(max(alike, key=alike.__getitem__, default=""))

    def _to_the_note(self, work: Callable[[], object]) -> None:
        """Runs `work` only if a note is selected, and not a folder."""
        if self.tree.is_on_a_note:
            work()

    def _narrow(self) -> None:
        self.campaign.flush()
        self._show(keeps_the_chosen=False)

    def _show(self, *, keeps_the_chosen: bool) -> None:
        """Shows the notes that match the filters.

        `keeps_the_chosen` also keeps the open note listed.
        """
        kind, tag, text = self.type.value(), self.tag.value(), self.search.text()
        shown = self.campaign.view().search(Note, text, self._entries)
        if kind:
            shown = [entry for entry in shown if entry.summary["type"] == kind]
        if tag:
            shown = [entry for entry in shown if tag in entry.summary["tags"]]

        self._nothing.setVisible(not shown)
        if keeps_the_chosen and len(shown) < len(self._entries):
            shown += [
                entry for entry in self._entries if entry.id == self.chosen and entry not in shown
            ]

        entry = next((entry for entry in shown if entry.id == self.chosen), next(iter(shown), None))
        self.tree.show_entries(shown, entry.id if entry else "", in_folders=not text.strip())
        self.detail.setEnabled(entry is not None)
        if entry:
            self.chosen = entry.id
            self.campaign.remember("notes", entry.id)
            self.detail.show_entry(entry)

    def _choose(self, note_id: str) -> None:
        self.chosen = note_id
        self.campaign.flush()
        self.campaign.remember("notes", note_id)
        self.detail.show_entry(next(entry for entry in self._entries if entry.id == note_id))

    def _move(self, note_id: str, folder: str) -> None:
        self.campaign.perform(
            shared_actions.edit(kind=Note.kind, record=note_id, values={"folder": folder})
        )

    def _move_folder(self, folder: str, to: str) -> None:
        self.campaign.perform(note_actions.move_folder(folder=folder, to=to))
        self.refresh()

    def _introduction(self) -> EmptyState:
        purpose = tr(
            "Plan game sessions and scenes, and keep your NPCs, places, threads and handouts. "
            "A note can link to anything in the campaign."
        )
        first = Button(
            tr("Plan a game session"), partial(self.make, NoteType.SESSION), primary=True
        )
        return EmptyState(
            "quill-ink",
            tr("No notes yet"),
            purpose,
            first,
            Button(tr("Import a folder…"), self._import, command="import"),
        )

    def _fill_new(self, menu: QMenu) -> None:
        for kind in NoteType:
            add_item(menu, tr(NEW[kind]), partial(self.make, kind), command=f"new-{kind}")

    def _fill_files(self, menu: QMenu) -> None:
        add_item(menu, tr("Import a folder…"), self._import, command="import")
        add_item(
            menu,
            tr("Export to a folder…"),
            partial(
                ask_for_folder,
                self,
                tr("Export"),
                self.campaign.preferences,
                self._export,
                saves=True,
            ),
            command="export",
        )

    def _import(self) -> None:
        def begin(paths: list[Path]) -> None:
            from gmtool.gui.dialogs.importing import ImportDialog

            dialog = ImportDialog(self, self.campaign)
            dialog.imported.connect(self.campaign.note_outside_write)
            dialog.open()
            dialog.read(paths, NOTES)

        ask_for_folder(self, tr("Import"), self.campaign.preferences, begin)

    def _export(self, paths: list[Path]) -> None:
        """Exports the notes to a new folder inside the chosen one, so no file is overwritten."""
        self.campaign.flush()
        view = self.campaign.view()
        folder = unused_folder(paths[0], view.campaign.name)
        work = in_own_view(self.campaign, lambda own, progress: export_notes(own, folder))
        dialog = ProgressDialog(self, tr("Export"), work)
        dialog.refused.connect(self.campaign.troubled)
        dialog.run_then(lambda count: self.campaign.toast.tell(exported(count, folder)))
