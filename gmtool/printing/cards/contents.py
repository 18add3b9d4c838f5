"""Works out what each box of a layout shows of a card."""

from collections.abc import Callable, Iterable, Sequence

from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.markup import Block, Span
from gmtool.decks import card_text
from gmtool.decks.art import is_drawable, read_icon
from gmtool.decks.cards import Card, Picture
from gmtool.decks.decks import USUAL_ICON, Deck
from gmtool.decks.layouts.boxes import Box, Shows, Tiles
from gmtool.decks.layouts.fields import Filled, Key, filled, is_one_placeholder, values_of
from gmtool.printing.cards import short_texts
from gmtool.printing.cards.body import Body, body_of
from gmtool.printing.cards.measures import INSET, SMALLEST_TYPE, ScaledBox, ScaledLayout
from gmtool.printing.cards.paints import Paints
from gmtool.printing.cards.pictures import Art
from gmtool.printing.flow import Piece, gap

_TALLEST_HEADING, _TALLEST_WORDS = 0.42, 0.2
"""The shares of a card's height that these can grow to in the column."""


Content = Piece | Art | str
"""A box's text, its picture, or its icon. A shape has an empty icon."""


class Contents:
    """Assigns a card's values to a layout's boxes. Values without a box go to the body."""

    def __init__(
        self,
        scaled: ScaledLayout,
        paints: Sequence[Paints],
        card: Card,
        deck: Deck,
        glyph: GlyphSource,
        data_of: Callable[[Picture | None], bytes | None],
    ) -> None:
        self.scaled, self.paints, self._card, self._deck = scaled, paints, card, deck
        self._glyph, self._data_of = glyph, data_of
        self.shown: set[Key] = set()
        """What of the card its boxes show whole."""
        self.too_small: list[ScaledBox] = []
        self.unshown_words: list[card_text.Part] = []
        """The words of boxes that are too small for them."""
        self._foot: ScaledBox | None = None
        self._left_out = {
            key for name in scaled.layout.leaves_out for key, _ in values_of(card, "", name)
        }

        self.boxes: dict[int, Content] = {}
        for slot in scaled.slots:
            if (content := self._content(slot)) is not None:
                self.boxes[slot.number] = content

    @property
    def has_art(self) -> bool:
        return any(isinstance(content, Art) for content in self.boxes.values())

    @property
    def has_a_picture_box(self) -> bool:
        boxes = (slot.box for slot in self.scaled.slots)
        return any(box.shows is Shows.PICTURE and box.picture is None for box in boxes)

    @property
    def has_a_foot(self) -> bool:
        return self._foot is not None

    @property
    def identity(self) -> object:
        """A value that is equal for two cards that look the same in these boxes."""
        card, deck = self._card, self._deck
        boxes = [slot.box for slot in self.scaled.slots]
        words = tuple(filled(box.text, card, deck.name).markup for box in boxes)
        kinds = {box.shows for box in boxes}
        heads = (card.title, card.type, card.footer) if kinds & {Shows.HEADING, Shows.FOOT} else ()
        return card.colour, card.icon, deck.icon, card.back_picture, words, heads

    def body(self, elsewhere: frozenset[Key]) -> Body:
        """The card's text, with all else that no box shows and that is not `elsewhere`."""
        card, shown = self._card, self.shown | elsewhere | self._left_out
        if "text" in shown or any(isinstance(key, int) for key in shown):
            fields = (field for place, field in enumerate(card.fields) if place not in shown)
            card = card.but(text="" if "text" in shown else card.text, fields=tuple(fields))

        tiling = self.scaled.body.box.tiles if self.scaled.body else Tiles.NONE
        body = body_of(card, tiling, self._glyph)
        heads = (("title", Span(card.title, bold=True)), ("type", Span(card.type, italic=True)))
        body.parts[:0] = [Block((span,)) for key, span in heads if span.text and key not in shown]
        body.parts.extend(self.unshown_words)
        if card.footer and "footer" not in shown:
            body.parts.append(Block((Span(card.footer, muted=True),)))
        return body

    def on_a_face(self, number: str = "", *, is_first: bool = True) -> dict[int, Content]:
        """What each box but the body shows. Only the first face has the column's picture."""
        contents = dict(self.boxes)
        for other in () if is_first else self.scaled.column:
            if other.box.shows is Shows.PICTURE:
                contents.pop(other.number, None)

        footer = self._card.footer if "footer" in self.shown else ""
        if (slot := self._foot) and (footer or number):
            width, style = self.scaled.inside(slot).width, self.paints[slot.number].style
            contents[slot.number] = short_texts.foot(
                footer, number, width, style, slot.box.in_column
            )
        return contents

    def _is_on_the_card(self, slot: ScaledBox) -> bool:
        """Whether a box has room within its padding, and none of that is cut off."""
        inner = slot.rect.grown(-slot.padding)
        kept = inner.within(self.scaled.trim)
        return 0 < inner.width <= kept.width + 1 and 0 < inner.height <= kept.height + 1

    def _content(self, slot: ScaledBox) -> Content | None:
        card, box = self._card, slot.box
        match box.shows:
            case Shows.HEADING:
                return self._heading(slot)
            case Shows.WORDS:
                return self._words(slot)
            case Shows.PICTURE:
                return self._art(slot)
            case Shows.ICON:
                named = filled(box.text, card, self._deck.name)
                icon = read_icon(named.markup.strip(": ")) if box.text else card.icon
                self.shown |= named.shown if icon and self._is_on_the_card(slot) else set()
                return icon if icon and is_drawable(icon) else None
            case Shows.SHAPE:
                return None if box.text and filled(box.text, card, self._deck.name).is_empty else ""
            case Shows.FOOT if self._foot is None:
                inner, style = self.scaled.inside(slot), self.paints[slot.number].style
                is_tall_enough = box.in_column or inner.height >= 1.1 * style.size
                self._foot = slot if is_tall_enough and inner.width > 4 * style.size else None
                if (
                    self._foot
                    and card.footer
                    and short_texts.fits_the_foot(card.footer, inner.width, style)
                ):
                    self.shown.add("footer")
        return None

    def _heading(self, slot: ScaledBox) -> Piece | None:
        card, inner = self._card, self.scaled.inside(slot)
        icon = card.icon if slot.box.with_icon else ""
        if not (card.title or card.type or is_drawable(icon)):
            return None

        height = (
            _TALLEST_HEADING * self.scaled.trim.height - INSET
            if slot.box.in_column
            else inner.height
        )
        piece, is_whole = gap(0), False
        if inner.width > 4 * SMALLEST_TYPE:
            style = self.paints[slot.number].style
            piece, is_whole = short_texts.heading(
                card.title, card.type, icon, inner.width, height, style
            )
        return self._noted(slot, piece, {"title", "type"}, is_whole)

    def _words(self, slot: ScaledBox) -> Piece | None:
        words = filled(slot.box.text, self._card, self._deck.name)
        if words.is_empty:
            return None

        inner, parts = self.scaled.inside(slot), self._parsed(slot.box, words)
        height = _TALLEST_WORDS * self.scaled.trim.height if slot.box.in_column else inner.height
        piece, is_whole = gap(0), False
        if inner.width > SMALLEST_TYPE / 2:
            height = slot.rect.height if slot.box.is_round and slot.box.in_column else height
            style = self.paints[slot.number].style
            if slot.box.is_round and " " in words.markup:
                style = short_texts.on_one_line(parts, inner.width, style)
            piece, is_whole = short_texts.words(parts, inner.width, height, style)
        # A lone field that does not fit goes to the body by itself, under its label.
        is_lone = is_one_placeholder(slot.box.text) and words.shown.isdisjoint(self._left_out)
        if not (is_whole or is_lone):
            self.unshown_words += parts
            self.shown |= words.shown
        return self._noted(slot, piece, words.shown, is_whole)

    def _parsed(self, box: Box, words: Filled) -> list[card_text.Part]:
        """Reads a box's words. In a single line, a value such as “- 1” starts no list."""
        if "\n" in box.text or words.shown & {"text", "back"}:
            return card_text.parse(words.markup, self._glyph)
        written = (card_text.parse_value(line, self._glyph) for line in words.markup.splitlines())
        return [Block(tuple(spans)) for spans in written if spans]

    def _noted(
        self, slot: ScaledBox, piece: Piece, keys: Iterable[Key], is_whole: bool
    ) -> Piece | None:
        if is_whole:
            self.shown.update(keys)
        else:
            self.too_small.append(slot)
        return piece if piece.height else None

    def _art(self, slot: ScaledBox) -> Art | None:
        card, box = self._card, slot.box
        own = card.back_picture if self.scaled.is_back else card.picture
        picture = box.picture or own
        if data := self._data_of(picture):
            self.shown.update(() if box.picture else ("picture",))
            return Art(picture, data)
        icon = card.icon if is_drawable(card.icon) else self._deck.icon or USUAL_ICON
        return Art(icon=icon) if box.with_icon else None
