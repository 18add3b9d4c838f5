"""Pieces of a page, and ways to put them together. A page breaks only between pieces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from gmtool.printing.pen import Pen

Draw = Callable[[Pen, float, float], None]


@dataclass(frozen=True)
class Piece:
    height: float
    draw: Draw
    keep_with_next: bool = False


def gap(height: float) -> Piece:
    return Piece(height, lambda pen, x, y: None)


def height_of(pieces: Iterable[Piece]) -> float:
    return sum(piece.height for piece in pieces)


def stack(pieces: Sequence[Piece]) -> Piece:
    """Several pieces as one, which no page break can split."""

    def draw(pen: Pen, x: float, y: float) -> None:
        for piece in pieces:
            piece.draw(pen, x, y)
            y += piece.height

    return Piece(height_of(pieces), draw)


def beside(*placed: tuple[float, Piece]) -> Piece:
    """Pieces side by side, each at its own distance from the left."""

    def draw(pen: Pen, x: float, y: float) -> None:
        for left, piece in placed:
            piece.draw(pen, x + left, y)

    return Piece(max((piece.height for _, piece in placed), default=0), draw)


def framed(
    piece: Piece,
    width: float,
    padding: tuple[float, float],
    *,
    height: float = 0,
    fill: str | None = None,
    stroke: str | None = None,
    radius: float = 0,
) -> Piece:
    """A box of at least `height` around a piece."""
    across, down = padding
    height = max(height, piece.height + 2 * down)

    def draw(pen: Pen, x: float, y: float) -> None:
        if fill or stroke:
            pen.box(x, y, width, height, fill=fill, stroke=stroke, radius=radius)
        piece.draw(pen, x + across, y + down)

    return Piece(height, draw)


def paginate(pieces: Sequence[Piece], height: float) -> list[list[Piece]]:
    pages: list[list[Piece]] = [[]]
    used = 0.0
    for index, piece in enumerate(pieces):
        needed = height_of(pieces[index : index + 2]) if piece.keep_with_next else piece.height
        if pages[-1] and used + needed > height:
            pages.append([])
            used = 0
        pages[-1].append(piece)
        used += piece.height
    return pages
