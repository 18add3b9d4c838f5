"""Who is aboard a vehicle, and how they board it and leave it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.combat import ranges, roster
from gmtool.systems.narrative.rules.combat.combatants import Berth, crew_name
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.vehicles.parts import Arc, Mount, Role, Station
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

_LARGEST_FIGHTER, _LARGEST_AIMED_BY_STEERING = 3, 4
"""The largest silhouettes whose pilot fires every weapon, and the fixed ones."""

_CREW_OF_ONE = re.compile(r"(1|one|una?) \w+\W*", re.IGNORECASE)


def gunners_weapons(vehicle: Vehicle) -> list[Mount]:
    return [mount for mount in vehicle.weapons if not is_fired_by_the_pilot(vehicle, mount)]


def is_fired_by_the_pilot(vehicle: Vehicle, mount: Mount) -> bool:
    if _CREW_OF_ONE.fullmatch(vehicle.crew):
        return True
    is_fixed = not mount.is_turret and mount.arcs in ((), (Arc.FORE,))
    return vehicle.silhouette <= (_LARGEST_AIMED_BY_STEERING if is_fixed else _LARGEST_FIGHTER)


def stations_for(
    fight: ResolvedEncounter, craft: ResolvedCombatant
) -> list[tuple[ResolvedCombatant, Role]]:
    """The roles of the characters of a vehicle's side who are on foot, or aboard it already.

    They are those of the last time, and otherwise go by skill.
    """
    vehicle = craft.vehicle
    party = [
        fighter
        for fighter in fight.on(craft.side)
        if fighter.combatant.record_id and not fighter.combatant.berth
    ]
    last = {station.record_id: station.role for station in vehicle.stations}
    roles = {
        fighter.id: last[fighter.profile.id] for fighter in party if fighter.profile.id in last
    }

    taken = [*roles.values(), *(role_of(member) for member in fight.crew_of(craft))]
    turrets = sum(mount.count for mount in gunners_weapons(vehicle))
    posts = [
        (Role.PILOT, vehicle.control_skill),
        *[(Role.GUNNER, "gunnery")] * min(turrets, 1),
        (Role.ENGINEER, "mechanics"),
        *[(Role.GUNNER, "gunnery")] * (turrets - 1),
        (Role.COPILOT, vehicle.control_skill),
    ]
    for role, skill in posts:
        free = [fighter for fighter in party if fighter.id not in roles and fighter.is_character]
        if role in taken:
            taken.remove(role)
        elif free:
            roles[max(free, key=lambda fighter: _aptness(fighter, skill)).id] = role

    coming = (fighter for fighter in party if fighter.is_character or fighter.id in roles)
    return [(fighter, roles.get(fighter.id, Role.PASSENGER)) for fighter in coming]


def ship_to_board(fight: ResolvedEncounter, selected: str) -> ResolvedCombatant | None:
    """The party's vehicle, the selected one first, while any of the party is on foot."""
    own = (craft for craft in fight.vehicles if craft.side is Side.PARTY and craft.size == 1)
    ship = min(
        own, key=lambda craft: (craft.id != selected, not craft.combatant.record_id), default=None
    )
    return ship if ship and stations_for(fight, ship) else None


def boarded(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, craft: ResolvedCombatant, role: Role
) -> ResolvedEncounter:
    """Puts somebody aboard. A new pilot changes places with the old one."""
    fighter, craft = fight.now(fighter), fight.now(craft)
    if craft.combatant.hidden and not fighter.combatant.hidden:
        raise Refused(
            msg("{name} is hidden, and the players would see who boards.", name=craft.name)
        )

    was_here = fighter.craft is not None and fighter.craft.id == craft.id
    changes = [(fighter if was_here else _transferred(fighter, craft), role)]
    if role is Role.PILOT and (pilot := pilot_of(fight, craft)) and pilot.id != fighter.id:
        changes.append((pilot, role_of(fighter) if was_here else Role.COPILOT))

    for member, post in changes:
        berth = member.combatant.berth
        assert berth is not None
        seated = member.without("cover", "prone").with_state(berth=berth.but(role=post))
        fight = fight.with_fighters(seated)
    return _remembering_the_crew(fight, craft)


def landed(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> ResolvedEncounter:
    """Takes somebody off a vehicle, at short range from it and as far from the rest as it is."""
    craft, ashore = fight.craft_of(fighter), _on_foot(fight.now(fighter))
    fight = fight.with_fighters(ashore)
    if craft is None:
        return fight

    for other in fight.everyone:
        is_elsewhere = other.id not in (ashore.id, craft.id) and other.craft is None
        if is_elsewhere and (band := ranges.remembered(fight, craft, other)):
            fight = ranges.placed(fight, ashore, other, band)
    return ranges.placed(fight, ashore, craft, Range.SHORT)


def with_pilotless_craft_lost(
    fight: ResolvedEncounter, pilots: ResolvedCombatant
) -> ResolvedEncounter:
    """A group of craft loses one for each of its own pilots who has fallen."""
    pilots = fight.now(pilots)
    craft = pilots.craft if pilots.came_with_its_craft else None
    if craft is None or not craft.profile.is_minion or craft.standing <= pilots.standing:
        return fight
    return fight.with_fighters(craft.with_profile(wounds=craft.wounds_leaving(pilots.standing)))


def _on_foot(fighter: ResolvedCombatant) -> ResolvedCombatant:
    """Somebody off its vehicle. Those who were lost with their craft stay down."""
    ashore = replace(
        fighter, combatant=fighter.combatant.on_foot().but(size=fighter.size), craft=None
    )
    return ashore.with_profile(wounds=fighter.wounds_with_losses)


def _transferred(fighter: ResolvedCombatant, craft: ResolvedCombatant) -> ResolvedCombatant:
    """Somebody aboard a new vehicle. Between two hidden ones, it is never seen."""
    hides = craft.combatant.hidden and fighter.combatant.hid_with_its_craft
    ashore = _on_foot(fighter)
    berth = Berth(vehicle=craft.id, role=Role.PASSENGER, hid_with_it=hides)
    return ashore.with_state(berth=berth, hidden=ashore.combatant.hidden or hides)


def role_of(fighter: ResolvedCombatant) -> Role:
    return fighter.combatant.berth.role if fighter.combatant.berth else Role.PASSENGER


def gun_of(fighter: ResolvedCombatant) -> str:
    """The name of the gun that one of a vehicle's own gunners serves."""
    last = fighter.combatant.last_attack
    if (
        not (last and fighter.craft and fighter.came_with_its_craft)
        or role_of(fighter) is not Role.GUNNER
    ):
        return ""
    return next(
        (gun.name for gun in fighter.craft.vehicle.weapons if gun.handle == last.weapon), ""
    )


def pilot_of(fight: ResolvedEncounter, craft: ResolvedCombatant) -> ResolvedCombatant | None:
    return next((member for member in fight.crew_of(craft) if role_of(member) is Role.PILOT), None)


def operator_of(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, *, to_fire: bool = False
) -> ResolvedCombatant:
    """Somebody itself or, for a vehicle, whoever of its crew acts for it.

    That is its pilot, except that it fires through whoever has the turn, or has yet to act.
    """
    crew = people_of(fight, fighter)
    if not to_fire:
        return crew[0]
    return min(
        crew,
        key=lambda member: (not fight.is_acting(member), member.is_out, member.combatant.acted),
    )


def people_of(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> list[ResolvedCombatant]:
    """Somebody alone or, for a vehicle, those aboard. An empty vehicle is refused."""
    people = fight.crew_of(fighter) if fighter.is_vehicle else [fighter]
    if not people:
        raise Refused(msg("Nobody is aboard {name}.", name=fighter.name))
    return people


def with_its_crew(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> list[ResolvedCombatant]:
    """Somebody alone, or a vehicle and all aboard, who hide, flee and change sides together."""
    return [fighter, *fight.crew_of(fighter)]


def struck_for(attacker: ResolvedCombatant, target: ResolvedCombatant) -> ResolvedCombatant:
    """What an attack on somebody hits: its vehicle, unless that is open or carries both."""
    if target.craft is None or target.craft.vehicle.is_open or are_shipmates(attacker, target):
        return target
    return target.craft


def are_shipmates(one: ResolvedCombatant, other: ResolvedCombatant) -> bool:
    return one.craft is not None and other.craft is not None and one.craft.id == other.craft.id


def targets_on(fight: ResolvedEncounter, side: Side) -> list[ResolvedCombatant]:
    """What can be attacked of a side: its vehicles, and its people on foot."""
    return [other for other in fight.everyone if other.side is side and other.craft is None]


def worth_attacking(foes: Sequence[ResolvedCombatant]) -> list[ResolvedCombatant]:
    """Those who fight on and, if none of them is in sight, the disabled vehicles."""
    if any(not (foe.is_out or foe.combatant.hidden) for foe in foes):
        return [foe for foe in foes if not foe.is_out]
    return [foe for foe in foes if foe.is_a_target]


def in_listed_order(fight: ResolvedEncounter, side: Side) -> list[ResolvedCombatant]:
    """A side as lists show it: each vehicle with whoever is aboard, and then those on foot."""
    if not fight.vehicles:
        return fight.on(side)
    places = sorted(targets_on(fight, side), key=lambda place: not place.is_vehicle)
    return [fighter for place in places for fighter in with_its_crew(fight, place)]


def steering_skill(fighter: ResolvedCombatant, vehicle: Vehicle) -> str:
    """The skill with which somebody steers a vehicle. A plain `piloting` is its best kind."""
    kinds = _kinds_known(fighter, vehicle.control_skill)
    return max(kinds, key=lambda key: fighter.profile.rank(key, fighter.standing))


def is_a_kind_of(skill: str, general: str) -> bool:
    """Whether a skill is another, or a kind of it, as `piloting_space` is of `piloting`."""
    return skill == general or skill.startswith(f"{general}_")


def _kinds_known(fighter: ResolvedCombatant, skill: str) -> list[str]:
    """A skill, and then the kinds of it that somebody has."""
    return [skill, *(held.id for held in fighter.profile.skills if is_a_kind_of(held.id, skill))]


def _remembering_the_crew(fight: ResolvedEncounter, craft: ResolvedCombatant) -> ResolvedEncounter:
    if not craft.combatant.record_id:
        return fight
    stations = {station.record_id: station for station in craft.vehicle.stations}
    for member in fight.crew_of(craft):
        if (record_id := member.combatant.record_id) and not member.combatant.hidden:
            stations[record_id] = Station(record_id=record_id, role=role_of(member))
    return fight.with_fighters(craft.with_profile(stations=tuple(stations.values())))


def _aptness(fighter: ResolvedCombatant, skill: str) -> tuple[int, int]:
    pools = map(fighter.pool, _kinds_known(fighter, skill))
    return max((pool.size + pool.proficiency, pool.proficiency) for pool in pools)


def name_for(fight: ResolvedEncounter, craft: ResolvedCombatant, role: Role) -> str:
    """The role takes the number, since one at the end would seem to be the vehicle's."""
    number = 1 + sum(
        member.came_with_its_craft and role_of(member) is role for member in fight.crew_of(craft)
    )
    post = f"{role.label} {number}" if number > 1 else str(role.label)
    return roster.free_names(fight, crew_name(post, craft.name), 1)[0]
