"""The welcome page, shown while there is no campaign."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmtool.core.system import Systems
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.app_icon import logo
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Pressable, TileButton
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, column, holder, row


class Welcome(QWidget):
    """Offers to open a sample campaign, start a new one, import one or restore a backup."""

    def __init__(
        self,
        systems: Systems,
        open_sample: Callable[[str], object],
        create: Callable[[], object],
        open_file: Callable[[], object],
        show_backups: Callable[[], object],
    ) -> None:
        super().__init__()
        first, *others = systems.with_samples()
        self.sample = TileButton(
            "crossed-swords",
            tr("Try the sample campaign"),
            tr("Four characters, a dozen adversaries, and a fight that is ready to run."),
            partial(open_sample, first.id),
        )
        self.other_samples = [
            TileButton(
                other.icon,
                tr("Try {game}", game=other.name),
                tr(other.blurb),
                partial(open_sample, other.id),
            )
            for other in others
        ]
        self.own = TileButton(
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
            logo(72),
            label("gmtool", Type.BANNER),
            STRETCH,
            spacing=theme.MARGIN,
        )

        links = (
            Pressable(tr("Import a campaign…"), open_file, "link"),
            Pressable(tr("Restore a backup…"), show_backups, "link"),
        )

        middle = holder(
            column(
                title,
                motto,
                self.sample,
                *self.other_samples,
                self.own,
                row(STRETCH, *links, STRETCH, spacing=theme.MARGIN),
                spacing=theme.MARGIN,
            )
        )
        middle.setFixedWidth(560)
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))
