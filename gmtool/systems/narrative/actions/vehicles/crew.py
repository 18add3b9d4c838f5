"""The manoeuvres and actions of a vehicle's crew, and collisions."""

from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Message, msg, series
from gmtool.core.names import unknown
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import InEncounter
from gmtool.systems.narrative.actions.harm import D100
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.actions.telling import roll_line, told_roll
from gmtool.systems.narrative.actions.vehicles.boarding import vehicle_named
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.chases.chases import MOST_TERRAIN
from gmtool.systems.narrative.rules.combat.manoeuvres import Price, paying_for_one, using_the_action
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.spending import (
    Offer,
    general_offers,
    rule_offers,
)
from gmtool.systems.narrative.rules.combat.vehicles import crew_effects, flying
from gmtool.systems.narrative.rules.combat.vehicles.action_ids import ActionId
from gmtool.systems.narrative.rules.combat.vehicles.crew_actions import (
    Task,
    action_named,
    other_named,
    repairable,
)
from gmtool.systems.narrative.rules.combat.vehicles.crew_checks import (
    CrewCheck,
    best_option,
    skill_for,
)
from gmtool.systems.narrative.rules.combat.vehicles.crews import operator_of
from gmtool.systems.narrative.rules.combat.vehicles.piloting import top_speed
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER
from gmtool.systems.narrative.rules.special.vocabulary import Takes
from gmtool.systems.narrative.rules.vehicles.parts import Arc
from gmtool.systems.narrative.rules.vehicles.upkeep import criticals_named
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import as_json

Speed = Annotated[int, Field(ge=0, le=HIGHEST_NUMBER)]


class Crewing(Rolling):
    """Arguments for a manoeuvre or an action of somebody aboard a vehicle."""

    actor: str
    """One of the crew. A vehicle stands for its pilot."""
    action: str
    target: str | None = None
    """The other vehicle, for an action that concerns one."""
    skill: str | None = None
    """Which of the action's checks to make. By default, the likeliest to succeed."""
    zone: Arc | None = None
    speed: Speed | None = None
    terrain: Annotated[int, Field(ge=0, le=MOST_TERRAIN)] = 0
    injury: str | None = None
    pay: Price | None = None
    """How its actor pays for a manoeuvre that is not free."""

    def task(self, view: View, roller: Roller) -> Task:
        fight = self.fight(view)
        member, action = (
            operator_of(fight, fight.find(self.actor)),
            action_named(fight.rule_set, self.action),
        )
        if not action.is_free:
            fight = turns.taking_the_turn(fight, member, roller)
        member = fight.now(member)
        if member.craft is None:
            raise Refused(msg("{name} is not aboard a vehicle.", name=member.name))
        if action.id is ActionId.SPEED and self.speed in (None, member.craft.helm.speed):
            raise Refused(msg("Say what the new speed is."))

        queries = [self.injury] if self.injury else []
        injuries = criticals_named(repairable(fight, member.craft), queries)
        return Task(
            fight=fight,
            member=member,
            craft=member.craft,
            action=action,
            other=other_named(
                fight, action, member.craft, fight.find(self.target) if self.target else None
            ),
            stated_zone=self.zone,
            speed=self.speed or 0,
            terrain=self.terrain,
            injury_id=injuries[0].id if injuries else None,
            secret=self.secret,
        )

    def attempt(self, view: View, roller: Roller) -> CrewCheck:
        task = self.task(view, roller)
        options = task.action.checks_in(task.fight.rule_set)
        if not options:
            raise Refused(msg("{rule} needs no check.", rule=task.action.name))

        named = [
            option for option in options if self.skill in (option.skill, skill_for(task, option))
        ]
        if self.skill and not named:
            raise unknown(
                self.skill, (skill_for(task, option) for option in options), task.action.name
            )
        option = named[0] if named else best_option(task)
        return CrewCheck(
            fight=task.fight,
            actor=task.member,
            target=task.member,
            changes=self.changes,
            story=frozenset(self.story),
            secret=self.secret,
            use=self.wishes,
            skill_id=skill_for(task, option),
            task=task,
            option=option,
        )

    def offers(self, attempt: Attempt, rolled: Symbols) -> list[Offer]:
        assert isinstance(attempt, CrewCheck)
        result = attempt.result(rolled)
        own = crew_effects.further_offers(attempt.task, result.net_successes)
        return [
            *(own if result.succeeds else ()),
            *rule_offers(attempt, rolled),
            *general_offers(attempt, self.chosen_ally(attempt)),
        ]


class Collide(InEncounter):
    """Arguments for a collision."""

    vehicle: str
    other: str | None = None
    """A second vehicle, which suffers too."""
    head_on: bool = False
    rolls: tuple[D100, ...] = Field(default=(), max_length=2)
    """Real d100s, in that order."""


class SetSpeed(InEncounter):
    """Arguments for correcting a vehicle's speed."""

    vehicle: str
    speed: Speed


@action("vehicle.act", later("Takes a manoeuvre or a crew action aboard a vehicle."))
def act(view: View, args: Crewing, roller: Roller) -> Outcome:
    if action_named(view.campaign.rule_set, args.action).checks:
        return _checked(view, args, roller)

    task = args.task(view, roller)
    for objection in task.objections():
        view.forbid(objection)
    fight = crew_effects.manoeuvred(_paid(view, task, args.pay, roller), task, view.forbid, roller)
    line = msg("**{name}**: {what}", name="", what=task.action.name)
    told = fight if task.is_covert else fight.telling(line, name=task.craft)
    return told.outcome(_label(task))


@action("vehicle.collide", later("Has a vehicle collide, with the terrain or with another."))
def collide(view: View, args: Collide, roller: Roller) -> Outcome:
    fight = args.fight(view)
    crafts = [vehicle_named(fight, name) for name in (args.vehicle, args.other) if name]
    if len({craft.id for craft in crafts}) < len(crafts):
        raise Refused(msg("{name} cannot collide with itself.", name=crafts[0].name))
    names = series(craft.name for craft in crafts)
    kind = msg("A head-on collision") if args.head_on else msg("A glancing collision")

    fight = fight.saying(msg("{cause}: {line}", cause=kind, line=names))
    for craft, roll in zip(crafts, (*args.rolls, None, None), strict=False):
        fight = flying.collided(fight, craft, roller, head_on=args.head_on, roll=roll)
    return fight.outcome(msg("collision of {names}", names=names))


@action("vehicle.speed", later("Sets a vehicle’s speed, at no cost."))
def set_speed(view: View, args: SetSpeed, roller: Roller) -> Outcome:
    fight = args.fight(view)
    craft = vehicle_named(fight, args.vehicle)
    if args.speed > top_speed(fight, craft):
        view.forbid(next(flying.speed_objections(fight, craft.with_helm(speed=0), args.speed)))
    return fight.with_fighters(craft.with_helm(speed=args.speed)).outcome(
        msg("correct {name}", name=craft.name), merge_key=f"speed {craft.id}"
    )


def _checked(view: View, args: Crewing, roller: Roller) -> Outcome:
    check = args.attempt(view, roller)
    rolled = args.rolled(view, check, roller)
    task, result = check.task, check.result(rolled)

    fight = args.paid_for(view, _paid(view, task, args.pay, roller), check, rolled, roller)
    verdict, what = wording.verdict(result, is_check=True), task.action.name
    fight = told_roll(fight.saying(roll_line(check, what, verdict)), check, rolled, verdict, what)
    if result.succeeds:
        fight = crew_effects.succeeded(fight, task, result.net_successes, view.forbid, roller)
    fight = args.spent(view, fight, check, rolled, roller)
    return fight.outcome(_label(task), **as_json(check.pool, result))


def _paid(view: View, task: Task, price: Price | None, roller: Roller) -> ResolvedEncounter:
    """Takes the crew member's action or manoeuvre and, for the pilot's, the vehicle's too."""
    fight, action = task.fight, task.action
    if action.is_free:
        return fight
    if action.takes is Takes.MANOEUVRE:
        if task.is_the_pilots:
            fight = flying.manoeuvring(fight, task.craft, view.forbid, roller)
        return paying_for_one(fight, task.member, price, view.forbid, roller)

    if task.is_the_pilots and fight.is_running:
        fight = fight.with_fighters(fight.now(task.craft).with_helm(was_steered=True))
    return using_the_action(fight, task.member, view.forbid, roller)


def _label(task: Task) -> Message:
    return msg("“{what}” by {name}", what=task.action.name, name=task.member.name)
