"""What a vehicle changes about an attack, as the weapon's bearer or as the target."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from gmtool.core.messages import Message, msg
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import (
    MELEE_DIFFICULTY,
    silhouette_parts,
)
from gmtool.systems.narrative.rules.combat.uses.facts import is_a_droid, situation_of, uses_of
from gmtool.systems.narrative.rules.combat.vehicles import shields
from gmtool.systems.narrative.rules.combat.vehicles.crews import pilot_of
from gmtool.systems.narrative.rules.combat.vehicles.piloting import by_its_pilot
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.checks import Part
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule, Holder
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.rule_uses import (
    RuleUse,
    Wishes,
    bought,
    come_up,
    in_use,
)
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.profiles.skills import AttackStyle
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do, Limit, Per, When, Whom
from gmtool.systems.narrative.rules.vehicles.parts import Arc, Mount

SQUADRON, CONCENTRATED = "vehicle:squadron", "vehicle:concentrated"
_BRACE = "brace"
SMALLEST_CAPITAL_SHIP, FASTEST_FOR_A_BARRAGE = 5, 3


@dataclass(frozen=True)
class Gunnery:
    """An attack with a vehicle's weapon, or on a vehicle, or both."""

    fight: ResolvedEncounter
    actor: ResolvedCombatant
    weapon: Weapon
    target: ResolvedCombatant
    stated_zone: Arc | None = None

    @property
    def craft(self) -> ResolvedCombatant | None:
        """The vehicle whose weapon is fired."""
        return self.actor.craft if isinstance(self.weapon, Mount) else None

    @property
    def is_planetary(self) -> bool:
        return isinstance(self.weapon, Mount) and not self.weapon.is_personal

    @property
    def ignores_the_range(self) -> bool:
        """In Star Wars, everybody on foot is within a vehicle's close range."""
        is_on_foot = not self.target.is_vehicle and self.target.craft is None
        return self.is_planetary and is_on_foot and is_star_wars(self.fight.rule_set)

    @property
    def _is_an_ion_gun(self) -> bool:
        return self.craft is not None and self.weapon.rating("ion") > 0

    @property
    def has_the_advantage(self) -> bool:
        return is_tailing(self.craft, self.target)

    @cached_property
    def zone(self) -> Arc:
        """The zone that is hit: the defender's best, or with the advantage its worst.

        A large vehicle does not choose, and is hit from ahead unless the GM says otherwise.
        """
        if not self.target.is_vehicle:
            return Arc.FORE
        values = shields.defences(self.fight, self.target)
        if self.stated_zone and self.stated_zone in values:
            return self.stated_zone
        if self.has_the_advantage:
            return min(values, key=values.__getitem__)
        return max(values, key=values.__getitem__) if len(values) <= 2 else Arc.FORE

    def difficulty_parts(self, distance: Range) -> list[Part]:
        """A planetary weapon's difficulty: by silhouettes in Star Wars, and by range in Genesys."""
        own = self.craft.vehicle.silhouette if self.craft else 1
        other = self._target_silhouette
        if is_star_wars(self.fight.rule_set):
            larger_by = own - other
            level = 1 if larger_by <= -2 else 2 if larger_by <= 1 else min(larger_by + 1, 5)
            reason = msg("Silhouette {own} against {other}", own=own, other=other)
            return [Part("range", reason, Modifier.DIFFICULTY, level)]

        reason, level = msg("Range: {range}", range=distance.label), max(1, distance.band)
        if self.weapon.style is AttackStyle.MELEE:
            reason, level = msg("Melee attack"), MELEE_DIFFICULTY
        return [Part("range", reason, Modifier.DIFFICULTY, level), *silhouette_parts(own, other)]

    def target_parts(self) -> Iterator[Part]:
        """The dice of a vehicle that is attacked, and of the advantage."""
        fight, target, craft = self.fight, self.target, self.craft
        if not target.is_vehicle:
            return

        if value := shields.defence_in(fight, target, self.zone):
            reason = msg("Target’s defence")
            if is_star_wars(fight.rule_set):
                reason = msg("Target’s defence: {zone}", zone=self.zone.label)
            yield Part("zone", reason, Modifier.SETBACK, value)

        harder = Modifier.UPGRADE_DIFFICULTY
        if not is_star_wars(fight.rule_set):
            if self.has_the_advantage:
                yield Part("advantage", msg("Has the advantage"), Modifier.UPGRADE, 2)
            if craft and is_tailing(target, craft):
                yield Part("advantage", msg("Target has the advantage"), harder, 2)
            if target.helm.speed >= 5:
                yield Part("fast", msg("Target’s speed"), harder, 1)

        spoofing = target.effect("spoofing") if self.weapon.rating("guided") else None
        for status in filter(None, (spoofing, self.barrage)):
            yield Part(
                status.kind, msg("Target: {rule}", rule=status.traits.name), harder, status.amount
            )

    @property
    def barrage(self) -> StatusEffect | None:
        """The target's blanket barrage, if the attacker is small enough to be caught in it."""
        is_small = self.craft is not None and self.craft.vehicle.silhouette < SMALLEST_CAPITAL_SHIP
        return self.target.effect("barrage") if is_small else None

    def before_the_roll(
        self, roll: Situation, uses: list[RuleUse], wishes: Wishes
    ) -> list[RuleUse]:
        """Adds the rules of the attacker's vehicle, and the Adversary of the target's pilot."""
        fight, uses = self.fight, list(uses)
        if self.craft:
            uses += uses_of(
                situation_of(fight, self.craft, self.target, of=roll), When.ROLL, wishes
            )
        if (pilot := pilot_of(fight, self.target)) and not pilot.is_out:
            theirs = uses_of(situation_of(fight, pilot, self.actor, of=roll), When.TARGETED, wishes)
            uses += (use for use in theirs if use.held.known_as == "adversary")

        if not (self.has_the_advantage and is_star_wars(fight.rule_set)):
            return uses
        sides = filter(None, (self.craft, self.target))
        evasions = {status.id for craft in sides if (status := craft.effect("evading"))}
        return [use for use in uses if use.held.source not in evasions]

    def on_a_hit(self) -> Iterator[HeldRule]:
        """The offer of a concentrated barrage, between capital ships."""
        craft, guns = self.craft, self.weapon.count
        sizes = (craft.vehicle.silhouette if craft else 0, self.target.profile.target_silhouette)
        is_steady = craft is not None and craft.helm.speed <= FASTEST_FOR_A_BARRAGE
        if min(sizes) >= SMALLEST_CAPITAL_SHIP and is_steady and guns > 1:
            rule = Rule(when=When.HIT, advantage=1, do=(Effect(what=Do.DAMAGE, amount=guns),))
            yield HeldRule(rule, CONCENTRATED, CONCENTRATED, msg("Concentrated barrage"))

    def works_on_it(self, use: RuleUse) -> bool:
        """Whether a rule of a hit means anything to the target, which may be a vehicle."""
        if not self.target.is_vehicle or use.held.holder is Holder.STATUS:
            return True
        if use.rule.effects(Do.BLAST):
            return self.is_planetary and self.target.size > 1
        if use.rule.effects(Do.SUNDER, Do.AS_STRAIN):
            return False
        on_it = (effect for effect in use.rule.do if effect.whom is Whom.TARGET)
        return all(effect.of == "tractored" for effect in on_it)

    def reactions(self, roll: Situation, wishes: Wishes) -> list[RuleUse]:
        """What a vehicle can do about a hit: brace against it, or pass it to its squadron."""
        target, rules = self.target, list[HeldRule]()
        if braced := target.effect("braced"):
            point = 1 if self.is_planetary else harm.PLANETARY
            rules += _bracing(
                target, braced, point, has_a_critical=bool(wishes.get(bought("critical")))
            )
        if squadron_of(self.fight, target):
            passing = Effect(what=Do.DAMAGE, amount=-1, per=Per.HIT)
            rule = Rule(when=When.STRUCK, optional=True, do=(passing,))
            rules.append(HeldRule(rule, SQUADRON, SQUADRON, msg("One of its squadron takes it")))

        situation = situation_of(self.fight, target, self.actor, of=roll)
        return come_up(situation, rules, wishes, owner=target.id)

    def scaled(self, hit: harm.Hit, victim: ResolvedCombatant) -> harm.Hit:
        """A hit as it lands on a person or on a vehicle."""
        if not victim.is_vehicle:
            more = (harm.PLANETARY - 1) * hit.damage * self.is_planetary
            hit = replace(hit, as_strain=hit.as_strain or self._is_an_ion_gun)
            return hit.plus(harm.Share(msg("Planetary scale"), more))

        return replace(
            hit,
            is_personal=not self.is_planetary,
            as_strain=self.weapon.rating("ion") > 0,
        )

    def objections(self) -> Iterator[Message]:
        craft, weapon = self.craft, self.weapon
        if craft is None:
            return
        if self._is_an_ion_gun and not (self.target.is_vehicle or is_a_droid(self.target.profile)):
            yield msg("{weapon} harms only vehicles and droids.", weapon=weapon.name)
        if craft.id == self.target.id:
            yield msg("{name} is both attacker and target.", name=craft.name)
        if craft.is_out:
            yield msg("{name} is disabled, and cannot fire.", name=craft.name)
        elif craft.vehicle.is_limping:
            yield msg("{name} is limping, and cannot fire.", name=craft.name)
        elif not craft.vehicle.working(weapon):
            yield msg("A critical hit has put {weapon} out of action.", weapon=weapon.name)
        elif not unfired(craft, weapon):
            yield msg("{weapon} has already fired this round.", weapon=weapon.name)

    def fired(self, fight: ResolvedEncounter, *, all_guns: bool) -> ResolvedEncounter:
        """Notes the shot, and the zone that it was aimed at."""
        if self.target.is_vehicle:
            fight = fight.with_fighters(fight.now(self.target).with_helm(struck=self.zone))
        if self.craft is None or not fight.is_running:
            return fight
        count = self.weapon.count if all_guns else self.guns
        return fight.with_fighters(with_shots(fight.now(self.craft), self.weapon, count))

    @property
    def guns(self) -> int:
        """How many of the mount's weapons the shot uses. A gun crew fires its whole battery."""
        is_a_battery = self.actor.size > 1 and not (self.craft and self.craft.profile.is_minion)
        return self.weapon.count if is_a_battery else 1

    @property
    def _target_silhouette(self) -> int:
        change = by_its_pilot(self.fight, self.target, Derived.VEHICLE_SILHOUETTE)
        return max(0, self.target.profile.target_silhouette + change)


def may_pair(*weapons: Weapon) -> bool:
    """Whether weapons can be used one in each hand, as none of a vehicle's can."""
    return not any(isinstance(weapon, Mount) for weapon in weapons)


def overbraced(craft: ResolvedCombatant, uses: Iterable[RuleUse]) -> Iterator[Message]:
    """Objects if bracing against a hit and against its critical together cost too much."""
    braces = [use for use in in_use(uses) if use.held.source == _BRACE and use.owner == craft.id]
    if len(braces) > 1 and sum(use.strain for use in braces) > braces[0].most:
        yield msg("{rule} allows {most} at most.", rule=braces[0].held.label, most=braces[0].most)


def _bracing(
    craft: ResolvedCombatant, braced: StatusEffect, point: int, *, has_a_critical: bool
) -> Iterator[HeldRule]:
    """The two uses of a brace, once a round. That against a critical is free if none comes."""
    for key, what, amount in (("soak", Do.DAMAGE, -point), ("critical", Do.CRITICAL, -10)):
        effect = Effect(what=what, amount=amount, per=Per.CHOSEN)
        most = max(1, craft.vehicle.silhouette)
        rule = Rule(when=When.STRUCK, optional=True, most=most, do=(effect,))
        if what is Do.DAMAGE or has_a_critical:
            rule = rule.but(strain=1, limit=Limit.ROUND)
        yield HeldRule(rule, f"{_BRACE}:{key}", _BRACE, braced.traits.name)


def is_tailing(craft: ResolvedCombatant | None, other: ResolvedCombatant) -> bool:
    advantage = craft.helm.advantage if craft else None
    return advantage is not None and advantage.over == other.id


def squadron_of(fight: ResolvedEncounter, craft: ResolvedCombatant) -> ResolvedCombatant | None:
    led = fight.get(craft.helm.leads)
    return led if led and led.side is craft.side and not (led.is_out or craft.is_out) else None


def unfired(craft: ResolvedCombatant, mount: Weapon) -> int:
    return max(0, craft.vehicle.working(mount) - craft.helm.fired.get(mount.handle, 0))


def with_shots(craft: ResolvedCombatant, mount: Weapon, count: int) -> ResolvedCombatant:
    fired = craft.helm.fired
    return craft.with_helm(fired=fired | {mount.handle: fired.get(mount.handle, 0) + count})
