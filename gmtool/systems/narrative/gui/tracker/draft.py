"""The roll that the GM is preparing. Nothing in it is a step until it is applied."""

import hashlib
import random
from enum import StrEnum

from pydantic import Field

from gmtool.core.models import Model
from gmtool.systems.narrative.actions.attacks import Strike
from gmtool.systems.narrative.actions.checks import Trying
from gmtool.systems.narrative.actions.force import UsePower
from gmtool.systems.narrative.actions.magic.casting import Cast
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.actions.vehicles.crew import Crewing
from gmtool.systems.narrative.gui.rolling import Roll
from gmtool.systems.narrative.gui.tracker.magic.spell_draft import SpellDraft
from gmtool.systems.narrative.gui.tracker.power_draft import PowerDraft
from gmtool.systems.narrative.gui.tracker.vehicles.crew_draft import CrewDraft
from gmtool.systems.narrative.rules.combat.force.lookup import ways_of
from gmtool.systems.narrative.rules.combat.magic.aiming import likeliest_target
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Purpose
from gmtool.systems.narrative.rules.combat.rolls.spending import is_an_ally
from gmtool.systems.narrative.rules.combat.rolls.usual_weapons import usual_weapon
from gmtool.systems.narrative.rules.combat.social.motives import Appeal
from gmtool.systems.narrative.rules.combat.social.persuasion import best_argument, is_an_argument
from gmtool.systems.narrative.rules.combat.vehicles.crew_actions import first_job
from gmtool.systems.narrative.rules.combat.vehicles.crews import (
    struck_for,
    targets_on,
    worth_attacking,
)
from gmtool.systems.narrative.rules.dice.notation import write_symbols
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Difficulty
from gmtool.systems.narrative.rules.profiles.held_powers import HeldPower
from gmtool.systems.narrative.rules.profiles.held_rules import POWER
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.profiles.situations import SOCIAL_SKILLS
from gmtool.systems.narrative.rules.profiles.skills import standard_skills
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.powers import Way
from gmtool.systems.narrative.rules.vehicles.parts import Arc

_SHARED = {"target", "changes", "story", "spend", "ally", "use"}
_ATTACK = {"weapon", "second", "stun", "auto_fire", "critical_roll", "damage", "aims", "zone"}
_CHECK = {"actor", "purpose", "difficulty", "force", "injury", "has_kit", "incidental", "secret"}

_WHAT_IS_CHECKED = {
    "actor",
    "purpose",
    "skill",
    "injury",
    "rule",
    "difficulty",
    "opposed_by",
    "opponent",
    "opposed",
    "crowd",
}


class Mode(StrEnum):
    """The kinds of roll that can be prepared. Each has a panel of its own."""

    ATTACK = "attack"
    CHECK = "check"
    POWER = "power"
    SPELL = "spell"
    CREW = "crew"


_FIELDS = {
    Mode.ATTACK: _ATTACK,
    Mode.CHECK: _CHECK,
    Mode.CREW: {"actor"},
    Mode.POWER: {"targets", "critical_roll", "damage", "aims"},
    Mode.SPELL: {"targets", "auto_fire", "critical_roll", "damage", "aims"},
}


class Draft(Model):
    """The attack, check, Force power, spell or crew action being prepared.

    Its roll is kept until it is applied or the actor changes.
    """

    turn: str = ""
    """The round and the acting combatant that the draft was made for."""

    mode: Mode = Mode.ATTACK
    actor: str = ""
    target: str = ""
    changes: dict[str, int] = Field(default_factory=dict)
    story: tuple[Side, ...] = ()
    secret: bool = False
    use: dict[str, int] = Field(default_factory=dict)

    weapon: int = Field(default=0, ge=0)
    second: int | None = Field(default=None, ge=0)
    stun: bool = False
    auto_fire: bool = False
    zone: Arc | None = None

    skill: str | None = "perception"
    purpose: Purpose = Purpose.SKILL
    difficulty: Difficulty = Difficulty.AVERAGE
    opposed_by: str | None = None
    opponent: str | None = None
    opposed: bool | None = None
    """With None, it is opposed if it is an argument in a social encounter."""
    crowd: int | None = None
    appeals: dict[Facet, Appeal] = Field(default_factory=dict)
    appealed: str = ""
    """Whose motivations the `appeals` are to."""
    harmless: bool = False
    force: int = 0
    injury: str | None = None
    has_kit: bool = True
    incidental: bool = False
    rule: str | None = None
    targets: tuple[str, ...] = ()

    crew: CrewDraft = CrewDraft()
    power: PowerDraft = PowerDraft()
    spells: dict[str, SpellDraft] = Field(default_factory=dict)
    """What the spell builder holds for each caster, by id."""
    selected: str = ""
    """Whom the GM had selected when a spell was aimed. Choosing another target clears it."""
    aimed_at: str = ""
    """The target that the spell was given."""

    roll: Roll | None = None
    spend: dict[str, int] = Field(default_factory=dict)
    ally: str | None = None
    critical_roll: int | None = None
    damage: int = 0
    aims: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    rolled_for: str = ""
    """A digest of the check that the roll was made for."""
    seed: int = 0
    """The seed for further dice, such as a d100, so that what is applied matches the preview."""

    @property
    def is_check(self) -> bool:
        return self.mode is Mode.CHECK

    @property
    def spell(self) -> SpellDraft:
        return self.spells.get(self.actor) or SpellDraft()

    def with_spell(self, spell: SpellDraft) -> "Draft":
        return self.but(spells=self.spells | {self.actor: spell})

    def aimed_for_its_spell(self, fight: ResolvedEncounter) -> "Draft":
        """Aims its spell. The GM's selection is tried again for each spell that is chosen."""
        selected = fight.get(self.selected) or fight.find(self.target)
        target = likeliest_target(fight, fight.find(self.actor), self.spell.does, selected)
        return self.but(target=target.id, aimed_at=target.id, selected=selected.id)

    def by(self, actor: ResolvedCombatant, fight: ResolvedEncounter) -> "Draft":
        """Returns a new draft for an actor, with the weapon of its last attack.

        The target is the one it aims at, or else the one it last attacked, or else the selected
        one.
        """
        last, aim = actor.combatant.last_attack, actor.combatant.aim
        favourites = (aim and aim.target, last and last.target, self.target)
        if fight.is_social:
            favourites = (None, self.target, self.actor)
        against = (
            fight.on(actor.side.other) if fight.is_social else targets_on(fight, actor.side.other)
        )
        left = worth_attacking(against)
        foes = [fighter.id for fighter in left]
        in_sight = (fighter.id for fighter in left if not fighter.combatant.hidden)
        target = next(
            (target for target in (*favourites, *in_sight) if target in foes),
            self.target or actor.id,
        )

        weapon = usual_weapon(fight, actor, fight.get(target))
        kept = self.model_dump(include={"turn", "mode", "skill", "difficulty", "spells"})
        return Draft(actor=actor.id, target=target, weapon=weapon, **kept).but(
            crew=CrewDraft(terrain=self.crew.terrain),
            skill=best_argument(actor) if fight.is_social else self.skill or "perception",
        )

    def adjusted(self, key: str, step: int) -> "Draft":
        change = max(-MOST_DICE, min(self.changes.get(key, 0) + step, MOST_DICE))
        return self.but(changes=self.changes | {key: change})

    def with_story_toggled(self, side: Side) -> "Draft":
        return self.but(
            story=tuple(other for other in Side if (other in self.story) != (other is side))
        )

    def rolled(self, roll: Roll | None) -> "Draft":
        return self.but(
            roll=roll,
            spend={},
            critical_roll=None,
            damage=0,
            aims={},
            rolled_for="",
            seed=random.getrandbits(31),
        )

    def applied(self) -> "Draft":
        cleared = self.rolled(None).but(story=(), ally=None, changes={}, use={}, rule=None)
        return cleared.but(
            targets=(),
            selected="",
            appeals={},
            zone=None,
            harmless=False,
            power=self.power.but(upgrades={}, may_fail=True),
        )

    def in_mode(self, mode: Mode) -> "Draft":
        """Switches to another kind of roll, which drops any that was made."""
        return self if mode is self.mode else self.applied().but(mode=mode)

    def for_skill(self, skill: str | None, fight: ResolvedEncounter) -> "Draft":
        """Picks a check's skill.

        Medicine on a wounded ally becomes treatment, unless it already was.
        """
        actor, patient = fight.find(self.actor), fight.find(self.target)
        needs_it = (
            patient.side is actor.side and patient.profile.wounds > 0 and not patient.is_vehicle
        )
        if skill == "medicine" and needs_it and self.purpose is not Purpose.MEDICINE:
            return self.but(purpose=Purpose.MEDICINE, changes={}, rule=None)

        force = max(self.force, int(skill is None))
        draft = self.but(purpose=Purpose.SKILL, skill=skill, force=force, changes={}, rule=None)
        return draft.but(opposed_by=None, crowd=self.crowd if skill in SOCIAL_SKILLS else None)

    def for_a_combined_check(self, power: HeldPower, way: Way, fight: ResolvedEncounter) -> "Draft":
        """Turns to the check that a power joins, with its Force dice added."""
        check = self.applied().in_mode(Mode.CHECK).for_skill(way.skills[0], fight)
        return check.but(use={POWER + power.known.id: 1}, power=PowerDraft())

    def for_its_only_powers(self, fight: ResolvedEncounter) -> "Draft | None":
        """The first combined check of an actor whose powers all join checks, or else None."""
        ways = ways_of(fight.find(self.actor).profile)
        is_all = ways and all(way.skills for _, way in ways)
        return self.for_a_combined_check(*ways[0], fight) if is_all else None

    def for_the_crew(self, action: str) -> "Draft":
        crew = CrewDraft(action=action, terrain=self.crew.terrain)
        return self.applied().but(mode=Mode.CREW, crew=crew)

    def for_rule(self, key: str) -> "Draft":
        """Turns to the check that a special rule needs."""
        return (
            self.applied()
            .unopposed()
            .but(mode=Mode.CHECK, purpose=Purpose.SKILL, force=0, rule=key)
        )

    def for_the_same_check(self, fight: ResolvedEncounter, *circumstances: str) -> "Draft":
        """Drops the roll of a check that has since become another one."""
        if self.roll is None or not self.is_check:
            return self

        check = self.model_dump(include=_WHAT_IS_CHECKED)
        if self.purpose is not Purpose.SKILL:
            patient = fight.find(self.actor if self.purpose is Purpose.RECOVERY else self.target)
            check |= {"patient": patient.id, "wounds": patient.profile.wounds}
        digest = hashlib.sha256(repr((sorted(check.items()), circumstances)).encode()).hexdigest()[
            :16
        ]
        return self.but(rolled_for=digest) if self.rolled_for in ("", digest) else self.rolled(None)

    def unopposed(self) -> "Draft":
        return self.but(opposed_by=None, opponent=None, opposed=None, crowd=None, rule=None)

    def fitted_to(self, fight: ResolvedEncounter) -> "Draft":
        """Adjusts the draft to the turn, and replaces anyone who has left.

        The fight must not be empty.
        """
        acting = fight.acting
        turn = f"{fight.encounter.round} {acting.id}" if acting else ""
        actor, draft = fight.get(self.actor), self

        if (
            actor is None
            or actor.is_vehicle
            or (turn != self.turn and acting is not None and acting is not actor)
        ):
            actor = acting or fight.fighters[0]
            draft = self.by(actor, fight)
        is_special = draft.mode in (Mode.POWER, Mode.SPELL, Mode.CREW)
        if turn != self.turn and self.turn and is_special and not draft.roll:
            draft = draft.in_mode(Mode.ATTACK)

        target = fight.get(draft.target)
        starts_on_an_ally = (
            turn != self.turn and draft.mode is Mode.ATTACK and target and target.side is actor.side
        )
        if target is None or starts_on_an_ally:
            draft = draft.but(target=draft.but(target="").by(actor, fight).target)

        if turn != self.turn and draft.mode is Mode.ATTACK and not draft.roll:
            job = first_job(fight, actor, fight.find(draft.target))
            draft = draft.for_the_crew(job.id) if job else draft

        if fight.find(draft.target).is_vehicle:
            draft = draft._with_no_patient()

        count, patient = len(actor.weapons), fight.find(draft.target).profile
        skills = {None, *standard_skills(), *(skill.id for skill in actor.profile.skills)}
        is_healed = draft.purpose is Purpose.INJURY and all(
            injury.id != draft.injury for injury in patient.injuries
        )
        ally = fight.get(draft.ally)
        has_no_attacks = fight.is_scene or (fight.is_social and fight.is_running)
        draft = draft._with_a_power(actor) if draft.mode is Mode.POWER else draft
        if draft.mode is Mode.CREW and not draft.crew.is_possible(
            fight, actor, fight.find(draft.target)
        ):
            draft = draft.in_mode(Mode.ATTACK)
        if draft.mode is Mode.SPELL:
            last = draft.spells.get(actor.id)
            draft = draft.with_spell(SpellDraft.fitted(last, actor, is_scene=fight.is_scene))
            draft = draft.aimed_for_its_spell(fight) if last is None else draft
        return draft.but(
            turn=turn,
            selected=draft.selected if draft.aimed_at == draft.target else "",
            skill=draft.skill if draft.skill in skills else "perception",
            appeals=draft.appeals if draft.appealed == (draft.opponent or draft.target) else {},
            mode=Mode.CHECK if has_no_attacks and draft.mode is Mode.ATTACK else draft.mode,
            weapon=draft.weapon if draft.weapon < count else 0,
            second=draft.second if (draft.second or 0) < count else None,
            ally=ally.id if ally and is_an_ally(ally, actor) else None,
            targets=tuple(filter(fight.get, draft.targets)),
            aims={key: ids for key, ids in draft.aims.items() if all(map(fight.get, ids))},
            purpose=Purpose.MEDICINE if is_healed else draft.purpose,
        )

    def _with_no_patient(self) -> "Draft":
        """Turns a treatment into a plain check of Medicine."""
        is_treatment = self.purpose in (Purpose.MEDICINE, Purpose.INJURY)
        return self.but(purpose=Purpose.SKILL, skill="medicine") if is_treatment else self

    def _with_a_power(self, actor: ResolvedCombatant) -> "Draft":
        """An actor with no power to roll goes back to attacking."""
        power = self.power.fitted_to(actor.profile)
        return self.but(power=power) if power else self.in_mode(Mode.ATTACK)

    def request(self, fight: ResolvedEncounter) -> Rolling:
        values = self.model_dump(include=_SHARED | _FIELDS[self.mode])
        values |= {
            "encounter": fight.encounter.id,
            "result": write_symbols(self.roll.symbols) if self.roll else None,
        }
        if self.mode is Mode.POWER:
            return UsePower(user=self.actor, **self.power.arguments(), **values)
        if self.mode is Mode.SPELL:
            return Cast(caster=self.actor, **self.spell.arguments(), **values)
        if self.mode is Mode.CREW:
            own = self.crew.arguments(fight, fight.find(self.actor), fight.find(self.target))
            return Crewing(**values | own)
        if self.mode is Mode.ATTACK:
            values["target"] = struck_for(fight.find(self.actor), fight.find(self.target)).id
            return Strike(attacker=self.actor, **values)

        if self.rule:
            values |= self.model_dump(include={"rule", "targets"})
        elif self.purpose is Purpose.SKILL:
            values |= self.model_dump(include={"skill", "opposed_by", "opponent", "harmless"})
            actor, target = fight.find(self.actor), fight.find(self.target)
            is_usual = is_an_argument(actor, target, self.skill)
            values["opposed"] = is_usual if self.opposed is None else self.opposed
            if self.skill in SOCIAL_SKILLS:
                values |= self.model_dump(include={"crowd", "appeals"})
        return Trying(**values)
