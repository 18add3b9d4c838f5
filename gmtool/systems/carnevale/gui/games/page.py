"""The games page: results and standings, or the tracker of the game that is open."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from gmtool.core.names import fold, unused
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.decks.decks import Deck
from gmtool.gui import drawing, theme
from gmtool.gui.keeping.sharing import sharing_button
from gmtool.gui.pages.game_list import GameListPage
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.labels import Elided, caption, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, Slot, column, grid, holder, row
from gmtool.gui.widgets.record_list import RecordList
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.gui.games.tracker import Tracker
from gmtool.systems.carnevale.gui.looks import game_look
from gmtool.systems.carnevale.rules.board import Board
from gmtool.systems.carnevale.rules.games import FEWEST_PLAYERS, Game, Phase
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.standings import Tally, standings
from gmtool.systems.carnevale.rules.terms import word
from gmtool.workspace.workspace import Done


class GamesPage(GameListPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, RecordList(tr("Games"), game_look), Backlinks(session))

        self.open_button = Button(tr("Open"), self._open_chosen, shown_key="Enter")
        rematch = Button(tr("Rematch"), partial(self._on_chosen, "record.duplicate"), key="Ctrl+D")
        delete = Button(tr("Delete"), partial(self._on_chosen, "record.delete"))
        more = sharing_button(session, lambda: Place(Game.kind, self._chosen))
        self._tools = holder(row(self.open_button, rematch, delete, more, STRETCH))
        self.standings = Slot()

        scoring = hint(tr("A win is worth 3 points and a draw 1. Ties go to the most VP."))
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
            tr("Import your catalogues, build two gangs, and then set up a game between them."),
            Button(tr("Import…"), session.importing.emit, primary=True),
            Button(tr("Gangs"), lambda: session.opening.emit(Place(Gang.kind))),
        )

        reference = Button(tr("Rules reference"), lambda: session.printing.emit("reference", []))
        self.new_button = Button(tr("New game"), self._create, key="Ctrl+N", primary=True)
        self._overview = holder(
            column(
                self.header(tr("Games"), reference, self.new_button),
                (self._results, 1),
                (self._empty, 1),
                spacing=theme.PAD,
            )
        )

        self.tracker = Tracker(session)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._overview)
        self._stack.addWidget(self.tracker)
        self.lay_out(self._stack)

        self.tracker.left.connect(partial(self._go_to, ""))
        bind(self.list, "Del", delete.click, when_focused=True)

    def refresh(self) -> None:
        view = self.session.view()
        game = self._open_game(view, Game)
        if game:
            board = Board.of(view, game)
            self._stack.setCurrentWidget(self.tracker)
            self.setFocusProxy(self.tracker)
            self.tracker.play.load(board)
            return

        entries = sorted(view.entries(Game), key=lambda one: one.summary["phase"] == Phase.FINISHED)
        self._stack.setCurrentWidget(self._overview)
        self.setFocusProxy(self.list if entries else self.new_button)
        self.list.show_entries(entries, self._chosen, self.list.currentIndex().row())
        self._results.setVisible(bool(entries))
        self._empty.setVisible(not entries)
        self.standings.put(_standings(standings(view)))
        self._choose()

    def _go_to(self, game_id: str) -> None:
        super()._go_to(game_id)
        self.setFocus()

    def _choose(self) -> None:
        super()._choose()
        self._tools.setEnabled(bool(self._chosen))

    def _create(self) -> None:
        """It starts with the first two gangs, and with a deck that is called agendas."""
        view = self.session.view()
        decks = (one.id for one in view.search(Deck, "") if "agenda" in fold(one.name))
        args = {
            "name": unused(str(word("game")), [entry.name for entry in self.list.entries]),
            "gangs": [one.id for one in view.entries(Gang)[:FEWEST_PLAYERS]],
            "deck": next(decks, None),
        }
        self.session.perform("game.new", args, then=lambda done: self._go_to(done.result["id"]))

    def _on_chosen(self, action: str) -> None:
        def select(done: Done) -> None:
            self._chosen = done.result.get("id", "")

        self.session.perform(action, {"kind": Game.kind, "record": self._chosen}, then=select)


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
