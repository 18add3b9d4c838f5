"""Upkeep as a turn starts and ends: fire, bleeding, dying, and effects that count down."""

from gmtool.core.messages import msg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.applied_effects import at_its_turn
from gmtool.systems.narrative.rules.combat.combatants import Turn
from gmtool.systems.narrative.rules.combat.health.critical_injuries import injured
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
    about,
    under,
)
from gmtool.systems.narrative.rules.combat.uses.consequences import triggered
from gmtool.systems.narrative.rules.profiles.critical_table import DEATH, Injury, Peril
from gmtool.systems.narrative.rules.profiles.effects import standard
from gmtool.systems.narrative.rules.special.vocabulary import Do, Lasts, When

_WOUNDS_PER_CRITICAL = 5


def turn_begun(fight: ResolvedEncounter, roller: Roller) -> ResolvedEncounter:
    """Runs the upkeep with which the acting combatant's turn starts."""
    return _started(fight, fight.acting, roller) if fight.acting else fight


def turn_over(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, roller: Roller
) -> ResolvedEncounter:
    """Ends a combatant's turn and runs its upkeep, which happens only once a round."""
    fighter = fight.now(fighter)
    if not (fighter.combatant.ticked or fighter.combatant.fled):
        known = {effect.id for effect in fighter.combatant.effects}
        fight = _started(fight, fighter, roller) if fighter.rules(When.START) else fight
        fight = _suffered(fight, fight.now(fighter), roller)
        fight = _ticked(fight, fight.now(fighter), known)

    fight = at_its_turn(fight, fighter.id)
    done = fight.now(fighter).without_statuses(
        lambda effect: any(rule.effects(Do.ALLOW) for rule in effect.traits.rules)
    )
    return fight.with_fighters(done.with_state(acted=True, ticked=True, started=False, turn=Turn()))


def round_over(
    fight: ResolvedEncounter, fighters: list[ResolvedCombatant], roller: Roller
) -> ResolvedEncounter:
    """Runs end-of-round upkeep, even for those who had no turn. Repeating it changes nothing."""
    for fighter in fighters:
        if not (fighter.combatant.effects or fighter.profile.injuries):
            continue
        if not fighter.combatant.ticked:
            fight = turn_over(fight, fighter, roller)

        fighter = fight.now(fighter).without_statuses(
            lambda effect: effect.traits.lasts is Lasts.ROUND
        )
        fight = _dying(fight, fighter)
    return fight


def _started(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, roller: Roller
) -> ResolvedEncounter:
    """Carries out the rules of a turn's start, once a round.

    A status such as vacuum also injures whoever was already over its threshold.
    """
    state = fighter.combatant
    if state.started or state.ticked or state.fled or fighter.profile.is_dead:
        return fight

    fight = triggered(
        fight.with_fighters(fighter.with_state(started=True)), fighter, When.START, roller
    )
    for effect in state.effects:
        if _is_over(fighter, effect.traits.injures) and not fight.now(fighter).profile.is_dead:
            fight = injured(fight, fighter, roller)
    return fight


def _is_over(fighter: ResolvedCombatant, track: str | None) -> bool:
    if track == "strain" and fighter.profile.tracks_strain:
        return fighter.strain > fighter.strain_threshold
    return track is not None and fighter.profile.wounds > fighter.wound_threshold


def _suffered(
    fight: ResolvedEncounter, before: ResolvedCombatant, roller: Roller
) -> ResolvedEncounter:
    """Carries out the upkeep rules, such as burning and bleeding. A fresh status waits a turn."""
    if before.profile.is_dead:
        return fight

    fresh = {effect.id for effect in before.combatant.effects if effect.fresh}
    fight = triggered(fight, before, When.UPKEEP, roller, but_for=fresh)
    after = fight.now(before)

    def stages(state: ResolvedCombatant) -> int:
        return max(0, state.profile.wounds - state.wound_threshold) // _WOUNDS_PER_CRITICAL

    is_worse = before.is_in_peril(Peril.BLEEDS) and stages(after) > stages(before)
    return injured(fight, after, roller) if is_worse else fight


def _ticked(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, known: set[str]
) -> ResolvedEncounter:
    kept = []
    for effect in fighter.combatant.effects:
        if effect.turns is None or effect.fresh or effect.id not in known:
            kept.append(effect.but(fresh=False))
        elif effect.turns > 1:
            kept.append(effect.but(turns=effect.turns - 1))
        elif following := effect.traits.then:
            kept.append(standard(following).but(secret=effect.secret))
            fight = fight.saying(under(fighter, kept[-1].label))
        else:
            fight = fight.saying(
                about(fighter, msg("“{effect}” is over.", effect=effect.traits.name))
            )
    return fight.with_fighters(fighter.with_state(effects=tuple(kept)))


def _dying(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> ResolvedEncounter:
    injuries = fighter.profile.injuries
    if fighter.profile.is_due_to_die(fight.encounter.round):
        fighter = fighter.with_profile(injuries=(*injuries, Injury(result=DEATH)))
        fight = fight.saying(msg("**{name}** dies.", name=fighter.name))
    return fight.with_fighters(fighter)
