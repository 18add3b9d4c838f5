"""Beginning and ending a fight."""

from gmtool.core.messages import Argument, Message, msg, nmsg, series
from gmtool.core.translation import signed
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.appearances import motives
from gmtool.systems.narrative.rules.combat.combatants import Helm, Turn, WeaponState
from gmtool.systems.narrative.rules.combat.encounters import (
    CharacterSnapshot,
    Encounter,
    Opening,
    Status,
)
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.combat.resets import before_the_log
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.combat.roster import without_the_vanished
from gmtool.systems.narrative.rules.profiles.critical_table import Injury, Peril
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.spent_uses import after_a_break, without_limits
from gmtool.systems.narrative.rules.special.vocabulary import Limit


def _snapshot(profile: Profile) -> CharacterSnapshot:
    return CharacterSnapshot(
        **{name: getattr(profile, name) for name in CharacterSnapshot.model_fields}
    )


def opening_of(fight: ResolvedEncounter) -> Opening:
    encounter = fight.encounter
    snapshots = {key: _snapshot(profile) for key, profile in fight.referenced.items()}
    return Opening(
        id=Opening.id_for(encounter),
        name=encounter.name,
        encounter=encounter,
        conditions=snapshots,
        story=fight.story,
        has_tolls=True,
    )


def with_latecomers(opening: Opening, fight: ResolvedEncounter) -> Opening:
    """Adds a snapshot of each character who joined late, for the summary at the end."""
    return opening.but(conditions=opening_of(fight).conditions | opening.conditions)


def closed(opening: Opening, fight: ResolvedEncounter) -> Opening:
    if opening.has_tolls:
        return opening
    ends = {key: before_the_log(profile) for key, profile in fight.referenced.items()}
    return opening.but(at_the_end=ends)


def begun(fight: ResolvedEncounter) -> ResolvedEncounter:
    """Starts round 1. Medicine and recovery are allowed again, and the dying have two rounds."""

    def counting_down(injury: Injury) -> Injury:
        return injury.but(fatal_after=2) if injury.entry.peril is Peril.DYING else injury

    def keen(fighter: ResolvedCombatant) -> ResolvedCombatant:
        injuries = tuple(map(counting_down, fighter.profile.injuries))
        spent = after_a_break(fighter.profile.spent)
        fighter = fighter.with_profile(
            treated=False, recovered=False, injuries=injuries, spent=spent
        )
        return fighter.with_state(acted=False, ticked=False, started=False, first_round=1)

    fight = fight.with_fighters(*map(keen, fight.everyone))
    return fight.with_encounter(status=Status.RUNNING, round=1, current_slot=None, summary=())


def ended(fight: ResolvedEncounter, opening: Opening | None) -> ResolvedEncounter:
    """Ends a fight: clears the state that held only for it, and logs a summary."""
    lines = [the_end(fight.encounter)]
    kept = (fighter for fighter in fight.everyone if _outlasts_it(fighter))
    lines += [
        _cost_to(fighter, opening) for fighter in kept if not fight.is_social or _is_worn(fighter)
    ]
    others = [
        fighter
        for fighter in fight.everyone
        if not (_outlasts_it(fighter) or fighter.combatant.conjured or fighter.came_with_its_craft)
    ]
    lines += _stances(others) if fight.is_social else _fates(others)

    def eased(injury: Injury) -> Injury:
        return injury.but(
            eased=injury.eased or fight.rule_set in injury.entry.eases_in, fatal_after=None
        )

    def at_rest(fighter: ResolvedCombatant) -> ResolvedCombatant:
        fighter = fighter.with_profile(
            injuries=tuple(map(eased, fighter.profile.injuries)),
            spent=without_limits(fighter.profile.spent, Limit.ROUND, Limit.FIGHT),
            ongoing=tuple(held for held in fighter.profile.ongoing if not held.ends_with_it),
        )
        # A foe's grenades stay gone, and so cannot be looted. A thrown spear is picked up.
        thrown = {
            weapon.handle: WeaponState(shots=shots)
            for weapon in fighter.profile.weapons
            if weapon.is_used_up and (shots := fighter.state_of(weapon).shots)
        }
        return fighter.with_state(
            acted=False,
            ticked=False,
            started=False,
            turn=Turn(),
            effects=(),
            faced=(),
            aim=None,
            weapons=thrown,
            helm=fighter.combatant.helm and Helm(speed=fighter.helm.speed),
        )

    fight = ranges.without_the_chase(fight)
    fight = without_the_vanished(fight.with_fighters(*map(at_rest, fight.everyone))).saying(*lines)
    return fight.with_encounter(
        status=Status.ENDED,
        free_order=False,
        slots=(),
        current_slot=None,
        passed=(),
        summary=tuple(lines),
    )


def _outlasts_it(fighter: ResolvedCombatant) -> bool:
    """Whether it is a character or an owned vehicle, whose harm the summary lists."""
    return fighter.is_character or bool(fighter.is_vehicle and fighter.combatant.record_id)


def the_end(encounter: Encounter) -> Message:
    if encounter.social:
        return msg("**The talk ends.**")
    return nmsg(
        "**The fight ends** after {count} round.",
        "**The fight ends** after {count} rounds.",
        encounter.round,
    )


def _stances(others: list[ResolvedCombatant]) -> list[Message]:
    """How each was left by the talk, and what the party knows of it."""
    lines = []
    for other in others:
        stance = [other.stance.label] if other.stance else []
        if told := [*stance, *motives(other, only_known=True)]:
            lines.append(about(other, series(told, " · ")))
    return lines


def _is_worn(fighter: ResolvedCombatant) -> bool:
    profile = fighter.profile
    return bool(profile.wounds or profile.strain or profile.injuries or fighter.stance)


def _cost_to(fighter: ResolvedCombatant, opening: Opening | None) -> Message:
    profile = fighter.profile
    before = opening.conditions.get(profile.id) if opening else None
    old = {injury.id for injury in before.injuries} if before else set()

    def tally(now: int, then: int, *, strain: bool) -> Argument:
        change = f"({signed(now - then)})" if now != then else ""
        return series((harm_in_words.in_words_for(fighter, now, strain=strain), change), " ")

    fate = fighter.downfall if fighter.is_down else None
    if fighter.stance:
        fate = fighter.stance.label
    if fighter.is_in_peril(Peril.DYING):
        fate = msg("**dying, unless healed now**")

    parts = (
        tally(profile.wounds, before.wounds if before else 0, strain=False),
        tally(profile.strain, before.strain if before else 0, strain=True),
        *(injury.label for injury in profile.injuries if injury.id not in old),
        None if profile.is_dead else fate,
    )
    return about(fighter, series(parts))


def _fates(others: list[ResolvedCombatant]) -> list[Message]:
    def names(fighters: list[ResolvedCombatant]) -> str:
        return ", ".join(fighter.name for fighter in fighters)

    down = [other for other in others if other.is_down]
    fled = [other for other in others if other.is_out and not other.is_down]
    standing = [other for other in others if not other.is_out]
    lines = (
        msg("Defeated: {names}.", names=names(down)) if down else None,
        msg("Fled: {names}.", names=names(fled)) if fled else None,
        msg("Still standing: {names}.", names=names(standing)) if standing else None,
    )
    return list(filter(None, lines))
