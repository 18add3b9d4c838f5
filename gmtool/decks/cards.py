"""A card: what is printed on it, and how many of it a deck holds."""

import hashlib
import re
import secrets
from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import not_
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints

from gmtool.core.art.framing import MIDDLE
from gmtool.core.messages import msg, series
from gmtool.core.models import Model, Prose
from gmtool.core.names import fold
from gmtool.core.records import Part
from gmtool.core.translation import later

MOST_COPIES = 1000
_CORNER = ("corner", "esquina")
_LONGEST_MARK = 2

Share = Annotated[float, Field(ge=0, le=1)]
Colour = Annotated[str, StringConstraints(pattern=r"^(#[0-9a-f]{6})?$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True)]
CardText = Annotated[Prose, StringConstraints(strip_whitespace=True)]

FieldKey = tuple[str, int]
"""A field's label, and how many fields of that label come before it on its card."""


class Layout(StrEnum):
    """The layouts that come with gmtool. Each but the first is a file in `resources/layouts`."""

    AUTOMATIC = ""
    TEXT = "text"
    PICTURE = "picture"
    STATS = "stats"
    FULL_ART = "full-art"
    ART_AND_TEXT = "art-and-text"
    CREATURE = "creature"
    ORNATE = "ornate"
    POSTER = "poster"
    LANDSCAPE = "landscape"

    @property
    def label(self) -> str:
        """The untranslated name of the layout."""
        return {
            Layout.AUTOMATIC: later("Automatic"),
            Layout.TEXT: later("Text"),
            Layout.PICTURE: later("Picture"),
            Layout.STATS: later("Stat block"),
            Layout.FULL_ART: later("Full art"),
            Layout.ART_AND_TEXT: later("Art and text"),
            Layout.CREATURE: later("Creature"),
            Layout.ORNATE: later("Ornate"),
            Layout.POSTER: later("Poster"),
            Layout.LANDSCAPE: later("Landscape"),
        }[self]


PLAIN_LAYOUTS = (Layout.AUTOMATIC, Layout.TEXT, Layout.PICTURE, Layout.STATS)
"""The layouts that Automatic chooses among. With these, a record's card keeps its own layout."""

OWN_LAYOUT = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def _a_layout(key: str) -> str:
    if key in tuple(Layout) or OWN_LAYOUT.fullmatch(key):
        return str(key)
    names = series(filter(None, Layout))
    raise ValueError(msg("“layout” must be the id of a layout, or one of {choices}", choices=names))


LayoutKey = Annotated[str, AfterValidator(_a_layout)]
"""One of gmtool's layouts, or the id of one of the user's."""


class CardField(Model):
    """A labelled value on a card, such as its cost."""

    label: Text = ""
    value: Text = ""

    @property
    def is_corner(self) -> bool:
        """Whether it is a mark for the card's lower right corner."""
        return 0 < len(self.value) <= _LONGEST_MARK and fold(self.label) in _CORNER


class Picture(Model):
    """A card's picture: its file name, and its asset id once it is stored."""

    name: Text
    """The name of its file or, while it is missing, the path that was given for it."""

    asset: str = ""
    focus: tuple[Share, Share] = Field(default=MIDDLE, exclude_if=lambda focus: focus == MIDDLE)
    """The point to keep in view when it is cropped, as shares of its width and height."""


def new_card_id() -> str:
    return secrets.token_hex(5)


class Card(Part):
    """One card of a deck. Its text, back and field values are markup, and the rest is literal."""

    id: str = Field(default_factory=new_card_id, min_length=1)
    title: Text = ""
    type: Text = ""
    text: CardText = ""
    fields: tuple[CardField, ...] = ()
    count: int = Field(default=1, ge=0, le=MOST_COPIES)
    """The number of copies. A card with 0 is kept, but neither printed nor played."""

    colour: Colour = ""
    icon: Text = ""
    """The name of a bundled icon, or a character such as ♥."""

    picture: Picture | None = None
    back: CardText = ""
    back_picture: Picture | None = None
    layout: LayoutKey = ""
    footer: Text = ""
    owner: Text = Field(default="", exclude_if=not_)
    """Whose reference card it is. Its back bears that name, or else the rest of a long text."""

    glossary: tuple[CardField, ...] = Field(default=(), exclude_if=not_)
    """The terms that it only names, with their texts. Each owner's are printed together."""

    @property
    def name(self) -> str:
        """What lists and the log call it. Not every card has a title."""
        if self.title:
            return " ".join(self.title.split())

        fields = " ".join(field.value for field in self.fields if field.value)
        words = " ".join((self.text or fields or self.type or self.back or "–").split())
        return words if len(words) <= 40 else f"{words[:39]}…"

    @property
    def corner(self) -> str:
        return next((field.value for field in self.fields if field.is_corner), "")

    def search_text(self) -> str:
        return f"{self.title} {self.type} {self.text}"

    def mentions(self, wanted: Sequence[str]) -> bool:
        """Whether it contains all of the words, which must already be folded."""
        parts = (self.title, self.type, self.text, *(field.value for field in self.fields))
        return all(word in fold(" ".join(parts)) for word in wanted)

    def keyed_fields(self) -> dict[FieldKey, str]:
        keyed: dict[FieldKey, str] = {}
        seen: dict[str, int] = {}
        for field in self.fields:
            nth = seen[field.label] = seen.get(field.label, -1) + 1
            keyed[field.label, nth] = field.value
        return keyed

    def with_fields(self, keyed: dict[FieldKey, str]) -> Self:
        fields = (CardField(label=label, value=value) for (label, _), value in keyed.items())
        return self.but(fields=tuple(fields))

    def digest(self) -> str:
        """Hashes the card's content, ignoring its id."""
        written = self.model_dump_json(exclude={"id"}, exclude_defaults=True)
        return hashlib.blake2s(written.encode(), digest_size=5).hexdigest()


def field_columns(cards: Iterable[Card]) -> list[FieldKey]:
    """Lists the fields of all the cards, keeping the order that they have on each card."""
    shapes = {tuple([field.label for field in card.fields]): card for card in cards}
    columns: dict[FieldKey, None] = {}
    for card in shapes.values():
        before: dict[FieldKey, list[FieldKey]] = {}
        new: list[FieldKey] = []
        for key in card.keyed_fields():
            if key not in columns:
                new.append(key)
            elif new:
                before[key], new = new, []
        if before:
            columns = dict.fromkeys(
                key for known in columns for key in (*before.get(known, ()), known)
            )
        columns |= dict.fromkeys(new)
    return list(columns)
