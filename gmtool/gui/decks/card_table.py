"""A deck's cards as a table that sorts, and whose cells can be typed in."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from operator import indexOf
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView, QWidget

from gmtool.core.merge.patches import edits
from gmtool.core.names import sort_name
from gmtool.core.translation import tr
from gmtool.decks.card_text import gist
from gmtool.decks.cards import Card, FieldKey, field_columns
from gmtool.decks.decks import ids_of
from gmtool.decks.pasting import USUAL_COLUMNS
from gmtool.decks.tables.headings import Role
from gmtool.gui.decks.selection import select_rows, selected_rows
from gmtool.gui.look import theme
from gmtool.gui.widgets.labels import tooltip
from gmtool.gui.widgets.model_index import ROOT, Index

Column = Role | FieldKey | None
"""A column of the table. None is the column of the card's position in its deck."""

_ROLE = Qt.ItemDataRole
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_WIDTHS: dict[Column, int] = {
    None: 40,
    Role.TITLE: 140,
    Role.TYPE: 100,
    Role.COUNT: 66,
    Role.TEXT: 160,
}
_FIELD_WIDTH = 80
_ROW_HEIGHT = 28
_LETTERS_SHOWN = 300


class CardModel(QAbstractTableModel):
    """The Qt table model of a deck's cards, with a column for each field."""

    typed = Signal(int, object, object)
    """Carries the row, column and value that were typed. The cell changes once that is stored."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.cards: list[Card] = []
        self.columns: list[Column] = [None, *USUAL_COLUMNS]
        self.fields: list[FieldKey] = []
        self.is_editable = True
        self._places: dict[str, int] = {}
        self._order = (0, Qt.SortOrder.AscendingOrder)

    def show_cards(self, cards: Sequence[Card], shown: Sequence[Card]) -> None:
        """Shows the cards in `shown`.

        After an edit the rows stay put, even if they are out of order.
        """
        places = {card.id: place for place, card in enumerate(cards, start=1)}
        self.fields = field_columns(cards)
        columns: list[Column] = [None, *USUAL_COLUMNS, *self.fields]
        by_id = {card.id: card for card in shown}
        if (places, columns, set(by_id)) == (
            self._places,
            self.columns,
            {card.id for card in self.cards},
        ):
            for row, old in enumerate(self.cards):
                self.cards[row] = new = by_id[old.id]
                if vars(new) != vars(old):
                    self.dataChanged.emit(self.index(row, 0), self.index(row, len(columns) - 1))
            return

        self.beginResetModel()
        self._places, self.columns = places, columns
        self.cards = self._sorted(shown)
        self.endResetModel()

    def show_card(self, card: Card) -> None:
        """Puts an edited card in its row, if it has one."""
        with suppress(ValueError):
            row = indexOf(ids_of(self.cards), card.id)
            self.cards[row] = card
            self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.columns) - 1))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._order = (column, order)
        self.cards = self._sorted(self.cards)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole
    ) -> Any:
        if role != _ROLE.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section] if section < len(self.columns) else None
        return (
            "#" if column is None else tr(column.label) if isinstance(column, Role) else column[0]
        )

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if not index.isValid():
            return None

        card, column = self.cards[index.row()], self.columns[index.column()]
        match role:
            case _ROLE.DisplayRole:
                text = str(self._value(card, column))
                shown = gist(text) if column is Role.TEXT else text
                return " ".join(shown[:_LETTERS_SHOWN].split())
            case _ROLE.EditRole:
                return self._value(card, column)
            case _ROLE.ToolTipRole if column not in (None, Role.COUNT):
                return tooltip(str(self._value(card, column))[:_LETTERS_SHOWN])
            case _ROLE.ForegroundRole if column is None or not card.count:
                return QColor(theme.current().muted)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Makes cells editable, except multi-line texts, whose line breaks a cell would lose."""
        flags = super().flags(index)
        if (
            index.isValid()
            and index.column()
            and self.is_editable
            and "\n" not in str(index.data(_ROLE.EditRole))
        ):
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        if value != index.data(_ROLE.EditRole):
            self.typed.emit(index.row(), self.columns[index.column()], value)
        return True

    def _value(self, card: Card, column: Column) -> str | int:
        if column is None:
            return self._places[card.id]
        if isinstance(column, Role):
            value: str | int = getattr(card, column.value)
            return value
        return card.keyed_fields().get(column, "")

    def _sorted(self, cards: Sequence[Card]) -> list[Card]:
        section, order = self._order
        column = self.columns[section] if 0 <= section < len(self.columns) else None

        def key(card: Card) -> tuple[bool, float, str]:
            text = str(self._value(card, column)).replace("−", "-")
            if _NUMBER.fullmatch(text):
                return False, float(text.replace(",", ".")), ""
            return True, not text, sort_name(text)

        return sorted(cards, key=key, reverse=order is Qt.SortOrder.DescendingOrder)


class CardTable(QTableView):
    """The table view of a deck's cards.

    It keeps its selection when the rows are sorted or reset.
    """

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cards = CardModel(self)
        self._kept: list[str] = []
        self.setAccessibleName(tr("Cards"))
        self.setProperty("role", "cards")
        self.setModel(self.cards)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)

        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setDefaultSectionSize(_FIELD_WIDTH)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        for section, column in enumerate(self.cards.columns):
            header.resizeSection(section, _WIDTHS[column])

        self.selectionModel().selectionChanged.connect(self.chosen)
        self.cards.modelAboutToBeReset.connect(self._note_selection)
        self.cards.modelReset.connect(self._restore_selection)

    def selected(self) -> list[str]:
        return [self.cards.cards[row].id for row in selected_rows(self)]

    def select(self, ids: Collection[str]) -> None:
        wanted = set(ids)
        rows = [row for row, card in enumerate(self.cards.cards) if card.id in wanted]
        select_rows(self, rows, max(1, self.currentIndex().column()))

    def finish_typing(self) -> None:
        """Stores what is in an open cell, which a change to the rows would throw away."""
        if self.state() is QTableView.State.EditingState:
            self.setFocus()

    def _note_selection(self) -> None:
        self._kept = self.selected()

    def _restore_selection(self) -> None:
        with QSignalBlocker(self):
            self.select(self._kept)


def retyped_card(before: tuple[Card, ...], after: tuple[Card, ...]) -> Card | None:
    """Returns the one card that changed, or None if the change affects more than its own row."""
    match edits(before, after):
        case [(start, end, (card,))] if end == start + 1 and card.id == before[start].id:
            has_same_fields = list(card.keyed_fields()) == list(before[start].keyed_fields())
            return after[start] if has_same_fields else None
    return None
