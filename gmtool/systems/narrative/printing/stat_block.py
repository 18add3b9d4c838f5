"""An adversary in brief, several to a page: its card, with its description and the GM's notes."""

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.messages import msg
from gmtool.decks.card_text import card_glyphs
from gmtool.decks.layouts.boxes import Tiles
from gmtool.printing.cards.body import body_of
from gmtool.printing.colours import MUTED, on_white
from gmtool.printing.flow import Piece, gap, stack
from gmtool.printing.pen import Pen
from gmtool.printing.sheet_parts import BODY, QUIET
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import Style, lines, paragraphs
from gmtool.systems.narrative.adversary_cards import adversary_card
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.library.catalogue import as_read
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.text import stories

_ICON = 26
_GLYPHS = card_glyphs(glyph)


def stat_block(view: View, stored: Adversary, room: Room) -> list[Piece]:
    adversary = as_read(view, stored)
    card, width = adversary_card(adversary, view.campaign.rule_set), room.width
    colour, beside_the_icon = on_white(card.colour), width - _ICON - 4
    name = lines(
        card.title, beside_the_icon, Style(size=14, colour=colour, title=True, leading=1.15)
    )
    words = stack([*name, *lines(card.type, beside_the_icon, QUIET)])

    def draw(pen: Pen, x: float, y: float) -> None:
        words.draw(pen, x, y)
        pen.icon(x + width - _ICON, y, card.icon, _ICON, colour)
        pen.rule(x, y + words.height + 2, width, colour, 1.2)

    prose = [
        *markup.parse(adversary.description, glyph),
        *stories.motivations_and(adversary, msg("GM’s notes"), adversary.notes),
    ]
    return [
        Piece(words.height + 8, draw, keep_with_next=True),
        *body_of(card, Tiles.SHORT, _GLYPHS).pieces(width, Style(BODY.size)),
        gap(4),
        *paragraphs(prose, width, Style(size=8.6, colour=MUTED, leading=1.22)),
    ]
