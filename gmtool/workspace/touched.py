"""Which records a step has changed, so that only what shows them need be read again."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from gmtool.core.records import Record
from gmtool.store.snapshots import Change


@dataclass(frozen=True)
class Touched:
    """The ids and the kinds of some changed records. A campaign counts as one."""

    ids: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()
    is_outside: bool = False
    """An import or another program has written, so any record may have changed."""

    @classmethod
    def by(cls, changes: Iterable[Change]) -> Self:
        snapshots = [side for change in changes for side in (change.before, change.after) if side]
        return cls(
            frozenset(side.id for side in snapshots), frozenset(side.kind for side in snapshots)
        )

    def __contains__(self, record_id: str) -> bool:
        return self.is_outside or record_id in self.ids

    def __bool__(self) -> bool:
        return self.is_outside or bool(self.ids)

    def __or__(self, other: "Touched") -> "Touched":
        return Touched(
            self.ids | other.ids, self.kinds | other.kinds, self.is_outside or other.is_outside
        )

    def includes(self, *kinds: type[Record]) -> bool:
        """Whether any record of these kinds may have changed."""
        return self.is_outside or any(kind.kind in self.kinds for kind in kinds)
