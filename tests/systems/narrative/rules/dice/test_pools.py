"""Building pools and reading results. The first tests are the forum text's worked examples."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.notation import (
    read_dice,
    read_pool,
    read_symbols,
    write_pool,
    write_symbols,
)
from gmtool.systems.narrative.rules.dice.pools import (
    Difficulty,
    Modifier,
    Pool,
    opposing,
    skill_pool,
)
from gmtool.systems.narrative.rules.profiles.checks import Part, assemble


def mechanic(intellect, rank):
    return Character(
        name="Mechanic",
        characteristics={"intellect": intellect},
        skills=[{"id": "mechanics", "rank": rank}],
    )


@pytest.mark.parametrize(
    ("rank", "green", "yellow"), [(0, 3, 0), (1, 2, 1), (2, 1, 2), (3, 0, 3), (4, 1, 3)]
)
def test_intellect_three_with_each_rank_of_mechanics(rank, green, yellow):
    assert mechanic(3, rank).pool("mechanics") == Pool(ability=green, proficiency=yellow)


def test_characteristic_and_rank_can_swap_places():
    assert mechanic(3, 1).pool("mechanics") == mechanic(1, 3).pool("mechanics")


def test_an_average_repair_adds_two_purple():
    pool = mechanic(3, 1).pool("mechanics").against(Difficulty.AVERAGE.pool)

    assert pool == Pool(ability=2, proficiency=1, difficulty=2)


def test_stealth_against_perception_turns_the_opponents_dice():
    pool = skill_pool(3, 0).against(opposing(Pool(ability=2, proficiency=1)))

    assert pool == Pool(ability=3, difficulty=2, challenge=1)


def test_a_roll_can_fail_and_still_bring_advantage():
    result = Symbols(success=1, failure=2, advantage=3, threat=1)

    assert (result.succeeds, result.net_advantages) == (False, 2)


def test_a_tie_fails():
    assert not Symbols(success=2, failure=2).succeeds


def test_triumph_and_despair_cancel_as_success_and_failure_but_stay():
    result = Symbols(triumph=1, despair=1)

    assert (result.net_successes, result.triumph, result.despair) == (0, 1, 1)


@pytest.mark.parametrize(
    ("before", "times", "after"),
    [
        ("2g", 1, "1y1g"),
        ("1y", 1, "1y1g"),
        ("1g", 3, "2y"),
        ("", 2, "1y"),
        ("2y", -1, "1y1g"),
        ("1y1g", -5, "2g"),
    ],
)
def test_upgrading_adds_a_die_when_it_must_and_downgrading_never_removes_one(before, times, after):
    mirror = str.maketrans("yg", "rp")

    assert write_pool(read_pool(before).upgraded(times)) == after
    assert write_pool(
        read_pool(before.translate(mirror)).difficulty_upgraded(times)
    ) == after.translate(mirror)


def test_a_pool_is_added_to_then_upgraded_then_downgraded_then_removed_from():
    steps = [
        (Modifier.DIFFICULTY, -1),
        (Modifier.UPGRADE_DIFFICULTY, -1),
        (Modifier.UPGRADE_DIFFICULTY, 4),
        (Modifier.DIFFICULTY, 2),
    ]

    assert assemble(Part("", "", *step) for step in steps) == Pool(challenge=2)


@pytest.mark.parametrize(
    "text",
    [
        "yggpp",
        "Y G G P P",
        "1y2g2p",
        "2 green, 1 yellow vs 2 purple dice",
        "2 verdes + 1 amarillo + 2 morados",
        "dos verdes y uno amarillo y 2 PÚRPURAS",
        "2 dados capacidad (d8 verde) + 1 dado de pericia (d12 amarillo) "
        "+ 2 dados de dificultad (d8 morado)",
        "ygg average difficulty",
        "ygg dificultad media",
        "2g y average",
        "y 2 green 2 purple",
        "2x green 1×y 2p",
    ],
)
def test_a_pool_can_be_written_in_many_ways(text):
    assert read_pool(text) == Pool(proficiency=1, ability=2, difficulty=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 grene", "“grene” is not a die"),
        ("3g5x", "“x” is not a die"),
        ("yyg3", "number 3 needs"),
        ("2 3 green", "number 2 needs"),
        ("-2g", "“-” is not a die"),
        ("41g", "41 dice, and a pool holds 40"),
        ("9" * 5000 + "g", "holds 40"),
        ("0g", "no dice"),
        ("", "no dice"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_pool_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_dice(text)


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("2s 1a", Symbols(success=2, advantage=1)),
        ("ssat", Symbols(success=2, advantage=1, threat=1)),
        ("2 éxitos, 1 amenaza", Symbols(success=2, threat=1)),
        ("1 Triumph and 3 failures.", Symbols(triumph=1, failure=3)),
        ("un triunfo y 2 ventajas y 1 desesperación", Symbols(triumph=1, advantage=2, despair=1)),
        ("1tr 1t", Symbols(triumph=1, threat=1)),
        ("2 light, 1 dark", Symbols(light=2, dark=1)),
        ("2x success 1 x advantage", Symbols(success=2, advantage=1)),
        ("2x 1s", Symbols(triumph=2, success=1)),
        ("0", Symbols()),
    ],
)
def test_real_dice_can_be_typed_in_either_language(text, symbols):
    assert read_symbols(text) == symbols == read_symbols(write_symbols(symbols))


@given(st.text(st.sampled_from("ygbrpkwsaftx 0129+,-(d)²٣é") | st.characters(), max_size=20))
def test_any_text_is_either_read_or_refused(text):
    for read, write in ((read_pool, write_pool), (read_symbols, write_symbols)):
        try:
            value = read(text)
        except Refused as refusal:
            assert str(refusal)
        else:
            assert read(write(value)) == value
