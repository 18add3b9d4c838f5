"""The About dialog."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gmtool import __version__
from gmtool.core.credits import all_credits
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.look import theme
from gmtool.gui.look.app_icon import logo
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import caption, label
from gmtool.gui.widgets.layouts import STRETCH, column, row
from gmtool.gui.widgets.record_list import Look, RecordList

_LIST_WIDTH = 240


class AboutDialog(Dialog):
    """Shows gmtool's version, its disclaimer, and the licences of everything it is made with."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About gmtool"))
        self._credits = {credit.name: credit for credit in all_credits(qVersion())}

        self.statement = label(
            tr(
                "gmtool is an unofficial tool, made by fans. No publisher or owner of these games "
                "has made or endorsed it, and their names are their trademarks. It holds none of "
                "their text, stat blocks or symbols."
            ),
            role="muted",
            wrap=True,
        )
        version = label(tr("Version {number}", number=__version__), Type.STRONG)
        words = column(version, self.statement, spacing=2)

        self.list = RecordList(tr("Licences and credits"), self._look, "")
        self.list.setFixedWidth(_LIST_WIDTH)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(tr("Licence"))
        self.text.setFont(Type.SMALL.font)

        self.lay_out(
            row(logo(72), (words, 1), spacing=theme.MARGIN),
            caption(tr("Licences and credits")),
            (row(self.list, (self.text, 1), spacing=theme.PAD), 1),
            row(STRETCH, Button(tr("Close"), self.accept, shown_key="Esc")),
        )
        self.resize(820, 620)

        self.list.show_entries([Entry(name, name, {}) for name in self._credits])
        self.list.selectionModel().currentChanged.connect(self._show_licence)
        self._show_licence()
        self.list.setFocus()

    def _look(self, entry: Entry) -> Look:
        return Look("scroll-unfurled", self._credits[entry.id].licence)

    def _show_licence(self) -> None:
        if entry := self.list.current():
            self.text.setPlainText(self._credits[entry.id].text)
