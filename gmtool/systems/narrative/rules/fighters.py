"""A combatant together with its profile. Whether it is down is never stored, only worked out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.names import resolve, slug
from gmtool.core.records import Entry
from gmtool.systems.narrative.rules import minions
from gmtool.systems.narrative.rules.characters import Character
from gmtool.systems.narrative.rules.combatants import Combatant, WeaponState
from gmtool.systems.narrative.rules.effects import Effect, Flag
from gmtool.systems.narrative.rules.pools import Pool
from gmtool.systems.narrative.rules.profiles import Profile, unarmed
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.terms import spellings
from gmtool.systems.narrative.rules.weapons import Carry, Weapon


@dataclass(frozen=True)
class Fighter:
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
    def is_character(self) -> bool:
        return isinstance(self.profile, Character)

    @property
    def size(self) -> int:
        return self.combatant.size if self.profile.is_minion else 1

    @property
    def wound_threshold(self) -> int:
        """Of the whole group, for minions."""
        return self.profile.wound_threshold * self.size

    @cached_property
    def standing(self) -> int:
        """How many minions are left; 1 or 0 for anyone else."""
        profile = self.profile
        is_spent = profile.tracks_strain and profile.strain > (profile.strain_threshold or 0)
        if is_spent or profile.is_dead:
            return 0
        return minions.standing(self.size, profile.wound_threshold, profile.wounds)

    @property
    def is_down(self) -> bool:
        return self.standing == 0

    @cached_property
    def is_out(self) -> bool:
        return self.is_down or self.combatant.fled

    @property
    def next_falls_at(self) -> int:
        return minions.next_falls_at(self.size, self.profile.wound_threshold, self.profile.wounds)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """Those with figures, the readiest first. Then bare hands, unless it has its own kind."""
        usable = (one for one in self.profile.weapons if not one.name_only)
        known = tuple(sorted(usable, key=lambda one: list(Carry).index(one.carry)))
        has_own = any(slug(one.name) in spellings("weapon") for one in known)
        return known if has_own else (*known, unarmed())

    def weapon(self, query: str | int) -> Weapon:
        """By its name, or by its place in `weapons`."""
        weapons = self.weapons
        places = [Entry(str(index), one.name, {}) for index, one in enumerate(weapons)]
        return weapons[int(resolve(str(query), places, msg("Weapons")).id)]

    def state_of(self, weapon: Weapon) -> WeaponState:
        return self.combatant.weapons.get(weapon.name) or WeaponState()

    def pool(self, skill_id: str) -> Pool:
        return self.profile.pool(skill_id, self.standing)

    def weapon_pool(self, weapon: Weapon) -> Pool:
        return self.profile.weapon_pool(weapon, self.standing)

    def effect(self, kind: str) -> Effect | None:
        return next((one for one in self.combatant.effects if one.kind == kind), None)

    def is_under(self, flag: Flag) -> bool:
        """Whether any effect, or any injury that still tells, brings this rule."""
        injuries = (one.entry for one in self.profile.injuries if not one.eased)
        return any(
            flag in one.flags
            for one in (*injuries, *(one.traits for one in self.combatant.effects))
        )

    def with_profile(self, **changes: Any) -> "Fighter":
        return Fighter(self.combatant, self.profile.but(**changes))

    def with_state(self, **changes: Any) -> "Fighter":
        return Fighter(self.combatant.but(**changes), self.profile)

    def with_weapon(self, weapon: Weapon, **changes: Any) -> "Fighter":
        changed = {weapon.name: self.state_of(weapon).but(**changes)}
        return self.with_state(weapons=self.combatant.weapons | changed)

    def without(self, *kinds: str) -> "Fighter":
        return self.with_state(
            effects=tuple(one for one in self.combatant.effects if one.kind not in kinds)
        )
