"""Builds a hit from labelled parts: the attacker's rules first, and then the defender's."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from gmtool.core.messages import msg
from gmtool.systems.narrative.rules.combat.health.harm import Hit, Share
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of, uses_of
from gmtool.systems.narrative.rules.profiles.held_rules import Holder, of_qualities
from gmtool.systems.narrative.rules.profiles.profiles import Profile, unarmed
from gmtool.systems.narrative.rules.profiles.rule_uses import (
    NOTHING,
    RuleUse,
    Wishes,
    any_does,
    come_up,
    in_use,
)
from gmtool.systems.narrative.rules.profiles.situations import Situation, melee_weapon
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.vocabulary import Do, Per, When


def base_hit(profile: Profile, weapon: Weapon, successes: int = 0) -> Hit:
    """A weapon's hit before any rule. One that does no damage gains none from successes."""
    base = profile.damage(weapon)
    shares = (Share(weapon.name, base or 0, True),)
    hit = Hit(base or 0, ranged=weapon.is_ranged, shares=shares)
    return hit if base is None else hit.plus(Share(msg("Successes"), successes, True))


def improved(
    hit: Hit, uses: Iterable[RuleUse], numbers: Mapping[str, int], *, is_first: bool
) -> Hit:
    """A hit with the attacker's rules. A talent adds its damage to the first hit alone."""
    uses = in_use(uses)
    for use in uses:
        if is_first or use.held.holder is Holder.WEAPON:
            hit = hit.plus(_share(use, use.total(Do.DAMAGE, numbers)))

    for use in (use for use in uses if use.rule.effects(Do.HALVE)):
        hit = _halved(hit, use)
    return replace(
        hit,
        pierce=max(0, hit.pierce + sum(use.total(Do.PIERCE, numbers) for use in uses)),
        as_strain=hit.as_strain or any_does(uses, Do.AS_STRAIN),
    )


def met(hit: Hit, reactions: Iterable[RuleUse], number: int = 0) -> Hit:
    """A hit as the defender's rules leave it. `number` counts the earlier hits of this attack."""
    for use in reactions:
        if use.amount <= (0 if use.rule.is_chosen else number):
            hit = replace(
                hit, is_unresisted=hit.is_unresisted or bool(use.rule.effects(Do.STRAIN_TAKEN))
            )
            continue

        hit = hit.plus(_share(use, use.total(Do.DAMAGE, {Per.HIT: hit.damage})))
        hit = _halved(hit, use) if use.rule.effects(Do.HALVE) else hit
        hit = replace(hit, extra_soak=hit.extra_soak + use.total(Do.SOAK))
    return hit


def riposte(profile: Profile) -> Hit:
    """The base damage of the weapon that somebody parries with, and its qualities."""
    weapon = melee_weapon(profile) or unarmed()
    qualities = (held for held in of_qualities(weapon) if held.rule.when is When.HIT)
    uses = come_up(Situation(profile=profile, weapon=weapon), qualities)
    return improved(base_hit(profile, weapon), uses, {}, is_first=False)


def reactions_to(
    fight: ResolvedEncounter, target: ResolvedCombatant, hit: Hit, wishes: Wishes = NOTHING
) -> list[RuleUse]:
    """The defender's rules against a hit that was typed in, with no attacker behind it."""
    if hit.ignores_soak:
        return []

    blow = Situation(profile=target.profile, skill="ranged" if hit.ranged else "melee")
    uses = uses_of(situation_of(fight, target, of=blow), When.STRUCK, wishes)
    return [use for use in uses if use.rule.effects(Do.DAMAGE, Do.HALVE, Do.SOAK)]


def _share(use: RuleUse, amount: int) -> Share:
    return Share(use.held.label, amount, is_secret=use.held.is_secret)


def _halved(hit: Hit, use: RuleUse) -> Hit:
    return hit.plus(_share(use, -(hit.damage // 2)))
