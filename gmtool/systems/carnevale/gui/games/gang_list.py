"""The list of one gang's characters in the tracker."""

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from gmtool.core.messages import series
from gmtool.core.translation import tr
from gmtool.gui.widgets.painted_list import TargetList
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.gui.games.character_painter import (
    HEADING_HEIGHT,
    ROW_HEIGHT,
    Row,
    paint_character,
    paint_heading,
    point_boxes,
)
from gmtool.systems.carnevale.rules.games import Player
from gmtool.systems.carnevale.rules.profiles import Point


class GangList(TargetList[Row]):
    """Lists a gang's characters. A click on a point spends it, and a right click gives it back."""

    chosen = Signal(str)
    started = Signal(str)
    adjusted = Signal(str, str, int)
    """Carries a character's id, the kind of point, and the change."""
    stepped = Signal(int)
    """Asks to move the selection to the gang on the left (-1) or on the right (1)."""

    def __init__(self) -> None:
        super().__init__("", HEADING_HEIGHT)
        self._headline = ("", 0, False)
        self.hovered: tuple[int, Point | None] = (-1, None)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.selectionModel().currentChanged.connect(self._announce)

    def key_of(self, row: Row) -> str:
        return row.character.id

    def size_of(self, row: Row) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def words_of(self, row: Row) -> list[str]:
        character = row.character
        action = f"{Point.ACTION.label} {character.state.action}"
        state = series((wording.points_left(character), action, *wording.counters(character)))
        how = tr("Click a point to spend it, and right-click to give it back.")
        return [character.name, str(state), how]

    def paint_row(self, painter: QPainter, box: QRect, row: Row, is_lit: bool) -> None:
        place, point = self.hovered
        hovered = point if 0 <= place < len(self.rows) and self.rows[place] is row else None
        paint_character(painter, QRectF(box), row, is_selected=is_lit, hovered=hovered)

    def paint_heading(self, painter: QPainter, box: QRectF) -> None:
        name, points, has_the_turn = self._headline
        paint_heading(painter, box, name, points, has_the_turn=has_the_turn)

    def sizeHint(self) -> QSize:
        return QSize(100, HEADING_HEIGHT + max(1, len(self.rows)) * ROW_HEIGHT + 2)

    def show_gang(
        self, player: Player, rows: list[Row], selected: str, *, has_the_turn: bool
    ) -> None:
        name = tr("{gang} (conceded)", gang=player.name) if player.has_conceded else player.name
        if self._headline != (name, player.points, has_the_turn):
            self._headline = (name, player.points, has_the_turn)
            self.heading.update()
            self.setAccessibleName(name)

        self.show_rows(rows, selected)

    def point_at(self, position: QPoint) -> tuple[int, Point | None]:
        index = self.indexAt(position)
        boxes = point_boxes(QRectF(self.visualRect(index))) if index.isValid() else {}
        return index.row(), next(
            (point for point, box in boxes.items() if box.contains(position)), None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Adjusts a clicked point without changing the selection, or else selects the row."""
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
        """Ignores the release, since the press has already handled the click."""

    def leaveEvent(self, event: QEvent) -> None:
        self._hover((-1, None))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Stops Qt from selecting the first row on focus, unless the focus came from Tab."""
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Left else 1)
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
