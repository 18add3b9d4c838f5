"""The texts of the terms that cards only name: a page for each owner, or else further cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from gmtool.core import markup
from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.markup import Span
from gmtool.core.messages import msg, series
from gmtool.core.names import fold
from gmtool.decks.cards import Card, CardField, Layout
from gmtool.decks.decks import USUAL_COLOUR
from gmtool.printing.cards.sentences import unbroken
from gmtool.printing.colours import on_white
from gmtool.printing.flow import Piece, beside, gap, height_of, in_columns, paginate, stack
from gmtool.printing.sheet_parts import heading
from gmtool.printing.text import Style, lines

if TYPE_CHECKING:
    from gmtool.printing.sheet_styles import Room

_SIZES = (10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5)
_FLOWING_SIZE = 8.5
_GUTTER = 18


class Glossary(NamedTuple):
    """The terms of one owner's cards, in alphabetical order."""

    owner: str
    colour: str
    terms: Sequence[CardField]

    @property
    def title(self) -> str:
        return str(series((self.owner, msg("Glossary")), " · "))

    def as_a_card(self) -> Card:
        written = (f"**{markup.escape(term.label)}** {term.value}" for term in self.terms)
        return Card(
            id=f"glossary {self.owner}",
            title=self.title,
            text="\n\n".join(written),
            colour=self.colour,
            layout=Layout.TEXT,
            owner=self.owner,
        )

    def pages(self, room: "Room", glyph: GlyphSource) -> list[list[Piece]]:
        """Lays it out in two columns, in the largest type that fits one page."""
        ink = on_white(self.colour or USUAL_COLOUR)
        top = [*lines(self.title, room.width, Style(20, ink, title=True)), gap(10)]
        width, height = (room.width - _GUTTER) / 2, room.height - height_of(top)
        for size in _SIZES:
            pieces = list(self._pieces(width, Style(size), glyph))
            columns = paginate(pieces, height)
            if len(columns) <= 2:
                tallest = max(piece.height for piece in pieces)
                even = paginate(pieces, min(height, height_of(pieces) / 2 + tallest))
                columns = even if len(even) <= 2 else columns
                break

        pairs = zip_longest(columns[::2], columns[1::2], fillvalue=list[Piece]())
        return [
            [*top, beside((0, stack(left)), (width + _GUTTER, stack(right)))]
            for left, right in pairs
        ]

    def flowing(self, room: "Room", glyph: GlyphSource) -> list[Piece]:
        """Lays it out in two columns, to run on among the other parts of a packet."""
        width = (room.width - _GUTTER) / 2
        terms = list(self._pieces(width, Style(_FLOWING_SIZE), glyph))
        return [heading(self.title, room.width), in_columns(terms, width, _GUTTER)]

    def _pieces(self, width: float, style: Style, glyph: GlyphSource) -> Iterator[Piece]:
        for term in self.terms:
            blocks = markup.headed([Span(term.label, bold=True)], markup.parse(term.value, glyph))
            yield stack([piece for block in blocks for piece in unbroken(block, width, style)])
            yield gap(0.35 * style.size)


def glossaries_of(cards: Iterable[Card]) -> list[Glossary]:
    owners: dict[tuple[str, str], set[CardField]] = {}
    for card in cards:
        if card.glossary and card.count:
            owners.setdefault((card.owner, card.colour), set()).update(card.glossary)
    return [
        Glossary(owner, colour, sorted(terms, key=lambda term: (fold(term.label), term.value)))
        for (owner, colour), terms in owners.items()
    ]
