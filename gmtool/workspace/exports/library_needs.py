"""Finds the library records that a campaign needs, which are exported with it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from gmtool.core.merge.three_way import digests
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.decks.decks import Deck
from gmtool.decks.feeds import cards_of
from gmtool.notes.links import destinations
from gmtool.notes.notes import Note
from gmtool.store.records import Indexed
from gmtool.store.snapshots import Snapshot
from gmtool.workspace import snapshots
from gmtool.workspace.views import StoredView


def library_needs(view: StoredView, records: Sequence[Snapshot]) -> list[Snapshot]:
    """Returns the library records that these link to, or that showing them fetches."""
    library, needed = view.library, dict[str, Snapshot]()
    while library and records:
        for snapshot in records:
            with suppress(Refused):
                _read_through(view, snapshots.read(view.system.kind(snapshot.kind), snapshot))

        records = [snapshot for snapshot in library.fetched() if snapshot.id not in needed]
        needed |= {snapshot.id: snapshot for snapshot in records}
    return list(needed.values())


def _read_through(view: StoredView, record: Record) -> None:
    ids = [place.id for place in record.references()]
    if isinstance(record, Note):
        ids += [found.id for found in destinations(view, record).values() if found]
    elif isinstance(record, Deck):
        cards_of(view, record)
    elif view.system.describe and not record.is_internal:
        view.system.describe(view, [record])

    if library := view.library:
        for found in library.located(ids):
            library.get(view.system.kind(found.kind), found.id)


def sort_arrivals(
    library: StoredView, arriving: Sequence[Indexed]
) -> tuple[list[Indexed], dict[str, str]]:
    """Returns the records that a library lacks, and its ids for those it has under other ids."""
    stored = {snapshot.id for snapshot in library.stored([item.snapshot.id for item in arriving])}
    lacking, other_ids = [], {}
    for item in (item for item in arriving if item.snapshot.id not in stored):
        kind = library.system.kind(item.snapshot.kind)
        content = digests(snapshots.read(kind, item.snapshot))
        namesakes = filter(
            None, (library.get(kind, found.id) for found in library.called(item.name))
        )
        if twin := next((record for record in namesakes if digests(record) == content), None):
            other_ids[item.snapshot.id] = twin.id
        else:
            lacking.append(item)
    return lacking, other_ids


def with_other_ids(snapshot: Snapshot, other_ids: Mapping[str, str]) -> Snapshot:
    body = snapshot.body
    for old, new in other_ids.items():
        body = body.replace(f'"{old}"', f'"{new}"')
    return snapshot._replace(body=body)
