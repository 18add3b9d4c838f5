"""The games page: the list and a new game, or the table of the game that is open."""

from functools import partial

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.keeping.sharing import add_sharing
from gmtool.gui.pages.game_list import GameListPage
from gmtool.gui.pages.records import LIST_WIDTH
from gmtool.gui.session import Session
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.buttons import Button, bind, menu_button
from gmtool.gui.widgets.layouts import Panel, column, holder, row
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.record_list import RecordList
from gmtool.systems.dungeon.gui.looks import game_look
from gmtool.systems.dungeon.gui.set_up_panel import SetUpPanel
from gmtool.systems.dungeon.gui.table.map_view import READABLE_ZOOM
from gmtool.systems.dungeon.gui.table.screen import TableScreen
from gmtool.systems.dungeon.rules.games import Game
from gmtool.systems.dungeon.rules.state import Phase
from gmtool.systems.dungeon.rules.terms import HeroClass


class GamesPage(GameListPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, RecordList(tr("Games"), game_look), Backlinks(session, 1))

        opening = Button(tr("Open"), self._open_chosen, shown_key="Enter")
        self.more_button = menu_button(tr("More"), self._fill_menu)
        self._saved = Panel(
            (self.list, 1), self.backlinks, row((opening, 1), self.more_button), margin=theme.GAP
        )
        self._saved.setFixedWidth(LIST_WIDTH)

        self.set_up = SetUpPanel(session)
        printing = Button(tr("Print and play"), lambda: session.printing.emit("kit game", []))
        body = row(self._saved, (self.set_up, 1), spacing=theme.PAD)
        self._overview = holder(
            column(self.header(tr("Games"), printing), (body, 1), spacing=theme.PAD)
        )

        self.table = TableScreen(session)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._overview)
        self._stack.addWidget(self.table)
        self.lay_out(self._stack)

        self.set_up.started.connect(self._go_to)
        self.table.side.end.started.connect(self._go_to)
        self.table.left.connect(partial(self._go_to, ""))
        bind(self.list, "Del", self._delete, when_focused=True)

    def refresh(self) -> None:
        view = self.session.view()
        game = self._open_game(view, Game)
        if game:
            self.table.play.load(view, game)
            self._turn_to(self.table, self.table)
            return

        entries = sorted(view.entries(Game), key=lambda one: Phase(one.summary["phase"]).is_over)
        self.list.show_entries(entries, self._chosen, self.list.currentIndex().row())
        self._saved.setVisible(bool(entries))
        self.set_up.refresh(view)
        self._choose()
        self._turn_to(
            self._overview, self.list if entries else self.set_up.classes[HeroClass.WARRIOR]
        )

    def _turn_to(self, front: QWidget, first: QWidget) -> None:
        self.setFocusProxy(first)
        if front is not self._stack.currentWidget():
            self._stack.setCurrentWidget(front)
            self.setFocus()

    def _go_to(self, game_id: str) -> None:
        self.table.side.put_away()
        super()._go_to(game_id)
        self.table.map.fit(READABLE_ZOOM)

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Play this seed again"), self._replay)
        add_item(menu, with_key(tr("Delete"), "Del"), self._delete)
        add_sharing(menu, self.session, Place(Game.kind, self._chosen))

    def _replay(self) -> None:
        self.session.perform(
            "dungeon.replay",
            {"game": self._chosen},
            then=lambda done: self._go_to(done.result["id"]),
        )

    def _delete(self) -> None:
        self.session.perform("record.delete", {"kind": Game.kind, "record": self._chosen})
