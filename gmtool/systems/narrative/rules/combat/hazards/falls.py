"""Falling, and the check that lessens it."""

from functools import cache

from gmtool.core.messages import Message, msg
from gmtool.core.models import Model
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.health.critical_injuries import (
    dealing,
    injured,
    passes_the_threshold,
)
from gmtool.systems.narrative.rules.combat.health.harm import Hit, Share, strained, struck
from gmtool.systems.narrative.rules.combat.health.harm_in_words import consequence
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about, does
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.checks import best_of
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.terms import table, terms

HEIGHTS = (Range.SHORT, Range.MEDIUM, Range.LONG, Range.EXTREME)


class Fall(Model):
    """One line of the table of falls."""

    damage: int = 0
    strain: int
    critical: int | None = None
    """With this, it incapacitates, and adds this to a critical injury."""


@cache
def fall_from(height: Range) -> Fall:
    return Fall(**table("hazards")["fall"][height])


def landing_check(fight: ResolvedEncounter, victim: ResolvedCombatant) -> Check:
    """An Average check of the better of Athletics and Coordination."""
    skill = best_of(("athletics", "coordination"), victim.profile, victim.standing)
    return Check(fight=fight, actor=victim, target=victim, skill_id=skill)


def may_injure(victim: ResolvedCombatant, height: Range) -> bool:
    """Whether a fall brings a critical injury, unless a check lessens it."""
    fall = fall_from(height)
    after = strained(struck(victim, Hit(fall.damage)), fall.strain)
    is_grave = fall.critical is not None and not victim.profile.is_minion
    return is_grave or passes_the_threshold(victim, after)


def fallen(
    fight: ResolvedEncounter,
    victim: ResolvedCombatant,
    height: Range,
    result: Symbols,
    roller: Roller,
    critical_roll: int | None = None,
) -> ResolvedEncounter:
    """Deals a fall, less what the check's result takes off. Each Triumph takes off a band."""
    band = HEIGHTS.index(height) - result.triumph
    if band < 0:
        return fight.saying(does(victim, msg("lands unhurt.")))

    fall = fall_from(HEIGHTS[band])
    cause = msg("Fall ({height})", height=terms("height")[HEIGHTS[band]])
    if fall.critical is None:
        hit = Hit(fall.damage).plus(Share("", -max(0, result.net_successes), is_usual=True))
        fight = dealing(fight, victim, hit, roller, critical_roll, cause)
    else:
        fight = _incapacitated(fight, fight.now(victim), cause)
        fight = injured(fight, victim, roller, roll=critical_roll, bonus=fall.critical)

    is_lost = fight.wastes_advantage(result)
    eased = Share("", 0 if is_lost else -max(0, result.net_advantages), is_usual=True)
    shock = Hit(fall.strain, ignores_soak=True, as_strain=True).plus(eased)
    return dealing(fight, victim, shock, roller, critical_roll, cause)


def _incapacitated(
    fight: ResolvedEncounter, victim: ResolvedCombatant, cause: Message
) -> ResolvedEncounter:
    """Puts wounds one over the threshold, without the critical injury that this usually brings."""
    wounds = max(victim.profile.wounds, victim.wound_threshold + 1)
    line = about(
        victim,
        msg("Wounds: {wounds} of {threshold}", wounds=wounds, threshold=victim.wound_threshold),
    )
    after = victim.with_profile(wounds=wounds)
    return fight.with_fighters(after).saying(
        msg("{cause}: {line}", cause=cause, line=line), consequence(victim, after)
    )
