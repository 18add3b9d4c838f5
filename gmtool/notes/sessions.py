"""Game sessions: their order, and what happened while one was running."""

from itertools import takewhile

from gmtool.core.actions import View
from gmtool.core.records import Entry, LoggedStep, Place
from gmtool.notes.notes import Note, NoteType, Stage

OPENS, CLOSES = "session.start", "session.close"


def of_type(view: View, wanted: NoteType) -> list[Entry]:
    kind = wanted.value
    return [entry for entry in view.entries(Note) if entry.summary["type"] == kind]


def sessions(view: View, status: Stage) -> list[Entry]:
    """Lists the game sessions of a status by date. Undated ones come last, by name."""
    found = (
        entry for entry in of_type(view, NoteType.SESSION) if entry.summary["status"] == status
    )
    return sorted(
        found, key=lambda entry: (entry.summary["day"] is None, entry.summary["day"] or "")
    )


def next_session(view: View) -> Note | None:
    """Returns the running game session, or else the first planned one."""
    coming = (*sessions(view, Stage.RUNNING), *sessions(view, Stage.PLANNED))
    return view.get(Note, coming[0].id) if coming else None


def last_played(view: View, before: Note | None = None) -> Note | None:
    played = sorted(sessions(view, Stage.PLAYED), key=lambda session: session.summary["day"] or "")
    earlier = list(takewhile(lambda entry: before is None or entry.id != before.id, played))
    return view.get(Note, earlier[-1].id) if earlier else None


def number_of(view: View, session: Note) -> int:
    """Returns a game session's number among those that have begun, by date and then by name."""
    begun = (
        entry
        for entry in of_type(view, NoteType.SESSION)
        if entry.summary["status"] != Stage.PLANNED
    )
    in_order = sorted(begun, key=lambda entry: entry.summary["day"] or "")
    return 1 + [entry.id for entry in in_order].index(session.id)


def open_threads(view: View) -> list[Entry]:
    return [entry for entry in of_type(view, NoteType.THREAD) if not entry.summary["resolved"]]


def sittings(view: View, session: Note) -> list[list[LoggedStep]]:
    """Returns the steps of each time that a game session ran, read from the history."""
    return view.between(Place.of(session), OPENS, CLOSES)
