"""Healing that is logged: wounds, strain and critical injuries."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.posting.news import Topic
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.profiles.critical_table import Injury


def healing(
    fight: ResolvedEncounter,
    patient: ResolvedCombatant,
    wounds: int,
    strain: int,
    causes: Sequence[Argument] = (),
) -> ResolvedEncounter:
    """Heals, and logs it. `causes` are the special rules that added to it."""
    after = harm.healed(patient, wounds, strain)
    if after.is_vehicle and wounds:
        after = replace(after, profile=after.vehicle.mended())
    line = msg(
        "**{name}** recovers {harm}", name=patient.name, harm=harm_in_words.recovery(patient, after)
    )
    if causes:
        line = msg("{cause}: {line}", cause=series(causes), line=line)
    if (after.profile.wounds, after.strain) != (patient.profile.wounds, patient.strain):
        told = msg(
            "**{victim}** recovers {harm}",
            victim="",
            harm=harm_in_words.recovery(patient, after, is_public=True),
        )
        fight = fight.telling(told, victim=patient)
    return fight.with_fighters(after).saying(line if after != patient else None)


def cured(
    fight: ResolvedEncounter, patient: ResolvedCombatant, injury: Injury
) -> ResolvedEncounter:
    after = patient.with_profile(
        injuries=tuple(other for other in patient.profile.injuries if other.id != injury.id)
    )
    told = (
        later("“{injury}” is repaired.") if patient.is_vehicle else later("“{injury}” is healed.")
    )
    news = about(patient, msg(told, injury=injury.entry.name))
    fight = fight.telling(news, Topic.DEED, injury.entry.name, name=patient)
    return fight.with_fighters(after).saying(about(patient, msg(told, injury=injury.label)))
