"""How a note looks in the terminal."""

from typing import Any

from gmtool.cli.output import Output
from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import later
from gmtool.notes.links import backlinks, linked, with_current_names
from gmtool.notes.notes import Note, note_kind

HEADINGS = (later("Type"), later("Folder"), later("Tags"))


def row(note: Note) -> list[Argument]:
    return [note_kind(note.as_listed()), note.folder, series(note.tags)]


def as_json(view: View, note: Note) -> dict[str, Any]:
    """Returns a note as JSON, with its links under their records' current names."""
    own = with_current_names(view, note).plain()
    return own | {
        "links": [found._asdict() for found in linked(view, note)],
        "linked_from": [
            {"id": backlink.id, "name": backlink.name}
            for backlink in backlinks(view, note.id, note.name)
        ],
    }


def show(view: View, note: Note, output: Output) -> None:
    """Prints a note as Markdown, which reads well enough in a terminal."""
    current = with_current_names(view, note)
    output.say(
        msg("**{name}**: {what}", name=note.name, what=note_kind(note.as_listed())),
        "",
        current.text,
    )
    for title, text in (
        (msg("GM’s recap"), current.recap),
        (msg("Players’ recap"), current.players_recap),
    ):
        if text:
            output.say("", msg("**{name}**", name=title), text)
