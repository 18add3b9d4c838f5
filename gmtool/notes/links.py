"""Where a note's links lead now, after any renames and deletions, and what links to a record."""

import re

from gmtool.core.actions import View
from gmtool.core.records import Entry, Found, Record
from gmtool.notes.notes import Note, NotePage, NoteType
from gmtool.notes.wikilinks import WIKILINK, is_picture, key, readings, targets, written


def destinations(view: View, note: Note) -> dict[str, Found | None]:
    """By the key of each link. A link to a record that has been deleted leads to None."""
    pinned = note.settled(view).links
    found = {
        one.id: one for scope in reversed(view.scopes()) for one in scope.located(pinned.values())
    }
    keys = (key(target) for text in note.texts for target in targets(text))
    return {one: found.get(pinned.get(one, "")) for one in keys}


def linked(view: View, note: Note) -> list[Found]:
    """What its own text links to, in order."""
    leading = destinations(view, note)
    return list(dict.fromkeys(filter(None, (leading[key(one)] for one in targets(note.text)))))


def is_current(target: str, found: Found) -> bool:
    return key(found.name) in map(key, readings(target))


def with_current_names(view: View, note: Note) -> Note:
    """With its links written as their records are now called.

    What the players read keeps its words, since a new name may give something away.
    """
    leading = destinations(view, note)
    links = note.settled(view).links

    def renamed(match: re.Match[str], keeps_words: bool) -> str:
        target = match["target"].strip()
        found = None if is_picture(match) else leading.get(key(target))
        if (
            found is None
            or is_current(target, found)
            or links.setdefault(key(found.name), found.id) != found.id
        ):
            return match[0]

        new = match["embed"] + written(found.name, match["words"] or target * keeps_words)
        return new.replace("|", "\\|") if _is_in_a_table(match) else new

    def rewritten(page: NotePage) -> str:
        is_theirs = page is NotePage.PLAYERS_RECAP or note.type is NoteType.HANDOUT
        return WIKILINK.sub(
            lambda match: renamed(match, is_theirs or _line_of(match).startswith(">")),
            note.page(page),
        )

    return note.but(**{page.value: rewritten(page) for page in NotePage}, links=links)


def _line_of(match: re.Match[str]) -> str:
    return match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()].lstrip()


def _is_in_a_table(match: re.Match[str]) -> bool:
    return _line_of(match).startswith("|")


def backlinks(view: View, record_id: str, name: str) -> list[Entry]:
    """The notes that link to a record."""
    return [
        entry
        for entry in view.entries(Note)
        if entry.id != record_id
        and (record_id in entry.summary["links"] or key(name) in entry.summary["loose"])
    ]


def held_fast(view: View, record: Record) -> list[Note]:
    """The notes that were written before a record was, and must not lose it when it is renamed."""
    loose = (
        one
        for one in view.entries(Note)
        if one.id != record.id and key(record.name) in one.summary["loose"]
    )
    return [view.find(Note, one.id).settled(view) for one in loose]
