"""A note's Markdown, read into parts for the screen and for paper. HTML stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from gmtool.core import markup
from gmtool.core.glyphs import GlyphSource
from gmtool.core.markup import TIMES, Block, Span
from gmtool.core.translation import tr
from gmtool.notes.quotations import CALLOUT, is_secret, made_plain
from gmtool.notes.wikilinks import WIKILINK, is_picture

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

RECORD, BROKEN, ROLL, START, TICK = "record:", "broken:", "roll:", "start:", "tick:"
"""How the links that are ours begin."""

SECRET = "%%"

_WEB = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
TICKS = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
_NO_TEXT = Block(())


class Voice(Enum):
    PLAIN = auto()
    ALOUD = auto()
    SECRET = auto()


class Form(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    CODE = auto()
    RULE = auto()
    PICTURE = auto()
    TABLE = auto()


@dataclass(frozen=True, slots=True)
class Part:
    form: Form
    voice: Voice = Voice.PLAIN
    block: Block = _NO_TEXT
    level: int = 0
    """Of a heading."""

    rows: tuple[tuple[tuple[Span, ...], ...], ...] = ()
    asset: str = ""
    task: int | None = None
    """Which of the text's boxes it has, if a click can tick that."""

    def spans(self) -> Iterator[Span]:
        yield from self.block.spans
        yield from (span for row in self.rows for cell in row for span in cell)


class Meanings(NamedTuple):
    """What only the campaign can say about a text."""

    glyph: GlyphSource
    link: Callable[[str, str], Sequence[Span]]
    """Given a link's target and its own words, if any."""

    code: Callable[[str], Sequence[Span]]
    pictures: Mapping[str, str]


def parse(text: str, meanings: Meanings) -> list[Part]:
    """A quotation is to be read aloud, and a callout such as `> [!gm]` is secret."""
    tokens = _parser().parse(made_plain(re.sub(r"\r\n?", "\n", text)))
    return list(_Reader(meanings).parts(tokens))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # Left apart from the text around it, an escaped percent sign cannot begin a secret.
    parser.disable(["code", "entity", "text_join"])
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    return parser


def _times(state: "StateInline", silent: bool) -> bool:
    """`2*3*4` is a sum."""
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
    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._voices = [Voice.PLAIN]
        self._is_secret = False
        self._depth, self._marker = 0, ""

    def parts(self, tokens: Sequence["Token"]) -> Iterator[Part]:
        rows: list[list[tuple[Span, ...]]] = []
        for place, token in enumerate(tokens):
            voice, before = self._voices[-1], tokens[place - 1]
            match token.type:
                case "blockquote_open":
                    self._voices.append(self._voice_of(tokens[place + 1 : place + 3]))
                case "blockquote_close":
                    self._voices.pop()
                case "list_item_open":
                    self._depth += 1
                    self._marker = token.info + token.markup if token.info else "•"
                case "list_item_close":
                    self._depth, self._marker = self._depth - 1, ""
                case "fence":
                    yield Part(
                        Form.CODE,
                        voice,
                        Block(tuple(self._text(Span(token.content.rstrip("\n")), plain=True))),
                    )
                case "hr":
                    yield Part(Form.RULE, voice)
                case "tr_open":
                    rows.append([])
                case "table_close":
                    yield Part(Form.TABLE, voice, rows=tuple(map(tuple, rows)))
                    rows = []
                case "inline" if rows:
                    rows[-1].append(
                        tuple(one for one in self._inline(token) if isinstance(one, Span))
                    )
                case "inline":
                    yield from self._paragraph(
                        token, int(before.tag[1]) if before.type == "heading_open" else 0
                    )

    def _voice_of(self, first: Sequence["Token"]) -> Voice:
        """Takes a callout's mark out of its text."""
        pieces = first[-1].children or [] if first and first[-1].type == "inline" else []
        callout = CALLOUT.match(pieces[0].content) if pieces else None
        if callout:
            pieces[0].content = pieces[0].content[callout.end() :]

        return Voice.SECRET if is_secret(callout) or Voice.SECRET in self._voices else Voice.ALOUD

    def _paragraph(self, inline: "Token", level: int) -> Iterator[Part]:
        """A picture stands on a line of its own."""
        first = (inline.children or [inline])[0]
        if self._marker and first.content[:4] in TICKS:
            self._marker, first.content = TICKS[first.content[:4]], first.content[4:]

        for is_text, run in groupby(self._inline(inline), lambda one: isinstance(one, Span)):
            pieces = list(run)
            if not is_text:
                yield from (one for one in pieces if isinstance(one, Part))
            elif spans := _trimmed([one for one in pieces if isinstance(one, Span)]):
                block, self._marker = Block(spans, self._depth, self._marker), ""
                yield Part(
                    Form.HEADING if level else Form.PARAGRAPH, self._voices[-1], block, level
                )

    def _inline(self, inline: "Token") -> Iterator[Span | Part]:
        style, meanings = Span(""), self._meanings
        for token in inline.children or ():
            is_opening = token.nesting > 0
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
                yield self._picture(str(token.attrs["src"]), token.content)
            elif token.type == "wikilink":
                yield from self._styled(
                    meanings.link(str(token.attrs["src"]), token.content), style
                )
            elif token.type == "code_inline" and SECRET not in token.content:
                yield from self._styled(meanings.code(token.content), style)
            else:
                yield from self._text(replace(style, text=token.content))

    def _styled(self, spans: Iterable[Span], style: Span) -> Iterator[Span]:
        for span in spans:
            yield replace(
                span,
                bold=span.bold or style.bold,
                italic=style.italic or self._is_secret,
                muted=span.muted or self._is_secret,
            )

    def _text(self, span: Span, *, plain: bool = False) -> Iterator[Span]:
        for place, stretch in enumerate(span.text.split(SECRET)):
            self._is_secret ^= place > 0
            if place and self._is_secret:
                yield Span(tr("GM only") + ": ", bold=True, italic=True, muted=True)

            shown = replace(
                span, text=stretch, muted=self._is_secret, italic=span.italic or self._is_secret
            )
            if stretch:
                yield from (shown,) if plain else markup.with_glyphs(shown, self._meanings.glyph)

    def _picture(self, source: str, words: str) -> Span | Part:
        """One that the note does not hold is only named. Nothing is ever fetched."""
        if asset := self._meanings.pictures.get(picture_key(source)):
            return Part(
                Form.PICTURE, Voice.SECRET if self._is_secret else self._voices[-1], asset=asset
            )
        return Span(
            f"[{words or unquote(source)}]", muted=True, link=source if _WEB.match(source) else ""
        )


def picture_key(source: str) -> str:
    return unquote(source).strip()


def _trimmed(spans: list[Span]) -> tuple[Span, ...]:
    while spans and not (spans[0].text.strip() or spans[0].glyphs):
        del spans[0]
    while spans and not (spans[-1].text.strip() or spans[-1].glyphs):
        del spans[-1]
    return tuple(spans)
