"""What sheets are built from: headings, striped tables, tiles and boxes to tick."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, zip_longest

from gmtool.core.markup import Span
from gmtool.core.messages import Argument
from gmtool.printing.flow import Piece, beside, framed, gap, stack
from gmtool.printing.pen import ACCENT, INK, MUTED, RULE, STRIPE, WHITE, Pen
from gmtool.printing.text import Style, lines

Cell = Argument | Sequence[Span]

BODY = Style()
QUIET = Style(colour=MUTED)

_CELL_PADDING = 3.5
_BOX, _BOX_STEP, _RUN_GAP = 6.8, 8.4, 3.2


def heading(title: Argument, width: float) -> Piece:
    text = stack(lines(title, width, Style(size=11, colour=ACCENT, title=True)))

    def draw(pen: Pen, x: float, y: float) -> None:
        text.draw(pen, x, y + 9)
        pen.rule(x, y + 10 + text.height, width, ACCENT, 0.9)

    return Piece(text.height + 14, draw, keep_with_next=True)


def row(
    cells: Sequence[Cell], widths: Sequence[float], style: Style = BODY, fill: str | None = None
) -> list[Piece]:
    """A piece for each line of the row, so that even one tall row can cross a page."""
    lefts = [0, *accumulate(widths)]
    columns = [
        lines(cell, width - 2 * _CELL_PADDING, style)
        for cell, width in zip(cells, widths, strict=True)
    ]
    levels = [
        beside(*zip(lefts, level, strict=False))
        for level in zip_longest(*columns, fillvalue=gap(0))
    ]

    padded = (gap(1.2), *levels, gap(1.2))
    pieces = [framed(level, sum(widths), (_CELL_PADDING, 0), fill=fill) for level in padded]
    return [stack(pieces)] if len(levels) < 8 else pieces


def table(
    headings: Sequence[Cell], rows: Sequence[Sequence[Cell]], widths: Sequence[float]
) -> list[Piece]:
    pieces = [replace(stack(row(headings, widths, QUIET)), keep_with_next=True)] if headings else []
    for index, cells in enumerate(rows):
        pieces += row(cells, widths, fill=STRIPE if index % 2 else None)
    return pieces


def tile(value: Argument, caption: Argument, width: float) -> Piece:
    """A big number over its name on a coloured band."""
    number = stack(lines(value, width, Style(size=19, title=True, align=0.5, leading=1.55)))
    name = stack(lines(caption, width, Style(size=8.6, colour=WHITE, align=0.5, leading=1.6)))
    height = number.height + name.height

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.box(x, y + number.height, width, name.height, fill=ACCENT, radius=5)
        pen.box(x, y + number.height, width, name.height / 2, fill=ACCENT)
        pen.box(x, y, width, height, stroke=ACCENT, radius=5)
        stack([number, name]).draw(pen, x, y)

    return Piece(height, draw)


def tick_boxes(count: int, ticked: int, width: float, run: int = 5) -> Piece:
    """In runs of five or `run`, over as many rows as they need."""
    runs = int((width + _RUN_GAP) // (run * _BOX_STEP + _RUN_GAP))
    per_row = run * runs or max(1, int(width // _BOX_STEP))

    def draw(pen: Pen, x: float, y: float) -> None:
        for index in range(count):
            down, across = divmod(index, per_row)
            left = x + across * _BOX_STEP + across // run * _RUN_GAP
            fill = MUTED if index < ticked else None
            pen.box(left, y + 2 + down * (_BOX_STEP + 1), _BOX, _BOX, fill=fill, stroke=INK)

    return Piece(-(-count // per_row) * (_BOX_STEP + 1) + 1, draw)


def writing_lines(count: int, width: float) -> list[Piece]:
    return [Piece(16, lambda pen, x, y: pen.rule(x, y + 15, width, RULE))] * count
