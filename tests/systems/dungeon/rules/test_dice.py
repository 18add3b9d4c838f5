import pytest

from gmtool.systems.dungeon.rules.dice import chance


@pytest.mark.parametrize(("value", "sixths"), [(0, 1), (1, 1), (3, 3), (5, 5), (6, 5), (9, 5)])
def test_a_one_always_succeeds_and_a_six_always_fails(value, sixths):
    assert chance(value) * 6 == sixths
