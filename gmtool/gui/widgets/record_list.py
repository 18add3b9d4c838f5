"""A list of records, with an icon and a line of detail for each."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gmtool.core.art.glyphs import Glyph
from gmtool.core.records import Entry
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import tooltip
from gmtool.gui.widgets.model_index import ROOT, Index

_ROW_HEIGHT = 46


class Look(NamedTuple):
    """How a record appears in a list: its icon, a line of detail and an optional badge."""

    icon: str | QPixmap
    detail: str
    badge: str = ""
    glyphs: Sequence[Glyph | None] = ()
    """Glyphs that are drawn before the detail."""


class EntryModel(QStringListModel):
    """The list model of record entries.

    It extends `QStringListModel` so that `rowCount`, which a view calls once per row, stays in C++.
    """

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.entries: Sequence[Entry] = ()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.entries[index.row()].name)
        return super().data(index, role)

    def replace(self, entries: Sequence[Entry]) -> None:
        """Replaces the entries. The scroll position is kept if they are still the same records."""
        before, self.entries = self.entries, entries
        rows = list(compress(count(), map(is_not, before, entries)))
        if len(before) != len(entries) or any(before[row].id != entries[row].id for row in rows):
            self.setStringList([entry.name for entry in entries])
            return

        for row in (row for row in rows if before[row].name != entries[row].name):
            self.setData(self.index(row), entries[row].name)


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: EntryModel, look: Callable[[Entry], Look]) -> None:
        super().__init__(model)
        self._model, self._look = model, look

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colours = self._model.entries[index.row()], theme.current()
        look, box = self._look(entry), QRectF(option.rect).adjusted(0, 1, 0, -1)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            drawing.draw_box(
                painter,
                box,
                theme.tint(colours.accent, 0.13),
                colours.accent_text if focused else "",
            )
        elif option.state & QStyle.StateFlag.State_MouseOver:
            drawing.draw_box(painter, box, theme.tint(colours.muted, 0.1))

        ink = colours.accent_text if selected else colours.text
        drawing.draw_avatar(painter, QRectF(box.x() + 6, box.y() + 5, 34, 34), look.icon, ink)

        text = box.adjusted(48, 3, -theme.GAP, -3)
        drawing.draw_text(
            painter, text.adjusted(0, 0, 0, -17), entry.name, Type.STRONG, colours.text
        )
        under = text.adjusted(0, 20, 0, 0)
        under.setLeft(
            drawing.draw_glyphs(
                painter, under.left(), under.center().y(), look.glyphs, 14, colours.text
            )
        )
        if look.badge:
            under.setRight(under.right() - drawing.chip_width(look.badge) - theme.TIGHT)
            drawing.draw_chip(
                painter, under.right() + theme.TIGHT, under.center().y(), look.badge, colours.calm
            )
        drawing.draw_text(painter, under, look.detail, Type.SMALL, colours.muted)


class RecordList(QListView):
    """A list view of records, each drawn with its icon, name and line of detail."""

    selected = Signal()

    def __init__(self, name: str, look: Callable[[Entry], Look], placeholder: str = "") -> None:
        super().__init__()
        self.placeholder = placeholder
        self._search: LineField | None = None
        self._model = EntryModel(self)
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self._model, look))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(self.selected)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._model.entries

    def current(self) -> Entry | None:
        index = self.currentIndex()
        return self.entries[index.row()] if index.isValid() else None

    def show_entries(
        self, entries: Sequence[Entry], select: str = "", fallback: int | None = 0
    ) -> None:
        """Selects the record of id `select`, or else the row nearest to `fallback`, if any."""
        row = self._row_of(select, entries)
        self.blockSignals(True)
        self._model.replace(entries)
        self.viewport().update()
        if row is None and fallback is not None:
            row = max(0, min(fallback, len(entries) - 1))
        self.setCurrentIndex(ROOT if row is None else self._model.index(row))
        self.blockSignals(False)

    def _row_of(self, record_id: str, entries: Sequence[Entry]) -> int | None:
        """Returns a record's row. It tries the current row first, which is usually the one."""
        row = self.currentIndex().row()
        if 0 <= row < len(entries) and entries[row].id == record_id:
            return row
        return next((n for n, entry in enumerate(entries) if entry.id == record_id), None)

    def follow(self, field: LineField) -> None:
        """Lets the arrow keys move through the list while the user types in a search field."""
        field.arrowed.connect(self.keyPressEvent)
        self._search = field

    def keyboardSearch(self, search: str) -> None:
        """Sends text that is typed in the list to its search field."""
        if self._search is None:
            super().keyboardSearch(search)
        else:
            self._search.setFocus()
            self._search.setText(search)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.current():
            self.activated.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.entries:
            with drawing.smooth_painter(self.viewport()) as painter:
                painter.setPen(theme.current().muted)
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(12, 16, -12, 0), flags, self.placeholder
                )
