"""Resolves a note's links after renames and deletions, and finds what links to a record."""

import re
from collections.abc import Sequence
from functools import partial

from gmtool.core.actions import View
from gmtool.core.records import Entry, Found, Record
from gmtool.notes.audience import margin_of
from gmtool.notes.notes import Note, NotePage
from gmtool.notes.wikilinks import (
    WIKILINK,
    is_picture,
    key,
    line_up_to,
    located,
    readings,
    redirected,
    targets,
)


def destinations(view: View, note: Note) -> dict[str, Found | None]:
    """Maps each link's key to its record, or to None if that has been deleted."""
    pinned = note.settled(view).links
    found = located(view, pinned.values())
    keys = (key(target) for text in note.texts for target in targets(text))
    return {key: found.get(pinned.get(key, "")) for key in keys}


def linked(view: View, note: Note, among: Sequence[str] | None = None) -> list[Found]:
    """Returns the records that a note's text links to, in order, or those of the links `among`."""
    leading = destinations(view, note)
    keys = map(key, targets(note.text) if among is None else among)
    return list(dict.fromkeys(filter(None, map(leading.get, keys))))


def is_current(target: str, found: Found) -> bool:
    return key(found.name) in map(key, readings(target))


def with_current_names(view: View, note: Note) -> Note:
    """Rewrites a note's links with their records' current names.

    What the players read keeps its words, since a new name may give something away.
    """
    leading = destinations(view, note)
    links = dict(note.settled(view).links)

    def renamed(link: re.Match[str], is_theirs: bool) -> str:
        target = link["target"].strip()
        found = None if is_picture(link) else leading.get(key(target))
        if found is None or is_current(target, found):
            return link[0]

        keeps_words = is_theirs or ">" in margin_of(line_up_to(link))
        words = link["words"] or (readings(target)[-1] if keeps_words else "")
        new_target, new = redirected(link, found.name, words)
        is_free = links.setdefault(key(new_target), found.id) == found.id
        return new if is_free else link[0]

    def rewritten(page: NotePage) -> str:
        return WIKILINK.sub(partial(renamed, is_theirs=note.is_theirs(page)), note.page(page))

    return note.but(**{page.value: rewritten(page) for page in NotePage}, links=links)


def backlinks(view: View, record_id: str, name: str) -> list[Entry]:
    """The notes that link to a record."""
    own_key = key(name)
    return [
        entry
        for entry in view.entries(Note)
        if (record_id in (links := entry.summary["links"]).values() or own_key in links)
        and entry.id != record_id
        and (record_id in links.values() or _waits_for(view, entry, name))
    ]


def pinned_before_rename(view: View, record: Record) -> list[Note]:
    """Returns the notes that link to a record only by name, now linked by its id too."""
    others = (entry for entry in view.entries(Note) if entry.id != record.id)
    waiting = (other for other in others if _waits_for(view, other, record.name))
    return [view.find(Note, entry.id).settled(view) for entry in waiting]


def _waits_for(view: View, note: Entry, name: str) -> bool:
    """Whether a note links to this name without that link having a stored record's id."""
    pinned = note.summary["links"].get(key(name))
    return pinned is not None and not located(view, [pinned])
