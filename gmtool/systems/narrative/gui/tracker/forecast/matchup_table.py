"""The forecast's table of who can hurt whom."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.labels import tooltip
from gmtool.gui.widgets.model_index import ROOT, Index
from gmtool.gui.widgets.odds import exactly
from gmtool.systems.narrative.rules.combat.forecast.matchups import Matchup
from gmtool.systems.narrative.text import forecasts

_ROW, _NAMES, _NARROWEST = 24, 96, 68
_LETTERS = 7
"""Roughly how many letters of a name fit in a column."""


class _Model(QAbstractTableModel):
    def __init__(self, rows: Sequence[Sequence[Matchup]], parent: QWidget) -> None:
        super().__init__(parent)
        self._rows = rows

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows[0])

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_across = orientation is Qt.Orientation.Horizontal
        name = self._rows[0][section].target if is_across else self._rows[section][0].attacker
        answers: dict[int, str] = {
            Qt.ItemDataRole.DisplayRole: name,
            Qt.ItemDataRole.ToolTipRole: tooltip(name),
        }
        return answers.get(role)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None

        matchup, colours = self._rows[index.row()][index.column()], theme.current()
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return forecasts.cell(matchup)
            case Qt.ItemDataRole.ToolTipRole:
                how = (
                    f"{matchup.weapon}: {exactly(matchup.chance)}"
                    if matchup.weapon
                    else tr("Nothing gets past the soak.")
                )
                return tooltip(f"{matchup.attacker} → {matchup.target}\n{how}")
            case Qt.ItemDataRole.BackgroundRole:
                return (
                    theme.tint(colours.good, 0.25 * float(matchup.chance))
                    if matchup.weapon
                    else theme.tint(colours.danger, 0.35)
                )
            case Qt.ItemDataRole.TextAlignmentRole:
                return drawing.CENTRE
        return None


class MatchupTable(QTableView):
    """A table of attackers against targets, with each attack's chance."""

    def __init__(self, rows: Sequence[Sequence[Matchup]]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Who can hurt whom"))
        self.setModel(_Model(rows, self))
        self.setFont(Type.SMALL.font)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        top, side = self.horizontalHeader(), self.verticalHeader()
        for header in (top, side):
            header.setFont(Type.SMALL.font)
            header.setTextElideMode(_elision(rows))
        top.setMinimumSectionSize(_NARROWEST)
        top.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        top.setFixedHeight(_ROW)
        side.setFixedWidth(_NAMES)
        side.setMinimumSectionSize(_ROW)
        side.setDefaultSectionSize(_ROW)
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

        is_scrolled = len(rows[0]) > 4
        self.setFixedHeight(_ROW * (len(rows) + 1) + 2 + theme.PAD * is_scrolled)


def _elision(rows: Sequence[Sequence[Matchup]]) -> Qt.TextElideMode:
    """Chooses where to elide names: in the middle if they begin alike, as numbered ones do."""
    names = {name for cells in rows for cell in cells for name in (cell.attacker, cell.target)}
    begin_alike = len({name[:_LETTERS] for name in names}) < len(names)
    return Qt.TextElideMode.ElideMiddle if begin_alike else Qt.TextElideMode.ElideRight
