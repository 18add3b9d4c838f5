"""What the whole party does at once, and its story points."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import Anywhere, typed_results
from gmtool.systems.narrative.actions.checks import skill_id
from gmtool.systems.narrative.actions.telling import told_roll
from gmtool.systems.narrative.rules.characters.characters import Attendance, Character
from gmtool.systems.narrative.rules.characters.destiny import destiny
from gmtool.systems.narrative.rules.combat.encounters import SCENE_ID, Scene
from gmtool.systems.narrative.rules.combat.health.healing import healing
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.combat.resting import rested, scene_after_a_rest
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check, Purpose, calmest_skill
from gmtool.systems.narrative.rules.combat.uses.renewal import renewed_in
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.dice import Die, Symbols
from gmtool.systems.narrative.rules.dice.notation import read_symbols
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import (
    MOST_POINTS,
    StoryPoints,
    lacking_a_point,
    points_name,
)
from gmtool.systems.narrative.rules.vehicles.upkeep import cooled_down
from gmtool.systems.narrative.text import wording


class Together(Anywhere):
    """Arguments for a roll that every character makes."""

    results: dict[str, str] = Field(default_factory=dict)
    """Real dice, by character. The rest are rolled."""

    def rolls(
        self, fight: ResolvedEncounter, checks: list[Check], roller: Roller
    ) -> Iterator[tuple[Check, Symbols]]:
        typed = typed_results(fight, self.results)
        for check in checks:
            yield check, check.thrown(roller, typed.get(check.actor.id))


class PartyCheck(Together):
    """Arguments for a secret check of one skill by every character."""

    skill: str
    difficulty: Difficulty = Difficulty.AVERAGE


class SetPoints(Anywhere):
    """Arguments for setting each side's story or Destiny points."""

    party: int = Field(ge=0, le=MOST_POINTS)
    foes: int = Field(ge=0, le=MOST_POINTS)


class SpendPoint(Anywhere):
    """Arguments for spending one of a side's story or Destiny points."""

    side: Side


class DealPoints(Anywhere):
    """Arguments for dealing the story or Destiny points of a new game session."""

    result: str | None = None
    """The pips of the players' real Force dice."""


@action("party.check", later("Rolls one skill for every character, in secret."))
def check(view: View, args: PartyCheck, roller: Roller) -> Outcome:
    fight = args.fight(view)
    party = [
        character for character in characters_in(fight) if not character.is_out
    ] or characters_in(fight)
    key = skill_id(args.skill, *(member.profile for member in party))
    checks = [
        Check(fight=fight, actor=member, target=member, skill_id=key, difficulty=args.difficulty)
        for member in party
    ]

    skill = party[0].profile.skill(key).label
    lines = [
        msg(
            "In secret: {line}",
            line=msg("{skill}, {difficulty}", skill=skill, difficulty=args.difficulty.label),
        )
    ]
    lines += [
        about(check.actor, wording.verdict(result))
        for check, result in args.rolls(fight, checks, roller)
    ]
    return fight.saying(*lines).outcome(msg("the party’s check"))


@action("party.recover", later("Has each character roll to recover strain after a fight."))
def recover(view: View, args: Together, roller: Roller) -> Outcome:
    fight = args.fight(view)
    if fight.is_running:
        view.forbid(msg("Strain is recovered once the fight is over."))

    strained = [
        character
        for character in characters_in(fight)
        if character.profile.strain and not character.profile.recovered
    ]
    if not strained:
        raise Refused(msg("Nobody has strain that they may still roll to recover."))

    checks = [
        Check(
            fight=fight,
            actor=fighter,
            target=fighter,
            skill_id=calmest_skill(fighter),
            purpose=Purpose.RECOVERY,
        )
        for fighter in strained
    ]
    for attempt, result in list(args.rolls(fight, checks, roller)):
        symbols = wording.net_symbols(result)
        fight = fight.beginning_a_roll().saying(about(attempt.actor, symbols))
        skill = attempt.actor.profile.skill(calmest_skill(attempt.actor)).label
        fight = attempt.resolved(told_roll(fight, attempt, result, symbols, skill), result, roller)
    return fight.outcome(msg("recover strain"))


@action(
    "party.rest",
    later("A night’s rest: 1 wound and all strain are healed, and stimpacks work again."),
)
def rest(view: View, args: Anywhere, roller: Roller) -> Outcome:
    line = msg("**The party rests.**")
    fight = args.fight(view).saying(line).telling(line)
    if fight.is_running:
        view.forbid(msg("Nobody can rest in the middle of a fight."))

    party = characters_in(fight, absent_too=True)
    sleepers = {member.profile.id: member for member in party if not member.profile.is_dead}
    for character in sleepers.values():
        fight = healing(fight, rested(character), 1, character.profile.strain)

    scene = None if fight.is_scene or fight.encounter.rehearsal else view.get(Scene, SCENE_ID)
    between_fights = [scene_after_a_rest(scene, sleepers)] if scene else []

    vehicles = [] if fight.encounter.rehearsal else cooled_down(view)
    lines = (msg("**{name}** has no system strain left.", name=craft.name) for craft in vehicles)
    return fight.saying(*lines).outcome(msg("rest"), also=[*vehicles, *between_fights])


@action("story.set", later("Sets how many story or Destiny points each side has."))
def set_points(view: View, args: SetPoints, roller: Roller) -> Outcome:
    points = StoryPoints(party=args.party, foes=args.foes)
    return _points(args.fight(view), points, merge_key="story points")


@action(
    "story.spend", later("Passes a story or Destiny point to the other side, outside any roll.")
)
def spend_point(view: View, args: SpendPoint, roller: Roller) -> Outcome:
    fight = args.fight(view)
    if not fight.story.of(args.side):
        raise Refused(lacking_a_point(fight.rule_set, args.side))

    return _points(fight, fight.story.spent_by(args.side))


@action("story.deal", later("Deals the points for a new game session."))
def deal(view: View, args: DealPoints, roller: Roller) -> Outcome:
    """Deals the points: a Force die for each player, or in Genesys one each and one for the GM.

    It marks a new game session, so limited uses come back too.
    """
    fight = renewed_in(args.fight(view))
    party = [
        fighter.profile
        for fighter in characters_in(fight)
        if isinstance(fighter.profile, Character)
    ]
    if not is_star_wars(fight.rule_set):
        return _dealt(fight, StoryPoints(party=len(party), foes=1))

    force_dice = [Die.FORCE] * len(party)
    pips = _pips(args.result) if args.result else dice.shown(dice.roll(force_dice, roller))
    lines = [
        msg("The Force dice show {light} light and {dark} dark.", light=pips.light, dark=pips.dark)
    ]
    for member in party:
        if member.is_paragon:
            lines.append(msg("**{name}** adds a light point.", name=member.name))
        elif member.is_dark_sider:
            lines.append(
                msg("**{name}** turns a light point dark, if there is one.", name=member.name)
            )
    return _dealt(fight.saying(*lines), destiny(pips, party))


def _pips(text: str) -> Symbols:
    symbols = read_symbols(text)
    if symbols != Symbols(light=symbols.light, dark=symbols.dark):
        raise Refused(msg("Force dice show only pips. Type them as “3 light 2 dark”."))
    return symbols


def _dealt(fight: ResolvedEncounter, story: StoryPoints) -> Outcome:
    """Stores newly dealt points without charging them to a fight, so that no reset undoes them."""
    return _points(replace(fight, as_read=(fight.as_read or fight).with_story(story)), story)


def _points(fight: ResolvedEncounter, story: StoryPoints, merge_key: str = "") -> Outcome:
    name = points_name(fight.rule_set)
    line = msg(
        "{points}: players {party}, GM {foes}", points=name, party=story.party, foes=story.foes
    )
    return fight.with_story(story).saying(line).outcome(name, merge_key=merge_key)


def characters_in(fight: ResolvedEncounter, *, absent_too: bool = False) -> list[ResolvedCombatant]:
    """The characters who take part: all those in a fight or, outside one, those present."""
    party = [
        fighter
        for fighter in fight.fighters
        if isinstance(fighter.profile, Character)
        and (absent_too or not fight.is_scene or fighter.profile.attendance is Attendance.PRESENT)
    ]
    if not party:
        raise Refused(msg("There are no characters here."))
    return party
