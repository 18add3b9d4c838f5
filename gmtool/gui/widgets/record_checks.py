"""A list of records to tick, with a search."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QListView, QWidget

from gmtool.core.records import Entry, Record
from gmtool.core.translation import tr, trn
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Pressable, bind
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import hint, tooltip
from gmtool.gui.widgets.layouts import column, row
from gmtool.gui.widgets.model_index import Index


class _Model(QStringListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.entries: Sequence[Entry] = ()
        self.ticked: dict[str, None] = {}

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.CheckStateRole:
            is_ticked = self.entries[index.row()].id in self.ticked
            return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.entries[index.row()].name)
        return super().data(index, role)


class RecordChecks(QWidget):
    """A searchable list of records with check boxes. A click, Space or Enter ticks one."""

    changed = Signal()

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._kind: type[Record] | None = None
        self._everything: list[Entry] = []

        self._model = _Model(self)
        self.search = LineField(tr("Search"), placeholder=tr("Search names and text"))
        self.search.setClearButtonEnabled(True)
        self.list = QListView()
        self.list.setProperty("role", "checks")
        self.list.setModel(self._model)
        self.list.setUniformItemSizes(True)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._count = hint()
        everything = Pressable(tr("All"), self._tick_shown, "quiet")
        nothing = Pressable(tr("Clear"), lambda: self._tick([]), "quiet")
        self.setLayout(
            column(
                self.search, (self.list, 1), row((self._count, 1), everything, nothing, spacing=0)
            )
        )

        self.search.textChanged.connect(self._filter)
        self.search.arrowed.connect(self.list.keyPressEvent)
        self.search.returnPressed.connect(self._toggle)
        self.list.clicked.connect(self._toggle)
        bind(self.list, "Space", self._toggle, when_focused=True)

    def ticked(self) -> list[str]:
        """Returns the ids of the ticked records, in the order in which they were ticked."""
        return list(self._model.ticked)

    def show_kind(self, kind: type[Record], ticked: Sequence[str]) -> None:
        if kind is not self._kind:
            with QSignalBlocker(self.search):
                self.search.clear()
        self._kind, self._everything = kind, self._campaign.view().search(kind, "")
        self.list.setAccessibleName(tr(kind.title))

        known = {entry.id for entry in self._everything}
        self._model.ticked = dict.fromkeys(key for key in ticked if key in known)
        self._filter()

    def _filter(self) -> None:
        if self._kind is None:
            return

        found = self._campaign.view().search(self._kind, self.search.text(), self._everything)
        if found != self._model.entries:
            self._model.entries = found
            self._model.setStringList(list(map(_name, found)))
            ticked = (n for n, entry in enumerate(found) if entry.id in self._model.ticked)
            self.list.setCurrentIndex(
                self._model.index(0 if self.search.text() else next(ticked, 0))
            )
        self._show_ticks()

    def _toggle(self) -> None:
        if self.list.currentIndex().isValid():
            key, ticked = self._model.entries[self.list.currentIndex().row()].id, self.ticked()
            self._tick(
                [other for other in ticked if other != key] if key in ticked else [*ticked, key]
            )

    def _tick_shown(self) -> None:
        self._tick([*self.ticked(), *(entry.id for entry in self._model.entries)])

    def _tick(self, ids: Sequence[str]) -> None:
        self._model.ticked = dict.fromkeys(ids)
        self._show_ticks()
        self.changed.emit()

    def _show_ticks(self) -> None:
        self.list.viewport().update()
        self._count.setText(trn("{count} chosen", "{count} chosen", len(self._model.ticked)))


def _name(entry: Entry) -> str:
    return " · ".join((entry.name, tr("library"))) if entry.in_library else entry.name
