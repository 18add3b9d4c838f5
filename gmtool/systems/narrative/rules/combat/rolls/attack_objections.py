"""The rules that an attack can break: by its target, its weapon, or the aim of further hits."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from gmtool.core.messages import Message, msg
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls import readiness
from gmtool.systems.narrative.rules.combat.uses.crowds import out_of_reach
from gmtool.systems.narrative.rules.combat.vehicles.crews import struck_for
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import may_pair, overbraced
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import within_limit
from gmtool.systems.narrative.rules.profiles.rule_uses import in_use
from gmtool.systems.narrative.rules.profiles.skills import AttackStyle
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.vocabulary import Do
from gmtool.systems.narrative.rules.vehicles.parts import Mount

if TYPE_CHECKING:
    from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack

STUN_RANGE = Range.SHORT


def to_the_choices(attack: "Attack") -> Iterator[Message]:
    if not attack.target.is_a_target:
        yield msg("{name} is out of the fight.", name=attack.target.name)
    if attack.actor.id == attack.target.id:
        yield msg("{name} is both attacker and target.", name=attack.target.name)
    if attack.target.craft and struck_for(attack.actor, attack.target) is not attack.target:
        yield msg(
            "{name} is aboard {vehicle}, which takes the hit.",
            name=attack.target.name,
            vehicle=attack.target.craft.name,
        )
    yield from attack.gunnery.objections() if attack.gunnery else ()
    if attack.second and not may_pair(attack.weapon, attack.second):
        yield msg("A vehicle’s weapon cannot be used together with a second weapon.")
    if attack.auto_fire and not attack.may_auto_fire:
        yield msg("{weapon} has no auto-fire.", weapon=attack.weapon.name)
    if attack.stun and not attack.may_stun:
        yield msg("{weapon} has no stun setting.", weapon=attack.weapon.name)
    elif attack.stun and attack.range.band > STUN_RANGE.band:
        yield msg(
            "A stun setting does not reach beyond the range “{range}”.", range=STUN_RANGE.label
        )


def to_the_weapon(attack: "Attack", weapon: Weapon) -> Iterator[Message]:
    if not attack.reaches(weapon):
        reach = attack.reach_of(weapon)
        yield msg(
            "{weapon} does not reach beyond the range “{range}”.",
            weapon=weapon.name,
            range=ranges.band_name(
                reach, attack.fight.rule_set, is_planetary=attack.is_between_vehicles
            ),
        )
    if (
        weapon.style is AttackStyle.GUNNERY
        and not isinstance(weapon, Mount)
        and (attack.range is Range.ENGAGED or attack.is_in_melee)
    ):
        yield msg("Gunnery cannot be used while engaged.")
    yield from readiness.objections(attack.fight, attack.actor.bearer_of(weapon), weapon)


def to_the_result(attack: "Attack", rolled: Symbols) -> Iterator[Message]:
    """What is wrong with the choices that were made after the roll."""
    yield from _badly_aimed(attack)
    yield from overbraced(attack.target, attack.after(rolled))
    for use in in_use(attack.after(rolled)):
        if use.rule.effects(Do.HIT):
            victim = attack.aimed(use.key) or attack.actor
            distance = attack.range if victim.id == attack.actor.id else None
            yield from out_of_reach(attack.fight, use, [victim], distance)


def _badly_aimed(attack: "Attack") -> Iterator[Message]:
    """Further hits may go only to those in range who are no harder to hit than the target."""
    others = {hit.target.id: hit.target for hit in attack.further_hits}
    for other in (other for other in others.values() if other.id != attack.target.id):
        distance = ranges.remembered(attack.fight, attack.actor, other) or attack.range
        if distance.band > attack.wielded.range.band:
            yield msg(
                "{name} is out of the range of {weapon}.",
                name=other.name,
                weapon=attack.weapon.name,
            )
        elif _ease(attack, other, distance) < _ease(attack, attack.target, attack.range):
            yield msg(
                "{name} is harder to hit than {target}, and so must be the first target.",
                name=other.name,
                target=attack.target.name,
            )


def _ease(attack: "Attack", target: ResolvedCombatant, distance: Range) -> Fraction:
    """The chance of this pool's good dice against the bad ones that a target would bring."""
    bad = replace(attack, target=target, stated_range=distance, use={}, aims={}).pool
    pool = attack.pool._replace(
        difficulty=bad.difficulty, challenge=bad.challenge, setback=bad.setback
    )
    return odds.to_succeed(within_limit(pool))
