"""Attacks as the forecast makes them, with the outcome of each roll cached."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.forecast.attack_spells import attack_spells
from gmtool.systems.narrative.rules.combat.forecast.tactics import (
    affordable_uses,
    is_paid_in_strain,
    is_presumed,
)
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.magic.castings import SpellAttack
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls import hits
from gmtool.systems.narrative.rules.combat.rolls.attack_offers import (
    attack_offers,
    automatic_critical,
)
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import within_reach
from gmtool.systems.narrative.rules.combat.rolls.attacks import CRITICAL, Attack
from gmtool.systems.narrative.rules.combat.rolls.readiness import works
from gmtool.systems.narrative.rules.combat.rolls.spending import Offer, affordable
from gmtool.systems.narrative.rules.combat.uses import affording
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols, total
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.magic.formulas import STRAIN_FOR_A_SPELL, Formula
from gmtool.systems.narrative.rules.profiles.rule_uses import NOTHING, RuleUse, Wishes
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon
from gmtool.systems.narrative.rules.special.vocabulary import Need, When

_FREE_MANOEUVRES = 2
_FURTHER_HITS = ("linked", "auto_fire")

Roll = tuple[int, ...]
"""Net successes, net advantages, and 1 with a Triumph."""


class Wheel:
    """Samples a pool's result from its exact odds, with one random number."""

    def __init__(self, pool: Pool) -> None:
        ways, whole = odds.with_triumph(pool), odds.ways_to_roll(pool)
        self._rolls = list(ways)
        self._edges = [count / whole for count in accumulate(ways.values())]

    def spin(self, chance: float) -> Roll:
        return self._rolls[bisect(self._edges, chance)]


wheel_for = lru_cache(maxsize=512)(Wheel)


def symbols(roll: Roll) -> Symbols:
    successes, advantages, triumph = roll
    plain = successes - triumph
    return Symbols(
        triumph=triumph,
        success=max(0, plain),
        failure=max(0, -plain),
        advantage=max(0, advantages),
        threat=max(0, -advantages),
    )


class Answered(NamedTuple):
    """A hit as it is, and as the target's best reaction would leave it for some strain."""

    hit: harm.Hit
    lessened: harm.Hit
    strain: int


class Circumstances(NamedTuple):
    """What special rules may ask about an attack, besides the states of the two combatants."""

    attacker_spends: bool = False
    """It has strain to spare, and so too for `target_spends`."""
    target_spends: bool = False
    target_has_acted: bool = False
    is_first_round: bool = False
    guard_is_used: bool = False
    """The target has been attacked this round as often as its committed dice can answer."""


class Landing(NamedTuple):
    """The outcome of a roll that hits: each hit, and any critical."""

    hits: tuple[Answered, ...]
    critical: Offer | None
    triggers: int


class Blow:
    """An attack with one weapon on one target, from as near as the weapon needs."""

    def __init__(
        self,
        fight: ResolvedEncounter,
        actor: ResolvedCombatant,
        target: ResolvedCombatant,
        weapon: Weapon,
        *,
        auto_fire: bool,
        use: Wishes = NOTHING,
        spell: Formula | None = None,
    ) -> None:
        distance = ranges.between(fight, actor, target)
        self.spell = spell
        self.attack: Attack = (partial(SpellAttack, formula=spell) if spell else Attack)(
            fight=fight,
            actor=actor,
            target=target,
            weapon=weapon,
            stated_range=within_reach(weapon, distance),
            auto_fire=auto_fire,
            use=use,
        )
        self.strain = self.target_strain = self.strain_on_a_hit = 0
        """What the rules taken cost the attacker, its target, and the attacker if it hits."""
        self._offers: dict[int, tuple[dict[str, Offer], Answered, Answered]] = {}
        self._landings: dict[Roll, Landing | None] = {}

        self.is_spent_by_firing = bool(
            weapon.rating("limited_ammo") or weapon.rating("slow_firing")
        )

        gunnery = self.attack.gunnery
        bands = 0 if gunnery and gunnery.ignores_the_range else distance.band - weapon.range.band
        manoeuvres = max(0, bands) + weapon.rating("prepare")
        self.first_round = 1 + (max(0, manoeuvres - _FREE_MANOEUVRES) + 1) // 2

    @cached_property
    def reads(self) -> Circumstances:
        """Which circumstances the rules of either side depend on. No other needs a cache key."""
        own, other = (
            [held.rule for held in fighter.profile.rule_book]
            for fighter in (self.attack.actor, self.attack.target)
        )
        own += self.attack.weapon.rules
        needs = {need for rule in (*own, *other) for need in rule.needs}
        tires = Need.HALF_STRAIN in needs
        return Circumstances(
            tires
            or any(rule.when in (When.ROLL, When.HIT) and is_paid_in_strain(rule) for rule in own),
            tires or any(rule.when is When.TARGETED and is_paid_in_strain(rule) for rule in other),
            not needs.isdisjoint((Need.HAS_ACTED, Need.TARGET_WAITING)),
            Need.TARGET_WAITING in needs,
            bool(self.guards),
        )

    @cached_property
    def guards(self) -> list[RuleUse]:
        """The target's rules that answer the first attacks of each round, as Sense does."""
        return [use for use in self.attack.others if is_presumed(use.rule)]

    def between(
        self, actor: ResolvedCombatant, target: ResolvedCombatant, now: Circumstances
    ) -> "Blow":
        """The same attack, rebuilt for the combatants' current state and with the rules they take.

        It shares the cached outcomes, unless the damage, the added symbols or the rules that come
        after the roll have changed.
        """
        attack, fight = self.attack, self.attack.fight
        if self.reads.target_has_acted:
            fight = fight.with_encounter(round=1 if now.is_first_round else 2)
            target = target.with_state(acted=now.target_has_acted)

        own = self._taken[attack.actor.id] if now.attacker_spends else []
        other = self._taken[attack.target.id] if now.target_spends else []
        wishes = {use.key: use.amount for use in (*own, *other)}
        wishes |= {use.key: 0 for use in self.guards if now.guard_is_used}
        changed = Blow(
            fight,
            actor,
            target,
            attack.weapon,
            auto_fire=attack.auto_fire,
            use=wishes,
            spell=self.spell,
        )
        changed.strain = sum(use.strain for use in own if use.rule.when is When.ROLL)
        changed.strain_on_a_hit = sum(use.strain for use in own) - changed.strain
        changed.strain += STRAIN_FOR_A_SPELL if self.spell else 0
        changed.target_strain = sum(use.strain for use in other)

        if changed._outcome_key == self._outcome_key:
            changed._offers, changed._landings = self._offers, self._landings
        return changed

    @cached_property
    def wheel(self) -> Wheel:
        return wheel_for(self.attack.pool)

    @cached_property
    def prospects(self) -> tuple[Fraction, Fraction]:
        """The chance that any damage gets past soak, and the mean damage that does."""
        attack = self.attack
        added = attack.added.net_successes
        has_more = attack.auto_fire or attack.wielded.rating("linked")
        through = cache(partial(harm.through_soak, attack.target))
        first = cache(lambda count: through(attack.hit(count)))

        hurting = expected = 0
        for roll, ways in odds.with_triumph(attack.pool).items():
            if roll[0] + added > 0 and (amount := first(roll[0] + added)):
                landing = self.landing(roll) if has_more else None
                hurting += ways
                expected += ways * (
                    sum(through(each.hit) for each in landing.hits) if landing else amount
                )

        whole = odds.ways_to_roll(attack.pool)
        return Fraction(hurting, whole), Fraction(expected, whole)

    def landing(self, roll: Roll) -> Landing | None:
        """The outcome of a roll, or None for a miss."""
        if roll not in self._landings:
            result = total((symbols(roll), self.attack.added))
            self._landings[roll] = self._spent(symbols(roll), result) if result.succeeds else None
        return self._landings[roll]

    @cached_property
    def _taken(self) -> dict[str, list[RuleUse]]:
        """The rules that each of the two takes while it has strain to spare, by id."""
        attack = self.attack
        offered = [*attack.before, *attack.on_a_result(Symbols(success=1))]
        return {
            payer.id: affordable_uses(payer, offered) for payer in (attack.actor, attack.target)
        }

    @cached_property
    def _outcome_key(self) -> object:
        attack = self.attack
        later = [
            fighter.rules(when)
            for fighter in (attack.actor, attack.target)
            for when in (When.HIT, When.STRUCK, When.CRITICAL)
        ]
        armour = attack.target.vehicle.armour if attack.target.is_vehicle else None
        return attack.added, attack.hit(1), attack.wielded, later, armour

    @cached_property
    def _reactions(self) -> list[RuleUse]:
        """The reactions that the target is equipped for. Each hit asks whether it can pay."""
        uses = self.attack.reactions[self.attack.target.id]
        return [
            replace(use, amount=use.most)
            for use in uses
            if is_paid_in_strain(use.rule) and not any(affording.lacking(use))
        ]

    def _answered(self, successes: int, *, is_first: bool) -> Answered:
        attack = self.attack
        hit = attack.scaled(attack.unanswered(successes, is_first=is_first), attack.target)
        hit = hits.met(hit, attack.reactions[attack.target.id])
        answers = (Answered(hit, hits.met(hit, [use]), use.strain) for use in self._reactions)
        return min(
            answers, key=lambda answer: answer.lessened.damage, default=Answered(hit, hit, 0)
        )

    def _spent(self, rolled: Symbols, result: Symbols) -> Landing:
        """Spends a result's symbols on any automatic critical, further hits, then criticals."""
        count = result.net_successes
        if count not in self._offers:
            self._offers[count] = (
                {offer.key: offer for offer in attack_offers(self.attack, rolled)},
                self._answered(count, is_first=True),
                self._answered(count, is_first=False),
            )

        offers, first, further = self._offers[count]
        bought: dict[str, tuple[Offer, int]] = {}
        if critical := automatic_critical(self.attack, offers.values(), result):
            bought[CRITICAL] = critical, 1
        for key in filter(offers.__contains__, (*_FURTHER_HITS, CRITICAL)):
            times = 1
            while affordable(result, list((bought | {key: (offers[key], times)}).values())):
                bought[key] = offers[key], times
                times += 1

        more = sum(bought[key][1] for key in _FURTHER_HITS if key in bought)
        return Landing((first, *[further] * more), *bought.get(CRITICAL, (None, 0)))


def blows_between(
    fight: ResolvedEncounter,
    actor: ResolvedCombatant,
    target: ResolvedCombatant,
    suits: Callable[[Weapon], bool] = lambda weapon: True,
) -> list[Blow]:
    """The attacks with which one combatant can hurt another, the most harmful first."""
    arms: list[tuple[Weapon, Formula | None]] = [(weapon, None) for weapon in actor.weapons]
    arms += ((spell.weapon, spell) for spell in attack_spells(actor))
    blows = (
        Blow(fight, actor, target, weapon, auto_fire=auto_fire, spell=spell)
        for weapon, spell in arms
        if weapon.carry is not Carry.STORED and suits(weapon) and _works(actor, weapon)
        for auto_fire in ((False, True) if weapon.rating("auto_fire") else (False,))
    )
    return sorted(
        (blow for blow in blows if blow.prospects[0]), key=lambda blow: -blow.prospects[1]
    )


def _works(actor: ResolvedCombatant, weapon: Weapon) -> bool:
    bearer = actor.bearer_of(weapon)
    return works(bearer, weapon) and (bearer is actor or bearer.vehicle.working(weapon) > 0)
