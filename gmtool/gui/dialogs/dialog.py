"""The base class of dialogs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.labels import Elided
from gmtool.gui.widgets.layouts import Item, column


class Dialog(QDialog):
    """A dialog with a title and the theme's spacing, which deletes itself when closed."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, *items: Item) -> None:
        title = Elided(self.windowTitle(), Type.TITLE)
        self.setLayout(column(title, *items, spacing=theme.PAD, margin=theme.MARGIN + theme.TIGHT))
