"""The text editor for notes."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QImage, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QCompleter

from gmtool.core.merge.patches import Edit, edits
from gmtool.core.messages import msg
from gmtool.core.records import Found
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.files.pictures import PICTURE_ENDINGS
from gmtool.files.sources import read_file
from gmtool.gui.dialogs.choosers import local_paths
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.notes.highlighter import Highlighter, units
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import ENTER_KEYS
from gmtool.gui.widgets.fields import TextField
from gmtool.notes import commands
from gmtool.notes.commands import Rounds
from gmtool.notes.notes import LONGEST_TEXT, Note
from gmtool.notes.wikilinks import key, written
from gmtool.workspace.search import Search, kind_line

_OPEN_LINK = re.compile(r"(?<!!)\[\[([^\[\]|]{0,80})$")
_SUGGESTIONS = 12
_LONGEST_PASTED = LONGEST_TEXT * 9 // 10
"""The longest that a paste may make a note. It is below the limit, to leave room to type."""


class NoteEditor(TextField):
    """A Markdown editor in which `[[` completes a link, and pictures can be pasted or dropped."""

    grows = False

    picture_given = Signal(str, object)
    """Carries a pasted or dropped picture's name and its bytes."""

    def __init__(self, campaign: OpenCampaign, text: str, links: Mapping[str, str]) -> None:
        super().__init__(tr("Text"), text)
        self._campaign = campaign
        self.links = dict(links)
        self._search: Search | None = None
        self._offered: list[Found] = []

        font = QFont(Type.BODY.font)
        font.setPixelSize(15)
        self.setFont(font)
        self.setPlaceholderText(
            tr("Write here. [[ links to anything, and a line that begins with > is read aloud.")
        )
        Highlighter(self.document())

        self._names = QStringListModel(self)
        self.completer = QCompleter(self._names, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.setMaxVisibleItems(_SUGGESTIONS)
        self.popup.setProperty("role", "popup")
        self.popup.clicked.connect(self._complete)

    @property
    def popup(self) -> QAbstractItemView:
        popup = self.completer.popup()
        assert popup is not None
        return popup

    def surround(self, before: str, after: str, example: str = "") -> None:
        """Wraps the selection in two marks.

        With no selection, it inserts `example` and selects that.
        """
        has_selection = self.textCursor().hasSelection()
        filled = before if has_selection else before + example
        self._run(partial(commands.surrounded, before=filled, after=after))

        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionEnd() - (0 if has_selection else len(after)))
        if not has_selection:
            cursor.setPosition(cursor.position() - len(example), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self._suggest()

    def mark_lines(self, mark: str) -> None:
        self._run(partial(commands.marked, mark=mark))

    def make_secret(self) -> None:
        self._run(commands.made_secret)

    def insert(self, text: str) -> None:
        self._run(partial(commands.inserted, new=text), replaces=True)

    def take_up(self, text: str) -> None:
        """Shows text that was changed elsewhere, keeping the cursor beside the same words."""
        if text == self.plain():
            return

        cursor = self.textCursor()
        cursor.setKeepPositionOnInsert(True)
        self._apply(edits(self.plain(), text))
        cursor.setKeepPositionOnInsert(False)
        # The anchor moves past what is inserted there, and the next key would replace that.
        cursor.clearSelection()
        self.setTextCursor(cursor)
        # Undoing the typing must not take back what another program wrote.
        self.document().clearUndoRedoStacks()

    def _run(self, command: Callable[[str, int, int], Rounds], *, replaces: bool = False) -> None:
        """Applies a command to the selection, as one step of the editor's own undo."""
        cursor, text = self.textCursor(), self.plain()
        first, marks = command(
            text, _index(text, cursor.selectionStart()), _index(text, cursor.selectionEnd())
        )

        cursor.beginEditBlock()
        self._apply(first)
        if replaces:
            start, _, new = first[0]
            cursor.setPosition(units(text[:start] + new))
        self._apply(marks)
        cursor.endEditBlock()

        self.setTextCursor(cursor)
        self.ensureCursorVisible()
        self.setFocus()

    def _apply(self, changes: Sequence[Edit[str]]) -> None:
        cursor, text = QTextCursor(self.document()), self.plain()
        for start, end, new in reversed(changes):
            cursor.setPosition(units(text[:start]))
            cursor.setPosition(units(text[:end]), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(new)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER_KEYS
        if self.popup.isVisible() and (is_enter or event.key() == Qt.Key.Key_Tab):
            self._complete()
        elif self.popup.isVisible() and event.key() == Qt.Key.Key_Escape:
            self.popup.hide()
        elif is_enter and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            continues = not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._run(partial(commands.line_broken, continues=continues), replaces=True)
        else:
            super().keyPressEvent(event)
            if event.text() or self.popup.isVisible():
                self._suggest()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return bool(source.hasImage() or _pictures(source) or super().canInsertFromMimeData(source))

    def insertFromMimeData(self, source: QMimeData) -> None:
        if pictures := _pictures(source):
            self.take_pictures(pictures)
        elif source.hasImage() and not source.hasText():
            data = QBuffer()
            QImage(source.imageData()).save(data, "PNG")  # type: ignore[call-overload]
            self.picture_given.emit(tr("picture"), bytes(data.data().data()))
        elif self.document().characterCount() + len(source.text()) > _LONGEST_PASTED:
            too_long = msg("That would make the note too long. Put it in several notes.")
            self._campaign.toast.tell(too_long, problem=True)
        elif source.hasText():
            self.insert(source.text())

    def take_pictures(self, paths: Sequence[Path]) -> None:
        for path in paths:
            try:
                self.picture_given.emit(path.name, read_file(path))
            except Refused as refusal:
                self._campaign.toast.tell(refusal.message, problem=True)

    def _before_the_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def _suggest(self) -> None:
        typed = _OPEN_LINK.search(self._before_the_cursor()[-100:])
        self._offered = self._matching(typed[1]) if typed else []
        if not self._offered:
            self._search = self._search if typed else None
            self.popup.hide()
            return

        system = self._campaign.system
        self._names.setStringList(
            [" · ".join((found.name, str(kind_line(system, found)))) for found in self._offered]
        )
        place = self.cursorRect()
        place.setWidth(min(520, self.popup.sizeHintForColumn(0) + 2 * theme.MARGIN))
        self.completer.complete(place)
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def _matching(self, typed: str) -> list[Found]:
        campaign = self._campaign
        if not typed.strip():
            return [
                Found(entry.id, Note.kind, entry.name)
                for entry in campaign.view().entries(Note)[:_SUGGESTIONS]
            ]

        self._search = self._search or campaign.workspace.search(campaign.id)
        return [hit.found for hit in self._search.find(typed, _SUGGESTIONS, names_only=True)]

    def _complete(self) -> None:
        found, cursor = self._offered[max(0, self.popup.currentIndex().row())], self.textCursor()
        self.popup.hide()
        if typed := _OPEN_LINK.search(self._before_the_cursor()):
            end = cursor.position()
            is_closed = "".join(map(self.document().characterAt, (end, end + 1))) == "]]"
            cursor.setPosition(end - units(typed[0]))
            cursor.setPosition(end + 2 if is_closed else end, QTextCursor.MoveMode.KeepAnchor)

            self.links[key(found.name)] = found.id
            self.setTextCursor(cursor)
            self.insert(written(found.name))


def _index(text: str, position: int) -> int:
    """Converts a Qt text position, which counts UTF-16 units, to an index in a Python string."""
    start = text.encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(start.decode("utf-16-le", "surrogatepass"))


def _pictures(source: QMimeData) -> list[Path]:
    return [path for path in local_paths(source) if path.suffix.lower() in PICTURE_ENDINGS]
