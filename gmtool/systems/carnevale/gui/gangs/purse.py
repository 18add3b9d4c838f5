"""A gang's running total of ducats."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr, trn
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.rules.gangs import Gang


class Purse(QWidget):
    """The ducats spent, over a bar that turns red past the limit."""

    def __init__(self) -> None:
        super().__init__()
        self._spent, self._limit = 0, 0
        self.setFixedHeight(42)

    def show_gang(self, gang: Gang) -> None:
        self._spent, self._limit = gang.ducats, gang.limit
        self.setAccessibleName(str(wording.ducats_of(gang)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, left = theme.current(), self._limit - self._spent
        ink = colours.danger if left < 0 else colours.accent_text
        line, bar = QRectF(0, 0, self.width(), 30), QRectF(0, 33, self.width(), 6)
        rest = (
            tr("{number} over", number=-left)
            if left < 0
            else trn("{count} left", "{count} left", left)
        )

        with drawing.smooth_painter(self) as painter:
            used = drawing.draw_text(painter, line, str(self._spent), Type.TITLE, ink)
            drawing.draw_text(
                painter,
                line.adjusted(used + 5, 6, 0, 0),
                f"/ {wording.ducats(self._limit)}",
                Type.BODY,
                colours.muted,
            )
            drawing.draw_text(
                painter, line.adjusted(0, 6, 0, 0), rest, Type.BODY, colours.muted, drawing.RIGHT
            )
            drawing.draw_box(painter, bar, colours.track, radius=3)
            bar.setWidth(bar.width() * min(1, max(0, self._spent) / max(1, self._limit)))
            drawing.draw_box(painter, bar, ink, radius=3)
