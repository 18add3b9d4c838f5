"""What a turn holds: one action, one manoeuvre, and a second manoeuvre at a price."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from gmtool.core.messages import Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.applied_effects import affected
from gmtool.systems.narrative.rules.combat.combatants import Aim
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.health.critical_injuries import dealing
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, does
from gmtool.systems.narrative.rules.combat.uses.affording import may_choose_strain
from gmtool.systems.narrative.rules.combat.uses.consequences import triggered
from gmtool.systems.narrative.rules.profiles.effects import standard
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Takes, When

Forbid = Callable[[Message], None]

MOST_MANOEUVRES = 2
MOST_AIM = 2
STRAIN_FOR_A_MANOEUVRE = 2


class Manoeuvre(StrEnum):
    """The manoeuvres that the tracker knows."""

    AIM = "aim"
    COVER = "cover"
    """Takes cover, or leaves it."""

    PRONE = "prone"
    """Drops prone, or stands up."""

    CLOSER = "closer"
    AWAY = "away"
    PREPARE = "prepare"
    """Sets up a weapon that needs it."""
    OTHER = "other"


class Price(StrEnum):
    """How a second manoeuvre is paid for."""

    STRAIN = "strain"
    ACTION = "action"


def using_the_action(
    fight: ResolvedEncounter,
    fighter: ResolvedCombatant,
    forbid: Forbid,
    roller: Roller,
    despite: Sequence[str] = (),
) -> ResolvedEncounter:
    """Uses up a combatant's action, `despite` some statuses.

    The GM must allow a second one, or one out of turn.
    """
    fighter = fight.now(fighter)
    if fighter.without(*despite).is_barred(Ban.ACTION):
        forbid(msg("{name} cannot take actions.", name=fighter.name))

    if fight.is_acting(fighter):
        if fighter.combatant.turn.action:
            forbid(msg("{name} has already used this turn’s action.", name=fighter.name))
        fight = fight.with_fighters(
            fighter.with_state(turn=fighter.combatant.turn.but(action=True))
        )
    elif fight.has_turns:
        forbid(_out_of_turn(fighter))

    return triggered(fight, fighter, When.ACTS, roller)


def paying_for_one(
    fight: ResolvedEncounter,
    fighter: ResolvedCombatant,
    price: Price | None,
    forbid: Forbid,
    roller: Roller,
) -> ResolvedEncounter:
    """Pays for a manoeuvre.

    One that is not free costs `price`: by default strain where that is allowed, and otherwise the
    action.
    """
    fighter = fight.now(fighter)
    turn, name = fighter.combatant.turn, fighter.name
    if fighter.is_out:
        forbid(msg("{name} is out of the fight.", name=name))
    unbound = fighter.without("immobilised") if fighter.is_barred(Ban.IMMOBILISING) else fighter
    if unbound.is_barred(Ban.MANOEUVRE):
        forbid(msg("{name} cannot take manoeuvres.", name=name))

    if not fight.is_acting(fighter):
        if fight.has_turns and not fighter.allowance(Takes.MANOEUVRE):
            forbid(_out_of_turn(fighter))
        return using_an_allowance(fight, fighter, Takes.MANOEUVRE, roller)

    if turn.manoeuvres >= MOST_MANOEUVRES:
        forbid(msg("{name} has taken two manoeuvres, and a turn never has a third.", name=name))
    turn = turn.but(manoeuvres=turn.manoeuvres + 1)
    if not (turn.free_manoeuvre or fighter.is_barred(Ban.FREE_MANOEUVRE)):
        return fight.with_fighters(fighter.with_state(turn=turn.but(free_manoeuvre=True)))

    fight = fight.with_fighters(fighter.with_state(turn=turn))
    if fighter.is_barred(Ban.MANOEUVRE_STRAIN) and price is not Price.ACTION:
        return fight
    if fighter.allowance(Takes.MANOEUVRE):
        return using_an_allowance(fight, fighter, Takes.MANOEUVRE, roller)

    may_strain = may_choose_strain(fighter)
    if price is Price.ACTION or (price is None and not may_strain):
        fight = fight.announcing(fighter, msg("gives up the action for a manoeuvre."))
        return using_the_action(fight, fighter, forbid, roller)

    if not may_strain:
        forbid(msg("{name} cannot choose to take strain.", name=name))
    cost = harm.chosen_strain(STRAIN_FOR_A_MANOEUVRE)
    return dealing(fight, fighter, cost, roller, cause=msg("Extra manoeuvre"))


def using_an_allowance(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, what: Takes, roller: Roller
) -> ResolvedEncounter:
    """Uses up the status that gives a free action or manoeuvre, if there is one."""
    fighter = fight.now(fighter)
    if (granted := fighter.allowance(what)) is None:
        return fight

    status, rule = granted
    fight = fight.with_fighters(fighter.without_statuses(lambda other: other.id == status.id))
    return (
        dealing(fight, fighter, harm.chosen_strain(rule.strain), roller) if rule.strain else fight
    )


def performed(
    fight: ResolvedEncounter,
    fighter: ResolvedCombatant,
    manoeuvre: Manoeuvre,
    target: ResolvedCombatant | None,
) -> ResolvedEncounter:
    fighter = fight.now(fighter)
    if manoeuvre is Manoeuvre.OTHER:
        return fight.announcing(fighter, msg("takes a manoeuvre."))
    if manoeuvre in (Manoeuvre.COVER, Manoeuvre.PRONE):
        return _toggled(fight, fighter, manoeuvre)

    if manoeuvre is Manoeuvre.PREPARE:
        return _preparing(fight, fighter)
    if target is None or target.id == fighter.id:
        raise Refused(msg("That manoeuvre needs somebody else as its target."))
    if manoeuvre is Manoeuvre.AIM:
        aim = fighter.combatant.aim
        boosts = min(MOST_AIM, aim.boosts + 1) if aim and aim.target == target.id else 1
        aiming = fighter.with_state(aim=Aim(target=target.id, boosts=boosts))
        told = msg("**{name}** aims at {target}.", name="", target="")
        return (
            fight.with_fighters(aiming)
            .telling(told, name=fighter, target=target)
            .saying(does(fighter, msg("aims at {target}.", target=target.name)))
        )

    if fighter.craft and not (target.craft and target.craft.id == fighter.craft.id):
        raise Refused(
            msg(
                "{name} is aboard {vehicle}, which its pilot moves.",
                name=fighter.name,
                vehicle=fighter.craft.name,
            )
        )

    distance = ranges.between(fight, fighter, target).shifted(
        1 if manoeuvre is Manoeuvre.AWAY else -1
    )
    moved = series(
        (
            msg("moves."),
            msg("Range to {target}: {range}.", target=target.name, range=distance.label),
        ),
        " ",
    )
    is_away = manoeuvre is Manoeuvre.AWAY
    told = msg(
        later("**{name}** moves away from {target} (range: {range}).")
        if is_away
        else later("**{name}** moves towards {target} (range: {range})."),
        range=distance.label,
    )
    fight = fight.with_fighters(fighter.without("cover")).telling(told, name=fighter, target=target)
    return ranges.placed(fight, fighter, target, distance).saying(does(fighter, moved))


def _toggled(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, manoeuvre: Manoeuvre
) -> ResolvedEncounter:
    is_cover, status = manoeuvre is Manoeuvre.COVER, standard(manoeuvre.value)
    if effect := fighter.effect(manoeuvre.value):
        told = msg("leaves cover.") if is_cover else msg("stands up.")
        fight = fight.with_fighters(fighter.without(manoeuvre.value))
        if effect.secret:
            return fight.saying(does(fighter, told))
        return fight.announcing(fighter, told, status.title)

    told = msg("takes cover.") if is_cover else msg("drops prone.")
    return affected(fight, fighter, status).announcing(fighter, told, status.title)


def unprepared(fighter: ResolvedCombatant) -> Weapon | None:
    lacking = (
        weapon
        for weapon in fighter.weapons
        if fighter.state_of(weapon).prepared < weapon.rating("prepare")
    )
    return next(lacking, None)


def _preparing(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> ResolvedEncounter:
    weapon = unprepared(fighter)
    if weapon is None:
        raise Refused(msg("{name} has no weapon that needs preparing.", name=fighter.name))

    readier = fighter.with_weapon(weapon, prepared=fighter.state_of(weapon).prepared + 1)
    told = msg("**{attacker}** prepares {weapon}.", attacker="", weapon=weapon.name)
    return (
        fight.with_fighters(readier)
        .telling(told, attacker=fighter)
        .saying(does(fighter, msg("prepares {weapon}.", weapon=weapon.name)))
    )


def _out_of_turn(fighter: ResolvedCombatant) -> Message:
    if fighter.combatant.hidden and not fighter.combatant.acted:
        return msg("{name} is hidden, and so keeps to its own slot.", name=fighter.name)
    return msg("It is not {name}’s turn.", name=fighter.name)


def doser(
    fight: ResolvedEncounter, actor: ResolvedCombatant | None, patient: ResolvedCombatant
) -> ResolvedCombatant | None:
    """Who spends a manoeuvre on a stimpack: the actor, if in a fight and on the patient's side."""
    return actor if fight.is_running and actor and actor.side is patient.side else None
