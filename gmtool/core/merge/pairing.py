"""Matches imported records to stored ones. When a match is in doubt, both records are kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from gmtool.core.names import fold
from gmtool.core.records import Origin, Record

_ROW_NUMBER = re.compile(r"[A-Za-z#-]{0,2}\d{1,4}")

_File = tuple[str, str]


def pair_up(
    incoming: Sequence[Record], stored: Sequence[Record], known: Mapping[str, Record] | None = None
) -> dict[str, Record]:
    """Maps ids of incoming records to the stored records that an earlier import made of them.

    A name alone is not enough, for two books may each have their own Gang Leader. The surest
    evidence pairs first, after any that are `known`, and no stored record pairs twice.
    """
    by_key: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    for record in stored:
        for key in _keys(record):
            by_key[key].append(record)

    pairs = dict(known or {})
    taken = {old.id for old in pairs.values()}

    def pair(is_same: Callable[[Origin, Origin], bool]) -> None:
        for new in (record for record in incoming if record.id not in pairs):
            free = (old for key in _keys(new) for old in by_key[key] if old.id not in taken)
            if candidates := [old for old in free if is_same(_of(new), _of(old))]:
                pairs[new.id] = max(candidates, key=lambda old: _likeness(_of(new), _of(old)))
                taken.add(pairs[new.id].id)

    for evidence in (_same_key, _same_content, _same_file, _same_book):
        pair(evidence)

    versions = _versions(incoming, stored, pairs)
    pair(lambda new, old: (_file(new), _file(old)) in versions and not _keyed_apart(new, old))
    return pairs


def full_key(origin: Origin) -> str:
    """Returns a key that is unique across files.

    A row number such as `A12` gets its file's hash.
    """
    return f"{origin.location} {origin.key}" if _ROW_NUMBER.fullmatch(origin.key) else origin.key


def _versions(
    incoming: Sequence[Record], stored: Sequence[Record], pairs: Mapping[str, Record]
) -> set[tuple[_File, _File]]:
    """Finds files that are moved copies of earlier ones, since most of their records match.

    Format 1 did not store a file's location, so there it compares file names and record names.
    """
    new_names, old_names = _names_by_file(incoming), _names_by_file(stored)
    alike = Counter(
        (_file(_of(new)), _file(_of(pairs[new.id]))) for new in incoming if new.id in pairs
    )

    def is_most(count: int, new: _File, old: _File, fewest: int) -> bool:
        return count >= fewest and 2 * count > min(len(new_names[new]), len(old_names[old]))

    versions = {
        (new, old)
        for (new, old), count in alike.items()
        if is_most(count, new, old, 2 if new[0] == old[0] else 3)
    }
    for new, names in new_names.items():
        old = (new[0], "")
        if is_most(len(names & old_names[old]), new, old, 3):
            versions.add((new, old))
    return versions


def _names_by_file(records: Sequence[Record]) -> dict[_File, set[str]]:
    names = defaultdict(set)
    for origin in map(_of, records):
        names[_file(origin)].add(fold(origin.name))
    return names


def _of(record: Record) -> Origin:
    return record.origin or Origin()


def _file(origin: Origin) -> _File:
    return origin.file, origin.location


def _keys(record: Record) -> list[tuple[str, ...]]:
    origin = record.origin
    if origin is None:
        return []

    keys: list[tuple[str, ...]] = [(record.kind, origin.format, "name", fold(origin.name))]
    return [(record.kind, origin.format, "key", origin.key), *keys] if origin.key else keys


def _likeness(new: Origin, old: Origin) -> int:
    return len(new.digests.items() & old.digests.items())


def _same_key(new: Origin, old: Origin) -> bool:
    is_telling = not _ROW_NUMBER.fullmatch(new.key) or _is_one_file(new, old)
    return bool(new.key) and new.key == old.key and is_telling


def _same_content(new: Origin, old: Origin) -> bool:
    return new.digests == old.digests and not _keyed_apart(new, old)


def _same_file(new: Origin, old: Origin) -> bool:
    return _is_one_file(new, old) and not _keyed_apart(new, old)


def _same_book(new: Origin, old: Origin) -> bool:
    return not set(new.sources).isdisjoint(old.sources) and not _keyed_apart(new, old)


def _is_one_file(new: Origin, old: Origin) -> bool:
    return (new.file, new.location) == (old.file, old.location)


def _keyed_apart(new: Origin, old: Origin) -> bool:
    return bool(new.key and old.key) and new.key != old.key
