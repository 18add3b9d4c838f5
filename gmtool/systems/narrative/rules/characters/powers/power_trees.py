"""The tree of a Force power or a signature ability: boxes of any width, and their links."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import not_
from typing import Annotated

from pydantic import Field

from gmtool.core.models import Model, Name, Prose
from gmtool.systems.narrative.rules.characters.careers import COLUMNS, Link, Spot, linked_from
from gmtool.systems.narrative.rules.profiles.weapons import SmallNumber

MOST_ROWS = 100

Column = Annotated[int, Field(ge=0, lt=COLUMNS)]


class Upgrade(Model):
    """One box of a power's tree. Boxes with the same key are ranks of one upgrade."""

    name: Name
    key: str = ""
    cost: SmallNumber = 5
    text: Prose = ""
    spot: Spot | None = None
    """Its row and its first column. With none, it has a row to itself."""
    span: int = Field(default=1, ge=1, le=COLUMNS, exclude_if=lambda span: span == 1)
    """How many columns it covers."""
    right: bool = Field(default=False, exclude_if=not_)
    """Whether it is linked to the box beside it."""
    down: tuple[Column, ...] = Field(default=(), exclude_if=not_)
    """The columns in which it is linked to the box below."""


def squares(spot: Spot, span: int) -> list[Spot]:
    """The squares of the grid that a box covers."""
    return [(spot[0], spot[1] + step) for step in range(span)]


def fits(covered: Iterable[Spot], taken: Collection[Spot]) -> bool:
    return all(
        0 <= row < MOST_ROWS and 0 <= column < COLUMNS and (row, column) not in taken
        for row, column in covered
    )


@dataclass(frozen=True)
class PowerTree:
    """A power's upgrades, laid out. In a tree with no links, each needs only the basic power."""

    boxes: dict[Spot, Upgrade]

    @classmethod
    def of(cls, upgrades: Sequence[Upgrade]) -> "PowerTree":
        """Lays upgrades out. One with no free place of its own gets a row below the others."""
        boxes: dict[Spot, Upgrade] = {}
        taken: set[Spot] = set()
        unplaced = []
        for upgrade in upgrades:
            if upgrade.spot and fits(covered := squares(upgrade.spot, upgrade.span), taken):
                boxes[upgrade.spot] = upgrade
                taken.update(covered)
            else:
                unplaced.append(upgrade)

        first = 1 + max((row for row, _ in boxes), default=-1)
        for row, upgrade in enumerate(unplaced, start=first):
            boxes[row, 0] = upgrade.but(spot=(row, 0), span=COLUMNS)
        return cls(dict(sorted(boxes.items())))

    @property
    def basic(self) -> Spot | None:
        """The box that all the others need."""
        return next(iter(self.boxes), None)

    @cached_property
    def covering(self) -> dict[Spot, Spot]:
        """The box that covers each square."""
        return {
            square: spot for spot, box in self.boxes.items() for square in squares(spot, box.span)
        }

    @cached_property
    def links(self) -> list[Link]:
        """The pairs of neighbouring squares whose boxes are linked."""
        marked = (link for spot, box in self.boxes.items() for link in _marked(spot, box))
        return [link for link in marked if link[1] in self.covering]

    def next_to(self, held: Collection[Spot]) -> set[Spot]:
        """The basic power, and the boxes that are linked to one that is held."""
        ends = (end for pair in self._joined for start, end in (pair, pair[::-1]) if start in held)
        return {*self._top, *ends}

    def supported(self, held: Collection[Spot]) -> set[Spot]:
        """The held boxes that a chain of held ones leads to from the basic power."""
        return linked_from(self._top, self._joined, held) & set(held)

    def neighbours(self, spot: Spot) -> list[Upgrade]:
        linked = (end for pair in self._joined if spot in pair for end in pair if end != spot)
        return [self.boxes[end] for end in sorted(set(linked))]

    def unreachable(self) -> list[Upgrade]:
        reached = self.supported(self.boxes)
        return [box for spot, box in self.boxes.items() if spot not in reached]

    @property
    def _top(self) -> list[Spot]:
        return list(self.boxes)[:1]

    @cached_property
    def _joined(self) -> list[Link]:
        if not self.links:
            return [(top, spot) for top in self._top for spot in self.boxes if spot != top]
        return [(self.covering[start], self.covering[end]) for start, end in self.links]


def _marked(spot: Spot, box: Upgrade) -> Iterator[Link]:
    covered = squares(spot, box.span)
    for row, column in covered:
        if column in box.down:
            yield (row, column), (row + 1, column)
    if box.right:
        yield covered[-1], (spot[0], spot[1] + box.span)
