"""A card as it will print, on which the boxes of its layout can be dragged and resized."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from gmtool.core.translation import tr
from gmtool.decks.layouts.layouts import SAFE_MARGIN
from gmtool.gui.layouts.snapping import HANDLES, WHOLE, Grip, dragged, handle_of
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import ARROW_STEPS
from gmtool.printing.cards.options import SHOP_BLEED

_HANDLE, _REACH, _EDGE = 7, 6, 8
"""In pixels: the side of a handle, how near a line pulls, and the space around the card."""

_NUDGE = 0.5
_CURSORS = {
    (1, 0): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeVerCursor,
    (1, 1): Qt.CursorShape.SizeFDiagCursor,
    (1, -1): Qt.CursorShape.SizeBDiagCursor,
}


class _Drag(NamedTuple):
    grip: Grip
    pressed: QPointF
    start: QRectF
    has_moved: bool = False


class Canvas(QWidget):
    """Shows a picture of the card with its bleed, its cut, its safe area and its boxes.

    Lengths are millimetres from the corner of the cut, unless they are said to be pixels.
    """

    selected = Signal(object)
    """Carries the place of the box that was clicked, or None."""
    dragging = Signal(QRectF)
    dropped = Signal(QRectF)
    nudged = Signal(QRectF)
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.card, self.picture = QSizeF(63.5, 88.9), QPixmap()
        self.boxes: list[QRectF] = []
        self.current: int | None = None
        self._empty: Collection[int] = ()
        self._drag: _Drag | None = None
        self._guides: tuple[float | None, float | None] = (None, None)

        self.setAccessibleName(tr("The card"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(220, 220)

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None and self._drag.has_moved

    @property
    def picture_size(self) -> QSize:
        """The size in pixels of the card with its bleed."""
        return self.on_screen(self._with_bleed()).size().toSize()

    def show_boxes(
        self, boxes: Sequence[QRectF], empty: Collection[int], current: int | None
    ) -> None:
        """`empty` are those that have nothing to show on this card."""
        self.boxes, self._empty, self.current = list(boxes), empty, current
        self.update()

    def on_screen(self, rect: QRectF) -> QRectF:
        scale = self._scale()
        corner = (
            QRectF(self.rect()).center()
            - QPointF(self.card.width(), self.card.height()) * scale / 2
        )
        return QRectF(corner + rect.topLeft() * scale, rect.size() * scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, trim = theme.current(), QRectF(QPointF(), self.card)
        whole, cut = self.on_screen(self._with_bleed()), self.on_screen(trim)
        safe = trim.adjusted(SAFE_MARGIN, SAFE_MARGIN, -SAFE_MARGIN, -SAFE_MARGIN)
        bleed = QPainterPath()
        for rect in (whole, cut):
            bleed.addRect(rect)

        with QPainter(self) as painter:
            painter.drawPixmap(whole.toRect(), self.picture)
            painter.fillPath(bleed, theme.tint(colours.panel, 0.6))
            _outline(painter, cut, colours.muted)
            _outline(painter, self.on_screen(safe), theme.ON_CARDS.calm, Qt.PenStyle.DashLine)
            for place in self._empty:
                _outline(
                    painter,
                    self.on_screen(self.boxes[place]),
                    theme.ON_CARDS.muted,
                    Qt.PenStyle.DotLine,
                )
            self._paint_guides(painter, whole)
            if self.current is not None:
                _paint_selection(painter, self.on_screen(self.boxes[self.current]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        grip = self._handle_at(event.position())
        if grip is None and (place := self._box_at(event.position())) != self.current:
            self.current = place
            self.selected.emit(place)
        if self.current is not None and event.button() == Qt.MouseButton.LeftButton:
            self._drag = _Drag(grip or WHOLE, event.position(), self.boxes[self.current])
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is None or self.current is None:
            self._show_the_cursor(event.position())
            return

        grip, pressed, start, has_moved = self._drag
        by, scale = event.position() - pressed, self._scale()
        if has_moved or by.manhattanLength() >= QApplication.startDragDistance() / 2:
            is_free = event.modifiers() & Qt.KeyboardModifier.AltModifier
            others = [box for place, box in enumerate(self.boxes) if place != self.current]
            rect, self._guides = dragged(
                start, grip, by / scale, self.card, others, 0 if is_free else _REACH / scale
            )
            self._drag, self.boxes[self.current] = self._drag._replace(has_moved=True), rect
            self.dragging.emit(rect)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        has_moved, self._drag, self._guides = self.is_dragging, None, (None, None)
        if has_moved and self.current is not None:
            self.dropped.emit(self.boxes[self.current])
        self.update()

    def event(self, event: QEvent) -> bool:
        """Keeps every key while a box is dragged, so that no command lands in the middle."""
        if event.type() == QEvent.Type.ShortcutOverride and self.is_dragging:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows move the box, and with Shift resize it. Esc puts it back, or lets it go."""
        step = ARROW_STEPS.get(Qt.Key(event.key()))
        if self.current is None:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._drag, self._guides = None, (None, None)
            self.selected.emit(None)
        elif step and not self.is_dragging:
            x, y = (_NUDGE * count for count in step)
            is_resizing = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            box = self.boxes[self.current]
            self.nudged.emit(box.adjusted(0, 0, x, y) if is_resizing else box.translated(x, y))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def _with_bleed(self) -> QRectF:
        return QRectF(QPointF(), self.card).adjusted(
            -SHOP_BLEED, -SHOP_BLEED, SHOP_BLEED, SHOP_BLEED
        )

    def _scale(self) -> float:
        whole = self._with_bleed()
        return min(
            (self.width() - 2 * _EDGE) / whole.width(), (self.height() - 2 * _EDGE) / whole.height()
        )

    def _box_at(self, point: QPointF) -> int | None:
        """The smallest box under a point, so that no frame or background hides another."""
        rects = (self.on_screen(box).adjusted(-2, -2, 2, 2) for box in self.boxes)
        under = [
            (rect.width() * rect.height(), -place)
            for place, rect in enumerate(rects)
            if rect.contains(point)
        ]
        return -min(under)[1] if under else None

    def _handle_at(self, point: QPointF) -> Grip | None:
        if self.current is None:
            return None
        rect = self.on_screen(self.boxes[self.current])
        distances = {grip: QLineF(point, handle_of(rect, grip)).length() for grip in HANDLES}
        nearest = min(distances, key=distances.__getitem__)
        return nearest if distances[nearest] <= _HANDLE else None

    def _show_the_cursor(self, point: QPointF) -> None:
        if grip := self._handle_at(point):
            self.setCursor(_CURSORS.get(grip) or _CURSORS[-grip.across, -grip.down])
        elif self._box_at(point) is None:
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.SizeAllCursor)

    def _paint_guides(self, painter: QPainter, whole: QRectF) -> None:
        x, y = self._guides
        at = self.on_screen(QRectF(x or 0, y or 0, 0, 0))
        painter.setPen(QColor(theme.ON_CARDS.danger))
        if x is not None:
            painter.drawLine(QLineF(at.x(), whole.top(), at.x(), whole.bottom()))
        if y is not None:
            painter.drawLine(QLineF(whole.left(), at.y(), whole.right(), at.y()))


def _outline(
    painter: QPainter, rect: QRectF, colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> None:
    painter.setPen(QPen(QColor(colour), 1, style))
    painter.drawRect(rect)


def _paint_selection(painter: QPainter, rect: QRectF) -> None:
    colours = theme.ON_CARDS
    _outline(painter, rect.adjusted(-1, -1, 1, 1), colours.on_accent)
    _outline(painter, rect, colours.accent)
    for grip in HANDLES:
        handle = QRectF(0, 0, _HANDLE, _HANDLE)
        handle.moveCenter(handle_of(rect, grip))
        painter.fillRect(handle, QColor(colours.accent))
        _outline(painter, handle, colours.on_accent)
