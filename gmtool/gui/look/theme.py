"""The window’s only source of colours, spacing and fonts."""

from enum import Enum
from functools import cache

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor, QFont, QFontDatabase

from gmtool.core.art.colours import DARK, LIGHT, Theme
from gmtool.core.paths import bundled

SANS, SERIF, FALLBACK = "Source Sans 3", "Source Serif 4", "DejaVu Sans"

TIGHT, SNUG, GAP, PAD, MARGIN = 4, 6, 8, 12, 16
SMALL_RADIUS, RADIUS = 6, 8
SIDEBAR_WIDTH = 180
SIDE_COLUMN_WIDTH = 420


ON_CARDS = DARK
"""The theme for drawing on cards and map tiles, which are dark in either theme."""


def current() -> Theme:
    """The running application's theme."""
    application = QCoreApplication.instance()
    return LIGHT if application and application.property("light") else DARK


def tint(colour: str, strength: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(strength)
    return tinted


class Type(Enum):
    """The text styles. Each is a font family, a size in pixels and a weight."""

    BODY = (SANS, 14, QFont.Weight.Normal)
    STRONG = (SANS, 14, QFont.Weight.DemiBold)
    NAME = (SANS, 15, QFont.Weight.DemiBold)
    LARGE = (SANS, 17, QFont.Weight.Normal)
    SMALL = (SANS, 12, QFont.Weight.Normal)
    CAPTION = (SANS, 11, QFont.Weight.DemiBold)
    HEADING = (SERIF, 17, QFont.Weight.Bold)
    TITLE = (SERIF, 23, QFont.Weight.Bold)
    BANNER = (SERIF, 40, QFont.Weight.Bold)

    @property
    def font(self) -> QFont:
        """The style's font. It is shared, so copy it before changing it."""
        return _font(self)


@cache
def _font(style: Type) -> QFont:
    family, size, weight = style.value
    font = QFont([family, SANS, FALLBACK], weight=weight)
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    if style is Type.CAPTION:
        font.setCapitalization(QFont.Capitalization.AllUppercase)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.9)
    return font


@cache
def load_fonts() -> None:
    for path in sorted(bundled("resources", "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))
