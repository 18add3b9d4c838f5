"""Attacks as the forecast makes them, with the outcome of each roll cached."""

from bisect import bisect
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from gmtool.systems.narrative.rules.combat import harm, ranges
from gmtool.systems.narrative.rules.combat.attack_pools import within_reach
from gmtool.systems.narrative.rules.combat.attacks import Attack, works
from gmtool.systems.narrative.rules.combat.qualities import attack_offers
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.spending import Offer, affordable
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols, total
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon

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


class Landing(NamedTuple):
    """The outcome of a roll that hits: its damage, how many hits, and any critical."""

    hit: harm.Hit
    hits: int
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
    ) -> None:
        distance = ranges.between(fight, actor, target)
        self.attack = Attack(
            fight=fight,
            actor=actor,
            target=target,
            weapon=weapon,
            stated_range=within_reach(weapon, distance),
            auto_fire=auto_fire,
        )
        self._offers: dict[int, dict[str, Offer]] = {}
        self._landings: dict[Roll, Landing | None] = {}

        self.is_spent_by_firing = bool(
            weapon.rating("limited_ammo") or weapon.rating("slow_firing")
        )

        manoeuvres = max(0, distance.band - weapon.range.band) + weapon.rating("prepare")
        self.first_round = 1 + (max(0, manoeuvres - _FREE_MANOEUVRES) + 1) // 2

    def between(self, actor: ResolvedCombatant, target: ResolvedCombatant) -> "Blow":
        """The same attack, with its pool rebuilt for the combatants' current state.

        It shares the cached outcomes, unless the damage or the added symbols have changed.
        """
        attack = self.attack
        changed = Blow(attack.fight, actor, target, attack.weapon, auto_fire=attack.auto_fire)
        if (changed._added, changed.attack.hit(1)) == (self._added, attack.hit(1)):
            changed._offers, changed._landings = self._offers, self._landings
        return changed

    @cached_property
    def wheel(self) -> Wheel:
        return wheel_for(self.attack.pool)

    @cached_property
    def prospects(self) -> tuple[Fraction, Fraction]:
        """The chance that any damage gets past soak, and the mean damage that does."""
        attack = self.attack
        added = attack.result(Symbols()).net_successes
        has_more = attack.auto_fire or attack.weapon.rating("linked")
        through = cache(lambda count: harm.through_soak(attack.target, attack.hit(count)))

        hurting = expected = 0
        for roll, ways in odds.with_triumph(attack.pool).items():
            if roll[0] + added > 0 and (amount := through(roll[0] + added)):
                landing = self.landing(roll) if has_more else None
                hurting += ways
                expected += ways * amount * (landing.hits if landing else 1)

        whole = odds.ways_to_roll(attack.pool)
        return Fraction(hurting, whole), Fraction(expected, whole)

    def landing(self, roll: Roll) -> Landing | None:
        """The outcome of a roll, or None for a miss."""
        if roll not in self._landings:
            result = total((symbols(roll), self._added))
            self._landings[roll] = self._spent(result) if result.succeeds else None
        return self._landings[roll]

    @cached_property
    def _added(self) -> Symbols:
        return self.attack.result(Symbols())

    def _spent(self, result: Symbols) -> Landing:
        """Spends a result's symbols on further hits first, and then on a critical."""
        count = result.net_successes
        if count not in self._offers:
            self._offers[count] = {offer.key: offer for offer in attack_offers(self.attack, result)}
        offers = self._offers[count]

        bought: dict[str, tuple[Offer, int]] = {}
        for key in filter(offers.__contains__, (*_FURTHER_HITS, "critical")):
            times = 1
            while affordable(result, list((bought | {key: (offers[key], times)}).values())):
                bought[key] = offers[key], times
                times += 1

        hits = 1 + sum(bought[key][1] for key in _FURTHER_HITS if key in bought)
        return Landing(self.attack.hit(count), hits, *bought.get("critical", (None, 0)))


def blows_between(
    fight: ResolvedEncounter, actor: ResolvedCombatant, target: ResolvedCombatant
) -> list[Blow]:
    """The attacks with which one combatant can hurt another, the most harmful first."""
    blows = (
        Blow(fight, actor, target, weapon, auto_fire=auto_fire)
        for weapon in actor.weapons
        if weapon.carry is not Carry.STORED and works(actor, weapon)
        for auto_fire in ((False, True) if weapon.rating("auto_fire") else (False,))
    )
    return sorted(
        (blow for blow in blows if blow.prospects[0]), key=lambda blow: -blow.prospects[1]
    )
