"""The action that makes a skill check, in a fight or outside one."""

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Argument, msg, series
from gmtool.core.names import slug, unknown
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.actions.telling import roll_line, told_roll
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.manoeuvres import using_the_action
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import (
    Check,
    Opponent,
    Purpose,
    best_skill,
    calmest_skill,
)
from gmtool.systems.narrative.rules.combat.rolls.spending import (
    Offer,
    general_offers,
    rule_offers,
)
from gmtool.systems.narrative.rules.combat.social.motives import Appeal, appeal_parts
from gmtool.systems.narrative.rules.combat.social.offers import social_offers
from gmtool.systems.narrative.rules.combat.social.persuasion import is_an_argument
from gmtool.systems.narrative.rules.combat.social.talk import crowd_name, opposing_skill
from gmtool.systems.narrative.rules.combat.uses import turn_rules
from gmtool.systems.narrative.rules.combat.uses.crowds import whom_of
from gmtool.systems.narrative.rules.combat.uses.payments import paid
from gmtool.systems.narrative.rules.combat.uses.turn_rules import TurnRule
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Difficulty
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.skills import named_skill, standard_skills
from gmtool.systems.narrative.rules.special.vocabulary import Whom
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import as_json


def skill_id(query: str, *profiles: Profile) -> str:
    """Finds a skill's id from its id or name, among the standard skills and these profiles' own."""
    own = {skill.id for profile in profiles for skill in profile.skills}
    for key in (query, named_skill(query).id, slug(query)):
        if key in standard_skills() or key in own:
            return key
    raise unknown(query, [*standard_skills(), *own], msg("Skills"))


class Trying(Rolling):
    """Arguments for a skill check."""

    actor: str
    skill: str | None = None
    purpose: Purpose = Purpose.SKILL
    difficulty: Difficulty = Difficulty.AVERAGE
    target: str | None = None
    """The patient, or whoever the check is against."""

    opponent: str | None = None
    """An adversary who is not in the fight, to oppose it in place of the target."""

    opposed_by: str | None = None
    """The opposing skill, if it is not the usual one."""
    opposed: bool | None = None
    """Whether the target resists it. Unless told, it does so in talk with no other difficulty."""
    crowd: int | None = Field(default=None, ge=2)
    """How many people it addresses, which sets the difficulty."""
    appeals: dict[Facet, Appeal] = Field(default_factory=dict)
    """The opponent's motivations that it plays `on`, or goes `against`."""
    harmless: bool = False
    """It deals no strain, even in a social encounter."""

    force: int = Field(default=0, ge=0, le=MOST_DICE)
    injury: str | None = None
    has_kit: bool = True
    incidental: bool = False
    """The check takes neither the turn nor an action."""
    rule: str | None = None
    """A special rule that needs this check, such as Inspiring Rhetoric."""
    targets: tuple[str, ...] = ()
    """Whom that rule is for, if not the likeliest."""

    def attempt(self, view: View, roller: Roller) -> Check:
        fight = self.fight(view)
        if not (self.incidental or self.secret):
            fight = turns.taking_the_turn(fight, fight.person(self.actor), roller)

        actor = fight.person(self.actor)
        is_treatment = self.purpose in (Purpose.MEDICINE, Purpose.INJURY)
        is_resisted = (self.opposed or self.opposed_by) and not self.opponent
        find = fight.person if is_treatment or is_resisted else fight.find
        target = find(self.target) if self.target else actor
        rule = self._rule(fight, actor, target)
        skill = self._skill(actor, rule)
        return Check(
            fight=fight,
            actor=actor,
            target=target,
            changes=self.changes,
            story=frozenset(self.story),
            secret=self.secret,
            skill_id=skill,
            purpose=self.purpose,
            difficulty=self.difficulty,
            opposed=self._opponent(view, actor, target, skill, rule),
            crowd=self.crowd,
            appeals=self.appeals,
            harmless=self.harmless,
            force=self.force,
            injury_id=self.injury,
            has_kit=self.has_kit,
            rule=rule,
            use=self.wishes,
        )

    def offers(self, attempt: Attempt, rolled: Symbols) -> list[Offer]:
        """What the symbols can buy. Medicine or a special rule may have used up the advantage."""
        assert isinstance(attempt, Check)
        result = attempt.result(rolled)
        ally = self.chosen_ally(attempt)
        is_used = attempt.uses_advantage and result.succeeds
        offers = (
            *rule_offers(attempt, rolled),
            *(social_offers(attempt, ally) if attempt.is_social else general_offers(attempt, ally)),
        )
        return [offer for offer in offers if not (offer.good and offer.cost and is_used)]

    def _rule(
        self, fight: ResolvedEncounter, actor: ResolvedCombatant, target: ResolvedCombatant
    ) -> TurnRule | None:
        if self.rule is None:
            return None

        use = turn_rules.named(fight, actor, self.rule)
        if not use.rule.check:
            raise Refused(msg("{rule} needs no check.", rule=use.held.name))
        is_aimed = whom_of(use.rule) is Whom.TARGET or use.rule.opposed
        if is_aimed and target.id == actor.id:
            raise Refused(msg("{rule} needs a target.", rule=use.held.name))
        queries = (target.id,) if is_aimed else self.targets
        return TurnRule(use, turn_rules.targets_named(fight, use, queries))

    def _skill(self, actor: ResolvedCombatant, rule: TurnRule | None) -> str | None:
        if self.skill is not None:
            return skill_id(self.skill, actor.profile)
        if rule:
            return best_skill(actor, rule.use.rule.check)
        if self.purpose is Purpose.SKILL and not self.force:
            raise Refused(msg("A check needs a skill, or Force dice."))

        usual = {Purpose.SKILL: None, Purpose.RECOVERY: calmest_skill(actor)}
        return usual.get(self.purpose, "medicine")

    def _opponent(
        self,
        view: View,
        actor: ResolvedCombatant,
        target: ResolvedCombatant,
        skill: str | None,
        rule: TurnRule | None,
    ) -> Opponent | None:
        if rule and (opposed := rule.use.rule.opposed):
            return Opponent(target.profile, opposed, target.standing)

        has_a_level = rule or self.crowd or "difficulty" in self.model_fields_set
        is_usual = is_an_argument(actor, target, skill) and not has_a_level
        is_opposed = is_usual if self.opposed is None else self.opposed
        if skill is None or not (is_opposed or self.opposed_by or self.opponent):
            return None
        if self.crowd:
            raise Refused(msg("A check is against either a crowd or one opponent."))

        profile, standing = target.profile, target.standing
        if self.opponent:
            profile, standing = view.find_anywhere(Adversary, self.opponent), 1
        elif target.id == actor.id and not self.opposed_by:
            raise Refused(msg("An opposed check needs a target or an opponent."))

        usual = opposing_skill(skill, profile, view.campaign.rule_set, standing)
        own = view.get(Adversary, profile.id) if self.opponent else None
        chosen = skill_id(self.opposed_by or usual, profile, actor.profile)
        return Opponent(profile, chosen, standing, is_remembered=bool(own and own.recurring))


@action(
    "check.make",
    later("Makes somebody’s check, in a fight or outside one, and spends its symbols."),
)
def make(view: View, args: Trying, roller: Roller) -> Outcome:
    check = args.attempt(view, roller)
    rolled = args.rolled(view, check, roller)
    fight, actor, result = check.fight, check.actor, check.result(rolled)

    # Out of turn, a check is most often a reaction, such as one against fear. Treatment never is.
    is_an_action = fight.is_acting(actor) or args.purpose in (Purpose.MEDICINE, Purpose.INJURY)
    if check.rule:
        fight = paid(fight, [check.rule.use], view.forbid, roller, secret=args.secret)
    elif check.takes_the_action and is_an_action and not args.incidental:
        fight = using_the_action(fight, actor, view.forbid, roller)

    fight = _told(args.paid_for(view, fight, check, rolled, roller), check, rolled)
    fight = args.spent(view, check.resolved(fight, result, roller), check, rolled, roller)
    label = (
        msg("{name}’s {rule}", name=actor.name, rule=check.rule.use.held.name)
        if check.rule
        else None
    )
    return fight.outcome(
        label or msg("{name}’s check", name=actor.name), **as_json(check.pool, result)
    )


def _told(fight: ResolvedEncounter, check: Check, rolled: Symbols) -> ResolvedEncounter:
    actor, result = check.actor, check.result(rolled)
    skill: Argument = (
        actor.profile.skill(check.skill_id).label if check.skill_id else msg("Force dice")
    )
    verdict = wording.verdict(result, is_check=check.skill_id is not None)

    fight = fight.saying(roll_line(check, _against(check, skill), verdict))

    # The players are told only of an opponent whom they can see, by the name that they know.
    is_named = (check.opposed or check.sways) and not check.has_an_outsider
    return told_roll(
        fight, check, rolled, verdict, skill, against=check.target if is_named else None
    )


def _against(check: Check, skill: Argument) -> Argument:
    """A check's skill, with whoever opposes it and any motivations that it touches."""
    if opposed := check.opposed:
        skill = msg(
            "{skill} against **{name}** ({other})",
            skill=skill,
            name=opposed.profile.name,
            other=opposed.profile.skill(opposed.skill_id).label,
        )
    crowd = crowd_name(check.crowd) if check.crowd else None
    notes = series((crowd, *(part.reason for part in appeal_parts(check.appeals))), " · ")
    return series((skill, notes), " · ") if notes.items else skill
