"""The dungeon map."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsScene, QGraphicsView, QToolTip

from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.labels import tooltip
from gmtool.systems.dungeon.gui.table.map_items import PITCH, TileItem, tiles_of
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.offers import offer_of, room_in_play
from gmtool.systems.dungeon.room_wording import room_details, room_line
from gmtool.systems.dungeon.rules.play.layout import around
from gmtool.systems.dungeon.rules.state import Spot
from gmtool.systems.dungeon.wording import odds_line

ZOOMS = (0.3, 0.4, 0.5, 0.56, 0.62, 0.7, 0.78, 0.86, 1.0, 1.08, 1.25, 1.42, 1.6, 2.0)
"""The zoom levels. They are fixed steps, since each new size means redrawing every card."""

READABLE_ZOOM = 0.62
_WORTH_ZOOMING = 1.3
_OPEN_FLOOR = 2000
_PASSAGE = 22
_WHEEL_NOTCH = 120
_SIDES = {
    Qt.Key.Key_Up: "north",
    Qt.Key.Key_Right: "east",
    Qt.Key.Key_Down: "south",
    Qt.Key.Key_Left: "west",
}


class MapView(QGraphicsView):
    """Shows the map. Dragging pans and the wheel zooms; until then it fits itself to the view."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play, self._floor = play, QGraphicsScene(self)
        self.tiles: dict[Spot, TileItem] = {}
        self.zoom = 1.0
        self._is_steered, self._smallest = False, READABLE_ZOOM
        self._pressed: QPoint | None = None
        self._wheeled = 0
        self._passages = self._floor.addPath(
            QPainterPath(), QPen(QColor(theme.current().track), _PASSAGE)
        )
        self._passages.setZValue(-1)

        self.setScene(self._floor)
        self.setAccessibleName(tr("Map"))
        self.setAcceptDrops(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundBrush(QColor(theme.current().sidebar))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(240, 160)

    def refresh(self) -> None:
        tiles, table = tiles_of(self._play), self._play.table
        for spot in self.tiles.keys() - tiles.keys():
            self._floor.removeItem(self.tiles.pop(spot))

        for spot, tile in tiles.items():
            if spot not in self.tiles:
                self.tiles[spot] = TileItem(spot)
                self._floor.addItem(self.tiles[spot])
            self.tiles[spot].show_tile(tile)

        self._passages.setPath(_passages(table.spots))
        self._keep_in_view(after_a_move=not table.state.phase.is_over)

    def zoom_by(self, steps: int) -> None:
        self._is_steered = True
        self._set_zoom(ZOOMS[max(0, min(ZOOMS.index(self.zoom) + steps, len(ZOOMS) - 1))])

    def fit(self, smallest: float = ZOOMS[0]) -> None:
        self._is_steered, self._smallest = False, smallest
        self._keep_in_view()

    def spot_at(self, point: QPoint) -> Spot:
        place = self.mapToScene(point)
        return round(place.x() / PITCH), round(place.y() / PITCH)

    def _keep_in_view(self, *, after_a_move: bool = False) -> None:
        """Fits the whole map while it stays readable, and always keeps the room in play in view."""
        if not self.tiles:
            return

        table = self._play.table
        state = table.state
        will_grow = state.room_deck and not state.phase.is_over
        sides = around(state.rooms[table.active.room].spot) if will_grow else ()
        whole = _around([*self.tiles, *sides])
        self.setSceneRect(whole.adjusted(-_OPEN_FLOOR, -_OPEN_FLOOR, _OPEN_FLOOR, _OPEN_FLOOR))
        if not self._is_steered:
            self._fit_to(whole, after_a_move)

        here = state.rooms[room_in_play(table)].spot
        needs_sides = sides and not (self._is_steered or state.monsters)
        self.ensureVisible(_around(around(here) if needs_sides else [here]), 0, 0)

    def _fit_to(self, whole: QRectF, after_a_move: bool) -> None:
        """Zooms and centres. After a move, a map that is all in view at a good size stays still."""
        fitting = min(self.width() / whole.width(), self.height() / whole.height())
        best = max(zoom for zoom in ZOOMS if zoom <= max(fitting, self._smallest))

        if not (after_a_move and self.zoom <= best <= self.zoom * _WORTH_ZOOMING):
            self._set_zoom(best)
        elif self.mapToScene(self.viewport().rect()).boundingRect().contains(whole):
            return

        in_play = _around(list(self.tiles)) if self._play.table.state.monsters else whole
        self.centerOn(in_play.center())

    def _set_zoom(self, zoom: float) -> None:
        if zoom != self.zoom:
            self.zoom = zoom
            self.setTransform(QTransform.fromScale(zoom, zoom))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_in_view()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zooms around the pointer."""
        self._wheeled += event.angleDelta().y()
        steps = int(self._wheeled / _WHEEL_NOTCH)
        self._wheeled -= steps * _WHEEL_NOTCH
        if steps:
            pointer = event.position().toPoint()
            under = self.mapToScene(pointer)
            self.zoom_by(steps)
            self.centerOn(under + QPointF(self.viewport().rect().center() - pointer) / self.zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = event.position().toPoint() if is_left else None
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            return

        if (
            event.position().toPoint() - pressed
        ).manhattanLength() > QApplication.startDragDistance():
            self._is_steered = True
        else:
            self._play.point_at(self.spot_at(pressed))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        side = _SIDES.get(Qt.Key(event.key()))
        if side is None:
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._is_steered = True
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._play.step(side)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)

        QToolTip.showText(
            event.globalPos(), tooltip(self.words_at(self.spot_at(event.pos()))), self
        )
        return True

    def words_at(self, spot: Spot) -> str:
        table = self._play.table
        told: list[str] = []
        if spot in table.spots:
            room = table.spots[spot]
            told += map(str, (room_line(table, room), *room_details(table, room)))

        if move := self._play.targets().get(spot):
            offer = offer_of(table, move)
            told += [str(offer.label), str(odds_line(offer.chances)), str(offer.note)]
        return "\n".join(filter(None, told))


def _around(spots: Sequence[Spot]) -> QRectF:
    xs, ys = zip(*spots, strict=True)
    corners = QPointF(min(xs) - 0.5, min(ys) - 0.5), QPointF(max(xs) + 0.5, max(ys) + 0.5)
    return QRectF(corners[0] * PITCH, corners[1] * PITCH)


def _passages(rooms: Collection[Spot]) -> QPainterPath:
    path = QPainterPath()
    for x, y in rooms:
        for other in ((x + 1, y), (x, y + 1)):
            if other in rooms:
                path.moveTo(x * PITCH, y * PITCH)
                path.lineTo(other[0] * PITCH, other[1] * PITCH)
    return path
