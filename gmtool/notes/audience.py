"""Decides who may read each stretch of a note. Whatever is in doubt is secret.

The GM's view, the editor's tint and all that the players get are built on this one reading. It
comes before Markdown is parsed, so no fence, list or table can make a secret public.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from gmtool.core.names import slug

GM_MARK = re.compile(
    r"([*_]{0,3})(?<!\\)\[! ?(?:gm|dj|secrets?|secretos?)\b[^\]\n]{0,40}\][+-]?\1[ \t]*",
    re.IGNORECASE,
)
CALLOUT = re.compile(r"([*_]{0,3})\[!(?P<name>[^\[\]\n]{0,40})\][+-]?\1[ \t]*")
LINE_BREAK = re.compile(r"\r\n?|[\n\u2028\u2029]")
ASIDE_MARKS = {"%%": "%%", "<!--": "-->"}
"""The closing mark for each mark that opens an aside."""

_READ_ALOUD = ("read_aloud", "aloud", "read", "quote", "cite", "leer", "en_voz_alta")
_MARGIN = re.compile(r"(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)]|#{1,6}|\[[ xX]\])(?=[ \t]|$)))*+[ \t]*")
_ITEM = re.compile(r"[ \t]*[-*+\d]")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]")
_FENCE = re.compile(r"(`{3,})[^`]*$|(~{3,})[^~]*$")
_ASIDE = re.compile("|".join(ASIDE_MARKS))

Stretch = tuple[int, int]


class Voice(Enum):
    """The audience of a line: the GM alone, the players, or whoever reads the note."""

    PLAIN = auto()
    """Ordinary text, which the players see only in a handout."""

    ALOUD = auto()
    SECRET = auto()


class Context(NamedTuple):
    """The secrets, fences and asides that earlier lines have opened and not yet closed."""

    block: int = 0
    """The quotation depth of a GM block, or 0 outside one."""

    item: int | None = None
    """The indent of a secret list item, which takes in what is indented further."""

    section: int = 0
    """The level of a secret heading, which takes in all up to the next heading of that level."""

    fence: str = ""
    fence_is_secret: bool = False
    aside: str = ""
    """The mark that will close an aside."""

    voice: Voice = Voice.PLAIN
    """The voice of the line on which that aside began."""


class Line(NamedTuple):
    """One line of a note, with its audience."""

    text: str
    margin: str
    """The marks of the quotations, lists, tasks and headings that it begins with."""

    voice: Voice
    asides: tuple[Stretch, ...]
    """The start and end of each aside, including its marks."""

    before: Context
    after: Context

    @property
    def secrets(self) -> tuple[Stretch, ...]:
        return ((0, len(self.text)),) if self.voice is Voice.SECRET else self.asides

    @property
    def words(self) -> str:
        return self.text[len(self.margin) :]

    @property
    def depth(self) -> int:
        return self.margin.count(">")


def read_lines(text: str) -> Iterator[Line]:
    context = Context()
    for written in LINE_BREAK.split(text):
        line = read_line(written, context)
        context = line.after
        yield line


def read_line(text: str, before: Context) -> Line:
    margin = margin_of(text)
    after = _continued(text, margin, before)
    if _opens_a_secret(text, margin):
        after = _opened(text, margin, after)

    if after.block or after.section:
        voice = Voice.SECRET
    elif before.aside:
        voice = before.voice
    else:
        voice = Voice.ALOUD if ">" in margin.partition("#")[0] and not before.fence else Voice.PLAIN

    if not before.aside and ">" not in margin:
        after = _fenced(text[len(margin) :], voice, after)
    asides, closing = _asides(text, before.aside)
    after = after._replace(aside=closing, voice=voice if closing else Voice.PLAIN)
    return Line(text, margin, voice, asides, before, after)


def margin_of(text: str) -> str:
    match = _MARGIN.match(text)
    return match[0] if match else ""


def _continued(text: str, margin: str, context: Context) -> Context:
    """Closes the secrets that this line ends. None ends inside an aside or a secret fence."""
    if context.aside or context.fence_is_secret:
        return context

    depth = margin.count(">")
    heading = None if depth or context.fence else _HEADING.match(text)
    is_empty = not text.replace(">", "").strip()
    if heading and len(heading[1]) <= context.section:
        context = context._replace(section=0)
    if heading or (is_empty and depth < context.block):
        context = context._replace(block=0)

    if context.item is None or context.block or is_empty:
        return context
    return (
        context._replace(block=1) if _indent(text) > context.item else context._replace(item=None)
    )


def _opens_a_secret(text: str, margin: str) -> bool:
    """Whether a line has `[!gm]` anywhere, or starts a quotation with an unknown callout."""
    if "[!" not in text:
        return False
    callout = CALLOUT.match(text, len(margin)) if ">" in margin else None
    return bool(GM_MARK.search(text) or (callout and slug(callout["name"]) not in _READ_ALOUD))


def _opened(text: str, margin: str, context: Context) -> Context:
    depth = max(1, margin.count(">"))
    context = context._replace(block=min(depth, context.block or depth))

    if ">" not in margin and (heading := _HEADING.match(text)):
        level = len(heading[1])
        return context._replace(section=min(level, context.section or level))
    if context.item is None and _ITEM.match(margin):
        return context._replace(item=_indent(text))
    return context


def _fenced(words: str, voice: Voice, context: Context) -> Context:
    """Opens or closes a code fence. `~~~ Notice ~~~` is a decoration, and opens none."""
    if context.fence:
        closes = words.startswith(context.fence) and not words.strip().strip(context.fence[0])
        return context._replace(fence="", fence_is_secret=False) if closes else context
    if fence := _FENCE.match(words):
        return context._replace(fence=fence[1] or fence[2], fence_is_secret=voice is Voice.SECRET)
    return context


def _asides(text: str, closing: str) -> tuple[tuple[Stretch, ...], str]:
    """The asides of a line, and the mark that the last of them still waits for."""
    found, start, position = list[Stretch](), 0, 0
    while True:
        if not closing:
            opening = _ASIDE.search(text, position)
            if opening is None:
                return tuple(found), ""
            start, position, closing = opening.start(), opening.end(), ASIDE_MARKS[opening[0]]

        end = text.find(closing, position)
        if end < 0:
            return (*found, (start, len(text))), closing
        position, closing = end + len(closing), ""
        found.append((start, position))


def _indent(text: str) -> int:
    spaced = text.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
