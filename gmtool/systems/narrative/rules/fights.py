"""An encounter together with the profiles that it refers to: what the rules of a fight work on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gmtool.core.actions import Outcome, View
from gmtool.core.messages import Message, msg
from gmtool.core.names import resolve
from gmtool.core.records import Entry
from gmtool.systems.narrative.rules import minions
from gmtool.systems.narrative.rules.encounters import Combatant, Encounter, Side
from gmtool.systems.narrative.rules.options import Options, options_of
from gmtool.systems.narrative.rules.pools import Pool
from gmtool.systems.narrative.rules.profiles import Adversary, Character, Profile, unarmed
from gmtool.systems.narrative.rules.weapons import Weapon


@dataclass(frozen=True)
class Fighter:
    """A combatant with its profile. Whether it is down is never stored, only worked out."""

    combatant: Combatant
    profile: Profile

    @property
    def id(self) -> str:
        return self.combatant.id

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def side(self) -> Side:
        return self.combatant.side

    @property
    def size(self) -> int:
        return self.combatant.size if self.profile.is_minion else 1

    @property
    def wound_threshold(self) -> int:
        """Of the whole group, for minions."""
        return self.profile.wound_threshold * self.size

    @property
    def standing(self) -> int:
        """How many minions are left; 1 or 0 for anyone else."""
        profile = self.profile
        if profile.tracks_strain and profile.strain > (profile.strain_threshold or 0):
            return 0
        return minions.standing(self.size, profile.wound_threshold, profile.wounds)

    @property
    def is_down(self) -> bool:
        return self.standing == 0

    @property
    def next_falls_at(self) -> int:
        return minions.next_falls_at(self.size, self.profile.wound_threshold, self.profile.wounds)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """Those whose figures are known, then its bare hands."""
        return (*(one for one in self.profile.weapons if not one.name_only), unarmed())

    def weapon(self, query: str | int) -> Weapon:
        """By its name, or by its place in `weapons`."""
        weapons = self.weapons
        places = [Entry(str(index), one.name, {}) for index, one in enumerate(weapons)]
        return weapons[int(resolve(str(query), places, msg("Weapons")).id)]

    def pool(self, skill_id: str) -> Pool:
        return self.profile.pool(skill_id, self.standing)

    def weapon_pool(self, weapon: Weapon) -> Pool:
        return self.profile.weapon_pool(weapon, self.standing)

    def with_profile(self, **changes: Any) -> "Fighter":
        return Fighter(self.combatant, self.profile.but(**changes))

    def with_state(self, **changes: Any) -> "Fighter":
        return Fighter(self.combatant.but(**changes), self.profile)


@dataclass(frozen=True)
class Fight:
    encounter: Encounter
    referenced: Mapping[str, Profile]
    options: Options

    @classmethod
    def of(cls, view: View, encounter: Encounter) -> "Fight":
        ids = (one.record_id for one in encounter.combatants if one.record_id)
        found = (view.get(Character, key) or view.get(Adversary, key) for key in ids)
        referenced = {profile.id: profile for profile in found if profile is not None}
        return cls(encounter, referenced, options_of(view.campaign))

    @classmethod
    def named(cls, view: View, query: str) -> "Fight":
        return cls.of(view, view.find(Encounter, query))

    @cached_property
    def fighters(self) -> tuple[Fighter, ...]:
        combatants = self.encounter.combatants
        profiles = (one.adversary or self.referenced.get(one.record_id or "") for one in combatants)
        pairs = zip(combatants, profiles, strict=True)
        return tuple(Fighter(combatant, profile) for combatant, profile in pairs if profile)

    @property
    def acting(self) -> Fighter | None:
        slot = self.encounter.slot
        return self.get(slot.claimed_by) if slot else None

    def get(self, combatant_id: str | None) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == combatant_id), None)

    def find(self, query: str) -> Fighter:
        return resolve(query, self.fighters, msg("combatants"))

    def on(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side is side]

    def with_encounter(self, **changes: Any) -> "Fight":
        return replace(self, encounter=self.encounter.but(**changes))

    def with_fighters(self, *fighters: Fighter) -> "Fight":
        """Puts changed fighters back in their places, and adds new ones at the end."""
        combatants = {one.id: one for one in self.encounter.combatants}
        referenced = dict(self.referenced)
        for fighter in fighters:
            if fighter.combatant.record_id:
                combatants[fighter.id] = fighter.combatant
                referenced[fighter.combatant.record_id] = fighter.profile
            else:
                combatants[fighter.id] = fighter.combatant.but(adversary=fighter.profile)

        encounter = self.encounter.but(combatants=tuple(combatants.values()))
        return Fight(encounter, referenced, self.options)

    def with_nobody_having_acted(self) -> "Fight":
        return self.with_fighters(*(one.with_state(acted=False) for one in self.fighters))

    def outcome(self, label: Message, *log: Message, **result: Any) -> Outcome:
        """Stores the fight as it now stands."""
        records = (self.encounter, *self.referenced.values())
        return Outcome(label, put=records, log=log, result={"id": self.encounter.id, **result})
