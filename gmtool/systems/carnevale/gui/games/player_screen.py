"""The players' view of a game, painted large."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmtool.core.actions import View
from gmtool.core.messages import series
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.player_window import LivePlayerWindow
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.character_painter import (
    HEADING_HEIGHT,
    ROW_HEIGHT,
    Row,
    paint_character,
    paint_heading,
)
from gmtool.systems.carnevale.rules.games import Game
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.players_view import PlayersView, Side, players_view

_WIDTH = 760
_NARROWEST_GANG = 215
_TOP, _LINE = 70, 22
_ROLL_LINES = 4


class PlayerScreen(LivePlayerWindow[PlayersView]):
    """The player screen for a Carnevale game."""

    def read(self, stored: View, record_id: str) -> PlayersView | None:
        game = stored.get(Game, record_id)
        return players_view(Board.of(stored, game)) if game else None

    def paint(self, painter: QPainter, view: PlayersView) -> None:
        colours, sides = theme.current(), view.sides
        rows = max((len(side.characters) for side in sides), default=0)
        agendas = max((len(side.agendas) for side in sides), default=0)
        tall = _TOP + HEADING_HEIGHT + rows * ROW_HEIGHT + (agendas + _ROLL_LINES + 2) * _LINE
        scale = min(self.width() / max(_WIDTH, len(sides) * _NARROWEST_GANG), self.height() / tall)
        painter.scale(scale, scale)
        page = QRectF(0, 0, self.width() / scale, self.height() / scale).adjusted(
            theme.MARGIN, theme.GAP, -theme.MARGIN, -theme.GAP
        )

        title = str(series((view.title, view.status), " · "))
        drawing.draw_text(
            painter,
            QRectF(page.left(), page.top(), page.width(), 32),
            title,
            Type.TITLE,
            colours.text,
        )
        drawing.draw_line(painter, QRectF(page.left(), 40, page.width(), 26), view.up_next, glyph)

        step = (page.width() + theme.PAD) / max(2, len(sides))
        for seat, side in enumerate(sides):
            _paint_side(
                painter,
                QRectF(page.left() + seat * step, _TOP, step - theme.PAD, ROW_HEIGHT),
                side,
                view.actor,
            )

        if told := view.last_roll[-_ROLL_LINES - 1 :]:
            height = len(told) * _LINE + theme.GAP
            foot = QRectF(page.left(), page.bottom() - height, page.width(), height)
            drawing.draw_box(painter, foot, colours.raised)
            for number, line in enumerate(told):
                drawing.draw_line(
                    painter,
                    QRectF(
                        foot.left() + theme.PAD,
                        foot.top() + theme.TIGHT + number * _LINE,
                        foot.width() - 2 * theme.PAD,
                        _LINE,
                    ),
                    line,
                    glyph,
                )


def _paint_side(painter: QPainter, box: QRectF, side: Side, actor: str) -> None:
    paint_heading(painter, box, side.name, side.points, has_the_turn=side.has_the_turn)
    box.translate(0, HEADING_HEIGHT)
    for character in side.characters:
        paint_character(painter, box, Row(character, character.id == actor))
        box.translate(0, ROW_HEIGHT)

    box.setHeight(_LINE)
    for agenda in side.agendas:
        drawing.draw_text(
            painter, box.adjusted(theme.GAP, 0, 0, 0), str(agenda), Type.BODY, theme.current().muted
        )
        box.translate(0, _LINE)
