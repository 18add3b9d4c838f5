"""The dialog of keyboard shortcuts."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.look import theme
from gmtool.gui.shell.offered_commands import OfferedCommand
from gmtool.gui.tracker.keys_panel import key_table
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import caption
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, row


class KeysDialog(Dialog):
    """Lists the keyboard shortcuts of the current page and of the menus."""

    def __init__(
        self, parent: QWidget, of_page: Iterable[OfferedCommand], of_menus: Iterable[OfferedCommand]
    ) -> None:
        super().__init__(parent, tr("Keys"))
        groups = {tr("On this page"): _by_key(of_page), tr("Everywhere"): _by_key(of_menus)}
        panels = (
            (Panel(caption(title), (Scroller(key_table(keys)), 1)), 1)
            for title, keys in groups.items()
            if keys
        )
        close = Button(tr("Close"), self.accept, shown_key="Esc")
        self.lay_out((row(*panels, spacing=theme.PAD), 1), row(STRETCH, close))
        self.resize(820, 620)


def _by_key(commands: Iterable[OfferedCommand]) -> dict[str, str]:
    return {command.key: command.name for command in commands if command.key}
