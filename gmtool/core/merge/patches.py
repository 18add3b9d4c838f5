"""Computes and applies patches to texts and tuples, without a Python loop over either."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import iadd
from typing import Any, TypeVar

S = TypeVar("S", str, tuple[Any, ...])
T = TypeVar("T")

Edit = tuple[int, int, T]
"""Replaces `old[start:end]` with its third item."""

_ANCHOR_LETTERS = 24
_MOST_SEARCHES = 300


def edits(old: S, new: S) -> list[Edit[S]]:
    """Returns the edits that turn `old` into `new`, in order. They may not be the fewest."""
    return list(_edits(old, new, 0, iter(range(_MOST_SEARCHES))))


def patched(old: S, changes: Iterable[Edit[S]]) -> S:
    pieces, done = [], 0
    for start, end, replacement in changes:
        pieces += [old[done:start], replacement]
        done = end
    pieces.append(old[done:])
    return "".join(pieces) if isinstance(old, str) else tuple(reduce(iadd, pieces, []))


def _edits(old: S, new: S, offset: int, searches: Iterator[int]) -> Iterator[Edit[S]]:
    """Trims what both begin and end with, and splits the rest at a stretch that both hold."""
    shortest = min(len(old), len(new))
    start = _shared(shortest, lambda near, far: old[near:far] == new[near:far])
    end = _shared(
        shortest - start, lambda near, far: old[-far : -near or None] == new[-far : -near or None]
    )
    old, new, offset = old[start : len(old) - end], new[start : len(new) - end], offset + start

    if anchor := _anchor(old, new, searches):
        in_old, in_new = anchor
        yield from _edits(old[:in_old], new[:in_new], offset, searches)
        yield from _edits(old[in_old:], new[in_new:], offset + in_old, searches)
    elif old or new:
        yield offset, offset + len(old), new


def _shared(most: int, are_alike: Callable[[int, int], bool]) -> int:
    """Returns the length of a common prefix or suffix, comparing in ever shorter strides."""
    length, stride = 0, most // 16 + 1
    while stride and length < most:
        reach = min(length + stride, most)
        if are_alike(length, reach):
            length = reach
        else:
            stride //= 2
    return length


def _anchor(old: S, new: S, searches: Iterator[int]) -> tuple[int, int] | None:
    """Finds a stretch that both hold, and returns its index in each. It prefers a near match."""
    size = _ANCHOR_LETTERS if isinstance(new, str) else 1
    if min(len(old), len(new)) < 2 * size:
        return None

    for eighths, _ in zip((4, 2, 6, 1, 7), searches, strict=False):
        place = (len(new) - size) * eighths // 8
        nearest = max(0, place - max(0, len(new) - len(old)) - size)
        stretch: Any = new[place : place + size] if isinstance(new, str) else new[place]
        for begin in (nearest, 0):
            try:
                return old.index(stretch, begin), place
            except ValueError:
                continue
    return None
