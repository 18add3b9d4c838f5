"""Finds the library's entry for a thing that somebody holds, or that a text names."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import TypeAlias

from gmtool.core.actions import View
from gmtool.core.records import Entry
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item, ready_to_use
from gmtool.systems.narrative.rules.characters.goods.holdings import Thing, receiving
from gmtool.systems.narrative.rules.characters.goods.owners import Owner
from gmtool.systems.narrative.rules.library.catalogue import with_its_twins
from gmtool.systems.narrative.rules.library.entries import ArmourEntry, GearEntry, WeaponEntry
from gmtool.systems.narrative.rules.profiles.prose.gear_text import plain_name
from gmtool.systems.narrative.rules.profiles.weapons import Weapon

Ware: TypeAlias = WeaponEntry | ArmourEntry | GearEntry

WARES: dict[str, type[Ware]] = {kind.kind: kind for kind in (WeaponEntry, ArmourEntry, GearEntry)}

_ASIDE = re.compile(r"\(.*")


def thing_from(ware: Ware) -> Thing:
    return ware.carried() if isinstance(ware, WeaponEntry) else ware.copied(Item)


class Wares:
    """The weapons, armour and gear of a campaign and its library, by key and by rough name."""

    def __init__(self, view: View) -> None:
        self._view = view

    def named(self, name: str, *kinds: type[Ware]) -> Ware | None:
        """The entry of this name or, failing that, the cheapest such as "Lamp (small)"."""
        return self._first((("name", plain_name(name)), ("sort", plain_name(name))), kinds)

    def of(self, thing: Thing) -> Ware | None:
        kind: type[Ware] = (
            WeaponEntry
            if isinstance(thing, Weapon)
            else ArmourEntry
            if thing.is_armour
            else GearEntry
        )
        return self._first([("key", thing.key)], [kind]) or self.named(thing.name, kind)

    def _first(self, marks: Iterable[tuple[str, str]], kinds: Sequence[type[Ware]]) -> Ware | None:
        for mark, kind in product(marks, kinds or WARES.values()):
            if mark[1] and (entry := self._index.get((kind, *mark))):
                return with_its_twins(self._view, self._view.find_anywhere(kind, entry.id))
        return None

    @cached_property
    def _index(self) -> dict[tuple[type[Ware], str, str], Entry]:
        index: dict[tuple[type[Ware], str, str], Entry] = {}
        for kind in WARES.values():
            in_both = set(self._view.twins_anywhere(kind).values())
            entries = sorted(
                self._view.search(kind, ""),
                key=lambda entry: (
                    entry.in_library,
                    entry.id not in in_both,
                    entry.summary["price"],
                ),
            )
            for entry in entries:
                index.setdefault((kind, "key", entry.summary["key"]), entry)
                index.setdefault((kind, "name", plain_name(entry.name)), entry)
                index.setdefault((kind, "sort", plain_name(_ASIDE.sub("", entry.name))), entry)
        return index


def bought(owner: Owner, ware: Ware, count: int) -> Owner:
    """Gives a owner some of a library's goods. A character equips what it needs."""
    thing = thing_from(ware).but(count=count)
    if isinstance(thing, Item) and isinstance(owner, Character):
        thing = ready_to_use(thing, owner.items)
    return receiving(owner, thing)
