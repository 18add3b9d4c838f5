"""Prints one PDF with all that a game session needs, for the GM or for the players."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.actions import View
from gmtool.core.imports import Progress
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.decks.card_text import card_glyphs
from gmtool.decks.feeds import deck_of
from gmtool.notes.audience import Voice, read_lines
from gmtool.notes.contents import Contents, contents_of
from gmtool.notes.notes import Note, NotePage, NoteType, Stage
from gmtool.notes.reading import for_the_gm, for_the_players
from gmtool.notes.sessions import last_played
from gmtool.printing.cards.imposition import impose
from gmtool.printing.cards.options import CardOptions
from gmtool.printing.cards.pages import on_sheets
from gmtool.printing.cards.run import PrintRun
from gmtool.printing.document import Document, Printed
from gmtool.printing.enclosures import Cards, Enclosure, Sheets, plan_of
from gmtool.printing.flow import Piece, gap
from gmtool.printing.notes import TEXT, note_pieces, title_pieces
from gmtool.printing.sheets import add_flow, add_sheets, page_room

_HANDOUT = TEXT._replace(size=12.5, leading=1.4)


def gms_packet(
    view: View, roots: Sequence[Note], options: CardOptions, progress: Progress
) -> Printed:
    """Prints the GM's packet. Handouts appear as players get them, and their secrets as notes."""
    contents, plan = contents_of(view, roots), plan_of(view.system)
    packet = _Packet(view, roots[0].name, options, progress)

    with_secrets = (handout for handout in contents.handouts if _has_secrets(handout))
    first, *others = [packet.note(note) for note in (*contents.notes, *with_secrets)] or [[]]
    recap = (
        packet.recap(last_played(view, roots[0]), NotePage.RECAP)
        if roots[0].type is NoteType.SESSION
        else []
    )
    packet.flow(tr("Notes"), [*first, *recap, *(piece for pieces in others for piece in pieces)])

    for fight in contents.fights:
        packet.enclose(plan.for_a_fight(view, fight), under=fight.name)
    packet.enclose(plan.for_others(view, contents.others, contents.fights))
    return packet.finished(contents)


def players_packet(
    view: View, roots: Sequence[Note], options: CardOptions, progress: Progress
) -> Printed:
    """Prints the players' packet.

    It omits even the session's name, which may give the plot away.
    """
    packet = _Packet(view, view.campaign.name, options, progress)
    is_played = roots[0].type is NoteType.SESSION and roots[0].status is Stage.PLAYED
    packet.flow(
        tr("The story so far"),
        packet.recap(roots[0] if is_played else last_played(view), NotePage.PLAYERS_RECAP),
    )
    return packet.finished(contents_of(view, roots, for_players=True))


def _has_secrets(handout: Note) -> bool:
    return any(line.secrets for line in read_lines(handout.text))


class _Packet:
    def __init__(self, view: View, title: str, options: CardOptions, progress: Progress) -> None:
        self._view, self._progress = view, progress
        self._options = CardOptions(paper=options.paper, low_ink=options.low_ink)
        self._room = page_room(options.paper)
        self._document = Document(title, card_glyphs(view.system.glyph), low_ink=options.low_ink)
        self._warnings: list[Message] = []

    def note(self, note: Note) -> list[Piece]:
        about = series((note.type.label, str(note.day or ""), ", ".join(note.tags)), " · ")
        is_handout = note.type is NoteType.HANDOUT
        parts = [
            part
            for part in for_the_gm(self._view, note)
            if not (is_handout and part.asset and part.voice is not Voice.SECRET)
        ]
        return self._titled(note.name, about, note_pieces(self._view, parts, self._room))

    def recap(self, session: Note | None, page: NotePage) -> list[Piece]:
        if session is None:
            return []

        is_theirs = page is NotePage.PLAYERS_RECAP
        parts = (for_the_players if is_theirs else for_the_gm)(self._view, session, page)
        about = self._view.campaign.name if is_theirs else session.name
        return (
            self._titled(tr("The story so far"), about, note_pieces(self._view, parts, self._room))
            if parts
            else []
        )

    def flow(self, title: str, pieces: Sequence[Piece]) -> None:
        if pieces:
            add_flow(self._document, self._options.paper, title, pieces)

    def enclose(self, enclosures: Sequence[Enclosure], under: str = "") -> None:
        wanted = [
            enclosure
            for enclosure in enclosures
            if enclosure.records or (isinstance(enclosure, Sheets) and not enclosure.style.kinds)
        ]
        with self._document.section(under if wanted else ""):
            for enclosure in wanted:
                self._progress(self._document.pages, 0)
                if isinstance(enclosure, Sheets):
                    add_sheets(
                        self._document,
                        self._view,
                        self._options.paper,
                        enclosure.style,
                        enclosure.records,
                    )
                else:
                    self._cards(enclosure)

    def finished(self, contents: Contents) -> Printed:
        """Ends either packet with the handouts, the party and the rules, and returns the PDF."""
        view, room = self._view, self._room
        with self._document.section(tr("Handouts") if contents.handouts else ""):
            for handout in contents.handouts:
                parts = [
                    replace(part, voice=Voice.PLAIN) for part in for_the_players(view, handout)
                ]
                self.flow(
                    handout.name,
                    self._titled(handout.name, "", note_pieces(view, parts, room, _HANDOUT)),
                )

        self.enclose(plan_of(view.system).for_everyone(view))
        if not self._document.pages:
            raise Refused(msg("There is nothing to print."))
        return self._document.finish(*self._warnings)

    def _titled(self, title: str, about: Argument, body: Sequence[Piece]) -> list[Piece]:
        first, *rest = title_pieces(title, about, self._room.width)
        return [first._replace(bookmark=title), *rest, *body, gap(20)]

    def _cards(self, cards: Cards) -> None:
        view, deck = self._view, deck_of(self._view, cards.source, cards.records)
        if deck.cards:
            run = PrintRun([deck], self._options, view.system.glyph, view.asset, self._progress)
            with self._document.section(tr("Cards")):
                on_sheets(self._document, run, impose(self._options))
            self._warnings += run.warnings()
