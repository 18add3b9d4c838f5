"""A print run: the cards of some decks in order, and the warnings about them."""

import copy
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import Argument, Message, first_few, msg, nmsg, series
from gmtool.core.refusals import Refused
from gmtool.decks.art import is_drawable
from gmtool.decks.card_text import card_glyphs
from gmtool.decks.cards import Card
from gmtool.decks.decks import Deck, check_size, total
from gmtool.decks.layouts.layouts import Layouts, layouts_in, no_layouts
from gmtool.printing.cards.faces import Assets, Fitter, PhysicalCard
from gmtool.printing.cards.glossaries import glossaries_of
from gmtool.printing.cards.habits import habit_of
from gmtool.printing.cards.measures import Measures
from gmtool.printing.cards.options import Backs, CardOptions, Overflow
from gmtool.printing.cards.problems import MOST_NAMED, Problems
from gmtool.printing.paper import MM
from gmtool.printing.pen import Pen

_CARDS_BETWEEN_REPORTS = 10
_LONG_WARNING = 300
"""The length above which a warning goes last, so that it hides no other."""


class Copy(NamedTuple):
    """One physical card to cut out."""

    deck: Deck
    card: Card
    physical: PhysicalCard
    number: int
    """Which copy of its card it is, from 0."""

    part: int
    """Which of the cards that its text needs, from 1, or 0 if it needs only one."""

    def draw_front(self, pen: Pen) -> None:
        if self.card.count > 1:
            pen.stamp(
                (self.deck.id, self.card.id, self.part), partial(self.physical.front.draw, pen)
            )
        else:
            self.physical.front.draw(pen)

    def draw_back(self, pen: Pen) -> None:
        pen.stamp(self.physical.back.key, partial(self.physical.back.draw, pen))


class PrintRun:
    """Some decks to print, with their options. Resolve feeds first, with `as_it_stands`."""

    def __init__(
        self,
        decks: Sequence[Deck],
        options: CardOptions,
        dice: GlyphSource,
        assets: Assets,
        progress: Progress = unwatched,
        layouts: Layouts = no_layouts,
    ) -> None:
        self.decks, self.options = decks, options
        self.glyph = card_glyphs(dice)
        self.title = " · ".join(deck.name for deck in decks)
        self.count = sum(total(deck.cards) for deck in decks)
        self.continued: list[tuple[str, int]] = []
        """The name of each card that needs more than one, and how many."""

        self.on_their_backs: list[str] = []
        self.problems = Problems()
        self._layouts = layouts
        self._assets = lru_cache(maxsize=64)(assets)
        self._progress = progress

        check_size(card for deck in decks for card in deck.cards)
        if not self.count:
            raise Refused(msg("There is no card to print. Add one, or give one a count above 0."))

    @classmethod
    def in_view(
        cls, view: View, decks: Sequence[Deck], options: CardOptions, progress: Progress = unwatched
    ) -> "PrintRun":
        """A run with a campaign's dice, pictures and layouts."""
        return cls(decks, options, view.system.glyph, view.asset, progress, layouts_in(view))

    @property
    def missing_pictures(self) -> list[tuple[str, str]]:
        return list(self.problems.missing_pictures.values())

    def with_options(self, **changes: object) -> "PrintRun":
        run = copy.copy(self)
        run.options = self.options.but(**changes)
        return run

    def measures(self, bleed: float) -> Measures:
        options = self.options
        return Measures(options.width * MM, options.height * MM, bleed * MM, options.low_ink)

    def copies(self, bleed: float, *, with_glossaries: bool = True) -> Iterator[Copy]:
        """Yields each physical card.

        They are laid out lazily, so a long deck needs little memory. A glossary that gets no page
        of its own is printed as cards.
        """
        has_backs = self.options.backs is not Backs.NONE
        fitter = Fitter(
            self.measures(bleed),
            self.glyph,
            self._assets,
            self.options.layout,
            has_backs,
            self.options.overflow is Overflow.BACK,
            self._layouts,
            self.problems,
        )
        self.continued.clear()
        self.on_their_backs.clear()
        self.problems.clear()

        habits = {deck.id: habit_of(deck.cards) for deck in self.decks}
        done = 0
        for deck, card in self._cards(with_glossaries=with_glossaries):
            physicals = fitter.physical_cards(card, deck, habits[deck.id])
            if len(physicals) > 1:
                self.continued.append((card.name, len(physicals)))
            elif physicals[0].goes_on_behind and not card.owner:
                self.on_their_backs.append(card.name)
            for number in range(card.count):
                if done % _CARDS_BETWEEN_REPORTS == 0:
                    self._progress(min(done, self.count), self.count)
                done += 1
                for part, physical in enumerate(physicals, start=1):
                    yield Copy(deck, card, physical, number, part if len(physicals) > 1 else 0)

    def warnings(self) -> list[Message]:
        """Returns the warnings. They are complete only after `copies` has been exhausted."""
        cards = [card for _, card in self._cards()]
        icons = list(
            dict.fromkeys(card.icon for card in cards if card.icon and not is_drawable(card.icon))
        )
        found = []
        if self.continued:
            found.append(
                nmsg(
                    "{count} card continues on further cards: {cards}",
                    "{count} cards continue on further cards: {cards}",
                    len(self.continued),
                    cards=_listed(self.continued),
                )
            )
        if self.on_their_backs:
            found.append(
                nmsg(
                    "{count} card continues on its back, which makes it recognisable: {cards}",
                    "{count} cards continue on their backs, which makes them recognisable: {cards}",
                    len(self.on_their_backs),
                    cards=first_few(self.on_their_backs, MOST_NAMED),
                )
            )
        found += self.problems.messages()
        chosen = self.options.layout
        if kept := [deck.name for deck in self.decks if chosen and deck.layout not in ("", chosen)]:
            found.append(
                msg(
                    "The layout chosen for printing is not used for a deck that has its own: "
                    "{decks}. Change that in Decks, under Layout.",
                    decks=series(kept),
                )
            )
        if (
            self.continued
            and self.options.backs is Backs.NONE
            and any(card.owner for card in cards)
        ):
            found.append(msg("If you print backs, a long text goes on its own card’s back."))
        if self.missing_pictures:
            found.append(
                nmsg(
                    "{count} picture is missing: {cards}",
                    "{count} pictures are missing: {cards}",
                    len(self.missing_pictures),
                    cards=_listed(self.missing_pictures),
                )
            )
        if icons:
            found.append(msg("There is no icon of these names: {names}", names=series(icons)))
        if self.options.backs is Backs.NONE and any(card.back for card in cards):
            found.append(msg("Some cards have text on their backs, which are not being printed."))
        return sorted(found, key=lambda warning: len(str(warning)) > _LONG_WARNING)

    def _cards(self, *, with_glossaries: bool = False) -> Iterator[tuple[Deck, Card]]:
        for deck in self.decks:
            yield from ((deck, card) for card in deck.cards if card.count)
            if with_glossaries:
                yield from ((deck, found.as_a_card()) for found in glossaries_of(deck.cards))


def _listed(pairs: Sequence[tuple[str, Argument]]) -> Argument:
    """Formats names with their details, one to a line if there are several."""
    lead = "\n    " if len(pairs) > 1 else ""
    return "".join(f"{lead}{name} ({detail})" for name, detail in pairs)
