"""Using a Force power, and ending one that goes on."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg, series
from gmtool.core.names import resolve
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions import checks
from gmtool.systems.narrative.actions.arguments import Anywhere
from gmtool.systems.narrative.actions.attacks import landed
from gmtool.systems.narrative.actions.harm import D100
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.actions.telling import roll_line, told_attack, told_roll
from gmtool.systems.narrative.rules.combat import ranges, turns
from gmtool.systems.narrative.rules.combat.conflict import conflicted
from gmtool.systems.narrative.rules.combat.force import lookup
from gmtool.systems.narrative.rules.combat.force.commitments import committed, released
from gmtool.systems.narrative.rules.combat.force.points import OTHER_SIDE, own_pips, pips_lacking
from gmtool.systems.narrative.rules.combat.force.power_effects import (
    apply_power,
    commitment_of,
    committing,
)
from gmtool.systems.narrative.rules.combat.force.power_rolls import (
    FURTHER_TARGETS,
    RESISTING,
    PowerAttack,
    PowerCheck,
    PowerRoll,
    power_offers,
    weapon_of,
)
from gmtool.systems.narrative.rules.combat.force.power_uses import PowerUse
from gmtool.systems.narrative.rules.combat.manoeuvres import paying_for_one, using_the_action
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attack_offers import landing
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check, Opponent
from gmtool.systems.narrative.rules.combat.rolls.spending import (
    MOST_TIMES,
    Offer,
    general_offers,
    rule_offers,
)
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.notation import read_symbols, write_symbols
from gmtool.systems.narrative.rules.profiles.held_rules import POWER
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.powers import Aim
from gmtool.systems.narrative.rules.special.rules import Amount
from gmtool.systems.narrative.rules.special.vocabulary import Do, Takes
from gmtool.systems.narrative.text import force as words
from gmtool.systems.narrative.text.dice import as_json

Number = Annotated[int, Field(ge=0, le=MOST_TIMES)]


class UsePower(Rolling):
    """Arguments for using a Force power."""

    user: str
    power: str
    way: str | None = None
    """How it is used, such as `hurl`. Without it, in the way that suits the target."""
    target: str | None = None
    targets: tuple[str, ...] = ()
    """Everyone whom it is for, in place of `target`."""
    range: Range | None = None
    silhouette: Annotated[int, Field(ge=0, le=lookup.LARGEST_SILHOUETTE)] | None = None
    """Without it or `upgrades`, the other side's pips that are left over buy Strength."""

    objects: Annotated[int, Field(ge=1, le=MOST_TIMES)] = 1
    upgrades: dict[str, Number] = Field(default_factory=dict)
    """How often to buy each upgrade, beyond what the range, the targets and the objects need."""
    resisted: bool = False
    """The target opposes it with Discipline."""
    dark: Number = 0
    """How many dark side pips are used. A dark-sider uses as many as it needs, unasked."""
    light: Number = 0
    """How many light side pips a dark-sider uses."""
    may_fail: bool | None = None
    """Too few pips make it fail, instead of being refused. So it is when gmtool rolls."""
    critical_roll: D100 | None = None
    damage: Amount = 0
    aims: dict[str, tuple[str, ...]] = Field(default_factory=dict)

    def other_side_used(self, user: ResolvedCombatant) -> int:
        """How many pips of the other side are to be used."""
        return self.light if user.profile.is_dark_sider else self.dark

    def power_use(self, fight: ResolvedEncounter) -> PowerUse:
        user, named = fight.person(self.user), list(map(fight.find, dict.fromkeys(self.targets)))
        selected = fight.find(self.target) if self.target else next(iter(named), None)
        power, way = lookup.power_named(user, self.power, self.way, selected)
        use = PowerUse(
            fight=fight,
            user=user,
            power=power,
            way=way,
            silhouette=(self.silhouette or 0) * way.moves_objects,
            objects=self.objects if way.moves_objects else 1,
            stated_range=self.range,
            wished=lookup.upgrades_named(power, way, self.upgrades),
        )
        is_named = named and way.aim is not Aim.NOBODY and not way.moves_objects
        targets = named if is_named else lookup.likeliest_targets(use, selected)
        if not lookup.works_on_vehicles(way):
            targets = [fight.person(target.id) for target in targets]
        if way.aim is Aim.FOE and not targets:
            raise Refused(msg("{rule} needs a target.", rule=use.name))
        use, other_side_used = replace(use, targets=tuple(targets)), self.other_side_used(user)
        if (
            self.result is None
            or not other_side_used
            or self.upgrades
            or self.silhouette is not None
        ):
            return use
        own = own_pips(user.profile, read_symbols(self.result))
        return lookup.strengthened(use, own + other_side_used)

    def attempt(self, view: View, roller: Roller) -> PowerRoll:
        fight = self.fight(view)
        if not self.secret:
            fight = turns.taking_the_turn(fight, fight.person(self.user), roller)
        use = self.power_use(fight)
        user, target = use.user, next(iter(use.targets), use.user)

        other_side_used = self.other_side_used(user)
        shared: dict[str, Any] = {
            "fight": fight,
            "actor": user,
            "target": target,
            "changes": self.changes,
            "story": frozenset(self.story),
            "secret": self.secret,
            "use": {**self.wishes, **({OTHER_SIDE: other_side_used} if other_side_used else {})},
            "power": use,
            "may_fail": self.result is None if self.may_fail is None else self.may_fail,
        }
        if use.way.is_attack:
            return PowerAttack(
                weapon=weapon_of(use),
                stated_range=use.distance,
                auto_fire=use.objects > 1,
                damage=self.damage,
                aims={key: list(map(fight.find, names)) for key, names in self.aims.items()},
                **shared,
            )

        is_opposed = use.way.opposed or (self.resisted and use.way.aim is Aim.FOE)
        return PowerCheck(
            skill_id=use.way.check or (RESISTING if is_opposed else None),
            opposed=Opponent(target.profile, RESISTING, target.standing) if is_opposed else None,
            **shared,
        )

    def offers(self, attempt: Attempt, rolled: Symbols) -> list[Offer]:
        assert isinstance(attempt, PowerRoll)
        offers = list(power_offers(attempt, rolled, self.critical_roll))
        if isinstance(attempt, Check):
            offers += rule_offers(attempt, rolled)
        return [*offers, *general_offers(attempt, self.chosen_ally(attempt))]


class Release(Anywhere):
    """Arguments for taking committed Force dice back."""

    user: str
    power: str | None = None
    """The ongoing effect to end. Without it, all of them."""


@action("power.use", later("Uses a Force power, or commits Force dice to one."))
def use_power(view: View, args: UsePower, roller: Roller) -> Outcome:
    roll = args.attempt(view, roller)
    use = roll.power
    if use.way.skills:
        return _with_a_check(view, args, use, roller)
    if use.way.commits:
        return _commit(view, roll, roller)

    if args.dark or args.light:
        args = _with_pips_known(args, roll, roller)
        roll = replace(roll, use={**roll.use, OTHER_SIDE: args.other_side_used(use.user)})
    args, roll = args.thrown_with_its_critical(roll, roller)
    rolled = args.rolled(view, roll, roller)
    points, result = roll.points(rolled), roll.result(rolled)

    fight = args.paid_for(view, _acting(view, roll, roller), roll, rolled, roller)
    fight = _told(fight, roll, rolled)
    if 0 < points.wanted < use.points:
        fight = fight.saying(words.guess(use))
    if isinstance(roll, PowerAttack) and not roll.fizzles(rolled):
        fight, _ = landed(fight, args, roll, rolled, roller, args.critical_roll)
        if result.succeeds:
            fight = landing(roll, result, FURTHER_TARGETS)(fight, 1, roller)
    elif roll.works(rolled):
        fight = apply_power(fight, use, points, result, roller, secret=roll.is_covert)
    if not roll.fizzles(rolled):
        fight = conflicted(fight, use.user, use.way.conflict)

    if args.range:
        for target in use.targets:
            fight = ranges.placed(fight, use.user, target, args.range)
    return args.spent(view, fight, roll, rolled, roller).outcome(
        msg("{name}’s {rule}", name=use.user.name, rule=use.name),
        **as_json(roll.pool, result),
        points=points.wanted,
        works=roll.works(rolled),
    )


@action("power.end", later("Takes committed Force dice back, which ends their effect."))
def end_power(view: View, args: Release, roller: Roller) -> Outcome:
    fight = args.fight(view)
    user = fight.person(args.user)
    effects = committed(user)
    if not effects:
        raise Refused(msg("{name} has committed no Force dice.", name=user.name))

    if args.power:
        entries = [Entry(effect.id, effect.name, {}) for effect in effects]
        chosen = resolve(args.power, entries, msg("powers of {name}", name=user.name))
        effects = [effect for effect in effects if effect.id == chosen.id]
    names = series(effect.name for effect in effects)
    return released(fight, user, effects).outcome(msg("end {name}", name=names))


def _with_pips_known(args: UsePower, roll: PowerRoll, roller: Roller) -> UsePower:
    """Checks real dice against the pips to use. Of rolled dice, it uses only those that help."""
    rolled = args.dice_shown(roll, roller)
    if args.result is not None:
        if args.dark > rolled.dark or args.light > rolled.light:
            raise Refused(msg("The roll does not have that many pips."))
        return args

    points = roll.points_at_hand(rolled)
    lacking = pips_lacking(roll.actor.profile, rolled, roll.power.sure_points)
    used = lacking if lacking <= points.other_side_used else 0
    return args.but(result=write_symbols(rolled), dark=used, light=used)


def _acting(view: View, roll: PowerRoll, roller: Roller) -> ResolvedEncounter:
    fight, user = roll.fight, roll.actor
    if not roll.takes_the_action:
        return fight
    if roll.power.takes is Takes.MANOEUVRE:
        return paying_for_one(fight, user, None, view.forbid, roller)
    return using_the_action(fight, user, view.forbid, roller)


def _commit(view: View, roll: PowerRoll, roller: Roller) -> Outcome:
    use = roll.power
    for objection in roll.objections():
        view.forbid(objection)

    fight = committing(_acting(view, roll, roller), use, commitment_of(use, secret=roll.is_covert))
    if not roll.secret:
        line = msg("**{name}** uses {rule}.", name="", rule=use.public_name)
        fight = fight.telling(line, name=use.user)
    return fight.outcome(msg("{name}’s {rule}", name=use.user.name, rule=use.name))


def _with_a_check(view: View, args: UsePower, use: PowerUse, roller: Roller) -> Outcome:
    """A power that joins a check makes the first of its skills, and buys successes."""
    if use.way.needs:
        raise Refused(msg("{rule} comes up with initiative, when a fight starts.", rule=use.name))

    source = POWER + use.power.known.id
    wishes = {source: 1}
    if args.result is not None:
        other_side_used = args.other_side_used(use.user)
        pips = own_pips(use.user.profile, read_symbols(args.result)) + other_side_used
        wishes |= {OTHER_SIDE: other_side_used} if other_side_used else {}
        wishes |= {f"{source}:{Do.SUCCESS}": pips} if pips else {}

    given = args.model_dump(include={*Rolling.model_fields, "target"})
    trying = checks.Trying(actor=args.user, skill=use.way.skills[0], **given)
    return checks.make.run(view, trying.but(use=wishes | args.use), roller)


def _told(fight: ResolvedEncounter, roll: PowerRoll, rolled: Symbols) -> ResolvedEncounter:
    use, verdict = roll.power, words.verdict(roll, rolled)
    fight = fight.saying(roll_line(roll, words.aimed(use), verdict))
    if isinstance(roll, PowerAttack) and not roll.fizzles(rolled):
        return told_attack(fight, roll, roll.result(rolled), use.public_name)
    return told_roll(fight, roll, rolled, verdict, use.public_name, targets=use.targets)
