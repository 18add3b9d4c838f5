"""Prints one card as a PDF, for the editor's preview."""

from gmtool.core.glyphs import GlyphSource
from gmtool.core.messages import msg, nmsg
from gmtool.decks.cards import Card
from gmtool.decks.decks import Deck
from gmtool.printing.cards.faces import Assets, Fitter
from gmtool.printing.cards.frame import Measures
from gmtool.printing.cards.habits import Habit
from gmtool.printing.cards.options import CardOptions
from gmtool.printing.document import Document, Printed
from gmtool.printing.paper import MM


def print_preview(
    card: Card,
    deck: Deck,
    habit: Habit,
    options: CardOptions,
    glyph: GlyphSource,
    assets: Assets,
    *,
    back: bool = False,
) -> Printed:
    """Prints one card, with a page for each physical card that its text needs."""
    measures = Measures(options.width * MM, options.height * MM)
    fitter = Fitter(measures, glyph, assets, options.layout, with_backs=back)
    leaves = fitter.leaves(card, deck, habit)

    document = Document(card.name, glyph)
    for leaf in leaves:
        with document.page(measures.width, measures.height) as pen:
            (leaf.back if back else leaf.front).draw(pen)

    warnings = [
        msg("The picture {name} is missing.", name=path) for _, path in fitter.missing_pictures
    ]
    if len(leaves) > 1:
        warnings.append(nmsg("It needs {count} card.", "It needs {count} cards.", len(leaves)))
    return document.finish(*warnings)
