"""The three-way merge behind every import: it takes only what a file's author has changed.

Each side is a set of digests, one for each field. A base is the digests as they were when the two
last agreed. An import leaves its base in the record's `Origin`, and an export leaves a mark in the
file.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from gmtool.core.messages import Argument
from gmtool.core.models import Model
from gmtool.core.records import Origin, Record, Return

M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=Record)
R_co = TypeVar("R_co", bound=Record, covariant=True)

Digests = Mapping[str, str]

_PIECE = 6
_MOST_RETURNED = 5
_canonical = json.JSONEncoder(sort_keys=True).encode


class Comparison(NamedTuple):
    """The fields in which a record and a file differ."""

    taken: list[str]
    """The fields that only the file has changed."""

    kept: list[str]
    """The fields that only the GM has changed."""

    clashes: list[str]
    """The fields that both have changed."""


class Merged(NamedTuple, Generic[R_co]):
    """A record after a merge, and which of the GM's edits were kept."""

    record: R_co
    changed: bool
    kept: Sequence[str] = ()
    """The fields that only the GM has changed."""

    clashes: Sequence[str] = ()
    """The fields that both have changed, where the GM's change won."""

    counted_once: Sequence[Argument] = ()
    """The names of the figures that both have changed, each in a field of its own."""


def digest(value: Any) -> str:
    """A short hash of a JSON value."""
    return hashlib.blake2s(_canonical(value).encode(), digest_size=6).hexdigest()


def digests(record: Record) -> dict[str, str]:
    """Hashes each field that differs from its default, so a newly added field changes nothing."""
    skipped = {"id", *record.bookkeeping}
    values = record.model_dump(mode="json", exclude=skipped, exclude_defaults=True)
    return {name: digest(value) for name, value in values.items()}


def compare(ours: Digests, theirs: Digests, bases: Sequence[Digests]) -> Comparison:
    """Finds who changed each differing field. With no base, every difference is a clash."""
    result = Comparison([], [], [])
    for key in sorted(key for key in {*ours, *theirs} if ours.get(key) != theirs.get(key)):
        by_us, by_them = (
            all(base.get(key) != side.get(key) for base in bases) for side in (ours, theirs)
        )
        if by_them:
            (result.clashes if by_us else result.taken).append(key)
        elif by_us:
            result.kept.append(key)
    return result


def merge(old: R, new: R, comparison: Comparison) -> Merged[R]:
    """Takes the file's changes. In a clash the GM's value stays, unless the kind can merge both."""
    fields = (key for key in comparison.clashes if key in type(old).model_fields)
    mixed = {name: old.merged_field(name, new) for name in fields}
    record = with_fields_of(old.but(**mixed), new, comparison.taken)
    return Merged(record, record != old, comparison.kept, comparison.clashes)


def with_fields_of(old: M, new: M, keys: Sequence[str]) -> M:
    """Copies fields from `new` to `old`. A key may be dotted, as in `characteristics.brawn`."""
    for key in keys:
        name, _, inner = key.partition(".")
        value = getattr(new, name)
        old = old.but(
            **{name: with_fields_of(getattr(old, name), value, [inner]) if inner else value}
        )
    return old


def export_mark(exported: Digests, record: Record | None = None) -> str:
    """Builds the mark that an export writes beside a record, as the base for a later merge.

    It is a short hash of each field. One more hash tells it from exports that were already
    re-imported.
    """
    returns = record.origin.returns if record and record.origin else {}
    earlier = {"returns": digest([*returns])} if returns else {}
    return "".join(_piece(key, value) for key, value in {**exported, **earlier}.items())


def base_in(mark: str, ours: Digests, theirs: Digests) -> Digests:
    """Recovers the digests that a mark was made from, as far as either side still has them."""
    pieces = {mark[start : start + _PIECE] for start in range(0, len(mark), _PIECE)}
    sides = (*ours.items(), *theirs.items())
    return {key: value for key, value in sides if _piece(key, value) in pieces}


def last_return(record: Record, export: str) -> Return | None:
    return record.origin.returns.get(digest(export)) if record.origin else None


def bases_of(exported: Digests, last: Return | None, location: str) -> list[Digests]:
    """Returns the bases for comparing a file.

    The file last imported has that import as its base. A copy of it has the export too.
    """
    if last is None:
        return [exported]
    return [last.digests] if last.version == location else [exported, last.digests]


def with_return(record: R, export: str, theirs: Digests, version: str) -> R:
    """Records that an export was re-imported, so that only later edits of it count next time."""
    origin = record.origin or Origin()
    returns = origin.returns | {digest(export): Return(digests=dict(theirs), version=version)}
    return record.but(origin=origin.but(returns=dict([*returns.items()][-_MOST_RETURNED:])))


def _piece(key: str, value: str) -> str:
    return digest([key, value])[:_PIECE]
