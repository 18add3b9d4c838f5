"""Asks before importing campaigns that were opened from outside gmtool."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gmtool.core.messages import first_few
from gmtool.core.translation import tr
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import Elided, hint
from gmtool.gui.widgets.layouts import STRETCH, row

_NAMES_SHOWN = 3


def file_names(paths: Sequence[Path]) -> str:
    return str(first_few([path.name or str(path) for path in paths], _NAMES_SHOWN))


class ImportOffer(Dialog):
    """Names the exports of campaigns. It is accepted if the GM wants them imported."""

    def __init__(self, parent: QWidget, paths: Sequence[Path]) -> None:
        super().__init__(parent, tr("Import"))
        accept = Button(tr("Import"), self.accept, primary=True)
        self.lay_out(
            Elided(file_names(paths), Type.STRONG),
            hint(tr("A campaign is added beside yours. If you have it already, you get a copy.")),
            row(STRETCH, Button(tr("Cancel"), self.reject, shown_key="Esc"), accept),
        )
        self.setMinimumWidth(480)
        accept.setFocus()
