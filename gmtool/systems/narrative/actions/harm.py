"""Damage, critical injuries and healing, entered directly."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Message, msg, series
from gmtool.core.names import resolve
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import OnTarget, Uses, check_named
from gmtool.systems.narrative.rules.characters.characters import attending
from gmtool.systems.narrative.rules.characters.goods.owners import Owner, stash_of
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.health.critical_injuries import dealing, injured
from gmtool.systems.narrative.rules.combat.health.healing import cured, healing
from gmtool.systems.narrative.rules.combat.manoeuvres import paying_for_one
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import about, does
from gmtool.systems.narrative.rules.combat.rolls import hits
from gmtool.systems.narrative.rules.combat.supplies import doses_among, doses_of, supplier, using_up
from gmtool.systems.narrative.rules.combat.uses import affording
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of, uses_of
from gmtool.systems.narrative.rules.combat.uses.payments import paid
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.profiles import Tally
from gmtool.systems.narrative.rules.profiles.rule_uses import in_use, total_of
from gmtool.systems.narrative.rules.special.vocabulary import Do, Need, When

D100 = Annotated[int, Field(ge=1, le=100)]


class Damage(OnTarget):
    """Arguments for dealing one hit."""

    amount: Tally
    pierce: Tally = 0
    no_soak: bool = False
    strain: bool = False
    ranged: bool = False
    personal: bool = False
    """The hit on a vehicle is on the scale of people, and not on its own."""
    critical_roll: D100 | None = None
    """A real d100, should the hit pass the wound threshold."""
    use: Uses = Field(default_factory=dict)
    """The target's reactions, such as Parry."""

    @property
    def hit(self) -> harm.Hit:
        """Strain that ignores soak counts, in talk, as an argument."""
        return harm.Hit(
            self.amount, self.pierce, self.no_soak, self.strain, self.ranged, sways=self.no_soak
        )


class Heal(OnTarget):
    """Arguments for healing wounds or strain."""

    wounds: Tally = 0
    strain: Tally = 0


class Critical(OnTarget):
    """Arguments for inflicting a critical injury."""

    roll: D100 | None = None
    """The d100 before modifiers."""

    bonus: int = Field(default=0, ge=-999, le=999)


class Cure(OnTarget):
    """Arguments for removing a critical injury."""

    injury: str


class Stimpack(OnTarget):
    """Arguments for using a stimpack or a painkiller."""

    actor: str | None = None
    """Whoever spends a manoeuvre on it."""


@action("encounter.damage", later("Deals one hit, through soak unless told otherwise."))
def damage(view: View, args: Damage, roller: Roller) -> Outcome:
    fight, target = args.find(view)
    typed = replace(args.hit, is_personal=args.personal and target.is_vehicle)
    reactions = hits.reactions_to(fight, target, typed, args.use)
    check_named(view, args.use, reactions, (), [target.profile])
    for objection in affording.objections(fight, reactions):
        view.forbid(objection)

    hit = hits.met(typed, reactions)
    fight = paid(fight, reactions, view.forbid, roller)
    fight = dealing(fight, target, hit, roller, args.critical_roll)
    after = fight.now(target)
    return fight.outcome(
        harm_label((target, hit)),
        wounds=after.profile.wounds,
        strain=after.profile.strain,
        standing=after.standing,
    )


@action("encounter.heal", later("Heals wounds, or recovers strain."))
def heal(view: View, args: Heal, roller: Roller) -> Outcome:
    fight, target = args.find(view)
    if harm.healed(target, args.wounds, args.strain) == target:
        raise Refused(msg("{name} has none of that to recover from.", name=target.name))
    return healing(fight, target, args.wounds, args.strain).outcome(
        msg("heal {name}", name=target.name)
    )


@action("encounter.critical", later("Inflicts a critical injury. On a group, it fells one minion."))
def critical(view: View, args: Critical, roller: Roller) -> Outcome:
    fight, target = args.find(view)
    if target.profile.is_minion and target.is_down:
        raise Refused(msg("{name} is out of the fight.", name=target.name))

    fight = injured(fight, target, roller, roll=args.roll, bonus=args.bonus)
    return fight.outcome(msg("a critical on {name}", name=target.name))


@action("encounter.cure", later("Removes a critical injury, with no check."))
def cure(view: View, args: Cure, roller: Roller) -> Outcome:
    fight, target = args.find(view)
    injuries = {injury.id: injury for injury in target.profile.injuries}
    named = [Entry(key, str(injury.label), {}) for key, injury in injuries.items()]
    injury = injuries[resolve(args.injury, named, msg("Critical injuries")).id]
    return cured(fight, target, injury).outcome(msg("heal {name}", name=target.name))


@action("encounter.stimpack", later("Uses a stimpack or a painkiller. Each in a day heals 1 less."))
def stimpack(view: View, args: Stimpack, roller: Roller) -> Outcome:
    fight, target = args.find_person(view)
    used = target.profile.stimpacks
    if not (target.profile.wounds and harm.stimpack_heals(used)):
        view.forbid(msg("It would do nothing for {name}.", name=target.name))
    giver = fight.person(args.actor) if args.actor else None
    holder = supplier(fight, giver, target)
    doses = holder and doses_of(holder)
    if holder and doses and not doses.count:
        view.forbid(msg("{name} has no {weapon} left.", name=holder.name, weapon=doses.name))
    if not holder and (giver or target).is_character and (listed := _listed_doses(view)):
        view.forbid(msg("{name} carries no {what}.", name=(giver or target).name, what=listed))

    if giver:
        fight = turns.taking_the_turn(fight, giver, roller)
        fight = paying_for_one(fight, giver, None, view.forbid, roller)

    dose = msg("gets a stimpack.") if is_star_wars(fight.rule_set) else msg("gets a painkiller.")
    fight = fight.telling(does(target, dose), name=target)
    situation = situation_of(fight, giver or holder or target, target, Need.STIMPACK)
    bonuses = in_use(uses_of(situation, When.RECOVERY)) if harm.stimpack_heals(used) else []
    fight = healing(
        fight.saying(about(target, msg("dose {number} of the day.", number=used + 1))),
        fight.now(target).with_profile(stimpacks=used + 1),
        harm.stimpack_heals(used) + total_of(bonuses, Do.HEAL_WOUNDS),
        total_of(bonuses, Do.HEAL_STRAIN),
        [use.held.label for use in bonuses if use.rule.do],
    )
    if holder and doses:
        fight = using_up(fight, holder, doses)
    return fight.outcome(msg("heal {name}", name=target.name))


def _listed_doses(view: View) -> str | None:
    """What the party calls its stimpacks, if it keeps count of them at all."""
    owners: list[Owner] = [*attending(view), stash_of(view)]
    return next((doses.name for owner in owners for doses in doses_among(owner)), None)


def harm_label(*landed: tuple[ResolvedCombatant, harm.Hit]) -> Message:
    """Names a step by all the harm of its hits, as in "14 wounds to Ogre"."""
    totals, victims = Counter[tuple[str, bool]](), {target.name: target for target, _ in landed}
    for target, hit in landed:
        totals[target.name, harm.lands_as_strain(target, hit)] += harm.through_soak(target, hit)

    labels = [
        msg(
            "{amount} to {name}",
            amount=harm_in_words.in_words_for(victims[name], amount, strain=is_strain),
            name=name,
        )
        for (name, is_strain), amount in totals.items()
    ]
    return labels[0] if len(labels) == 1 else msg("{text}", text=series(labels))
