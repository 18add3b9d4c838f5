"""Decides which stored record an imported one is, if any. When that is in doubt, both are kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from gmtool.core.names import fold
from gmtool.core.records import Origin, Record

_ROW_NUMBER = re.compile(r"[A-Za-z#-]{0,2}\d{1,4}")
_FEWEST_ALIKE = 3

_File = tuple[str, str]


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


def is_a_version(alike: int, sizes: tuple[int, int], *, same_name: bool) -> bool:
    """Whether a file or folder in a new place is an earlier one, by how many records are alike."""
    return alike >= (1 if same_name else _FEWEST_ALIKE) and 2 * alike >= min(sizes)


def full_key(origin: Origin) -> str:
    """A key such as `7` or `A12` only numbers the rows of its own file."""
    return f"{origin.location} {origin.key}" if _ROW_NUMBER.fullmatch(origin.key) else origin.key


def _versions(
    incoming: Sequence[Record], stored: Sequence[Record], pairs: dict[str, Record]
) -> set[tuple[_File, _File]]:
    new_sizes, old_sizes = (
        Counter(_file(_of(record)) for record in side) for side in (incoming, stored)
    )
    alike = Counter(
        (_file(_of(new)), _file(_of(pairs[new.id]))) for new in incoming if new.id in pairs
    )
    return {
        (new, old)
        for (new, old), count in alike.items()
        if is_a_version(count, (new_sizes[new], old_sizes[old]), same_name=new[0] == old[0])
    }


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
    return new.location == old.location if old.location else new.file == old.file


def _keyed_apart(new: Origin, old: Origin) -> bool:
    return bool(new.key and old.key) and new.key != old.key
