"""Fire, acid, suffocation and vacuum: statuses that harm as each turn starts."""

from enum import StrEnum

from gmtool.core.messages import Message, msg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import upkeep
from gmtool.systems.narrative.rules.combat.applied_effects import put_under
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
    about,
)
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.combat.uses.facts import is_a_droid
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.effects import standard


class Exposure(StrEnum):
    """The hazards that last."""

    FIRE = "fire"
    ACID = "acid"
    SUFFOCATION = "suffocation"
    VACUUM = "vacuum"

    @property
    def statuses(self) -> tuple[str, ...]:
        """The standard statuses that end with it. Fire includes a weapon's Burn."""
        airless = ("suffocating", "holding_breath")
        return {
            Exposure.FIRE: ("on_fire", "burning"),
            Exposure.ACID: ("acid",),
            Exposure.SUFFOCATION: airless,
            Exposure.VACUUM: ("vacuum", *airless),
        }[self]

    @property
    def is_rated(self) -> bool:
        return self in (Exposure.FIRE, Exposure.ACID)


def suffers(fighter: ResolvedCombatant, hazard: Exposure) -> bool:
    return any(map(fighter.effect, hazard.statuses))


def is_exposed(fighter: ResolvedCombatant) -> bool:
    """Whether a hazard harms it as rounds pass."""
    return not fighter.profile.is_dead and any(suffers(fighter, hazard) for hazard in Exposure)


def immunity(victim: ResolvedCombatant, hazard: Exposure) -> Message | None:
    if not hazard.is_rated and is_a_droid(victim.profile):
        return msg("{name} needs no air.", name=victim.name)
    return None


def exposed(
    fight: ResolvedEncounter,
    victim: ResolvedCombatant,
    hazard: Exposure,
    rating: int,
    *,
    holds_breath: bool,
) -> ResolvedEncounter:
    """Starts a hazard. A new rating replaces the old one, but nobody draws a new breath."""
    if hazard.is_rated:
        fight = fight.with_fighters(fight.now(victim).without(hazard.statuses[0]))
        statuses = [standard(hazard.statuses[0], amount=rating)]
    else:
        statuses = [standard("vacuum")] if hazard is Exposure.VACUUM else []
        can_hold = holds_breath and not victim.is_down
        breath = victim.profile.score(Characteristic.BRAWN) if can_hold else 0
        if not breath:
            fight = fight.with_fighters(fight.now(victim).without("holding_breath"))
            statuses.append(standard("suffocating"))
        elif not suffers(victim, Exposure.SUFFOCATION):
            statuses.append(standard("holding_breath", breath))

    for status in statuses:
        fight = put_under(fight, victim, status)
    return fight


def relieved(
    fight: ResolvedEncounter, victim: ResolvedCombatant, hazard: Exposure
) -> ResolvedEncounter:
    victim = fight.now(victim)
    over = (
        about(victim, msg("“{effect}” is over.", effect=effect.traits.name))
        for effect in filter(None, map(victim.effect, hazard.statuses))
    )
    return fight.with_fighters(victim.without(*hazard.statuses)).saying(*over)


def dousing_check(
    fight: ResolvedEncounter, victim: ResolvedCombatant, *, soft_ground: bool
) -> Check:
    """The Coordination check to put a fire out by rolling on the ground."""
    level = Difficulty.EASY if soft_ground else Difficulty.AVERAGE
    return Check(
        fight=fight, actor=victim, target=victim, skill_id="coordination", difficulty=level
    )


def a_round_later(fight: ResolvedEncounter, roller: Roller) -> ResolvedEncounter:
    """Gives a whole turn's upkeep to each who is exposed, where no rounds are being counted."""
    victims = list(filter(is_exposed, fight.fighters))
    fight = upkeep.round_over(fight, victims, roller)
    return fight.with_fighters(
        *(fight.now(victim).with_state(acted=False, ticked=False) for victim in victims)
    )
