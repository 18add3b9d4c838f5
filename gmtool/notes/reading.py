"""A note as the GM reads it, and as much of it as the players may."""

import re
from dataclasses import replace
from functools import cache, partial

from gmtool.core.actions import View
from gmtool.core.markup import Block, Span
from gmtool.core.messages import spans
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.core.translation import tr
from gmtool.notes.links import destinations, is_current, with_current_names
from gmtool.notes.markdown import BROKEN, RECORD, ROLL, START, Form, Meanings, Part, Voice, parse
from gmtool.notes.notes import Note, NotePage
from gmtool.notes.prep import prep_of
from gmtool.notes.tasks import with_tasks_numbered
from gmtool.notes.wikilinks import key, readings

_LONGEST_POOL = 60
_ASIDES = re.compile(r"%%.*?(%%|\Z)|<!--.*?(-->|\Z)", re.DOTALL)
"""One that is never closed runs to the end."""


def for_the_gm(
    view: View, note: Note, page: NotePage = NotePage.TEXT, *, is_live: bool = False
) -> list[Part]:
    """Where it `is_live`, links open their records, pools roll, and fights start."""
    note = with_current_names(view, note)
    leading, fights = destinations(view, note), cache(partial(_ways_in, view))

    def link(target: str, words: str) -> list[Span]:
        found = leading.get(key(target))
        if found is None:
            return [Span(words or target, link=f"{BROKEN}{target}" if is_live else "")]

        is_a_path = is_current(target, found) and key(target) != key(found.name)
        shown = words or (readings(target)[-1] if is_a_path else found.name)
        if not is_live:
            return [Span(shown, bold=True)]

        spans = [Span(shown, link=f"{RECORD}{found.kind}/{found.id}")]
        if prep_of(view.system).is_fight(found.kind) and found.id in fights():
            spans += (Span(" "), Span(f"▶\u00a0{fights()[found.id]}", link=f"{START}{found.id}"))
        return spans

    meanings = Meanings(view.system.glyph, link, partial(_code, view, is_live), note.pictures)
    parts = parse(note.page(page), meanings)
    if is_live:
        parts = with_tasks_numbered(parts, note.page(page))
    return [*parts, _properties(note)] if note.properties and page is NotePage.TEXT else parts


def for_the_players(view: View, note: Note, page: NotePage = NotePage.TEXT) -> list[Part]:
    """Of a handout or their recap, all but its secrets. Of any other, what is to be read aloud.

    Links keep the words that they were written with.
    """
    meanings = Meanings(
        view.system.glyph,
        lambda target, words: [Span(words or readings(target)[-1])] if target else [],
        partial(_code, view, False),
        note.pictures,
    )
    parts = parse(_ASIDES.sub("", note.page(page)), meanings)

    is_theirs = note.is_theirs(page)
    return [
        one for one in parts if one.voice is Voice.ALOUD or (is_theirs and one.voice is Voice.PLAIN)
    ]


def open_links(view: View, note: Note) -> list[str]:
    """The targets of the links that stand outside its secrets."""
    meanings = Meanings(
        view.system.glyph, lambda target, words: [Span(target, link=RECORD)], lambda code: (), {}
    )
    parts = parse(_ASIDES.sub("", note.text), meanings)
    spans = (span for one in parts if one.voice is not Voice.SECRET for span in one.spans())
    return [span.text for span in spans if span.link == RECORD]


def _ways_in(view: View) -> dict[str, str]:
    """What the button beside each fight says, by id. One that is over has none."""
    prep = prep_of(view.system)
    entries = view.entries(prep.fights) if prep.fights else []
    begun = {one.id: tr("Resume") for one in entries if prep.under_way(one)}
    return begun | {one.id: tr("Start") for one in entries if prep.start(one)}


def _properties(note: Note) -> Part:
    line = " · ".join(f"{name}: {note.property_text(name)}" for name in note.properties)
    return Part(Form.PARAGRAPH, block=Block((Span(line, muted=True),)))


def _code(view: View, is_live: bool, text: str) -> list[Span]:
    """Between backticks stands a pool, if the game's dice can read it."""
    try:
        if len(text) > _LONGEST_POOL:
            return [Span(text)]
        pool = view.system.dice.roll(text, RandomRoller(0)).pool
    except Refused:
        return [Span(text)]

    shown = spans(pool)
    dice = [one for one in shown if one.glyphs] or shown
    link = f"{ROLL}{text}" if is_live else ""
    return [replace(one, text=one.text or text, link=link) for one in dice]
