"""Splits a record with a long list into a body and parts, and joins them again.

The last version of each such record is remembered, so that an edit of one item in thousands
writes and reads only that item.
"""

import json
from collections import OrderedDict
from functools import cache
from typing import Any, get_args

from gmtool.core.merge.patches import edits, patched
from gmtool.core.records import Part, Record
from gmtool.store.snapshots import Snapshot

MOST_IN_THE_BODY = 100
_MOST_REMEMBERED = 8

_remembered: OrderedDict[tuple[type[Record], str], tuple[Snapshot, Record]] = OrderedDict()


def items_of(record: Record) -> tuple[Part, ...]:
    items: tuple[Part, ...] = getattr(record, record.long_list) if record.long_list else ()
    return items


def without_items(record: Record) -> Record:
    return record.but(**{record.long_list: ()})


def parts_of(record: Record) -> tuple[str, ...]:
    """The JSON of each item."""
    last = _remembered.get((type(record), record.id))
    texts, known = (last[0].parts, items_of(last[1])) if last else ((), ())
    changes = (
        (start, end, tuple(item.model_dump_json(warnings=False) for item in new))
        for start, end, new in edits(known, items_of(record))
    )
    return patched(texts, changes)


def joined(kind: type[Record], snapshot: Snapshot) -> Record:
    """Rebuilds a record from its body and parts. Raises ValueError if one cannot be read."""
    key, model = (kind, snapshot.id), _item_model(kind)
    last = _remembered.pop(key, None)
    texts, known = (last[0].parts, items_of(last[1])) if last else ((), ())
    changes = [
        (start, end, tuple(map(model.model_validate_json, new)))
        for start, end, new in edits(texts, snapshot.parts)
    ]
    items = {kind.long_list: patched(known, changes)}

    # What a record checks of its list as a whole is its length and its ids.
    same_ids = all(_ids(known[start:end]) == _ids(new) for start, end, new in changes)
    if last and last[0].body == snapshot.body and same_ids:
        record = last[1].but(**items)
    else:
        record = kind.model_validate(json.loads(snapshot.body) | items)

    _remembered[key] = (snapshot, record)
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.popitem(last=False)
    return record


def whole_body(kind: type[Record], snapshot: Snapshot) -> Any:
    """Returns a snapshot's JSON values with its parts put back. Raises ValueError if garbled."""
    body = json.loads(snapshot.body)
    return (
        body | {kind.long_list: list(map(json.loads, snapshot.parts))} if snapshot.parts else body
    )


@cache
def _item_model(kind: type[Record]) -> type[Part]:
    model: type[Part] = get_args(kind.model_fields[kind.long_list].annotation)[0]
    return model


def _ids(items: tuple[Part, ...]) -> list[str]:
    return [item.id for item in items]
