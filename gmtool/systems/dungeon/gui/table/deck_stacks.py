"""The two decks, at the edge of the table."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.systems.dungeon.gui.looks import Art
from gmtool.systems.dungeon.gui.painting import (
    draw_edge,
    draw_icon,
    square_at,
)
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.rules.starter import starter_decks

_STACK = QSize(78, 108)


class Decks(QWidget):
    """Paints the room deck and the event deck as stacks, with the number of cards left."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._counts = (0, 0)
        self._backs = [
            (name, Art(deck.icon, deck.colour))
            for name, deck in zip((tr("Rooms"), tr("Events")), starter_decks(), strict=True)
        ]

    def refresh(self) -> None:
        state = self._play.table.state
        if self._counts != (counts := (len(state.room_deck), len(state.event_deck))):
            self._counts = counts
            self.setAccessibleName(
                ", ".join(f"{name}: {n}" for (name, _), n in zip(self._backs, counts, strict=True))
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.smooth_painter(self) as painter:
            for place, ((name, art), count) in enumerate(
                zip(self._backs, self._counts, strict=True)
            ):
                column = QRectF(place * self.width() / 2, 0, self.width() / 2, self.height())
                _paint_stack(painter, column, name, art, count)


def _paint_stack(painter: QPainter, column: QRectF, name: str, art: Art, count: int) -> None:
    colours = theme.current()
    card = QRectF(QPointF(column.center().x() - _STACK.width() / 2 + 3, 8), _STACK)
    under = QRectF(column.x(), card.bottom() + 6, column.width(), 20)
    drawing.draw_text(
        painter, under, f"{name} · {count}", Type.STRONG, colours.text, drawing.CENTRE
    )
    if not count:
        draw_edge(painter, card, colours.border, dashed=True)
        return

    for _ in range(min(4, 1 + count // 8)):
        card.translate(-2, -2)
        drawing.draw_box(painter, card, art.colour, colours.panel)
    drawing.draw_box(painter, card.adjusted(6, 6, -6, -6), None, art.ink, radius=theme.TIGHT)
    draw_icon(painter, square_at(card.center().x(), card.center().y(), 46), art.icon, art.ink)
