"""Suffering a critical injury, and the one that comes with passing the wound threshold."""

from dataclasses import replace

from gmtool.core.messages import Argument, msg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.applied_effects import affected
from gmtool.systems.narrative.rules.combat.force.commitments import committed, released
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of
from gmtool.systems.narrative.rules.combat.vehicles.crews import with_pilotless_craft_lost
from gmtool.systems.narrative.rules.combat.vehicles.critical_hits import (
    bonus_for_limping,
    hit_critically,
    told_injury,
)
from gmtool.systems.narrative.rules.profiles import minions
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.critical_table import (
    STEP,
    CriticalHit,
    Injury,
    Lowering,
    Peril,
)
from gmtool.systems.narrative.rules.profiles.effects import standard
from gmtool.systems.narrative.rules.profiles.rule_uses import come_up, total_of
from gmtool.systems.narrative.rules.special.vocabulary import Do, Need, When

_BY_D10 = (
    *[Characteristic.BRAWN] * 3,
    *[Characteristic.AGILITY] * 3,
    Characteristic.INTELLECT,
    Characteristic.CUNNING,
    Characteristic.PRESENCE,
    Characteristic.WILLPOWER,
)


def injured(
    fight: ResolvedEncounter,
    target: ResolvedCombatant,
    roller: Roller,
    *,
    roll: int | None = None,
    bonus: int = 0,
    attacker: ResolvedCombatant | None = None,
) -> ResolvedEncounter:
    """Inflicts a critical injury, or fells one minion. `roll` is a real d100, before modifiers."""
    target = fight.now(target)
    if target.is_vehicle:
        return _vehicle_hit(fight, target, roller, roll, bonus)
    if target.profile.is_minion:
        return _one_minion_falls(fight, target)

    roll = roll or roller.roll(100)
    suffering = situation_of(fight, target, attacker, Need.SUFFERED)
    bonus += total_of(come_up(suffering, target.rules(When.CRITICAL)), Do.CRITICAL)
    bonus += STEP * len(target.profile.injuries)
    injury = _new_injury(fight, target, max(1, roll + bonus), roller)
    after = _bearing(target, injury)

    worked = f"{roll} {'+' if bonus > 0 else '−'} {abs(bonus)} = {injury.result}"
    line = msg(
        "**{name}** suffers critical {roll}: **{injury}**.",
        name=target.name,
        roll=worked if bonus else roll,
        injury=injury.label,
    )
    fight = fight.with_fighters(after).saying(
        msg("{text}", text=series((line, injury.entry.text_in(fight.rule_set)), " "))
    )

    fight = told_injury(fight, target, after, injury)

    # Somebody who is already down has nothing more to lose in the moment.
    if not target.is_down:
        fight = _in_the_moment(fight, after, injury, attacker, roller)
    return fight.saying(harm_in_words.consequence(target, fight.now(target)))


def passes_the_threshold(before: ResolvedCombatant, after: ResolvedCombatant) -> bool:
    is_passed = before.profile.wounds <= before.wound_threshold < after.profile.wounds
    return is_passed and not before.profile.is_minion


def harmed(
    fight: ResolvedEncounter,
    before: ResolvedCombatant,
    after: ResolvedCombatant,
    roller: Roller,
    roll: int | None = None,
) -> ResolvedEncounter:
    """Records new wounds or strain. Passing the wound threshold brings one critical injury."""
    fight = released(fight.with_fighters(after), after, committed(after) if after.is_down else ())
    if after.came_with_its_craft:
        fight = with_pilotless_craft_lost(fight, after)
    if bonus := bonus_for_limping(before, after):
        return injured(fight, after, roller, roll=roll, bonus=bonus)
    return (
        injured(fight, after, roller, roll=roll) if passes_the_threshold(before, after) else fight
    )


def dealing(
    fight: ResolvedEncounter,
    target: ResolvedCombatant,
    hit: harm.Hit,
    roller: Roller,
    roll: int | None = None,
    cause: Argument | None = None,
) -> ResolvedEncounter:
    """Deals one hit, and logs its arithmetic."""
    before = fight.now(target)
    line = msg(
        "**{name}** takes {harm}", name=before.name, harm=harm_in_words.arithmetic(before, hit)
    )
    told = msg(
        "**{victim}** takes {harm}", victim="", harm=harm_in_words.public_arithmetic(before, hit)
    )
    if cause is not None:
        line = msg("{cause}: {line}", cause=cause, line=line)
        told = msg("{cause}: **{victim}** takes {harm}", cause=cause, **told.args)
    fight = fight.telling(told, victim=before)
    return harmed(fight.saying(line), before, harm.struck(before, hit), roller, roll)


def taking_strain(
    fight: ResolvedEncounter,
    fighter: ResolvedCombatant,
    amount: int,
    roller: Roller,
    *,
    sways: bool = False,
) -> ResolvedEncounter:
    hit = harm.Hit(amount, ignores_soak=True, as_strain=True, sways=sways)
    return dealing(fight, fighter, hit, roller)


def _vehicle_hit(
    fight: ResolvedEncounter, craft: ResolvedCombatant, roller: Roller, roll: int | None, bonus: int
) -> ResolvedEncounter:
    """A critical hit, and its strain on the crew. A group loses a craft, unless it escapes."""
    if bonus < 0:
        roll = roll or roller.roll(100)
    if craft.profile.is_minion and (roll is None or roll + bonus > 0):
        return _one_minion_falls(fight, craft)

    fight = hit_critically(fight, craft, roller, roll, bonus)
    new = (
        injury.entry for injury in fight.now(craft).profile.injuries[len(craft.profile.injuries) :]
    )
    strain = sum(hit.crew_strain for hit in new if isinstance(hit, CriticalHit))
    for member in fight.crew_of(craft) if strain else ():
        strained = harm.strained(member, strain)
        fight = harmed(
            fight.saying(harm_in_words.consequence(member, strained)), member, strained, roller
        )
    return fight


def _one_minion_falls(fight: ResolvedEncounter, group: ResolvedCombatant) -> ResolvedEncounter:
    if group.is_down:
        return fight

    after = group.with_profile(
        wounds=minions.after_a_critical(group.size, group.own_threshold, group.wounds_with_losses)
    )
    told = series((msg("a critical."), harm_in_words.consequence(group, after)), " ")
    fight = fight.telling(msg("**{victim}**: {what}", victim="", what=told), victim=group)
    return with_pilotless_craft_lost(fight.with_fighters(after), after).saying(about(group, told))


def _new_injury(
    fight: ResolvedEncounter, target: ResolvedCombatant, result: int, roller: Roller
) -> Injury:
    injury = Injury(result=result)
    entry = injury.entry
    if entry.peril is Peril.DYING and fight.is_running:
        return injury.but(fatal_after=fight.encounter.round + 1)

    if entry.lowers:
        lowered = _BY_D10[roller.roll(10) - 1]
        can_drop = (
            entry.lowers is Lowering.UNTIL_HEALED or target.profile.characteristics.of(lowered) > 1
        )
        return injury.but(characteristic=lowered if can_drop else None)
    return injury


def _bearing(target: ResolvedCombatant, injury: Injury) -> ResolvedCombatant:
    profile = target.profile.but(injuries=(*target.profile.injuries, injury))
    if injury.characteristic and injury.entry.lowers is Lowering.FOR_GOOD:
        profile = profile.lowered(injury.characteristic, 1)
    return replace(target, profile=profile)


def _in_the_moment(
    fight: ResolvedEncounter,
    target: ResolvedCombatant,
    injury: Injury,
    attacker: ResolvedCombatant | None,
    roller: Roller,
) -> ResolvedEncounter:
    entry = injury.entry
    fight = harmed(fight, target, harm.strained(target, entry.strain), roller)
    if entry.brings:
        fight = affected(fight, target, standard(entry.brings, entry.turns))
    if entry.costs_a_point and not target.combatant.hidden:
        fight = fight.with_story(fight.story.spent_by(target.side))
    if entry.grants and attacker:
        fight = affected(fight, attacker, standard(entry.grants))
    return fight
