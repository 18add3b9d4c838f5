"""The actions on decks whose cards are made from records."""

from collections.abc import Sequence

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg
from gmtool.core.models import Model, Name, new_id
from gmtool.core.names import unused
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later, tr
from gmtool.decks.decks import Deck, Feed
from gmtool.decks.editing import Named
from gmtool.decks.feeds import CardSource, as_it_stands, find_source


class FromRecords(Model):
    """The arguments for creating a deck from records."""

    source: str
    records: tuple[str, ...] | None = None
    name: Name | None = None


class ChooseRecords(Named):
    """The arguments for choosing which records a deck follows."""

    records: tuple[str, ...] | None = None


@action("deck.from_records", later("Makes a deck whose cards follow some records."))
def from_records(view: View, args: FromRecords, roller: Roller) -> Outcome:
    source = find_source(view.system, args.source)
    feed, copies = _feed(view, source, args.records)
    name = args.name or unused(tr(source.title), [entry.name for entry in view.entries(Deck)])
    deck = Deck(name=name, icon=source.icon, feed=feed)
    return Outcome(msg("create {name}", name=name), put=(deck, *copies), result={"id": deck.id})


@action("deck.choose_records", later("Says which records a deck follows."))
def choose_records(view: View, args: ChooseRecords, roller: Roller) -> Outcome:
    deck = view.find(Deck, args.deck)
    if deck.feed is None:
        raise Refused(msg("{name} has cards of its own, and follows no records.", name=deck.name))

    feed, copies = _feed(view, find_source(view.system, deck.feed.source), args.records)
    return Outcome(msg("edit {name}", name=deck.name), put=(deck.but(feed=feed), *copies))


@action("deck.detach", later("Stops a deck from following its records, so that it can be edited."))
def detach(view: View, args: Named, roller: Roller) -> Outcome:
    deck = as_it_stands(view, view.find(Deck, args.deck))
    return Outcome(msg("detach {name}", name=deck.name), put=(deck,))


def _feed(
    view: View, source: CardSource, queries: Sequence[str] | None
) -> tuple[Feed, list[Record]]:
    """Builds a feed, and returns with it the campaign's new copies of any library records."""
    if queries is None or source.kind is None:
        return Feed(source=source.id), []

    ids, copies = [], []
    found = (view.find_anywhere(source.kind, query) for query in queries)
    for record in {record.id: record for record in found}.values():
        if view.get(source.kind, record.id) is None:
            record = record.fresh().but(id=new_id(), origin=None)
            copies.append(record)
        ids.append(record.id)
    return Feed(source=source.id, records=tuple(ids)), copies
