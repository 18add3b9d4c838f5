"""Fits text and pictures to a card. Text shrinks to a minimum, then continues on more cards."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from gmtool.core.markup import Span
from gmtool.printing.cards import frame
from gmtool.printing.cards.body import Body
from gmtool.printing.cards.frame import Measures
from gmtool.printing.colours import on_white
from gmtool.printing.flow import Piece, height_of, paginate
from gmtool.printing.pen import Pen, picture_size
from gmtool.printing.text import Style, lines, natural_width

_LARGEST_CONTINUED = 8
"""The largest font size for text that continues. More would look odd beside full cards."""

_MOST_CROPPED = 1.25
_TALLEST_WORDS = 0.3


class Face(NamedTuple):
    """One side of one card, drawn from the corner of its trim."""

    draw: Callable[[Pen], None]
    key: object = None
    """A value that is equal for identical backs, so that the PDF stores them once."""


def fit_text(
    measures: Measures,
    body: Body,
    room: float,
    numbered_room: float,
    art: float = 0,
    may_grow: bool = False,
) -> list[list[Piece]]:
    """Lays out a body in the largest font that needs no more cards than the smallest does."""
    sizes = measures.grown_sizes if may_grow and not art else measures.sizes
    first = [Piece(art, _placeholder)] if art else []
    whole = [*first, *body.pieces(measures.room, sizes[0])]
    if height_of(whole) <= room:
        return [whole]

    @cache
    def pages(size: float) -> list[list[Piece]]:
        pieces = [*first, *body.pieces(measures.room, size)]
        return [pieces] if height_of(pieces) <= room else paginate(pieces, numbered_room)

    # Height goes roughly with the square of the size, which mostly spares a search.
    guess = sizes[0] * (max(room - art, 1) / (height_of(whole) - art)) ** 0.6
    near = next((size for size in sizes[1:] if size <= guess), sizes[-1])
    if len(pages(near)) == 1:
        return pages(near)

    fewest = len(pages(sizes[-1]))
    if fewest > 1:
        sizes = [size for size in sizes if size <= _LARGEST_CONTINUED]
    best = bisect_left(sizes, True, key=lambda size: len(pages(size)) <= fewest)
    return pages(sizes[best])


def art_piece(
    measures: Measures,
    picture: bytes | None,
    icon: str,
    colour: str,
    height: float,
    *,
    is_alone: bool,
) -> Piece:
    width, under = measures.room, 0 if is_alone else 5 * measures.scale
    if picture is None:
        height = height if is_alone else min(height, 0.66 * width)
        side = max(1, min(0.86 * (height - under), 0.7 * width))
        left, top = (width - side) / 2, (height - under - side) / 2
        ink = on_white(colour)
        return Piece(
            height, lambda pen, x, y: frame.draw_icon(pen, x + left, y + top, icon, side, ink)
        )

    across, down = picture_size(picture)
    height = height if is_alone else min(height, width * down / across + under)
    tall = max(1, height - under)
    cover = 1 / _MOST_CROPPED <= width * down / across / tall <= _MOST_CROPPED and not is_alone
    return Piece(height, lambda pen, x, y: pen.picture(x, y, picture, width, tall, cover=cover))


def large_words(measures: Measures, words: str | Sequence[Span]) -> list[Piece]:
    """Lays out a few words large and centred. Returns [] if they do not fit."""
    style = Style(size=16 * measures.scale, title=True, align=0.5, leading=1.2)
    text = words if isinstance(words, str) else " ".join(span.text for span in words)
    written = lines(words, measures.room, style)
    is_whole = all(natural_width(word, style) <= measures.room for word in text.split())
    return written if is_whole and height_of(written) <= _TALLEST_WORDS * measures.height else []


def numbered_foot(text: str, number: int, total: int, measures: Measures) -> Piece:
    return frame.foot(text, f"{number}/{total}" if total > 1 else "", measures)


def _placeholder(pen: Pen, x: float, y: float) -> None:
    """Holds a picture's place at the top of the first card, where a gap would vanish."""
