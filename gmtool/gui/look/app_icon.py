"""The application's own icon."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel

from gmtool.core.paths import bundled
from gmtool.gui.look import drawing
from gmtool.gui.widgets.labels import label

_SIZES = (16, 32, 48, 128)


def icon_image(size: int) -> QImage:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with drawing.smooth_painter(image) as painter:
        QSvgRenderer(str(bundled("resources", "icons", "gmtool.svg"))).render(painter)
    return image


def window_icon() -> QIcon:
    icon = QIcon()
    for size in _SIZES:
        icon.addPixmap(QPixmap.fromImage(icon_image(size)))
    return icon


def logo(size: int) -> QLabel:
    shown = label()
    ratio = shown.devicePixelRatioF()
    picture = QPixmap.fromImage(icon_image(round(size * ratio)))
    picture.setDevicePixelRatio(ratio)
    shown.setPixmap(picture)
    return shown
