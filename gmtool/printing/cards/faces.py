"""Turns a card into the faces that print it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from gmtool.core.art.glyphs import GlyphSource
from gmtool.decks.card_text import Part
from gmtool.decks.cards import PLAIN_LAYOUTS, Card, Layout, Picture
from gmtool.decks.decks import USUAL_COLOUR, Deck
from gmtool.decks.layouts.boxes import Shows
from gmtool.decks.layouts.fields import Key, with_its_own_values
from gmtool.decks.layouts.layouts import CardLayout, Layouts, layout_of, no_layouts, shipped
from gmtool.printing.cards.backs import deck_back, large_words, own_backs, owners_back
from gmtool.printing.cards.body import Body
from gmtool.printing.cards.contents import Contents
from gmtool.printing.cards.fitting import on_one_face, on_several_faces
from gmtool.printing.cards.habits import Habit
from gmtool.printing.cards.measures import Measures, ScaledLayout
from gmtool.printing.cards.paints import Paints, paints_of
from gmtool.printing.cards.pictures import dots_an_inch
from gmtool.printing.cards.problems import LEAST_DPI, Problems, box_name
from gmtool.printing.cards.sides import Face, Side
from gmtool.printing.embedding import picture_size
from gmtool.printing.flow import Piece, gap, height_of
from gmtool.printing.pen import Pen

Assets = Callable[[str], bytes | None]

_GROWN = 12 / 9.5
_LEAST_TO_GO_ON = 0.4
"""A text continues in its own layout if its box has this share of the card's width and height."""


class PhysicalCard(NamedTuple):
    """The front and back of one physical card. A card whose text continues has several."""

    front: Face
    back: Face
    goes_on_behind: bool = False
    """Whether its back continues its front."""


@dataclass
class Fitter:
    """Lays out cards at one size, and notes what goes wrong."""

    measures: Measures
    glyph: GlyphSource
    assets: Assets
    layout: str = ""
    with_backs: bool = False
    uses_backs: bool = False
    """Whether a long text goes on to a back that has nothing of the card's own."""
    layouts: Layouts = no_layouts
    problems: Problems = field(default_factory=Problems)

    def __post_init__(self) -> None:
        self._found: dict[str, CardLayout | None] = {}
        self._scaled_layouts: dict[tuple[str, bool, Measures], ScaledLayout] = {}
        self._paints: dict[tuple[ScaledLayout, str, bool], list[Paints]] = {}
        self.last_sides: dict[bool, Side] = {}
        """The first front, and the back, that were last laid out in a layout's boxes."""

    def physical_cards(self, card: Card, deck: Deck, habit: Habit) -> list[PhysicalCard]:
        has_a_back = bool(card.back or card.back_picture)
        card = deck.dressed(card)
        card, shown = with_its_own_values(card, deck.name)
        if "{" in card.text or "{" in card.back:
            self.problems.note_fields(card)

        layout = self.layout_for(card, habit)
        measures = self.measures.suiting(layout)
        backs, unshown = self._backs(card, deck, layout, measures) if self.with_backs else ([], [])
        front = self._contents(card, deck, layout, measures)
        if layout.id not in PLAIN_LAYOUTS and Side(front, "1").is_overfull:
            self.problems.crowded.append(card.name)
            front = self._contents(card, deck, shipped(Layout.TEXT), measures)
        if card.picture and not front.has_a_picture_box:
            self.problems.without_a_place_for_art.append(card.name)

        body = front.body(shown)
        body.parts.extend(unshown)
        fronts = self._fronts(card, deck, front, body, habit, len(backs))

        usual = backs[0] if len(backs) == 1 else deck_back(deck, measures)
        if self.with_backs and card.owner and not backs:
            usual = owners_back(card, deck, measures)
        is_back_free = self.with_backs and self.uses_backs and not has_a_back and len(backs) <= 1
        if is_back_free and len(fronts) > 1:
            physicals = _two_sided(fronts, usual, (deck.id, card.id))
        else:
            physicals = [
                PhysicalCard(front, back or usual) for front, back in zip_longest(fronts, backs)
            ]
        return physicals if measures is self.measures else list(map(self._turned, physicals))

    def layout_for(self, card: Card, habit: Habit) -> CardLayout:
        """The layout of a card that has its deck's defaults."""
        key = card.layout or self.layout
        if key and key not in self._found:
            self._found[key] = layout_of(key, self.layouts)
        layout = self._found.get(key)
        if key and layout is None:
            self.problems.without_a_layout.append(card.name)
        elif layout and not layout.is_shipped:
            self.problems.layouts.setdefault(key, (layout, set()))[1].update(habit.labels)
        return layout or shipped(habit.layout(card, has_picture=bool(self._data(card.picture))))

    def _contents(
        self, card: Card, deck: Deck, layout: CardLayout, measures: Measures, *, back: bool = False
    ) -> Contents:
        if (key := (layout.id, back, measures)) not in self._scaled_layouts:
            self._scaled_layouts[key] = ScaledLayout(layout, measures, back=back)
        scaled, picture = self._scaled_layouts[key], card.back_picture if back else card.picture

        look = (scaled, card.colour or USUAL_COLOUR, bool(self._data(picture)))
        if look not in self._paints:
            self._paints[look] = paints_of(*look[:2], has_a_picture=look[2])

        contents = Contents(
            scaled, self._paints[look], card, deck, self.glyph, partial(self._picture, card)
        )
        for slot in () if layout.is_shipped else contents.too_small:
            self.problems.too_small[layout.name, box_name(slot.box)].append(card.name)
        return contents

    def _fronts(
        self, card: Card, deck: Deck, contents: Contents, body: Body, habit: Habit, least: int
    ) -> list[Face]:
        """Lays out a card's fronts. There are at `least` so many, to match its backs."""
        if least <= 1 and body.is_empty and (alone := self._title_alone(card, deck, contents)):
            return [alone]

        side, slot = Side(contents), contents.scaled.body
        room = side.room
        if slot and slot.box.grows and habit.is_terse and not contents.has_art:
            room = room._replace(style=room.style._replace(size=room.style.size * _GROWN))
        if least <= 1 and (pieces := on_one_face(body, room)) is not None:
            return [self._first(card, side, pieces)]

        rest = self._for_the_rest(card, deck, contents)
        first, later = Side(contents, "1").room, Side(rest, "1", is_first=False).room
        whole = on_one_face(body, first)
        faces = on_several_faces(body, first, later) if whole is None else [whole]
        faces += [[] for _ in range(least - len(faces))]
        numbers = [f"{number}/{len(faces)}" for number in range(1, len(faces) + 1)]
        return [
            self._first(card, Side(contents, numbers[0]), faces[0]),
            *(
                Side(rest, number, is_first=False).filled(pieces)
                for number, pieces in zip(numbers[1:], faces[1:], strict=True)
            ),
        ]

    def _for_the_rest(self, card: Card, deck: Deck, contents: Contents) -> Contents:
        """The boxes in which a text continues: its own if they flow, or else plain ones."""
        scaled, room = contents.scaled, Side(contents, "1", is_first=False).room
        is_roomy = (
            min(room.width / scaled.trim.width, room.height / scaled.trim.height) >= _LEAST_TO_GO_ON
        )
        if (
            scaled.body
            and scaled.body.box.in_column
            and (is_roomy or scaled.layout.id in PLAIN_LAYOUTS)
        ):
            return contents
        bare = Card(title=card.title, icon=card.icon, colour=card.colour)
        return self._contents(bare, deck, shipped(Layout.TEXT), scaled.measures)

    def _title_alone(self, card: Card, deck: Deck, contents: Contents) -> Face | None:
        """Sets the title large in the middle, if the card has nothing else."""
        scaled = contents.scaled
        slots = [scaled.slots[number] for number in contents.on_a_face()]
        flows = scaled.body is not None and scaled.body.box.in_column
        if not (
            flows
            and card.title
            and [(slot.box.shows, slot.box.in_column) for slot in slots] == [(Shows.HEADING, True)]
        ):
            return None

        bare = self._contents(
            card.but(title="", picture=None), deck, scaled.layout, scaled.measures
        )
        bare.boxes.setdefault(slots[0].number, gap(2 - slots[0].padding))
        side = Side(bare)
        title = large_words(scaled.measures, card.title, side.room)
        if bare.too_small or not 0 < height_of(title) <= side.room.height:
            return None
        return self._first(card, side, [gap((side.room.height - height_of(title)) / 2), *title])

    def _backs(
        self, card: Card, deck: Deck, layout: CardLayout, measures: Measures
    ) -> tuple[list[Face], list[Part]]:
        """A card's backs, and any words that their boxes are too small for.

        It uses the layout's back, unless that would leave out the card's own back or picture.
        """
        if layout.back:
            contents = self._contents(card, deck, layout, measures, back=True)
            own: dict[Key, object] = {"back": card.back, "picture": card.back_picture}
            if all(key in contents.shown for key, value in own.items() if value):
                side = self.last_sides[True] = Side(contents)
                face = side.filled([])
                self._note_resolution(card, side)
                return [face._replace(key=(layout.id, contents.identity))], contents.unshown_words
            if not layout.is_shipped:
                self.problems.other_backs[layout.name].append(card.name)
        return own_backs(card, self._picture(card, card.back_picture), measures, self.glyph), []

    def _first(self, card: Card, side: Side, pieces: Sequence[Piece]) -> Face:
        face, self.last_sides[False] = side.filled(pieces), side
        if card.picture or self.problems.layouts:
            self._note_resolution(card, side)
        for box in side.overlapped() if self.problems.layouts else ():
            self.problems.overlapped[box_name(box)].append(card.name)
        return face

    def _note_resolution(self, card: Card, side: Side) -> None:
        for art, area, cover in side.pictures():
            pixels = picture_size(art.data)
            if (dots := round(dots_an_inch(pixels, area, cover=cover))) < LEAST_DPI:
                self.problems.coarse[card.name] = min(
                    dots, self.problems.coarse.get(card.name, dots)
                )

    def _turned(self, physical: PhysicalCard) -> PhysicalCard:
        """Lays a card on its side, so that its back is upright when it is turned over sideways."""

        def draw(face: Face, is_front: bool, pen: Pen) -> None:
            corner = (self.measures.width, 0.0) if is_front else (0.0, self.measures.height)
            with pen.turned(*corner, clockwise=is_front):
                face.draw(pen)

        back = Face(partial(draw, physical.back, False), ("turned", physical.back.key))
        return physical._replace(front=Face(partial(draw, physical.front, True)), back=back)

    def _data(self, picture: Picture | None) -> bytes | None:
        return self.assets(picture.asset) if picture and picture.asset else None

    def _picture(self, card: Card, picture: Picture | None) -> bytes | None:
        data = self._data(picture)
        if picture and data is None:
            self.problems.missing_pictures[f"{card.id} {picture.name}"] = (card.name, picture.name)
        return data


def _two_sided(faces: Sequence[Face], spare: Face, key: object) -> list[PhysicalCard]:
    """Puts every second face on the back of the one before. An odd last one gets the `spare`."""
    backs = (face._replace(key=(key, number)) for number, face in enumerate(faces[1::2]))
    return [
        PhysicalCard(front, back or spare, back is not None)
        for front, back in zip_longest(faces[::2], backs)
    ]
