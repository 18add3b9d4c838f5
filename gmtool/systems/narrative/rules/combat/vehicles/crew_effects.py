"""What the manoeuvres and actions of a vehicle's crew do."""

from collections.abc import Iterator

from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.applied_effects import affected, until_next_turn
from gmtool.systems.narrative.rules.combat.combatants import Advantage
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.combat.health.critical_injuries import taking_strain
from gmtool.systems.narrative.rules.combat.health.healing import cured, healing
from gmtool.systems.narrative.rules.combat.manoeuvres import Forbid
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about, does
from gmtool.systems.narrative.rules.combat.rolls.spending import MOST_TIMES, Offer
from gmtool.systems.narrative.rules.combat.vehicles import flying, shields
from gmtool.systems.narrative.rules.combat.vehicles.action_ids import ActionId
from gmtool.systems.narrative.rules.combat.vehicles.crew_actions import Task
from gmtool.systems.narrative.rules.combat.vehicles.crews import pilot_of, role_of
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import is_tailing, unfired, with_shots
from gmtool.systems.narrative.rules.combat.vehicles.piloting import top_speed
from gmtool.systems.narrative.rules.combat.vehicles.rounds import with_squadrons_waiting
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect, standard
from gmtool.systems.narrative.rules.profiles.rule_uses import come_up, total_of
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.vocabulary import Do, Need, When
from gmtool.systems.narrative.rules.vehicles.parts import Arc, Role
from gmtool.systems.narrative.rules.vehicles.vehicles import LIMPING


def manoeuvred(
    fight: ResolvedEncounter, task: Task, forbid: Forbid, roller: Roller
) -> ResolvedEncounter:
    """Carries out a crew action that needs no check."""
    craft = fight.now(task.craft)
    move = flying.drifted if task.action.is_free else flying.flown

    match task.action.id:
        case ActionId.EVADE:
            return _in_a_posture(fight, task, "evading")
        case ActionId.STAY_ON_TARGET:
            return _in_a_posture(fight, task, "on_target")
        case ActionId.BRACE:
            return _in_a_posture(fight, task, "braced")
        case ActionId.CLOSER | ActionId.DRIFT_CLOSER if task.other:
            return move(fight, craft, task.other, -1)
        case ActionId.AWAY | ActionId.DRIFT_AWAY if task.other:
            return move(fight, craft, task.other, 1)
        case ActionId.ANGLE:
            return _angled(fight, task)
        case ActionId.PUNCH_IT:
            speed = top_speed(fight, craft)
            strain = abs(speed - craft.helm.speed)
        case ActionId.SPEED:
            speed = task.speed
            strain = 0 if is_star_wars(fight.rule_set) else abs(speed - craft.helm.speed) - 1
        case other:
            raise ValueError(f"{other} is no manoeuvre")
    return flying.straining(flying.at_speed(fight, craft, speed), craft, strain, forbid, roller)


def succeeded(
    fight: ResolvedEncounter, task: Task, successes: int, forbid: Forbid, roller: Roller
) -> ResolvedEncounter:
    """Carries out a crew action whose check has succeeded."""
    craft, other = fight.now(task.craft), fight.now(task.other or task.craft)
    by_twos = _by_twos(successes)

    def lasting(kind: str, rounds: int = 1, amount: int = 1) -> StatusEffect:
        until = until_next_turn(fight, task.member)
        until = until.but(round=until.round + rounds - 1, at_its_start=True)
        zone = task.zone if task.action.has_zone else ""
        return standard(kind, amount=amount).but(until=until, target=zone)

    match task.action.id:
        case ActionId.ADVANTAGE:
            return _with_the_advantage(fight, craft, other)
        case ActionId.BREAK_FREE:
            freed = fight.with_fighters(craft.without("tractored"))
            return freed.saying(does(craft, msg("breaks free.")))
        case ActionId.DAMAGE_CONTROL:
            return healing(fight, craft, 0, successes + repair_bonus(task.member, Do.HEAL_STRAIN))
        case ActionId.PATCH | ActionId.MANUAL_REPAIRS:
            mended = successes if task.action.id is ActionId.PATCH else by_twos
            mended += repair_bonus(task.member, Do.HEAL_WOUNDS)
            return healing(fight, craft.with_helm(was_patched=True), mended, 0)
        case ActionId.REPAIR if task.injury:
            return cured(fight, craft, task.injury)
        case ActionId.BRING_BACK:
            return _brought_back(fight, craft)
        case ActionId.BOOST_SHIELDS:
            fight = flying.straining(fight, craft, 1, forbid, roller)
            return _given(fight, task, craft, lasting("shields_boosted", rounds=successes))
        case ActionId.PLOT:
            return _given(fight, task, craft, lasting("course_plotted", amount=successes))
        case ActionId.COPILOT if pilot := pilot_of(fight, craft):
            return _given(fight, task, pilot, standard("copiloted", amount=successes))
        case ActionId.FIRE_DISCIPLINE:
            return _for_the_gunners(fight, task, "directed", by_twos)
        case ActionId.SCAN:
            return _scanned(fight, task, other, _systems(other))
        case ActionId.SLICE:
            return _given(fight, task, other, lasting("sliced", rounds=successes))
        case ActionId.JAM:
            return _given(fight, task, other, standard("jammed", amount=1 + by_twos))
        case ActionId.SPOOF:
            amount = 1 if is_star_wars(fight.rule_set) else by_twos
            return _given(fight, task, craft, lasting("spoofing", amount=amount))
        case ActionId.BARRAGE if craft.vehicle.weapons:
            guns = max(craft.vehicle.weapons, key=lambda mount: unfired(craft, mount))
            fight = fight.with_fighters(with_shots(craft, guns, guns.count))
            return _given(fight, task, craft, lasting("barrage").but(text=guns.name))
        case ActionId.LEAD:
            fight = with_squadrons_waiting(fight.with_fighters(craft.with_helm(leads=other.id)))
            return fight.saying(does(craft, msg("leads {name}.", name=other.name)))
        case ActionId.HAZARD | ActionId.DANGEROUS_DRIVING:
            return fight
        case ActionId.REPAIR | ActionId.COPILOT | ActionId.BARRAGE:
            # With no critical hit, no pilot or no weapon, there is nothing to work on.
            return fight
        case unknown:
            raise ValueError(f"{unknown} has no check")


def repair_bonus(mechanic: ResolvedCombatant, kind: Do) -> int:
    """What somebody's talents add to any repair of hull trauma, or of system strain."""
    situation = Situation(profile=mechanic.profile, facts=frozenset({Need.REPAIRS}))
    return total_of(come_up(situation, mechanic.rules(When.RECOVERY), {}), kind)


def further_offers(task: Task, successes: int) -> Iterator[Offer]:
    """What the advantage of a crew action's success can add to it."""
    other, key = task.other or task.craft, task.action.id

    def tell_damage(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        profile = fight.now(other).profile
        taken = (
            harm_in_words.in_words_for(other, profile.wounds),
            harm_in_words.in_words_for(other, profile.strain, strain=True),
        )
        return _scanned(fight, task, other, series(taken))

    def overload(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return taking_strain(fight, other, times, roller)

    def silence(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        foe = fight.now(other)
        gun = max(foe.vehicle.weapons, key=lambda mount: mount.damage or 0)
        ready_in = fight.encounter.round + successes + 1
        line = msg(
            "{weapon} cannot fire again until round {round}.", weapon=gun.name, round=ready_in
        )
        return fight.with_fighters(foe.with_weapon(gun, ready_in=ready_in)).saying(about(foe, line))

    def time_shots(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return _for_the_gunners(fight, task, "well_timed", _by_twos(successes))

    def thicken(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        craft = fight.now(task.craft)
        status = craft.effect("spoofing" if key is ActionId.SPOOF else key)
        return affected(fight, craft, status.but(amount=status.amount + times)) if status else fight

    if key is ActionId.SCAN:
        yield Offer("damage-taken", msg("Learn its damage too"), 2, tell_damage)
    if key is ActionId.SLICE:
        yield Offer(
            "overload",
            msg("1 system strain for {name}", name=other.name),
            2,
            overload,
            limit=MOST_TIMES,
        )
    if key is ActionId.SLICE and other.vehicle.weapons:
        yield Offer("silence", msg("Shut one of its weapons down"), None, silence)
    if key is ActionId.FIRE_DISCIPLINE:
        yield Offer("timed", msg("Their hits add 1 system strain"), 3, time_shots)
    if key is ActionId.BARRAGE or (key is ActionId.SPOOF and is_star_wars(task.fight.rule_set)):
        yield Offer("thicken", msg("One more upgrade"), 2, thicken, limit=MOST_TIMES)


def _by_twos(successes: int) -> int:
    """One for the first success, and one for each two more."""
    return 1 + (successes - 1) // 2


def _in_a_posture(fight: ResolvedEncounter, task: Task, kind: str) -> ResolvedEncounter:
    """A status until the pilot's next turn or, in Star Wars, through it."""
    through = is_star_wars(fight.rule_set)
    until = until_next_turn(fight, task.member, through=through).but(at_its_start=not through)
    return _given(fight, task, fight.now(task.craft), standard(kind).but(until=until))


def _given(
    fight: ResolvedEncounter, task: Task, bearer: ResolvedCombatant, status: StatusEffect
) -> ResolvedEncounter:
    """What is done covertly to those in sight is a secret effect."""
    is_secret = task.is_covert and not bearer.combatant.hidden
    has_zones = status.target and is_star_wars(fight.rule_set)
    zone = msg("({note})", note=Arc(status.target).label) if has_zones else None
    fight = affected(fight, bearer, status.but(secret=is_secret))
    return fight.saying(about(bearer, series((status.label, zone), " ")))


def _angled(fight: ResolvedEncounter, task: Task) -> ResolvedEncounter:
    craft, zone = fight.now(task.craft), task.zone
    source = shields.donor(craft, zone, fight.rule_set)
    if source is None:
        raise Refused(msg("No other zone of {name} has any defence to move.", name=craft.name))
    line = msg("moves 1 defence: {old} → {new}.", old=source.label, new=zone.label)
    return fight.with_fighters(shields.angled(craft, source, zone)).saying(does(craft, line))


def _with_the_advantage(
    fight: ResolvedEncounter, craft: ResolvedCombatant, other: ResolvedCombatant
) -> ResolvedEncounter:
    """In Genesys it lasts until the foe takes it back."""
    lost = other.helm.advantage if is_tailing(other, craft) else None
    until = fight.encounter.round + 1 if is_star_wars(fight.rule_set) else None
    won = Advantage(over=other.id, until=until, times=1 + (lost.times if lost else 0))
    changed = (craft.with_helm(advantage=won), *([other.with_helm(advantage=None)] if lost else ()))
    line = msg("gains the advantage over {name}.", name=other.name)
    return fight.with_fighters(*changed).saying(does(craft, line))


def _brought_back(fight: ResolvedEncounter, craft: ResolvedCombatant) -> ResolvedEncounter:
    limping = Injury(result=1, table=fight.rule_set + LIMPING)
    others = craft.vehicle.criticals
    back = craft.with_profile(wounds=craft.wound_threshold - 1, injuries=(*others, limping))
    is_under_way = is_star_wars(fight.rule_set) and not back.is_down
    back = back.with_helm(
        speed=min(max(craft.helm.speed, int(is_under_way)), back.vehicle.top_speed)
    )
    told = series((limping.label, limping.entry.text), ". ")
    return fight.with_fighters(back).saying(about(craft, told))


def _for_the_gunners(
    fight: ResolvedEncounter, task: Task, kind: str, count: int
) -> ResolvedEncounter:
    """Gives a status to those who will fire next: gunners before others."""
    crew = (member for member in fight.crew_of(task.craft) if member.id != task.member.id)
    order = sorted(
        (member for member in crew if not member.is_out),
        key=lambda member: (role_of(member) is not Role.GUNNER, member.combatant.acted),
    )
    for gunner in order[:count]:
        fight = _given(fight, task, gunner, standard(kind))
    return fight


def _systems(craft: ResolvedCombatant) -> Message:
    return msg(
        "hull threshold {hull}, system strain threshold {strain}; weapons: {weapons}",
        hull=craft.profile.thresholds[0],
        strain=craft.profile.strain_threshold or 0,
        weapons=", ".join(mount.name for mount in craft.vehicle.weapons) or "–",
    )


def _scanned(
    fight: ResolvedEncounter, task: Task, other: ResolvedCombatant, found: Argument
) -> ResolvedEncounter:
    """The players are told what their own side's scan finds."""
    fight = fight.saying(about(other, found))
    if task.is_covert or task.member.side is not Side.PARTY:
        return fight
    line = msg("**{name}** scans **{target}**: {what}", name="", target="", what=found)
    return fight.telling(line, name=task.member, target=other)
