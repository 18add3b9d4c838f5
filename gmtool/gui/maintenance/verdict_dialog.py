"""The dialog that shows the result of "Check and repair"."""

from PySide6.QtWidgets import QWidget

from gmtool.core.system import Systems
from gmtool.core.translation import tr
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.layouts import STRETCH, Panel, row
from gmtool.gui.widgets.rich_text import LogView
from gmtool.workspace.checking import Verdict


class VerdictDialog(Dialog):
    """Lists what the integrity check found, and what it repaired."""

    def __init__(self, parent: QWidget, verdict: Verdict, systems: Systems) -> None:
        super().__init__(parent, tr("Check and repair"))
        lines = LogView(tr("Report"), systems.glyph)
        lines.say(
            [
                verdict.summary,
                *(part for finding in verdict.findings for part in ("", finding.line)),
            ]
        )
        self.lay_out(
            (Panel(lines), 1), row(STRETCH, Button(tr("Close"), self.reject, shown_key="Esc"))
        )
        self.resize(760, 420)
