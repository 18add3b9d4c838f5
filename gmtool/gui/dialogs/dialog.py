"""What the dialogs share: a title, the theme's spacing, and file choosers that do not block."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from gmtool.core.translation import tr
from gmtool.files.naming import safe_name
from gmtool.gui import theme
from gmtool.gui.preferences import Preferences
from gmtool.gui.theme import Type
from gmtool.gui.widgets.labels import Elided
from gmtool.gui.widgets.layouts import Item, column


class Dialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, *items: Item) -> None:
        title = Elided(self.windowTitle(), Type.TITLE)
        self.setLayout(column(title, *items, spacing=theme.PAD, margin=theme.MARGIN + theme.TIGHT))


def file_chooser(
    parent: QWidget, title: str, preferences: Preferences, on_chosen: Callable[[list[Path]], object]
) -> QFileDialog:
    """Starts in the folder that was last used. The caller sets its mode, and opens it."""
    chooser = QFileDialog(parent, title, preferences.get("folder", str(Path.home())))
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def finish() -> None:
        paths = [Path(name) for name in chooser.selectedFiles()]
        preferences.set("folder", str(paths[0].parent))
        on_chosen(paths)

    chooser.accepted.connect(finish)
    return chooser


def choose_spreadsheet(
    parent: QWidget,
    preferences: Preferences,
    on_chosen: Callable[[list[Path]], object],
    name: str = "",
) -> None:
    """Asks where to write one."""
    chooser = file_chooser(parent, tr("Export"), preferences, on_chosen)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setNameFilters(["XLSX (*.xlsx)", "CSV (*.csv)"])
    chooser.setDefaultSuffix("xlsx")
    chooser.filterSelected.connect(lambda kind: chooser.setDefaultSuffix(kind.split()[0].lower()))
    if name:
        chooser.selectFile(safe_name(name).replace(".", " "))
    chooser.open()
