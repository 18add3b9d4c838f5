"""Works out where cards and their backs go on the paper, and where to cut."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from gmtool.core.art.glyphs import Point
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.printing.cards.options import Backs, CardOptions, Orientation, in_words
from gmtool.printing.paper import MM

_MARK_LENGTH = 4 * MM
_MARK_DISTANCE = 0.8 * MM
"""The gap between a crop mark and the nearest ink of a card."""

_ROUNDING = 1e-6


class Imposition(NamedTuple):
    """A grid of slots centred on a page. A slot is a card, or a front and back to fold over."""

    page: Point
    slot: Point
    bleed: float
    gap: float
    columns: int
    rows: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def is_landscape(self) -> bool:
        return self.page[0] > self.page[1]

    def corner(self, index: int) -> Point:
        """The top left of a slot, as it is trimmed."""
        row, column = divmod(index, self.columns)
        return self._starts(0)[column], self._starts(1)[row]

    def turns_over_the_top(self, backs: Backs) -> bool:
        """Whether the paper turns like a wall calendar, so that backs must be upside down."""
        return backs is (Backs.LONG_EDGE if self.is_landscape else Backs.SHORT_EDGE)

    def back_shift(self, options: CardOptions) -> Point:
        """Converts the saved duplex offset into a shift of the page of backs.

        A printer lays a landscape page with its top at the paper's left, and for the short edge
        it turns the page of backs by half a turn.
        """
        right, down = options.offset_x * MM, options.offset_y * MM
        if options.backs is Backs.SHORT_EDGE:
            right, down = -right, -down
        return (-down, right) if self.is_landscape else (right, down)

    def crop_marks(self) -> Iterator[tuple[Point, Point]]:
        """Yields the crop marks on each trim line: in the margins, and in any gap with room."""
        for x, (start, end) in product(self._cuts(0), self._clear_stretches(1)):
            yield (x, start), (x, end)
        for y, (start, end) in product(self._cuts(1), self._clear_stretches(0)):
            yield (start, y), (end, y)

    def fold_marks(self) -> Iterator[tuple[Point, Point]]:
        for left in self._starts(0):
            x = left + self.slot[0] / 2
            yield from (((x, start), (x, end)) for start, end in self._clear_stretches(1))

    def _starts(self, axis: int) -> list[float]:
        count, step = (self.columns, self.rows)[axis], self.slot[axis] + 2 * self.bleed + self.gap
        first = (self.page[axis] - count * step + self.gap) / 2 + self.bleed
        return [first + index * step for index in range(count)]

    def _cuts(self, axis: int) -> list[float]:
        edges = (start + far for start in self._starts(axis) for far in (0, self.slot[axis]))
        return sorted({round(edge, 3) for edge in edges})

    def _clear_stretches(self, axis: int) -> Iterator[tuple[float, float]]:
        clear = self.bleed + _MARK_DISTANCE
        inked = [(start - clear, start + self.slot[axis] + clear) for start in self._starts(axis)]
        before, after = inked[0][0], inked[-1][1]
        stretches = [
            (max(0, before - _MARK_LENGTH), before),
            *((stretch[1], following[0]) for stretch, following in pairwise(inked)),
            (after, min(self.page[axis], after + _MARK_LENGTH)),
        ]
        return ((start, end) for start, end in stretches if end > start)


def impose(options: CardOptions) -> Imposition:
    """Chooses the grid for a page. It uses landscape only if asked, or if more cards then fit."""
    upright = options.paper.size
    pages = {
        Orientation.AUTO: (upright, upright[::-1]),
        Orientation.PORTRAIT: (upright,),
        Orientation.LANDSCAPE: (upright[::-1],),
    }[options.orientation]
    best = max((_on(page, options) for page in pages), key=lambda imposition: imposition.capacity)
    if best.capacity:
        return best

    around = 2 * (options.margin + options.bleed)
    room = in_words(*(round(side / MM - around, 1) for side in best.page))
    size = in_words(best.slot[0] / MM, best.slot[1] / MM)
    what = (
        msg("With its back beside it, a card is {size}.", size=size)
        if options.backs is Backs.FOLD
        else msg("The card is {size}.", size=size)
    )
    raise Refused(
        msg(
            "{what} That is larger than the paper, which has room for {room} inside the margin "
            "and the bleed. Choose a smaller card, or print one card a page.",
            what=what,
            room=room,
        )
    )


def _on(page: Point, options: CardOptions) -> Imposition:
    slot = (options.width * MM * (2 if options.backs is Backs.FOLD else 1), options.height * MM)
    bleed, gap = options.bleed * MM, options.gap * MM
    columns, rows = (
        int((side - 2 * options.margin * MM + gap) / (length + 2 * bleed + gap) + _ROUNDING)
        for side, length in zip(page, slot, strict=True)
    )
    return Imposition(page, slot, bleed, gap, columns, rows)
