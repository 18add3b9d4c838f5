"""Draws what surrounds a card's text: the band with its title, its corner mark and its foot."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from gmtool.decks.art import is_drawable, is_symbol
from gmtool.printing.cards.options import SHOP_BLEED
from gmtool.printing.colours import INK, MUTED, RULE, ink_on, on_white
from gmtool.printing.flow import Piece, gap, height_of, stack
from gmtool.printing.paper import MM
from gmtool.printing.pen import Pen
from gmtool.printing.text import Style, lines, natural_width

SMALLEST_TYPE = 6.5
INSET = SHOP_BLEED * MM + 0.3
"""The least distance from text to the card's edge, since print shops may cut this far in."""

_POKER = (63.5 * MM, 88.9 * MM)
_TALLEST_BAND = 0.42


@dataclass(frozen=True)
class Measures:
    """A card's size in points, and the font sizes that follow from it."""

    width: float
    height: float
    bleed: float = 0
    low_ink: bool = False

    @cached_property
    def scale(self) -> float:
        """The scale of the type against a poker card.

        It changes more slowly than the card's size.
        """
        return float(min(self.width / _POKER[0], 1.3 * self.height / _POKER[1]) ** 0.5)

    @cached_property
    def room(self) -> float:
        return self.width - 2 * INSET

    @cached_property
    def sizes(self) -> list[float]:
        """The font sizes to try for the text, from best to smallest, in quarter points."""
        return _sizes_from(9.5 * self.scale)

    @cached_property
    def grown_sizes(self) -> list[float]:
        return _sizes_from(12 * self.scale)

    @cached_property
    def small(self) -> Style:
        return Style(size=max(5.5, 6.2 * self.scale), colour=MUTED, leading=1.1)


class Band(NamedTuple):
    """The coloured strip at the top of a card, with its title, type and icon."""

    piece: Piece
    is_whole: bool
    """Whether the title and type fit. If not, they must be repeated in the body."""


def draw_icon(pen: Pen, x: float, y: float, icon: str, size: float, colour: str) -> None:
    if not is_symbol(icon):
        pen.icon(x, y, icon, size, colour)
        return

    style = Style(size=size / 1.25, colour=colour, align=0.5, leading=1.25)
    shrunk = min(1, size / max(natural_width(icon, style), 1))
    style = style._replace(size=style.size * shrunk, leading=style.leading / shrunk)
    stack(lines(icon, size, style)).draw(pen, x, y)


def band(title: str, kind: str, icon: str, colour: str, measures: Measures) -> Band:
    """Lays out a card's title band. It is drawn from the card's corner, into the bleed."""
    side = min(19 * measures.scale, measures.room / 4) if is_drawable(icon) else 0
    room = measures.room - side - (3 if side else 0)
    ink = on_white(colour) if measures.low_ink else ink_on(colour)
    under = Style(size=max(6, 7.2 * measures.scale), colour=ink, leading=1.25)
    style = _title_style(title, room, ink, measures)
    written = [*lines(title, room, style), *lines(kind, room, under)]

    tallest = _TALLEST_BAND * measures.height - INSET
    is_whole = height_of(written) <= tallest
    if not is_whole:
        written = lines(_beginning(title or kind, room, style), room, style)

    words, foot = stack(written), 4.5 * measures.scale
    inner = max(words.height, side)
    height = INSET + inner + foot if inner else INSET + 2

    def draw(pen: Pen, x: float, y: float) -> None:
        bleed = measures.bleed
        if measures.low_ink:
            pen.rule(x + INSET, y + height - 0.6, measures.room, ink, 1)
        else:
            pen.box(x - bleed, y - bleed, measures.width + 2 * bleed, height + bleed, fill=colour)
        words.draw(pen, x + INSET, y + INSET + (inner - words.height) / 2)
        if side:
            left, top = x + measures.width - INSET - side, y + INSET + (inner - side) / 2
            draw_icon(pen, left, top - foot / 4 * (not is_symbol(icon)), icon, side, ink)

    return Band(Piece(height, draw), is_whole)


def corner(mark: str, colour: str, measures: Measures) -> Piece:
    """Lays out a corner mark: a letter or two on a disc at the right."""
    side = 19 * measures.scale
    ink = on_white(colour) if measures.low_ink else ink_on(colour)
    size = 0.68 * side / len(mark) ** 0.5
    letters = stack(lines(mark, side, Style(size, ink, title=True, align=0.5, leading=side / size)))

    def draw(pen: Pen, x: float, y: float) -> None:
        left = x + measures.width - INSET - side
        pen.shade(left, y, side, side, colour, side / 2)
        pen.box(left, y, side, side, stroke=on_white(colour), radius=side / 2)
        letters.draw(pen, left, y)

    return Piece(side, draw)


def fits_the_foot(text: str, measures: Measures) -> bool:
    beside_a_number = measures.room - natural_width("88/88  ", measures.small)
    return "\n" not in text and natural_width(text, measures.small) <= beside_a_number


@lru_cache(maxsize=64)
def foot(text: str, number: str, measures: Measures) -> Piece:
    """Lays out a card's footer and number, with the space down to the card's edge."""
    if not (text or number):
        return gap(INSET)

    style = measures.small
    numbered = style._replace(align=1, bold=True, colour=INK)
    written = [*lines(text, measures.room, style), *lines(number, measures.room, numbered)]

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.rule(x + INSET, y + 2, measures.room, RULE, 0.4)
        for line in written:
            line.draw(pen, x + INSET, y + 4)

    return Piece(style.size * style.leading + 4 + INSET, draw)


def _sizes_from(largest: float) -> list[float]:
    first, last = round(max(SMALLEST_TYPE, largest) * 4), round(SMALLEST_TYPE * 4)
    return [step / 4 for step in range(first, last - 1, -1)]


def _title_style(title: str, room: float, ink: str, measures: Measures) -> Style:
    """Chooses a title's style.

    It shrinks a little to fit one line, and more to keep words whole.
    """
    best = Style(size=max(8, 11.5 * measures.scale), colour=ink, title=True, leading=1.15)
    wanted = natural_width(title, best)
    if wanted <= room:
        return best

    widest = max(natural_width(word, best) for word in title.split())
    shrunk = min(max(0.8, room / wanted), room / max(widest, 1))
    return best._replace(size=max(SMALLEST_TYPE, best.size * shrunk - 0.01))


def _beginning(text: str, room: float, style: Style) -> str:
    shown = " ".join(text.split())[:80]
    while shown and natural_width(f"{shown}…", style) > room:
        shown = shown[:-1]
    return f"{shown}…"
