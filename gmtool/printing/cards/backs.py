"""Draws the backs of cards: a deck's emblem, a picture, or text."""

from collections.abc import Sequence
from functools import partial

from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.art.icons import icon_path
from gmtool.core.markup import Block, Span
from gmtool.core.models import LONGEST_NAME
from gmtool.decks import card_text
from gmtool.decks.card_text import Part
from gmtool.decks.cards import Card
from gmtool.decks.decks import USUAL_COLOUR, USUAL_ICON, Deck
from gmtool.decks.layouts.boxes import Box, Fit, Shows
from gmtool.printing.cards.body import Body
from gmtool.printing.cards.fitting import Room, on_one_face, on_several_faces
from gmtool.printing.cards.measures import INSET, SMALLEST_TYPE, Measures, Rect
from gmtool.printing.cards.pictures import Art
from gmtool.printing.cards.short_texts import draw_icon, foot
from gmtool.printing.cards.sides import Face
from gmtool.printing.colours import INK, ink_on, on_white
from gmtool.printing.flow import Piece, gap, height_of, stack
from gmtool.printing.pen import Pen
from gmtool.printing.text import Style, lines, natural_width

_TALLEST_WORDS = 0.3


def deck_back(deck: Deck, measures: Measures) -> Face:
    """Returns a deck's default back, which is the same for every card."""
    name, icon, colour = deck.name, deck.icon or USUAL_ICON, deck.colour or USUAL_COLOUR
    return Face(
        lambda pen: _draw_emblem(measures, pen, name, icon, colour), (name, icon, colour, measures)
    )


def owners_back(card: Card, deck: Deck, measures: Measures) -> Face:
    """Returns the deck's back in a card's colour, with its owner's name."""
    return deck_back(
        Deck(name=card.owner[:LONGEST_NAME], icon=deck.icon, colour=card.colour), measures
    )


def own_backs(
    card: Card, picture: bytes | None, measures: Measures, glyph: GlyphSource
) -> list[Face]:
    colour = card.colour or USUAL_COLOUR
    if not card.back:
        return (
            [Face(partial(_draw_full, card, picture, measures), (card.back_picture, measures))]
            if picture
            else []
        )

    token = card.back.removeprefix(":").removesuffix(":")
    if not picture and card.back == f":{token}:" and icon_path(token):
        return [
            Face(
                lambda pen: _draw_emblem(measures, pen, "", token, colour),
                (token, colour, measures),
            )
        ]

    return _written_backs(card, picture, measures, glyph)


def large_words(measures: Measures, words: str | Sequence[Span], room: Room) -> list[Piece]:
    """Lays out a few words large and centred. Returns [] if they do not fit."""
    style = room.style._replace(size=16 * measures.scale, title=True, align=0.5, leading=1.2)
    text = words if isinstance(words, str) else " ".join(span.text for span in words)
    written = lines(words, room.width, style)
    is_whole = all(natural_width(word, style) <= room.width for word in text.split())
    return written if is_whole and height_of(written) <= _TALLEST_WORDS * measures.height else []


def _written_backs(
    card: Card, picture: bytes | None, measures: Measures, glyph: GlyphSource
) -> list[Face]:
    """Backs with text, under a strip of the card's colour and any picture."""
    colour, small = card.colour or USUAL_COLOUR, Style(6.2 * measures.scale)
    strip, top = INSET + 2, INSET + 6
    bottom = measures.height - INSET - foot("", "1", measures.room, small, True).height
    room = Room(measures.room, bottom - top, Style((9.5 if picture else 12) * measures.scale))
    art = [_back_art(card, picture, room, 5 * measures.scale)] if picture else []
    pages = _back_text(measures, card_text.parse(card.back, glyph), room, height_of(art))
    pages[0][:0] = art

    def draw(number: int, pen: Pen) -> None:
        bleed, pieces = measures.bleed, pages[number]
        if measures.low_ink:
            pen.rule(INSET, strip - 0.6, measures.room, on_white(colour), 1)
        else:
            pen.box(-bleed, -bleed, measures.width + 2 * bleed, strip + bleed, fill=colour)
        spare = (room.height - height_of(pieces)) / 2 if len(pages) == 1 else 0
        stack(pieces).draw(pen, INSET, top + spare)
        if len(pages) > 1:
            foot("", f"{number + 1}/{len(pages)}", measures.room, small, True).draw(
                pen, INSET, bottom
            )

    key = (card.back, card.back_picture, colour, measures)
    return [Face(partial(draw, number), (key, number)) for number in range(len(pages))]


def _back_art(card: Card, picture: bytes, room: Room, below: float) -> Piece:
    art, box = Art(card.back_picture, picture), Box(shows=Shows.PICTURE, fit=Fit.NEARLY)
    height = max(1, min(room.height / 2 - below, art.tallest(box, room.width, below)))

    def draw(pen: Pen, x: float, y: float) -> None:
        rect = Rect(x, y, room.width, height)
        art.draw(pen, rect, INK, cover=art.covers(box, rect, is_alone=False))

    return Piece(height + below, draw)


def _back_text(measures: Measures, parts: list[Part], room: Room, art: float) -> list[list[Piece]]:
    match parts:
        case [Block(spans=spans, depth=0)] if not art and (
            large := large_words(measures, spans, room)
        ):
            return [large]

    body, first = Body((), parts), room._replace(height=room.height - art)
    whole = on_one_face(body, first)
    return on_several_faces(body, first, room) if whole is None else [whole]


def _draw_full(card: Card, picture: bytes, measures: Measures, pen: Pen) -> None:
    whole = Rect(0, 0, measures.width, measures.height).grown(measures.bleed)
    Art(card.back_picture, picture).draw(pen, whole, INK, cover=True)


def _draw_emblem(measures: Measures, pen: Pen, name: str, icon: str, colour: str) -> None:
    width, height, bleed = measures.width, measures.height, measures.bleed
    ink = on_white(colour) if measures.low_ink else ink_on(colour)
    pen.shade(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed, colour)
    edge = INSET + 2 * measures.scale
    pen.box(edge, edge, width - 2 * edge, height - 2 * edge, stroke=ink, radius=5, weight=0.8)

    room, side = width - 2 * edge - 8, min(width, height) * (0.25 if measures.low_ink else 0.44)
    widest = max((natural_width(word, Style(1, title=True)) for word in name.split()), default=1)
    size = max(SMALLEST_TYPE, min(12 * measures.scale, room / max(widest, 1) - 0.01))
    words = stack(lines(name, room, Style(size, ink, title=True, align=0.5, leading=1.2)))
    if side + words.height + 6 > height - 2 * edge:
        words = gap(0)

    top = (height - side - words.height - 6 * bool(words.height)) / 2
    draw_icon(pen, (width - side) / 2, top, icon, side, ink)
    words.draw(pen, edge + 4, top + side + 6)
