"""Turns a card into the faces that print it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from gmtool.core.glyphs import GlyphSource
from gmtool.core.markup import Block, Span
from gmtool.decks.art import is_drawable
from gmtool.decks.cards import Card, Layout, Picture
from gmtool.decks.decks import USUAL_COLOUR, USUAL_ICON, Deck
from gmtool.printing.cards import frame
from gmtool.printing.cards.backs import deck_back, own_backs
from gmtool.printing.cards.body import body_of
from gmtool.printing.cards.fitting import Face, art_piece, fit_text, large_words, numbered_foot
from gmtool.printing.cards.frame import INSET, Measures
from gmtool.printing.cards.habits import Habit
from gmtool.printing.flow import Piece, gap, height_of, stack
from gmtool.printing.pen import Pen

Assets = Callable[[str], bytes | None]

_LEAST_ART = 0.3
"""The share of the room under the title that a picture keeps, however long the text."""


class Leaf(NamedTuple):
    """One piece of card. A card whose text continues has several."""

    front: Face
    back: Face


@dataclass
class Fitter:
    measures: Measures
    glyph: GlyphSource
    assets: Assets
    layout: Layout = Layout.AUTOMATIC
    with_backs: bool = False
    missing_pictures: list[tuple[str, str]] = field(default_factory=list)
    """The name of each card and of its picture."""

    def leaves(self, card: Card, deck: Deck, habit: Habit) -> list[Leaf]:
        card = deck.dressed(card)
        backs = []
        if self.with_backs:
            picture = self._picture(card, card.back_picture)
            backs = own_backs(card, picture, self.measures, self.glyph)

        fronts = self._fronts(card, deck, habit, len(backs))
        usual = backs[0] if len(backs) == 1 and not card.back else deck_back(deck, self.measures)
        return [Leaf(front, back or usual) for front, back in zip_longest(fronts, backs)]

    def _fronts(self, card: Card, deck: Deck, habit: Habit, least: int) -> list[Face]:
        measures, colour = self.measures, card.colour or USUAL_COLOUR
        picture = self._picture(card, card.picture)
        layout = card.layout or self.layout or (Layout.PICTURE if picture else habit.layout)
        shows_icon = layout is Layout.PICTURE and picture is None
        body = body_of(card, layout, self.glyph)
        is_only_a_title = body.is_empty and not (picture or shows_icon or card.footer or least > 1)
        poster = large_words(measures, card.title) if is_only_a_title else []
        band = frame.band("" if poster else card.title, card.type, card.icon, colour, measures)

        footer = card.footer
        if not band.is_whole:
            told = (Span(card.title, bold=True), Span(card.type, italic=True))
            body.parts[:0] = [Block((span,)) for span in told if span.text]
        if footer and not frame.fits_the_foot(footer, measures):
            body.parts.append(Block((Span(footer, muted=True),)))
            footer = ""

        top = band.piece.height + 5 * measures.scale
        room = measures.height - top - frame.foot(footer, "", measures).height
        numbered_room = measures.height - top - frame.foot(footer, "1", measures).height
        art = _LEAST_ART * room if picture or shows_icon else 0
        pages = fit_text(
            measures, body, room if least < 2 else numbered_room, numbered_room, art, habit.is_terse
        )
        if poster and body.is_empty:
            pages = [[gap(max(0, room - height_of(poster)) / 2), *poster]]
        pages += [[] for _ in range(least - len(pages))]
        if art:
            spare = (room if len(pages) == 1 else numbered_room) - height_of(pages[0][1:])
            icon = card.icon if is_drawable(card.icon) else deck.icon or USUAL_ICON
            height = spare if layout is Layout.PICTURE else art
            pages[0][0] = art_piece(measures, picture, icon, colour, height, is_alone=body.is_empty)

        def face(number: int, pieces: Sequence[Piece]) -> Face:
            foot = numbered_foot(footer, number, len(pages), measures)

            def draw(pen: Pen) -> None:
                band.piece.draw(pen, 0, 0)
                stack(pieces).draw(pen, INSET, top)
                foot.draw(pen, 0, measures.height - foot.height)

            return Face(draw)

        return [face(number, pieces) for number, pieces in enumerate(pages, start=1)]

    def _picture(self, card: Card, picture: Picture | None) -> bytes | None:
        data = self.assets(picture.asset) if picture and picture.asset else None
        if picture and data is None:
            self.missing_pictures.append((card.name, picture.name))
        return data
