"""The form of a deck itself: its name, its back, and the records that it follows."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.art.framing import Pair
from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr
from gmtool.decks import editing, feeding, picturing
from gmtool.decks.decks import Deck
from gmtool.decks.feeds import find_source
from gmtool.decks.layouts.layouts import layout_names
from gmtool.gui.decks.card_pictures import CardPictures
from gmtool.gui.decks.choosers import ColourButton, PictureChooser
from gmtool.gui.decks.preview import CardPreview
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.fields import Choice, LineField, TextField, check_box
from gmtool.gui.widgets.forms import name_in
from gmtool.gui.widgets.icon_picker import IconButton
from gmtool.gui.widgets.labels import caption, captioned, hint
from gmtool.gui.widgets.layouts import STRETCH, column, holder, row
from gmtool.gui.widgets.record_checks import RecordChecks


class DeckForm(QWidget):
    """Edits a deck's name, default look and back, and the records that its cards are made from."""

    edited = Signal(str, object)
    acted = Signal(object)
    """Carries a `Call` for the owner to perform."""

    def __init__(self, campaign: OpenCampaign, deck: Deck, pictures: CardPictures) -> None:
        super().__init__()
        self._deck_id = deck.id
        self._campaign = campaign
        self.name = LineField(tr("Name"), deck.name)
        self.name.setMaxLength(LONGEST_NAME)
        self.icon = IconButton(deck.icon, 18, optional=True)
        self.colour = ColourButton(tr("No colour"))
        self.card_layout = Choice(tr("Layout"), layout_names(campaign.view()).items(), deck.layout)
        self.colour.show_colour(deck.colour)
        self.back, self.picture = TextField(tr("Card back"), deck.back), PictureChooser(campaign)
        self.preview = CardPreview(pictures)
        self.everything = check_box(tr("All that the campaign has, now or later"))
        self.records = RecordChecks(campaign)

        self.name.textEdited.connect(lambda: self.edited.emit("name", name_in(self.name)))
        self.colour.picked.connect(partial(self.edited.emit, "colour"))
        self.card_layout.chosen.connect(partial(self.edited.emit, "layout"))
        self.icon.picked.connect(partial(self.edited.emit, "icon"))
        self.back.textChanged.connect(lambda: self.edited.emit("back", self.back.plain()))
        self.picture.picked.connect(self._set_picture)
        self.picture.focus_placed.connect(self._set_focus)
        self.everything.clicked.connect(self._choose_records)
        self.records.changed.connect(self._choose_records)

        looks = (captioned(tr("Colour"), self.colour), captioned(tr("Icon"), self.icon))
        self._feed = holder(
            column(
                caption(tr("It follows")),
                self.everything,
                (self.records, 1),
                hint(tr("What you tick in the library is copied into the campaign.")),
            )
        )
        left = column(
            row(
                (captioned(tr("Name"), self.name), 5),
                (captioned(tr("Layout"), self.card_layout), 2),
                *looks,
            ),
            captioned(tr("Card back"), self.back),
            row((captioned(tr("Back picture"), self.picture), 1), STRETCH),
            hint(tr("A card with no layout, colour or back of its own takes the deck’s.")),
            (self._feed, 99),
            STRETCH,
        )
        self.setLayout(row((left, 1), column(self.preview, STRETCH), spacing=theme.PAD))

    def show_deck(self, deck: Deck) -> None:
        """Updates the form from the deck, except for the inputs that the user edits directly."""
        self.picture.show_picture(deck.back_picture)
        self.preview.show_card(None)

        kind = find_source(self._campaign.system, deck.feed.source).kind if deck.feed else None
        self._feed.setVisible(kind is not None)
        if deck.feed and kind:
            own = [entry.id for entry in self._campaign.view().entries(kind)]
            self.everything.setChecked(deck.feed.records is None)
            self.records.show_kind(kind, own if deck.feed.records is None else deck.feed.records)

    def _choose_records(self, everything: bool = False) -> None:
        records = None if everything else self.records.ticked()
        self.acted.emit(feeding.choose_records(deck=self._deck_id, records=records))

    def _set_picture(self, name: str, base64: str) -> None:
        self.acted.emit(editing.set_picture(deck=self._deck_id, name=name, base64=base64))

    def _set_focus(self, focus: Pair) -> None:
        self.acted.emit(picturing.set_focus(deck=self._deck_id, focus=focus))
