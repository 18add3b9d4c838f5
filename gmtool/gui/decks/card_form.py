"""The form of one card, or of many at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.decks.cards import MOST_COPIES, Card, FieldKey, Layout, field_columns
from gmtool.gui import theme
from gmtool.gui.decks.choosers import ColourButton, PictureChooser, insert_button
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import small_button
from gmtool.gui.widgets.fields import Choice, LineField, NumberField, TextField
from gmtool.gui.widgets.icon_picker import IconButton
from gmtool.gui.widgets.labels import captioned, label
from gmtool.gui.widgets.layouts import STRETCH, Slot, column, holder, row, tab_in_reading_order

_LABEL_WIDTH = 96
_FIELDS_OFFERED = 8
"""With up to so many in the deck, a card's form shows even those that the card lacks."""

_MOST_FIELDS = 60


class CardForm(QWidget):
    edited = Signal(str, object)
    field_edited = Signal(object, object)
    """The field's key, and its value or None to remove it."""

    field_renamed = Signal(object, str)
    picture_picked = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.lines = {
            "title": LineField(tr("Title")),
            "type": LineField(tr("Type")),
            "footer": LineField(tr("Footer")),
        }
        self.texts = {
            "text": TextField(tr("Text"), least_lines=3),
            "back": TextField(tr("Card back")),
        }
        self.count = NumberField(tr("Copies"), 1, 0, MOST_COPIES, optional=True)
        self.colour = ColourButton(tr("As the deck"))
        self.icon = IconButton("", 18, optional=True)
        self.card_layout = Choice(tr("Layout"), ((one, tr(one.label)) for one in Layout))
        self.pictures = {
            "picture": PictureChooser(session),
            "back_picture": PictureChooser(session),
        }
        self.fields: dict[FieldKey, TextField] = {}
        self._field_rows = Slot()
        self.new_field = LineField(
            tr("Add a field"), placeholder=tr("Add a field: its label, then Enter")
        )

        self._lay_out(session)
        self._connect()

    def show_cards(self, cards: Sequence[Card], in_the_deck: Sequence[FieldKey]) -> None:
        """Where the cards differ, an input is empty and says so."""

        def shared(values: Sequence[Any]) -> Any:
            return values[0] if len(set(values)) == 1 else None

        def common(key: str) -> Any:
            return shared([getattr(card, key) for card in cards])

        for key, field in (*self.lines.items(), *self.texts.items()):
            _show_text(field, common(key))
        self.count.show_number(common("count"))
        self.colour.show_colour(common("colour") or "")
        self.icon.show_icon(common("icon") or "")
        layout = common("layout")
        self.card_layout.setCurrentIndex(-1 if layout is None else list(Layout).index(layout))
        for key, chooser in self.pictures.items():
            chooser.show_picture(next(filter(None, (getattr(card, key) for card in cards)), None))

        keys = list(in_the_deck if len(in_the_deck) <= _FIELDS_OFFERED else field_columns(cards))
        if keys[:_MOST_FIELDS] != list(self.fields):
            self._build_fields(keys[:_MOST_FIELDS])
        keyed = [card.keyed_fields() for card in cards]
        for field_key, field in self.fields.items():
            _show_text(field, shared([one.get(field_key, "") for one in keyed]))

    def _lay_out(self, session: Session) -> None:
        text_title = label(tr("Text"), theme.Type.SMALL, "muted")
        self.insert_button = insert_button(session, self.texts["text"])
        looks = (
            (captioned(tr("Layout"), self.card_layout), 2),
            (captioned(tr("Colour"), self.colour), 1),
            (captioned(tr("Icon"), self.icon), 1),
        )
        self.setLayout(
            column(
                row(
                    (captioned(tr("Title"), self.lines["title"]), 1),
                    captioned(tr("Copies"), self.count),
                ),
                captioned(tr("Type"), self.lines["type"]),
                column(row(text_title, STRETCH, self.insert_button), self.texts["text"], spacing=0),
                row(*looks),
                column(self._field_rows, self.new_field, spacing=theme.TIGHT),
                captioned(tr("Picture"), self.pictures["picture"]),
                captioned(tr("Footer"), self.lines["footer"]),
                captioned(tr("Card back"), self.texts["back"]),
                captioned(tr("Back picture"), self.pictures["back_picture"]),
                STRETCH,
                spacing=theme.GAP - 2,
            )
        )

    def _connect(self) -> None:
        for key, line in self.lines.items():
            line.textEdited.connect(partial(self.edited.emit, key))
        for key, text in self.texts.items():
            text.textChanged.connect(lambda key=key, text=text: self.edited.emit(key, text.plain()))
        for key, chooser in self.pictures.items():
            is_back = {"back": key == "back_picture"}
            chooser.picked.connect(lambda args, side=is_back: self.picture_picked.emit(args | side))

        self.count.valueChanged.connect(lambda count: count < 0 or self.edited.emit("count", count))
        self.colour.picked.connect(partial(self.edited.emit, "colour"))
        self.icon.picked.connect(partial(self.edited.emit, "icon"))
        self.card_layout.chosen.connect(lambda layout: self.edited.emit("layout", Layout(layout)))
        self.new_field.returnPressed.connect(self._add_field)

    def _build_fields(self, keys: Sequence[FieldKey]) -> None:
        self.fields, rows = {}, []
        for key in keys:
            name, value = LineField(tr("Label"), key[0]), TextField(key[0], least_lines=1)
            name.setFixedWidth(_LABEL_WIDTH)
            name.setToolTip(tr("Renames the field on every card"))
            name.editingFinished.connect(partial(self._rename, key, name))
            value.textChanged.connect(
                lambda key=key, value=value: self.field_edited.emit(key, value.plain())
            )
            remove = small_button("×", tr("Remove"), partial(self.field_edited.emit, key, None))
            rows.append(row(name, (value, 1), remove, spacing=theme.TIGHT))
            self.fields[key] = value

        self._field_rows.put(holder(column(*rows, spacing=theme.TIGHT)))
        tab_in_reading_order(self, after=self.previousInFocusChain() or self)

    def _rename(self, key: FieldKey, name: LineField) -> None:
        if name.isModified() and name.text().strip() != key[0]:
            name.setModified(False)
            self.field_renamed.emit(key, name.text())

    def _add_field(self) -> None:
        if name := self.new_field.text().strip():
            self.new_field.clear()
            if (name, 0) not in self.fields:
                self.field_edited.emit((name, 0), "")
            if field := self.fields.get((name, 0)):
                field.setFocus()


def _show_text(field: LineField | TextField, text: str | None) -> None:
    field.setPlaceholderText(tr("They differ") if text is None else "")
    if isinstance(field, LineField):
        field.setText(text or "")
        field.setCursorPosition(0)
    else:
        field.show_text(text or "")
