"""Careers, and the specializations whose trees hold their talents."""

from collections.abc import Collection, Iterable, Iterator
from operator import not_
from typing import Annotated

from pydantic import Field

from gmtool.core.models import Model, Name
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import SmallNumber

ROWS = 5
COLUMNS = 4
SPECIALIZATION_RANKS = 2

Spot = tuple[int, int]
"""A row and a column of a tree, from 0."""
Link = tuple[Spot, Spot]


def linked_from(top: Iterable[Spot], links: Iterable[Link], held: Collection[Spot]) -> set[Spot]:
    """The top of a tree, and whatever is linked to it through boxes that are held."""
    ways = [pair for first, other in links for pair in ((first, other), (other, first))]
    reached = set(top)
    while more := {end for start, end in ways if start in reached and start in held} - reached:
        reached |= more
    return reached


class Career(Feature):
    """A career. Its career skills are in `perks`."""

    free_ranks: Annotated[int, Field(ge=0, le=20)] = 4
    specializations: tuple[str, ...] = ()
    """The key of each of its specializations, or the name of one with no key."""


class Cell(Model):
    """One talent's box in a specialization's tree."""

    row: Annotated[int, Field(ge=0, le=19)]
    column: Annotated[int, Field(ge=0, le=9)]
    name: Name
    key: str = ""
    cost: SmallNumber | None = None
    """Its XP cost, if that is not the usual one for its row."""
    right: bool = False
    down: bool = False
    """Whether it is linked to the cell below; `right`, to the one beside it."""

    talent: Talent | None = Field(default=None, exclude_if=not_)
    """One rank of its talent as a character's file gave it, for when no library has it."""

    @property
    def spot(self) -> Spot:
        return self.row, self.column


class Specialization(Feature):
    """A specialization, with its talent tree."""

    universal: bool = False
    cells: tuple[Cell, ...] = ()

    @property
    def ref(self) -> str:
        return self.key or self.name

    def cell(self, spot: Spot) -> Cell | None:
        return next((cell for cell in self.cells if cell.spot == spot), None)

    def links(self) -> Iterator[Link]:
        spots = {cell.spot for cell in self.cells}
        for cell in self.cells:
            ends = (
                (cell.right, (cell.row, cell.column + 1)),
                (cell.down, (cell.row + 1, cell.column)),
            )
            yield from ((cell.spot, end) for is_linked, end in ends if is_linked and end in spots)

    def within_reach(self, held: Collection[Spot]) -> set[Spot]:
        """The top row, and whatever is linked to it through cells that are held."""
        return linked_from((cell.spot for cell in self.cells if cell.row == 0), self.links(), held)
