"""What can be taken from the fallen, and taking it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg
from gmtool.core.records import Record
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.holdings import (
    Thing,
    as_handed_over,
    receiving,
)
from gmtool.systems.narrative.rules.characters.goods.money import Cause, money_name
from gmtool.systems.narrative.rules.characters.goods.owners import Owner
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER, MOST_CREDITS, Weapon
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.trade.belongings import (
    MONEY,
    Belonging,
    belongings,
    weapon_keys,
)
from gmtool.systems.narrative.rules.trade.spoils import Taking, recounted, spoils_of
from gmtool.systems.narrative.rules.trade.wares import Wares


@dataclass(frozen=True)
class Lot:
    """What is left of one belonging of a foe, or of all the fallen of a group."""

    foe: ResolvedCombatant
    belonging: Belonging
    left: int

    @property
    def id(self) -> str:
        return f"{self.foe.id} {self.belonging.key}"

    @property
    def thing(self) -> Thing | None:
        return self.belonging.thing

    @property
    def name(self) -> str:
        return self.thing.name if self.thing else MONEY


def fallen(foe: ResolvedCombatant) -> int:
    return foe.size - foe.standing


def defeated(fight: ResolvedEncounter) -> list[ResolvedCombatant]:
    """The adversaries among the foes who are down, and the groups of which some are."""
    return [foe for foe in fight.on(Side.FOES) if fallen(foe) and not foe.is_character]


def lots_of(view: View, fight: ResolvedEncounter, foes: Iterable[ResolvedCombatant]) -> list[Lot]:
    """What can still be taken from the fallen. With none fallen, it is what all of them have."""
    wares, money, spoils = Wares(view), money_name(view.campaign), spoils_of(view)
    lots = []
    for foe in foes:
        takings = spoils.taken_from(fight, foe)
        stored = foe.combatant.adversary or view.get(Adversary, foe.profile.id) or foe.profile
        profile = recounted(stored, _struck_off(takings))
        weapons = dict(zip(weapon_keys(profile), profile.weapons, strict=True))
        searched = fallen(foe) or foe.size

        for belonging in _cargo(foe) if foe.is_vehicle else belongings(profile, wares, money):
            weapon = weapons.get(belonging.key)
            thrown = foe.state_of(weapon).shots if weapon and weapon.is_thrown_once else 0
            # Those who still stand are the ones who threw, as in `ResolvedCombatant.left_of`.
            thrown = max(0, thrown - belonging.count * (foe.size - searched))
            taken = sum(taking.count for taking in takings if taking.key == belonging.key)
            left = belonging.count * searched - taken - thrown
            if left > 0:
                lots.append(
                    Lot(
                        foe,
                        belonging,
                        min(left, HIGHEST_NUMBER if belonging.thing else MOST_CREDITS),
                    )
                )
    return lots


def _cargo(craft: ResolvedCombatant) -> list[Belonging]:
    """What a wreck carries. Its guns stay on it, and an owned vehicle is unloaded, not looted."""
    things: tuple[Thing, ...] = (*craft.vehicle.items, *craft.vehicle.crated)
    return [
        Belonging(f"cargo:{place}", thing.count, as_handed_over(thing, 1))
        for place, thing in enumerate(() if craft.combatant.record_id else things)
    ]


def _struck_off(takings: Iterable[Taking]) -> Counter[str]:
    counts = Counter[str]()
    for taking in takings:
        counts[taking.key] += taking.struck_off
    return counts


def _known_as(foe: ResolvedCombatant) -> Argument:
    """A foe's name for a ledger, which its player may be sent."""
    return msg("a foe") if foe.combatant.hidden else foe.combatant.alias.strip() or foe.name


def looted(
    view: View, fight: ResolvedEncounter, receiver: Owner, wanted: Iterable[tuple[Lot, int]]
) -> tuple[Record, ...]:
    """The records that change when some of each lot go to a receiver."""
    spoils, owners = spoils_of(view), dict[str, Adversary]()
    for lot, count in wanted:
        key, thing, struck_off = lot.belonging.key, lot.thing, 0
        if thing is None:
            receiver = receiver.with_payment(count, Cause.LOOT, _known_as(lot.foe))
        else:
            receiver = receiving(receiver, thing.but(count=count))

        record_id = lot.foe.combatant.record_id or ""
        if owner := owners.get(record_id) or view.get(Adversary, record_id):
            held = dict(zip(weapon_keys(owner), owner.weapons, strict=True))
            struck_off = min(count, held[key].count) if key in held else 0
            owners[owner.id] = recounted(owner, {key: -struck_off})

        taking = Taking(
            encounter=fight.encounter.id,
            foe=record_id or lot.foe.id,
            key=key,
            count=count,
            receiver=receiver.id,
            weapon=thing if isinstance(thing, Weapon) else None,
            item=thing if isinstance(thing, Item) else None,
            struck_off=struck_off,
        )
        spoils = spoils.but(takings=(*spoils.takings, taking))
    return (receiver, spoils, *owners.values())
