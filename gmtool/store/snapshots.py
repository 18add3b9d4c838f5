"""A record as it is stored, and the patch that turns one version of it into the next."""

from typing import NamedTuple, Self

from gmtool.core.merge.patches import Edit, edits, patched

_SHORTEST_PATCHED = 2000
"""In letters. A shorter record is kept whole in each step."""


class Snapshot(NamedTuple):
    """All that there is to a record, as it is stored and as history remembers it."""

    id: str
    kind: str
    version: int
    body: str
    parts: tuple[str, ...] = ()
    """The JSON of each item of its long list, if that is left out of `body`."""

    @property
    def is_large(self) -> bool:
        return bool(self.parts) or len(self.body) >= _SHORTEST_PATCHED

    @property
    def text(self) -> str:
        """Its body and its parts, a line each."""
        return "\n".join((self.body, *self.parts))


class Patch(NamedTuple):
    body: list[Edit[str]]
    parts: list[Edit[tuple[str, ...]]]

    @classmethod
    def between(cls, before: Snapshot | None, after: Snapshot | None) -> Self | None:
        """None where the whole of `after` is to be kept instead."""
        if before and after and after.is_large and before[:3] == after[:3]:
            return cls(edits(before.body, after.body), edits(before.parts, after.parts))
        return None

    def applied_to(self, snapshot: Snapshot) -> Snapshot:
        parts = patched(snapshot.parts, self.parts) if self.parts else snapshot.parts
        return snapshot._replace(body=patched(snapshot.body, self.body), parts=parts)


class Change(NamedTuple):
    """One record around one step. None means that it did not exist."""

    record_id: str
    before: Snapshot | None
    after: Snapshot | None
