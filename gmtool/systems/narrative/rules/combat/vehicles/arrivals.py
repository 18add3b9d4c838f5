"""How a vehicle enters a fight, and the crew that a foe's comes with."""

from collections.abc import Iterator

from gmtool.systems.narrative.rules.combat import roster
from gmtool.systems.narrative.rules.combat.combatants import Berth, Combatant, Helm, LastAttack
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.vehicles.crews import (
    gunners_weapons,
    name_for,
)
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristics
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Tier
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.vehicles.parts import Role
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

LARGEST_IN_A_GROUP = 4
"""The largest silhouette of craft that fly as a group of minions."""

_MOST_GUN_CREWS, _LARGEST_GUN_CREW = 4, 4
_CREW_THRESHOLD, _OFFICER_THRESHOLD = 5, 12


def craft_for(
    fight: ResolvedEncounter, vehicle: Vehicle, side: Side, count: int, *, grouped: bool | None
) -> list[ResolvedCombatant]:
    """Copies of a vehicle. Unless told otherwise, several small ones are one group."""
    if grouped is None:
        grouped = count > 1 and vehicle.silhouette <= LARGEST_IN_A_GROUP
    size, copies = (count, 1) if grouped else (1, count)

    plain = vehicle.fresh().but(origin=None, owner="", is_grouped=grouped)
    profiles = (plain.but(name=name) for name in roster.free_names(fight, vehicle.name, copies))
    return [
        ResolvedCombatant(
            Combatant(
                side=side, vehicle=copy, size=size, plain_name=vehicle.name, helm=under_way(copy)
            ),
            copy,
        )
        for copy in profiles
    ]


def owned_craft(vehicle: Vehicle, side: Side) -> ResolvedCombatant:
    return roster.referring_to(vehicle, side).with_state(helm=under_way(vehicle))


def under_way(vehicle: Vehicle) -> Helm:
    """A vehicle enters a fight at half its top speed, rounded up."""
    return Helm(speed=(vehicle.top_speed + 1) // 2)


def own_crew(fight: ResolvedEncounter, craft: ResolvedCombatant) -> Iterator[ResolvedCombatant]:
    """A fitting crew of ordinary figures: a pilot, and gunners for what the pilot cannot fire.

    The pilots of a group are a group too, and fire all its weapons.
    """
    vehicle = craft.vehicle
    posts = [(Role.PILOT, craft.size, "")]
    if not vehicle.is_grouped:
        guns = gunners_weapons(vehicle)
        posts += [(Role.GUNNER, mount.count, mount.name) for mount in guns[:_MOST_GUN_CREWS]]

    for role, count, gun in posts:
        is_a_group = vehicle.is_grouped or count > 1
        profile = _ordinary(vehicle, name_for(fight, craft, role), is_a_group=is_a_group)
        size = min(count, _LARGEST_GUN_CREW) if gun else count
        member = Combatant(
            side=craft.side,
            adversary=profile,
            size=size,
            plain_name=str(role.label),
            hidden=craft.combatant.hidden,
            berth=Berth(
                vehicle=craft.id, role=role, is_its_own=True, hid_with_it=craft.combatant.hidden
            ),
            last_attack=LastAttack(weapon=gun, target="") if gun else None,
        )
        fight = fight.with_fighters(ResolvedCombatant(member, profile))
        yield ResolvedCombatant(member, profile)


def _ordinary(vehicle: Vehicle, name: str, *, is_a_group: bool) -> Adversary:
    """Minions of Agility 3 with the skills as a group, or a rival with 2 ranks in each."""
    trained = {vehicle.control_skill, "gunnery", *(mount.skill for mount in vehicle.weapons)}
    return Adversary(
        name=name,
        tier=Tier.MINION if is_a_group else Tier.RIVAL,
        characteristics=Characteristics(agility=3),
        wound_threshold=_CREW_THRESHOLD if is_a_group else _OFFICER_THRESHOLD,
        skills=tuple(Skill(id=key, rank=0 if is_a_group else 2) for key in sorted(trained)),
    )
