"""Edits a specialization's tree: choose a tile, then its talent and its links."""

from itertools import product
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.actions import View
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.labels import captioned
from gmtool.gui.widgets.layouts import STRETCH, column, row
from gmtool.systems.narrative.gui.talent_grid import Standing, TalentGrid, Tile
from gmtool.systems.narrative.rules.advancement import costs
from gmtool.systems.narrative.rules.characters.careers import COLUMNS, ROWS, Cell, Specialization
from gmtool.systems.narrative.rules.library.entries import SpecializationEntry, TalentEntry
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER


class TreeEditor(QWidget):
    """Edits a talent tree: select a tile, then set its talent, its cost and its links."""

    edited = Signal()

    def __init__(self, view: View, entry: SpecializationEntry) -> None:
        super().__init__()
        self._options = options_of(view.campaign)
        self._tree = entry.copied(Specialization)
        self._talents = [
            (found.summary["key"], found.name) for found in view.search(TalentEntry, "")
        ]

        self.grid = TalentGrid(tr("Talents"))
        self.talent: Choice[tuple[str, str] | None] = Choice(tr("Talent"))
        self.talent.searchable()
        self.cost = NumberField(tr("XP, if not the usual"), None, 0, HIGHEST_NUMBER, optional=True)
        self.right, self.down = (
            check_box(tr("Linked to the right")),
            check_box(tr("Linked downwards")),
        )
        links = (column(STRETCH, box, margin=theme.TIGHT) for box in (self.right, self.down))
        fields = row(
            (captioned(tr("Talent"), self.talent), 1),
            captioned(tr("XP, if not the usual"), self.cost),
            *links,
        )
        self.setLayout(column(fields, self.grid))

        self.grid.selected.connect(self._show)
        self.grid.activated.connect(lambda: self.talent.setFocus(Qt.FocusReason.TabFocusReason))
        self.grid.cleared.connect(lambda: self._put(None))
        for signal in (
            self.talent.chosen,
            self.cost.valueChanged,
            self.right.clicked,
            self.down.clicked,
        ):
            signal.connect(self._take)
        self._show()

    def value(self) -> list[dict[str, Any]]:
        return [cell.model_dump(mode="json") for cell in self._tree.cells]

    def _show(self) -> None:
        tiles = dict.fromkeys(
            product(range(ROWS), range(COLUMNS)), Tile("", standing=Standing.VACANT)
        )
        tiles |= {
            cell.spot: Tile(cell.name, tr("{xp} XP", xp=costs.cell(self._options, cell)))
            for cell in self._tree.cells
        }
        self.grid.show_tiles(tiles, list(self._tree.links()))

        cell = self._tree.cell(self.grid.current)
        held = [(cell.key, cell.name)] if cell else []
        talents = dict.fromkeys((*self._talents, *held))
        self.talent.offer(
            [(None, ""), *((talent, talent[1]) for talent in talents)], held[0] if held else None
        )
        self.cost.show_number(cell.cost if cell else None)
        self.right.setChecked(cell is not None and cell.right)
        self.down.setChecked(cell is not None and cell.down)
        for widget in (self.cost, self.right, self.down):
            widget.setEnabled(cell is not None)

    def _take(self) -> None:
        chosen, (down, across) = self.talent.value(), self.grid.current
        links = {"right": self.right.isChecked(), "down": self.down.isChecked()}
        self._put(
            chosen
            and Cell(
                row=down,
                column=across,
                key=chosen[0],
                name=chosen[1],
                cost=self.cost.number(),
                **links,
            )
        )

    def _put(self, cell: Cell | None) -> None:
        others = [other for other in self._tree.cells if other.spot != self.grid.current]
        cells = sorted(filter(None, (*others, cell)), key=lambda other: other.spot)
        self._tree = self._tree.but(cells=tuple(cells))
        self._show()
        self.edited.emit()
