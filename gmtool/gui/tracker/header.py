"""The header of a tracker."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import UndoButton
from gmtool.gui.widgets.buttons import bind, small_button
from gmtool.gui.widgets.labels import Elided, label
from gmtool.gui.widgets.layouts import STRETCH, row

_CHIP_HEIGHT = 20


class TrackerHeader(QWidget):
    """A row with the back button, the game's name and status, Undo and the tracker's buttons."""

    def __init__(
        self, campaign: OpenCampaign, way_back: str, go_back: Callable[[], object], *tools: QWidget
    ) -> None:
        super().__init__()
        back = small_button("‹", way_back, go_back)
        back.setFont(Type.TITLE.font)
        bind(self, "Alt+Left", go_back, name=way_back)

        self.title, self.status = Elided(style=Type.TITLE), label("", Type.SMALL, "chip")
        self.status.setFixedHeight(_CHIP_HEIGHT)
        self.aside = Elided(style=Type.SMALL, muted=True)
        self.setLayout(
            row(back, self.title, self.status, self.aside, STRETCH, UndoButton(campaign), *tools)
        )
