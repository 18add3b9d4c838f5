"""Joins two edited versions of one text, word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq
from typing import NamedTuple

_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_MOST_TOKENS = 3000
"""The longest changed stretch that is compared in detail, which takes quadratic time."""


class Piece(NamedTuple):
    """A stretch of the joined text, and where that stretch lies in each version."""

    text: str
    ours: slice
    theirs: slice
    clashes: bool = False
    """Whether both versions changed it. It then holds both, ours first."""


class _Change(NamedTuple):
    start: int
    end: int
    growth: int
    is_ours: bool


def both_texts(base: str, ours: str, theirs: str) -> str:
    return "".join(piece.text for piece in pieces_of(base, ours, theirs))


def pieces_of(base: str, ours: str, theirs: str) -> Iterator[Piece]:
    changes = sorted((*_changes(base, ours, is_ours=True), *_changes(base, theirs, is_ours=False)))
    done = in_ours = in_theirs = 0
    last_letter = ""
    for start, end, group in (*_overlapping(changes), (len(base), len(base), [])):
        for original, changed in ((base[done:start], ()), (base[start:end], group)):
            own = slice(in_ours, in_ours + len(original) + _growth(changed, is_ours=True))
            other = slice(in_theirs, in_theirs + len(original) + _growth(changed, is_ours=False))
            piece = _piece(original, ours[own], theirs[other], own, other)
            if piece.text:
                yield piece._replace(text=_apart(last_letter, piece.text, " "))
                last_letter = piece.text[-1]
            in_ours, in_theirs = own.stop, other.stop
        done = end


def _piece(original: str, ours: str, theirs: str, own: slice, other: slice) -> Piece:
    if theirs in (original, ours):
        return Piece(ours, own, other)
    if ours == original:
        return Piece(theirs, own, other)
    return Piece(ours + _apart(ours, theirs, "\n"), own, other, clashes=True)


def _apart(before: str, text: str, gap: str) -> str:
    """Puts a gap before a text that would otherwise run into the previous word."""
    return gap + text if re.fullmatch(r"\w\w", before[-1:] + text[:1]) else text


def _growth(changes: Sequence[_Change], *, is_ours: bool) -> int:
    return sum(change.growth for change in changes if change.is_ours == is_ours)


def _overlapping(changes: Sequence[_Change]) -> list[tuple[int, int, list[_Change]]]:
    """Groups the changes that overlap. Two insertions at one place overlap too."""
    groups: list[tuple[int, int, list[_Change]]] = []
    for change in changes:
        if groups and (change.start < groups[-1][1] or change[:2] == groups[-1][:2]):
            start, end, group = groups[-1]
            groups[-1] = (start, max(end, change.end), [*group, change])
        else:
            groups.append((change.start, change.end, [change]))
    return groups


def _changes(base: str, edited: str, *, is_ours: bool) -> Iterator[_Change]:
    """Finds the lines that differ, and then the words in them."""
    lines = _differences(base.splitlines(keepends=True), edited.splitlines(keepends=True))
    for start, end, new in lines:
        for first, last, words in _differences(
            _TOKEN.findall(base[start:end]), _TOKEN.findall(new)
        ):
            yield _Change(start + first, start + last, len(words) - (last - first), is_ours)


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, str]]:
    """Yields each character range of `old` that `new` replaces, and its replacement."""
    places = [0, *accumulate(map(len, old))]
    same = _alike_at_first(old, new)
    tail = _alike_at_first(old[same:][::-1], new[same:][::-1])
    old, new = old[same : len(old) - tail], new[same : len(new) - tail]

    if max(len(old), len(new)) > _MOST_TOKENS:
        yield places[same], places[same + len(old)], "".join(new)
        return
    for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield places[same + start], places[same + end], "".join(new[first:last])


def _alike_at_first(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))
