"""Collects the records that a game session and its scenes link to."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.records import Record
from gmtool.notes.links import linked
from gmtool.notes.notes import Note, NoteType
from gmtool.notes.prep import prep_of
from gmtool.notes.reading import open_links


class Contents(NamedTuple):
    """A game session's linked records, grouped by kind, in the order of their first links."""

    notes: list[Note]
    handouts: list[Note]
    fights: list[Record]
    others: list[Record]


def contents_of(view: View, roots: Sequence[Note], *, for_players: bool = False) -> Contents:
    """Follows links from some notes, and on through scenes, but never to another game session.

    With `for_players`, links inside secrets are ignored.
    """
    gathered: dict[str, Record] = {root.id: root for root in roots}
    waiting = deque(roots)

    while waiting:
        note = waiting.popleft()
        for found in linked(view, note, open_links(view, note) if for_players else None):
            record = view.find_anywhere(view.system.kind(found.kind), found.id)
            if record.id in gathered or (
                isinstance(record, Note) and record.type is NoteType.SESSION
            ):
                continue

            gathered[record.id] = record
            if isinstance(record, Note) and record.type is NoteType.SCENE:
                waiting.append(record)

    prep, notes = (
        prep_of(view.system),
        [record for record in gathered.values() if isinstance(record, Note)],
    )
    own = [note for note in notes if note.type is not NoteType.HANDOUT]
    return Contents(
        sorted(
            own,
            key=lambda note: (note not in roots, note.type is not NoteType.SCENE),
        ),
        [note for note in notes if note.type is NoteType.HANDOUT],
        [record for record in gathered.values() if prep.is_fight(record.kind)],
        [
            record
            for record in gathered.values()
            if not (isinstance(record, Note) or prep.is_fight(record.kind))
        ],
    )
