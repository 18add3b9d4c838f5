"""A stored combatant joined with its profile, and what can be worked out from the two."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gmtool.core.messages import Message, msg
from gmtool.core.names import resolve
from gmtool.core.records import Entry
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat.combatants import Combatant, Helm, WeaponState
from gmtool.systems.narrative.rules.combat.social.talk import Stance, TalkRules
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles import minions
from gmtool.systems.narrative.rules.profiles.critical_table import Peril
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule, of_injuries, of_statuses
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.profiles import Profile, unarmed
from gmtool.systems.narrative.rules.profiles.prose.gear_text import count_carried
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Do, Takes, When
from gmtool.systems.narrative.rules.vehicles.parts import Mount, Role
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle


@dataclass(frozen=True)
class ResolvedCombatant:
    """A stored `Combatant` joined with its profile. It is never stored itself."""

    combatant: Combatant
    profile: Profile
    craft: "ResolvedCombatant | None" = field(default=None, compare=False)
    """The vehicle that it is aboard, as that was when this was read from the fight."""
    talk: TalkRules | None = None
    """The rules of talk, while it is in a social encounter."""

    rule_set: str = field(default="", compare=False)
    """That of its fight, once it is in one."""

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

    @cached_property
    def is_vehicle(self) -> bool:
        return isinstance(self.profile, Vehicle)

    @property
    def vehicle(self) -> Vehicle:
        assert isinstance(self.profile, Vehicle)
        return self.profile

    @property
    def helm(self) -> Helm:
        return self.combatant.helm or Helm()

    @property
    def size(self) -> int:
        if self.craft and self.craft.profile.is_minion and self._goes_down_too:
            return self.craft.size
        return self.combatant.size if self.profile.is_minion else 1

    @property
    def wound_threshold(self) -> int:
        """The wound threshold or, for minions, that of the whole group."""
        return self.own_threshold * self.size

    @property
    def own_threshold(self) -> int:
        """The wound threshold of one, as its statuses leave it."""
        return self._with_statuses(Derived.WOUNDS, self.profile.thresholds[0])

    @property
    def strain_threshold(self) -> int:
        """Its strain threshold as its statuses leave it, or 0 if it has none."""
        usual = self.profile.thresholds[1]
        return self._with_statuses(Derived.STRAIN, usual) if usual is not None else 0

    def _with_statuses(self, figure: Derived, usual: int) -> int:
        for status in self.combatant.effects:
            for rule in status.rules or ():
                raises = (effect for effect in rule.effects(Do.FIGURE) if effect.of == figure)
                usual += sum(effect.amount for effect in raises)
        return max(1, usual) if self.combatant.effects else usual

    @cached_property
    def standing(self) -> int:
        """How many minions are left; 1 or 0 for anyone else."""
        profile, track = self.profile, self.strain_track
        if (track and track[0] > track[1]) or profile.is_dead:
            return 0
        standing = minions.standing(self.size, self.own_threshold, profile.wounds)
        return (
            min(standing, self.craft.standing) if self.craft and self._goes_down_too else standing
        )

    def wounds_leaving(self, standing: int) -> int:
        """The fewest wounds with which only so many of it stand."""
        fallen = self.size - standing
        return fallen * self.own_threshold + 1 if fallen else 0

    @property
    def wounds_with_losses(self) -> int:
        """Its wounds, raised to account for those who were lost with their craft."""
        if self.craft is None or not self._goes_down_too:
            return self.profile.wounds
        return max(self.profile.wounds, self.wounds_leaving(min(self.size, self.craft.standing)))

    @property
    def _goes_down_too(self) -> bool:
        """Whether it came with its vehicle, and that is one of a group or has been destroyed."""
        craft = self.craft.profile if self.craft and self.came_with_its_craft else None
        return craft is not None and (craft.is_minion or craft.is_dead)

    @property
    def came_with_its_craft(self) -> bool:
        return self.combatant.berth is not None and self.combatant.berth.is_its_own

    @property
    def strain_track(self) -> tuple[int, int] | None:
        """Its strain and its threshold. In talk, a minion group or a rival has a track too."""
        if self.profile.thresholds[1] is not None:
            return self.profile.strain, self.strain_threshold
        return (self.combatant.swayed, self.wound_threshold) if self.talk else None

    @property
    def strain(self) -> int:
        return track[0] if (track := self.strain_track) else 0

    @property
    def stance(self) -> Stance | None:
        """How far it has given way in a social encounter, which only words make it do."""
        if self.talk is None or self.strain_track is None:
            return None

        strain, threshold = self.strain_track
        swayed = min(strain, self.combatant.swayed)
        if swayed > threshold:
            return Stance.YIELDS
        is_open = self.talk.deals_strain and not self.is_down
        return Stance.COMPROMISES if is_open and 2 * swayed > threshold else None

    @property
    def downfall(self) -> Message:
        """The word for it once it is down."""
        if not self.is_vehicle:
            return msg("dead") if self.profile.is_dead else msg("down")
        return msg("destroyed") if self.is_destroyed else msg("disabled")

    @property
    def is_destroyed(self) -> bool:
        """Whether it is a vehicle beyond repair, as any of a group that is down is."""
        return self.is_vehicle and self.is_down and (self.profile.is_dead or self.profile.is_minion)

    def soak_against(self, *, ranged: bool) -> int:
        """Its soak or armour. In Genesys, a vehicle over its system strain threshold has none."""
        is_bare = (
            self.is_vehicle and self.vehicle.is_overstrained and not is_star_wars(self.rule_set)
        )
        return 0 if is_bare else self.profile.soak_against(ranged=ranged)

    @property
    def is_down(self) -> bool:
        return self.standing == 0

    @cached_property
    def is_out(self) -> bool:
        return self.is_down or self.combatant.fled

    @property
    def is_a_target(self) -> bool:
        """Whether there is a point in attacking it. A disabled vehicle is one until destroyed."""
        is_afloat = self.is_vehicle and not (self.profile.is_dead or self.profile.is_minion)
        return not self.combatant.fled and (is_afloat or not self.is_down)

    @property
    def next_falls_at(self) -> int:
        return minions.next_falls_at(self.size, self.own_threshold, self.profile.wounds)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """Its vehicle's weapons, then its own with the equipped first, and then bare hands."""
        usable = (weapon for weapon in self.profile.weapons if not weapon.name_only)
        known = tuple(sorted(usable, key=lambda weapon: list(Carry).index(weapon.carry)))
        has_own = any(weapon.is_unarmed for weapon in known)
        return (*self._mounts, *known, *([] if has_own else [unarmed()]))

    @property
    def _mounts(self) -> list[Mount]:
        """A pilot reaches for the fixed guns first, and anybody else for the turrets."""
        berth = self.combatant.berth
        if self.craft is None or berth is None:
            return []
        mounts = (mount for mount in self.craft.vehicle.weapons if not mount.name_only)
        return sorted(mounts, key=lambda mount: mount.is_turret == (berth.role is Role.PILOT))

    def bearer_of(self, weapon: Weapon) -> "ResolvedCombatant":
        """Who keeps a weapon's ammunition and damage: itself, or its vehicle."""
        return self.craft if self.craft and isinstance(weapon, Mount) else self

    def weapon(self, query: str | int) -> Weapon:
        """Finds a weapon by its name, or by its index in `weapons`."""
        weapons = self.weapons
        places = [Entry(str(index), weapon.name, {}) for index, weapon in enumerate(weapons)]
        return weapons[int(resolve(str(query), places, msg("Weapons")).id)]

    def state_of(self, weapon: Weapon) -> WeaponState:
        return self.combatant.weapons.get(weapon.handle) or WeaponState()

    def left_of(self, weapon: Weapon) -> int:
        """How many it has of a weapon. Minions pool what they throw, and the throwers fall last."""
        if self.craft and isinstance(weapon, Mount):
            return weapon.count
        each = count_carried(self.profile, weapon)
        if not weapon.is_thrown_once:
            return each
        return max(0, each * max(1, self.standing) - self.state_of(weapon).shots)

    def pool(self, skill_id: str) -> Pool:
        return self.profile.pool(skill_id, self.standing)

    def weapon_pool(self, weapon: Weapon) -> Pool:
        return self.profile.weapon_pool(weapon, self.standing)

    def effect(self, kind: str) -> StatusEffect | None:
        return next((effect for effect in self.combatant.effects if effect.kind == kind), None)

    def rules(self, when: When) -> list[HeldRule]:
        """The rules of its statuses, injuries, talents and equipment that have one trigger."""
        others = (*of_statuses(self.combatant.effects), *of_injuries(self.profile.injuries))
        return [
            *(held for held in others if held.rule.when is when),
            *self.profile.rule_book.at(when),
        ]

    def is_barred(self, ban: Ban) -> bool:
        effects = self.combatant.effects
        return self.profile.is_barred(ban) or any(ban in effect.traits.bans for effect in effects)

    def is_in_peril(self, peril: Peril) -> bool:
        return any(injury.entry.peril is peril for injury in self.profile.injuries)

    def allowance(self, what: Takes) -> tuple[StatusEffect, Rule] | None:
        """The cheapest status that gives it a free action or manoeuvre, with the rule that does."""
        granted = (
            (status, rule)
            for status in self.combatant.effects
            for rule in status.traits.rules
            if any(effect.of == what for effect in rule.effects(Do.ALLOW))
        )
        return min(granted, key=lambda pair: pair[1].strain, default=None)

    def without_statuses(self, is_over: Callable[[StatusEffect], object]) -> "ResolvedCombatant":
        effects = self.combatant.effects
        kept = tuple(effect for effect in effects if not is_over(effect))
        return self if len(kept) == len(effects) else self.with_state(effects=kept)

    def with_profile(self, **changes: Any) -> "ResolvedCombatant":
        return ResolvedCombatant(
            self.combatant, self.profile.but(**changes), self.craft, self.talk, self.rule_set
        )

    def with_state(self, **changes: Any) -> "ResolvedCombatant":
        return ResolvedCombatant(
            self.combatant.but(**changes), self.profile, self.craft, self.talk, self.rule_set
        )

    def concealed(self, *, hidden: bool, with_its_craft: bool = False) -> "ResolvedCombatant":
        combatant = self.combatant.concealed(hidden=hidden, with_its_craft=with_its_craft)
        return replace(self, combatant=combatant)

    def with_helm(self, **changes: Any) -> "ResolvedCombatant":
        return self.with_state(helm=self.helm.but(**changes))

    def with_weapon(self, weapon: Weapon, **changes: Any) -> "ResolvedCombatant":
        changed = {weapon.handle: self.state_of(weapon).but(**changes)}
        return self.with_state(weapons=self.combatant.weapons | changed)

    def without(self, *kinds: str) -> "ResolvedCombatant":
        return self.without_statuses(lambda effect: effect.kind in kinds)
