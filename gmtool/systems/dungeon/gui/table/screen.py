"""One game: the heroes, the map, the decks and the event, the moves and the log."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.tracker.header import TrackerHeader
from gmtool.gui.tracker.screen import TrackerScreen
from gmtool.gui.widgets.buttons import Button, Pressable, bind, small_button
from gmtool.gui.widgets.layouts import STRETCH, Panel, column, holder, row, tab_in_reading_order
from gmtool.systems.dungeon.gui.looks import DIE_IN_A_LINE
from gmtool.systems.dungeon.gui.table.deck_stacks import Decks
from gmtool.systems.dungeon.gui.table.map_view import MapView
from gmtool.systems.dungeon.gui.table.party_list import PartyList
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.gui.table.side_column import SideColumn, Tab
from gmtool.systems.dungeon.gui.table.tray import TRAY_HEIGHT, Drawn, EventCards
from gmtool.systems.dungeon.rules.terms import named
from gmtool.systems.dungeon.wording import status

_PARTY_WIDTH, _MOVES_WIDTH = 250, 360


class TableScreen(TrackerScreen):
    """The screen of a dungeon game: the party, map, decks, event, moves and log."""

    play: Play
    side: SideColumn

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, DIE_IN_A_LINE)
        play = self.play = Play(campaign, self)
        self.party, self.map = PartyList(play), MapView(play)
        self.decks, self.cards = Decks(play), EventCards(play)
        self.side = SideColumn(play, self)

        decks, cards = Panel((self.decks, 1)), Panel((self.cards, 1), margin=theme.GAP)
        right = holder(column((self.side, 8), play.notice, (self.log, 5)))
        self.party.setFixedWidth(_PARTY_WIDTH)
        decks.setFixedSize(_PARTY_WIDTH, TRAY_HEIGHT)
        cards.setFixedHeight(TRAY_HEIGHT)
        right.setFixedWidth(_MOVES_WIDTH)
        floor = row((self.map, 1), column(STRETCH, *self._zoom_buttons(), spacing=0), spacing=2)

        body = row(column((self.party, 1), decks), (column((floor, 1), cards), 1), right)
        self.setLayout(column(self._tools(), (body, 1)))
        self.setFocusProxy(self.map)

        play.changed.connect(self._follow)
        play.released.connect(self.map.setFocus)
        self.party.picked.connect(lambda member: self._pick(member.id))
        self.cards.picked.connect(partial(_on_monster, play.aim_at))
        self.party.asked_about.connect(lambda member: self.side.tell_about(member.id))
        self.cards.asked_about.connect(partial(_on_monster, self.side.tell_about))
        self.side.left.connect(self.left)
        self.side.stack.widgetAdded.connect(
            lambda: tab_in_reading_order(self.side, after=self.cards)
        )

    def _tools(self) -> TrackerHeader:
        self.real_dice = Button(tr("Real dice"), key="T")
        self.real_dice.setProperty("role", "switch")
        self.real_dice.setCheckable(True)
        self.real_dice.setChecked(self.play.has_real_dice)
        self.real_dice.toggled.connect(self.play.use_real_dice)

        details = Button(tr("Details"), partial(self.side.toggle, Tab.CREATURE), key="D")
        keys = Button(tr("Keys"), partial(self.side.toggle, Tab.KEYS), key="?")
        header = self._header(tr("All games"), self.real_dice, details, keys)
        self.terms = header.aside
        return header

    def _zoom_buttons(self) -> Iterator[Pressable]:
        for sign, key, name, act in (
            ("−", "-", tr("Zoom out"), partial(self.map.zoom_by, -1)),
            ("+", "+", tr("Zoom in"), partial(self.map.zoom_by, 1)),
            ("▣", "0", tr("Fit the map"), self.map.fit),
        ):
            bind(self, key, act, name=name)
            yield small_button(sign, name, act)

    def take_back(self) -> None:
        self.side.dice.take_back()

    def _pick(self, key: str) -> None:
        """Handles a click on a party member: targets it, acts with it, or shows its details."""
        play = self.play
        if move := play.aimed_at(key):
            play.make(move)
        elif play.table.state.fight and any(move.actor == key for move in play.moves):
            self.side.put_away()
            play.revise(actor=key, group=None)
        else:
            self.side.tell_about(key)

    def _follow(self) -> None:
        game, state = self.play.game, self.play.table.state
        self.title.setText(game.name)
        self.status.setText(str(status(state.phase, state.turn)))
        self.terms.setText(
            tr(
                "Level {level} · {mode} · seed {seed}",
                level=state.level,
                mode=named(state.mode),
                seed=str(state.seed),
            )
        )

        self.log.show_place(Place.of(game))
        for part in (self.party, self.map, self.decks, self.cards, self.side):
            part.refresh()

        # Otherwise Qt paints, then lays out, and then paints the lists again.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _on_monster(act: Callable[[str], None], card: Drawn) -> None:
    if card.creature:
        act(card.creature)
