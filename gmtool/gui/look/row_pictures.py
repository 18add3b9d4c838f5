"""Keeps what a list's rows looked like, since a step changes few of them."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import (
    QPainter,
    QPixmap,
)

from gmtool.gui.look import theme
from gmtool.gui.look.drawing import smooth_painter

_PICTURES_KEPT = 64


class RowPictures:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, QPixmap]] = {}

    def draw(
        self,
        painter: QPainter,
        box: QRect,
        key: str,
        content: object,
        paint: Callable[[QPainter, QRectF], None],
    ) -> None:
        """Paints afresh only if the `content` or the size under this key is another."""
        ratio = painter.device().devicePixelRatioF()
        state = (box.size(), ratio, content)
        known, picture = self._kept.pop(key, (None, QPixmap()))
        if known != state:
            picture = QPixmap(box.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.current().window)
            with smooth_painter(picture) as own:
                paint(own, QRectF(0, 0, box.width(), box.height()))

        self._kept[key] = state, picture
        if len(self._kept) > _PICTURES_KEPT:
            del self._kept[next(iter(self._kept))]
        painter.drawPixmap(box.topLeft(), picture)
