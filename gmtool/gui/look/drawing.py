"""Paints glyphs, icons, chips and text for the widgets that draw themselves."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QIcon,
    QPaintDevice,
    QPainter,
    QPen,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtSvg import QSvgRenderer

from gmtool.core.art import icons
from gmtool.core.art.glyphs import INK, Glyph, GlyphSource
from gmtool.core.messages import Argument, spans
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_ONE_LINE = Qt.TextFlag.TextDontClip.value | Qt.TextFlag.TextSingleLine.value
_CHIP_HEIGHT = 18
_CHIP_PADDING = 7
_COUNT_WIDTH = 34
_LINE_GLYPH = 22
_SMALL_DIE = 30


def smooth_painter(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def _blank(size: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=1024)
def glyph_pixmap(glyph: Glyph, size: int, ink: str, ratio: float) -> QPixmap:
    """Renders a glyph from its vector shapes, at the screen's pixel ratio."""
    pixmap = _blank(size, ratio)
    with smooth_painter(pixmap) as painter:
        for shape in (shape.inked(ink) for shape in glyph.shapes):
            pen = QPen(QColor(shape.stroke or ink), max(shape.width * size, 0.9))
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen if shape.stroke else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(shape.fill) if shape.fill else Qt.BrushStyle.NoBrush)

            points = [QPointF(x * size, y * size) for x, y in shape.points]
            (painter.drawPolygon if shape.closed else painter.drawPolyline)(points)

        if glyph.numeral:
            font = QFont(Type.STRONG.font)
            font.setPixelSize(max(1, round(size * (0.42 if size > _SMALL_DIE else 0.5))))
            painter.setFont(font)
            painter.setPen(QColor(ink if glyph.numeral_colour == INK else glyph.numeral_colour))
            painter.drawText(QRectF(0, 0, size, size), CENTRE, glyph.numeral)
    return pixmap


@lru_cache(maxsize=1024)
def icon_pixmap(name: str, size: int, colour: str, ratio: float) -> QPixmap:
    pixmap = _blank(size, ratio)
    if path := icons.icon_path(name):
        svg = (
            f'<svg viewBox="0 0 {icons.SIZE} {icons.SIZE}"><path fill="{colour}" d="{path}"/></svg>'
        )
        with smooth_painter(pixmap) as painter:
            QSvgRenderer(svg.encode()).render(painter, QRectF(0, 0, size, size))
    return pixmap


def icon(name: str, size: int, colour: str, checked_colour: str = "") -> QIcon:
    made = QIcon()
    for ratio in (1, 2):
        made.addPixmap(icon_pixmap(name, size, colour, ratio))
        made.addPixmap(
            icon_pixmap(name, size, checked_colour or colour, ratio), state=QIcon.State.On
        )
    return made


def draw_glyphs(
    painter: QPainter, x: float, middle: float, glyphs: Iterable[Glyph | None], size: int, ink: str
) -> float:
    """Paints glyphs in a row, and returns the x at which the row ends."""
    ratio = round(painter.deviceTransform().m11(), 2)
    for glyph in filter(None, glyphs):
        painter.drawPixmap(
            round(x), round(middle - size / 2), glyph_pixmap(glyph, size, ink, ratio)
        )
        x += size + 1
    return x


def draw_avatar(painter: QPainter, box: QRectF, picture: str | QPixmap, colour: str) -> None:
    """Paints an icon on a disc, or a portrait cropped to a disc."""
    draw_box(painter, box, theme.current().raised, radius=box.height() / 2)
    ratio = painter.device().devicePixelRatioF()
    if isinstance(picture, QPixmap):
        painter.drawPixmap(box.topLeft(), _disc(picture, round(box.height()), ratio))
        return

    size = round(box.height() * 0.68)
    pixmap = icon_pixmap(picture, size, colour, ratio)
    painter.drawPixmap((box.center() - QPointF(size / 2, size / 2)).toPoint(), pixmap)


def _disc(picture: QPixmap, size: int, ratio: float) -> QPixmap:
    """Crops a picture to a disc. A tall one is cropped near its top, where a face usually is."""
    key, disc = f"disc {picture.cacheKey()} {size} {ratio}", QPixmap()
    if QPixmapCache.find(key, disc):
        return disc

    side = round(size * ratio)
    scaled = picture.scaled(
        side,
        side,
        Qt.AspectRatioMode.KeepAspectRatioByExpanding,
        Qt.TransformationMode.SmoothTransformation,
    )
    disc = _blank(side, 1)
    with smooth_painter(disc) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(
            scaled.copy((scaled.width() - side) // 2, (scaled.height() - side) // 6, side, side)
        )
        painter.drawEllipse(0, 0, side, side)
    disc.setDevicePixelRatio(ratio)
    QPixmapCache.insert(key, disc)
    return disc


def draw_box(
    painter: QPainter,
    box: QRectF,
    fill: str | QColor | None,
    edge: str = "",
    radius: float = theme.RADIUS,
) -> None:
    painter.setPen(QPen(QColor(edge), 1) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5) if edge else box, radius, radius)


def draw_meter(painter: QPainter, box: QRectF, share: float, parts: int, colour: str) -> None:
    """Paints a bar of `parts` segments, filled from the left up to `share`."""
    step, radius = (box.width() + 2) / parts, box.height() / 2
    for index in range(parts):
        part = QRectF(box.left() + index * step, box.top(), step - 2, box.height())
        draw_box(painter, part, theme.current().track, radius=radius)
        if (filled := min(1, round(share * parts - index, 6))) > 0:
            part.setWidth(max(3, part.width() * filled))
            draw_box(painter, part, colour, radius=radius)


@lru_cache(maxsize=4096)
def text_width(text: str, style: Type) -> float:
    return _metrics(style).horizontalAdvance(text)


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    style: Type,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
) -> float:
    """Paints one line of text, elided if it does not fit, and returns its width."""
    shown, room = text, box.width() + 1
    if text_width(text, style) > room:
        shown = _metrics(style).elidedText(text, Qt.TextElideMode.ElideRight, room)

    painter.setFont(style.font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align.value | _ONE_LINE, shown)
    return text_width(shown, style)


def chip_width(text: str) -> float:
    return text_width(text, Type.SMALL) + 2 * _CHIP_PADDING


def draw_chip(painter: QPainter, x: float, middle: float, text: str, colour: str) -> float:
    """Paints a word on a coloured pill, and returns the x at which the next one may start."""
    box = QRectF(x, middle - _CHIP_HEIGHT / 2, chip_width(text), _CHIP_HEIGHT)
    draw_box(painter, box, theme.tint(colour, 0.26), radius=_CHIP_HEIGHT / 2)
    draw_text(painter, box, text, Type.SMALL, theme.current().text, CENTRE)
    return box.right() + theme.TIGHT


def draw_chips(
    painter: QPainter, x: float, line: QRectF, chips: Sequence[tuple[str, str]]
) -> float:
    """Paints a row of chips, and returns where it ends. Those that do not fit become a count."""
    for index, (text, colour) in enumerate(chips):
        left = len(chips) - index
        if x + chip_width(text) + _COUNT_WIDTH * (left > 1) > line.right():
            draw_chip(
                painter, min(x, line.right() - _COUNT_WIDTH), line.center().y(), f"+{left}", colour
            )
            return line.right()
        x = draw_chip(painter, x, line.center().y(), text, colour)
    return x


def draw_line(painter: QPainter, box: QRectF, content: Argument, glyph: GlyphSource) -> None:
    """Paints a message on one line, with its bold text and its glyphs."""
    ink, rest = theme.current().text, QRectF(box)
    for span in spans(content):
        if span.glyphs:
            rest.setLeft(
                draw_glyphs(
                    painter,
                    rest.left(),
                    rest.center().y(),
                    map(glyph, span.glyphs),
                    _LINE_GLYPH,
                    ink,
                )
            )
        elif rest.width() > 0:
            style = Type.NAME if span.bold else Type.BODY
            rest.setLeft(rest.left() + draw_text(painter, rest, span.text, style, ink))


@lru_cache
def _metrics(style: Type) -> QFontMetricsF:
    return QFontMetricsF(style.font)
