"""Turns records into snapshots and back, validating and upgrading on the way."""

import json
import re
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from pydantic import ValidationError

from gmtool.core.messages import Argument, msg
from gmtool.core.models import Model
from gmtool.core.records import Campaign, Entry, Record
from gmtool.core.refusals import Refused, TooNew, Unreadable, invalid, problems
from gmtool.core.system import System
from gmtool.store.records import Indexed
from gmtool.store.snapshots import Snapshot
from gmtool.workspace import long_lists

R = TypeVar("R", bound=Record)

CAMPAIGN = "campaign"
"""The kind of the snapshot that history keeps of a campaign's own name and options."""

_NAME = re.compile(r'"name":"([^"\\]{1,200})"')
_ASSET = re.compile(r':"([0-9a-f]{64})"')

_MOST_CACHED = 32
_cached: OrderedDict[tuple[type[Record], str], tuple[Snapshot, Record]] = OrderedDict()
"""The records read last, by their JSON without any parts. Being immutable, they can be shared."""


def read(kind: type[R], snapshot: Snapshot) -> R:
    known, record = _cached.get((kind, snapshot.body), (None, None))
    if known != snapshot:
        record = _parsed(kind, snapshot)
    assert isinstance(record, kind)
    return _cache(record, snapshot)


def _cache(record: R, snapshot: Snapshot) -> R:
    key = (type(record), snapshot.body)
    _cached.pop(key, None)
    _cached[key] = (snapshot, record)
    if len(_cached) > _MOST_CACHED:
        _cached.popitem(last=False)
    return record


def _parsed(kind: type[Record], snapshot: Snapshot) -> Record:
    if snapshot.version > kind.version:
        raise _too_new(snapshot)

    try:
        if snapshot.version < kind.version:
            body = long_lists.whole_body(kind, snapshot)
            for version in range(snapshot.version, kind.version):
                body = kind.upgrade(body, version)
            return kind.model_validate(body)
        return (
            long_lists.joined(kind, snapshot)
            if snapshot.parts
            else kind.model_validate_json(snapshot.body)
        )
    except ValidationError as error:
        is_newer = _is_only_newer(kind, snapshot)
        raise _too_new(snapshot) if is_newer else _unreadable(snapshot, problems(error)) from error
    except (ValueError, LookupError, TypeError) as error:
        raise _unreadable(snapshot, msg("its text is cut off or garbled")) from error


def _is_only_newer(kind: type[Record], snapshot: Snapshot) -> bool:
    """Whether it is sound but for fields and choices that this release does not know."""
    try:
        kind.model_validate(long_lists.whole_body(kind, snapshot), extra="ignore")
    except ValidationError as error:
        return all(fault["type"] in ("enum", "literal_error") for fault in error.errors())
    except (ValueError, TypeError):
        return False
    return True


def _too_new(snapshot: Snapshot) -> TooNew:
    return TooNew(
        msg(
            "The record {id} comes from a newer gmtool. Update gmtool to open it.",
            id=_name(snapshot),
        )
    )


def _name(snapshot: Snapshot) -> Argument:
    name = _NAME.search(snapshot.body)
    return msg("“{name}”", name=name[1]) if name else snapshot.id


def _unreadable(snapshot: Snapshot, what: Argument) -> Unreadable:
    return Unreadable(
        msg("The record {id} is damaged: {problems}.", id=_name(snapshot), problems=what)
    )


def pictures_in(snapshot: Snapshot) -> list[str]:
    """The ids of its assets, wherever in it they stand."""
    return _ASSET.findall(snapshot.text)


def of(record: Record) -> Snapshot:
    if len(long_lists.items_of(record)) <= long_lists.MOST_IN_THE_BODY:
        return Snapshot(record.id, record.kind, record.version, as_text(record))

    with _valid_unicode():
        body, parts = as_text(long_lists.without_items(record)), long_lists.parts_of(record)
    return Snapshot(record.id, record.kind, record.version, body, parts)


def checked(
    record: Record, snapshot: Snapshot | None = None, before: Snapshot | None = None
) -> Indexed:
    """Prepares a record for storing, and validates it by reading its snapshot back."""
    snapshot = snapshot or of(record)
    _, earlier = _cached.get((type(record), before.body if before else ""), (None, None))
    if earlier and not snapshot.parts and (kept := _kept_items(record, earlier)):
        with suppress(ValidationError):
            _cache(_read_back(record, kept), snapshot)

    try:
        return _indexed(read(type(record), snapshot), snapshot)
    except Refused as refusal:
        cause = refusal.__cause__
        raise invalid(cause) if isinstance(cause, ValidationError) else refusal from None


def _kept_items(record: Record, earlier: Record) -> dict[str, set[int]]:
    """The places, in each tuple of models, of the items that are still `earlier`'s own objects."""
    kept = {}
    for name in type(record).model_fields:
        new, old = getattr(record, name), getattr(earlier, name)
        if type(new) is type(old) is tuple:
            known = {id(item) for item in old if isinstance(item, Model)}
            if places := {place for place, item in enumerate(new) if id(item) in known}:
                kept[name] = places
    return kept


def _read_back(record: R, kept: dict[str, set[int]]) -> R:
    """Reads a record back from JSON, except for the items that were read before and are kept.

    So a step validates only the combatants that it changed. The others stay the same objects,
    which the window compares at once.
    """
    values = json.loads(record.model_dump_json(exclude=kept, warnings=False))
    for name, places in kept.items():
        changed, items = iter(values[name]), enumerate(getattr(record, name))
        values[name] = [item if place in places else next(changed) for place, item in items]
    return record.model_validate(values)


def as_text(model: Model) -> str:
    with _valid_unicode():
        return model.model_dump_json(warnings=False)


@contextmanager
def _valid_unicode() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Refused(msg("The text holds a character that is not valid Unicode.")) from error


def restored(system: System, snapshot: Snapshot) -> Indexed:
    """Validates a snapshot from history, to be written back exactly as it was."""
    record = read(system.kind(snapshot.kind), snapshot)
    if record.id != snapshot.id:
        raise _unreadable(snapshot, "id")
    return _indexed(record, snapshot)


def of_campaign(campaign: Campaign) -> Snapshot:
    return Snapshot(campaign.id, CAMPAIGN, 1, campaign.model_dump_json(include={"name", "options"}))


def entry(record: Record, *, in_library: bool) -> Entry:
    return Entry(record.id, record.name, record.as_listed(), in_library)


def _indexed(record: Record, snapshot: Snapshot) -> Indexed:
    items = long_lists.items_of(record)
    text = (long_lists.without_items(record) if snapshot.parts else record).search_text()
    return Indexed(
        snapshot, record.name, record.as_listed(), text, lambda index: items[index].search_text()
    )
