"""The games page: results and standings, or the tracker of the game that is open."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gmtool.core.names import fold, unused
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.decks.decks import Deck
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.maintenance.sharing import sharing_button
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.game_list import GameListPage
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.labels import Elided, caption, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, Slot, column, grid, holder, row
from gmtool.gui.widgets.record_list import RecordList
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.actions import set_up
from gmtool.systems.carnevale.gui.games.tracker import Tracker
from gmtool.systems.carnevale.gui.looks import game_look
from gmtool.systems.carnevale.rules.games import FEWEST_PLAYERS, Game, Phase
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.standings import FOR_A_DRAW, FOR_A_WIN, Tally, standings
from gmtool.systems.carnevale.rules.terms import word


class GamesPage(GameListPage[Game]):
    """Carnevale's Games page: the list of games with the standings, or the open game's tracker."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, Game, RecordList(tr("Games"), game_look), Backlinks(campaign))

        self.open_button = Button(tr("Open"), self._open_chosen, shown_key="Enter")
        rematch = Button(tr("Rematch"), self._duplicate, key="Ctrl+D")
        delete = Button(tr("Delete"), self._delete)
        more = sharing_button(campaign, self._chosen_place)
        self._tools = holder(row(self.open_button, rematch, delete, more, STRETCH))
        self.standings = Slot()

        scoring = hint(
            tr(
                "A win is worth {win} points and a draw {draw}. Ties go to the most VP.",
                win=FOR_A_WIN,
                draw=FOR_A_DRAW,
            )
        )
        ranking = Panel(caption(tr("Standings")), (Scroller(self.standings), 1), scoring)
        body = row(
            (Panel((self.list, 1), self.backlinks, self._tools, margin=theme.GAP), 1),
            (ranking, 1),
            spacing=theme.PAD,
        )
        self._results = holder(body)
        self._empty = EmptyState(
            "rialto-bridge",
            tr("No games yet"),
            tr("Build two gangs from your catalogues, and then set up a game between them."),
            Button(tr("Import…"), campaign.importing.emit),
            Button(tr("Gangs"), lambda: campaign.opening.emit(Place(Gang.kind)), primary=True),
        )

        self.new_button = Button(
            tr("New game"), self._create, key="Ctrl+N", primary=True, command="new"
        )
        overview = holder(
            column(
                self.header(tr("Games"), self.new_button),
                (self._results, 1),
                (self._empty, 1),
                spacing=theme.PAD,
            )
        )

        self.tracker = Tracker(campaign)
        self._hold(overview, self.tracker)

    def refresh(self) -> None:
        view = self.campaign.view()
        if game := self._open_game(view):
            board = Board.of(view, game)
            self._show_tracker()
            self.tracker.play.load(board)
            return

        entries = sorted(
            view.entries(Game), key=lambda entry: entry.summary["phase"] == Phase.FINISHED
        )
        self._results.setVisible(bool(entries))
        self._empty.setVisible(not entries)
        self.standings.put(_standings(standings(view)))
        self._show_list(entries, self.new_button)

    def _choose(self) -> None:
        super()._choose()
        self._tools.setEnabled(bool(self._chosen))

    def _create(self) -> None:
        """Creates a game with the first two gangs, and the first deck with "agenda" in its name."""
        view = self.campaign.view()
        decks = (entry.id for entry in view.search(Deck, "") if "agenda" in fold(entry.name))
        call = set_up.new(
            name=unused(str(word("game")), [entry.name for entry in self.list.entries]),
            gangs=[entry.id for entry in view.entries(Gang)[:FEWEST_PLAYERS]],
            deck=next(decks, None),
        )
        self.campaign.perform(call, then=self._enter)


def _standings(tallies: Sequence[Tally]) -> QWidget:
    headings, rows = wording.standings_table(tallies)
    cells = grid(theme.PAD, theme.GAP)
    cells.setColumnStretch(0, 1)
    for across, heading in enumerate(headings):
        cells.addWidget(
            label(str(heading), Type.SMALL, "muted"),
            0,
            across,
            drawing.CENTRE if across else drawing.LEFT,
        )

    for down, (name, *figures) in enumerate(rows, 1):
        cells.addWidget(Elided(str(name), Type.NAME), down, 0)
        for across, figure in enumerate(figures, 1):
            style = Type.HEADING if across == len(figures) else Type.BODY
            cells.addWidget(label(str(figure), style), down, across, drawing.CENTRE)
    return holder(column(cells, STRETCH))
