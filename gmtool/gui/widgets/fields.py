"""Fields to type and choose in.

The wheel never changes them, and Ctrl+Z goes on to the campaign's history once a field has no
typing left to undo.
"""

from collections.abc import Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QLocale, QMimeData, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from gmtool.core.translation import short_decimal
from gmtool.gui.widgets.buttons import ENTER_KEYS
from gmtool.gui.widgets.labels import menu_text

T = TypeVar("T")

BLANK = "–"


def _is_for_history(event: QEvent, *, can_undo: bool = False, can_redo: bool = False) -> bool:
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    undo, redo = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
    return (event.matches(undo) and not can_undo) or (event.matches(redo) and not can_redo)


def brings_files(dragged: QMimeData) -> bool:
    """Whether files are dragged. A field leaves them to the window, which imports them."""
    return any(url.isLocalFile() for url in dragged.urls())


class LineField(QLineEdit):
    """A single-line text field."""

    arrowed = Signal(QKeyEvent)
    """Carries a press of Up, Down, Page Up or Page Down, for a list under the field to follow."""

    undoes_typing = True
    """Whether Ctrl+Z undoes typing first.

    It is off when the field stands for records that differ.
    """

    def __init__(self, name: str, text: str = "", placeholder: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        if _is_for_history(
            event,
            can_undo=self.undoes_typing and self.isUndoAvailable(),
            can_redo=self.isRedoAvailable(),
        ):
            return False
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not brings_files(event.mimeData()):
            super().dragEnterEvent(event)

    def clear(self) -> None:
        """Clears the text and its undo history, so that Ctrl+Z goes to the campaign's history."""
        self.setText("")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Keeps the selection while the menu bar has the focus, so that Cut and Copy work."""
        is_for_menus = event.reason() == Qt.FocusReason.MenuBarFocusReason
        as_popup = QFocusEvent(event.type(), Qt.FocusReason.PopupFocusReason)
        super().focusOutEvent(as_popup if is_for_menus else event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.arrowed.emit(event)
            return

        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            # Otherwise the page around it would act on the same Enter.
            event.accept()


class TextField(QPlainTextEdit):
    """A multi-line text field that grows with its text, so that only the page scrolls."""

    undoes_typing = True
    grows = True
    """Whether the field grows with its text. One that fills the page scrolls instead."""

    def __init__(self, name: str, text: str = "", least_lines: int = 2) -> None:
        super().__init__(text)
        self._least_lines = least_lines
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        if self.grows:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.textChanged.connect(self._fit)
        self._fit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            document = self.document()
            if _is_for_history(
                event,
                can_undo=self.undoes_typing and document.isUndoAvailable(),
                can_redo=document.isRedoAvailable(),
            ):
                return False
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return not brings_files(source) and super().canInsertFromMimeData(source)

    def show_text(self, text: str) -> None:
        """Sets the text without emitting a signal, since signals are for the user's changes."""
        with QSignalBlocker(self):
            self.setPlainText(text)
        self._fit()

    def surround(self, before: str, after: str) -> None:
        """Wraps the selection in two marks. With no selection, the cursor goes between them."""
        cursor = self.textCursor()
        inside = cursor.selectedText()
        cursor.insertText(before + inside + after)
        if not inside:
            cursor.setPosition(cursor.position() - len(after))
        self.setTextCursor(cursor)
        self.setFocus()

    def plain(self) -> str:
        """Returns the text. Unlike `toPlainText`, this keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _fit(self) -> None:
        """Sets the height to fit the text.

        It measures each paragraph, as Qt lays out only those in view.
        """
        if not self.grows:
            return

        document = self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        height = sum(self.blockBoundingRect(block).height() for block in blocks)
        self.setFixedHeight(
            round(max(height, self._least_lines * self.fontMetrics().lineSpacing())) + 14
        )


def check_box(text: str, checked: bool = False) -> QCheckBox:
    """Makes a check box that a click does not focus."""
    box = QCheckBox(menu_text(text))
    box.setChecked(checked)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


class NumberField(QSpinBox):
    """A field for a whole number.

    With `optional`, the step below `least` is a dash, meaning None.
    """

    def __init__(
        self, name: str, value: int | None, least: int, most: int, *, optional: bool = False
    ) -> None:
        super().__init__()
        self._optional = optional
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(least - optional, most)
        self.setSpecialValueText(BLANK if optional else "")
        self.setValue(self.minimum() if value is None else value)
        self.setMinimumWidth(54)
        self.lineEdit().setAcceptDrops(False)

    def show_number(self, value: int | None) -> None:
        """Sets the number without emitting a signal, since signals are for the user's changes."""
        if value != self.number():
            with QSignalBlocker(self):
                self.setValue(self.minimum() if value is None else value)

    def number(self) -> int | None:
        return None if self._optional and self.value() == self.minimum() else self.value()

    def event(self, event: QEvent) -> bool:
        return False if _is_for_history(event) else super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Selects the number when a page hands it the keyboard, so that typing replaces it."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.OtherFocusReason:
            self.selectAll()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(QComboBox, Generic[T]):
    """A drop-down list of values with labels. `chosen` is emitted only for the user's choices."""

    chosen = Signal(object)

    def __init__(
        self, name: str, choices: Iterable[tuple[T, str]] = (), value: T | None = None
    ) -> None:
        super().__init__()
        self._choices: list[tuple[T, str]] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.offer(choices, value)
        self.activated.connect(lambda: self.chosen.emit(self.value()))

    def offer(self, choices: Iterable[tuple[T, str]], value: T | None = None) -> None:
        """Replaces the choices, and selects `value` or else the first."""
        choices = list(choices)
        if choices != self._choices:
            self._choices = choices
            self.clear()
            self.addItems([text for _, text in choices])

        values = [value for value, _ in choices]
        self.setCurrentIndex(values.index(value) if value in values else 0)

    def value(self) -> T | None:
        return self._choices[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def select(self, value: T | None) -> None:
        """Selects a value, or nothing if it is not among the choices."""
        values = [choice for choice, _ in self._choices]
        self.setCurrentIndex(values.index(value) if value in values else -1)

    def searchable(self) -> None:
        """Lets the user type any part of a choice, for long lists."""
        self.setEditable(True)
        if typed := self.lineEdit():
            typed.setAcceptDrops(False)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := self.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            if popup := completer.popup():
                popup.setProperty("role", "popup")

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click into a searchable list selects its text, so that typing starts a new search."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason and (field := self.lineEdit()):
            QTimer.singleShot(0, field, field.selectAll)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints the current choice with an ellipsis, since Qt would cut it off mid-letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        whole, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(whole, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )

        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(whole, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 32, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class LengthField(QDoubleSpinBox):
    """A field for a length in millimetres, typed with a decimal point or a comma."""

    def __init__(self, name: str, least: float, most: float) -> None:
        super().__init__(decimals=3, minimum=least, maximum=most, singleStep=0.5)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLocale(QLocale.c())
        self.lineEdit().setAcceptDrops(False)
        self.setMinimumWidth(54)

    def textFromValue(self, value: float) -> str:
        return short_decimal(value)

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(text.replace(",", "."))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text.replace(",", "."), position)[0], text, position

    def event(self, event: QEvent) -> bool:
        return False if _is_for_history(event) else super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
