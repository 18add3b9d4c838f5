"""Joins two edits of one record that were made at the same time, so that neither is lost."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from gmtool.core.models import Holds, Model
from gmtool.core.records import Record

R = TypeVar("R", bound=Record)

_Join = Callable[[str, str, str], str]
_ABSENT: Any = object()


def with_both_edits(base: R, ours: R, theirs: R) -> R:
    """Merges two edits of a record. Prose and lists keep both; in other conflicts ours wins."""
    joined: R = _value(ours.joined_text, base, ours, theirs)
    return joined


def _value(join: _Join, base: Any, ours: Any, theirs: Any, *, is_prose: bool = False) -> Any:
    """Merges one value. An edit wins over a deletion."""
    if theirs in (base, ours):
        return ours
    if ours == base or ours is _ABSENT:
        return theirs
    if not (type(base) is type(ours) is type(theirs)):
        return ours

    if isinstance(ours, Model):
        return _fields(join, base, ours, theirs)
    if isinstance(ours, dict):
        return _entries(join, base, ours, theirs)
    if isinstance(ours, tuple):
        return _items(join, base, ours, theirs)
    return join(base, ours, theirs) if is_prose else ours


def _fields(join: _Join, base: Model, ours: Model, theirs: Model) -> Model:
    values = {}
    for name, field in type(ours).model_fields.items():
        sides = (getattr(side, name) for side in (base, ours, theirs))
        values[name] = _value(join, *sides, is_prose=Holds.PROSE in field.metadata)
    return ours.but(**values)


def _entries(
    join: _Join, base: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any]
) -> dict[Any, Any]:
    """Merges dictionaries. The keys take their order, unless we have reordered or changed ours."""
    order = theirs | ours if list(ours) == list(base) else ours | theirs
    values = {
        key: _value(join, *(side.get(key, _ABSENT) for side in (base, ours, theirs)))
        for key in order
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}


def _items(
    join: _Join, base: tuple[Any, ...], ours: tuple[Any, ...], theirs: tuple[Any, ...]
) -> tuple[Any, ...]:
    """Merges tuples. Items are matched by id, or else by position or by value."""
    sides = (base, ours, theirs)
    by_id = [{item.id: item for item in side if hasattr(item, "id")} for side in sides]
    if list(map(len, by_id)) == list(map(len, sides)):
        return tuple(_entries(join, *by_id).values())
    if len(base) == len(ours) == len(theirs) and isinstance(ours[0], Model):
        return tuple(map(partial(_value, join), base, ours, theirs))

    kept = (item for item in ours if item in theirs or item not in base)
    return (*kept, *(item for item in theirs if item not in base and item not in ours))
