"""Lays out the part of a card under its title: figures, text, tables and fields."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse, groupby
from typing import NamedTuple

from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.markup import Block, Span
from gmtool.decks import card_text
from gmtool.decks.card_text import Grid, Part
from gmtool.decks.cards import Card, CardField
from gmtool.decks.layouts.boxes import Tiles
from gmtool.printing.colours import MUTED, RULE, STRIPE
from gmtool.printing.flow import Piece, gap, stack
from gmtool.printing.pen import Pen
from gmtool.printing.sheet_parts import column_widths, table
from gmtool.printing.text import Content, Style, lines, natural_width, paragraphs

LEADING = 1.24
_LONGEST_FIGURE = 7
_LONGEST_CAPTION = 24
_MOST_TILES = 6
_SMALLEST_CAPTION = 5.5
_NARROWEST_COLUMN = 2.6
"""The least column width, in font sizes. A table that needs less is set as lines."""


LabelledValue = tuple[str, Content]
"""A label and a value."""


class Body(NamedTuple):
    """A card's parsed figures and text, which can be laid out at any font size."""

    figures: tuple[LabelledValue, ...]
    parts: list[Part]

    @property
    def is_empty(self) -> bool:
        return not (self.figures or self.parts)

    def pieces(self, width: float, style: Style, leading: float = LEADING) -> list[Piece]:
        style = style._replace(leading=leading)
        pieces = tiles(self.figures, width, style.size) if self.figures else []
        for part in self.parts:
            pieces += pieces_of(part, width, style)
        return pieces[:-1]


def pieces_of(part: Part, width: float, style: Style) -> list[Piece]:
    """The lines of a paragraph or a table, and the gap after it."""
    if isinstance(part, Block):
        return paragraphs((part,), width, style)
    if isinstance(part, Grid):
        return [*_table(part, width, style._replace(align=0)), gap(0.45 * style.size)]
    return [_divider(width, style.size), gap(0.3 * style.size)]


def is_figure(field: CardField) -> bool:
    return 0 < len(field.value) <= _LONGEST_FIGURE and 0 < len(field.label) <= _LONGEST_CAPTION


def body_of(card: Card, tiling: Tiles, glyph: GlyphSource) -> Body:
    """Parses a card's text and fields."""
    fields = list(_joined(field for field in card.fields if field.value))
    is_tiled = {Tiles.SHORT: is_figure, Tiles.NUMBERS: _is_a_number}.get(
        tiling, lambda field: False
    )
    tiled = [field for field in fields if is_tiled(field)]

    parts = card_text.parse(card.text, glyph)
    for field in filterfalse(is_tiled, fields):
        parts.append(Block((*_lead(field.label), *card_text.parse_value(field.value, glyph))))

    figures = ((field.label, _figure(field.value, glyph)) for field in tiled)
    return Body(tuple(figures), parts)


def _joined(fields: Iterable[CardField]) -> Iterator[CardField]:
    """Joins consecutive short values without labels into one line."""
    for is_bare, run in groupby(
        fields, lambda field: not field.label and len(field.value) <= _LONGEST_CAPTION
    ):
        alike = list(run)
        yield from (
            [CardField(value=" · ".join(field.value for field in alike))] if is_bare else alike
        )


def _figure(value: str, glyph: GlyphSource) -> Content:
    return value if value.isdecimal() else tuple(card_text.parse_value(value, glyph))


def _is_a_number(field: CardField) -> bool:
    return is_figure(field) and any(map(str.isdigit, field.value))


def _lead(label: str) -> tuple[Span, ...]:
    stop = "" if label.endswith((":", ".", "?", "!")) else ":"
    return (Span(f"{label}{stop} ", bold=True),) if label else ()


def _table(grid: Grid, width: float, style: Style) -> list[Piece]:
    rows = [grid.headings, *grid.rows] if grid.headings else grid.rows
    if width / len(rows[0]) >= _NARROWEST_COLUMN * style.size:
        # Headings give way first: only their longest words count.
        words = ("".join(span.text for span in cell).split() for cell in grid.headings)
        top = [[max(heading, key=len, default="") for heading in words]] if grid.headings else []
        widths = column_widths(rows, width, style, [*top, *grid.rows])
        return table(grid.headings, grid.rows, widths, style)

    joined = ([span for cell in cells for span in (Span(" · "), *cell)][1:] for cells in rows)
    return [line for spans in joined for line in lines(spans, width, style)]


def _divider(width: float, size: float) -> Piece:
    return Piece(0.3 * size, lambda pen, x, y: pen.rule(x, y + 0.15 * size, width, RULE, 0.5))


def tiles(figures: Sequence[LabelledValue], width: float, size: float) -> list[Piece]:
    spacing = 0.28 * size
    needs = [_tile_width(figure, size) + 2 * spacing for figure in figures]

    pieces: list[Piece] = []
    first = 0
    for count in _row_lengths(needs, width + spacing):
        each = (width + spacing) / count - spacing
        row = [_tile(figure, each, size) for figure in figures[first : first + count]]
        first += count
        is_followed = first < len(figures)
        pieces += (_tile_row(row, each, spacing)._replace(keep_with_next=is_followed), gap(spacing))
    return [*pieces[:-1], gap(0.55 * size)]


def _tile_styles(size: float) -> tuple[Style, Style]:
    caption = Style(max(_SMALLEST_CAPTION, 0.7 * size), MUTED, align=0.5, leading=1.15)
    return caption, Style(size=1.15 * size, title=True, align=0.5, leading=1.2)


@lru_cache(maxsize=1024)
def _tile_width(figure: LabelledValue, size: float) -> float:
    return max(map(natural_width, figure, _tile_styles(size)))


@lru_cache(maxsize=1024)
def _tile(figure: LabelledValue, width: float, size: float) -> Piece:
    (label, value), (caption, number) = figure, _tile_styles(size)
    return stack([*lines(value, width, number), *lines(label, width, caption)])


def _row_lengths(needs: Sequence[float], width: float) -> list[int]:
    """Divides tiles into rows of equal-width tiles, avoiding a single tile on the last row."""
    lengths: list[int] = []
    while needs:
        counts = range(min(_MOST_TILES, len(needs)), 0, -1)
        count = next((n for n in counts if n * max(needs[:n]) <= width), 1)
        if len(needs) - count == 1 and count > 2:
            count = (len(needs) + 1) // 2
        lengths.append(count)
        needs = needs[count:]
    return lengths


def _tile_row(tiles: Sequence[Piece], width: float, spacing: float) -> Piece:
    height = max(tile.height for tile in tiles) + 1.6 * spacing

    def draw(pen: Pen, x: float, y: float) -> None:
        fill, stroke = (None, RULE) if pen.low_ink else (STRIPE, None)
        for index, tile in enumerate(tiles):
            left = x + index * (width + spacing)
            pen.box(left, y, width, height, fill=fill, stroke=stroke, radius=spacing, weight=0.4)
            tile.draw(pen, left, y + 0.7 * spacing)

    return Piece(height, draw, parts=tiles)
