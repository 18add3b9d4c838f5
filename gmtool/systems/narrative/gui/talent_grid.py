"""Talents or upgrades as tiles in a grid, with links between them: a tree, or a pyramid."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS
from gmtool.gui.widgets.labels import tooltip
from gmtool.systems.narrative.rules.characters.careers import COLUMNS, Link, Spot
from gmtool.systems.narrative.rules.characters.powers.power_trees import PowerTree, squares
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.text.talents import explanation

_ACROSS, _DOWN = 14, 11
_LINK = 3
_TALL, _SHORT = 58, 24
_LINE = 17
_STEPS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class Standing(Enum):
    """The state of a talent's tile, which decides its colours."""

    PLAIN = auto()
    OWNED = auto()
    PASSED = auto()
    OPEN = auto()
    SHUT = auto()
    VACANT = auto()


class Tile(NamedTuple):
    """The text and state of one tile in a talent grid."""

    title: str
    note: str = ""
    standing: Standing = Standing.PLAIN
    advice: str = ""
    tip: str = ""
    is_a_gain: bool = True
    span: int = 1
    """How many columns it covers."""


def box_tiles(tree: PowerTree) -> dict[Spot, Tile]:
    """The tiles of a power that nobody is buying."""
    return {
        spot: Tile(box.name, tr("{xp} XP", xp=box.cost), span=box.span)
        for spot, box in tree.boxes.items()
    }


def with_rules(tile: Tile, talent: Talent, rule_set: str) -> Tile:
    """A talent's tile, saying how it is played, and with its rules in its tooltip."""
    told = str(explanation(talent, rule_set, None if talent.rank else 1))
    return tile._replace(
        note=f"{tile.note} · {talent.automation.label}",
        tip="\n".join(filter(None, (tile.title, told, tile.tip))),
    )


class TalentGrid(QWidget):
    """A grid of talent tiles. A click or an arrow selects, Enter activates, and Del clears."""

    selected = Signal(object)
    activated = Signal(object)
    cleared = Signal(object)
    pushed = Signal(object)
    """Carries the step of an arrow that was pressed with Shift."""

    def __init__(self, name: str, *, compact: bool = False, columns: int = COLUMNS) -> None:
        super().__init__()
        self.tiles: Mapping[Spot, Tile] = {}
        self.current: Spot = (0, 0)
        self._links: Sequence[Link] = ()
        self._covering: dict[Spot, Spot] = {}
        self._top_row = 0
        self._column = 0
        """The column that Up and Down keep to, through tiles that are wider."""
        self._height, self._down = (_SHORT, theme.TIGHT) if compact else (_TALL, _DOWN)
        self._least_columns = self._columns = columns
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_tiles(self, tiles: Mapping[Spot, Tile], links: Sequence[Link] = ()) -> None:
        """Shows tiles, each by its first square, and links between neighbouring squares."""
        self.tiles, self._links = tiles, links
        self._covering = {
            square: spot for spot, tile in tiles.items() for square in squares(spot, tile.span)
        }
        self._top_row = min([0, *(row for row, _ in tiles)])
        rows = 1 + max((row for row, _ in tiles), default=0) - self._top_row
        self._columns = max([self._least_columns, *(1 + across for _, across in self._covering)])
        self.setFixedHeight(rows * (self._height + self._down) - self._down + 2)
        self.current = self._covering.get(self.current) or min(tiles, default=(0, 0))
        self.update()

    def box(self, spot: Spot) -> QRectF:
        return self._area(spot, self.tiles[spot].span if spot in self.tiles else 1)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            spot = self._at(QPointF(event.pos()))
            tile = None if spot is None else self.tiles[spot]
            QToolTip.showText(
                event.globalPos(), tooltip(tile.tip or tile.title) if tile else "", self
            )
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (spot := self._at(event.position())) is not None:
            self._select(spot)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (spot := self._at(event.position())) is not None:
            self._select(spot)
            self.activated.emit(spot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pushed.emit(_STEPS[key])
        elif key in _STEPS:
            self._step(*_STEPS[key])
        elif key in ENTER_KEYS and self.tiles:
            self.activated.emit(self.current)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.tiles:
            self.cleared.emit(self.current)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with drawing.smooth_painter(self) as painter:
            for ends in self._links:
                standings = {self.tiles[self._covering[end]].standing for end in ends}
                is_held = standings <= {Standing.OWNED, Standing.PASSED}
                pen = QPen(QColor(colours.accent if is_held else colours.muted), _LINK)
                painter.setPen(pen)
                painter.drawLine(self._area(ends[0]).center(), self._area(ends[1]).center())
            for spot, tile in self.tiles.items():
                self._draw(painter, self.box(spot), tile, is_current=spot == self.current)

    def _draw(self, painter: QPainter, box: QRectF, tile: Tile, *, is_current: bool) -> None:
        colours = theme.current()
        looks: dict[Standing, tuple[str | QColor, str, str]] = {
            Standing.PLAIN: (colours.raised, "", colours.text),
            Standing.OWNED: (theme.tint(colours.accent, 0.22), colours.accent, colours.text),
            Standing.PASSED: (theme.tint(colours.accent, 0.08), colours.accent, colours.text),
            Standing.OPEN: (colours.raised, colours.muted, colours.text),
            Standing.SHUT: (colours.window, colours.raised, colours.muted),
            Standing.VACANT: (colours.panel, colours.border, colours.muted),
        }
        fill, edge, ink = looks[tile.standing]
        drawing.draw_box(painter, box, colours.panel, radius=theme.SMALL_RADIUS)
        drawing.draw_box(painter, box, fill, edge, radius=theme.SMALL_RADIUS)
        if is_current and (self.hasFocus() or self._height == _TALL):
            painter.setPen(QPen(QColor(colours.calm if self.hasFocus() else colours.text), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, 6, 6)

        inner = box.adjusted(theme.GAP, 2, -theme.GAP, -2)
        if self._height == _SHORT:
            drawing.draw_text(painter, inner, tile.title, Type.SMALL, ink)
            return

        texts = [(tile.title, Type.STRONG, ink), (tile.note, Type.SMALL, colours.muted)]
        texts += (
            [(tile.advice, Type.SMALL, colours.good if tile.is_a_gain else colours.muted)]
            if tile.advice
            else []
        )
        top = inner.center().y() - len(texts) * _LINE / 2
        for index, (text, style, colour) in enumerate(texts):
            drawing.draw_text(
                painter,
                QRectF(inner.x(), top + index * _LINE, inner.width(), _LINE),
                text,
                style,
                colour,
            )

    def _area(self, square: Spot, span: int = 1) -> QRectF:
        step = (self.width() - 2 + _ACROSS) / self._columns
        top = 1 + (square[0] - self._top_row) * (self._height + self._down)
        return QRectF(1 + square[1] * step, top, span * step - _ACROSS, self._height)

    def _step(self, down: int, across: int) -> None:
        """Selects the nearest tile in a direction. In a pyramid, a column is a list of its own."""
        row, first = self.current
        is_within = self._covering.get((row, self._column)) == self.current
        column = self._column if is_within else first

        if self._height == _SHORT:
            beside = [spot for spot in self.tiles if spot[1] == first + across]
            ahead = [spot for spot in beside if across or spot[0] == row + down]
        elif across:
            ahead = [
                spot for spot in self.tiles if spot[0] == row and (spot[1] - first) * across > 0
            ]
        else:
            ahead = [square for square in self._covering if (square[0] - row) * down > 0]

        if ahead:
            square = min(ahead, key=lambda spot: (abs(spot[0] - row), abs(spot[1] - column)))
            self._column = square[1]
            self._select(self._covering[square])

    def _at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in self.tiles if self.box(spot).contains(point)), None)

    def _select(self, spot: Spot) -> None:
        if spot in self.tiles:
            self.current = spot
            self.setAccessibleDescription(" ".join(self.tiles[spot][:2]))
            self.update()
            self.selected.emit(spot)
