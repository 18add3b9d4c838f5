"""Splits a note into its public text and its secrets, each as Markdown of its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from gmtool.notes.audience import CALLOUT, GM_MARK, Line, Voice, read_lines

PLACEHOLDER = re.compile("\ufdd0(\\d{1,9})\ufdd1")
"""Stands in the open text for an aside, by its number. These characters are reserved by Unicode."""

_RESERVED = str.maketrans("", "", "\ufdd0\ufdd1")
_ASIDE_MARK = re.compile("%%|<!--|-->")
_QUOTE_MARK = re.compile("> ?")
_DECORATION = re.compile(r"~{3,}[^~]+~")


class Source(NamedTuple):
    """A line for the Markdown parser."""

    text: str
    number: int
    """The number of the note's line that it comes from."""

    voice: Voice


@dataclass
class Separated:
    """A note's lines, split into public text, inline asides and secret blocks."""

    open: list[Source] = field(default_factory=list)
    asides: list[list[Source]] = field(default_factory=list)
    """The inline asides. Each has a placeholder in the open text."""

    blocks: list[list[Source]] = field(default_factory=list)
    """The GM blocks, and the asides that have their lines to themselves."""


def separated(text: str) -> Separated:
    result, last = Separated(), None
    numbered = enumerate(read_lines(text.translate(_RESERVED)))
    for is_secret, run in groupby(_joined_by_asides(numbered), _is_all_secret):
        groups = list(run)
        if is_secret:
            _add_block(result, [pair for group in groups for pair in group])
            continue

        for group in groups:
            number, line = group[0]
            # Markdown lets a quotation run on into the next line. Ours ends with its last mark.
            if last and last.voice is Voice.ALOUD and line.depth < last.depth:
                result.open.append(Source(_quoted(last, line.depth), number, Voice.ALOUD))
            result.open.append(Source(_open_text(result, group), number, line.voice))
            last = line
    return result


def open_text(text: str, *, only_aloud: bool = False) -> str:
    """The Markdown that the players may read, without a trace of the rest."""
    if not (only_aloud or any(line.secrets for line in read_lines(text))):
        return text

    kept = (
        PLACEHOLDER.sub("", source.text) if source.voice is Voice.ALOUD or not only_aloud else ""
        for source in separated(text).open
    )
    # Closing up after an aside may have made a new mark, as in `[!g%%x%%m]`.
    shorter = re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")
    return open_text(shorter)


_Group = list[tuple[int, Line]]


def _joined_by_asides(lines: Iterator[tuple[int, Line]]) -> Iterator[_Group]:
    """Groups the lines that one aside runs across."""
    group: _Group = []
    for number, line in lines:
        if group and not (line.before.aside and line.voice is group[-1][1].voice):
            yield group
            group = []
        group.append((number, line))
    yield group


def _is_all_secret(group: _Group) -> bool:
    lines = [line for _, line in group]
    if lines[0].voice is Voice.SECRET:
        return True
    return bool(lines[0].asides) and not any("".join(_outside(line)).strip() for line in lines)


def _add_block(result: Separated, group: _Group) -> None:
    result.blocks.append(
        [Source(_without_marks(line), number, Voice.SECRET) for number, line in group]
    )

    (number, first), (_, last) = group[0], group[-1]
    is_in_a_table = bool(result.open) and result.open[-1].text.lstrip().startswith("|")
    if first.before.fence and first.before.fence != last.after.fence:
        result.open.append(Source(first.before.fence, number, Voice.PLAIN))
    elif not (first.before.fence or (is_in_a_table and first.voice is not Voice.SECRET)):
        result.open.append(Source("", number, Voice.PLAIN))


def _open_text(result: Separated, group: _Group) -> str:
    """The text of a line, with a placeholder for each aside, which is added to the result."""
    pieces = []
    for number, line in group:
        outside = _outside(line)
        for place, (start, end) in enumerate(line.asides):
            if place or line is group[0][1]:
                pieces += [outside[place], f"\ufdd0{len(result.asides)}\ufdd1"]
                result.asides.append([])
            inside = _ASIDE_MARK.sub("", line.text[start:end])
            result.asides[-1].append(Source(inside, number, Voice.SECRET))
        pieces.append(outside[-1])

    first, text = group[0][1], "".join(pieces)
    margin, words = text[: len(first.margin)], text[len(first.margin) :]
    if first.voice is Voice.ALOUD and (callout := CALLOUT.match(words)):
        return margin + words[callout.end() :]
    return f"{margin}\\{words}" if _DECORATION.match(words) and not first.before.fence else text


def _outside(line: Line) -> Sequence[str]:
    """The text before, between and after its asides."""
    bounds = [0, *(bound for aside in line.asides for bound in aside), len(line.text)]
    return [line.text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]


def _without_marks(line: Line) -> str:
    callout = CALLOUT.match(line.words) if line.depth else None
    words = GM_MARK.sub("", line.words[callout.end() if callout else 0 :])
    margin = line.margin if line.before.fence_is_secret else _QUOTE_MARK.sub("", line.margin)
    return margin + "\\" * bool(_DECORATION.match(words)) + _ASIDE_MARK.sub("", words)


def _quoted(line: Line, depth: int) -> str:
    """The marks that carry a line's outermost quotations on to another line."""
    indents = line.margin.split(">")[:depth]
    return "".join(re.sub(r"\S", " ", indent) + ">" for indent in indents)
