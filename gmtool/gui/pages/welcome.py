"""What the window shows while there is no campaign."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import Card
from gmtool.gui.widgets.labels import Avatar, label
from gmtool.gui.widgets.layouts import STRETCH, column, holder, row


class Welcome(QWidget):
    def __init__(self, open_sample: Callable[[], object], create: Callable[[], object]) -> None:
        super().__init__()
        self.sample = Card(
            "crossed-swords",
            tr("Try the sample campaign"),
            tr("Four characters, a dozen adversaries, and a fight that is ready to run."),
            open_sample,
        )
        self.own = Card(
            "quill-ink",
            tr("Start your own campaign"),
            tr("Choose a game and give it a name. Then import the adversaries that you have."),
            create,
        )
        self.setFocusProxy(self.sample)

        motto = label(
            tr("Prepare, run and print your games. It all saves itself, offline."),
            Type.LARGE,
            "muted",
            wrap=True,
        )
        motto.setAlignment(Qt.AlignmentFlag.AlignCenter)
        title = row(
            STRETCH,
            Avatar("rolling-dices", 72, theme.current().accent_text),
            label("gmtool", Type.BANNER),
            STRETCH,
            spacing=theme.MARGIN,
        )

        middle = holder(column(title, motto, self.sample, self.own, spacing=theme.MARGIN))
        middle.setFixedWidth(560)
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))
