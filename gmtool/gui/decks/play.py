"""Plays a deck: its draw pile, the table, the hands and the discards."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.actions import Call
from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr, trn
from gmtool.decks import play
from gmtool.decks.in_play import DeckInPlay, place_of
from gmtool.decks.play import Spot
from gmtool.gui.decks.card_pictures import CardPictures
from gmtool.gui.decks.editor import SIDE_WIDTH
from gmtool.gui.decks.gallery import Gallery
from gmtool.gui.decks.preview import CardPreview
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, Pressable, bind, menu_button, small_button
from gmtool.gui.widgets.fields import LineField, NumberField
from gmtool.gui.widgets.labels import Elided
from gmtool.gui.widgets.layouts import STRETCH, Item, Scroller, column, grid, holder, row
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rolls import LogPanel
from gmtool.workspace.workspace import Done

_THUMBNAIL = QSize(80, 112)
_MOST_AT_ONCE = 99


class PileRow(QWidget):
    """One pile or hand: its name, its size and a row of its cards."""

    def __init__(self, name: str, pictures: CardPictures, *tools: Item) -> None:
        super().__init__()
        self.name, self._title = name, Elided(style=theme.Type.STRONG)
        self.cards = Gallery(name, pictures, _THUMBNAIL, wraps=False)
        self.setLayout(column(row((self._title, 1), *tools, spacing=0), self.cards, spacing=0))

    def show_pile(self, game: DeckInPlay, copies: Sequence[str]) -> None:
        self._title.setText(f"{self.name} · {len(copies)}")
        self.cards.show_cards([(copy, game.card(copy)) for copy in copies])
        self.cards.setVisible(bool(copies))


class PlayView(QWidget):
    """The view in which a deck is played: draw, deal, peek, discard and shuffle."""

    def __init__(self, campaign: OpenCampaign, pictures: CardPictures, notice: Notice) -> None:
        super().__init__()
        self._campaign, self._pictures, self._notice = campaign, pictures, notice
        self._game: DeckInPlay | None = None
        self._touched: Sequence[str] = ()
        self._is_peeking = False

        self.count = NumberField(tr("How many cards"), 1, 1, _MOST_AT_ONCE)
        self.count.setToolTip(tr("How many cards"))
        self.draw_button = Button(tr("Draw"), self._draw, key="D", primary=True)
        self.deal_button = Button(
            tr("Deal"),
            lambda: self._act(play.deal(deck=self._id, count=self.count.value())),
            key="E",
        )
        peek = Button(
            tr("Peek"),
            lambda: self._act(play.peek(deck=self._id, count=self.count.value())),
            key="P",
        )
        shuffle = Button(tr("Shuffle"), lambda: self._act(play.shuffle(deck=self._id)), key="S")
        self.reshuffle_button = menu_button(
            tr("Reshuffle"), self._fill_reshuffling, tr("Reshuffle")
        )
        self.draw_pile = Elided(muted=True)

        self.peeked = self._row(tr("Top of the draw pile"))
        self.table, self.discards = self._row(tr("On the table")), self._row(tr("Discards"))
        self.hands: dict[str, PileRow] = {}
        self._hands = grid(theme.PAD, 0)
        self.new_hand = LineField(
            tr("Add a hand"), placeholder=tr("Add a hand: a name, then Enter")
        )
        self.new_hand.setMaxLength(LONGEST_NAME)
        self.new_hand.returnPressed.connect(self._add_hand)
        piles = column(self.peeked, self.table, self._hands, self.new_hand, self.discards, STRETCH)

        self.preview = CardPreview(pictures)
        self.log = LogPanel(campaign, tr("Draws are listed here."))
        self.log.items.setContentsMargins(0, 0, 0, 0)
        self.discard_button = Button(tr("Discard"), self._discard, key="X")
        self.return_button = menu_button(tr("Return"), self._fill_returning, tr("Return"))
        self.give_button = menu_button(tr("Give"), self._fill_giving, tr("Give"))
        self._moves = holder(row(self.discard_button, self.return_button, self.give_button))
        side = holder(column(self.preview, self._moves, (self.log, 1)))
        side.setFixedWidth(SIDE_WIDTH)

        buttons = row(
            self.count,
            self.draw_button,
            self.deal_button,
            peek,
            shuffle,
            self.reshuffle_button,
            STRETCH,
            spacing=theme.TIGHT,
        )
        self.left = column(buttons, (Scroller(holder(piles)), 1))
        self.setLayout(row((self.left, 1), side, spacing=theme.PAD))
        self.setFocusProxy(self.draw_button)
        bind(self.reshuffle_button, "R", self._reshuffle)

    def show_game(self, game: DeckInPlay) -> None:
        self._game, piles = game, game.piles
        left = trn("{count} card to draw", "{count} cards to draw", len(piles.draw))
        self.draw_pile.setText(left if piles.shuffled else tr("{cards}, not shuffled", cards=left))

        if list(self.hands) != [hand.name for hand in piles.hands]:
            self._build_hands([hand.name for hand in piles.hands])
        self.peeked.setVisible(self._is_peeking)
        self.peeked.show_pile(game, self._touched if self._is_peeking else ())
        self.table.show_pile(game, piles.table)
        self.discards.show_pile(game, piles.discard)
        for hand in piles.hands:
            self.hands[hand.name].show_pile(game, hand.cards)

        for pile in self._rows() if self._touched else ():
            with QSignalBlocker(pile.cards):
                pile.cards.select(self._touched[-1:] if pile is not self.discards else ())
                pile.cards.scrollTo(pile.cards.currentIndex())
        self._touched, self._is_peeking = (), False
        self._show_chosen()
        self.log.show_place(place_of(game.deck))

    def _row(self, name: str, *tools: Item) -> PileRow:
        pile = PileRow(name, self._pictures, *tools)
        pile.cards.chosen.connect(lambda: self._choose_in(pile))
        return pile

    def _rows(self) -> list[PileRow]:
        return [self.peeked, self.table, *self.hands.values(), self.discards]

    def _build_hands(self, names: Sequence[str]) -> None:
        for old in self.hands.values():
            old.hide()
            old.deleteLater()

        self.hands = {}
        self._hands.setColumnStretch(1, 0)
        for seat, name in enumerate(names):
            others = [other for other in names if other != name]
            draw = Pressable(tr("Draw"), partial(self._draw, hand=name), "quiet")
            draw.setAccessibleName(tr("Draw for {hand}", hand=name))
            drop = small_button(
                "×",
                tr("Remove {name}", name=name),
                partial(self._set_hands, others),
            )
            self.hands[name] = self._row(name, draw, drop)
            self._hands.addWidget(self.hands[name], *divmod(seat, 2), Qt.AlignmentFlag.AlignTop)
            self._hands.setColumnStretch(seat % 2, 1)

    def _choose_in(self, chosen: PileRow) -> None:
        for pile in (pile for pile in self._rows() if pile is not chosen):
            with QSignalBlocker(pile.cards):
                pile.cards.clearSelection()
        self._show_chosen()

    def _chosen(self) -> list[str]:
        return [copy for pile in self._rows() for copy in pile.cards.selected()]

    def _show_chosen(self) -> None:
        assert self._game is not None
        shown = self._chosen() or self._game.piles.table
        self.preview.show_card(self._game.card(shown[-1]) if shown else None)
        self._moves.setEnabled(bool(shown))

    def _add_hand(self) -> None:
        if name := self.new_hand.text().strip():
            self.new_hand.clear()
            self._set_hands([*self.hands, name])

    @property
    def _id(self) -> str:
        assert self._game is not None
        return self._game.deck.id

    def _draw(self, *, hand: str | None = None) -> None:
        self._act(play.draw(deck=self._id, count=self.count.value(), hand=hand))

    def _reshuffle(self, *, everything: bool = False) -> None:
        self._act(play.reshuffle(deck=self._id, everything=everything))

    def _set_hands(self, hands: list[str]) -> None:
        self._act(play.set_hands(deck=self._id, hands=hands))

    def _discard(self) -> None:
        self._act(play.discard(deck=self._id, cards=self._chosen()))

    def _give(self, *, hand: str | None = None) -> None:
        self._act(play.give(deck=self._id, cards=self._chosen(), hand=hand))

    def _act(self, call: Call) -> None:
        def note(done: Done) -> None:
            self._touched = [card["copy"] for card in done.result["cards"]]
            self._is_peeking = call.action is play.peek

        self._campaign.perform(call, notice=self._notice, then=note)

    def _fill_reshuffling(self, menu: QMenu) -> None:
        add_item(menu, with_key(tr("The discards"), "R"), self._reshuffle)
        add_item(menu, tr("Every card"), partial(self._reshuffle, everything=True))

    def _fill_returning(self, menu: QMenu) -> None:
        for spot, text in (
            (Spot.TOP, tr("To the top")),
            (Spot.BOTTOM, tr("To the bottom")),
            (Spot.SHUFFLED, tr("Shuffled in")),
        ):
            add_item(
                menu,
                text,
                partial(self._act, play.put_back(deck=self._id, cards=self._chosen(), to=spot)),
            )

    def _fill_giving(self, menu: QMenu) -> None:
        add_item(menu, tr("To the table"), self._give)
        for name in self.hands:
            add_item(menu, name, partial(self._give, hand=name))
