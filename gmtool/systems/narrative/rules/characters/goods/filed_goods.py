"""What a character's imported file last held, and applying the file's changes since."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import not_
from typing import Self, TypeAlias

from pydantic import Field

from gmtool.core.models import Model
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.given_goods import (
    G,
    as_filed,
    is_the_same,
    stacked,
)
from gmtool.systems.narrative.rules.profiles.weapon_changes import clamped
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon

Place: TypeAlias = tuple[str, int]
"""A piece's id in the file, and which of the pieces with that id it is."""


class FiledPiece(Model):
    """A weapon or an item as a character's file had it."""

    id: str
    """Its `filed_as`."""
    key: str
    count: int
    carry: Carry
    attachments: dict[str, dict[str, int]] = Field(default_factory=dict, exclude_if=not_)
    """The `mod_counts` of each, by its key."""

    @classmethod
    def of(cls, piece: Weapon | Item) -> Self:
        return cls(
            id=piece.filed_as,
            key=piece.key,
            count=piece.count,
            carry=piece.carry,
            attachments={held.key: held.mod_counts for held in piece.attachments},
        )


Filed: TypeAlias = Sequence[FiledPiece | str]


def merged_goods(ours: Sequence[G], theirs: Sequence[G], then: Filed, now: Filed) -> tuple[G, ...]:
    """Applies to our list the difference between what a file held `then` and holds `now`."""
    rows: dict[Place, G] = dict(zip(_numbered(row.filed_as for row in ours), ours, strict=True))
    files = dict(zip(_numbered(row.filed_as for row in theirs), theirs, strict=True))
    before = _by_id(then)
    given, counts = _given_here(rows, files, before), {key: row.count for key, row in rows.items()}

    _apply_changes(rows, files, before, _by_id(now))
    for key in [key for key in before if key in counts and key in rows]:
        if (gained := rows[key].count - counts[key]) > 0:
            _stack_given(rows, key, gained, given)

    names = {row.name for row in ours}
    added: list[G] = []
    for row in (row for key, row in files.items() if key not in before):
        if row.filed_as and (place := _find_given(row, rows, given)):
            rows[place] = as_filed(rows[place], row)
        elif row.filed_as or row.name not in names:
            added.append(row)
    return tuple(chain(rows.values(), added))


def _apply_changes(
    rows: dict[Place, G],
    files: Mapping[Place, G],
    before: Mapping[Place, FiledPiece | str],
    after: Mapping[Place, FiledPiece | str],
) -> None:
    """Changes and removes the rows of the pieces that the file had before."""
    for key, was in before.items():
        new, filed = files.get(key), after.get(key)
        if was == filed or not key[0]:
            continue

        place = key if key in rows else _come_back(rows, was)
        if place is None:
            # It was given away here, so only what the file has gained of it is added.
            if new and isinstance(was, FiledPiece) and new.count > was.count:
                rows[key] = new.but(count=new.count - was.count)
        elif filed is None:
            gained = rows[place].count - was.count if isinstance(was, FiledPiece) else 0
            rows[place] = rows[place].but(count=gained, filed_as="")
            if gained <= 0:
                del rows[place]
        elif new and isinstance(filed, FiledPiece):
            # Of a file that left only ids, the count and the place are taken to be unchanged.
            base = was if isinstance(was, FiledPiece) else filed.but(attachments={})
            rows[place] = _changed(rows[place], new, base, filed)


def _given_here(
    rows: Mapping[Place, G], files: Mapping[Place, G], before: Mapping[Place, FiledPiece | str]
) -> list[Place]:
    """The rows that the file knows nothing of.

    A row may also be a piece of the file's that was split off its stack, or handed over and back.
    """
    known = {row.name for row in files.values() if not row.filed_as}
    for key, was in before.items():
        least = was.count if isinstance(was, FiledPiece) else 0
        if key in files and (key not in rows or rows[key].count < least):
            known.add(files[key].name)
    return [place for place, row in rows.items() if not row.filed_as and row.name not in known]


def _find_given(filed: G, rows: Mapping[Place, G], given: Iterable[Place]) -> Place | None:
    left = (place for place in given if place in rows and not rows[place].filed_as)
    return next((place for place in left if is_the_same(rows[place], filed)), None)


def _stack_given(rows: dict[Place, G], key: Place, gained: int, given: Iterable[Place]) -> None:
    bare = (place for place in given if place in rows and not rows[place].attachments)
    if place := _find_given(rows[key], rows, bare):
        rows[place], rows[key] = stacked(rows[place], rows[key], gained)
        if not rows[place].count:
            del rows[place]


def _numbered(ids: Iterable[str]) -> Iterator[Place]:
    """Tells apart the pieces to which a file gives the same id."""
    seen = Counter[str]()
    for key in ids:
        seen[key] += 1
        yield key, seen[key]


def _by_id(filed: Filed) -> dict[Place, FiledPiece | str]:
    ids = (piece if isinstance(piece, str) else piece.id for piece in filed)
    return dict(zip(_numbered(ids), filed, strict=True))


def _come_back(rows: Mapping[Place, G], was: FiledPiece | str) -> Place | None:
    """The row of a piece that lost its id, by being handed over and back."""
    key = was.key if isinstance(was, FiledPiece) else ""
    return next(
        (place for place, row in rows.items() if key and row.key == key and not row.filed_as), None
    )


def _changed(ours: G, theirs: G, then: FiledPiece, now: FiledPiece) -> G:
    lost = then.attachments.keys() - now.attachments.keys()
    held = [attachment for attachment in ours.attachments if attachment.key not in lost]

    for attachment in theirs.attachments:
        index = next((n for n, other in enumerate(held) if other.is_called(attachment)), None)
        if index is None:
            held += [attachment] * (attachment.key not in then.attachments)
        elif held[index].name_only:
            held[index] = attachment
        else:
            base, own = then.attachments.get(attachment.key, {}), held[index].mod_counts
            filed = now.attachments.get(attachment.key, {})
            held[index] = held[index].with_mod_counts(
                {
                    key: _joined(base.get(key, 0), own.get(key, 0), filed.get(key, 0))
                    for key in base | filed
                    if base.get(key) != filed.get(key)
                }
            )

    if then.carry is not now.carry:
        ours = ours.but(carry=now.carry, counted=theirs.counted)
    count = _joined(then.count, ours.count, now.count)
    return ours.but(count=count, attachments=tuple(held), filed_as=now.id)


def _joined(base: int, ours: int, theirs: int) -> int:
    """Adds up two changes of a number.

    Two in one direction are taken to be the same, which the player has copied into the file.
    """
    changes = (ours - base, theirs - base)
    return clamped(base + max(0, *changes) + min(0, *changes))
