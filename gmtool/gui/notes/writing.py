"""The form in which a note is edited."""

import base64
import datetime
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCompleter, QFileDialog, QWidget

from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr
from gmtool.gui.dialogs.choosers import file_chooser
from gmtool.gui.look import theme
from gmtool.gui.notes.editor import NoteEditor
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Pressable, bind
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.forms import Input, InputForm, choice_input, line_input, name_input
from gmtool.gui.widgets.labels import tooltip
from gmtool.gui.widgets.layouts import STRETCH, Slot, column, row
from gmtool.gui.widgets.menu_items import with_key
from gmtool.notes import actions as note_actions
from gmtool.notes.commands import QUOTE
from gmtool.notes.links import with_current_names
from gmtool.notes.notes import Note, NotePage, NoteType
from gmtool.workspace.workspace import Done

_IN_THE_FORM = {"name", "type", "folder", "tags", "day"}


class Writing(QWidget):
    """Edits a note: its name, type, folder and tags, over a toolbar and the text editor."""

    edited = Signal(str, object)
    """Carries a field's name and its new value."""

    typed = Signal()

    def __init__(self, campaign: OpenCampaign, note: Note, page: NotePage) -> None:
        super().__init__()
        self._campaign, self._note_id, self.page = campaign, note.id, page

        current = with_current_names(campaign.view(), note)
        editor = self.editor = NoteEditor(campaign, current.page(page), current.links)
        self._form_slot = Slot()
        self._show_form(note)
        self.setLayout(
            column(
                self._form_slot,
                row(*self._tools(), STRETCH, spacing=2),
                (editor, 1),
                spacing=theme.SNUG,
            )
        )

        editor.document().contentsChange.connect(self._note_typing)
        editor.picture_given.connect(self._add_picture)

    def take_up(self, note: Note, earlier: Note) -> None:
        """Shows changes that were made elsewhere, without taking the focus from the text."""
        if note.model_dump(include=_IN_THE_FORM) != earlier.model_dump(include=_IN_THE_FORM):
            self._show_form(note)

        current = with_current_names(self._campaign.view(), note)
        self.editor.links = dict(current.links)
        if note.page(self.page) != earlier.page(self.page):
            with QSignalBlocker(self):
                self.editor.take_up(current.page(self.page))

    def _show_form(self, note: Note) -> None:
        self.form = self._form(note)
        self.form.field_edited.connect(self.edited)
        name = self.form.fields["name"]
        assert isinstance(name, LineField)
        name.returnPressed.connect(self.editor.setFocus)
        self._form_slot.put(self.form)

    def values(self) -> dict[str, object]:
        return {self.page.value: self.editor.plain(), "links": dict(self.editor.links)}

    def _note_typing(self, position: int, removed: int, added: int) -> None:
        if removed or added:
            self.typed.emit()

    def _form(self, note: Note) -> InputForm:
        folder, tags = (
            line_input("folder", tr("Folder"), note.folder),
            line_input("tags", tr("Tags"), ", ".join(note.tags)),
        )
        assert isinstance(folder.widget, LineField) and isinstance(tags.widget, LineField)
        folder.widget.setMaxLength(LONGEST_NAME)
        known = {entry.summary["folder"] for entry in self._campaign.view().entries(Note)}
        completer = QCompleter(sorted(known - {""}), folder.widget)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        folder.widget.setCompleter(completer)

        kinds = ((note_type.value, str(note_type.label)) for note_type in NoteType)
        inputs = [
            name_input(note.name),
            choice_input("type", tr("Type"), kinds, note.type.value),
            folder._replace(changed=folder.widget.textChanged),
            tags._replace(value=lambda: tags.value().split(",")),
        ]
        return InputForm(
            {}, [*inputs, _day_input(note.day)] if note.type is NoteType.SESSION else inputs
        )

    def _tools(self) -> Iterator[Pressable]:
        editor = self.editor
        tools: tuple[tuple[str, str, Callable[[], object]], ...] = (
            (tr("Heading"), "", partial(editor.mark_lines, "## ")),
            (tr("Bold"), "Ctrl+B", partial(editor.surround, "**", "**")),
            (tr("List"), "", partial(editor.mark_lines, "- ")),
            (tr("Read aloud"), "Ctrl+R", partial(editor.mark_lines, QUOTE)),
            (tr("GM only"), "Ctrl+G", editor.make_secret),
            (tr("Link"), "Ctrl+L", partial(editor.surround, "[[", "]]")),
            (
                tr("Dice"),
                "",
                partial(editor.surround, "`", "`", self._campaign.system.dice.example),
            ),
            (tr("Picture…"), "", self._choose_picture),
        )
        for name, key, use in tools:
            button = Pressable(name, use, "segment")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus if key else Qt.FocusPolicy.TabFocus)
            button.setToolTip(tooltip(with_key(name, key).strip()))
            if key:
                bind(editor, key, use, name=name, when_focused=True)
            yield button

    def _choose_picture(self) -> None:
        chooser = file_chooser(
            self, tr("Picture"), self._campaign.preferences, self.editor.take_pictures
        )
        chooser.setFileMode(QFileDialog.FileMode.ExistingFiles)
        chooser.open()

    def _add_picture(self, name: str, data: bytes) -> None:
        def show_it(done: Done) -> None:
            self.editor.insert(f"\n{done.result['markdown']}\n")
            self._campaign.flush()

        call = note_actions.add_picture(
            note=self._note_id, name=name[-LONGEST_NAME:], base64=base64.b64encode(data).decode()
        )
        self._campaign.perform(call, then=show_it)


def _day_input(day: datetime.date | None) -> Input:
    """Makes the date input. While the date is half typed, its value is still the old one."""
    field = LineField(tr("Date"), str(day or ""), tr("YYYY-MM-DD"))

    def value() -> str | None:
        with suppress(ValueError):
            return datetime.date.fromisoformat(field.text().strip()).isoformat()
        return day.isoformat() if day and field.text().strip() else None

    return Input("day", tr("Date"), field, field.textEdited, value, 2)
