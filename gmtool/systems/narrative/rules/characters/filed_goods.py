"""What a character's imported file last held, and applying the file's changes since."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import not_
from typing import Self, TypeAlias, TypeVar

from pydantic import Field

from gmtool.core.models import Model
from gmtool.core.names import fold
from gmtool.systems.narrative.rules.characters.equipment import Item
from gmtool.systems.narrative.rules.profiles.weapon_changes import clamped
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon

G = TypeVar("G", Weapon, Item)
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
    before, after = _by_id(then), _by_id(now)
    given = _given_here(rows, files, before)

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
            had, row = rows[place].count, _changed(rows[place], new, base, filed)
            if row.count > had and (twin := _twin(new, given, rows)):
                row = row.but(count=max(had, row.count - rows[twin].count))
            rows[place] = row

    names = {row.name for row in ours}
    added: list[G] = []
    for key, row in files.items():
        if key in before or not (row.filed_as or row.name not in names):
            continue
        if twin := _twin(row, given, rows):
            rows[twin] = _as_filed(rows[twin], row)
        else:
            added.append(row)
    return tuple(chain(rows.values(), added))


def _given_here(
    rows: Mapping[Place, G], files: Mapping[Place, G], before: Mapping[Place, FiledPiece | str]
) -> list[Place]:
    """The rows that did not come from the file, nor from splitting or handing back one that did."""
    short = {
        files[key].name
        for key, was in before.items()
        if key in files
        and (key not in rows or (isinstance(was, FiledPiece) and rows[key].count < was.count))
    }
    return [place for place, row in rows.items() if not row.filed_as and row.name not in short]


def _twin(filed: G, given: list[Place], rows: Mapping[Place, G]) -> Place | None:
    """Takes from `given` the row that the player has since copied into the file as this piece."""
    for place in given:
        row = rows[place]
        if row.count and (fold(row.name) == fold(filed.name) or (row.key and row.key == filed.key)):
            given.remove(place)
            return place
    return None


def _as_filed(ours: G, theirs: G) -> G:
    """Joins a piece that was given here with the file's new copy of it."""
    filed = FiledPiece.of(theirs)
    none = filed.but(count=0, carry=Carry.CARRIED, attachments={})
    start = theirs.but(count=ours.count) if ours.name_only else ours
    return _changed(start, theirs, none, filed)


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
