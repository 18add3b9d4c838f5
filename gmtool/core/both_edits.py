"""Joins two edits of one record that were made at the same time, so that neither is lost."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeVar

from gmtool.core.models import Holds, Model
from gmtool.core.patches import Edit, edits, patched

M = TypeVar("M", bound=Model)

_ABSENT: Any = object()


def with_both_edits(base: M, ours: M, theirs: M) -> M:
    """Prose and lists take both changes. Of two numbers, names or choices, ours stands."""
    values = {
        name: _value(
            *(getattr(side, name) for side in (base, ours, theirs)),
            is_prose=Holds.PROSE in field.metadata,
        )
        for name, field in type(ours).model_fields.items()
    }
    return ours.but(**values)


def both_texts(base: str, ours: str, theirs: str) -> str:
    """Where both have changed the same words, both versions of them stand, ours first."""
    sides = (edits(base, ours), edits(base, theirs))
    joined: list[Edit[str]] = []
    for start, end in _stretches(base, sorted(chain(*sides))):
        own, other = (
            patched(
                base[start:end],
                [(at - start, to - start, new) for at, to, new in side if start <= at <= end],
            )
            for side in sides
        )
        joined.append((start, end, _both_versions(base[start:end], own, other)))
    return patched(base, joined)


def _value(base: Any, ours: Any, theirs: Any, *, is_prose: bool = False) -> Any:
    """An edit outweighs a deletion."""
    if theirs in (base, ours):
        return ours
    if ours == base or ours is _ABSENT:
        return theirs
    if not (type(base) is type(ours) is type(theirs)):
        return ours

    if isinstance(ours, Model):
        return with_both_edits(base, ours, theirs)
    if isinstance(ours, dict):
        values = {
            key: _value(*(side.get(key, _ABSENT) for side in (base, ours, theirs)))
            for key in theirs | ours
        }
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if isinstance(ours, tuple):
        return _items(base, ours, theirs)
    return both_texts(base, ours, theirs) if is_prose else ours


def _items(
    base: tuple[Any, ...], ours: tuple[Any, ...], theirs: tuple[Any, ...]
) -> tuple[Any, ...]:
    """Items are told apart by their ids, or else by their places or their values."""
    sides = (base, ours, theirs)
    by_id = [{getattr(item, "id", None): item for item in side} for side in sides]
    if all(
        len(keyed) == len(side) and None not in keyed
        for keyed, side in zip(by_id, sides, strict=True)
    ):
        return tuple(_value(*by_id).values())
    if len(base) == len(ours) == len(theirs) and isinstance(ours[0], Model):
        return tuple(map(_value, base, ours, theirs))

    kept = (item for item in ours if item in theirs or item not in base)
    return (*kept, *(item for item in theirs if item not in base and item not in ours))


def _stretches(base: str, changes: list[Edit[str]]) -> Iterator[tuple[int, int]]:
    """The whole words that some edits touch. Those that meet make one stretch."""
    last = None
    for start, end, _ in changes:
        while start and not base[start - 1].isspace():
            start -= 1
        while end < len(base) and not base[end].isspace():
            end += 1

        if last and start <= last[1]:
            start, end = last[0], max(end, last[1])
        elif last:
            yield last
        last = (start, end)
    if last:
        yield last


def _both_versions(base: str, ours: str, theirs: str) -> str:
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs

    is_added_to = ours.startswith(base) and theirs.startswith(base) and theirs[len(base)].isspace()
    return ours + theirs[len(base) :] if is_added_to else "\n".join(filter(None, (ours, theirs)))
