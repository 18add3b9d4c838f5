"""Labels. They always show their text literally, whatever a user typed into it."""

import html

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QVBoxLayout, QWidget

from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.layouts import column


def label(text: str = "", style: Type = Type.BODY, role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(style.font)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def caption(text: str) -> QLabel:
    return label(text, Type.CAPTION, "muted")


def hint(text: str = "") -> QLabel:
    return label(text, Type.SMALL, "muted", wrap=True)


def captioned(text: str, field: QWidget) -> QVBoxLayout:
    """Lays out a field under a label, which also becomes its name for screen readers."""
    field.setAccessibleName(text)
    return column(label(text, Type.SMALL, "muted"), field, spacing=2)


def tooltip(text: str) -> str:
    """Escapes text for a tooltip, since Qt would otherwise guess whether it is HTML."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def menu_text(text: str) -> str:
    """Escapes the ampersands in a text, which menus and buttons read as the mark of a shortcut."""
    return text.replace("&", "&&")


class Elided(QWidget):
    """A one-line label that ends in an ellipsis when its text does not fit."""

    def __init__(
        self, text: str = "", style: Type = Type.BODY, *, muted: bool = False, colour: str = ""
    ) -> None:
        super().__init__()
        colours = theme.current()
        self._text, self._style = "", style
        self._colour = colour or (colours.muted if muted else colours.text)
        self.setFont(style.font)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def text(self) -> str:
        return self._text

    def set_style(self, style: Type) -> None:
        self._style = style
        self.update()

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.setToolTip(tooltip(text))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        width = drawing.text_width(self._text, self._style)
        return QSize(int(width) + 2, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(60, 999))

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.smooth_painter(self) as painter:
            drawing.draw_text(painter, QRectF(self.rect()), self._text, self._style, self._colour)


class Avatar(QWidget):
    """An icon on a disc, or a portrait cropped to a disc."""

    def __init__(self, icon: str | QPixmap, size: int, colour: str = "") -> None:
        super().__init__()
        self._icon, self._colour = icon, colour or theme.current().text
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.smooth_painter(self) as painter:
            drawing.draw_avatar(painter, QRectF(self.rect()), self._icon, self._colour)
