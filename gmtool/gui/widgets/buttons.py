"""Buttons that show their key."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from gmtool.core.art.glyphs import Glyph
from gmtool.gui.keys import key_name, sequences
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.labels import Avatar, hint, label, menu_text, tooltip
from gmtool.gui.widgets.layouts import column, row

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ARROW_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}

_HEIGHT = 31
SIDE = 11
_GLYPH = 18


class Pressable(QPushButton):
    """A push button that a click does not focus. Once Tab has focused it, Enter presses it."""

    def __init__(
        self, text: str = "", on_click: Callable[[], object] | None = None, role: str = ""
    ) -> None:
        super().__init__(menu_text(text))
        self.setAccessibleName(text)
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if on_click is not None:
            self.clicked.connect(lambda: on_click())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


def small_button(sign: str, name: str, on_click: Callable[[], object]) -> Pressable:
    """Makes a button with a sign such as + or ×, and a name for its tooltip and screen readers."""
    button = Pressable(sign, on_click, "quiet")
    button.setAccessibleName(name)
    button.setToolTip(tooltip(name))
    return button


class Button(Pressable):
    """A button that can have a keyboard shortcut, `key`, which is shown after its text.

    `shown_key` shows a key that something else handles, as the menus do for Ctrl+Z. `command` is
    the id by which its page's `PageSpec` offers it on other pages.
    """

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        *,
        key: str = "",
        shown_key: str = "",
        primary: bool = False,
        glyph: Glyph | None = None,
        command: str = "",
    ) -> None:
        super().__init__(text, on_click, "primary" if primary else "")
        self._style = Type.STRONG if primary else Type.BODY
        self._glyph = glyph
        self.setObjectName(command)
        self.key_name = key_name(shown_key or key)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        if key:
            bind(self, key, self.click, name=text)

    def set_label(self, text: str) -> None:
        self.setText(menu_text(text))
        self.setAccessibleName(text)

    def show_key(self, key: str) -> None:
        if key_name(key) != self.key_name:
            self.key_name = key_name(key)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(round(self._extras() + self._label_width()) + 2 * SIDE, _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        ink, faint = (
            (colours.on_accent,) * 2
            if self._style is Type.STRONG
            else (colours.text, colours.muted)
        )
        if self.isChecked():
            ink = faint = colours.on_chosen
        if not self.isEnabled():
            ink = faint = colours.muted

        option = QStyleOptionButton()
        self.initStyleOption(option)
        with drawing.smooth_painter(self) as painter:
            self.style().drawControl(
                QStyle.ControlElement.CE_PushButtonBevel, option, painter, self
            )

            room = min(self._label_width(), self.width() - self._extras() - 2 * theme.TIGHT)
            x = (self.width() - room - self._extras()) / 2
            if self._glyph:
                drawing.draw_glyphs(painter, x, self.height() / 2, [self._glyph], _GLYPH, ink)
                x += _GLYPH + theme.TIGHT * bool(self.text())

            box = QRectF(x, 0, room, self.height())
            x += drawing.draw_text(painter, box, self._label(), self._style, ink) + theme.GAP
            drawing.draw_text(
                painter, QRectF(x, 0, self.width(), self.height()), self.key_name, Type.SMALL, faint
            )

    def _label(self) -> str:
        return self.text().replace("&&", "&")

    def _label_width(self) -> float:
        return drawing.text_width(self._label(), self._style)

    def _extras(self) -> float:
        key = drawing.text_width(self.key_name, Type.SMALL) + theme.GAP if self.key_name else 0
        return key + (_GLYPH + theme.TIGHT * bool(self.text()) if self._glyph else 0)


def bind(
    owner: QWidget,
    key: str,
    on_press: Callable[[], object],
    *,
    name: str = "",
    command: str = "",
    when_focused: bool = False,
) -> QShortcut:
    """Adds a shortcut that works while its owner is visible and enabled.

    A focused text field gets the key first.
    """
    shortcut = QShortcut(owner)
    # To Qt, Enter is only the key of the numeric pad.
    shortcut.setKeys(sequences(key, key.replace("Enter", "Return")))
    if when_focused:
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.setWhatsThis(name)
    shortcut.setObjectName(command)
    shortcut.setAutoRepeat(False)
    shortcut.activated.connect(on_press)
    return shortcut


def menu_button(name: str, fill: Callable[[QMenu], None], text: str = "") -> Button:
    """Makes a button, three dots by default, that opens a menu.

    `fill` refills the menu each time.
    """
    button = Button(f"{text} ▾" if text else "•••")
    button.setAccessibleName(name)
    button.setToolTip(tooltip(name))

    menu = QMenu(button)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)
    return button


class TileButton(Pressable):
    """A big button with an icon, a title and a line of explanation."""

    def __init__(
        self, icon: str, title: str, blurb: str, on_click: Callable[[], object] | None = None
    ) -> None:
        super().__init__("", on_click, "card")
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(78)

        words = column(None, label(title, Type.NAME), hint(blurb), None, spacing=0)
        avatar = Avatar(icon, 46, theme.current().accent_text)
        self.setLayout(row(avatar, (words, 1), spacing=theme.PAD, margin=theme.PAD))
