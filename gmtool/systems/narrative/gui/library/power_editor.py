"""Edits a power's tree: choose a square, then name its box and give it a width and links."""

from itertools import product
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from gmtool.core.messages import series
from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr
from gmtool.gui.widgets.fields import LineField, NumberField, TextField, check_box
from gmtool.gui.widgets.labels import Elided, captioned, hint
from gmtool.gui.widgets.layouts import column, row
from gmtool.systems.narrative.gui.talent_grid import Standing, TalentGrid, Tile, box_tiles
from gmtool.systems.narrative.rules.characters.careers import COLUMNS, ROWS, Spot
from gmtool.systems.narrative.rules.characters.powers.power_trees import (
    MOST_ROWS,
    PowerTree,
    Upgrade,
)
from gmtool.systems.narrative.rules.library import power_edits
from gmtool.systems.narrative.rules.library.entries import PowerEntry
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER


class PowerEditor(QWidget):
    """Edits the boxes of a power. Typing a name on an empty square makes one."""

    edited = Signal()

    def __init__(self, entry: PowerEntry) -> None:
        super().__init__()
        self._tree = entry.tree

        self.grid = TalentGrid(tr("Upgrades"))
        self.name = LineField(
            tr("Name of the upgrade"), placeholder=tr("Type a name to make a box here")
        )
        self.name.setMaxLength(LONGEST_NAME)
        self.text = TextField(tr("What it does"), least_lines=1)
        self.name.undoes_typing = self.text.undoes_typing = False
        self.cost = NumberField(tr("XP"), 5, 0, HIGHEST_NUMBER)
        self.span = NumberField(tr("Columns wide"), 1, 1, COLUMNS)
        self.right = check_box(tr("Linked to the right"))
        self.down = [
            check_box(tr("Down in column {number}", number=1 + index)) for index in range(COLUMNS)
        ]
        self.problems = Elided(muted=True)

        fields = row(
            (captioned(tr("Name of the upgrade"), self.name), 1),
            captioned(tr("XP"), self.cost),
            captioned(tr("Columns wide"), self.span),
        )
        keys = hint(tr("Enter names a box, Shift and an arrow move it, and Del removes it."))
        links = row(*self.down, self.right)
        text = captioned(tr("What it does"), self.text)
        self.setLayout(column(fields, text, row(links, (self.problems, 1)), self.grid, keys))

        self.grid.selected.connect(self._show)
        self.grid.selected.connect(self._scroll_to_the_box)
        self.grid.activated.connect(self._start_naming)
        self.grid.cleared.connect(self._remove)
        self.grid.pushed.connect(self._move)
        self.name.textEdited.connect(self._rename)
        self.name.returnPressed.connect(self._finish_naming)
        self.text.textChanged.connect(self._reword)
        self.cost.valueChanged.connect(lambda cost: self._change(cost=cost))
        self.span.valueChanged.connect(self._widen)
        for box in (self.right, *self.down):
            box.clicked.connect(self._link)
        self._show()

    def value(self) -> list[dict[str, Any]]:
        return [box.model_dump(mode="json") for box in self._tree.boxes.values()]

    @property
    def _box(self) -> Upgrade | None:
        return self._tree.boxes.get(self.grid.current)

    def _show(self) -> None:
        """Shows the selected box afresh."""
        self._draw()
        self._as_selected = self._tree
        self.name.setText(self._box.name if self._box else "")
        self.text.show_text(self._box.text if self._box else "")

    def _draw(self) -> None:
        """Redraws all but the fields that are typed in."""
        tree, vacant = self._tree, Tile("", standing=Standing.VACANT)
        rows = min(max([ROWS, *(2 + row for row, _ in tree.boxes)]), MOST_ROWS)
        squares = product(range(rows), range(COLUMNS))
        free = {square: vacant for square in squares if square not in tree.covering}
        self.grid.show_tiles(free | box_tiles(tree), tree.links)

        lost = series(box.name for box in tree.unreachable())
        self.problems.setText(tr("No link leads to: {upgrades}.", upgrades=lost) * bool(lost.items))

        box, first = self._box, self.grid.current[1]
        for widget in (self.cost, self.span, self.text, self.right, *self.down):
            widget.setEnabled(box is not None)
        span = box.span if box else 1
        self.cost.show_number(box.cost if box else 0)
        self.span.show_number(span)
        self.right.setChecked(box is not None and box.right)
        self.right.setVisible(first + span < COLUMNS)
        for index, link in enumerate(self.down):
            link.setChecked(box is not None and index in box.down)
            link.setVisible(first <= index < first + span)

    def _take(self, tree: PowerTree) -> None:
        self._tree = tree
        self._draw()
        self.edited.emit()

    def _start_naming(self) -> None:
        self.name.setFocus(Qt.FocusReason.TabFocusReason)
        self.name.selectAll()

    def _finish_naming(self) -> None:
        self._show()
        self.grid.setFocus()

    def _rename(self, typed: str) -> None:
        if name := typed.strip():
            self._take(power_edits.named(self._as_selected, self.grid.current, name))
            self.text.show_text(self._tree.boxes[self.grid.current].text)

    def _settle(self, tree: PowerTree) -> None:
        """Takes a change other than of the name, on which the next typing of the name builds."""
        self._as_selected = tree
        self._take(tree)

    def _change(self, **values: Any) -> None:
        if box := self._box:
            self._settle(power_edits.with_box(self._tree, self.grid.current, box.but(**values)))

    def _reword(self) -> None:
        self._settle(power_edits.reworded(self._tree, self.grid.current, self.text.plain()))

    def _widen(self, span: int) -> None:
        self._settle(power_edits.widened(self._tree, self.grid.current, span))

    def _link(self) -> None:
        down = tuple(index for index, link in enumerate(self.down) if link.isChecked())
        self._change(right=self.right.isChecked(), down=down)

    def _remove(self, spot: Spot) -> None:
        if self._box:
            self._take(power_edits.with_box(self._tree, spot, None))
            self._show()

    def _move(self, step: Spot) -> None:
        if self._box:
            tree, self.grid.current = power_edits.moved(self._tree, self.grid.current, step)
            self._settle(tree)
            self._scroll_to_the_box()

    def _scroll_to_the_box(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            box = self.grid.box(self.grid.current).toRect()
            middle = self.grid.mapTo(content, box.center())
            area.ensureVisible(middle.x(), middle.y(), 0, box.height() // 2)
