"""Writes blocks of spans for a forum. In each format, a user's text stays text."""

import html
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from textwrap import indent

from gmtool.core.markup import Block
from gmtool.core.messages import Argument, msg, spans


class PostFormat(StrEnum):
    """The markup language of a forum post."""

    BBCODE = "bbcode"
    MARKDOWN = "markdown"
    HTML = "html"
    TEXT = "text"


def _no_bbcode(text: str) -> str:
    """Breaks BBCode tags with a zero-width space, since forums share no way to escape them."""
    return text.replace("[", "[\u200b")


def _no_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~|#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", text)


@dataclass(frozen=True)
class _Syntax:
    escape: Callable[[str], str]
    bold: str
    paragraph: str
    item: str
    items: str
    indent: str = ""
    """What sets a list within a list off, where no tag does."""


_SYNTAXES = {
    PostFormat.BBCODE: _Syntax(_no_bbcode, "[b]{}[/b]", "{}", "[*]{}", "[list]\n{}\n[/list]"),
    PostFormat.MARKDOWN: _Syntax(_no_markdown, "**{}**", "{}", "- {}", "{}", "    "),
    PostFormat.HTML: _Syntax(
        html.escape, "<b>{}</b>", "<p>{}</p>", "<li>{}</li>", "<ul>\n{}\n</ul>"
    ),
    PostFormat.TEXT: _Syntax(str, "{}", "{}", "- {}", "{}", "  "),
}


def write_post(blocks: Sequence[Block], chosen: PostFormat) -> str:
    """Writes blocks as a forum post. Dice and symbols become words."""
    syntax = _SYNTAXES[chosen]

    def line(block: Block) -> str:
        runs = (
            (bold, "".join(span.text for span in run))
            for bold, run in groupby(block.spans, lambda span: span.bold)
        )
        escaped = ((bold, syntax.escape(re.sub(r"\s+", " ", text))) for bold, text in runs if text)
        return "".join(syntax.bold.format(text) if bold else text for bold, text in escaped)

    def listed(items: Sequence[Block]) -> str:
        """Writes a list, with each deeper item under the one before it."""
        entries: list[tuple[Block, list[Block]]] = []
        for item in items:
            if item.depth > items[0].depth:
                entries[-1][1].append(item)
            else:
                entries.append((item, []))

        written = (
            line(item) + ("\n" + indent(listed(under), syntax.indent) if under else "")
            for item, under in entries
        )
        return syntax.items.format("\n".join(map(syntax.item.format, written)))

    text = ""
    for is_list, run in groupby(blocks, lambda block: block.depth > 0):
        if is_list:
            text += "\n" + listed(list(run))
        else:
            text += "".join("\n\n" + syntax.paragraph.format(line(block)) for block in run)
    return text.strip() + "\n"


def paragraph(content: Argument | None) -> list[Block]:
    return [] if content is None else [Block(tuple(spans(content)))]


def section(title: Argument, items: Iterable[Argument]) -> list[Block]:
    return nested(title, ((item, False) for item in items))


def nested(title: Argument, items: Iterable[tuple[Argument, bool]]) -> list[Block]:
    """A list under a title. Each item says whether it belongs under the one before it."""
    listed = [Block(tuple(spans(line)), depth=1 + is_under) for line, is_under in items]
    return [*paragraph(msg("**{name}**", name=title)), *listed] if listed else []
