"""Which of a campaign's decks a game is played with."""

from gmtool.core.actions import View
from gmtool.core.names import slug
from gmtool.decks.decks import Deck
from gmtool.decks.feeds import as_it_stands
from gmtool.systems.dungeon.rules.reading import holds_events, holds_rooms
from gmtool.systems.dungeon.rules.starter import starter_decks
from gmtool.systems.dungeon.rules.terms import data


def candidates(view: View) -> list[Deck]:
    """The campaign's and then the library's."""
    return [deck for scope in view.scopes() for deck in scope.all(Deck) if deck.feed is None]


def usual_decks(view: View) -> tuple[Deck, Deck]:
    """The rooms and the events. The campaign's own come before those of the library.

    A deck that is named like ours counts even if it is unplayable, so that its faults are told.
    """
    decks, (rooms, events) = candidates(view), starter_decks()
    return (
        next((one for one in decks if _is_named(one, "rooms") or holds_rooms(one)), rooms),
        next((one for one in decks if _is_named(one, "events") or holds_events(one)), events),
    )


def chosen_decks(view: View, rooms: str | None, events: str | None) -> tuple[Deck, Deck]:
    usual_rooms, usual_events = usual_decks(view)
    return (
        as_it_stands(view, view.find_anywhere(Deck, rooms)) if rooms else usual_rooms,
        as_it_stands(view, view.find_anywhere(Deck, events)) if events else usual_events,
    )


def _is_named(deck: Deck, table: str) -> bool:
    return slug(deck.name) in map(slug, data(table)["deck"]["name"].values())
