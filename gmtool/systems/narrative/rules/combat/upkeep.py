"""End-of-turn upkeep: burning, bleeding, dying, and effects that count down."""

from gmtool.core.messages import msg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import harm
from gmtool.systems.narrative.rules.combat.combatants import Turn
from gmtool.systems.narrative.rules.combat.critical_injuries import harmed, injured
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about, does
from gmtool.systems.narrative.rules.profiles.critical_table import DEATH, Injury
from gmtool.systems.narrative.rules.profiles.effects import Flag

_WOUNDS_PER_CRITICAL = 5


def turn_over(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, roller: Roller
) -> ResolvedEncounter:
    """Ends a combatant's turn and runs its upkeep, which happens only once a round."""
    fighter = fight.now(fighter)
    if not (fighter.combatant.ticked or fighter.combatant.fled):
        known = {effect.id for effect in fighter.combatant.effects}
        fight = _bled(_burnt(fight, fighter, roller), fighter, roller)
        fight = _ticked(fight, fight.now(fighter), known)

    done = fight.now(fighter).without("free_manoeuvre", "free_attack")
    return fight.with_fighters(done.with_state(acted=True, ticked=True, turn=Turn()))


def round_over(
    fight: ResolvedEncounter, fighters: list[ResolvedCombatant], roller: Roller
) -> ResolvedEncounter:
    """Runs end-of-round upkeep, even for those who had no turn. Repeating it changes nothing."""
    for fighter in fighters:
        if not (fighter.combatant.effects or fighter.profile.injuries):
            continue
        if not fighter.combatant.ticked:
            fight = turn_over(fight, fighter, roller)

        fighter = fight.now(fighter)
        brief = (
            effect.kind
            for effect in fighter.combatant.effects
            if Flag.ONE_ROUND in effect.traits.flags
        )
        fight = _dying(fight, fighter.without(*brief))
    return fight


def _burnt(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, roller: Roller
) -> ResolvedEncounter:
    for fire in (
        effect for effect in fighter.combatant.effects if Flag.BURNS in effect.traits.flags
    ):
        if not fire.fresh:
            before, hit = fight.now(fighter), harm.Hit(fire.amount)
            line = msg(
                "**{name}** burns: {harm}", name=before.name, harm=harm.arithmetic(before, hit)
            )
            fight = harmed(fight.saying(line), before, harm.struck(before, hit), roller)
    return fight


def _bled(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, roller: Roller
) -> ResolvedEncounter:
    before = fight.now(fighter)
    if not before.is_under(Flag.BLEEDS) or before.profile.is_dead:
        return fight

    after = harm.strained(harm.wounded(before, 1), 1)
    told = series((msg("bleeds, for 1 wound and 1 strain."), harm.consequence(before, after)), " ")
    fight = harmed(fight.saying(does(before, told)), before, after, roller)

    def stages(state: ResolvedCombatant) -> int:
        return max(0, state.profile.wounds - state.wound_threshold) // _WOUNDS_PER_CRITICAL

    return injured(fight, after, roller) if stages(after) > stages(before) else fight


def _ticked(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, known: set[str]
) -> ResolvedEncounter:
    kept = []
    for effect in fighter.combatant.effects:
        if effect.turns is None or effect.fresh or effect.id not in known:
            kept.append(effect.but(fresh=False))
        elif effect.turns > 1:
            kept.append(effect.but(turns=effect.turns - 1))
        else:
            fight = fight.saying(
                about(fighter, msg("“{effect}” is over.", effect=effect.traits.name))
            )
    return fight.with_fighters(fighter.with_state(effects=tuple(kept)))


def _dying(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> ResolvedEncounter:
    injuries = fighter.profile.injuries
    deadlines = (injury.fatal_after for injury in injuries if injury.fatal_after is not None)
    if not fighter.profile.is_dead and any(last <= fight.encounter.round for last in deadlines):
        fighter = fighter.with_profile(injuries=(*injuries, Injury(result=DEATH)))
        fight = fight.saying(msg("**{name}** dies.", name=fighter.name))
    return fight.with_fighters(fighter)
