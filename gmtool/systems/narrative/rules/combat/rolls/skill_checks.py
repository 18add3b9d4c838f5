"""A check of any skill, and the checks that heal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.applied_effects import passed_parts
from gmtool.systems.narrative.rules.combat.combatants import Combatant
from gmtool.systems.narrative.rules.combat.health.healing import cured, healing
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.social.motives import Appeal, appeal_parts
from gmtool.systems.narrative.rules.combat.social.persuasion import argued
from gmtool.systems.narrative.rules.combat.social.talk import (
    Stance,
    crowd_difficulty,
    crowd_name,
)
from gmtool.systems.narrative.rules.combat.uses import affording
from gmtool.systems.narrative.rules.combat.uses.consequences import Occasion
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of, uses_of
from gmtool.systems.narrative.rules.combat.uses.turn_rules import TurnRule
from gmtool.systems.narrative.rules.dice.dice import Symbols, roll, shown
from gmtool.systems.narrative.rules.dice.pools import (
    Difficulty,
    Modifier,
    Pool,
    opposing,
    within_limit,
)
from gmtool.systems.narrative.rules.profiles.checks import Part, best_of, rule_parts, skill_part
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, in_use
from gmtool.systems.narrative.rules.profiles.situations import SOCIAL_SKILLS, Situation
from gmtool.systems.narrative.rules.special.vocabulary import Do, Need, Per, When


class Purpose(StrEnum):
    """What a check is for: a plain skill, healing wounds or an injury, or recovering strain."""

    SKILL = "skill"
    MEDICINE = "medicine"
    INJURY = "injury"
    RECOVERY = "recovery"


_PURPOSES = {Purpose.MEDICINE: Need.MEDICINE, Purpose.RECOVERY: Need.AFTER_FIGHT}


@dataclass(frozen=True)
class Opponent:
    """The profile and the skill that oppose a check."""

    profile: Profile
    skill_id: str
    standing: int = 1
    is_remembered: bool = False
    """Though not in the encounter, it keeps what is learnt of it."""


def best_skill(fighter: ResolvedCombatant, name: str) -> str:
    """The skill of this id or, for one such as `piloting`, the best of its kind that it holds."""
    kin = (skill.id for skill in fighter.profile.skills if skill.id.startswith(f"{name}_"))
    return max((name, *kin), key=lambda skill: fighter.profile.rank(skill, fighter.standing))


def calmest_skill(fighter: ResolvedCombatant) -> str:
    """Whichever of Discipline and Cool gives the better pool."""
    return best_of(("discipline", "cool"), fighter.profile, fighter.standing)


@dataclass(frozen=True, kw_only=True)
class Check(Attempt):
    """One skill check that is about to be rolled."""

    skill_id: str | None
    """None for Force dice alone."""

    purpose: Purpose = Purpose.SKILL
    difficulty: Difficulty = Difficulty.AVERAGE
    opposed: Opponent | None = None
    force: int = 0
    injury_id: str | None = None
    has_kit: bool = True
    facts: frozenset[Need] = frozenset()
    """What else the check is for, such as initiative."""
    rule: TurnRule | None = None
    """The special rule that the check is made for, which sets its difficulty."""
    crowd: int | None = None
    """How many people it addresses, which sets its difficulty."""
    appeals: Mapping[Facet, Appeal] = field(default_factory=dict)
    """The opponent's motivations that it plays on, or goes against."""
    harmless: bool = False
    """It deals no strain, even in a social encounter."""

    @property
    def is_social(self) -> bool:
        return self.purpose is Purpose.SKILL and self.skill_id in SOCIAL_SKILLS

    @property
    def has_an_outsider(self) -> bool:
        """Whether somebody who is not in the encounter opposes it."""
        return self.opposed is not None and self.opposed.profile is not self.target.profile

    @property
    def foe(self) -> ResolvedCombatant | None:
        return None if self.has_an_outsider else super().foe

    @property
    def could_sway(self) -> bool:
        """Whether it is an open argument with the other side, where strain is the track."""
        talk = self.actor.talk
        is_an_argument = self.is_social and self.foe is not None and not (self.rule or self.secret)
        return talk is not None and talk.deals_strain and is_an_argument

    @property
    def sways(self) -> bool:
        return self.could_sway and not self.harmless

    def roll(self) -> Situation:
        purpose = _PURPOSES.get(self.purpose)
        facts = self.facts | {purpose} if purpose else self.facts
        return Situation(profile=self.actor.profile, skill=self.skill_id or "", facts=facts)

    @property
    def opponent(self) -> ResolvedCombatant | None:
        """One who opposes it from outside the fight brings its rules, but cannot be charged."""
        if self.opposed and self.has_an_outsider:
            outsider = Combatant(id="opponent", side=self.actor.side.other, record_id="opponent")
            return ResolvedCombatant(outsider, self.opposed.profile)
        return super().opponent if self.purpose is Purpose.SKILL else None

    def thrown(self, roller: Roller, typed: Symbols | None = None) -> Symbols:
        """The result of some real dice, or else of rolling the pool."""
        return self.result(typed or shown(roll(within_limit(self.pool).dice(), roller)))

    def after(self, rolled: Symbols) -> list[RuleUse]:
        return [*super().after(rolled), *self._recovery(self.result(rolled))]

    @property
    def uses_advantage(self) -> bool:
        """Whether a success turns its advantage into healing or harm, and leaves none to spend."""
        effects = self.rule.use.rule.do if self.rule else ()
        return self.purpose is Purpose.MEDICINE or any(
            effect.per == Per.ADVANTAGES for effect in effects
        )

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

        skill, *own = self.own.parts()
        return [
            skill,
            *self._difficulty(),
            *appeal_parts(self.appeals),
            *own,
            *rule_parts(self.others),
            *passed_parts(self.fight, self.actor),
            *force,
        ]

    def cost_objections(self, rolled: Symbols | None = None) -> Iterator[Message]:
        yield from affording.objections(self.fight, [self.rule.use] if self.rule else ())
        yield from super().cost_objections(rolled)

    def objections(self) -> Iterator[Message]:
        yield from super().objections()
        yield from self.rule.objections(self.fight) if self.rule else ()
        if self.appeals and not (self.is_social and self.opponent):
            yield msg("Motivations count only in a social check against somebody.")
        if self.sways and self.target.stance is Stance.YIELDS:
            yield msg("{name} has already yielded.", name=self.target.name)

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

    def resolved(
        self, fight: ResolvedEncounter, result: Symbols, roller: Roller
    ) -> ResolvedEncounter:
        """Applies the healing, the argument or the special rule that the check was for."""
        if self.sways:
            return argued(fight, self.actor, self.target, result, roller)

        successes = max(0, result.net_successes)
        if self.rule and successes:
            return self.rule.resolved(fight, roller, result, secret=self.is_covert)

        numbers, uses = Occasion(result=result).numbers, in_use(self._recovery(result))
        wounds = sum(use.total(Do.HEAL_WOUNDS, numbers) for use in uses)
        strain = sum(use.total(Do.HEAL_STRAIN, numbers) for use in uses)
        causes = [use.held.label for use in uses if use.rule.do]

        match self.purpose:
            case Purpose.MEDICINE:
                patient = fight.now(self.target).with_profile(treated=True)
                strain += max(0, result.net_advantages) if successes else 0
                return healing(fight, patient, successes + wounds, strain, causes)
            case Purpose.RECOVERY:
                patient = fight.now(self.actor).with_profile(recovered=True)
                return healing(fight, patient, wounds, successes + strain, causes)
            case Purpose.INJURY if successes:
                return cured(fight, fight.now(self.target), self.injury)
            case _:
                return fight

    def _recovery(self, result: Symbols) -> list[RuleUse]:
        """The rules that add to the healing. Failed Medicine heals nothing at all."""
        is_healing = self.purpose is Purpose.MEDICINE and result.succeeds
        if not (is_healing or self.purpose is Purpose.RECOVERY):
            return []

        outcome = Need.SUCCESS if result.succeeds else Need.FAILURE
        situation = situation_of(
            self.fight, self.actor, self.target, outcome, of=self.own.situation
        )
        return uses_of(situation, When.RECOVERY, self.use, is_roller=True, beside=self.before)

    def _difficulty(self) -> Iterator[Part]:
        if self.purpose is Purpose.RECOVERY:
            return

        if self.purpose is not Purpose.SKILL:
            yield from self._treatment()
        elif self.opposed:
            theirs = skill_part(self.opposed.profile, self.opposed.skill_id, self.opposed.standing)
            reason = msg("{name}: {skill}", name=self.opposed.profile.name, skill=theirs.reason)
            yield Part("opposed", reason, Modifier.UPGRADE_DIFFICULTY, dice=opposing(theirs.dice))
        elif self.crowd and not self.rule:
            yield Part(
                "level", crowd_name(self.crowd), Modifier.DIFFICULTY, crowd_difficulty(self.crowd)
            )
        elif self.rule:
            rule, held = self.rule.use.rule, self.rule.use.held
            eased = max(min(1, rule.difficulty), rule.difficulty - (held.ranks - 1) * rule.eases)
            yield Part("level", held.label, Modifier.DIFFICULTY, eased)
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
