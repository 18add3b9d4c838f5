"""Chooses a layout for the cards that have none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmtool.decks.art import is_drawable
from gmtool.decks.cards import Card, Layout
from gmtool.printing.cards.body import is_figure

_CARDS_JUDGED = 100
_TERSE = 160
_LONGEST_UNDER_AN_ICON = 220
_FIELD_LENGTH = 12
"""In letters, as the other lengths are: what a field's label and its line add to its value."""


class Habit(NamedTuple):
    """What suits a deck as a whole, so that its cards look like one set."""

    layout: Layout
    is_terse: bool
    """None of its cards says much, so all can have larger type."""


def habit_of(cards: Sequence[Card]) -> Habit:
    lengths = [
        len(card.text) + sum(_FIELD_LENGTH + len(one.value) for one in card.fields if one.value)
        for card in cards
    ]
    longest, judged = max(lengths, default=0), cards[:_CARDS_JUDGED]

    def holds_for_most(test: Callable[[Card], object]) -> bool:
        return 2 * sum(map(bool, map(test, judged))) > len(judged)

    def has_figures(card: Card) -> bool:
        figures = [one.value for one in card.fields if is_figure(one)]
        return len(figures) > 1 and any(map(str.isdigit, "".join(figures)))

    if holds_for_most(has_figures):
        return Habit(Layout.STATS, longest <= _TERSE)
    if longest <= _LONGEST_UNDER_AN_ICON and holds_for_most(lambda card: is_drawable(card.icon)):
        return Habit(Layout.PICTURE, False)
    return Habit(Layout.TEXT, longest <= _TERSE)
