"""Marks a deck's rows on export, and takes back what has been edited in such a table."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import NamedTuple, Self

from gmtool.core.merging import (
    Digests,
    Merged,
    base_in,
    compare,
    digest,
    export_mark,
    last_returned,
    with_fields_of,
    with_return_noted,
)
from gmtool.core.messages import msg, series
from gmtool.core.names import fold
from gmtool.decks.cards import Card
from gmtool.decks.decks import Deck
from gmtool.decks.reading import Reading

_MOST_GUESSES = 100_000
_PICTURES = ("picture", "back_picture")


class CardMark(NamedTuple):
    """What an exported row says of itself. Every part is hexadecimal."""

    deck: str
    file_name: str
    size: str
    checksum: str
    """Of all the cards, which tells a row deleted in the file from a card added since."""

    order: str
    card: str
    fields: str

    @classmethod
    def read(cls, text: str) -> Self | None:
        with suppress(TypeError, ValueError):
            mark = cls(*text.split("."))
            int(mark.size, 16), int(mark.checksum, 16)
            return mark
        return None

    @property
    def export(self) -> str:
        """The same for all the rows of one export."""
        return ".".join(self[:5])


def card_marks(deck: Deck, file_stem: str) -> Iterator[str]:
    own = {_short(card.id): _digests(deck.dressed(card)) for card in deck.cards}
    checksum = sum(_weight(key, export_mark(fields)) for key, fields in own.items())
    shared = (
        _short(deck.id),
        _short(fold(file_stem)),
        f"{len(own):x}",
        f"{checksum:x}",
        _short([*own]),
    )
    return (".".join(CardMark(*shared, key, export_mark(fields))) for key, fields in own.items())


def is_export_of(deck_id: str, mark: str, file_stem: str) -> bool:
    """A file that has been given another name is taken for another deck."""
    read = CardMark.read(mark)
    return read is not None and read[:2] == (_short(deck_id), _short(fold(file_stem)))


def returned(deck: Deck, reading: Reading) -> Merged[Deck]:
    """The deck, with the cells, rows and order that have been edited since it was exported."""
    rows = _rows(reading)
    first = next(row.mark for row in rows.values() if row.mark)
    last = next(iter(last_returned(deck, first.export)), {})
    cards = {_short(card.id): card for card in deck.cards}
    order, noted, kept = list(cards), dict(last), []

    if _short(order) == first.order and rows.keys() >= cards.keys():
        order = [key for key in rows if key in cards]
    for previous, key in zip([None, *rows], rows, strict=False):
        row = rows[key]
        earlier = _of_card(last, key)
        if key in cards and not row.is_untouched:
            cards[key], clashes = _merged(deck, cards[key], row, earlier)
            kept += [cards[key].name] * clashes
        elif key not in cards and not (row.mark or earlier):
            cards[key] = row.card
            order.insert(order.index(previous) + 1 if previous in order else len(order), key)
        if not row.is_untouched:
            noted |= {f"{key} {name}": value for name, value in _digests(row.card).items()}

    gone = _deleted(deck, rows, first, reading)
    merged = deck.but(cards=tuple(cards[key] for key in order if key not in gone))
    is_changed = merged != deck
    if noted != last:
        merged = with_return_noted(merged, first.export, noted)
    return Merged(merged, is_changed, kept)


class _Row(NamedTuple):
    card: Card
    mark: CardMark | None
    is_untouched: bool


def _rows(reading: Reading) -> dict[str, _Row]:
    """By card. Of rows with one mark, all but the likeliest original are new cards."""
    marked = [
        _Row(card, CardMark.read(row.mark), row.is_untouched)
        for card, row in zip(reading.cards, reading.rows, strict=True)
    ]
    originals: dict[str, _Row] = {}
    export = next(row.mark.export for row in marked if row.mark)
    for row in sorted(marked, key=lambda row: not row.is_untouched):
        if row.mark and row.mark.export == export:
            originals.setdefault(row.mark.card, row)

    rows = {}
    for row in marked:
        if row.mark and originals.get(row.mark.card) is row:
            rows[row.mark.card] = row
        else:
            card = row.card.but(id=digest(["added", row.card.id])[:10])
            rows[_short(card.id)] = _Row(card, None, is_untouched=False)
    return rows


def _merged(deck: Deck, card: Card, row: _Row, earlier: Digests) -> tuple[Card, bool]:
    """The card, and whether the GM's edit of it stands in place of the file's."""
    dressed, new = deck.dressed(card), row.card
    # A picture that is missing beside the file has not been changed.
    lost = [
        name
        for name in _PICTURES
        if (picture := getattr(new, name)) and not picture.asset and getattr(dressed, name)
    ]
    ours, theirs = _digests(dressed), _digests(with_fields_of(new, dressed, lost))

    base = base_in(row.mark.fields, ours, theirs) if row.mark else {}
    comparison = compare(ours, theirs, [base, earlier])
    return with_fields_of(card, new, comparison.taken), bool(comparison.clashes)


def _deleted(
    deck: Deck, rows: Mapping[str, _Row], first: CardMark, reading: Reading
) -> Sequence[str]:
    """The cards whose rows were deleted, if the checksum shows which, and that none was edited."""
    marks = [row.mark for row in rows.values() if row.mark]
    count = int(first.size, 16) - len(marks)
    absent = {key: card for card in deck.cards if (key := _short(card.id)) not in rows}
    if count <= 0 or not absent:
        return ()

    missing = int(first.checksum, 16) - sum(_weight(mark.card, mark.fields) for mark in marks)
    weights = {
        key: _weight(key, export_mark(_digests(deck.dressed(card)))) for key, card in absent.items()
    }
    for gone in islice(combinations(weights, count), _MOST_GUESSES):
        if sum(map(weights.__getitem__, gone)) == missing:
            names = series(absent[key].name for key in gone)
            reading.warn(
                msg("These are no longer in the file, and were removed: {cards}", cards=names)
            )
            return gone

    names = series(card.name for card in absent.values())
    reading.warn(
        msg(
            "These are not in the file, but may be your own work, and were kept: {cards}",
            cards=names,
        )
    )
    return ()


def _digests(card: Card) -> Digests:
    """Blank fields are not exported, and a picture's file may get another name."""
    values = card.model_dump(mode="json", exclude={"id"})
    values["fields"] = [field for field in values["fields"] if field["value"]]
    for name in _PICTURES:
        values[name] = values[name] and (values[name]["asset"] or values[name]["name"])
    return {name: digest(value) for name, value in values.items()}


def _of_card(noted: Digests, key: str) -> Digests:
    names = (name for name in Card.model_fields if f"{key} {name}" in noted)
    return {name: noted[f"{key} {name}"] for name in names}


def _short(value: object) -> str:
    return digest(value)[:10]


def _weight(key: str, fields: str) -> int:
    return int(digest([key, fields]), 16)
