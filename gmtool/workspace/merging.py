"""Decides what an imported record is: new, changed or already there. The GM's edits survive."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gmtool.core.imports import digests
from gmtool.core.names import fold
from gmtool.core.records import Origin, Record


@dataclass(frozen=True)
class Merged:
    record: Record
    changed: bool
    kept: tuple[str, ...]
    """The fields in which the GM's version stands in place of the file's."""


def pair_up(incoming: Sequence[Record], stored: Sequence[Record]) -> dict[str, Record]:
    """Maps ids of incoming records to the stored records that an earlier import made of them.

    A name alone is not enough, for two books may each have their own Gang Leader. The surest
    evidence pairs first, and no stored record pairs twice.
    """
    by_key: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    for record in stored:
        for key in _keys(record):
            by_key[key].append(record)

    pairs: dict[str, Record] = {}
    taken: set[str] = set()
    for is_same in _EVIDENCE:
        for new in (record for record in incoming if record.id not in pairs):
            candidates = (old for key in _keys(new) for old in by_key[key] if old.id not in taken)
            if old := next((old for old in candidates if is_same(_of(new), _of(old))), None):
                pairs[new.id] = old
                taken.add(old.id)
    return pairs


def merge(new: Record, old: Record) -> Merged:
    """Takes from the file each field that the GM has not edited since the last import."""
    from_file, last_import, current = _of(new).digests, _of(old).digests, digests(old)
    differing = sorted(
        name for name in from_file | current if from_file.get(name) != current.get(name)
    )

    kept = tuple(name for name in differing if current.get(name) != last_import.get(name))
    taken = {name: getattr(new, name) for name in differing if name not in kept}
    mixed = {name: old.merged_field(name, new) for name in kept}
    taken |= {name: value for name, value in mixed.items() if value != getattr(old, name)}
    origin = new.origin if from_file != last_import else old.origin
    return Merged(old.but(**taken, origin=origin), bool(taken), kept)


def _of(record: Record) -> Origin:
    return record.origin or Origin(format="")


def _keys(record: Record) -> list[tuple[str, ...]]:
    origin = record.origin
    if origin is None:
        return []

    keys: list[tuple[str, ...]] = [(record.kind, origin.format, "name", fold(origin.name))]
    return [(record.kind, origin.format, "key", origin.key), *keys] if origin.key else keys


def _same_key(new: Origin, old: Origin) -> bool:
    return bool(new.key) and new.key == old.key


def _same_content(new: Origin, old: Origin) -> bool:
    return new.digests == old.digests and not _both_keyed(new, old)


def _same_file(new: Origin, old: Origin) -> bool:
    return new.file == old.file and not _both_keyed(new, old)


def _same_source(new: Origin, old: Origin) -> bool:
    is_related = new.sources == old.sources or not set(new.sources).isdisjoint(old.sources)
    return is_related and not _both_keyed(new, old)


def _both_keyed(new: Origin, old: Origin) -> bool:
    return bool(new.key and old.key)


_EVIDENCE: tuple[Callable[[Origin, Origin], bool], ...] = (
    _same_key,
    _same_content,
    _same_file,
    _same_source,
)
