"""Carnevale's exact odds, against playing out every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

from gmtool.core.typed_dice import DiceNeeded
from gmtool.systems.carnevale.rules.damage import HarmfulRoll
from gmtool.systems.carnevale.rules.throws import Thrower


def every_way(roll, thrown=()):
    """Each verdict with its count of dice. It only throws dice, and knows no formula."""
    try:
        yield roll.throw(Thrower(thrown)), sum(map(len, thrown))
    except DiceNeeded as needed:
        for faces in product(range(1, 11), repeat=needed.request.size):
            yield from every_way(roll, (*thrown, faces))


def agree(roll):
    is_harm, ways = isinstance(roll, HarmfulRoll), Counter()
    for verdict, dice in every_way(roll):
        result = verdict.result
        count = min(verdict.life_lost, roll.life) if is_harm else result.aces
        ways[dice, count, verdict.is_success, result.critical, result.fumble] += 1

    spread, flags = Counter(), Counter()
    for (dice, count, success, critical, fumble), times in ways.items():
        chance = Fraction(times, 10**dice)
        spread[count] += chance
        flags["success"] += chance * success
        flags["critical"] += chance * critical
        flags["fumble"] += chance * fumble
        flags["kill"] += chance * (is_harm and count == roll.life)

    forecast = roll.forecast()
    assert {count: chance for count, chance in forecast.spread.items() if chance} == spread
    assert {chance.key: chance.value for chance in forecast.chances}.items() <= flags.items()
