"""One gang's characters. A click on a point spends it, and a right click gives it back."""

from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPoint,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmtool.core.messages import series
from gmtool.core.translation import tr
from gmtool.gui import drawing
from gmtool.gui.widgets.buttons import ENTER_KEYS
from gmtool.gui.widgets.labels import tooltip
from gmtool.gui.widgets.record_list import ROOT, Index
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.gui.games.character_painter import (
    HEADING_HEIGHT,
    ROW_HEIGHT,
    Row,
    paint_character,
    paint_heading,
    point_boxes,
)
from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.games import Player
from gmtool.systems.carnevale.rules.profiles import Point


class _Model(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []

    def replace(self, rows: list[Row]) -> None:
        if [one.character.id for one in rows] != [one.character.id for one in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return

        before, self.rows = self.rows, rows
        for place in (place for place, one in enumerate(rows) if one != before[place]):
            self.dataChanged.emit(self.index(place), self.index(place))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()].character.name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return _in_words(self.rows[index.row()].character)
        if role == Qt.ItemDataRole.ToolTipRole:
            how = tr("Click a point to spend it, and right-click to give it back.")
            return tooltip(f"{_in_words(self.rows[index.row()].character)}\n{how}")
        return None


def _in_words(character: Character) -> str:
    ap = f"{Point.ACTION.label} {character.state.action}"
    return str(
        series((character.name, wording.points_left(character), ap, *wording.counters(character)))
    )


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "GangList") -> None:
        super().__init__(view)
        self._view = view
        self._pictures = drawing.Pictures()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, (place, point) = self._view.rows[index.row()], self._view.hovered
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        hovered = point if place == index.row() else None
        paint = partial(paint_character, row=row, is_selected=is_selected, hovered=hovered)
        self._pictures.draw(
            painter, option.rect, row.character.id, (row, is_selected, hovered), paint
        )


class _Heading(QWidget):
    def __init__(self, view: "GangList") -> None:
        super().__init__(view)
        self._view = view
        self.shown = ("", 0, False)

    def paintEvent(self, event: QPaintEvent) -> None:
        name, points, has_the_turn = self.shown
        with drawing.smooth_painter(self) as painter:
            box = QRectF(0, 0, self._view.viewport().width(), HEADING_HEIGHT)
            paint_heading(painter, box, name, points, has_the_turn=has_the_turn)


class GangList(QListView):
    chosen = Signal(str)
    started = Signal(str)
    adjusted = Signal(str, str, int)
    """A character, a point, and the change."""
    stepped = Signal(int)
    """The keyboard leaves for the gang on the left, at -1, or on the right."""

    def __init__(self) -> None:
        super().__init__()
        self._model, self._heading = _Model(self), _Heading(self)
        self.hovered: tuple[int, Point | None] = (-1, None)

        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(0, HEADING_HEIGHT, 0, 0)
        self.selectionModel().currentChanged.connect(self._announce)

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    def sizeHint(self) -> QSize:
        return QSize(100, HEADING_HEIGHT + max(1, len(self.rows)) * ROW_HEIGHT + 2)

    def show_gang(
        self, player: Player, rows: list[Row], selected: str, *, has_the_turn: bool
    ) -> None:
        if len(rows) != len(self.rows):
            self.updateGeometry()
        name = tr("{gang} (conceded)", gang=player.name) if player.has_conceded else player.name
        if self._heading.shown != (name, player.points, has_the_turn):
            self._heading.shown = (name, player.points, has_the_turn)
            self._heading.update()
            self.setAccessibleName(name)

        ids = [one.character.id for one in rows]
        with QSignalBlocker(self):
            self._model.replace(rows)
            wanted = self._model.index(ids.index(selected)) if selected in ids else ROOT
            if wanted != self.currentIndex():
                self.setCurrentIndex(wanted)

    def point_at(self, position: QPoint) -> tuple[int, Point | None]:
        index = self.indexAt(position)
        boxes = point_boxes(QRectF(self.visualRect(index))) if index.isValid() else {}
        return index.row(), next(
            (point for point, box in boxes.items() if box.contains(position)), None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Spending a point leaves the selection, which is the target, where it was."""
        place, point = self.point_at(event.position().toPoint())
        if point is not None:
            gives = (
                event.button() == Qt.MouseButton.RightButton
                or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            )
            self.adjusted.emit(self.rows[place].character.id, point.value, 1 if gives else -1)
        elif place >= 0:
            self.chosen.emit(self.rows[place].character.id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place, point = self.point_at(event.position().toPoint())
        if point is None and place >= 0:
            self.started.emit(self.rows[place].character.id)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.point_at(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The press has done all that a click does."""

    def leaveEvent(self, event: QEvent) -> None:
        self._hover((-1, None))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A list view would select its first row, which only Tab is meant to do."""
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._heading.resize(self.width(), HEADING_HEIGHT)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and must not move the selection."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Left else 1)
        elif event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _hover(self, hovered: tuple[int, Point | None]) -> None:
        if hovered != self.hovered:
            self.hovered = hovered
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if hovered[1] else Qt.CursorShape.ArrowCursor
            )
            self.viewport().update()

    def _announce(self, current: QModelIndex) -> None:
        if current.isValid():
            self.chosen.emit(self.rows[current.row()].character.id)
