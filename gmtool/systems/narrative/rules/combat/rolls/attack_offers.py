"""What an attack's symbols can buy: further hits, a critical, special rules, and mishaps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from gmtool.core.messages import msg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.applied_effects import affected
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.health.critical_injuries import (
    dealing,
    injured,
    taking_strain,
)
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
    about,
    does,
    under,
)
from gmtool.systems.narrative.rules.combat.rolls import hits
from gmtool.systems.narrative.rules.combat.rolls.attacks import CRITICAL, SECOND, Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.spending import (
    MOST_TIMES,
    Apply,
    Offer,
    paid_in_symbols,
    rule_offer,
)
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.critical_table import STEP
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect, standard_effects
from gmtool.systems.narrative.rules.profiles.held_rules import Holder, of_qualities, of_weapon
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, bought, total_of
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.rules import bans_in
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Do, Need
from gmtool.systems.narrative.rules.terms import terms


def attack_offers(
    attack: Attack, rolled: Symbols, critical_roll: int | None = None
) -> Iterator[Offer]:
    """What an attack's symbols can buy, in the order applied: further hits, then a critical."""
    result, uses = attack.result(rolled), paid_in_symbols(attack, rolled)

    if result.succeeds and attack.second:
        label = msg("Hit with {weapon} too", weapon=attack.second.name)
        yield Offer(SECOND, label, 2, landing(attack, result, SECOND))
    yield from _bought(attack, (use for use in uses if use.rule.effects(Do.HIT_AGAIN)), result)
    yield from _critical(attack, result.net_successes, critical_roll)
    yield from _bought(attack, (use for use in uses if not use.rule.effects(Do.HIT_AGAIN)), result)
    yield from _with_the_second(attack, result, critical_roll)
    yield from _mishaps(attack)
    yield from _dangers_aboard(attack)


def automatic_critical(attempt: Attempt, offers: Iterable[Offer], result: Symbols) -> Offer | None:
    """The critical that enough advantage inflicts by house rule. A Triumph stays a choice."""
    if not attempt.fight.options.criticals_are_automatic:
        return None
    critical = next((offer for offer in offers if offer.key == CRITICAL), None)
    is_due = critical and critical.cost and critical.cost <= result.net_advantages
    return critical if is_due else None


def with_the_weapon(attack: Attack, use: RuleUse, result: Symbols) -> Apply | None:
    """Carries out an effect that only an attack can have, if the rule has one."""
    if use.rule.effects(Do.HIT_AGAIN):
        return landing(attack, result, use.key)
    if use.rule.effects(Do.BLAST):
        return _blast(attack, result, _blast_rating(attack, use))
    if use.rule.effects(Do.GUIDE):
        return _guide(attack, use.total(Do.GUIDE))
    if use.rule.effects(Do.SUNDER) and (held := _held_by(attack.target)):
        return wearing(attack.target, held)
    return None


def _bought(attack: Attack, uses: Iterable[RuleUse], result: Symbols) -> Iterator[Offer]:
    for use in uses:
        offer = rule_offer(attack, use, result)
        if special := with_the_weapon(attack, use, result):
            offer = replace(offer, apply=_in_turn(special, offer.apply))

        if use.rule.effects(Do.HIT_AGAIN):
            label = msg("{quality}: another hit", quality=offer.label)
            can_spread = Need.AUTO_FIRE in use.rule.needs
            yield replace(offer, label=label, aimed_at=attack.target.id if can_spread else "")
        elif not use.rule.effects(Do.SUNDER):
            yield offer
        elif held := _held_by(attack.target):
            yield replace(offer, label=msg("Sunder {weapon}", weapon=held.name))


def _in_turn(first: Apply, then: Apply) -> Apply:
    return lambda fight, times, roller: then(first(fight, times, roller), times, roller)


def landing(attack: Attack, result: Symbols, offer_key: str) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        for number, (key, target, hit) in enumerate(attack.all_hits(result.net_successes), start=1):
            if key == offer_key:
                fight = dealing(
                    fight, target, hit, roller, cause=msg("Hit {number}", number=number)
                )
        return fight

    return apply


def _critical(attack: Attack, successes: int, roll: int | None) -> Iterator[Offer]:
    """The offer of a critical. The d100 is rolled once, however often it is triggered."""

    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        uses = (*attack.on_a_critical, *attack.reactions[attack.target.id])
        bonus = STEP * (times - 1) + total_of(uses, Do.CRITICAL)
        return injured(fight, attack.target, roller, roll=roll, bonus=bonus, attacker=attack.actor)

    if attack.can_injure(successes):
        is_minion = attack.target.profile.is_minion
        label = msg("Critical: one more falls") if is_minion else msg("Critical injury")
        if attack.target.is_vehicle and not is_minion:
            label = msg("Critical hit")
        yield Offer(
            CRITICAL,
            label,
            attack.wielded.critical,
            apply,
            limit=1 if is_minion else MOST_TIMES,
            rolls_a_d100=not is_minion,
        )


def _with_the_second(attack: Attack, result: Symbols, roll: int | None) -> Iterator[Offer]:
    """The second weapon's critical and qualities, which need its hit to be bought first."""
    if attack.second is None or not result.succeeds:
        return

    second = attack.with_the_second
    qualities = (
        use
        for use in second.on_a_result(result)
        if use.held.holder is Holder.WEAPON
        and use.rule.costs_symbols
        and not with_the_weapon(second, use, result)
    )
    offers = (*_critical(second, result.net_successes, roll), *_bought(second, qualities, result))
    for offer in offers:
        label = series((attack.second.name, offer.label), ": ")
        yield replace(offer, key=f"second-{offer.key}", label=label, needs=SECOND, use=None)


def _blast_rating(attack: Attack, use: RuleUse) -> int:
    """A talent sets off the weapon's own Blast, and not a second time if symbols have."""
    if use.held.holder is Holder.WEAPON:
        return use.total(Do.BLAST)
    return 0 if attack.use.get(bought("blast")) else attack.wielded.rating("blast")


def _blast(attack: Attack, result: Symbols, rating: int) -> Apply:
    """Hits each one engaged with the target, its fellow minions too, through their own soak.

    On a miss it also hits the target.
    """
    direct, name = attack.unanswered(result.net_successes), terms("quality")["blast"]
    hit = harm.Hit(rating, direct.pierce, as_strain=direct.as_strain, ranged=True).plus(
        harm.Share(msg("Successes"), attack.extra_damage(result.net_successes), True)
    )

    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        near = [] if attack.target.is_vehicle else ranges.engaged_with(fight, attack.target)
        caught = [attack.target] * (attack.target.standing - result.succeeds)
        caught += [fighter for fighter in near for _ in range(fighter.standing)]
        if not caught:
            return fight.saying(
                msg(
                    "Nobody is engaged with {name}, so the blast catches nobody else.",
                    name=attack.target.name,
                )
            )

        for fighter in caught:
            if not (fighter.size > 1 and fight.now(fighter).is_down):
                met = hits.met(
                    attack.scaled(hit, fighter), hits.reactions_to(fight, fight.now(fighter), hit)
                )
                fight = dealing(fight, fighter, met, roller, cause=name)
        return fight

    return apply if rating else lambda fight, times, roller: fight


def _guide(attack: Attack, rating: int) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        effect = StatusEffect(
            kind="guided", text=attack.weapon.name, target=attack.target.id, amount=rating, turns=1
        )
        return affected(fight, attack.actor, effect).saying(under(attack.actor, effect.label))

    return apply


def _held_by(fighter: ResolvedCombatant) -> Weapon | None:
    """The weapon that Sunder would damage: the one last used, or else the first."""
    last, weapons = fighter.combatant.last_attack, fighter.profile.weapons
    used = (weapon for weapon in weapons if last and weapon.handle == last.weapon)
    held = next((weapon for weapon in chain(used, weapons) if weapon.count), None)
    rules = (*of_qualities(held), *of_weapon(held)) if held else ()
    return None if Ban.SUNDER in bans_in(source.rule for source in rules) else held


def wearing(owner: ResolvedCombatant, weapon: Weapon, steps: int = 1) -> Apply:
    """Damages a weapon by some steps, each time that it is applied."""

    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        holder = fight.now(owner)
        wear = holder.state_of(weapon).wear + steps * times
        news = msg(
            "**{attacker}**: damage to {weapon}, to step {step}.",
            attacker="",
            weapon=weapon.name,
            step=wear,
        )
        fight = fight.telling(news, attacker=holder)
        told = msg("{weapon} is damaged, to step {step}.", weapon=weapon.name, step=wear)
        return fight.with_fighters(holder.with_weapon(weapon, wear=wear)).saying(
            about(holder, told)
        )

    return apply


def _dangers_aboard(attack: Attack) -> Iterator[Offer]:
    """What threat can do to the vehicle that fires, above all within a blanket barrage."""
    gunnery = attack.gunnery
    if gunnery is None or (craft := gunnery.craft) is None:
        return

    def overload(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return taking_strain(fight, craft, times, roller)

    def caught(damage: int) -> Apply:
        cause = standard_effects()["barrage"].name
        return lambda fight, times, roller: dealing(
            fight, craft, harm.Hit(damage), roller, cause=cause
        )

    label = msg("1 system strain for {name}", name=craft.name)
    yield Offer("system-strain", label, 1, overload, good=False, limit=MOST_TIMES)

    barrage = gunnery.barrage
    guns = (
        mount for mount in attack.target.profile.weapons if barrage and mount.name == barrage.text
    )
    if damage := next((mount.damage for mount in guns), 0):
        half = (damage + 1) // 2
        yield Offer(
            "grazed",
            msg("Caught in the barrage, for {damage}", damage=half),
            2,
            caught(half),
            good=False,
        )
        yield Offer(
            "raked",
            msg("Caught in the barrage, for {damage}", damage=damage),
            None,
            caught(damage),
            good=False,
        )


def _mishaps(attack: Attack) -> Iterator[Offer]:
    actor, weapon = attack.actor.bearer_of(attack.weapon), attack.weapon

    def run_dry(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        told = msg("{weapon} is out of ammunition.", weapon=weapon.name)
        fight = fight.telling(does(actor, msg("runs out of ammunition.")), name=actor)
        return fight.with_fighters(fight.now(actor).with_weapon(weapon, empty=True)).saying(
            about(actor, told)
        )

    if weapon.is_ranged and not (weapon.is_thrown_once or actor.is_barred(Ban.RUNNING_DRY)):
        yield Offer("ammunition", msg("Run out of ammunition"), None, run_dry, good=False)
    if weapon in actor.profile.weapons:
        yield Offer(
            "damage-weapon",
            msg("Damage the weapon"),
            None,
            wearing(actor, weapon),
            good=False,
            limit=4,
        )
