"""Hanging a signature ability from the bottom row of a career specialization."""

from typing import NamedTuple

from gmtool.core.messages import Message, msg, series
from gmtool.systems.narrative.rules.advancement.purchases import is_in_career
from gmtool.systems.narrative.rules.advancement.talent_trees import held_in
from gmtool.systems.narrative.rules.characters.careers import Cell, Link, Specialization, Spot
from gmtool.systems.narrative.rules.characters.powers.owned_powers import owned_power, owned_powers
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.entries import PowerEntry


class Node(NamedTuple):
    """A talent that a signature ability hangs from, as it is drawn over the ability's tree."""

    cell: Cell
    is_held: bool

    @property
    def spot(self) -> Spot:
        return -1, self.cell.column

    @property
    def link(self) -> Link:
        return self.spot, (0, self.cell.column)


def node_cells(power: PowerEntry, tree: Specialization) -> list[Cell]:
    """The talents of a tree's bottom row that stand over a signature ability's nodes."""
    bottom = max((cell.row for cell in tree.cells), default=0)
    return [cell for cell in tree.cells if cell.row == bottom and cell.column in power.nodes]


def lacking(sheet: Sheet, power: PowerEntry, tree: Specialization) -> list[Cell]:
    held = held_in(sheet, tree)
    return [cell for cell in node_cells(power, tree) if cell.spot not in held]


def nodes_over(sheet: Sheet, power: PowerEntry, tree: Specialization | None) -> list[Node]:
    if tree is None:
        return []

    held = held_in(sheet, tree)
    cells = (cell for cell in node_cells(power, tree) if (0, cell.column) in power.tree.covering)
    return [Node(cell, cell.spot in held) for cell in cells]


def is_for(sheet: Sheet, power: PowerEntry) -> bool:
    """Whether a signature ability is of the character's career. One that names none is of any."""
    career = sheet.build.career
    own = {career.key, career.name} if career else {sheet.career}
    return not (power.nodes and power.careers) or not own.isdisjoint(power.careers)


def anchor(sheet: Sheet, power: PowerEntry) -> Specialization | None:
    """The specialization that a signature ability hangs from, or else the readiest for it."""
    if not power.nodes:
        return None

    chosen = owned_power(sheet, power.ref, power.name).hangs_from
    return min(
        sheet.specializations,
        key=lambda tree: (
            tree.ref != chosen,
            not is_in_career(sheet, tree),
            _taken_by(sheet, power, tree) is not None,
            len(lacking(sheet, power, tree)),
        ),
        default=None,
    )


def objection(sheet: Sheet, power: PowerEntry, tree: Specialization | None) -> Message | None:
    """What the rules have against hanging a signature ability from a specialization."""
    if not is_for(sheet, power):
        return msg("{power} is a signature ability of another career.", power=power.name)
    if tree is None or not is_in_career(sheet, tree):
        return msg(
            "{power} must hang from a specialization of the career of {name}.",
            power=power.name,
            name=sheet.name,
        )
    if other := _taken_by(sheet, power, tree):
        return msg("{other} already hangs from {tree}.", other=other, tree=tree.name)
    if cells := lacking(sheet, power, tree):
        return msg(
            "{power} needs these from the bottom row of {tree}: {talents}.",
            power=power.name,
            tree=tree.name,
            talents=series(cell.name for cell in cells),
        )
    return None


def is_unhooked(before: Sheet, after: Sheet, power: PowerEntry) -> bool:
    """Whether a change takes away a talent or the specialization that a signature hangs from."""
    tree = anchor(before, power)
    if tree is None:
        return False
    lacked, lacks = (len(lacking(sheet, power, tree)) for sheet in (before, after))
    return lacks > lacked or all(other.ref != tree.ref for other in after.specializations)


def _taken_by(sheet: Sheet, power: PowerEntry, tree: Specialization) -> str | None:
    others = (other for other in owned_powers(sheet) if not other.is_called(power.ref, power.name))
    return next((other.name for other in others if other.hangs_from == tree.ref), None)
