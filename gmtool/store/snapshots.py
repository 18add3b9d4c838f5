"""A record as it is stored, and the patch that turns one version of it into the next."""

from typing import NamedTuple, Self

from gmtool.core.merge.patches import Edit, edits, patched

_SHORTEST_PATCHED = 2000
"""The fewest characters for which history stores patches, rather than whole records."""


class Snapshot(NamedTuple):
    """One version of a record in its stored form, as the database and the history hold it."""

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
    """The edits that turn one snapshot into the next."""

    body: list[Edit[str]]
    parts: list[Edit[tuple[str, ...]]]

    @classmethod
    def between(cls, before: Snapshot | None, after: Snapshot | None) -> Self | None:
        """Returns the patch between two snapshots, or None if `after` should be stored whole."""
        if before and after and after.is_large and before[:3] == after[:3]:
            return cls(edits(before.body, after.body), edits(before.parts, after.parts))
        return None

    def applied_to(self, snapshot: Snapshot) -> Snapshot:
        parts = patched(snapshot.parts, self.parts) if self.parts else snapshot.parts
        return snapshot._replace(body=patched(snapshot.body, self.body), parts=parts)


class Change(NamedTuple):
    """A record's snapshots before and after a step. None means that it did not exist."""

    record_id: str
    before: Snapshot | None
    after: Snapshot | None
