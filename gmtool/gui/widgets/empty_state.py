"""The placeholder that an empty page shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.labels import Avatar, label
from gmtool.gui.widgets.layouts import STRETCH, Item, column, row


class EmptyState(QWidget):
    """An icon, a title, a line on what the page is for, and buttons for the first steps."""

    def __init__(self, icon: str, title: str, text: str, *steps: Item) -> None:
        super().__init__()
        words = label(text, role="muted", wrap=True)
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words.setFixedWidth(420)

        avatar = Avatar(icon, 84, theme.current().accent_text)
        parts = ((avatar,), (label(title, Type.TITLE),), (words,), steps)
        centred = (row(STRETCH, *items, STRETCH) for items in parts)
        self.setLayout(column(STRETCH, *centred, STRETCH, spacing=theme.PAD))
