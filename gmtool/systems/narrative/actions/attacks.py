"""Resolving an attack, with all that its symbols buy, as one step."""

from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.harm import D100, harm_label
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.actions.telling import told_attack
from gmtool.systems.narrative.rules.combat import ranges, turns
from gmtool.systems.narrative.rules.combat.combatants import LastAttack
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.health.critical_injuries import harmed, injured
from gmtool.systems.narrative.rules.combat.manoeuvres import using_an_allowance, using_the_action
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attack_offers import attack_offers, with_the_weapon
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.readiness import after_firing
from gmtool.systems.narrative.rules.combat.rolls.spending import Offer, general_offers
from gmtool.systems.narrative.rules.combat.supplies import stock_of, using_up
from gmtool.systems.narrative.rules.combat.vehicles.crews import operator_of
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import (
    CONCENTRATED,
    SQUADRON,
    squadron_of,
)
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.profiles import unarmed, weapon_name
from gmtool.systems.narrative.rules.profiles.rule_uses import bought, in_use
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Amount
from gmtool.systems.narrative.rules.special.vocabulary import Takes
from gmtool.systems.narrative.rules.vehicles.parts import Arc
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import as_json

WeaponName = str | Annotated[int, Field(ge=0)]
"""A weapon's name, or its index among the attacker's weapons, with bare hands last."""


class Strike(Rolling):
    """Arguments for an attack."""

    attacker: str
    target: str
    weapon: WeaponName = 0
    second: WeaponName | None = None
    range: Range | None = None
    stun: bool = False
    auto_fire: bool = False
    critical_roll: D100 | None = None
    damage: Amount = 0
    """Added to the first hit, before soak."""
    aims: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Who takes each of the hits that an offer such as `auto_fire` buys."""

    zone: Arc | None = None
    """Where a vehicle is hit, if not where the rules put it."""

    def attempt(self, view: View, roller: Roller) -> Attack:
        fight = self.fight(view)
        attacker = operator_of(fight, fight.find(self.attacker), to_fire=True)
        fight = turns.taking_the_turn(fight, attacker, roller)
        attacker = fight.now(attacker)
        return Attack(
            fight=fight,
            actor=attacker,
            target=fight.find(self.target),
            changes=self.changes,
            story=frozenset(self.story),
            secret=self.secret,
            weapon=attacker.weapon(self.weapon),
            second=None if self.second is None else attacker.weapon(self.second),
            stated_range=self.range,
            auto_fire=self.auto_fire,
            stun=self.stun,
            use=self.wishes,
            damage=self.damage,
            zone=self.zone,
            aims={key: list(map(fight.find, names)) for key, names in self.aims.items()},
        )

    def offers(self, attempt: Attempt, rolled: Symbols) -> list[Offer]:
        assert isinstance(attempt, Attack)
        return [
            *attack_offers(attempt, rolled, self.critical_roll),
            *general_offers(attempt, self.chosen_ally(attempt)),
        ]


@action("encounter.attack", later("Rolls an attack, or takes its result, and deals its damage."))
def attack(view: View, args: Strike, roller: Roller) -> Outcome:
    args, made = args.thrown_with_its_critical(args.attempt(view, roller), roller)
    rolled = args.rolled(view, made, roller)
    result = made.result(rolled)

    fight = _fired(args.paid_for(view, _acting(view, made, roller), made, rolled, roller), made)
    weapons = series(
        (
            msg("bare hands") if weapon == unarmed() else weapon.name
            for weapon in (made.weapon, made.second)
            if weapon
        ),
        " + ",
    )
    fight, label = landed(
        told_attack(fight, made, result, weapons), args, made, rolled, roller, args.critical_roll
    )
    fight = args.spent(view, fight, made, rolled, roller)
    return fight.outcome(label, **as_json(made.pool, result))


def landed(
    fight: ResolvedEncounter,
    args: Rolling,
    made: Attack,
    rolled: Symbols,
    roller: Roller,
    critical_roll: int | None,
) -> tuple[ResolvedEncounter, Message]:
    """Logs an attack and deals its first hit. It also returns a name for the step."""
    result = made.result(rolled)

    target, hit = fight.now(made.target), made.hit(result.net_successes)
    told: dict[str, Argument] = {
        "attacker": made.actor.name,
        "target": target.name,
        "weapon": weapon_name(made.weapon),
        "symbols": wording.net_symbols(result),
    }
    if result.succeeds:
        label = harm_label(
            *((victim, hit) for _, victim, hit in made.all_hits(result.net_successes))
        )
        line = msg(
            "**{attacker}** hits **{target}** ({weapon}): {symbols} → {harm}",
            harm=harm_in_words.arithmetic(target, hit),
            **told,
        )
        # A real d100 is for the critical that is bought, if there is one.
        is_bought = any(offer.rolls_a_d100 for offer, _ in args.chosen(made, rolled))
        d100 = None if is_bought else critical_roll
        fight = harmed(fight.saying(line), target, harm.struck(target, hit), roller, d100)
    else:
        label = msg("{name}’s miss", name=made.actor.name)
        fight = fight.saying(
            msg("**{attacker}** misses **{target}** ({weapon}): {symbols}", **told)
        )

    if result.succeeds and made.use.get(SQUADRON) and (squadron := squadron_of(fight, target)):
        fight = injured(fight, squadron, roller)
    for use in in_use(made.on_a_result(result)):
        if not use.rule.costs_symbols and (apply := with_the_weapon(made, use, result)):
            fight = apply(fight, use.amount, roller)
    return fight, label


def _acting(view: View, made: Attack, roller: Roller) -> ResolvedEncounter:
    """Uses up the attacker's action, unless an effect grants this attack for free."""
    fight, actor = made.fight, made.actor
    if made.guidance:
        return fight.with_fighters(actor.without(made.guidance.kind))
    if actor.allowance(Takes.ACTION):
        return using_an_allowance(fight, actor, Takes.ACTION, roller)
    return using_the_action(fight, actor, view.forbid, roller)


def _fired(fight: ResolvedEncounter, made: Attack) -> ResolvedEncounter:
    """Spends the aim and the shots, and remembers the attack and its range."""
    actor = fight.now(made.actor)
    aim = actor.combatant.aim
    actor = actor.with_state(
        aim=None if aim and aim.target == made.target.id else aim,
        last_attack=LastAttack(weapon=made.weapon.handle, target=made.target.id),
    )
    fight = fight.with_fighters(actor)
    shots = () if made.guidance else (made, made.with_the_second) if made.second else (made,)
    for shot in shots:
        fight = _with_a_shot_spent(fight, shot)

    if closing := wording.closing_in(made):
        fight = fight.saying(closing)
    is_news = made.closes_in or made.stated_range
    return ranges.placed(fight, actor, made.target, made.range) if is_news else fight


def _with_a_shot_spent(fight: ResolvedEncounter, shot: Attack) -> ResolvedEncounter:
    actor, weapon, gunnery = fight.now(shot.actor), shot.weapon, shot.gunnery
    all_guns = bool(shot.use.get(bought(CONCENTRATED)))
    if stock := stock_of(actor, weapon):
        fight = using_up(fight, actor, stock)
    else:
        guns = (weapon.count if all_guns else gunnery.guns) if gunnery and gunnery.craft else 1
        bearer = fight.now(actor.bearer_of(weapon))
        fight = fight.with_fighters(after_firing(bearer, weapon, fight.encounter.round, guns))
    return gunnery.fired(fight, all_guns=all_guns) if gunnery else fight
