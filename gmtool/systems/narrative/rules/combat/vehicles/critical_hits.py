"""A critical hit on a vehicle."""

from gmtool.core.messages import msg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.applied_effects import affected, until_next_turn
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.posting.news import Topic
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, does
from gmtool.systems.narrative.rules.combat.vehicles.crews import pilot_of
from gmtool.systems.narrative.rules.profiles.critical_table import (
    STEP,
    CriticalHit,
    Injury,
    Peril,
    hit_for,
)
from gmtool.systems.narrative.rules.profiles.effects import standard
from gmtool.systems.narrative.rules.sides import Side


def hit_critically(
    fight: ResolvedEncounter, craft: ResolvedCombatant, roller: Roller, roll: int | None, bonus: int
) -> ResolvedEncounter:
    """Rolls on the rule set's table. A result of 0 or less is no critical hit."""
    craft = fight.now(craft)
    roll = roll or roller.roll(100)
    earlier = (injury.entry for injury in craft.profile.injuries)
    bonus += STEP * sum(isinstance(entry, CriticalHit) and entry.counts for entry in earlier)
    worked = f"{roll} {'+' if bonus > 0 else '−'} {abs(bonus)} = {roll + bonus}" if bonus else roll
    if roll + bonus <= 0:
        line = msg("escapes a critical hit ({roll}).", roll=worked)
        return fight.saying(does(craft, line))

    hit = hit_for(fight.rule_set, roll + bonus)
    is_instead = hit.bare_strain > 0 and not craft.vehicle.defence.total
    is_doomed = hit.peril is Peril.DYING and fight.is_running
    injury = Injury(
        result=roll + bonus,
        table=fight.rule_set,
        where=_where(craft, hit),
        eased=is_instead,
        fatal_after=fight.encounter.round + 1 if is_doomed else None,
    )
    strain = hit.bare_strain if is_instead else hit.strain
    after = harm.strained(craft.with_profile(injuries=(*craft.profile.injuries, injury)), strain)
    after = after.with_helm(speed=min(after.helm.speed, after.vehicle.top_speed))

    line = msg(
        "**{name}** suffers critical hit {roll}: **{injury}**.",
        name=craft.name,
        roll=worked,
        injury=injury.label,
    )
    told = msg("{text}", text=series((line, hit.text), " "))
    fight = fight.with_fighters(after).saying(told, harm_in_words.consequence(craft, after))
    return _shaken(told_injury(fight, craft, after, injury), after, hit)


def bonus_for_limping(before: ResolvedCombatant, after: ResolvedCombatant) -> int:
    """What is added to the critical hit that any new hull trauma brings, if it brings one."""
    if not before.is_vehicle or after.profile.wounds <= before.profile.wounds:
        return 0
    return max((hit.bonus for hit, _ in before.vehicle.hits), default=0)


def _where(craft: ResolvedCombatant, hit: CriticalHit) -> str:
    """The zone that was hit, where that matters, or the most harmful weapon that still works."""
    if hit.loses_a_weapon:
        working = filter(craft.vehicle.working, craft.vehicle.weapons)
        lost = max(working, key=lambda mount: mount.damage or 0, default=None)
        return lost.name if lost else ""
    return craft.helm.struck if hit.zone != hit.other_zones else ""


def _shaken(
    fight: ResolvedEncounter, craft: ResolvedCombatant, hit: CriticalHit
) -> ResolvedEncounter:
    """What a critical hit does at once to the vehicle's course, and to its crew."""
    pilot = pilot_of(fight, craft)
    until = until_next_turn(fight, pilot or craft, through=True)
    if hit.brings:
        fight = affected(fight, craft, standard(hit.brings).but(until=until))

    if hit.crew_status:
        status = standard(hit.crew_status)
        status = status.but(until=until) if hit.brings else status.but(turns=1)
        for member in fight.crew_of(craft):
            fight = affected(fight, member, status)
    return fight


def told_injury(
    fight: ResolvedEncounter, before: ResolvedCombatant, after: ResolvedCombatant, injury: Injury
) -> ResolvedEncounter:
    """Tells the players of a critical and its effect, but not which weapon a foe's vehicle lost."""
    entry, is_strange = injury.entry, after.is_vehicle and after.side is not Side.PARTY
    line = msg(
        "**{name}** suffers a critical ({result}): **{injury}**. {effect}",
        name="",
        result=injury.result,
        injury=entry.name if is_strange else injury.label,
        effect=series(
            (entry.text_in(fight.rule_set), harm_in_words.public_consequence(before, after)), " "
        ),
    )
    return fight.telling(line, Topic.DEED, entry.name, name=after)
