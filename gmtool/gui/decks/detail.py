"""The detail pane of the Decks page, where the selected deck is edited, browsed or played."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget

from gmtool.core.actions import Call
from gmtool.core.messages import Argument, nmsg, series
from gmtool.core.records import Entry, Place
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.decks.cards import Card
from gmtool.decks.decks import USUAL_ICON, Deck, total
from gmtool.decks.exporting import export_deck
from gmtool.decks.feeds import as_it_stands
from gmtool.decks.in_play import DeckInPlay
from gmtool.decks.layouts.layouts import layouts_in
from gmtool.files.spreadsheets import wrote_rows
from gmtool.gui.decks.card_pictures import CardPictures
from gmtool.gui.decks.deck_form import DeckForm
from gmtool.gui.decks.editor import DeckEditor
from gmtool.gui.decks.fed_cards import FedCards
from gmtool.gui.decks.picture_drop import PictureDrop
from gmtool.gui.decks.play import PlayView
from gmtool.gui.dialogs.choosers import choose_save
from gmtool.gui.maintenance.sharing import add_sharing
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.segments import Segments

if TYPE_CHECKING:
    from gmtool.gui.layouts.editor import LayoutEditor


class Mode(StrEnum):
    """The views of a deck."""

    TABLE = "table"
    GALLERY = "gallery"
    LAYOUT = "layout"
    PLAY = "play"


class DeckDetail(RecordDetail[Deck]):
    """Shows the selected deck as a table, a gallery, its layout or a game in play."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, Deck)
        self._cards: Sequence[Card] | None = ()
        """None while the cards of a large feed are first being made."""

        self.fed, self._drop = FedCards(self, campaign), PictureDrop(self)
        self.fed.arrived.connect(self._take_fed_cards)
        self.fed.refused.connect(campaign.troubled)
        self.whole.addWidget(self.fed.bar)
        self._pictures = CardPictures(self, campaign)
        self.editor = DeckEditor(campaign, self._pictures, self.notice)
        self.play = PlayView(campaign, self._pictures, self.notice)
        self._views = QStackedWidget()
        self._views.addWidget(self.editor)
        self._views.addWidget(self.play)
        self.middle.addWidget(self._views, 1)
        self.scroller.hide()

        names = {
            Mode.TABLE: tr("Table"),
            Mode.GALLERY: tr("Gallery"),
            Mode.LAYOUT: tr("Layout"),
            Mode.PLAY: tr("Play"),
        }
        self.mode = Segments(tr("View"), names.items())
        self.mode.setToolTip(with_key(tr("View"), "Ctrl+T"))
        last = campaign.recall("deck view", "")
        self.set_mode(Mode(last) if last in list(Mode) else Mode.TABLE)
        self.mode.chosen.connect(self._switch)
        bind(self.mode, "Ctrl+T", lambda: self.mode.step(1))

        self.print_button = Button(tr("Print"), partial(self.print_as, Deck.plural), key="Ctrl+P")
        self.tools.insertWidget(0, self.mode)
        self.tools.insertWidget(2, self.print_button)
        self.editor.left.insertWidget(0, self.editor.tools)
        self.play.left.insertWidget(1, self.play.draw_pile)

    @cached_property
    def designer(self) -> "LayoutEditor":
        from gmtool.gui.layouts.editor import LayoutEditor

        designer = LayoutEditor(self.campaign, self._pictures, self.notice)
        self._views.addWidget(designer)
        return designer

    def set_mode(self, mode: Mode) -> None:
        self.mode.set_value(mode)
        self.campaign.remember("deck view", mode)
        if mode is Mode.LAYOUT:
            self._views.setCurrentWidget(self.designer)
        elif mode is Mode.PLAY:
            self._views.setCurrentWidget(self.play)
        else:
            self._views.setCurrentWidget(self.editor)
            self.editor.use_gallery(mode is Mode.GALLERY)

    def show_entry(self, entry: Entry) -> None:
        """Shows a deck.

        Its cards are always re-read, since their source records may have changed.
        """
        with self.unless_damaged():
            self._cards = self.fed.of(self.read(entry.id))
        super().show_entry(entry)
        self._show_deck()

    def outdate(self) -> None:
        """Only the cards can depend on other records. A rebuild would dismiss the notice."""
        self.fed.outdate()

    def caption_of(self, record: Deck) -> tuple[str | QPixmap, Argument]:
        if self._cards is None:
            return record.icon or USUAL_ICON, tr("follows its records")

        copies = total(self._cards)
        count = nmsg("{count} card", "{count} cards", copies)
        different = nmsg("{count} different", "{count} different", len(self._cards))
        is_plain = copies == len(self._cards)
        return record.icon or USUAL_ICON, series((count, None if is_plain else different), " · ")

    def build(self, record: Deck) -> None:
        self.scroller.setVisible(self.is_editing)
        self._views.setVisible(not self.is_editing)
        self.mode.setEnabled(not self.is_editing)
        form = DeckForm(self.campaign, record, self._pictures) if self.is_editing else None
        if form:
            form.edited.connect(self.edit)
            form.acted.connect(self._act)
        self.body.put(form)

    def set_editing(self, is_editing: bool) -> None:
        super().set_editing(is_editing)
        self._show_deck()

    def duplicate(self) -> None:
        """Duplicates the selected cards or the selected box, or else the deck."""
        focused = QApplication.focusWidget()
        if focused is not None and self.editor.isAncestorOf(focused):
            self.editor.copy_cards()
        elif self.mode.value() is Mode.LAYOUT and self.designer.design.current is not None:
            self.designer.copy_box()
        else:
            super().duplicate()

    def fill_menu(self, menu: QMenu) -> None:
        copy = tr("Copy into the campaign") if self.in_library else tr("Duplicate the deck")
        if self.record and self.record.feed is None:
            add_item(
                menu, tr("Add pictures from a folder…"), partial(self._drop.choose, folder=True)
            )
            add_item(menu, tr("Add picture files…"), partial(self._drop.choose, folder=False))
        add_item(menu, tr("Export…"), self._choose_file)
        add_item(menu, copy, super().duplicate)
        add_item(menu, tr("Delete the deck"), self.delete)
        if self.record:
            add_sharing(menu, self.campaign, Place.of(self.record))

    def _switch(self, mode: str) -> None:
        self.campaign.flush()
        self.set_mode(Mode(mode))
        self._show_deck()
        if mode == Mode.LAYOUT:
            self.designer.setFocus()
        else:
            (self.play if mode == Mode.PLAY else self.editor.view).setFocus()

    def _take_fed_cards(self) -> None:
        if self.record and self.isVisible():
            self.show_entry(Entry(self.record.id, self.record.name, {}, self.in_library))

    def _show_deck(self) -> None:
        if (deck := self.record) is None:
            return

        self._pictures.show_deck(deck, self._cards or ())
        if isinstance(self.body.content, DeckForm):
            self.body.content.show_deck(deck)
        elif self.mode.value() is Mode.LAYOUT:
            self.designer.show_deck(deck, self._cards or (), in_library=self.in_library)
        elif self.mode.value() is Mode.PLAY:
            current = None if self.fed.is_busy else self._cards
            self.play.show_game(DeckInPlay.of(self.campaign.view(), deck, current))
        else:
            self.editor.show_deck(
                deck, self._cards or (), in_library=self.in_library, is_waiting=self._cards is None
            )

    def _act(self, call: Call) -> None:
        assert self.record is not None
        deck_id = self.record.id

        def keep_the_form(done: object) -> None:
            self.record = self.read(deck_id)

        self.campaign.perform(
            call, in_library=self.in_library, notice=self.notice, then=keep_the_form
        )

    def _choose_file(self) -> None:
        if self.campaign.flush() and self.record:
            choose_save(
                self,
                tr("Export"),
                self.campaign.preferences,
                self._export,
                self.record.name,
                "xlsx",
                "csv",
            )

    def _export(self, path: Path) -> None:
        assert self.record is not None
        view = self.campaign.view()
        deck = as_it_stands(view, self.record)
        try:
            export_deck(deck, path, view.asset, layouts_in(view))
        except Refused as refusal:
            self.notice.tell(refusal.message, problem=True)
        else:
            self.campaign.toast.tell(wrote_rows(len(deck.cards), path))
