"""Imports deck files. A deck that came from the same file before is brought up to date."""

from collections.abc import Sequence
from functools import partial

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import msg, nmsg, series
from gmtool.core.models import new_id
from gmtool.core.names import fold, unused
from gmtool.core.records import Origin
from gmtool.core.refusals import Refused
from gmtool.decks.art import names_a_picture
from gmtool.decks.deck_files import Choices, is_a_deck, read_decks
from gmtool.decks.decks import Deck, total
from gmtool.decks.reading import Reading

_FORMAT = "deck"


def deck_importer(choices: Choices | None = None) -> Importer:
    """With choices, the user has said that the files are decks."""
    return Importer(
        msg("decks (CSV, TSV, XLSX or rpg-cards JSON)"),
        is_a_deck if choices is None else lambda file: not names_a_picture(file.name),
        partial(_read, choices or Choices()),
        prefers_campaigns=True,
    )


def _read(choices: Choices, files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch, stored = Batch(), view.all(Deck)
    names = [deck.name for deck in stored]
    for file in files:
        try:
            readings, skipped = read_decks(file, choices, progress)
        except Refused as refusal:
            batch.skipped.append(Remark(file.name, refusal.message))
            continue

        batch.skipped += skipped
        for reading in readings:
            count = nmsg("{count} card", "{count} cards", total(reading.cards))
            batch.notes += (Remark(reading.where, note) for note in (count, *reading.notes))
            batch.warnings += reading.warnings
            batch.assets += reading.assets.values()

            if twin := next((one for one in stored if _is_exported(one, reading)), None):
                batch.unchanged.append(twin)
                continue
            earlier = next((one for one in stored if _came_from(one, reading)), None)
            batch.warnings += _dropped(earlier, reading) if earlier else []
            stored = [one for one in stored if one is not earlier]
            batch.records.append(_deck(reading, file, earlier, names))
            names.append(batch.records[-1].name)
    return batch


def _deck(reading: Reading, file: SourceFile, earlier: Deck | None, names: list[str]) -> Deck:
    was = earlier.origin if earlier else None
    deck = Deck(
        name=was.name if was else unused(reading.name, names),
        cards=tuple(reading.cards),
        imported={card.id: card.digest() for card in reading.cards},
    )
    key = was.key if was else new_id()
    return stamped(deck, Origin(format=_FORMAT, file=file.name, key=key, sources=(reading.name,)))


def _came_from(deck: Deck, reading: Reading) -> bool:
    """Many games have a `cards.csv`, so it must share half its cards as well as the name."""
    is_namesake = deck.origin is not None and reading.name in deck.origin.sources
    shared = sum(card.id in deck.imported for card in reading.cards)
    return is_namesake and 2 * shared >= max(1, min(len(deck.imported), len(reading.cards)))


def _dropped(earlier: Deck, reading: Reading) -> list[Remark]:
    kept = {card.id for card in reading.cards}
    gone = [
        card.name
        for card in earlier.cards
        if card.id not in kept and card.digest() == earlier.imported.get(card.id)
    ]
    told = msg("These are no longer in the file, and were removed: {cards}", cards=series(gone))
    return [Remark(reading.where, told)] if gone else []


def _is_exported(deck: Deck, reading: Reading) -> bool:
    """Whether the file is just this deck, written out."""
    if fold(deck.name) != fold(reading.name) or _came_from(deck, reading):
        return False
    return [deck.dressed(card).digest() for card in deck.cards] == [
        card.digest() for card in reading.cards
    ]
