"""A button that shows an icon, and opens a searchable grid of all of them."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QListView, QWidget

from gmtool.core.art.emoji import SEQUENCE
from gmtool.core.art.icon_search import search_icons
from gmtool.core.art.icons import icon_names, icon_path
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.widgets.buttons import Button, Pressable
from gmtool.gui.widgets.fields import BLANK, LineField
from gmtool.gui.widgets.labels import hint, menu_text
from gmtool.gui.widgets.layouts import column, row
from gmtool.gui.widgets.model_index import ROOT, Index

_SIZE = 36


class _IconModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.names = icon_names()
        self._ratio = parent.devicePixelRatioF()

    def search(self, text: str) -> None:
        self.beginResetModel()
        self.names = search_icons(text)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DecorationRole:
            return drawing.icon_pixmap(
                self.names[index.row()], _SIZE, theme.current().text, self._ratio
            )
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            return self.names[index.row()]
        return None


class IconButton(Pressable):
    """A button that shows an icon, and opens a searchable grid to pick another."""

    picked = Signal(str)

    def __init__(self, icon: str, size: int = _SIZE, *, optional: bool = False) -> None:
        super().__init__("", self._open)
        self._optional = optional
        self.setAccessibleName(tr("Choose an icon"))
        self.setToolTip(tr("Choose an icon"))
        self.setIconSize(QSize(size, size))
        self.show_icon(icon)

    def show_icon(self, icon: str) -> None:
        """Shows an icon by its name. Anything else, such as ♥, is shown as text."""
        is_known = icon_path(icon) is not None
        self.setIcon(drawing.icon(icon, _SIZE, theme.current().text) if is_known else QIcon())
        self.setText(
            "" if is_known else menu_text(icon if SEQUENCE.fullmatch(icon) else icon[:2]) or BLANK
        )

    def _open(self) -> None:
        popup = QFrame(self, Qt.WindowType.Popup)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popup.setProperty("role", "notice")
        model = _IconModel(popup)

        grid = QListView()
        grid.setProperty("role", "icons")
        grid.setAccessibleName(tr("Icons"))
        grid.setViewMode(QListView.ViewMode.IconMode)
        grid.setMovement(QListView.Movement.Static)
        grid.setUniformItemSizes(True)
        grid.setSpacing(theme.TIGHT)
        grid.setModel(model)

        nothing = hint()
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        nothing.hide()

        def find(text: str) -> None:
            model.search(text)
            nothing.setText(tr("No icon matches “{text}”. Try a simpler word.", text=text[:40]))
            nothing.setVisible(not model.names)
            grid.setVisible(bool(model.names))

        def pick(place: int) -> None:
            if model.names:
                finish(model.names[place])

        def finish(icon: str) -> None:
            popup.close()
            self.show_icon(icon)
            self.picked.emit(icon)

        search = LineField(tr("Search"), placeholder=tr("Search the icons, in English or Spanish"))
        search.textChanged.connect(find)
        search.returnPressed.connect(lambda: pick(0))
        grid.clicked.connect(lambda index: pick(index.row()))
        grid.activated.connect(lambda index: pick(index.row()))

        none = [Button(tr("No icon"), lambda: finish(""))] if self._optional else []
        popup.setLayout(column(row((search, 1), *none), grid, (nothing, 1), margin=theme.GAP))
        popup.resize(450, 340)
        room, corner = self.screen().availableGeometry(), self.mapToGlobal(self.rect().bottomLeft())
        popup.move(
            max(room.left(), min(corner.x(), room.right() - popup.width())),
            max(room.top(), min(corner.y(), room.bottom() - popup.height())),
        )
        popup.show()
        search.setFocus()
