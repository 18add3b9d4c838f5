"""The library records that a campaign relies on, which travel with it in an export."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from gmtool.core.merging import digests
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.decks.decks import Deck
from gmtool.decks.feeds import cards_of
from gmtool.notes.links import destinations
from gmtool.notes.notes import Note
from gmtool.store.images import Image
from gmtool.store.records import Indexed
from gmtool.workspace import images
from gmtool.workspace.views import StoredView


def library_needs(view: StoredView, records: Sequence[Image]) -> list[Image]:
    """What these records link to, and whatever else showing them fetches from the library."""
    library, needed = view.library, dict[str, Image]()
    while library and records:
        for image in records:
            with suppress(Refused):
                _read_through(view, images.read(view.system.kind(image.kind), image))

        records = [image for image in library.fetched() if image.id not in needed]
        needed |= {image.id: image for image in records}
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
    """Those that a library lacks, and the id that it has for each that it holds under another."""
    stored = {image.id for image in library.stored([item.image.id for item in arriving])}
    lacking, other_ids = [], {}
    for item in (item for item in arriving if item.image.id not in stored):
        kind = library.system.kind(item.image.kind)
        content = digests(images.read(kind, item.image))
        namesakes = filter(
            None, (library.get(kind, found.id) for found in library.called(item.name))
        )
        if twin := next((record for record in namesakes if digests(record) == content), None):
            other_ids[item.image.id] = twin.id
        else:
            lacking.append(item)
    return lacking, other_ids


def with_other_ids(image: Image, other_ids: Mapping[str, str]) -> Image:
    body = image.body
    for old, new in other_ids.items():
        body = body.replace(f'"{old}"', f'"{new}"')
    return image._replace(body=body)
