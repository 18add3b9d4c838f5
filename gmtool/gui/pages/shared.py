"""The pages that every campaign has. Each is imported on first use, since some load reportlab."""

from gmtool.core.translation import later
from gmtool.decks.decks import USUAL_ICON, Deck
from gmtool.decks.piles import Piles
from gmtool.gui.page import Page, PageSpec
from gmtool.gui.session import Session
from gmtool.notes.notes import NEW


def _overview(session: Session) -> Page:
    from gmtool.gui.pages.overview import OverviewPage

    return OverviewPage(session)


def _notes(session: Session) -> Page:
    from gmtool.gui.notes.page import NotesPage

    return NotesPage(session)


def _decks(session: Session) -> Page:
    from gmtool.gui.decks.page import DecksPage

    return DecksPage(session)


def _studio(session: Session) -> Page:
    from gmtool.gui.studio.page import StudioPage

    return StudioPage(session)


OVERVIEW_PAGE = PageSpec(
    "overview",
    later("Overview"),
    "spyglass",
    _overview,
    (),
    (
        later("Start the game session"),
        later("Close the game session"),
        later("Packet"),
        later("Players’ packet"),
    ),
    "Ctrl+0",
)
NOTES_PAGE = PageSpec(
    "notes",
    later("Notes"),
    "quill-ink",
    _notes,
    ("note",),
    (*NEW.values(), later("Import a folder…"), later("Export to a folder…")),
    "Ctrl+J",
)
DECKS_PAGE = PageSpec(
    "decks", later("Decks"), USUAL_ICON, _decks, (Deck.kind, Piles.kind), (later("New deck"),)
)
PRINT_PAGE = PageSpec("print", later("Print"), "papers", _studio, ())
