"""A check of any skill, and the checks that heal."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.combat import harm
from gmtool.systems.narrative.rules.combat.applied_effects import own_parts
from gmtool.systems.narrative.rules.combat.attempts import Attempt
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Difficulty, Modifier, Pool, opposing
from gmtool.systems.narrative.rules.profiles.checks import Part, skill_part
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.profiles.profiles import Profile


class Purpose(StrEnum):
    """What a check is for: a plain skill, healing wounds or an injury, or recovering strain."""

    SKILL = "skill"
    MEDICINE = "medicine"
    INJURY = "injury"
    RECOVERY = "recovery"


@dataclass(frozen=True)
class Opponent:
    """The profile and the skill that oppose a check."""

    profile: Profile
    skill_id: str
    standing: int = 1


def calmest_skill(fighter: ResolvedCombatant) -> str:
    """Whichever of Discipline and Cool gives the better pool."""
    return max(
        ("discipline", "cool"), key=lambda skill: (fighter.pool(skill).size, fighter.pool(skill))
    )


@dataclass(frozen=True, kw_only=True)
class Check(Attempt):
    """One skill check that is about to be rolled."""

    skill_id: str | None
    """None for Force dice alone."""

    purpose: Purpose = Purpose.SKILL
    difficulty: Difficulty = Difficulty.AVERAGE
    opponent: Opponent | None = None
    force: int = 0
    injury_id: str | None = None
    has_kit: bool = True

    @property
    def injury(self) -> Injury:
        """The injury to heal: the one named, or else the patient's worst."""
        injuries = [
            injury for injury in self.target.profile.injuries if self.injury_id in (None, injury.id)
        ]
        if not injuries:
            raise Refused(msg("{name} has no such injury to heal.", name=self.target.name))
        return max(injuries, key=lambda injury: injury.result)

    @property
    def uses_passed_dice(self) -> bool:
        return super().uses_passed_dice and self.skill_id is not None

    def natural_parts(self) -> list[Part]:
        force = (
            [Part("force", msg("Force dice"), Modifier.BOOST, dice=Pool(force=self.force))]
            if self.force
            else []
        )
        if self.skill_id is None:
            return force

        skill = skill_part(self.actor.profile, self.skill_id, self.actor.standing)
        return [
            skill,
            *self._difficulty(),
            *own_parts(self.fight, self.actor, self.skill_id),
            *force,
        ]

    def objections(self) -> Iterator[Message]:
        yield from super().objections()
        patient = self.target
        if self.purpose in (Purpose.MEDICINE, Purpose.INJURY) and patient.profile.is_dead:
            yield msg("{name} is dead.", name=patient.name)
        if self.purpose is Purpose.MEDICINE and patient.profile.treated:
            yield msg(
                "{name} has had Medicine once already since the last fight began.",
                name=patient.name,
            )
        if self.purpose is Purpose.RECOVERY and self.actor.profile.recovered:
            yield msg("{name} has already recovered from the last fight.", name=self.actor.name)
        if self.purpose is Purpose.RECOVERY and self.fight.is_running:
            yield msg("Strain is recovered once the fight is over.")

    def resolved(self, fight: ResolvedEncounter, result: Symbols) -> ResolvedEncounter:
        """Applies the healing that the result brings, if the check was for healing."""
        successes = max(0, result.net_successes)
        match self.purpose:
            case Purpose.MEDICINE:
                strain = max(0, result.net_advantages) if successes else 0
                return healing(
                    fight, fight.now(self.target).with_profile(treated=True), successes, strain
                )
            case Purpose.RECOVERY:
                return healing(
                    fight, fight.now(self.actor).with_profile(recovered=True), 0, successes
                )
            case Purpose.INJURY if successes:
                return cured(fight, fight.now(self.target), self.injury)
            case _:
                return fight

    def _difficulty(self) -> Iterator[Part]:
        if self.purpose is Purpose.RECOVERY:
            return

        if self.purpose is not Purpose.SKILL:
            yield from self._treatment()
        elif self.opponent:
            theirs = skill_part(
                self.opponent.profile, self.opponent.skill_id, self.opponent.standing
            )
            reason = msg("{name}: {skill}", name=self.opponent.profile.name, skill=theirs.reason)
            yield Part("opposed", reason, Modifier.UPGRADE_DIFFICULTY, dice=opposing(theirs.dice))
        else:
            yield Part(
                "level", self.difficulty.label, Modifier.DIFFICULTY, self.difficulty.pool.difficulty
            )

    def _treatment(self) -> Iterator[Part]:
        wounds, threshold = self.target.profile.wounds, self.target.wound_threshold
        if self.purpose is Purpose.INJURY:
            yield Part("level", self.injury.label, Modifier.DIFFICULTY, self.injury.entry.severity)
        else:
            level = 1 + (2 * wounds > threshold) + (wounds > threshold)
            reason = msg("Wounds: {wounds} of {threshold}", wounds=wounds, threshold=threshold)
            yield Part("level", reason, Modifier.DIFFICULTY, level)

        if self.actor.id == self.target.id:
            yield Part("oneself", msg("Treating oneself"), Modifier.DIFFICULTY, 2)
        if not self.has_kit:
            yield Part("no-kit", msg("No medical kit"), Modifier.DIFFICULTY, 1)


def healing(
    fight: ResolvedEncounter, patient: ResolvedCombatant, wounds: int, strain: int
) -> ResolvedEncounter:
    after = harm.healed(patient, wounds, strain)
    line = msg("**{name}** recovers {harm}", name=patient.name, harm=harm.recovery(patient, after))
    return fight.with_fighters(after).saying(line if after != patient else None)


def cured(
    fight: ResolvedEncounter, patient: ResolvedCombatant, injury: Injury
) -> ResolvedEncounter:
    after = patient.with_profile(
        injuries=tuple(other for other in patient.profile.injuries if other.id != injury.id)
    )
    return fight.with_fighters(after).saying(
        about(patient, msg("“{injury}” is healed.", injury=injury.label))
    )
