"""The items on the map: room cards with their tokens, and the empty spots where one can be laid."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.systems.dungeon.gui.looks import Art, card_art, creature_art
from gmtool.systems.dungeon.gui.painting import (
    draw_edge,
    draw_icon,
    draw_token,
    draw_words,
    square_at,
)
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.rules.box import KEY_ICON
from gmtool.systems.dungeon.rules.play.exploring import features_left
from gmtool.systems.dungeon.rules.play.moves import Kind
from gmtool.systems.dungeon.rules.state import Creature, Spot
from gmtool.systems.dungeon.rules.terms import Feature

SIDE, PITCH = 104, 114

_BOX = QRectF(-SIDE / 2, -SIDE / 2, SIDE, SIDE)
_TOKEN, _MARK = 30, 16
_MARKS = {
    Feature.KEY: KEY_ICON,
    Feature.DARK: "moon",
    Feature.TRAP: "wolf-trap",
    Feature.PIT: "hole",
    Feature.SECRET_DOOR: "secret-door",
}


class Token(NamedTuple):
    """How a hero or an ally is drawn on a room: its art, its ring, and whether it is dimmed."""

    art: Art
    ring: str
    is_down: bool


class Tile(NamedTuple):
    """Everything needed to paint one spot of the map. A tile with no `art` is an empty spot."""

    name: str = ""
    art: Art | None = None
    features: tuple[Feature, ...] = ()
    is_explored: bool = False
    has_key: bool = False
    tokens: tuple[Token, ...] = ()
    edge: str = ""


def tiles_of(play: Play) -> dict[Spot, Tile]:
    table, colours, targets = play.table, theme.current(), play.targets()
    state = table.state
    tiles = {spot: Tile(edge=colours.accent_text) for spot in targets}

    for number, room in enumerate(state.rooms):
        card, move = table.room_card(number), targets.get(room.spot)
        edge = colours.accent_text if move and move.kind is not Kind.WALK else ""
        if (state.monsters and state.monsters[0].room == number) or (
            state.fight and state.fight.room == number
        ):
            edge = colours.danger

        present = (
            creature
            for creature in table.creatures()
            if creature.room == number and not creature.is_dead
        )
        tokens = tuple(
            _token(play, creature) for creature in present if creature.hero_class or creature.master
        )
        art, features = (
            card_art(play.campaign, card, "dungeon-gate"),
            tuple(features_left(table, number)),
        )
        tiles[room.spot] = Tile(card.name, art, features, room.resolved, room.has_key, tokens, edge)
    return tiles


def _token(play: Play, creature: Creature) -> Token:
    is_up = creature is (play.actor or play.table.active)
    ring = theme.ON_CARDS.accent if is_up else theme.ON_CARDS.text
    return Token(
        creature_art(play.campaign, play.table, creature),
        ring,
        creature.life == 0 or creature.asleep,
    )


class TileItem(QGraphicsItem):
    """The graphics item that paints one `Tile`."""

    def __init__(self, spot: Spot) -> None:
        super().__init__()
        self.tile = Tile()
        self.setPos(spot[0] * PITCH, spot[1] * PITCH)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_tile(self, tile: Tile) -> None:
        if tile != self.tile:
            self.tile = tile
            self.update()

    def boundingRect(self) -> QRectF:
        return _BOX

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        tile = self.tile
        if tile.art is None:
            _paint_free_side(painter, tile.edge)
            return

        drawing.draw_box(painter, _BOX, tile.art.colour)
        if not tile.is_explored:
            painter.setBrush(
                QBrush(theme.tint(theme.ON_CARDS.window, 0.45), Qt.BrushStyle.BDiagPattern)
            )
            painter.drawRoundedRect(_BOX, theme.RADIUS, theme.RADIUS)

        painter.setOpacity(0.3 if tile.tokens else 1)
        draw_icon(painter, square_at(0, 14, 50), tile.art.icon, tile.art.ink)
        painter.setOpacity(1)
        draw_words(
            painter,
            QRectF(-SIDE / 2 + 4, -SIDE / 2 + 3, SIDE - 8, 32),
            tile.name,
            Type.STRONG,
            tile.art.ink,
        )

        _paint_tokens(painter, tile.tokens)
        _paint_marks(painter, tile, tile.art)
        if tile.edge:
            draw_edge(painter, _BOX, tile.edge)


def _paint_free_side(painter: QPainter, colour: str) -> None:
    box = _BOX.adjusted(6, 6, -6, -6)
    drawing.draw_box(painter, box, theme.tint(colour, 0.08))
    draw_edge(painter, box, colour, dashed=True)
    drawing.draw_text(painter, box, "+", Type.TITLE, colour, drawing.CENTRE)


def _paint_marks(painter: QPainter, tile: Tile, art: Art) -> None:
    """Paints a room's feature icons up its left edge, and its event mark "E" in the corner."""
    corner = SIDE / 2 - 13
    marks = [
        icon
        for feature, icon in _MARKS.items()
        if feature in tile.features or (feature is Feature.KEY and tile.has_key)
    ]
    for place, icon in enumerate(marks):
        draw_icon(painter, square_at(-corner, corner - place * (_MARK + 1), _MARK), icon, art.ink)

    if Feature.EVENT in tile.features:
        badge = square_at(corner, corner, 18)
        drawing.draw_box(painter, badge, art.ink, radius=9)
        drawing.draw_text(painter, badge, "E", Type.STRONG, art.colour, drawing.CENTRE)


def _paint_tokens(painter: QPainter, tokens: Sequence[Token]) -> None:
    """Paints a room's tokens. More than three take two rows, and overlap if they must."""
    half = (len(tokens) + 1) // 2
    rows = {10: tokens} if len(tokens) <= 3 else {0: tokens[:half], 29: tokens[half:]}
    for y, row in rows.items():
        step = min(_TOKEN + 2, (SIDE - _TOKEN - 8) / max(1, len(row) - 1))
        for place, token in enumerate(row):
            painter.setOpacity(0.5 if token.is_down else 1)
            x = (place - (len(row) - 1) / 2) * step
            draw_token(painter, square_at(x, y, _TOKEN), token.art, token.ring)
    painter.setOpacity(1)
