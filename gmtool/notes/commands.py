"""The note editor's text commands. None of them can make a secret public.

A command gives its edits in rounds, each for the text that the round before it left. The last
round marks again whatever secret the first would have laid open.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from gmtool.core.merge.both_texts import pieces_of
from gmtool.core.merge.patches import Edit, patched
from gmtool.notes.audience import CALLOUT, LINE_BREAK, Context, Line, Voice, read_line, read_lines

T = TypeVar("T")

Rounds = tuple[list[Edit[str]], list[Edit[str]]]

QUOTE, GM_BLOCK = "> ", "> [!gm]"

_QUOTES = re.compile(r"(?:[ \t]*> ?)*")
_ITEM = re.compile(r"\s*(?:[-*] (?:\[[ x]\] )?|> )")
_TELLING = re.compile(r"[^\s>*+#%-]")
_WORD = re.compile(r"\w+")
_OPEN, _SECRET = " ", "s"


def inserted(text: str, start: int, end: int, new: str) -> Rounds:
    """Puts text in place of the selection. Inside a secret, all of it is secret."""
    new = LINE_BREAK.sub("\n", new)
    line_start, line = _line_at(text, start)
    column = start - line_start
    probe = read_line(f"{line.text[:column]}x{line.text[column:]}", line.before)

    is_ahead_of_it = column == 0 and read_line("x", line.before).voice is not Voice.SECRET
    is_secret = any(first <= column < last for first, last in probe.asides) or (
        Voice.SECRET in (probe.voice, line.voice) and not is_ahead_of_it
    )
    if is_secret and probe.after.block and not (probe.after.section or probe.before.aside):
        start = max(start, line_start + _quotes_end(line))
        new = new.replace("\n", "\n" + QUOTE * probe.after.block)
    return _keeping_secrets(text, [(start, max(start, end), new)], adds_secrets=is_secret)


def surrounded(text: str, start: int, end: int, before: str, after: str) -> Rounds:
    return _keeping_secrets(text, [(start, start, before), (end, end, after)])


def line_broken(text: str, start: int, end: int, *, continues: bool) -> Rounds:
    """Breaks the line, for Enter.

    It `continues` a list or quotation, or ends it on an empty item.
    """
    line_start, line = _line_at(text, start)
    item = _ITEM.match(text, line_start, start) if continues and start == end else None
    if item is None:
        return _keeping_secrets(text, [(start, end, "\n")])
    if line.text.strip() == item[0].strip():
        return _keeping_secrets(text, [(line_start, end, "\n")])
    return _keeping_secrets(text, [(start, end, "\n" + item[0].replace("[x]", "[ ]"))])


def marked(text: str, start: int, end: int, mark: str) -> Rounds:
    """Puts a mark on each selected line, or takes it away if they all have it.

    The mark of a heading or a list goes inside any quotation or GM block.
    """
    lines = list(_lines_between(text, start, end))
    places = [(at + (0 if mark == QUOTE else _words_start(line)), line) for at, line in lines]
    if mark != QUOTE and len(places) > 1:
        places = [(at, line) for at, line in places if line.text[_words_start(line) :].strip()]

    if all(text.startswith(mark, at) for at, _ in places):
        return _keeping_secrets(text, [(at, at + len(mark), "") for at, _ in places])
    return _keeping_secrets(text, [(at, at, mark) for at, _ in places])


def made_secret(text: str, start: int, end: int) -> Rounds:
    first, *others = (at for at, _ in _lines_between(text, start, end))
    changes = [(first, first, f"{GM_BLOCK}\n{QUOTE}"), *((at, at, QUOTE) for at in others)]
    return _keeping_secrets(text, changes)


def joined(base: str, ours: str, theirs: str) -> str:
    """Merges two edits of a text. What is secret in either stays secret."""
    own, other = _text_mask(ours), _text_mask(theirs)
    text = wanted = ""
    for piece in pieces_of(base, ours, theirs):
        masks = ((ours[piece.ours], own[piece.ours]), (theirs[piece.theirs], other[piece.theirs]))
        same = [mask for version, mask in masks if version == piece.text]
        if same:
            wanted += "".join(map(max, zip(*same, strict=True)))
        else:
            is_secret = any(_SECRET in mask for _, mask in masks)
            wanted += (_SECRET if is_secret else _OPEN) * len(piece.text)
        text += piece.text

    # A word that one edit moved and the other made secret is in no secret piece.
    hidden = (_secret_words(ours, own) - _added_words(base, theirs)) | (
        _secret_words(theirs, other) - _added_words(base, ours)
    )
    moved = (
        (*word.span(), _SECRET * len(word[0])) for word in _WORD.finditer(text) if word[0] in hidden
    )
    return patched(text, _marks_needed(text, patched(wanted, moved)))


def _added_words(base: str, edited: str) -> set[str]:
    return set(Counter(_WORD.findall(edited)) - Counter(_WORD.findall(base)))


def _secret_words(text: str, mask: str) -> set[str]:
    """Returns the words that appear only in a text's secrets."""
    words: dict[bool, set[str]] = {True: set(), False: set()}
    for word in _WORD.finditer(text):
        words[_SECRET in mask[word.start() : word.end()]].add(word[0])
    return words[True] - words[False]


def _keeping_secrets(
    text: str, changes: Sequence[Edit[str]], *, adds_secrets: bool = False
) -> Rounds:
    fill = _SECRET if adds_secrets else _OPEN
    wanted = patched(
        _text_mask(text), [(start, end, fill * len(new)) for start, end, new in changes]
    )
    return list(changes), list(_marks_needed(patched(text, changes), wanted))


def _text_mask(text: str) -> str:
    lines = _with_places(text, read_lines(text))
    return "".join(_mask(line).ljust(following - at) for at, following, line in lines)


def _marks_needed(text: str, wanted: str) -> Iterator[Edit[str]]:
    """Yields the edits that make text secret again, wherever the mask `wanted` says so."""
    if _SECRET not in wanted:
        return

    context = Context()
    for at, _, written in _with_places(text, LINE_BREAK.split(text)):
        line = read_line(written, context)
        mask = _mask(line)
        places = (letter.start() for letter in _TELLING.finditer(written))
        if any(wanted[at + place] == _SECRET != mask[place] for place in places):
            column = _quotes_end(line)
            mark = "[!gm] " if column else QUOTE if context.block == 1 else f"{GM_BLOCK} "
            line = read_line(written[:column] + mark + written[column:], context)
            yield at + column, at + column, mark
        context = line.after


def _mask(line: Line) -> str:
    secrets = ((start, end, _SECRET * (end - start)) for start, end in line.secrets)
    return patched(_OPEN * len(line.text), secrets)


def _with_places(text: str, lines: Iterable[T]) -> Iterator[tuple[int, int, T]]:
    """Yields each line's start, the next line's start, and the line."""
    starts = [0, *(match.end() for match in LINE_BREAK.finditer(text)), len(text) + 1]
    return zip(starts, starts[1:], lines, strict=False)


def _lines_between(text: str, start: int, end: int) -> Iterator[tuple[int, Line]]:
    for at, following, line in _with_places(text, read_lines(text)):
        if at > end:
            return
        if following > start:
            yield at, line


def _line_at(text: str, position: int) -> tuple[int, Line]:
    return next(_lines_between(text, position, position))


def _quotes_end(line: Line) -> int:
    quotes = _QUOTES.match(line.text)
    return quotes.end() if quotes else 0


def _words_start(line: Line) -> int:
    callout = CALLOUT.match(line.text, _quotes_end(line))
    return callout.end() if callout else _quotes_end(line)
