"""The line over a tracker: the way back, what is being played, and the ways to show it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.page import UndoButton
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import Button, bind, small_button
from gmtool.gui.widgets.labels import Elided, label
from gmtool.gui.widgets.layouts import STRETCH, row


class TrackerHeader(QWidget):
    left = Signal()
    showing = Signal()
    posting = Signal()

    def __init__(self, session: Session, way_back: str, next_button: Button) -> None:
        super().__init__()
        back = small_button("‹", way_back, self.left.emit)
        back.setFont(Type.TITLE.font)
        self.title, self.status = Elided(style=Type.TITLE), label("", Type.SMALL, "chip")
        self.status.setFixedHeight(20)

        screen = Button(tr("Player screen"), self.showing.emit, key="F5")
        post = Button(tr("Post"), self.posting.emit, key="F")
        self.setLayout(
            row(
                back,
                self.title,
                self.status,
                STRETCH,
                UndoButton(session),
                screen,
                post,
                next_button,
            )
        )
        bind(self, "Alt+Left", self.left.emit, name=way_back)
