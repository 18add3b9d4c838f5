"""The base class of detail panes, which show the record that is selected in a list."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.actions import Call
from gmtool.core.messages import Argument, series
from gmtool.core.records import Entry, Place, Record, is_shipped
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.maintenance.sharing import add_sharing
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import Avatar, Elided, label
from gmtool.gui.widgets.layouts import Panel, Scroller, Slot, column, row, tab_in_reading_order
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.notice import Notice
from gmtool.workspace import shared_actions
from gmtool.workspace.workspace import Done

R = TypeVar("R", bound=Record)


class RecordDetail(QWidget, Generic[R]):
    """Shows one record, and lets the GM edit it in place, duplicate it or delete it."""

    closed = Signal()
    """Emitted when editing ends, so that the owner can take the keyboard focus back."""

    def __init__(self, campaign: OpenCampaign, kind: type[R]) -> None:
        super().__init__()
        self.campaign, self.kind = campaign, kind
        self.record: R | None = None
        self.stored: R | None = None
        """The stored record that the body is based on, for merging another program's edits."""

        self.in_library = self.is_editing = False
        self.is_outdated = False
        """True if the body must be rebuilt, because the library may have changed."""

        self._avatar = Slot()
        self.title, self._subtitle = Elided(style=Type.TITLE), Elided(muted=True)
        self.edit_button = Button(
            tr("Edit"), lambda: self.set_editing(not self.is_editing), key="Ctrl+E"
        )
        self.more_button = menu_button(tr("More"), self.fill_menu)
        self.tools = row(self.edit_button, self.more_button)
        self.notice = Notice()
        self.body = Slot()
        self.scroller = Scroller(self.body)
        self.middle = row((self.scroller, 1), spacing=theme.PAD)

        names = column(self.title, self._subtitle, spacing=0)
        top = row(self._avatar, (names, 1), self.tools)
        self.backlinks = Backlinks(campaign)
        self.panel = Panel(top, self.notice, (self.middle, 1), self.backlinks, spacing=theme.PAD)
        self._trouble = label(role="muted", wrap=True)
        self._trouble.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._trouble.hide()
        self.whole = column((self.panel, 1), (self._trouble, 1))
        self.setLayout(self.whole)
        campaign.changed.connect(self._note_change)

    def outdate(self) -> None:
        self.is_outdated = True

    def read(self, record_id: str) -> R:
        return self.campaign.view().find_anywhere(self.kind, record_id)

    def caption_of(self, record: R) -> tuple[str | QPixmap, Argument]:
        """Returns the record's icon or picture, and the line under its name."""
        raise NotImplementedError

    def build(self, record: R) -> None:
        """Fills the body, with a form while it is being edited."""
        raise NotImplementedError

    def follow(self, record: R) -> None:
        """A hook called after the body's own edit has been stored, to update what depends on it."""

    def turn_away(self) -> None:
        """A hook called before another record or mode is shown.

        By default it scrolls to the top.
        """
        self.scroller.verticalScrollBar().setValue(0)

    def show_entry(self, entry: Entry) -> None:
        """Shows a record. The body is rebuilt only if it is out of date."""
        with self.unless_damaged():
            record = self.read(entry.id)

        self._trouble.hide()
        self.panel.show()
        is_other = self.record is None or record.id != self.record.id
        is_stale = record != self.record or (self.is_outdated and not self.is_editing)
        self.record, self.in_library = record, entry.in_library
        self.stored = self.campaign.view().find_anywhere(self.kind, entry.id)

        if is_other:
            self.is_editing = False
            self.turn_away()
        if is_stale:
            self.catch_up()

        icon, about = self.caption_of(record)
        library = tr("in the shared library") if entry.in_library else None
        self.title.setText(record.name)
        self.backlinks.show_for(record)
        self._subtitle.setText(str(series((str(about), library), " · ")))
        self._avatar.put(Avatar(icon, 52, theme.current().accent_text))

    @contextmanager
    def unless_damaged(self) -> Iterator[None]:
        """Hides the pane if reading a record fails, so that no key acts on the previous record."""
        try:
            yield
        except Refused as refusal:
            self.record = None
            self.panel.hide()
            self._trouble.setText(str(refusal))
            self._trouble.show()
            raise

    def catch_up(self) -> None:
        """Updates the body when the record differs from what it shows. By default it is rebuilt."""
        self.rebuild()

    def rebuild(self) -> None:
        if self.record is not None:
            self.notice.dismiss()
            self.edit_button.set_label(tr("Done") if self.is_editing else tr("Edit"))
            self.build(self.record)
            self.is_outdated = False

    def set_editing(self, is_editing: bool) -> None:
        if not self.campaign.flush():
            return

        self.is_editing = is_editing
        self.turn_away()
        self.rebuild()
        if is_editing and self.body.content:
            tab_in_reading_order(self.body.content, after=self.more_button)
            if name := self.body.content.findChild(LineField):
                name.selectAll()
                name.setFocus()
        else:
            self.closed.emit()

    def edit(self, field: str, value: object) -> None:
        self.edit_fields({field: value})

    def edit_fields(self, values: dict[str, object]) -> None:
        assert self.record is not None
        record_id = self.record.id

        self.campaign.perform_soon(
            f"{record_id} {' '.join(values)}",
            self.editing(record_id, values, typing=True),
            in_library=self.in_library,
            notice=self.notice,
            then=partial(self.keep_the_form, record_id),
            shown=lambda: self.stored if self.stored and self.stored.id == record_id else None,
        )

    def keep_the_form(self, record_id: str, done: Done) -> None:
        """Takes in the form's own stored edit without a rebuild, which would lose the cursor."""
        if self.record and self.record.id == record_id and not done.is_merged:
            self.record = self.read(record_id)
            self.stored = self.campaign.view().find_anywhere(self.kind, record_id)
            self.follow(self.record)

    def edit_now(self, values: dict[str, Any]) -> None:
        """Changes fields at once, as a step of its own."""
        if self.record is not None:
            self._perform(self.editing(self.record.id, values, typing=False))

    def editing(self, record_id: str, values: dict[str, Any], *, typing: bool) -> Call:
        """The call that changes fields of this kind of record."""
        return shared_actions.edit(
            kind=self.kind.kind, record=record_id, values=values, typing=typing
        )

    def duplicate(self) -> None:
        """Duplicates the record into the campaign, which is also how a library entry is adapted."""

        def open_it(done: Done) -> None:
            self.campaign.opening.emit(Place(self.kind.kind, done.result["id"]))

        if self.record is not None:
            call = shared_actions.duplicate(kind=self.kind.kind, record=self.record.id)
            self.campaign.perform(call, notice=self.notice, then=open_it)

    def print_as(self, subject: str) -> None:
        """Opens the print studio on the record, once what was typed is stored."""
        if self.campaign.flush() and self.record:
            self.campaign.printing.emit(subject, [self.record.id])

    def delete(self) -> None:
        if self.record is not None:
            self._perform(shared_actions.delete(kind=self.kind.kind, record=self.record.id))

    def _perform(self, call: Call) -> None:
        self.campaign.perform(call, in_library=self.in_library, notice=self.notice)

    def fill_menu(self, menu: QMenu) -> None:
        copy = tr("Copy into the campaign") if self.in_library else tr("Duplicate")
        is_edited_original = self.in_library and self.record and is_shipped(self.record.id)
        delete = tr("Put back as it came") if is_edited_original else tr("Delete")
        add_item(menu, with_key(copy, "Ctrl+D"), self.duplicate)
        add_item(menu, with_key(delete, "Del"), self.delete)
        if self.record:
            add_sharing(menu, self.campaign, Place.of(self.record))

    def _note_change(self) -> None:
        """Marks a hidden pane as out of date, since another page may have changed the library."""
        if not self.isVisible():
            self.outdate()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.is_editing:
            self.set_editing(False)
        else:
            super().keyPressEvent(event)
