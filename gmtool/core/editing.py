"""Checks and merge keys shared by the actions that edit a record's fields."""

from pydantic import JsonValue

from gmtool.core.messages import msg
from gmtool.core.records import Record
from gmtool.core.refusals import Refused

_OWN_FIELDS = ("id", "origin")


def settable(values: dict[str, JsonValue]) -> dict[str, JsonValue]:
    for name in _OWN_FIELDS:
        if name in values:
            raise Refused(msg("gmtool keeps “{field}” itself, and it cannot be set.", field=name))
    return values


def typing_key(record: Record, values: dict[str, JsonValue]) -> str:
    """Returns the key that merges keystrokes into one undo step. Resizing a list changes it."""
    sizes = {key: len(value) if isinstance(value, list) else 0 for key, value in values.items()}
    return f"{record.id} {sorted(sizes.items())}"
