"""Parses and writes a card's markup, which adds icons, tick boxes, tables and dividers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from gmtool.core import markup
from gmtool.core.art.glyphs import INK, Glyph, GlyphSource, Shape, square
from gmtool.core.art.icons import icon_path
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, spans

MOST_BOXES = 200

_BOX = Glyph((Shape(square(0.11), stroke=INK, width=0.07),), "☐")
_BOXES = re.compile(r"boxes-(\d{1,3})")
_BOXES_IN_A_RUN = 5
_ROW = re.compile(r"\s*\|.*\|\s*")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_DIVIDER = re.compile(r"\s*-{3,}\s*")
_UNDER_HEADINGS = re.compile(r"[\s|:]*-{3}[-\s|:]*")

Cells = list[Sequence[Span]]


class Grid(NamedTuple):
    """A table in a card's text."""

    headings: Cells
    rows: list[Cells]


class Divider(NamedTuple):
    """A horizontal line in a card's text."""


Part = Block | Grid | Divider


def card_glyphs(dice: GlyphSource) -> GlyphSource:
    """Extends a game's dice and symbols with tick boxes and icons."""

    @lru_cache(maxsize=1024)
    def glyph(name: str) -> Glyph | None:
        boxes = _BOXES.fullmatch(name)
        if name == "box" or (boxes and 0 < int(boxes[1]) <= MOST_BOXES):
            return _BOX
        return dice(name) or (Glyph((), icon=name) if icon_path(name) else None)

    return glyph


def parse(text: str, glyph: GlyphSource) -> list[Part]:
    if "|" not in text and "---" not in text:
        return list(_blocks(text, glyph))

    parts: list[Part] = []
    for kind, run in groupby(text.splitlines(), _kind_of_line):
        if kind is Grid:
            parts.append(_grid(list(run), glyph))
        else:
            parts += [Divider()] if kind is Divider else _blocks("\n".join(run), glyph)
    return parts


def parse_value(text: str, glyph: GlyphSource) -> Sequence[Span]:
    return _with_boxes(markup.parse_inline(text, glyph))


def gist(text: str) -> str:
    """Returns a card's text for a preview, without tables, boxes or emphasis marks."""
    prose = "\n".join(line for line in text.splitlines() if not line.startswith(("|", "---")))
    return re.sub(r"\*\*|:boxes-\d+:|\\(?=[*_|\[])", "", prose or text)


def written(content: Argument) -> str:
    """Writes a message as markup."""
    parts = []
    for is_bold, run in groupby(spans(content), lambda span: span.bold):
        text = "".join(
            "".join(f":{name}:" for name in span.glyphs) or markup.escape(span.text) for span in run
        )
        parts.append(f"**{text}**" if is_bold and text else text)
    return "".join(parts)


def written_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Writes a table as markup. The cells must be markup already."""
    top = [headings, ["---"] * len(headings)] if headings else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (*top, *rows))


def boxes(count: int) -> str:
    return f":boxes-{count}:" if 0 < count <= MOST_BOXES else str(count)


def _kind_of_line(line: str) -> type[Part]:
    return Grid if _ROW.fullmatch(line) else Divider if _DIVIDER.fullmatch(line) else Block


def _blocks(text: str, glyph: GlyphSource) -> Iterator[Block]:
    for block in markup.parse(text, glyph):
        yield (
            Block(_with_boxes(block.spans), block.depth, block.marker) if ":box" in text else block
        )


def _grid(lines: list[str], glyph: GlyphSource) -> Grid:
    has_headings = len(lines) > 1 and bool(_UNDER_HEADINGS.fullmatch(lines[1]))
    rows: list[Cells] = [
        [parse_value(cell, glyph) for cell in _CELL_EDGE.split(line.strip()[1:-1])]
        for number, line in enumerate(lines)
        if not (has_headings and number == 1)
    ]
    widest = max(map(len, rows))
    rows = [[*cells, *[()] * (widest - len(cells))] for cells in rows]
    return Grid(rows[0], rows[1:]) if has_headings else Grid([], rows)


def _with_boxes(parts: Iterable[Span]) -> tuple[Span, ...]:
    expanded: list[Span] = []
    for span in parts:
        if not (span.glyphs and (match := _BOXES.fullmatch(span.glyphs[0]))):
            expanded.append(span)
            continue

        count = int(match[1])
        for first in range(0, count, _BOXES_IN_A_RUN):
            run = Span("", glyphs=("box",) * min(_BOXES_IN_A_RUN, count - first))
            expanded += (Span(" "), run) if first else (run,)
    return tuple(expanded)
