from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.notation import read_pool
from gmtool.systems.narrative.rules.dice.pools import Pool
from tests.support import oracle


def joint(pool):
    total = odds.ways_to_roll(pool)
    return {key: Fraction(ways, total) for key, ways in odds.joint(pool).items()}


@pytest.mark.parametrize("text", [*"ygbrpkw", "", "12y", "12r", "3g5y4b4p4r4k"])
def test_every_die_and_the_biggest_pools_equal_icepool(text):
    assert joint(read_pool(text)) == oracle.joint(read_pool(text))


@settings(max_examples=30)
@given(st.builds(Pool, *[st.integers(0, 3)] * 7))
def test_any_pool_equals_icepool(pool):
    expected = oracle.joint(pool)
    summary = odds.summary(pool)

    def chance(holds):
        return sum(p for key, p in expected.items() if holds(*key))

    assert joint(pool) == expected
    assert summary.success == chance(lambda s, a, t, d: s > 0)
    assert summary.advantage == chance(lambda s, a, t, d: a > 0)
    assert summary.threat == chance(lambda s, a, t, d: a < 0)
    assert summary.triumph == chance(lambda s, a, t, d: t > 0)
    assert summary.despair == chance(lambda s, a, t, d: d > 0)

    lucky = sum(
        ways for (s, a, t), ways in odds.with_triumph(pool).items() if t and s > 0 and a < 0
    )
    assert Fraction(lucky, odds.ways_to_roll(pool)) == chance(
        lambda s, a, t, d: t and s > 0 and a < 0
    )


@pytest.mark.parametrize(
    ("side", "faces"), [("dark", [1] * 6 + [2] + [0] * 5), ("light", [0] * 7 + [1] * 2 + [2] * 3)]
)
@pytest.mark.parametrize("count", [1, 4])
def test_force_dice_equal_icepool(side, faces, count):
    die = count @ icepool.Die(faces)
    expected = {pips: Fraction(ways, die.denominator()) for pips, ways in die.items()}

    assert odds.spread(Pool(force=count), lambda face: getattr(face, side)) == expected


def test_known_chances():
    small, large = odds.summary(read_pool("ggypp")), odds.summary(read_pool("2g3y2b2p1r1k"))

    assert list(map(str, (small.success, small.advantage, small.triumph))) == [
        "7997/12288",
        "11503/24576",
        "1/12",
    ]
    assert str(large.success) == "57697507/71663616"
