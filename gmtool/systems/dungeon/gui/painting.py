"""Painting functions that cards, tokens and hero panels share."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from gmtool.core.art import icons
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.systems.dungeon.gui.looks import Art, score_colour
from gmtool.systems.dungeon.rules.terms import Score
from gmtool.systems.dungeon.wording import short

_MOST_PIPS = 12
_PIPS_HEIGHT = 5


def draw_icon(painter: QPainter, box: QRectF, icon: str | QPixmap, ink: str) -> None:
    """Paints a bundled icon, a picture, or a character such as ♥."""
    if isinstance(icon, QPixmap):
        drawing.draw_avatar(painter, box, icon, ink)
    elif icons.icon_path(icon):
        ratio = round(painter.deviceTransform().m11(), 2)
        painter.drawPixmap(
            box.topLeft(), drawing.icon_pixmap(icon, round(box.height()), ink, ratio)
        )
    else:
        drawing.draw_text(painter, box, icon, Type.TITLE, ink, drawing.CENTRE)


def square_at(x: float, y: float, side: float) -> QRectF:
    """Returns a square centred on a point."""
    return QRectF(round(x - side / 2), round(y - side / 2), side, side)


def draw_token(painter: QPainter, box: QRectF, art: Art, ring: str = "") -> None:
    painter.setPen(QPen(QColor(ring), 2) if ring else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(art.colour))
    painter.drawEllipse(box)

    middle = box.center()
    draw_icon(
        painter, square_at(middle.x(), middle.y(), round(box.height() * 0.72)), art.icon, art.ink
    )


def draw_words(painter: QPainter, box: QRectF, text: str, style: Type, ink: str) -> None:
    """Paints centred text, on two lines if it does not fit on one."""
    words = text.split()
    if len(words) < 2 or drawing.text_width(text, style) <= box.width():
        drawing.draw_text(painter, box, text, style, ink, drawing.CENTRE)
        return

    splits = ((" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words)))
    halves = min(splits, key=lambda pair: max(map(len, pair)))
    step = style.font.pixelSize() / 2
    for shift, half in zip((-step, step), halves, strict=True):
        drawing.draw_text(painter, box.translated(0, shift), half, style, ink, drawing.CENTRE)


def draw_event_mark(painter: QPainter, badge: QRectF, art: Art) -> None:
    drawing.draw_box(painter, badge, art.ink, radius=9)
    drawing.draw_text(painter, badge, "E", Type.STRONG, art.colour, drawing.CENTRE)


def wrapped(text: str, style: Type, width: float) -> list[str]:
    """Breaks text into lines that fit a width."""
    lines: list[str] = []
    for piece in text.split():
        if lines and drawing.text_width(f"{lines[-1]} {piece}", style) <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def draw_points(painter: QPainter, box: QRectF, score: Score, left: int, full: int) -> None:
    """Paints a score's name and its points left, over a pip for each point."""
    colours, line = theme.current(), box.adjusted(0, 0, 0, -_PIPS_HEIGHT - 1)
    room = line.adjusted(0, 1, -drawing.text_width(str(left), Type.STRONG), 0)
    taken = drawing.draw_text(painter, room, str(short(score)), Type.SMALL, colours.muted)
    line.adjust(taken + 3, 0, theme.GAP, 0)
    drawing.draw_text(painter, line, str(left), Type.STRONG, colours.text)

    bar = QRectF(box.x(), box.bottom() - _PIPS_HEIGHT, box.width(), _PIPS_HEIGHT)
    pips = max(1, min(full, _MOST_PIPS))
    drawing.draw_meter(painter, bar, left / max(1, full), pips, score_colour(score))


def draw_all_points(
    painter: QPainter, box: QRectF, points: Mapping[Score, tuple[int, int]]
) -> None:
    step = (box.width() + theme.GAP) / len(points)
    for place, (score, (left, full)) in enumerate(points.items()):
        part = QRectF(box.x() + place * step, box.y(), step - theme.GAP, box.height())
        draw_points(painter, part, score, left, full)


def draw_edge(painter: QPainter, box: QRectF, colour: str, *, dashed: bool = False) -> None:
    painter.setPen(
        QPen(QColor(colour), 2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    )
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), theme.RADIUS, theme.RADIUS)
