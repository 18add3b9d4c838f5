"""Where a note is typed. `[[` completes a link, and a picture can be pasted or dropped."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QImage, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QCompleter

from gmtool.core.messages import msg
from gmtool.core.records import Found
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.files.sources import read_file
from gmtool.gui import theme
from gmtool.gui.notes.highlighter import Highlighter, units
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS
from gmtool.gui.widgets.fields import TextField
from gmtool.notes.notes import LONGEST_TEXT, Note
from gmtool.notes.wikilinks import PICTURE_TYPES, key, written
from gmtool.workspace.search import Search, kind_line

_OPEN_LINK = re.compile(r"(?<!!)\[\[([^\[\]|]{0,80})$")
_ITEM = re.compile(r"\s*(?:[-*] (?:\[[ x]\] )?|> )")
_SUGGESTIONS = 12
_LONGEST_PASTED = LONGEST_TEXT * 9 // 10
"""Short of the limit, so that there is still room to type."""


class NoteEditor(TextField):
    grows = False

    picture_given = Signal(str, object)
    """A name, and the bytes of its file."""

    def __init__(self, session: Session, text: str, links: Mapping[str, str]) -> None:
        super().__init__(tr("Text"), text)
        self._session = session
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
        super().surround(before, after, example)
        self._suggest()

    def begin_lines(self, mark: str, first_line: str = "") -> None:
        """Puts a mark before each selected line, or takes it away if they all have it."""
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.setPosition(self.document().findBlock(start).position())
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)

        lines = cursor.selectedText().split("\u2029")
        if not first_line and all(line.startswith(mark) for line in lines):
            cursor.insertText("\n".join(line.removeprefix(mark) for line in lines))
        else:
            cursor.insertText(first_line + "\n".join(mark + line for line in lines))
        self.setTextCursor(cursor)
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER_KEYS
        if self.popup.isVisible() and (is_enter or event.key() == Qt.Key.Key_Tab):
            self._complete()
        elif self.popup.isVisible() and event.key() == Qt.Key.Key_Escape:
            self.popup.hide()
        elif not (is_enter and not event.modifiers() and self._continue_the_list()):
            super().keyPressEvent(event)
            if event.text() or self.popup.isVisible():
                self._suggest()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        paths = [Path(one.toLocalFile()) for one in source.urls() if one.isLocalFile()]
        if pictures := [one for one in paths if one.suffix.lower() in PICTURE_TYPES]:
            self.take_pictures(pictures)
        elif source.hasImage() and not source.hasText():
            data = QBuffer()
            QImage(source.imageData()).save(data, "PNG")  # type: ignore[call-overload]
            self.picture_given.emit(tr("picture"), bytes(data.data().data()))
        elif self.document().characterCount() + len(source.text()) > _LONGEST_PASTED:
            too_long = msg("That would make the note too long. Put it in several notes.")
            self._session.toast.tell(too_long, problem=True)
        else:
            super().insertFromMimeData(source)

    def take_pictures(self, paths: Sequence[Path]) -> None:
        for path in paths:
            try:
                self.picture_given.emit(path.name, read_file(path))
            except Refused as refusal:
                self._session.toast.tell(refusal.message, problem=True)

    def _before_the_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def _continue_the_list(self) -> bool:
        """Enter on an empty item ends it."""
        cursor = self.textCursor()
        item = _ITEM.match(self._before_the_cursor())
        if item is None or cursor.hasSelection():
            return False

        if cursor.block().text().strip() == item[0].strip():
            cursor.movePosition(
                QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor
            )
            cursor.insertText("\n")
        else:
            cursor.insertText("\n" + item[0].replace("[x]", "[ ]"))
        self.ensureCursorVisible()
        return True

    def _suggest(self) -> None:
        typed = _OPEN_LINK.search(self._before_the_cursor()[-100:])
        self._offered = self._matching(typed[1]) if typed else []
        if not self._offered:
            self._search = self._search if typed else None
            self.popup.hide()
            return

        system = self._session.system
        self._names.setStringList(
            [" · ".join((one.name, str(kind_line(system, one)))) for one in self._offered]
        )
        place = self.cursorRect()
        place.setWidth(min(520, self.popup.sizeHintForColumn(0) + 2 * theme.MARGIN))
        self.completer.complete(place)
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def _matching(self, typed: str) -> list[Found]:
        session = self._session
        if not typed.strip():
            return [
                Found(one.id, Note.kind, one.name)
                for one in session.view().entries(Note)[:_SUGGESTIONS]
            ]

        self._search = self._search or session.workspace.search(session.campaign_id)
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
            cursor.insertText(written(found.name))
            self.setTextCursor(cursor)
