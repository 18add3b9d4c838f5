"""The tree of notes and folders."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache, partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QDropEvent, QIcon, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTreeView

from gmtool.core.names import sort_name
from gmtool.core.records import Entry, differences
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.labels import tooltip
from gmtool.notes.notes import NoteType, Stage, note_kind

_ID, _FOLDER = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_ICON, _ROW = 18, 28
_MOST_MENDED = 20

# The model stands in for its own root item. Python is not told when Qt deletes that item, and
# would later mistake for it whatever is made at the same address.
_Parent = QStandardItem | QStandardItemModel


class NoteTree(QTreeView):
    """Shows notes in their folders.

    A note can be dragged to another folder, and a folder renamed.
    """

    chosen = Signal(str)
    moved = Signal(str, str)
    """Carries a note's id and its new folder."""

    folder_moved = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self._model = QStandardItemModel(self)
        self._items: dict[str, QStandardItem] = {}
        self._folders: dict[str, _Parent] = {}
        self._look = cache(lambda name: drawing.icon(name, _ICON, theme.current().muted))
        self._shown: Sequence[Entry] | None = None
        self._closed: set[str] = set()

        self.setAccessibleName(tr("Notes"))
        self.setModel(self._model)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setEditTriggers(QTreeView.EditTrigger.EditKeyPressed)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)

        self.selectionModel().currentChanged.connect(self._announce)
        self.collapsed.connect(lambda index: self._closed.add(index.data(_FOLDER)))
        self.expanded.connect(lambda index: self._closed.discard(index.data(_FOLDER)))
        self._model.itemChanged.connect(self._rename_folder, Qt.ConnectionType.QueuedConnection)

    @property
    def folder(self) -> str:
        """The selected folder, or the folder of the selected note."""
        return self.currentIndex().data(_FOLDER) or ""

    @property
    def is_on_a_note(self) -> bool:
        return bool(self.currentIndex().data(_ID))

    def index_of(self, note_id: str) -> QModelIndex:
        return self._items[note_id].index()

    def show_entries(self, entries: Sequence[Entry], select: str, *, in_folders: bool) -> None:
        """Shows some notes, in their folders or else as a flat list in the order given."""
        with QSignalBlocker(self):
            is_mended = in_folders and self._shown is not None and self._mend(self._shown, entries)
            if not is_mended:
                self._build(entries, in_folders)
            self._shown = entries if in_folders else None

            if select in self._items:
                self.setCurrentIndex(self.index_of(select))

    def _mend(self, before: Sequence[Entry], after: Sequence[Entry]) -> bool:
        """Updates the rows of a few changed notes.

        Returns False if the tree must be rebuilt instead.
        """
        gone, come = differences(before, after)
        if len(gone) + len(come) > _MOST_MENDED or any(
            entry.summary["folder"] not in self._folders for entry in come
        ):
            return False

        for entry in gone:
            self._folders[entry.summary["folder"]].removeRow(self._items.pop(entry.id).row())
        for entry in come:
            folder = self._folders[entry.summary["folder"]]
            row = bisect(
                range(folder.rowCount()), (True, sort_name(entry.name)), key=partial(_order, folder)
            )
            folder.insertRow(row, self._note_item(entry))
        return all(self._folders[entry.summary["folder"]].hasChildren() for entry in gone)

    def _note_item(self, entry: Entry) -> QStandardItem:
        summary = entry.summary
        icon, tip = (
            self._look(NoteType(summary["type"]).icon),
            f"{entry.name} · {note_kind(summary)}",
        )
        item = self._items[entry.id] = _item(entry.name, icon, summary["folder"], tip)
        item.setData(entry.id, _ID)
        item.setEditable(False)
        if summary["resolved"] or summary["status"] == Stage.PLAYED:
            item.setForeground(QColor(theme.current().muted))
        return item

    def _build(self, entries: Sequence[Entry], in_folders: bool) -> None:
        position = self.verticalScrollBar().value()
        self._model.removeRows(0, self._model.rowCount())
        folders = self._folders = {"": self._model}

        paths = {
            "/".join(parts[:depth])
            for entry in entries
            if (parts := entry.summary["folder"].split("/"))
            for depth in range(1, len(parts) + 1)
        }
        for path in sorted(
            paths - {""} if in_folders else (),
            key=lambda path: list(map(sort_name, path.split("/"))),
        ):
            above, _, name = path.rpartition("/")
            item = folders[path] = _item(
                name, self._look("open-folder"), path, tr("F2 renames this folder.")
            )
            item.setFont(Type.STRONG.font)
            item.setDragEnabled(False)
            folders[above].appendRow(item)
            self.setExpanded(item.index(), path not in self._closed)

        self._items = {}
        for entry in entries:
            folder = entry.summary["folder"]
            folders[folder if in_folders else ""].appendRow(self._note_item(entry))

        self.verticalScrollBar().setValue(position)

    def dropEvent(self, event: QDropEvent) -> None:
        """Emits `moved` for a dropped note.

        The tree itself changes only once that has been stored.
        """
        if event.source() is self and self.is_on_a_note:
            folder = self.indexAt(event.position().toPoint()).data(_FOLDER) or ""
            QTimer.singleShot(
                0, self, partial(self.moved.emit, self.currentIndex().data(_ID), folder)
            )
        event.ignore()
        self.setState(QTreeView.State.NoState)
        self.viewport().update()

    def _announce(self) -> None:
        if self.is_on_a_note:
            self.chosen.emit(self.currentIndex().data(_ID))

    def _rename_folder(self, item: QStandardItem) -> None:
        path, self._shown = item.data(_FOLDER), None
        self.folder_moved.emit(path, f"{path.rpartition('/')[0]}/{item.text()}")


def _order(folder: _Parent, row: int) -> tuple[bool, str]:
    """The sort key of a row: folders first, then notes, each by name."""
    item = folder.child(row) if isinstance(folder, QStandardItem) else folder.item(row)
    return bool(item.data(_ID)), sort_name(item.text())


def _item(name: str, icon: QIcon, folder: str, tip: str) -> QStandardItem:
    item = QStandardItem(icon, name)
    item.setData(folder, _FOLDER)
    item.setToolTip(tooltip(tip))
    item.setSizeHint(QSize(100, _ROW))
    return item
