"""A search field over a list of the records of one kind, from the campaign and its library."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.records import Entry, Record
from gmtool.core.translation import tr, trn
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import Item, column
from gmtool.gui.widgets.record_list import Look, RecordList


class Finder(QWidget):
    """A search field over a list of records. Only `reload` reads the list, so typing stays fast."""

    refiltered = Signal()

    def __init__(
        self,
        campaign: OpenCampaign,
        kind: type[Record],
        name: str,
        look: Callable[[Entry], Look],
        *filters: Item,
    ) -> None:
        super().__init__()
        self.kind = kind
        self.everything: list[Entry] = []
        self.narrowed: Callable[[list[Entry]], list[Entry]] = lambda entries: entries
        self._campaign = campaign

        self.search = LineField(tr("Search"), placeholder=tr("Search names and text"))
        self.search.setClearButtonEnabled(True)
        self.list = RecordList(name, look, tr("Nothing matches."))
        self._count = hint()
        self.setLayout(column(self.search, *filters, (self.list, 1), self._count))
        self.setFocusProxy(self.list)

        self.list.follow(self.search)
        self.search.textChanged.connect(self.refilter)

    def reload(self) -> None:
        self.everything = self._campaign.view().search(self.kind, "")

    def query(self) -> str:
        return self.search.text()

    def refilter(self) -> None:
        self._campaign.flush()
        self.show_matches()
        self.refiltered.emit()

    def show_matches(self, keep: str = "", fallback: int = 0) -> None:
        """Shows the records that match.

        The record `keep` stays listed even if it no longer matches.
        """
        found = self._campaign.view().search(self.kind, self.query(), self.everything)
        shown = self.narrowed(found)
        if keep and len(shown) < len(self.everything) and all(entry.id != keep for entry in shown):
            shown[:0] = [entry for entry in self.everything if entry.id == keep]

        self._count.setText(trn("{count} shown", "{count} shown", len(shown)))
        self.list.show_entries(shown, keep, fallback)
