"""Reads the Force powers and signature abilities of a Hyperdrive character.

The file ticks boxes by row and place, and lists the bought upgrades apart from them. It has no tree
of a Force power, so only a data set tells for certain which upgrade is in which box.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from os.path import commonprefix
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import slug
from gmtool.core.records import is_shipped
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.hyperdrive.elements import (
    FORMAT,
    is_given,
)
from gmtool.systems.narrative.importers.hyperdrive.entries import Entries
from gmtool.systems.narrative.importers.oggdude.powers import power
from gmtool.systems.narrative.importers.oggdude.values import (
    flag,
    heading,
    whole,
    word,
)
from gmtool.systems.narrative.rules.characters.careers import Spot
from gmtool.systems.narrative.rules.characters.ledger import BASIC_POWER, Dealing
from gmtool.systems.narrative.rules.characters.powers.power_trees import PowerTree, Upgrade
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import PowerEntry

_GRIDS = ("BoughtTalents", "BoughtPowers", "BoughtUpgrades", "BoughtAbilities")
_SHORTEST_STEM = 3
_UNKNOWN = "?"


def ticked(element: Element) -> dict[Spot, int]:
    """The ticked places of a grid, each with the length of its row.

    The rows are either a list, or numbered keys.
    """
    rows: dict[int, list[Element]] = defaultdict(list)
    for tag in _GRIDS:
        for number, row in enumerate(element.iterfind(tag)):
            rows[number] += row.iterfind("Item")
    for holder in (element, *(grid for tag in _GRIDS for grid in element.iterfind(tag))):
        for box in holder:
            if re.fullmatch(r"[0-9]{1,2}", box.tag):
                rows[int(box.tag)].append(box)

    return {
        (number, place): len(row)
        for number, row in sorted(rows.items())
        for place, box in enumerate(row)
        if flag(box, ".")
    }


def own_trees(root: Element, entries: Entries) -> list[PowerEntry]:
    """The trees that the file holds whole, and that the library lacks."""
    told = {word(entry, "Key"): entry for entry in root.iterfind("*/data")}
    trees = []
    for key, element in _powers(root):
        known = entries.library.keyed(PowerEntry, key)
        is_ours = known is None or (known.origin is not None and known.origin.format == FORMAT)
        if is_ours and element.find("AbilityRows/*") is not None:
            entry = entries.read(PowerEntry, power, element)
            boxes = (_named(box, told.get(box.key)) for box in entry.upgrades)
            trees.append(entry.but(upgrades=tuple(boxes)))
    return trees


def power_lines(root: Element, trees: Catalogue) -> Iterator[dict[str, Any]]:
    """The ledger lines of the bought boxes."""
    lists: dict[str, list[Element]] = defaultdict(list)
    for listed in root.iterfind("BoughtPowers[data]"):
        lists[word(listed, "data/Power")].append(listed)

    for key, element in sorted(_powers(root), key=lambda pair: pair[0]):
        entry = trees.keyed(PowerEntry, key)
        title = word(element, "Name") or _title(key, entry, lists)
        name = title or (entry.name if entry else key)
        places = ticked(element) or ({BASIC_POWER: 1} if word(element, "Name") else {})

        for place, box in _boxes(places, entry, lists.get(title, []) if title else []).items():
            paid = f"PaidCosts/{place[0]}-{place[1]}"
            is_waiting = entry is None and box.name == (box.key or _UNKNOWN)
            yield {
                "kind": Dealing.OTHER,
                "power": {"name": name, "key": key, "name_only": is_waiting},
                "name": box.name,
                "key": box.key,
                "text": box.text,
                "spot": box.spot or place,
                "xp": whole(element, paid) if is_given(element, paid) else box.cost,
                "hangs_from": "" if place[0] else word(element, "SpecKey"),
            }


def _powers(root: Element) -> Iterator[tuple[str, Element]]:
    """Each power with its key. They come as a list of entries, or as an object by key."""
    for tag, kind in (("ForcePowers", "ForcePower"), ("SignatureAbilities", "SigAbility")):
        for listed in root.iterfind(tag):
            for element in [listed] if word(listed, "Key") else listed:
                renamed = Element(kind)
                renamed.extend(element)
                yield word(element, "Key") or element.tag, renamed


def _title(key: str, entry: PowerEntry | None, lists: dict[str, list[Element]]) -> str:
    """The name under which a power's upgrades are listed, which is found by their keys."""
    own = {box.key for box in entry.upgrades} if entry else set()

    def likeness(title: str) -> int:
        keys = [word(listed, "data/Key") for listed in lists[title]]
        if slug(title).replace("_", "") == key.lower() or not own.isdisjoint(keys):
            return LONGEST_NAME
        return len(commonprefix([key, keys[0]]))  # noqa: RUF071

    best = max(lists, key=likeness, default="")
    return best if lists and likeness(best) >= min(len(key), _SHORTEST_STEM) else ""


def _boxes(
    places: dict[Spot, int], entry: PowerEntry | None, listed: list[Element]
) -> dict[Spot, Upgrade]:
    """The upgrade at each ticked place: the tree's, if the file's list agrees, or else the next."""
    told = {word(upgrade, "data/Key"): upgrade.find("data") for upgrade in listed}
    due = Counter({word(upgrade, "data/Key"): whole(upgrade, "count") for upgrade in listed})

    boxes = {}
    for place, length in places.items():
        # The trees that come with gmtool have a layout of their own below the basic power.
        is_laid_out = entry is not None and (place == BASIC_POWER or not is_shipped(entry.id))
        box = _box_at(entry.tree, place, length) if entry and is_laid_out else None
        if box and (due[box.key] > 0 or not listed):
            due[box.key] -= 1
            boxes[place] = _named(box, told.get(box.key))

    # The list has each upgrade where it was first bought, so any repeats are taken to come last.
    keys = chain(+due, (due - Counter(list(due))).elements())
    for place in (place for place in places if place not in boxes):
        key = next(keys, "")
        unplaced = validated(Upgrade, {"name": key or _UNKNOWN, "key": key, "cost": 0})
        boxes[place] = _named(unplaced, told.get(key))
    return dict(sorted(boxes.items()))


def _box_at(tree: PowerTree, place: Spot, length: int) -> Upgrade | None:
    """A place counts the boxes of its row, unless the row has a tick for every square."""
    row = [box for spot, box in tree.boxes.items() if spot[0] == place[0]]
    if length > len(row):
        return tree.boxes.get(place)
    return row[place[1]]


def _named(box: Upgrade, told: Element | None) -> Upgrade:
    if told is None:
        return box
    values = heading(told)
    return box.but(name=values["name"], text=values["text"] or box.text)
