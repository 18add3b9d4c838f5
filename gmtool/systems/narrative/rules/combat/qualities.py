"""What an attack's symbols can buy: a critical, a weapon's active qualities, and its mishaps."""

from collections.abc import Iterator
from dataclasses import replace

from gmtool.core.messages import Argument, msg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import harm, ranges
from gmtool.systems.narrative.rules.combat.applied_effects import affected
from gmtool.systems.narrative.rules.combat.attacks import Attack
from gmtool.systems.narrative.rules.combat.critical_injuries import (
    STEP,
    dealing,
    injured,
    taking_strain,
)
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.combat.spending import MOST_TIMES, Apply, Offer, effect_on
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.weapons import Quality, Weapon

_LASTING = {"concussive": "staggered", "disorient": "disoriented", "ensnare": "immobilised"}


def attack_offers(
    attack: Attack, result: Symbols, critical_roll: int | None = None
) -> Iterator[Offer]:
    """What an attack's symbols can buy, in the order applied: further hits, then a critical."""
    if result.succeeds:
        yield from _further_hits(attack, result.net_successes)
        yield from _critical(attack, result.net_successes, critical_roll)
        yield from _on_a_hit(attack)
        yield from _with_the_second(attack, result.net_successes, critical_roll)
    elif rating := attack.weapon.rating("guided"):
        yield Offer("guided", _named(attack.weapon, "guided"), 3, _guide(attack, rating))

    if attack.weapon.rating("blast"):
        cost = 2 if result.succeeds else 3
        yield Offer("blast", _named(attack.weapon, "blast"), cost, _blast(attack, result))
    if attack.weapon.rating("sunder") and attack.target.profile.weapons:
        held = _held_by(attack.target)
        yield Offer(
            "sunder",
            msg("Sunder {weapon}", weapon=held.name),
            1,
            _wear(attack.target, held),
            limit=4,
        )
    yield from _mishaps(attack)


def _named(weapon: Weapon, quality_id: str) -> Argument:
    return next(quality for quality in weapon.qualities if quality.id == quality_id).label


def _further_hits(attack: Attack, successes: int) -> Iterator[Offer]:
    def again(weapon: Weapon) -> Apply:
        def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
            for _ in range(times):
                fight = dealing(fight, attack.target, attack.hit(successes, weapon), roller)
            return fight

        return apply

    weapon = attack.weapon
    if attack.second:
        yield Offer(
            "second",
            msg("Hit with {weapon} too", weapon=attack.second.name),
            2,
            again(attack.second),
        )
    if attack.auto_fire:
        label = msg("{quality}: another hit", quality=Quality(id="auto_fire").label)
        yield Offer("auto_fire", label, 2, again(weapon), limit=MOST_TIMES)
    if rating := weapon.rating("linked"):
        yield Offer(
            "linked",
            msg("{quality}: another hit", quality=_named(weapon, "linked")),
            2,
            again(weapon),
            limit=rating,
        )


def _critical(attack: Attack, successes: int, roll: int | None) -> Iterator[Offer]:
    """The offer of a critical. The d100 is rolled once, however often it is triggered."""

    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        bonus = STEP * (times - 1 + attack.weapon.rating("vicious"))
        return injured(fight, attack.target, roller, roll=roll, bonus=bonus, attacker=attack.actor)

    if attack.can_injure(successes):
        is_minion = attack.target.profile.is_minion
        label = msg("Critical: one more falls") if is_minion else msg("Critical injury")
        yield Offer(
            "critical",
            label,
            attack.weapon.critical,
            apply,
            limit=1 if is_minion else MOST_TIMES,
            rolls_a_d100=not is_minion,
        )


def _on_a_hit(attack: Attack) -> Iterator[Offer]:
    weapon, target = attack.weapon, attack.target

    def stun(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return taking_strain(fight, target, weapon.rating("stun"), roller)

    for key, kind in _LASTING.items():
        if rating := weapon.rating(key):
            yield Offer(key, _named(weapon, key), 2, effect_on(target, kind, rating))
    if rating := weapon.rating("burn"):
        fire = effect_on(target, "burning", rating, attack.actor.profile.damage(weapon) or 0)
        yield Offer("burn", _named(weapon, "burn"), 2, fire)
    if weapon.rating("knockdown"):
        cost = 2 + max(0, target.profile.silhouette - 1)
        yield Offer("knockdown", _named(weapon, "knockdown"), cost, effect_on(target, "prone"))
    if weapon.rating("stun"):
        yield Offer("stun", _named(weapon, "stun"), 2, stun)


def _with_the_second(attack: Attack, successes: int, roll: int | None) -> Iterator[Offer]:
    """The second weapon's critical and qualities, which need its hit to be bought first."""
    if attack.second is None:
        return

    second = replace(attack, weapon=attack.second, second=None)
    for offer in (*_critical(second, successes, roll), *_on_a_hit(second)):
        label = series((attack.second.name, offer.label), ": ")
        yield replace(offer, key=f"second-{offer.key}", label=label, needs="second")


def _blast(attack: Attack, result: Symbols) -> Apply:
    """Applies Blast to everyone engaged with the target and, on a miss, to the target too."""
    extra = attack.extra_damage(result.net_successes)
    direct = attack.hit(result.net_successes)
    hit = harm.Hit(
        attack.weapon.rating("blast") + extra,
        direct.pierce,
        as_strain=direct.as_strain,
        ranged=True,
        from_successes=extra,
    )

    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        caught = [
            *([] if result.succeeds else [attack.target]),
            *ranges.engaged_with(fight, attack.target),
        ]
        if not caught:
            return fight.saying(
                msg(
                    "Nobody is engaged with {name}, so the blast catches nobody else.",
                    name=attack.target.name,
                )
            )
        for fighter in caught:
            fight = dealing(fight, fighter, hit, roller)
        return fight

    return apply


def _guide(attack: Attack, rating: int) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        effect = StatusEffect(
            kind="guided", text=attack.weapon.name, target=attack.target.id, amount=rating, turns=1
        )
        return affected(fight, attack.actor, effect).saying(about(attack.actor, effect.label))

    return apply


def _held_by(fighter: ResolvedCombatant) -> Weapon:
    last = fighter.combatant.last_attack
    weapons = fighter.profile.weapons
    return next((weapon for weapon in weapons if last and weapon.name == last.weapon), weapons[0])


def _wear(owner: ResolvedCombatant, weapon: Weapon) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        holder = fight.now(owner)
        wear = holder.state_of(weapon).wear + times
        told = msg("{weapon} is damaged, to step {step}.", weapon=weapon.name, step=wear)
        return fight.with_fighters(holder.with_weapon(weapon, wear=wear)).saying(
            about(holder, told)
        )

    return apply


def _mishaps(attack: Attack) -> Iterator[Offer]:
    actor, weapon = attack.actor, attack.weapon

    def run_dry(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        told = msg("{weapon} is out of ammunition.", weapon=weapon.name)
        return fight.with_fighters(fight.now(actor).with_weapon(weapon, empty=True)).saying(
            about(actor, told)
        )

    if weapon.is_ranged:
        yield Offer("ammunition", msg("Run out of ammunition"), None, run_dry, good=False)
    if weapon in actor.profile.weapons:
        yield Offer(
            "damage-weapon",
            msg("Damage the weapon"),
            None,
            _wear(actor, weapon),
            good=False,
            limit=4,
        )
