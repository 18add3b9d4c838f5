"""The pools that the GM keeps under a name."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from gmtool.core.models import LONGEST_NAME
from gmtool.core.records import Entry, Place
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.maintenance.sharing import add_sharing
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import caption
from gmtool.gui.widgets.layouts import Panel, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look, RecordList
from gmtool.systems.narrative.actions import dice
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.dice.notation import read_pool, write_pool
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.dice.saved_pools import SavedPool
from gmtool.workspace import shared_actions
from gmtool.workspace.workspace import Done


class SavedPools(Panel):
    """Lists the saved pools, and saves the current one under a name."""

    chosen = Signal(str, str)
    """Carries a saved pool's name and its dice."""

    def __init__(self, campaign: OpenCampaign, current: Callable[[], Pool]) -> None:
        self._campaign, self._current = campaign, current
        self._select = ""

        self.name = LineField(tr("Name"), placeholder=tr("A name for this pool"))
        self.name.setMaxLength(LONGEST_NAME)
        self.notice = Notice()
        self.list = RecordList(tr("Saved pools"), _look, tr("Name a pool to keep it here."))
        self.list.setMinimumHeight(50)
        self.more_button = menu_button(tr("More"), self._fill_menu)

        top = row(
            caption(tr("Saved pools")),
            (self.name, 1),
            Button(tr("Keep it"), self._save),
            self.more_button,
        )
        super().__init__(top, self.notice, (self.list, 1), spacing=theme.TIGHT)
        self.name.returnPressed.connect(self._save)
        self.list.selected.connect(lambda: self.more_button.setEnabled(True))
        self.list.clicked.connect(self._choose)
        self.list.activated.connect(self._choose)

    def refresh(self) -> None:
        current = self.list.current()
        entries = self._campaign.view().entries(SavedPool)
        self.list.show_entries(entries, self._select or (current.id if current else ""), None)
        self.more_button.setEnabled(self.list.current() is not None)
        self._select = ""

    def _choose(self) -> None:
        if entry := self.list.current():
            self.chosen.emit(entry.name, entry.summary["dice"])

    def _save(self) -> None:
        def select(done: Done) -> None:
            self._select = done.result["id"]
            self.name.clear()

        call = dice.save(name=self.name.text(), pool=write_pool(self._current()))
        self._campaign.perform(call, notice=self.notice, then=select)

    def _fill_menu(self, menu: QMenu) -> None:
        if entry := self.list.current():
            add_item(menu, tr("Delete"), self._delete)
            add_sharing(menu, self._campaign, Place(SavedPool.kind, entry.id))

    def _delete(self) -> None:
        if entry := self.list.current():
            self._campaign.perform(shared_actions.delete(kind=SavedPool.kind, record=entry.id))


def _look(entry: Entry) -> Look:
    written = entry.summary["dice"]
    try:
        return Look("rolling-dices", "", glyphs=[glyph(die) for die in read_pool(written).dice()])
    except Refused:
        return Look("rolling-dices", written)
