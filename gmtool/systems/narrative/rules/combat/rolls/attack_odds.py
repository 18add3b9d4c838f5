"""The exact odds of an attack."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.dice import odds


@dataclass(frozen=True)
class AttackOdds:
    """The exact odds of an attack: to hit, to allow a critical, and its expected harm."""

    hit: Fraction
    critical: Fraction
    harm: Fraction
    """Expected wounds or strain from the first hit after soak, counting a miss as none."""

    successes: dict[int, Fraction]


def attack_odds(attack: Attack, *, whatever_the_soak: bool = False) -> AttackOdds:
    """The odds before any choice after the roll. A critical may be taken to need no wound."""
    added = attack.added
    successes = odds.successes(attack.pool, added.net_successes)
    landing = {count: chance for count, chance in successes.items() if count > 0}
    expected = (
        p * harm.through_soak(attack.target, attack.hit(count)) for count, p in landing.items()
    )

    can_all = whatever_the_soak and attack.has_criticals
    injuring = set(landing if can_all else filter(attack.can_injure, landing))
    needed = (attack.wielded.critical or inf) - added.net_advantages
    critical = sum(
        ways
        for (count, advantages, triumph), ways in odds.with_triumph(attack.pool).items()
        if count + added.net_successes in injuring
        and (triumph or added.triumph or advantages >= needed)
    )
    return AttackOdds(
        hit=odds.at_least(successes, 1),
        critical=Fraction(critical, odds.ways_to_roll(attack.pool)),
        harm=sum(expected, Fraction(0)),
        successes=successes,
    )
