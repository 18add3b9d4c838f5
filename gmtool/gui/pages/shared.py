"""The pages that every campaign has. They load reportlab, and so are imported on first use."""

from gmtool.core.translation import later
from gmtool.decks.decks import USUAL_ICON, Deck
from gmtool.decks.piles import Piles
from gmtool.gui.page import Page, PageSpec
from gmtool.gui.session import Session


def _decks(session: Session) -> Page:
    from gmtool.gui.decks.page import DecksPage

    return DecksPage(session)


def _studio(session: Session) -> Page:
    from gmtool.gui.studio.page import StudioPage

    return StudioPage(session)


DECKS_PAGE = PageSpec("decks", later("Decks"), USUAL_ICON, _decks, (Deck.kind, Piles.kind))
PRINT_PAGE = PageSpec("print", later("Print"), "papers", _studio, ())
