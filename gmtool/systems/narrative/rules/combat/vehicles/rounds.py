"""What happens to vehicles as a round ends."""

from gmtool.core.messages import msg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import upkeep
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import squadron_of
from gmtool.systems.narrative.rules.combat.vehicles.piloting import top_speed
from gmtool.systems.narrative.rules.profiles.critical_table import Injury, critical_hits
from gmtool.systems.narrative.rules.special.vocabulary import Lasts


def round_over(fight: ResolvedEncounter, roller: Roller) -> ResolvedEncounter:
    """Counts down each vehicle's effects, slows or destroys it, and readies it again."""
    for craft in fight.vehicles:
        if craft.combatant.effects:
            fight = upkeep.turn_over(fight, craft, roller)
        craft = _doomed(fight, fight.now(craft))
        if craft.profile.is_dead and not fight.now(craft).profile.is_dead:
            fight = fight.saying(msg("{name} is destroyed.", name=craft.name))

        craft = craft.without_statuses(lambda status: status.traits.lasts is Lasts.ROUND)
        fight = fight.with_fighters(_readied(fight, craft).with_state(acted=False, ticked=False))
    return fight


def with_squadrons_waiting(fight: ResolvedEncounter) -> ResolvedEncounter:
    """Takes this round's turn from the crews of the craft that follow a leader."""
    squadrons = filter(None, (squadron_of(fight, craft) for craft in fight.vehicles))
    crews = [member for squadron in squadrons for member in fight.crew_of(squadron)]
    return (
        fight.with_fighters(*(member.with_state(acted=True) for member in crews))
        if crews
        else fight
    )


def _doomed(fight: ResolvedEncounter, craft: ResolvedCombatant) -> ResolvedCombatant:
    injuries = craft.profile.injuries
    if not craft.profile.is_due_to_die(fight.encounter.round):
        return craft
    end = Injury(result=critical_hits(fight.rule_set)[-1].least, table=fight.rule_set)
    return craft.with_profile(injuries=(*injuries, end))


def _readied(fight: ResolvedEncounter, craft: ResolvedCombatant) -> ResolvedCombatant:
    helm = craft.helm
    slowing = max((hit.slowing for hit, _ in craft.vehicle.hits), default=0)
    speed = min(helm.speed, top_speed(fight, craft)) if helm.is_overdriven else helm.speed
    last = helm.advantage.until if helm.advantage else None
    is_held = last is None or last > fight.encounter.round
    return craft.with_helm(
        speed=0 if craft.is_down else max(0, speed - slowing),
        advantage=helm.advantage if is_held else None,
        manoeuvres=0,
        was_steered=False,
        has_drifted=False,
        fired={},
    )
