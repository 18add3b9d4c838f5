import pytest

from gmtool.systems.narrative.rules.combat.health.harm import Hit, healed, strained, struck, wounded
from tests.support.fighters import fighter, minions


@pytest.mark.parametrize(
    ("threshold", "wounds", "left"),
    [(5, 5, 3), (5, 6, 2), (5, 10, 2), (5, 11, 1), (5, 15, 1), (5, 16, 0), (6, 12, 2), (6, 13, 1)],
)
def test_a_minion_falls_only_above_a_multiple_of_its_threshold(threshold, wounds, left):
    assert wounded(minions(3, threshold), wounds).standing == left


def test_damage_carries_over_in_a_group_and_soak_counts_once():
    group = struck(minions(4, soak=3), Hit(14))

    assert (group.profile.wounds, group.standing, group.next_falls_at) == (11, 2, 16)


@pytest.mark.parametrize(("size", "wounds", "rank"), [(1, 0, 0), (4, 0, 3), (4, 6, 2), (10, 0, 5)])
def test_a_groups_rank_is_one_less_than_its_number_and_five_at_most(size, wounds, rank):
    group = minions(size, skills=[{"id": "melee"}], wounds=wounds)

    assert group.profile.rank("melee", group.standing) == rank
    assert group.profile.rank("cool", group.standing) == 0


@pytest.mark.parametrize(
    ("hit", "wounds"),
    [
        (Hit(9), 5),
        (Hit(3), 0),
        (Hit(9, pierce=2), 7),
        (Hit(9, pierce=10), 9),
        (Hit(9, ignores_soak=True), 9),
        (Hit(9, ranged=True), 3),
    ],
)
def test_soak_comes_off_each_hit(hit, wounds):
    assert struck(fighter(soak=4, ranged_soak=6), hit).profile.wounds == wounds


def test_one_is_down_only_above_either_threshold():
    nemesis = fighter(tier="nemesis", wound_threshold=10, strain_threshold=8)

    assert [wounded(nemesis, amount).is_down for amount in (10, 11)] == [False, True]
    assert [strained(nemesis, amount).is_down for amount in (8, 9)] == [False, True]


def test_wounds_stop_at_twice_the_threshold():
    assert wounded(fighter(wound_threshold=10), 99).profile.wounds == 20


@pytest.mark.parametrize(
    "target", [fighter(tier="rival", strain_threshold=9), minions(2, strain_threshold=9)]
)
def test_minions_and_rivals_take_strain_as_wounds(target):
    profile = strained(target, 3).profile

    assert (profile.wounds, profile.strain) == (3, 0)


def test_healing_gets_the_fallen_up_and_stops_at_zero():
    fallen = fighter(wound_threshold=10, wounds=12)

    assert not healed(fallen, wounds=2).is_down
    assert healed(fallen, wounds=99).profile.wounds == 0
