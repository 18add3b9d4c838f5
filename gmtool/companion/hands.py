"""The tab that shows a player's own hand of cards."""

from collections.abc import Iterator

from gmtool.companion.contexts import PageContext
from gmtool.companion.parts import Card, Picture, Row, Tab, Text, Tone, say
from gmtool.companion.seats import holds
from gmtool.core import markup
from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.messages import msg
from gmtool.core.models import without_gm_notes
from gmtool.decks import cards
from gmtool.decks.decks import Deck
from gmtool.decks.piles import Piles, card_id
from gmtool.notes.separation import open_text
from gmtool.workspace.exports.sharing import as_shared


def hand_tab(context: PageContext) -> Tab:
    held = list(_held(context))
    faces = [_face(card, context.view.system.glyph) for card in held]
    return Tab("hand", msg("Hand"), "card-random", faces, news=str(len(held)))


def _held(context: PageContext) -> Iterator[cards.Card]:
    view = context.view
    for piles in view.all(Piles):
        copies = [copy for hand in piles.hands if holds(context.seat, hand) for copy in hand.cards]
        decks = (scope.get(Deck, piles.deck_id) for scope in view.scopes() if copies)
        if deck := next(filter(None, decks), None):
            # The cards of a deck that follows records are made of those without their secrets.
            known = as_shared(view, deck, secrets=False) if deck.feed else deck
            assert isinstance(known, Deck)
            by_id = {card.id: card for card in known.cards}
            held = (by_id[card_id(copy)] for copy in copies if card_id(copy) in by_id)
            yield from (without_gm_notes(card, open_text) for card in held)


def _face(card: cards.Card, glyph: GlyphSource) -> Card:
    fields = (
        block
        for field in card.fields
        if field.value and not field.is_corner
        for block in markup.headed(
            [markup.Span(field.label, bold=True)], markup.parse(field.value, glyph)
        )
    )
    has_a_head = card.title or card.type or card.icon or card.corner
    return Card(
        "",
        [
            Row(card.title, card.type, card.corner, icon=card.icon) if has_a_head else None,
            Picture(card.picture.asset) if card.picture and card.picture.asset else None,
            Text([*fields, *markup.parse(card.text, glyph)]),
            say(card.footer, tone=Tone.MUTED),
        ],
    )
