"""The notes of what was looted, so that nothing is taken twice and a reset can take it back."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import ClassVar, Self, TypeVar

from gmtool.core.actions import Outcome, View
from gmtool.core.messages import msg, series
from gmtool.core.models import Model, Name
from gmtool.core.records import Record
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.holdings import (
    Holding,
    Thing,
    pieces_of,
    receiving,
    with_count,
)
from gmtool.systems.narrative.rules.characters.goods.money import Cause, sum_of_money
from gmtool.systems.narrative.rules.characters.goods.owners import Owner, Stash
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.trade.belongings import weapon_keys

SPOILS_ID = "spoils"

P = TypeVar("P", bound=Profile)


class Taking(Model):
    """A note that some of one belonging were taken from a foe."""

    encounter: str
    foe: str
    """The id of its combatant or, for a recurring adversary, of its record."""
    key: str
    count: int
    receiver: str
    weapon: Weapon | None = None
    item: Item | None = None
    struck_off: int = 0
    """How many of them were struck off the record of a recurring adversary."""

    @property
    def thing(self) -> Thing | None:
        return self.weapon or self.item

    def is_in(self, holding: Holding[Owner]) -> bool:
        """Whether a row has some of what was taken, even if it has since been fitted out."""
        if self.thing is None or holding.is_spare or not holding.count:
            return False
        fittings = {
            "attachments": holding.bare.attachments,
            "hard_points": holding.bare.hard_points,
        }
        return holding.holds(self.thing.but(**fittings))

    def of_only(self, count: int) -> Self:
        """The note of the last few of them."""
        return self.but(count=count, struck_off=max(0, self.struck_off - self.count + count))


class Spoils(Record):
    """All that has been looted. A campaign has one such record, which outlasts any reset."""

    kind: ClassVar[str] = "spoils"
    plural: ClassVar[str] = "spoils"
    title: ClassVar[str] = later("Loot")
    is_internal: ClassVar[bool] = True

    id: str = SPOILS_ID
    name: Name = SPOILS_ID
    takings: tuple[Taking, ...] = ()

    def taken_from(self, fight: ResolvedEncounter, foe: ResolvedCombatant) -> list[Taking]:
        """What was taken from a foe in this fight or, if it is recurring, in any."""
        if record_id := foe.combatant.record_id:
            return [taking for taking in self.takings if taking.foe == record_id]
        here = (fight.encounter.id, foe.id)
        return [taking for taking in self.takings if (taking.encounter, taking.foe) == here]


def spoils_of(view: View) -> Spoils:
    return view.get(Spoils, SPOILS_ID) or Spoils()


def recounted(profile: P, changes: Mapping[str, int]) -> P:
    """Changes the counts of its weapons, which are named by their keys."""
    pairs = zip(weapon_keys(profile), profile.weapons, strict=True)
    return profile.but(
        weapons=tuple(weapon.but(count=weapon.count + changes.get(key, 0)) for key, weapon in pairs)
    )


def following(spoils: Spoils, given: Holding[Owner], count: int, receiver: Owner) -> Spoils:
    """Notes who has loot that is handed over, so that a reset finds it. The latest goes first."""
    takings = []
    for taking in reversed(spoils.takings):
        is_given = taking.receiver == given.owner.id and taking.is_in(given)
        moved = min(count, taking.count) if is_given else 0
        kept, count = taking.of_only(taking.count - moved), count - moved

        struck_off = taking.struck_off - kept.struck_off
        takings += [taking.but(count=moved, struck_off=struck_off, receiver=receiver.id), kept]
    return spoils.but(takings=tuple(taking for taking in reversed(takings) if taking.count))


def with_loot_returned(view: View, encounter: Encounter, reset: Outcome) -> Outcome:
    """Adds to a reset the return of that fight's loot.

    What was sold, spent or used is not chased. It stays noted, and cannot be looted again.
    """
    spoils = spoils_of(view)
    if all(taking.encounter != encounter.id for taking in spoils.takings):
        return reset

    records, staying = {record.id: record for record in reset.put}, []
    for taking in spoils.takings:
        back = _return(view, records, taking) if taking.encounter == encounter.id else 0
        if back < taking.count:
            staying.append(taking.of_only(taking.count - back))

    gone = [
        with_count(taking.thing.name, taking.count)
        if taking.thing
        else sum_of_money(view.campaign, taking.count)
        for taking in staying
        if taking.encounter == encounter.id
    ]
    line = (
        msg(
            "The loot is taken back, but for what has since changed hands or been used: {what}.",
            what=series(gone),
        )
        if gone
        else msg("The loot is taken back.")
    )
    put = (*records.values(), spoils.but(takings=tuple(staying)))
    return replace(reset, put=put, log=(*reset.log, line))


def _return(view: View, records: dict[str, Record], taking: Taking) -> int:
    """Takes back as many as the receiver still has, in `records`, and returns that number."""
    key = taking.receiver
    owner = records.get(key) or view.get(Character, key) or view.get(Stash, key)
    if not isinstance(owner, Character | Stash):
        return 0

    if taking.thing is None:
        back = max(0, min(taking.count, owner.credits))
        reason = msg("Loot taken back by a reset")
        records[key] = owner.with_payment(-back, Cause.CORRECTION, reason)
        return back

    records[key], back = _without(owner, taking, taking.thing)
    foe = records.get(taking.foe) or view.get(Adversary, taking.foe)
    if isinstance(foe, Adversary) and taking.struck_off:
        records[foe.id] = recounted(foe, {taking.key: min(back, taking.struck_off)})
    return back


def _without(owner: Owner, taking: Taking, thing: Thing) -> tuple[Owner, int]:
    """Takes loot away, and says how many. Attachments that were put on it stay as spares."""
    back = 0
    while back < taking.count and (rows := list(filter(taking.is_in, pieces_of(owner)))):
        row = max(rows, key=lambda row: row.holds(thing))
        some = min(taking.count - back, row.count)
        spares = [
            held for held in row.bare.attachments if not any(map(held.is_called, thing.attachments))
        ]
        owner, back = reduce(receiving, spares * some, row.parting_with(some)), back + some
    return owner, back
