"""An attack: its pool, and the damage of a result."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from gmtool.core.messages import Message, msg
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.applied_effects import passed_parts
from gmtool.systems.narrative.rules.combat.health import critical_injuries, harm
from gmtool.systems.narrative.rules.combat.ranges import place_of
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls import (
    attack_objections,
    attack_pools,
    hits,
)
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.uses.consequences import Occasion
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of, uses_of
from gmtool.systems.narrative.rules.combat.vehicles.crews import are_shipmates
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import Gunnery
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Modifier, Pool
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.checks import Part, rule_parts, wielded
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.held_rules import of_qualities, of_weapon
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, bought, come_up, in_use
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.profiles.weapons import Quality, Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.vocabulary import Do, Need, Per, When
from gmtool.systems.narrative.rules.vehicles.parts import Arc, Mount

SECOND = "second"
"""The key of the offer that lands the second weapon's hit."""
CRITICAL = "critical"


class FurtherHit(NamedTuple):
    """A hit after the first, with the key of the offer that buys it."""

    key: str
    target: ResolvedCombatant


@dataclass(frozen=True, kw_only=True)
class Attack(Attempt):
    """One attack that is about to be rolled: who attacks whom, with what, and at what range."""

    weapon: Weapon
    second: Weapon | None = None
    stated_range: Range | None = None
    auto_fire: bool = False
    stun: bool = False
    """The attacker chooses to deal strain, as bare hands and a stun setting allow."""
    damage: int = 0
    """What the GM adds to the first hit."""
    aims: Mapping[str, Sequence[ResolvedCombatant]] = field(default_factory=dict)
    """Who takes each hit that an offer buys, by the offer's key, if not the usual one."""

    zone: Arc | None = None
    """The zone of a vehicle that is hit, if not the usual one."""

    @cached_property
    def gunnery(self) -> Gunnery | None:
        """What vehicles change about it, if the weapon is a vehicle's or a victim is one."""
        victims = (self.target, *chain.from_iterable(self.aims.values()))
        if isinstance(self.weapon, Mount) or any(victim.is_vehicle for victim in victims):
            return Gunnery(self.fight, self.actor, self.weapon, self.target, self.zone)
        return None

    @cached_property
    def others(self) -> list[RuleUse]:
        uses = super().others
        if self.gunnery:
            return self.gunnery.before_the_roll(self.own.situation, uses, self.use)
        return uses

    @property
    def is_a_combat_roll(self) -> bool:
        return True

    @property
    def is_between_vehicles(self) -> bool:
        return self.actor.craft is not None and place_of(self.fight, self.target).is_vehicle

    def scaled(self, hit: harm.Hit, victim: ResolvedCombatant) -> harm.Hit:
        return self.gunnery.scaled(hit, victim) if self.gunnery else hit

    def roll(self) -> Situation:
        weapon = self.weapon
        facts = {
            Need.TWO_WEAPONS: self.second,
            Need.AUTO_FIRE: self.auto_fire,
            Need.AS_STRAIN: self.stun or weapon.rating("stun_damage"),
        }
        if self.auto_fire and not weapon.rating("auto_fire"):
            weapon = weapon.but(qualities=(*weapon.qualities, Quality(id="auto_fire")))

        return Situation(
            profile=self.actor.profile,
            skill=self.actor.profile.weapon_skill(weapon),
            linked=weapon.characteristic,
            weapon=weapon,
            distance=self.range,
            facts=frozenset(need for need, holds in facts.items() if holds),
        )

    @cached_property
    def wielded(self) -> Weapon:
        """The weapon as the rules of both sides change it for this attack."""
        weapon = wielded(self.own.situation.weapon or self.weapon, self.others)
        if weapon.critical and self.target.is_vehicle and (massive := self.target.vehicle.massive):
            return weapon.but(critical=weapon.critical + massive)
        return weapon

    @property
    def may_auto_fire(self) -> bool:
        return wielded(self.weapon, self.before).rating("auto_fire") > 0

    @cached_property
    def range(self) -> Range:
        if self.stated_range:
            return self.stated_range
        between = ranges.between(self.fight, self.actor, self.target)
        return self.weapon.range if self.closes_in else between

    @property
    def closes_in(self) -> bool:
        """Whether a melee attacker or a vehicle is taken to be in reach, as no range was set."""
        is_placed = self.stated_range or ranges.remembered(self.fight, self.actor, self.target)
        is_far = self.fight.encounter.default_range.band > self.weapon.range.band
        is_a_ships_gun = self.gunnery is not None and self.gunnery.craft is not None
        if self.gunnery and self.gunnery.ignores_the_range:
            return False
        return is_far and not is_placed and (is_a_ships_gun or not self.weapon.is_ranged)

    @property
    def assumed_manoeuvres(self) -> int:
        """The manoeuvres that a melee attacker needs to come this near. They are not charged."""
        apart = ranges.between(self.fight, self.actor, self.target)
        return 0 if self.weapon.is_ranged else ranges.manoeuvres_between(apart, self.range)

    @property
    def may_stun(self) -> bool:
        weapon = self.weapon
        return weapon.skill == "brawl" or weapon.rating("stun_setting") > 0

    @property
    def guidance(self) -> StatusEffect | None:
        """The Guided effect, if this attack is a missed shot coming round again."""
        effect = self.actor.effect("guided")
        is_this_shot = effect and (effect.text, effect.target) == (self.weapon.name, self.target.id)
        return effect if is_this_shot else None

    def natural_parts(self) -> list[Part]:
        fight, actor, weapon = self.fight, self.actor, self.wielded
        skill, *own = self.own.parts()
        return [
            self._skill() or skill,
            *self.distance_parts(),
            *attack_pools.wear_parts(actor.bearer_of(weapon), weapon),
            *attack_pools.target_parts(fight, actor, weapon, self.target, self.range, self.before),
            *(self.gunnery.target_parts() if self.gunnery else ()),
            *rule_parts(self.others),
            *own,
            *passed_parts(fight, actor),
        ]

    def objections(self) -> Iterator[Message]:
        yield from super().objections()
        yield from attack_objections.to_the_choices(self)
        for weapon in () if self.guidance else filter(None, (self.wielded, self.second)):
            yield from (*self._unfit(weapon), *self._unpaid(weapon))

    def after(self, rolled: Symbols) -> list[RuleUse]:
        result = self.result(rolled)
        uses = [*super().after(rolled), *self.on_a_result(result)]
        if result.succeeds:
            uses += chain.from_iterable(self.reactions.values())
            uses += self.on_a_critical if self.use.get(bought(CRITICAL)) else ()
        return uses

    def cost_objections(self, rolled: Symbols | None = None) -> Iterator[Message]:
        yield from super().cost_objections(rolled)
        yield from attack_objections.to_the_result(self, rolled) if rolled else ()

    def on_a_result(self, result: Symbols) -> list[RuleUse]:
        """The attacker's rules that come up with a hit, or with a miss."""
        if not result.succeeds:
            return [
                use for use in self._on(When.HIT, Need.FAILURE) if Need.FAILURE in use.rule.needs
            ]
        if harm.through_soak(self.target, self.hit(result.net_successes)):
            return self._on_wounding
        return self._on_hitting

    @cached_property
    def on_a_critical(self) -> list[RuleUse]:
        """The attacker's rules for a critical, and the target's reminders for suffering it."""
        if self.target.is_vehicle:
            return []
        suffering = situation_of(self.fight, self.target, self.actor, Need.SUFFERED)
        theirs = uses_of(suffering, When.CRITICAL, self.use)
        return [*self._on(When.CRITICAL), *(use for use in theirs if use.rule.is_reminder)]

    @cached_property
    def further_hits(self) -> list[FurtherHit]:
        """The hits after the first, in the order in which they land."""
        return self.bought_hits()

    def bought_hits(self) -> list[FurtherHit]:
        counts = [(SECOND, 1)] if self.second and self.use.get(bought(SECOND)) else []
        counts += [(use.key, use.total(Do.HIT_AGAIN)) for use in in_use(self._on_hitting)]
        return [
            FurtherHit(key, self.aimed(key, number) or self.target)
            for key, count in counts
            for number in range(count)
        ]

    def aimed(self, key: str, number: int = 0) -> ResolvedCombatant | None:
        aims = self.aims.get(key, ())
        return aims[number] if number < len(aims) else None

    @cached_property
    def reactions(self) -> dict[str, list[RuleUse]]:
        """The rules of everyone who is hit, by id. Each can be used once for each hit."""
        struck = [self.target, *(hit.target for hit in self.further_hits)]
        counts = Counter(target.id for target in struck)
        found = {
            key: uses_of(
                situation_of(self.fight, target, self.actor, of=self.own.situation),
                When.STRUCK,
                self.use,
                repeats=counts[key],
            )
            for key, target in {target.id: target for target in struck}.items()
        }
        if self.gunnery and self.target.is_vehicle:
            found[self.target.id] += self.gunnery.reactions(self.own.situation, self.use)
        return found

    def occasion(self, use: RuleUse, result: Symbols) -> Occasion:
        occasion, profile = super().occasion(use, result), use.situation.profile
        is_reaction = use.rule.when is When.STRUCK
        own = hits.riposte(profile) if is_reaction else hits.base_hit(profile, self.wielded)
        return replace(
            occasion,
            other=self.aimed(use.key) or occasion.other,
            hits={Per.WEAPON: own, Per.HIT: self.unanswered(result.net_successes)},
        )

    def extra_damage(self, successes: int) -> int:
        return max(0, successes - (not self.fight.options.first_success_adds_damage))

    def unanswered(self, successes: int, *, is_first: bool = True) -> harm.Hit:
        """A hit before the defender's rules."""
        profile = self.actor.profile
        hit = hits.base_hit(profile, self.wielded, self.extra_damage(successes))
        hit = replace(hit, as_strain=self.stun)
        uses = (*self.own.uses, *self._on_hitting)
        has_damage = profile.damage(self.wielded) is not None
        hit = hits.improved(hit, uses, {Per.SUCCESSES: successes}, is_first=is_first and has_damage)
        return hit.plus(harm.Share(msg("The GM’s call"), self.damage * is_first))

    def hit(self, successes: int) -> harm.Hit:
        """The first hit, as it meets the target's soak."""
        if successes not in self._hits:
            reactions = self.reactions[self.target.id]
            self._hits[successes] = hits.met(
                self.scaled(self.unanswered(successes), self.target), reactions
            )
        return self._hits[successes]

    def all_hits(self, successes: int) -> Iterator[tuple[str, ResolvedCombatant, harm.Hit]]:
        """Every hit that lands: the key of the offer that buys it, on whom, and the hit."""
        yield "", self.target, self.hit(successes)

        taken = Counter([self.target.id])
        for key, target in self.further_hits:
            attack = self.with_the_second if key == SECOND else self
            hit = attack.scaled(attack.unanswered(successes, is_first=False), target)
            yield key, target, hits.met(hit, self.reactions[target.id], taken[target.id])
            taken[target.id] += 1

    @cached_property
    def with_the_second(self) -> "Attack":
        """The same attack as the second weapon's hit sees it."""
        return replace(self, weapon=self.second or self.weapon, second=None, auto_fire=False)

    @property
    def has_criticals(self) -> bool:
        return self.wielded.critical is not None

    def can_injure(self, successes: int) -> bool:
        """Whether a result is the kind of hit on which a critical can be bought."""
        if successes < 1 or not self.has_criticals:
            return False
        gets_through = harm.through_soak(self.target, self.hit(successes)) > 0
        return gets_through or not self.fight.options.critical_needs_wounds

    def passes_the_threshold(self, result: Symbols) -> bool:
        struck = harm.struck(self.target, self.hit(result.net_successes))
        return result.succeeds and critical_injuries.passes_the_threshold(self.target, struck)

    @cached_property
    def _hits(self) -> dict[int, harm.Hit]:
        return {}

    @cached_property
    def _on_hitting(self) -> list[RuleUse]:
        return self._on(When.HIT, Need.SUCCESS)

    @cached_property
    def _on_wounding(self) -> list[RuleUse]:
        return self._on(When.HIT, Need.SUCCESS, Need.WOUNDS)

    def _on(self, when: When, *facts: Need) -> list[RuleUse]:
        """The rules of the weapon and of the attacker that come up after the roll."""
        situation, weapon = self.situation(*facts), self.wielded
        rules = (
            held for held in (*of_qualities(weapon), *of_weapon(weapon)) if held.rule.when is when
        )
        own = self.gunnery.on_a_hit() if self.gunnery and when is When.HIT else ()
        uses = [
            *come_up(situation, (*rules, *own), self.use, owner=self.actor.id),
            *uses_of(situation, when, self.use, is_roller=True, beside=self.before),
        ]
        return list(filter(self.gunnery.works_on_it, uses)) if self.gunnery else uses

    def _skill(self) -> Part | None:
        """The dice that take the place of the skill's, if any do."""
        if self.guidance:
            return Part(
                "skill",
                self.guidance.traits.name,
                Modifier.UPGRADE,
                dice=Pool(ability=self.guidance.amount),
            )
        if self.second:
            return attack_pools.two_weapon_skill(self.actor, self.weapon, self.second)
        return None

    def distance_parts(self) -> list[Part]:
        """The difficulty by range. Two weapons take the harder of the two, plus one."""
        if self.gunnery and self.gunnery.is_planetary:
            return self.gunnery.difficulty_parts(self.range)
        weapons = filter(None, (self.weapon, self.second))
        each = (
            attack_pools.distance_parts(weapon, self._personal_range, in_melee=self.is_in_melee)
            for weapon in weapons
        )
        harder = max(each, key=lambda parts: sum(part.amount for part in parts))
        return (
            [*harder, Part("two-weapons", msg("Two weapons"), Modifier.DIFFICULTY, 1)]
            if self.second
            else harder
        )

    @property
    def _personal_range(self) -> Range:
        """The close range of Star Wars' vehicles is not engaged: it spans all of a person's."""
        is_close = self.range is Range.ENGAGED and is_star_wars(self.fight.rule_set)
        if is_close and self.is_between_vehicles and not are_shipmates(self.actor, self.target):
            return attack_pools.within_reach(self.weapon, self.fight.encounter.default_range)
        return self.range

    @cached_property
    def is_in_melee(self) -> bool:
        near = ranges.engaged_with(self.fight, self.actor)
        return any(
            fighter.side is not self.actor.side and fighter.id != self.target.id for fighter in near
        )

    def _unpaid(self, weapon: Weapon) -> Iterator[Message]:
        if any(power.is_listed_as(weapon.name) for power in self.actor.profile.powers):
            yield msg("{weapon} takes Force points: use it as a Force power.", weapon=weapon.name)

    def reach_of(self, weapon: Weapon) -> Range:
        """Between vehicles in Star Wars, all of a person's ranges lie within close range."""
        is_planetary = isinstance(weapon, Mount) and not weapon.is_personal
        if is_planetary or not (self.is_between_vehicles and is_star_wars(self.fight.rule_set)):
            return weapon.range

        is_elsewhere = place_of(self.fight, self.actor).id != place_of(self.fight, self.target).id
        is_placed = self.stated_range or ranges.remembered(self.fight, self.actor, self.target)
        return Range.ENGAGED if is_elsewhere and is_placed else weapon.range

    def reaches(self, weapon: Weapon) -> bool:
        is_all_close = self.gunnery is not None and self.gunnery.ignores_the_range
        return is_all_close or self.range.band <= self.reach_of(weapon).band

    def _unfit(self, weapon: Weapon) -> Iterator[Message]:
        return attack_objections.to_the_weapon(self, weapon)
