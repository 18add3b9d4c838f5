"""Armour and gear, and what they weigh."""

from collections.abc import Iterable
from operator import not_

from pydantic import Field

from gmtool.systems.narrative.rules.profiles.perks import NO_PERKS, Feature
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Goods, Quality, SmallNumber

BASE_CAPACITY = 5
WORN_ARMOUR_RELIEF = 3


class Item(Feature, Goods):
    """A piece of armour or gear. Its perks count while it is equipped."""

    is_armour: bool = False
    soak: SmallNumber = 0
    defence: SmallNumber = 0
    qualities: tuple[Quality, ...] = Field(default=(), exclude_if=not_)

    @property
    def is_worn(self) -> bool:
        return self.is_armour and self.is_equipped


def weight(goods: Goods) -> int:
    if goods.carry is Carry.STORED:
        return 0
    is_worn = isinstance(goods, Item) and goods.is_worn
    relief = min(goods.encumbrance, WORN_ARMOUR_RELIEF) if is_worn else 0
    return goods.encumbrance * goods.count - relief


def best_armour(items: Iterable[Item]) -> Item | None:
    """The best armour being worn. Only one suit counts, however many are worn."""
    worn = (item for item in items if item.is_worn)
    return max(worn, key=lambda item: (item.soak, item.defence), default=None)


def ready_to_use(item: Item, held: Iterable[Item]) -> Item:
    """Equips a new item if it has perks or rules, or if it is armour and none is being worn."""
    is_useful = (
        best_armour(held) is None if item.is_armour else item.perks != NO_PERKS or item.rules
    )
    return item.but(carry=Carry.EQUIPPED) if is_useful else item
