"""Matches picture files to cards by their names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from gmtool.core.names import fold, sort_name
from gmtool.decks.art import base_name
from gmtool.decks.cards import Card

_BACKS = frozenset(("back", "backs", "rear", "reverse", "reverso", "reversos", "dorso", "dorsos"))
_FRONTS = frozenset(("front", "face", "art", "cara", "anverso", "frente"))
_FILLERS = frozenset(("card", "carta", "copy", "copia", "x"))
_WORD = re.compile(r"\d+|[^\W\d_]+")
_NUMBER = re.compile(r"(card|carta)?\d+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")

Words = tuple[str, ...]


class Slot(NamedTuple):
    """A side of a card. The card "" stands for the deck, whose back all its cards share."""

    card: str
    back: bool


class _Guess(NamedTuple):
    doubt: int
    """How much of the file's name had to be ignored."""

    slots: tuple[Slot, ...]


def match_pictures(files: Sequence[PurePath], cards: Sequence[Card]) -> dict[Slot, PurePath]:
    """Gives each side of a card the file that names it best.

    Cards of one title share its file, or take its several files in turn.
    """
    titled, asked = defaultdict[str, list[Card]](list), defaultdict[str, list[Slot]](list)
    for card in cards:
        titled["".join(_words(card.title))].append(card)
        for back, picture in ((False, card.picture), (True, card.back_picture)):
            if picture and not picture.asset:
                asked[fold(PurePath(base_name(picture.name)).stem)].append(Slot(card.id, back))

    has_numbers_for_titles = any(map(_NUMBER.fullmatch, titled))

    def guess(file: PurePath) -> _Guess | None:
        if slots := asked.get(fold(file.stem)):
            return _Guess(-1, tuple(slots))

        readings = list(_sides(_words(file.stem), fold(file.parent.name) in _BACKS))
        titles = (
            (doubt + ignored, title, back)
            for doubt, name, back in readings
            for ignored, title in _trimmed(name)
        )
        for doubt, title, back in sorted(titles, key=lambda found: found[0]):
            if title in titled:
                meant = _spelt_out(titled[title], file.stem)
                return _Guess(doubt, tuple(Slot(card.id, back) for card in meant))
        return _by_place(readings[-1], () if has_numbers_for_titles else cards)

    rivals = defaultdict[tuple[Slot, ...], list[tuple[int, PurePath]]](list)
    for file in sorted(files, key=lambda file: (sort_name(file.stem), file)):
        if found := guess(file):
            rivals[found.slots].append((found.doubt, file))

    matched: dict[Slot, PurePath] = {}
    for slots, offers in sorted(rivals.items(), key=lambda rival: min(rival[1])):
        offers.sort(key=lambda offer: offer[0])
        for place, slot in enumerate(slots):
            matched.setdefault(slot, offers[place % len(offers)][1])
    return matched


def _spelt_out(cards: Sequence[Card], name: str) -> Sequence[Card]:
    """Tells apart titles that differ only in their signs, as Sword and Sword+ do."""
    whole = "".join(fold(name).replace("_", " ").split())
    titles = ["".join(fold(card.title).split()) for card in cards]
    best = max((title for title in titles if title in whole), key=len, default=None)
    return [card for card, title in zip(cards, titles, strict=True) if best in (None, title)]


def _words(name: str) -> Words:
    found = _WORD.findall(fold(_HUMP.sub(" ", name)))
    return tuple(word.lstrip("0") or "0" for word in found)


def _sides(name: Words, is_back: bool) -> Iterator[tuple[int, Words, bool]]:
    """Reads a name as it is, then without a word for the side, since a title may have one too."""
    yield 0, name, is_back
    for place in reversed(range(len(name))):
        if name[place] in _BACKS or name[place] in _FRONTS:
            yield 1, (*name[:place], *name[place + 1 :]), name[place] in _BACKS
            return


def _trimmed(name: Words) -> Iterator[tuple[int, str]]:
    """Yields the name with more and more of its numbering cut off, from the start first."""
    is_spare = [word.isdigit() or word in _FILLERS for word in name]
    for start in range(len(name)):
        for end in range(start + 1, len(name) + 1):
            if all(is_spare[:start]) and all(is_spare[end:]):
                is_bare_number = all(is_spare[start:end]) and not all(is_spare)
                if not is_bare_number:
                    yield 2 * start + 3 * (len(name) - end), "".join(name[start:end])


def _by_place(reading: tuple[int, Words, bool], cards: Sequence[Card]) -> _Guess | None:
    """Reads `07` or `card 7` as the seventh card, and `back` alone as the deck's back."""
    last_resort, (_, name, back) = 1000, reading
    match [word for word in name if word not in _FILLERS]:
        case [] if back:
            return _Guess(last_resort, (Slot("", back),))
        case [number] if number.isdecimal() and 0 < int(number) <= len(cards):
            return _Guess(last_resort, (Slot(cards[int(number) - 1].id, back),))
    return None
