"""Everyone in the fight, by side. The selected one is the target of whatever comes next."""

from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QAbstractListModel, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gmtool.core.translation import tr
from gmtool.gui import drawing
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import ENTER_KEYS
from gmtool.gui.widgets.labels import tooltip
from gmtool.gui.widgets.record_list import ROOT, Index
from gmtool.systems.narrative.gui.looks import picture_of
from gmtool.systems.narrative.gui.tracker import roster_painter
from gmtool.systems.narrative.gui.tracker.roster_painter import HEADING_HEIGHT, ROW_HEIGHT, Row
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.players_view import public_names
from gmtool.systems.narrative.rules.sides import Side


def _key(row: Row | Side) -> str:
    return row.fighter.id if isinstance(row, Row) else row.value


def _height(row: Row | Side) -> int:
    return ROW_HEIGHT if isinstance(row, Row) else HEADING_HEIGHT


class RosterModel(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: list[Row | Side] = []

    def replace(self, rows: list[Row | Side]) -> None:
        if list(map(_key, rows)) != list(map(_key, self.rows)):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_fighter = index.isValid() and isinstance(self.rows[index.row()], Row)
        return super().flags(index) if is_fighter else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if not index.isValid() or role not in (
            roles.DisplayRole,
            roles.AccessibleTextRole,
            roles.ToolTipRole,
        ):
            return None

        row = self.rows[index.row()]
        if isinstance(row, Side):
            return None if role == roles.ToolTipRole else str(row.label)
        if role == roles.DisplayRole:
            return row.fighter.name
        return tooltip(_in_words(row)) if role == roles.ToolTipRole else _in_words(row)


def _in_words(row: Row) -> str:
    profile = row.fighter.profile
    figures = tr(
        "{wounds} of {threshold} wounds, melee defence {melee}, ranged defence {ranged}",
        wounds=profile.wounds,
        threshold=row.fighter.wound_threshold,
        melee=profile.melee_defence,
        ranged=profile.ranged_defence,
    )
    return ", ".join(
        (
            row.fighter.name,
            *(
                text
                for text, _ in (
                    *roster_painter.states(row),
                    *roster_painter.conditions(row.fighter),
                )
            ),
            figures,
        )
    )


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: RosterModel) -> None:
        super().__init__(model)
        self._model = model
        self._pictures = drawing.Pictures()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _height(self._model.rows[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        row, box = self._model.rows[index.row()], QRectF(option.rect)
        if isinstance(row, Side):
            roster_painter.paint_heading(painter, box, row, with_columns=False)
        else:
            selected = bool(option.state & QStyle.StateFlag.State_Selected)
            paint = partial(roster_painter.paint_row, row=row, selected=selected)
            self._pictures.draw(painter, option.rect, row.fighter.id, (row, selected), paint)


class _Headings(QWidget):
    """Stays above the rows as they scroll, and names the side of the topmost."""

    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(0, 0, self._roster.viewport().width(), HEADING_HEIGHT)
        with drawing.smooth_painter(self) as painter:
            roster_painter.paint_heading(
                painter, box, self._roster.topmost_side(), with_columns=True
            )


class Roster(QListView):
    selected = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._model = RosterModel(self)
        self.setAccessibleName(tr("Combatants"))
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self._model))
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setViewportMargins(0, HEADING_HEIGHT, 0, 0)
        self._headings = _Headings(self)
        self.verticalScrollBar().valueChanged.connect(lambda: self._headings.update())
        self.selectionModel().currentChanged.connect(self.selected)

    def sizeHint(self) -> QSize:
        return QSize(600, HEADING_HEIGHT + max(ROW_HEIGHT, sum(map(_height, self._model.rows))) + 2)

    def topmost_side(self) -> Side | None:
        index = self.indexAt(QPoint(1, HEADING_HEIGHT))
        row = self._model.rows[index.row()] if index.isValid() else None
        return row.fighter.side if isinstance(row, Row) else row

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._headings.resize(self.width(), HEADING_HEIGHT)
        self.scrollTo(self.currentIndex())

    def current_id(self) -> str | None:
        index = self.currentIndex()
        return _key(self._model.rows[index.row()]) if index.isValid() else None

    def fighter_ids(self) -> list[str]:
        return [row.fighter.id for row in self._model.rows if isinstance(row, Row)]

    def show_fight(self, fight: Fight, select: str | None, rolling: str) -> None:
        acting, names, numbers = fight.acting, public_names(fight), count(1)
        rows: list[Row | Side] = []
        for side in Side:
            if fighters := fight.on(side):
                rows += [
                    side,
                    *(
                        Row(
                            fighter,
                            fighter is acting,
                            fighter.id == rolling,
                            next(numbers),
                            names.get(fighter.id, ""),
                            picture_of(self._session, fighter.profile),
                        )
                        for fighter in fighters
                    ),
                ]

        self.blockSignals(True)
        rows = rows[1:]
        self._model.replace(rows)
        keys = list(map(_key, rows))
        self.setCurrentIndex(self._model.index(keys.index(select)) if select in keys else ROOT)
        self.blockSignals(False)
        self._headings.update()
        self.updateGeometry()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and must not move the selection."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)
