"""A spell that is about to be rolled: as an attack, or as a check."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from gmtool.core.messages import Message, Term, msg
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.applied_effects import passed_parts
from gmtool.systems.narrative.rules.combat.combatants import WeaponState
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls import attack_pools
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.readiness import BROKEN
from gmtool.systems.narrative.rules.combat.uses.facts import is_within
from gmtool.systems.narrative.rules.combat.uses.likeliest import within_reach
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Modifier, Pool
from gmtool.systems.narrative.rules.magic.formulas import STRAIN_FOR_A_SPELL, Formula
from gmtool.systems.narrative.rules.profiles.checks import (
    Part,
    assemble,
    own_rules,
    pool_of,
    rule_parts,
)
from gmtool.systems.narrative.rules.profiles.held_rules import Holder
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile, Tier
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, bought
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.profiles.spells import Does, Trait
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Need, When
from gmtool.systems.narrative.rules.terms import terms

HEAVY_ARMOUR = 2
COUNTERSPELL = "counterspell"
"""The kind of the status of somebody who is hindering the other side's spells."""

LATE, ANOTHER, STRAY, MISDIRECTED = "late", "target", "stray", "misdirect"
"""The keys of the offers that change when, or on whom, a spell takes effect."""

_SHIELD = re.compile(r"shield|escudo", re.IGNORECASE)


class Hindrance(StrEnum):
    """What makes casting harder."""

    HANDS = "hands"
    ARMOUR = "armour"
    """Heavy armour or a shield, which gmtool also finds by itself."""
    SILENCED = "silenced"
    DISTRACTED = "distracted"

    @property
    def label(self) -> Term:
        return terms("hindrance")[self]

    @property
    def part(self) -> Part:
        if self is Hindrance.DISTRACTED:
            return Part(self.value, self.label, Modifier.UPGRADE_DIFFICULTY, 1)
        return Part(self.value, self.label, Modifier.SETBACK, 1 + (self is Hindrance.SILENCED))


def is_weighed_down(profile: Profile) -> bool:
    """Whether it wears heavy armour, or holds a shield. A stat block's shield is always held."""
    is_held = (Carry.EQUIPPED,) if isinstance(profile, Character) else tuple(Carry)
    shields = (weapon for weapon in profile.weapons if _SHIELD.search(weapon.name))
    has_a_shield = any(shield.carry in is_held for shield in shields)
    return has_a_shield or (profile.armour_soak or 0) >= HEAVY_ARMOUR


def ready_pool(formula: Formula) -> Pool:
    """A spell's pool against nobody in particular, as a sheet shows it."""
    situation = Situation(
        profile=formula.profile,
        standing=formula.standing,
        skill=formula.skill,
        weapon=formula.weapon if formula.spell.does is Does.ATTACK else None,
    )
    armour = [Hindrance.ARMOUR.part] if is_weighed_down(formula.profile) else []
    parts = [*own_rules(situation).parts(), *formula.parts(), *armour]
    return pool_of(formula.profile, parts)


@dataclass(frozen=True, kw_only=True)
class Casting(Attempt):
    """What every spell has, besides its roll."""

    formula: Formula
    hindrances: frozenset[Hindrance] = frozenset()
    also: tuple[ResolvedCombatant, ...] = ()
    """The further targets that the GM has named."""
    creature: Adversary | None = None
    """What it conjures."""
    is_delayed: bool = False
    """It was cast and paid for a round ago."""

    def spell_parts(self) -> list[Part]:
        """The spell's difficulty, and all that hinders it."""
        is_heavy = is_weighed_down(self.actor.profile)
        parts = self.formula.parts()
        parts += (
            hindrance.part
            for hindrance in Hindrance
            if hindrance in self.hindrances or (is_heavy and hindrance is Hindrance.ARMOUR)
        )
        for foe in self.fight.on(self.actor.side.other):
            if foe.effect(COUNTERSPELL) and not foe.is_out and self._is_within(foe, Range.MEDIUM):
                reason = msg("Counterspell: {name}", name=foe.name)
                parts.append(Part(f"counter-{foe.id}", reason, Modifier.UPGRADE_DIFFICULTY, 1))
        return parts

    @property
    def exhausts_its_caster(self) -> bool:
        """Whether its cost in strain would put the caster down. A delayed one has been paid for."""
        paid = harm.struck(self.actor, harm.chosen_strain(STRAIN_FOR_A_SPELL))
        return paid.is_down and not (self.actor.is_down or self.is_delayed)

    def bought(self, key: str) -> int:
        return self.use.get(bought(key), 0)

    @property
    def count(self) -> int:
        """How many targets or creatures it has, with those that symbols have added."""
        return 1 + self.formula.times(Trait.TARGETS) + self.bought(ANOTHER) + self.bought(STRAY)

    @cached_property
    def targets(self) -> list[ResolvedCombatant]:
        """Whom it affects: those named and then the likeliest, on the first target's side.

        A delayed spell's were settled when it was cast.
        """
        if self.is_delayed:
            return [self.target, *self.also]

        near = (
            fighter
            for fighter in within_reach(
                self.fight, self.actor, self.target.side, self.formula.reach
            )
            if fighter.combatant.hidden == self.target.combatant.hidden
        )
        is_healing = self.formula.spell.does is Does.HEAL
        likeliest = sorted(near, key=lambda fighter: -fighter.profile.wounds * is_healing)
        everyone = {fighter.id: fighter for fighter in (self.target, *self.also, *likeliest)}
        return list(everyone.values())[: self.count]

    def chance(self, harder_by: int = 0) -> Fraction:
        """The exact chance of success, were the difficulty higher by so much."""
        more = Part("spell", "", Modifier.DIFFICULTY, harder_by)
        pool = assemble([*self.parts, more]) if harder_by else self.pool
        return (
            odds.to_succeed(pool, self.added.net_successes)
            if pool.size <= MOST_DICE
            else Fraction(0)
        )

    @cached_property
    def eased(self) -> int:
        """The difficulty that talents take off, which counts before the cap."""
        eased = (part for part in self.parts if part.use and part.modifier is Modifier.DIFFICULTY)
        return -sum(min(0, part.amount) for part in eased)

    def objections(self) -> Iterator[Message]:
        if self.is_delayed:
            return

        formula, actor = self.formula, self.actor
        yield from formula.objections(self.eased)
        yield from super().objections()
        if actor.is_barred(Ban.SPELLS):
            yield msg("{name} can cast no more spells in this fight.", name=actor.name)
        if self.also and self.count == 1:
            yield msg("{spell} has only one target, unless more are added.", spell=formula.name)

        held = formula.implement
        if held and actor.combatant.weapons.get(held.name, WeaponState()).wear >= BROKEN:
            yield msg("{weapon} is broken.", weapon=held.name)

    def wear_parts(self) -> Iterator[Part]:
        """The penalty of a damaged implement, which is a damaged weapon's."""
        if held := self.formula.implement:
            for part in attack_pools.wear_parts(self.actor, Weapon(name=held.name)):
                yield replace(part, reason=msg("Damaged implement"))

    def _is_within(self, other: ResolvedCombatant, reach: Range | None) -> bool:
        return is_within(ranges.remembered(self.fight, self.actor, other), reach)


@dataclass(frozen=True, kw_only=True)
class SpellAttack(Casting, Attack):
    """An attack spell. Its difficulty is the spell's, whatever the range."""

    @cached_property
    def range(self) -> Range:
        """A target whose range was never set is taken to be within reach."""
        placed = self.stated_range or ranges.remembered(self.fight, self.actor, self.target)
        usual = attack_pools.within_reach(self.weapon, self.fight.encounter.default_range)
        return placed or usual

    @property
    def has_criticals(self) -> bool:
        return True

    def distance_parts(self) -> list[Part]:
        return [*self.spell_parts(), *self.wear_parts()]

    def _on(self, when: When, *facts: Need) -> list[RuleUse]:
        """An addition's rule goes by the addition's name."""
        names = {rule: name for name, rule in self.formula.named_rules()}
        return [
            replace(use, held=use.held._replace(name=names[use.rule]))
            if use.held.holder is Holder.WEAPON and use.rule in names
            else use
            for use in super()._on(when, *facts)
        ]

    def _unfit(self, weapon: Weapon) -> Iterator[Message]:
        if self.bought(MISDIRECTED):
            return
        yield from super()._unfit(weapon)
        if self.range is Range.ENGAGED and not self.formula.times(Trait.ENGAGED):
            yield msg("An attack spell needs Close Combat to hit somebody who is engaged.")


@dataclass(frozen=True, kw_only=True)
class SpellCheck(Casting):
    """Any spell but an attack."""

    def roll(self) -> Situation:
        return Situation(profile=self.actor.profile, skill=self.formula.skill)

    @property
    def opponent(self) -> ResolvedCombatant | None:
        return super().opponent if self.target.side is not self.actor.side else None

    def natural_parts(self) -> list[Part]:
        skill, *own = self.own.parts()
        return [
            skill,
            *self.spell_parts(),
            *self.wear_parts(),
            *own,
            *rule_parts(self.others),
            *passed_parts(self.fight, self.actor),
        ]

    def objections(self) -> Iterator[Message]:
        yield from super().objections()
        if self.is_delayed:
            return

        formula = self.formula
        if self.creature:
            yield from _too_great(formula, self.creature)
        for target in self.targets if formula.spell.does is not Does.CONJURE else ():
            reach = formula.reach
            if reach and not (self._is_within(target, reach) or self.bought(MISDIRECTED)):
                yield msg(
                    "{spell} does not reach {name}, who is beyond the range “{range}”.",
                    spell=formula.name,
                    name=target.name,
                    range=reach.label,
                )
            if formula.spell.does is Does.HEAL:
                yield from _beyond_healing(formula, target)


def _too_great(formula: Formula, creature: Adversary) -> Iterator[Message]:
    is_grand = formula.times(Trait.GRAND)
    largest = 3 if is_grand else 1
    if creature.tier is Tier.NEMESIS:
        yield msg("No spell conjures a nemesis.")
    elif creature.tier is Tier.RIVAL and not (is_grand or formula.times(Trait.RIVAL)):
        yield msg("{name} is a rival, and needs the addition for one.", name=creature.name)
    if creature.target_silhouette > largest:
        yield msg(
            "{name} has silhouette {size}, and this spell brings {most} at most.",
            name=creature.name,
            size=creature.target_silhouette,
            most=largest,
        )


def _beyond_healing(formula: Formula, patient: ResolvedCombatant) -> Iterator[Message]:
    if formula.times(Trait.RESURRECTS):
        return
    if patient.profile.is_dead:
        yield msg("{name} is dead.", name=patient.name)
    elif patient.is_down and not formula.times(Trait.REVIVES):
        yield msg("{name} is incapacitated, and needs the addition Revive.", name=patient.name)
