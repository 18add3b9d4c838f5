from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from gmtool.systems.carnevale.rules.dice import Result, distribution, read


@pytest.mark.parametrize(
    ("faces", "target", "result"),
    [
        ((10, 6, 3, 1), 4, Result(2, critical=True)),
        ((10, 6), 7, Result(1)),
        ((7, 10), 7, Result(2)),
        ((1, 6), 7, Result(0, fumble=True)),
        ((1, 7), 7, Result(1)),
        ((5, 1), 1, Result(1)),
        ((9, 10), 12, Result(1)),
        ((), 7, Result(0)),
    ],
)
def test_aces_criticals_and_fumbles(faces, target, result):
    assert read(faces, target) == result


@pytest.mark.parametrize("dice", range(5))
def test_the_odds_equal_a_count_of_every_roll(dice):
    counted = Counter(map(read, product(range(1, 11), repeat=dice)))

    assert distribution(dice) == {
        result: Fraction(ways, 10**dice) for result, ways in counted.items()
    }
