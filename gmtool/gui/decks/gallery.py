"""A gallery of card thumbnails, as they will print."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import (
    QRectF,
    QSignalBlocker,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gmtool.decks.cards import Card
from gmtool.gui.decks.card_pictures import CardPictures, draw_card
from gmtool.gui.decks.selection import select_rows, selected_rows
from gmtool.gui.look import drawing, theme
from gmtool.gui.widgets.model_index import Index

_EDGE = 5
_COUNT_HEIGHT = 18


class _Delegate(QStyledItemDelegate):
    def __init__(self, gallery: "Gallery") -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._gallery.cell_size()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        gallery, colours = self._gallery, theme.current()
        (_, card), size = gallery.items[index.row()], gallery.card_size()
        box = QRectF(option.rect.x() + _EDGE, option.rect.y() + _EDGE, size.width(), size.height())

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            drawing.draw_box(painter, box.adjusted(-3, -3, 3, 3), colours.accent)
        elif option.state & QStyle.StateFlag.State_HasFocus:
            drawing.draw_box(painter, box.adjusted(-3, -3, 3, 3), None, colours.accent_text)
        draw_card(painter, box, gallery.pictures.thumbnail(card, size, gallery.devicePixelRatioF()))

        if gallery.isWrapping() and card.count != 1:
            under = QRectF(box.x(), box.bottom() + 2, box.width(), _COUNT_HEIGHT)
            drawing.draw_text(
                painter, under, f"× {card.count}", theme.Type.SMALL, colours.muted, drawing.CENTRE
            )


class Gallery(QListView):
    """A list of card thumbnails, either in wrapping rows with their counts or in a single row."""

    chosen = Signal()

    def __init__(self, name: str, pictures: CardPictures, room: QSize, *, wraps: bool) -> None:
        super().__init__()
        self.pictures, self._room = pictures, room
        self.items: Sequence[tuple[str, Card]] = ()
        """The cards shown, each with the key that identifies it in the selection."""

        self._model = QStringListModel(self)
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(wraps)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        if not wraps:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        self.selectionModel().selectionChanged.connect(self.chosen)
        pictures.arrived.connect(self._repaint)

    def card_size(self) -> QSize:
        return self.pictures.fitted(self._room)

    def cell_size(self) -> QSize:
        return self.card_size() + QSize(2 * _EDGE, 2 * _EDGE + _COUNT_HEIGHT * self.isWrapping())

    def show_cards(self, items: Sequence[tuple[str, Card]]) -> None:
        keys, chosen = [key for key, _ in items], self.selected()
        is_other = keys != [key for key, _ in self.items]
        self.items = items
        with QSignalBlocker(self):
            if is_other or [card.name for _, card in items] != self._model.stringList():
                scrolled = self.verticalScrollBar().value()
                self._model.setStringList([card.name for _, card in items])
                self.doItemsLayout()
                self.verticalScrollBar().setValue(scrolled)
                self.select(chosen)
        if not self.isWrapping():
            self.setFixedHeight(self.cell_size().height() + theme.PAD)
        self.scheduleDelayedItemsLayout()

    def selected(self) -> list[str]:
        return [self.items[row][0] for row in selected_rows(self)]

    def select(self, keys: Collection[str]) -> None:
        wanted = set(keys)
        select_rows(self, [row for row, (key, _) in enumerate(self.items) if key in wanted])

    def _repaint(self) -> None:
        self.viewport().update()
