"""The games page: the list and a new game, or the table of the game that is open."""

from PySide6.QtWidgets import QMenu

from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.maintenance.sharing import add_sharing
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.game_list import GameListPage
from gmtool.gui.pages.records import LIST_WIDTH
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.layouts import Panel, column, holder, row
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.record_list import RecordList
from gmtool.systems.dungeon import actions
from gmtool.systems.dungeon.gui.looks import game_look
from gmtool.systems.dungeon.gui.set_up_panel import SetUpPanel
from gmtool.systems.dungeon.gui.table.map_view import READABLE_ZOOM
from gmtool.systems.dungeon.gui.table.screen import TableScreen
from gmtool.systems.dungeon.rules.games import Game
from gmtool.systems.dungeon.rules.state import Phase
from gmtool.systems.dungeon.rules.terms import HeroClass


class GamesPage(GameListPage[Game]):
    """The dungeon's Games page: saved games and a new game's set-up, or the open game's table."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, Game, RecordList(tr("Games"), game_look), Backlinks(campaign, 1))

        opening = Button(tr("Open"), self._open_chosen, shown_key="Enter")
        self.more_button = menu_button(tr("More"), self._fill_menu)
        self._saved = Panel(
            (self.list, 1), self.backlinks, row((opening, 1), self.more_button), margin=theme.GAP
        )
        self._saved.setFixedWidth(LIST_WIDTH)

        self.set_up = SetUpPanel(campaign)
        printing = Button(
            tr("Print and play"), lambda: campaign.printing.emit("kit game", []), command="print"
        )
        body = row(self._saved, (self.set_up, 1), spacing=theme.PAD)
        overview = holder(column(self.header(tr("Games"), printing), (body, 1), spacing=theme.PAD))

        self.table = TableScreen(campaign)
        self._hold(overview, self.table)

        self.set_up.started.connect(self._go_to)
        self.table.side.started.connect(self._go_to)

    def refresh(self) -> None:
        view = self.campaign.view()
        if game := self._open_game(view):
            self.table.play.load(view, game)
            self._show_tracker()
            return

        entries = sorted(
            view.entries(Game), key=lambda entry: Phase(entry.summary["phase"]).is_over
        )
        self._saved.setVisible(bool(entries))
        self.set_up.refresh(view)
        self._show_list(entries, self.set_up.classes[HeroClass.WARRIOR])

    def _go_to(self, game_id: str) -> None:
        self.table.side.put_away()
        super()._go_to(game_id)
        self.table.map.fit(READABLE_ZOOM)

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Play this seed again"), self._replay)
        add_item(menu, with_key(tr("Delete"), "Del"), self._delete)
        add_sharing(menu, self.campaign, self._chosen_place())

    def _replay(self) -> None:
        self.campaign.perform(actions.replay(game=self._chosen), then=self._enter)
