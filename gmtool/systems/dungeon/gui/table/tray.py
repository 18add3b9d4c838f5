"""The cards of the current event, at the edge of the table."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView

from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.systems.dungeon.gui.looks import Art, card_art
from gmtool.systems.dungeon.gui.painting import (
    draw_all_points,
    draw_edge,
    draw_icon,
    draw_words,
    square_at,
    wrapped,
)
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.gui.table.sparing_list import SparingList
from gmtool.systems.dungeon.offers import room_in_play
from gmtool.systems.dungeon.room_wording import next_room_lines, sign_lines
from gmtool.systems.dungeon.rules.play.exploring import features_left
from gmtool.systems.dungeon.rules.state import Creature, Phase
from gmtool.systems.dungeon.rules.terms import EventKind, Score, named
from gmtool.systems.dungeon.wording import (
    creature_lines,
    monster_marks,
    monster_values,
    points,
)

TRAY_HEIGHT = 168

_WIDEST, _NARROWEST = 118, 84
_BAND, _LINE, _SMALL_LINE = 70, 18, 15
_MARGINS = theme.TIGHT + 6
_FIGURES_HEIGHT = 47
_MARK_LINE, _MOST_MARK_LINES = 13, 3


class Drawn(NamedTuple):
    """An event card that was drawn.

    While its monster is in play, `creature` is that monster's id.
    """

    number: int
    name: str
    art: Art
    line: str
    creature: str = ""
    points: Mapping[Score, tuple[int, int]] | None = None
    state: str = ""
    level: int = 0


class EventCards(SparingList[Drawn]):
    """Shows the current event's cards, or its monsters with their points."""

    def __init__(self, play: Play) -> None:
        super().__init__(tr("Current event"))
        self._play = play
        self.room_rules: list[list[str]] = []
        """Shown when there is no event: the name and rules of the next room, and of this one."""
        self.setFlow(QListView.Flow.LeftToRight)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)

    def refresh(self) -> None:
        state = self._play.table.state
        if state.monsters:
            self.show_rows(
                [self._monster(monster) for monster in sorted(state.monsters, key=_is_gone)]
            )
        else:
            events = self._play.table.cards.events
            shown = (card for card in state.drawn if events[card].effect is not EventKind.MONSTER)
            self.show_rows([self._card(number) for number in shown])

        rules = [] if self.rows else self._room_rules()
        if rules != self.room_rules:
            self.room_rules = rules
            self.setAccessibleDescription("\n".join(map("\n".join, rules)))
            self.viewport().update()

    def _room_rules(self) -> list[list[str]]:
        table = self._play.table
        if table.state.phase not in (Phase.TURN, Phase.ENTERING):
            return []
        room = room_in_play(table)
        card = table.room_card(room)
        here = [card.name, *sign_lines(features_left(table, room), card.damage)]
        told = (next_room_lines(table) if table.state.phase is Phase.TURN else [], here)
        return [list(map(str, lines)) for lines in told if len(lines) > 1]

    def _card(self, number: int) -> Drawn:
        card = self._play.table.cards.events[number]
        return Drawn(
            number,
            card.name,
            card_art(self._play.campaign, card, "goblin-head"),
            str(named(card.effect)),
        )

    def _monster(self, creature: Creature) -> Drawn:
        assert creature.card is not None
        shown = points(creature)
        del shown[Score.POWER]
        return self._card(creature.card)._replace(
            name=creature.name,
            line=str(monster_values(creature)),
            creature=creature.id,
            points=shown,
            state=str(monster_marks(creature)),
            level=self._play.table.level(creature),
        )

    def size_of(self, row: Drawn) -> QSize:
        share = self.viewport().width() // len(self.rows)
        widths = range(max(_NARROWEST, min(_WIDEST, share)), 2 * _WIDEST)
        width = next((width for width in widths if _fits(row, width - _MARGINS)), widths.stop)
        return QSize(width, self.viewport().height())

    def words_of(self, row: Drawn) -> list[str]:
        table = self._play.table
        if row.creature:
            return [row.name, *map(str, creature_lines(table, table.creature(row.creature)))]
        return [row.name, table.cards.events[row.number].words]

    def paint_row(self, painter: QPainter, box: QRect, row: Drawn, is_lit: bool) -> None:
        colours, table = theme.current(), self._play.table
        card = QRectF(box).adjusted(0, 0, -theme.TIGHT, 0)
        is_gone = row.creature and _is_gone(table.creature(row.creature))
        painter.setOpacity(0.5 if is_gone else 1)
        drawing.draw_box(painter, card, colours.raised)

        width = box.width() - _MARGINS
        band = self._monsters_band(card.height()) if row.creature else card.height() - 26
        drawing.draw_box(painter, QRectF(card.x(), card.y(), card.width(), band), row.art.colour)
        draw_words(
            painter,
            QRectF(card.x() + 3, card.y() + 2, card.width() - 6, 30),
            row.name,
            Type.STRONG if _takes(row.name, Type.STRONG, width, 2) else Type.SMALL,
            row.art.ink,
        )
        icon = square_at(card.center().x(), card.y() + band / 2 + 14, min(64, band - 36))
        draw_icon(painter, icon, row.art.icon, row.art.ink)
        if row.level:
            badge = square_at(card.right() - 13, card.y() + band - 13, 18)
            drawing.draw_box(painter, badge, row.art.ink, radius=9)
            drawing.draw_text(
                painter, badge, str(row.level), Type.SMALL, row.art.colour, drawing.CENTRE
            )
        painter.setOpacity(1)

        line = QRectF(card.x() + 4, card.y() + band + 4, card.width() - 8, 18)
        drawing.draw_text(painter, line, row.line, Type.SMALL, colours.text, drawing.CENTRE)
        if row.points:
            draw_all_points(painter, QRectF(line.x(), line.bottom(), line.width(), 23), row.points)
            mark = QRectF(card.x() + 3, card.y() + band + _FIGURES_HEIGHT + 2, width, _MARK_LINE)
            for words in wrapped(row.state, Type.SMALL, width):
                drawing.draw_text(painter, mark, words, Type.SMALL, colours.muted, drawing.CENTRE)
                mark.translate(0, _MARK_LINE)
        if is_lit and row.creature:
            draw_edge(painter, card, colours.danger)

    def _monsters_band(self, height: float) -> float:
        """The height of every monster's picture, which gives way to the longest list of traits."""
        lines = max(
            len(wrapped(row.state, Type.SMALL, self.size_of(row).width() - _MARGINS))
            for row in self.rows
        )
        return min(_BAND, height - _FIGURES_HEIGHT - lines * _MARK_LINE - theme.TIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints the cards, and a single card's text beside it."""
        super().paintEvent(event)
        if len(self.rows) > 1:
            return
        if self.room_rules:
            self._paint_room_rules()
            return

        told = (
            self.words_of(self.rows[0])[1:]
            if self.rows
            else [tr("A room with an E draws an event, and it is shown here.")]
        )
        box = (
            self.viewport().rect().adjusted(_WIDEST * len(self.rows) + theme.GAP, 0, -theme.GAP, 0)
        )
        with drawing.smooth_painter(self.viewport()) as painter:
            painter.setPen(theme.current().text if self.rows else theme.current().muted)
            align = drawing.LEFT if self.rows else drawing.CENTRE
            painter.drawText(box, align | Qt.TextFlag.TextWordWrap, "\n".join(told))

    def _paint_room_rules(self) -> None:
        """Paints each room's name over its rules, in a column of its own."""
        colours, step = theme.current(), self.viewport().width() / len(self.room_rules)
        style, height = (
            (Type.BODY, _LINE) if len(self.room_rules) == 1 else (Type.SMALL, _SMALL_LINE)
        )
        with drawing.smooth_painter(self.viewport()) as painter:
            for place, (title, *rules) in enumerate(self.room_rules):
                line = QRectF(place * step + theme.GAP, 2, step - 2 * theme.GAP, _LINE)
                drawing.draw_text(painter, line, title, Type.STRONG, colours.text)
                line.translate(0, 2)
                for rule in rules:
                    line.translate(0, theme.TIGHT)
                    for words in wrapped(rule, style, line.width()):
                        line.translate(0, height)
                        drawing.draw_text(painter, line, words, style, colours.muted)


def _fits(row: Drawn, width: float) -> bool:
    """Whether a card's name and traits can be written whole in some width."""
    return _takes(row.name, Type.SMALL, width, 2) and _takes(
        row.state, Type.SMALL, width, _MOST_MARK_LINES
    )


def _takes(text: str, style: Type, width: float, most_lines: int) -> bool:
    lines = wrapped(text, style, width)
    return len(lines) <= most_lines and all(
        drawing.text_width(line, style) <= width for line in lines
    )


def _is_gone(monster: Creature) -> bool:
    return monster.is_dead or monster.fled
