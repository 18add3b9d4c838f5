"""The weapon that somebody reaches for, unless the GM picks another."""

from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import unfired
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.vehicles.parts import Mount


def usual_weapon(
    fight: ResolvedEncounter, actor: ResolvedCombatant, target: ResolvedCombatant | None
) -> int:
    """The index of its last weapon, or else of its first that reaches.

    Against a vehicle, no sidearm replaces a gun that has fired.
    """
    last = actor.combatant.last_attack
    left = {held.handle: n for n, held in enumerate(actor.weapons) if _is_at_hand(actor, held)}
    first = min(left.values(), default=0)
    if target and target.is_vehicle and not isinstance(actor.weapons[first], Mount):
        first = 0 if isinstance(actor.weapons[0], Mount) else first
    elif target and not actor.craft and actor.weapons[first].range is not Range.ENGAGED:
        distance, carry = ranges.between(fight, actor, target), actor.weapons[first].carry
        alike = (n for n in left.values() if actor.weapons[n].carry is carry)
        first = next((n for n in alike if actor.weapons[n].range.band >= distance.band), first)
    return left.get(last.weapon if last else "", first)


def _is_at_hand(actor: ResolvedCombatant, weapon: Weapon) -> bool:
    """Whether it has any left of a weapon or, of its vehicle's, any that has yet to fire."""
    if actor.craft and isinstance(weapon, Mount):
        return unfired(actor.craft, weapon) > 0
    is_a_power = any(power.is_listed_as(weapon.name) for power in actor.profile.powers)
    return actor.left_of(weapon) > 0 and not is_a_power
