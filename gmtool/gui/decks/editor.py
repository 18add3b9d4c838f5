"""Edits a deck's cards: a table or a gallery, beside the chosen card and its form."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from gmtool.core.actions import Call
from gmtool.core.art.framing import Pair
from gmtool.core.messages import Message, series
from gmtool.core.names import words
from gmtool.core.translation import tr, trn
from gmtool.decks import editing, feeding, picturing
from gmtool.decks.cards import Card, FieldKey
from gmtool.decks.decks import Deck, moved
from gmtool.decks.pasting import count_pictures, read_column
from gmtool.decks.reading import Reading
from gmtool.decks.tables.headings import Role
from gmtool.gui.decks.card_form import CardForm
from gmtool.gui.decks.card_pictures import CardPictures
from gmtool.gui.decks.card_table import CardTable, Column, retyped_card
from gmtool.gui.decks.clipboard import copied_cards, copy_to_clipboard
from gmtool.gui.decks.gallery import Gallery
from gmtool.gui.decks.picture_drop import with_pictures
from gmtool.gui.decks.preview import CardPreview
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, bind, menu_button
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import STRETCH, Scroller, column, holder, row, tab_in_reading_order
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.notice import Notice
from gmtool.workspace.deck_pictures import store_pasted
from gmtool.workspace.workspace import Done

SIDE_WIDTH = 330

_DETAILS_HEIGHT = 176
_THUMBNAIL = QSize(124, 174)


class DeckEditor(QWidget):
    """A deck's cards as a table or a gallery, with a preview and a form for the selected ones."""

    def __init__(self, campaign: OpenCampaign, pictures: CardPictures, notice: Notice) -> None:
        super().__init__()
        self._campaign, self._notice = campaign, notice
        self._deck, self._in_library = Deck(name="–"), False
        self._cards: dict[str, Card] = {}
        self._is_typing = False
        """True when the incoming change came from the form, which already shows it."""

        self._to_select: Sequence[str] = ()

        self.search = LineField(tr("Find cards"), placeholder=tr("Find cards"))
        self.search.setClearButtonEnabled(True)
        self.add_button = Button(tr("Add a card"), self._add, key="Ctrl+N", primary=True)
        self.more_button = menu_button(tr("Cards"), self._fill_menu)
        self.tools = holder(row((self.search, 1), self.more_button, self.add_button))

        self.table = CardTable()
        self.gallery = Gallery(tr("Cards"), pictures, _THUMBNAIL, wraps=True)
        self.view: CardTable | Gallery = self.table
        self._empty = EmptyState(
            "card-pickup",
            tr("No cards yet"),
            tr("Add a card, or copy rows in a spreadsheet and paste them here."),
            Button(tr("Paste rows"), self._paste, key="Ctrl+V"),
        )
        self._nothing_fed = hint()
        self._nothing_fed.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._views = QStackedWidget()
        for widget in (self.table, self.gallery, self._empty, self._nothing_fed):
            self._views.addWidget(widget)

        self.preview, self.form, self._about = CardPreview(pictures), CardForm(campaign), hint()
        self._scroller = Scroller(self.form)
        side = column(self.preview, self._about, (self._scroller, 99), STRETCH)
        self._side = holder(side)
        self._side.setFixedWidth(SIDE_WIDTH)
        # Or else a change of deck could make the window taller than a small screen.
        self._side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._details = Scroller(self.form.details)
        self._details.setFixedHeight(_DETAILS_HEIGHT)
        self.left = column((self._views, 1), self._details)
        self.setLayout(row((self.left, 1), self._side, spacing=theme.PAD))
        self._connect()
        tab_in_reading_order(self.form, after=self.gallery)
        tab_in_reading_order(self.form.details, after=self.form.texts["text"])

    def show_deck(
        self, deck: Deck, cards: Sequence[Card], *, in_library: bool, is_waiting: bool = False
    ) -> None:
        waiting, none = tr("Making the cards…"), tr("Its records give no cards yet.")
        self._nothing_fed.setText(waiting if is_waiting else none)
        if deck.id != self._deck.id or self._to_select:
            with QSignalBlocker(self.search):
                self.search.clear()
        was_at = self.view.currentIndex().row() if deck.id == self._deck.id else 0
        retyped = retyped_card(self._deck.cards, deck.cards) if self._is_typing else None
        self._deck, self._in_library = deck, in_library

        self.table.cards.is_editable = deck.feed is None
        self.add_button.setVisible(deck.feed is None)
        self._side.setVisible(bool(cards))
        if retyped and self.view is self.table:
            self._cards[retyped.id] = retyped
            self.table.cards.show_card(retyped)
        else:
            self._cards = {card.id: card for card in cards}
            self._fill_views(was_at)
        if not self._is_typing:
            self._show_chosen()
        self._is_typing = False

    def use_gallery(self, is_gallery: bool) -> None:
        chosen, self.view = self.view.selected(), self.gallery if is_gallery else self.table
        self._to_select = chosen
        self._fill_views(0)

    def copy_cards(self) -> None:
        self.table.finish_typing()
        if chosen := self.view.selected():
            self._act(editing.copy_cards(deck=self._deck.id, cards=chosen), self._select_new)

    def _connect(self) -> None:
        self.search.textChanged.connect(self._find)
        self.table.cards.typed.connect(self._take_cell)
        self.form.edited.connect(self._edit)
        self.form.field_edited.connect(self._edit_field)
        self.form.field_renamed.connect(self._rename_field)
        self.form.picture_picked.connect(self._set_picture)
        for side, chooser in self.form.pictures.items():
            chooser.focus_dragged.connect(partial(self._preview_focus, side))
            chooser.focus_placed.connect(partial(self._set_focus, side))

        for view in (self.table, self.gallery):
            view.chosen.connect(self._choose)
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(
                lambda: self.more_button.menu().popup(QCursor.pos())
            )
            for key, on_press in (
                ("Del", self._delete),
                ("Ctrl+X", self._cut),
                ("Ctrl+C", self._copy),
                ("Ctrl+V", self._paste),
            ):
                bind(view, key, on_press, when_focused=True)

    def _fill_views(self, fallback: int) -> None:
        wanted, cards = words(self.search.text()), list(self._cards.values())
        kept = set(self.view.selected()) if self._is_typing else set()
        shown = [card for card in cards if card.id in kept or card.mentions(wanted)]

        with QSignalBlocker(self.table), QSignalBlocker(self.gallery):
            self.table.cards.show_cards(cards, shown)
            ordered = self.table.cards.cards
            if self.view is self.gallery:
                self.gallery.show_cards([(card.id, card) for card in ordered])
            if self._to_select or (ordered and not self.view.selected()):
                nearest = min(max(0, fallback), len(ordered) - 1)
                self.view.select(self._to_select or [ordered[nearest].id])
                self.view.scrollTo(self.view.currentIndex())
        self._to_select = ()

        empty = self._nothing_fed if self._deck.feed else self._empty
        self._views.setCurrentWidget(self.view if cards else empty)

    def _find(self) -> None:
        self._campaign.flush()
        self._fill_views(0)
        self._show_chosen()

    def _chosen(self) -> list[Card]:
        return [self._cards[key] for key in self.view.selected()]

    def _choose(self) -> None:
        self._campaign.flush()
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen, is_fed = self._chosen(), self._deck.feed is not None
        self.preview.set_large(is_fed)
        self.preview.show_card(chosen[0] if chosen else None)
        for part in (self._scroller, self._details):
            part.setVisible(bool(chosen) and not is_fed)
        if chosen and not is_fed:
            self.form.show_cards(chosen, self.table.cards.fields)

        several = trn("Editing {count} card at once", "Editing {count} cards at once", len(chosen))
        fed = tr("These cards follow their records, and change when those do.")
        self._about.setText(fed if is_fed else several)
        self._about.setVisible(is_fed or len(chosen) > 1)

    def _edit(self, key: str, value: Any) -> None:
        if self.preview.card:
            draft = self.preview.card.but(**{key: value.strip() if type(value) is str else value})
            self.preview.show_card(draft, back=key == "back")
        deck, chosen = self._deck.id, self.view.selected()
        self._store_soon(
            key, editing.edit_cards(deck=deck, cards=chosen, values={key: value}, typing=True)
        )

    def _edit_field(self, key: FieldKey, value: str | None) -> None:
        chosen, is_typing = self.view.selected(), value is not None and key in self.form.fields
        call = editing.set_field(
            deck=self._deck.id,
            cards=chosen,
            label=key[0],
            nth=key[1],
            value=value,
            typing=is_typing,
        )
        if value is None or not is_typing:
            if chosen:
                self._act(call)
            return

        if card := self.preview.card:
            draft = card.with_fields(card.keyed_fields() | {key: value})
            self.preview.show_card(draft, back=False)
        self._store_soon(str(key), call)

    def _store_soon(self, field: str, call: Call) -> None:
        deck_id = self._deck.id

        def note(done: Done) -> None:
            self._is_typing = self.isVisible() and not done.is_merged

        self._campaign.perform_soon(
            f"{self._deck.id} {field}",
            call,
            in_library=self._in_library,
            notice=self._notice,
            then=note,
            shown=lambda: self._deck if self._deck.id == deck_id else None,
        )

    def _take_cell(self, row: int, column: Column, value: Any) -> None:
        """Stores an edited cell. If its row is selected, the value goes into every selected row."""
        card, chosen = self.table.cards.cards[row].id, self.table.selected()
        cards = chosen if card in chosen else [card]
        if isinstance(column, Role):
            self._act(
                editing.edit_cards(deck=self._deck.id, cards=cards, values={column.value: value})
            )
        elif column is not None:
            label, nth = column
            self._act(
                editing.set_field(
                    deck=self._deck.id, cards=cards, label=label, nth=nth, value=value
                )
            )

    def _rename_field(self, key: FieldKey, label: str) -> None:
        self._act(
            editing.rename_field(deck=self._deck.id, label=key[0], nth=key[1], new_label=label)
        )

    def _set_picture(self, back: bool, name: str, base64: str) -> None:
        self.preview.side.set_value(back)
        if chosen := self.view.selected():
            self._act(
                editing.set_picture(
                    deck=self._deck.id, cards=chosen, back=back, name=name, base64=base64
                )
            )

    def _preview_focus(self, side: str, focus: Pair) -> None:
        if (card := self.preview.card) and (picture := getattr(card, side)):
            draft = card.but(**{side: picture.but(focus=focus)})
            self.preview.show_card(draft, back=side != "picture")

    def _set_focus(self, side: str, focus: Pair) -> None:
        back = side != "picture"
        self.preview.side.set_value(back)
        if chosen := self.view.selected():
            self._act(picturing.set_focus(deck=self._deck.id, cards=chosen, back=back, focus=focus))

    def _add(self) -> None:
        """Adds a card with the type, colour, icon, layout and footer of the selected one."""
        self.table.finish_typing()
        self._campaign.flush()
        looks = {"type", "colour", "icon", "layout", "footer"}
        like = [card.model_dump(mode="json", include=looks) for card in self._chosen()[-1:]]
        self._act(editing.add_cards(deck=self._deck.id, cards=like or [{}]), self._select_new)
        self._scroller.verticalScrollBar().setValue(0)
        self.form.lines["title"].setFocus()

    def _delete(self) -> None:
        if chosen := self.view.selected():
            self._act(editing.remove_cards(deck=self._deck.id, cards=chosen))

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _copy(self) -> None:
        copy_to_clipboard(self._chosen())

    def _paste(self) -> None:
        """Pastes cards.

        A single column, pasted anywhere but on the titles, fills cells downwards.
        """
        deck, text = self._deck.id, QGuiApplication.clipboard().text()
        if (whole := copied_cards()) is not None:
            self._act(editing.add_cards(deck=deck, cards=whole), self._select_new)
            return

        lines, at = read_column(text), self.table.currentIndex()
        column = self.table.cards.columns[at.column()] if at.isValid() else None
        if not lines or self.view is not self.table or column in (None, Role.TITLE):
            self._paste_rows(text)
            return

        chosen = self.table.selected()
        below = [card.id for card in self.table.cards.cards[at.row() : at.row() + len(lines)]]
        cards = chosen if len(chosen) > 1 else below
        self._act(editing.fill(deck=deck, cards=cards, column=cast(Any, column), text=text))

    def _paste_rows(self, text: str) -> None:
        """Adds rows as cards. Pictures are slow to read, so several get a progress bar."""
        deck = self._deck
        if count_pictures(text) < 2:
            self._add_pasted(editing.paste(deck=deck.id, text=text))
            return

        def add(read: Reading) -> None:
            cards = [card.model_dump(mode="json", exclude={"id"}) for card in read.cards]
            remarks = (*read.notes, *(remark.text for remark in read.warnings))
            self._add_pasted(editing.add_cards(deck=deck.id, cards=cards), *remarks)

        with_pictures(
            self,
            self._campaign,
            self._notice,
            lambda workspace, progress: store_pasted(workspace, deck, text, progress),
            add,
        )

    def _add_pasted(self, call: Call, *remarks: Message) -> None:
        told: list[Message] = []

        def note(done: Done) -> None:
            self._select_new(done)
            told.extend((*done.log, *remarks))

        self._act(call, note)
        if told:  # Only now, since showing the changed deck dismisses the notice.
            self._notice.tell(series(told, " "))

    def _move(self, by: int) -> None:
        self._order(moved(list(self._cards), self.view.selected(), by))

    def _order(self, cards: list[str]) -> None:
        self._act(editing.order_cards(deck=self._deck.id, cards=cards))

    def _select_new(self, done: Done) -> None:
        self._to_select = done.result["ids"]

    def _act(self, call: Call, then: Callable[[Done], object] | None = None) -> None:
        self._campaign.perform(call, in_library=self._in_library, notice=self._notice, then=then)

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, with_key(tr("Copy rows"), "Ctrl+C"), self._copy)
        if self._deck.feed is not None:
            add_item(
                menu,
                tr("Detach from its records, to edit the cards"),
                partial(self._act, feeding.detach(deck=self._deck.id)),
            )
            return

        shown = [card.id for card in self.table.cards.cards]
        add_item(menu, with_key(tr("Paste rows"), "Ctrl+V"), self._paste)
        add_item(menu, with_key(tr("Duplicate"), "Ctrl+D"), self.copy_cards)
        add_item(menu, with_key(tr("Delete"), "Del"), self._delete)
        menu.addSeparator()
        for text, on_choose in (
            (tr("Move up"), partial(self._move, -1)),
            (tr("Move down"), partial(self._move, 1)),
            (tr("Keep the order shown"), partial(self._order, shown)),
        ):
            add_item(menu, text, on_choose).setEnabled(bool(shown))
