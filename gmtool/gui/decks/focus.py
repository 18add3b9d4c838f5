"""A popup that shows a whole picture, on which its point of focus is set."""

from PySide6.QtCore import QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QFrame, QWidget

from gmtool.core.art.framing import MIDDLE, Pair
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.widgets.buttons import ARROW_STEPS, Button
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import STRETCH, column, row

_ROOM = QSize(360, 300)
_LEAST = QSize(24, 24)
_RADIUS = 11
_STEP, _FINE_STEP = 0.05, 0.01


class FocusPad(QWidget):
    """A picture with a ring on it, which the mouse and the arrow keys move."""

    dragged = Signal(object)
    placed = Signal(object)

    def __init__(self, picture: QPixmap, focus: Pair) -> None:
        super().__init__()
        self.point = focus
        size = picture.size().scaled(_ROOM, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(_LEAST)
        self._picture = picture.scaled(
            size * self.devicePixelRatioF(), mode=Qt.TransformationMode.SmoothTransformation
        )
        self.setFixedSize(size)
        self.setAccessibleName(tr("Point of focus"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def place(self, across: float, down: float) -> None:
        self._move(across, down)
        self.placed.emit(self.point)

    def paintEvent(self, event: QPaintEvent) -> None:
        centre = QPointF(self.point[0] * self.width(), self.point[1] * self.height())
        with drawing.smooth_painter(self) as painter:
            painter.drawPixmap(self.rect(), self._picture)
            # A light ring in a dark one shows on any picture.
            for colour, width in ((Qt.GlobalColor.black, 5), (Qt.GlobalColor.white, 2)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawEllipse(centre, _RADIUS, _RADIUS)
                painter.drawEllipse(centre, 0.5, 0.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._move(event.position().x() / self.width(), event.position().y() / self.height())
            self.dragged.emit(self.point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.placed.emit(self.point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (arrow := ARROW_STEPS.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
            return
        step = _FINE_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _STEP
        self.place(self.point[0] + arrow[0] * step, self.point[1] + arrow[1] * step)

    def _move(self, across: float, down: float) -> None:
        across, down = (round(min(1, max(0, share)), 2) for share in (across, down))
        self.point = (across, down)
        self.update()


class FocusPopup(QFrame):
    """The pad, with a hint and its buttons."""

    def __init__(self, owner: QWidget, picture: QPixmap, focus: Pair) -> None:
        super().__init__(owner, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "notice")
        self.pad = FocusPad(picture, focus)
        told = hint(
            tr("Click what must stay in view if the picture is cropped, or use the arrow keys.")
        )
        told.setFixedWidth(_ROOM.width())
        centre = Button(tr("Centre"), lambda: self.pad.place(*MIDDLE))
        buttons = row(centre, STRETCH, Button(tr("Done"), self.close, shown_key="Esc"))
        self.setLayout(
            column(row(STRETCH, self.pad, STRETCH, spacing=0), told, buttons, margin=theme.PAD)
        )

    def open_over(self, widget: QWidget) -> None:
        """Opens above a widget and to its left, which leaves the card's preview in sight."""
        self.adjustSize()
        room, corner = (
            widget.screen().availableGeometry(),
            widget.mapToGlobal(QPoint(widget.width(), 0)),
        )
        top = corner.y() - self.height()
        self.move(
            max(room.left(), min(corner.x(), room.right()) - self.width()),
            top if top >= room.top() else corner.y() + widget.height(),
        )
        self.show()
        self.pad.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close()
        else:
            super().keyPressEvent(event)
