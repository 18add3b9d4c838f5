"""The table of everyone side by side."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gmtool.core.dice import percent
from gmtool.core.translation import tr
from gmtool.gui import drawing, theme
from gmtool.gui.theme import Type
from gmtool.gui.widgets.labels import tooltip
from gmtool.gui.widgets.model_index import ROOT, Index
from gmtool.gui.widgets.odds import exactly
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.characters import Attendance
from gmtool.systems.narrative.rules.comparison import at_skill
from gmtool.systems.narrative.rules.pools import Pool
from gmtool.systems.narrative.rules.sheets import Sheet
from gmtool.systems.narrative.rules.skills import Skill

_ROW, _FIRST_COLUMN, _NARROWEST = 24, 190, 130
_DIE, _CHANCE = 13, 56


class _Cell(NamedTuple):
    text: str
    dice: Pool = Pool()
    is_best: bool = False
    tip: str = ""


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.party: Sequence[Sheet] = ()
        self.rows: list[list[_Cell]] = []

    def replace(self, party: Sequence[Sheet], skills: Sequence[Skill]) -> None:
        self.beginResetModel()
        self.party = party
        self.rows = [*_figures(party), *(_skill(party, skill) for skill in skills)] if party else []
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1 + len(self.party)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        cell = self.rows[index.row()][index.column()]
        return {
            Qt.ItemDataRole.DisplayRole.value: cell.text,
            Qt.ItemDataRole.ToolTipRole.value: tooltip(cell.tip),
        }.get(role)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or role != Qt.ItemDataRole.DisplayRole:
            return None
        return self.party[section - 1].name if 0 < section <= len(self.party) else ""


def _figures(party: Sequence[Sheet]) -> Iterator[list[_Cell]]:
    rows: list[tuple[object, Callable[[Sheet], object]]] = [
        (tr("Wounds"), lambda one: f"{one.wounds} / {one.wound_threshold}"),
        (tr("Strain"), lambda one: f"{one.strain} / {wording.figure(one.strain_threshold)}"),
        (tr("Soak"), wording.soak),
        (tr("Defence: melee · ranged"), wording.defence),
        (tr("Encumbrance"), lambda one: f"{one.encumbrance} / {one.encumbrance_threshold}"),
        (tr("Critical injuries"), lambda one: len(one.injuries)),
        (tr("XP available"), lambda one: one.xp.available),
        (tr("Credits"), lambda one: one.credits),
        *((one.label, partial(Sheet.score, characteristic=one)) for one in Characteristic),
    ]
    for name, value in rows:
        yield [_Cell(str(name)), *(_Cell(str(value(one))) for one in party)]


def _skill(party: Sequence[Sheet], skill: Skill) -> list[_Cell]:
    cells = (
        _Cell(
            percent(one.chance),
            one.pool,
            one.is_best,
            tr("At Average difficulty: {chance}", chance=exactly(one.chance)),
        )
        for one in at_skill(party, skill)
    )
    return [_Cell(str(skill.label)), *cells]


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, colours = self._model.rows[index.row()][index.column()], theme.current()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.row() % 2:
            painter.fillRect(option.rect, theme.tint(colours.muted, 0.06))
        if cell.is_best:
            drawing.draw_box(
                painter,
                QRectF(option.rect).adjusted(2, 1, -2, -1),
                theme.tint(colours.accent, 0.2),
                radius=5,
            )

        box = QRectF(option.rect).adjusted(theme.GAP, 0, -theme.GAP, 0)
        is_here = (
            index.column()
            and self._model.party[index.column() - 1].attendance is Attendance.PRESENT
        )
        ink = colours.text if is_here else colours.muted
        if not cell.tip:
            drawing.draw_text(painter, box, cell.text, Type.BODY, ink)
            return

        style, colour = (Type.STRONG, colours.text) if cell.is_best else (Type.BODY, colours.muted)
        drawing.draw_text(painter, box, cell.text + " ★" * cell.is_best, style, colour)
        size = max(4, min(_DIE, int((box.width() - _CHANCE) / max(1, cell.dice.size)) - 1))
        drawing.draw_glyphs(
            painter, box.left() + _CHANCE, box.center().y(), map(glyph, cell.dice.dice()), size, ink
        )


class Comparison(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.table = _Model(self)
        self.setAccessibleName(tr("Side by side"))
        self.setModel(self.table)
        self.setItemDelegate(_Delegate(self.table))
        self.setShowGrid(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW)

        header = self.horizontalHeader()
        header.setFont(Type.NAME.font)
        header.setDefaultAlignment(drawing.LEFT)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setMinimumSectionSize(_NARROWEST)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_party(self, party: Sequence[Sheet], skills: Sequence[Skill]) -> None:
        position = self.verticalScrollBar().value()
        self.table.replace(party, skills)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(0, _FIRST_COLUMN)
        self.verticalScrollBar().setValue(position)
