"""What the editor's tools do to a note's text. None of them can make a secret public.

A command gives its edits in rounds, each for the text that the round before it left. The last
round marks again whatever secret the first would have laid open.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from gmtool.core.patches import Edit, edits, patched
from gmtool.notes.audience import CALLOUT, LINE_BREAK, Context, Line, Voice, read_line, read_lines

T = TypeVar("T")

Rounds = tuple[list[Edit[str]], list[Edit[str]]]

QUOTE, GM_BLOCK = "> ", "> [!gm]"

_QUOTES = re.compile(r"(?:[ \t]*> ?)*")
_ITEM = re.compile(r"\s*(?:[-*] (?:\[[ x]\] )?|> )")
_TELLING = re.compile(r"[^\s>*+#%-]")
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
    """Enter. It `continues` a list or a quotation, and on an empty item ends it."""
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


def with_secrets_of(earlier: str, text: str) -> str:
    """A text in which all that is left of an earlier one's secrets is secret still."""
    return patched(text, _keeping_secrets(earlier, edits(earlier, text))[1])


def _keeping_secrets(
    text: str, changes: Sequence[Edit[str]], *, adds_secrets: bool = False
) -> Rounds:
    fill = _SECRET if adds_secrets else _OPEN
    wanted = "".join(
        _mask(line).ljust(following - at)
        for at, following, line in _with_places(text, read_lines(text))
    )
    wanted = patched(wanted, [(start, end, fill * len(new)) for start, end, new in changes])
    return list(changes), list(_marks_needed(patched(text, changes), wanted))


def _marks_needed(text: str, wanted: str) -> Iterator[Edit[str]]:
    """`wanted` has a letter for each of the text's, which says whether it must be secret."""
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
    """Each line of a text, after where it starts and where the next does."""
    starts = [0, *(found.end() for found in LINE_BREAK.finditer(text)), len(text) + 1]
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
