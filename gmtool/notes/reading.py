"""A note as the GM reads it, and as much of it as the players may."""

import re
from dataclasses import replace
from functools import partial

from gmtool.core.actions import View
from gmtool.core.markup import Span
from gmtool.core.messages import spans
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.core.translation import tr
from gmtool.notes.links import destinations, is_current
from gmtool.notes.markdown import BROKEN, RECORD, ROLL, START, Meanings, Part, Voice, parse
from gmtool.notes.notes import Note, NotePage, NoteType
from gmtool.notes.prep import prep_of
from gmtool.notes.wikilinks import key, readings

_LONGEST_POOL = 60
_ASIDES = re.compile(r"%%.*?(%%|\Z)|<!--.*?(-->|\Z)", re.DOTALL)
"""One that is never closed runs to the end."""


def for_the_gm(
    view: View, note: Note, page: NotePage = NotePage.TEXT, *, is_live: bool = False
) -> list[Part]:
    """Where it `is_live`, links open their records, pools roll, and fights start."""
    leading, prep = destinations(view, note), prep_of(view.system)

    def link(target: str, words: str) -> list[Span]:
        found = leading.get(key(target))
        if found is None:
            return [Span(words or target, link=f"{BROKEN}{target}" * is_live)]

        shown = words or (
            readings(target)[-1]
            if is_current(target, found) and key(target) != key(found.name)
            else found.name
        )
        if not is_live:
            return [Span(shown, bold=True)]

        spans = [Span(shown, link=f"{RECORD}{found.kind}/{found.id}")]
        if prep.is_fight(found.kind):
            spans += (Span(" "), Span("▶\u00a0" + tr("Start"), link=f"{START}{found.id}"))
        return spans

    return parse(
        note.page(page),
        Meanings(view.system.glyph, link, partial(_code, view, is_live), note.pictures),
    )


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

    is_theirs = page is NotePage.PLAYERS_RECAP or (
        page is NotePage.TEXT and note.type is NoteType.HANDOUT
    )
    return [
        one for one in parts if one.voice is Voice.ALOUD or (is_theirs and one.voice is Voice.PLAIN)
    ]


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
    return [replace(one, text=one.text or text, link=f"{ROLL}{text}" * is_live) for one in dice]
