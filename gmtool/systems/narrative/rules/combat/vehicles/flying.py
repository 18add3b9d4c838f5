"""A vehicle's speed, and how its manoeuvres change its range to others."""

from collections.abc import Iterator

from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.combatants import Progress
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.health.critical_injuries import dealing, injured
from gmtool.systems.narrative.rules.combat.manoeuvres import Forbid
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about, does
from gmtool.systems.narrative.rules.combat.vehicles.piloting import top_speed
from gmtool.systems.narrative.rules.combat.vehicles.shields import defences
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.critical_table import Fault
from gmtool.systems.narrative.rules.special.vocabulary import Ban
from gmtool.systems.narrative.rules.vehicles.parts import Arc, vehicle_bands

STRAIN_FOR_A_SECOND, LARGEST_WITH_A_SECOND = 2, 4

_MANOEUVRES_FROM_CLOSE = {1: (0, 2, 4, 6, 8), 2: (0, 1, 2, 4, 6), 5: (0, 1, 1, 2, 4)}
"""In Star Wars, from each speed upwards: how many manoeuvres each band is from close range."""

_FORCED_BANDS = (0, 1, 2, 3, 3, 4)
"""In Genesys, how many bands each speed carries a vehicle in a round."""


def straining(
    fight: ResolvedEncounter, craft: ResolvedCombatant, amount: int, forbid: Forbid, roller: Roller
) -> ResolvedEncounter:
    """Has a vehicle take system strain by choice. A group of minions takes it as hull trauma."""
    if amount <= 0:
        return fight
    if fight.now(craft).is_barred(Ban.CHOSEN_STRAIN):
        forbid(msg("{name} cannot choose to take system strain.", name=craft.name))
    return dealing(fight, craft, harm.chosen_strain(amount), roller)


def manoeuvring(
    fight: ResolvedEncounter, craft: ResolvedCombatant, forbid: Forbid, roller: Roller
) -> ResolvedEncounter:
    """Counts one of a pilot's manoeuvres against the vehicle's own limit."""
    craft = fight.now(craft)
    if craft.is_barred(Ban.MANOEUVRE):
        forbid(msg("{name} cannot take manoeuvres.", name=craft.name))
    if not fight.is_running:
        return fight

    made = craft.helm.manoeuvres
    allowed = 2 if craft.vehicle.silhouette <= LARGEST_WITH_A_SECOND else 1
    if made >= allowed:
        forbid(
            nmsg(
                "{name} has made its {count} manoeuvre of this round.",
                "{name} has made its {count} manoeuvres of this round.",
                allowed,
                name=craft.name,
            )
        )
    fight = fight.with_fighters(craft.with_helm(manoeuvres=made + 1))
    return straining(fight, craft, STRAIN_FOR_A_SECOND if made else 0, forbid, roller)


def speed_objections(
    fight: ResolvedEncounter, craft: ResolvedCombatant, speed: int
) -> Iterator[Message]:
    vehicle, name, now = craft.vehicle, craft.name, craft.helm.speed
    if speed > max(now, top := top_speed(fight, craft)):
        yield msg("The top speed of {name} is {speed}.", name=name, speed=top)
    if speed > now and vehicle.has_fault(Fault.SPEEDING_UP):
        yield msg("{name} cannot speed up.", name=name)
    if speed < now and vehicle.has_fault(Fault.SLOWING_DOWN):
        yield msg("{name} cannot slow down.", name=name)


def speeds_within_reach(fight: ResolvedEncounter, craft: ResolvedCombatant) -> list[int]:
    """The speeds that one manoeuvre can give."""
    now, is_stepwise = craft.helm.speed, is_star_wars(fight.rule_set)
    others = (speed for speed in range(top_speed(fight, craft) + 1) if speed != now)
    return [speed for speed in others if abs(speed - now) == 1 or not is_stepwise]


def at_speed(fight: ResolvedEncounter, craft: ResolvedCombatant, speed: int) -> ResolvedEncounter:
    craft = fight.now(craft)
    line = msg("speed {old} → {new}.", old=craft.helm.speed, new=speed)
    is_overdriven = craft.vehicle.top_speed < speed <= top_speed(fight, craft)
    craft = craft.with_helm(speed=speed, is_overdriven=is_overdriven)
    return fight.with_fighters(craft).saying(about(craft, line))


def flown(
    fight: ResolvedEncounter, craft: ResolvedCombatant, other: ResolvedCombatant, step: int
) -> ResolvedEncounter:
    """One manoeuvre towards another (−1) or away from it (1). A band may take two."""
    if not is_star_wars(fight.rule_set):
        return _moved(fight, craft, other, step)

    craft = fight.now(craft)
    scale = _MANOEUVRES_FROM_CLOSE[
        max(key for key in _MANOEUVRES_FROM_CLOSE if key <= max(1, craft.helm.speed))
    ]
    band = min(ranges.between(fight, craft, other).band, len(scale) - 1)
    speed, begun = craft.helm.speed, craft.helm.flown.get(other.id)
    made = begun.manoeuvres if begun and (begun.band, begun.speed) == (band, speed) else 0
    position = max(0, min(scale[band] + made + step, scale[-1]))

    if position in scale:
        bands = [index for index, cost in enumerate(scale) if cost == position]
        arrived, progress = bands[-1] if step > 0 else bands[0], 0
    else:
        arrived, progress = band, position - scale[band]
    moves = {key: move for key, move in craft.helm.flown.items() if key != other.id}
    if progress:
        moves[other.id] = Progress(band=band, speed=speed, manoeuvres=progress)
    fight = fight.with_fighters(craft.with_helm(flown=moves))
    if progress:
        line = msg("is halfway to the next band from {target}.", target=other.name)
        return fight.saying(does(craft, line))
    return _moved(fight, craft, other, arrived - band)


def drifted(
    fight: ResolvedEncounter, craft: ResolvedCombatant, other: ResolvedCombatant, step: int
) -> ResolvedEncounter:
    """The forced move of Genesys, towards another or away from it."""
    craft = fight.now(craft)
    bands = _FORCED_BANDS[min(craft.helm.speed, len(_FORCED_BANDS) - 1)]
    return _moved(
        fight.with_fighters(craft.with_helm(has_drifted=True)), craft, other, step * bands
    )


def _moved(
    fight: ResolvedEncounter, craft: ResolvedCombatant, other: ResolvedCombatant, bands: int
) -> ResolvedEncounter:
    distance = ranges.between(fight, craft, other).shifted(bands, vehicle_bands(fight.rule_set)[-1])
    name = ranges.band_name(distance, fight.rule_set, is_planetary=other.is_vehicle)
    line = msg("Range to {target}: {range}.", target=other.name, range=name)
    return ranges.placed(fight, craft, other, distance).saying(about(craft, line))


def collided(
    fight: ResolvedEncounter,
    craft: ResolvedCombatant,
    roller: Roller,
    *,
    head_on: bool,
    roll: int | None = None,
) -> ResolvedEncounter:
    """A collision's critical hit, which defence lessens and, in Genesys, speed worsens."""
    craft = fight.now(craft)
    values = defences(fight, craft)
    zone = Arc.FORE if head_on else max(values, key=values.__getitem__)
    bonus = -values[zone] * (5 if head_on else 10)
    if not is_star_wars(fight.rule_set):
        bonus += 20 * ((craft.helm.speed >= 3) + (craft.helm.speed >= 5))
    fight = fight.with_fighters(craft.with_helm(struck=zone))
    return injured(fight, craft, roller, roll=roll, bonus=bonus)
