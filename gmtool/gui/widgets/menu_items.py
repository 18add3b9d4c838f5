"""Adds items to menus, with their shortcuts."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from gmtool.gui.keys import Standard, key_name, sequences
from gmtool.gui.widgets.labels import menu_text


def add_item(
    menu: QMenu,
    text: str,
    on_choose: Callable[[], object],
    *keys: str | Standard,
    checked: bool | None = None,
    role: QAction.MenuRole = QAction.MenuRole.NoRole,
    command: str = "",
) -> QAction:
    """Adds an item to a menu. With a `role`, macOS moves it to the application's own menu."""
    item = menu.addAction(menu_text(text))
    item.triggered.connect(lambda: on_choose())
    item.setMenuRole(role)
    item.setObjectName(command)
    item.setCheckable(checked is not None)
    item.setChecked(bool(checked))
    item.setShortcuts(sequences(*keys))
    return item


def with_key(text: str, key: str) -> str:
    """Adds a key's name to a menu item's text, for a shortcut that is bound elsewhere."""
    return f"{text}\t{key_name(key)}"
