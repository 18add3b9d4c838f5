"""Parses a note's Markdown into parts for the screen and for paper. HTML stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from gmtool.core import markup
from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.markup import TIMES, Block, Span
from gmtool.core.translation import tr
from gmtool.notes.audience import Voice
from gmtool.notes.separation import PLACEHOLDER, Source, separated
from gmtool.notes.wikilinks import WIKILINK, is_picture, picture_key

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

RECORD, BROKEN, ROLL, START, TICK = "record:", "broken:", "roll:", "start:", "tick:"
"""The prefixes of gmtool's own links."""

_LABEL = re.compile(r"\[\w+\]")
_WEB = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
TICKS = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
_NO_TEXT = Block(())


class Form(Enum):
    """The kind of a `Part`: a paragraph, a heading, a table and so on."""

    PARAGRAPH = auto()
    HEADING = auto()
    CODE = auto()
    RULE = auto()
    PICTURE = auto()
    TABLE = auto()


@dataclass(frozen=True, slots=True)
class Part:
    """One block of a parsed note, with its audience."""

    form: Form
    voice: Voice = Voice.PLAIN
    block: Block = _NO_TEXT
    level: int = 0
    """The level of a heading."""

    rows: tuple[tuple[tuple[Span, ...], ...], ...] = ()
    asset: str = ""
    line: int = 0
    """The number of the line on which it begins."""

    is_task: bool = False
    """Whether it has a box that a click ticks."""

    def spans(self) -> Iterator[Span]:
        yield from self.block.spans
        yield from (span for row in self.rows for cell in row for span in cell)


class Meanings(NamedTuple):
    """The campaign's lookups for the glyphs, links, code and pictures in a text."""

    glyph: GlyphSource
    link: Callable[[str, str], Sequence[Span]]
    """Renders a link, given its target and its own words, if any."""

    code: Callable[[str], Sequence[Span]]
    pictures: Mapping[str, str]
    dice_codes: markup.SpanReader = lambda span: (span,)


def parse(text: str, meanings: Meanings) -> list[Part]:
    """Parses a note. Each part and span has the audience that `audience.py` gave its text.

    The secrets are parsed apart from the open text, so neither can change how the other reads.
    """
    split = separated(text)
    asides = {
        number: list(_Reader(meanings, lines, {}).parts())
        for number, lines in enumerate(split.asides)
    }
    parts = list(_Reader(meanings, split.open, asides).parts())

    # An aside that has found no place within a line stands after it, as a block does.
    parts += (part for aside in asides.values() for part in aside)
    parts += (part for lines in split.blocks for part in _Reader(meanings, lines, {}).parts())
    return sorted(parts, key=lambda part: part.line)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["code", "entity"])
    parser.block.ruler.at("reference", _link_definition)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    return parser


def _link_definition(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Reads `[label]: address`, but leaves a dice code such as `[TR]: Disarm` as text."""
    from markdown_it.rules_block import reference

    label = _LABEL.match(state.src, state.bMarks[start] + state.tShift[start])
    if label and any(span.glyphs for span in state.env["dice_codes"](Span(label[0]))):
        return False
    return reference(state, start, end, silent)


def _times(state: "StateInline", silent: bool) -> bool:
    """Keeps an asterisk between digits as text, as in `2*3*4`."""
    if not TIMES.match(state.src, state.pos):
        return False

    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _wikilink(state: "StateInline", silent: bool) -> bool:
    match = WIKILINK.match(state.src, state.pos, state.posMax)
    if match is None:
        return False

    if not silent:
        token = state.push("image" if is_picture(match) else "wikilink", "", 0)
        token.attrs["src"], token.content = match["target"].strip(), (match["words"] or "").strip()
    state.pos = match.end()
    return True


class _Reader:
    """Parses some lines into parts. An aside that it places inline is removed from `asides`."""

    def __init__(
        self, meanings: Meanings, lines: Sequence[Source], asides: dict[int, list[Part]]
    ) -> None:
        self._meanings, self._lines, self._asides = meanings, lines, asides
        self._depth, self._marker = 0, ""

    def parts(self) -> Iterator[Part]:
        text = "\n".join(line.text for line in self._lines)
        tokens = _parser().parse(text, {"dice_codes": self._meanings.dice_codes})
        table, rows = None, list[list[tuple[Span, ...]]]()
        for place, token in enumerate(tokens):
            match token.type:
                case "list_item_open":
                    self._depth += 1
                    self._marker = token.info + token.markup if token.info else "•"
                case "list_item_close":
                    self._depth, self._marker = self._depth - 1, ""
                case "fence":
                    code = self._text(Span(token.content.rstrip("\n")), plain=True)
                    yield replace(self._part(Form.CODE, token), block=Block(tuple(code)))
                case "hr":
                    yield self._part(Form.RULE, token)
                case "table_open":
                    table, rows = self._part(Form.TABLE, token), []
                case "tr_open":
                    rows.append([])
                case "table_close" if table:
                    yield replace(table, rows=tuple(map(tuple, rows)))
                    table = None
                case "inline" if table:
                    cell = (piece for piece in self._inline(token) if isinstance(piece, Span))
                    rows[-1].append(tuple(cell))
                case "inline":
                    opening = tokens[place - 1]
                    level = int(opening.tag[1]) if opening.type == "heading_open" else 0
                    yield from self._paragraph(token, level)

    def _part(self, form: Form, token: "Token") -> Part:
        """Starts a part for a token. It is read aloud only if every one of its lines is."""
        lines = self._lines[slice(*token.map or (0, None))]
        voices = {line.voice for line in lines}
        return Part(form, voices.pop() if len(voices) == 1 else Voice.PLAIN, line=lines[0].number)

    def _paragraph(self, inline: "Token", level: int) -> Iterator[Part]:
        """Yields the parts of a paragraph or heading. Each picture is a part of its own."""
        first = (inline.children or [inline])[0]
        if self._marker and first.content[:4] in TICKS:
            self._marker, first.content = TICKS[first.content[:4]], first.content[4:]

        part = self._part(Form.HEADING if level else Form.PARAGRAPH, inline)
        for is_text, run in groupby(self._inline(inline), lambda piece: isinstance(piece, Span)):
            pieces = list(run)
            if not is_text:
                yield from (replace(part, form=Form.PICTURE, asset=str(asset)) for asset in pieces)
            elif spans := trimmed([piece for piece in pieces if isinstance(piece, Span)]):
                block, self._marker = Block(spans, self._depth, self._marker), ""
                yield replace(part, block=block, level=level)

    def _inline(self, inline: "Token") -> Iterator[Span | str]:
        """Yields the spans of a line, and the asset id of each picture."""
        style, meanings = Span(""), self._meanings
        for token in inline.children or ():
            is_opening, words = token.nesting > 0, PLACEHOLDER.sub("", token.content)
            source = PLACEHOLDER.sub("", str(token.attrs.get("src", "")))
            if token.tag == "strong":
                style = replace(style, bold=is_opening)
            elif token.tag == "em":
                style = replace(style, italic=is_opening)
            elif token.tag == "a":
                address = str(token.attrs.get("href", ""))
                style = replace(style, link=address if _WEB.match(address) else "")
            elif token.tag == "br":
                yield Span("\n")
            elif token.type == "image":
                yield self._picture(source, words)
            elif token.type == "wikilink":
                yield from _styled(meanings.link(source, words), style)
            elif token.type == "code_inline" and words == token.content:
                yield from _styled(meanings.code(words), style)
            else:
                yield from self._text(replace(style, text=token.content))

    def _text(self, span: Span, *, plain: bool = False) -> Iterator[Span]:
        for place, stretch in enumerate(PLACEHOLDER.split(span.text)):
            if place % 2:
                yield from self._aside(int(stretch))
            elif stretch and plain:
                yield replace(span, text=stretch)
            elif stretch:
                for read in self._meanings.dice_codes(replace(span, text=stretch)):
                    yield from (
                        [read] if read.glyphs else markup.with_glyphs(read, self._meanings.glyph)
                    )

    def _aside(self, number: int) -> Iterator[Span]:
        match self._asides.get(number):
            case [Part(form=Form.PARAGRAPH, block=Block(spans=spans, depth=0))]:
                del self._asides[number]
                for span in (Span(tr("GM only") + ": ", bold=True), *spans):
                    yield replace(span, italic=True, muted=True, secret=True)

    def _picture(self, source: str, words: str) -> Span | str:
        """Returns a picture's asset id, or its name as text if it is not stored with the note."""
        return self._meanings.pictures.get(picture_key(source)) or Span(
            f"[{words or unquote(source)}]", muted=True, link=source if _WEB.match(source) else ""
        )


def _styled(spans: Iterable[Span], style: Span) -> Iterator[Span]:
    return (replace(span, bold=span.bold or style.bold, italic=style.italic) for span in spans)


def trimmed(spans: list[Span]) -> tuple[Span, ...]:
    while spans and not (spans[0].text.strip() or spans[0].glyphs):
        del spans[0]
    while spans and not (spans[-1].text.strip() or spans[-1].glyphs):
        del spans[-1]
    return tuple(spans)
