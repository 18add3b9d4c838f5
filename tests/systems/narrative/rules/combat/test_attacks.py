from fractions import Fraction
from itertools import product

import pytest

from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.dice.dice import FACES, total
from gmtool.systems.narrative.rules.dice.notation import write_pool
from gmtool.systems.narrative.rules.options import PRESETS, Options
from gmtool.systems.narrative.rules.profiles.profiles import unarmed
from gmtool.systems.narrative.rules.range_bands import Range
from tests.support.fighters import fight_of, fighter, weapon

FORUM = Options(**PRESETS[1].options)


def attack(arms=None, target=None, distance="medium", options=None, attacker=None):
    attacker = attacker or fighter("Shooter", "party", skills=[{"id": "ranged_light", "rank": 1}])
    fight = fight_of(attacker, target or fighter(), options=options)
    actor, target = fight.fighters
    return Attack(
        fight=fight,
        actor=actor,
        target=target,
        weapon=arms or weapon(),
        stated_range=Range(distance),
    )


@pytest.mark.parametrize(
    ("skill", "distance", "purple"),
    [
        ("ranged_light", "short", 1),
        ("ranged_light", "medium", 2),
        ("ranged_light", "long", 3),
        ("ranged_light", "extreme", 4),
        ("ranged_light", "engaged", 2),
        ("ranged_heavy", "engaged", 3),
        ("melee", "engaged", 2),
    ],
)
def test_range_sets_the_difficulty(skill, distance, purple):
    assert attack(weapon(skill=skill), distance=distance).pool.difficulty == purple


def test_the_targets_defence_and_adversary_rank_are_added_and_labelled():
    target = fighter(melee_defence=3, ranged_defence=1, talents=[{"name": "Adversario", "rank": 2}])
    made = attack(target=target)

    assert write_pool(made.pool) == "1y1g2r1k"
    assert [str(part.reason) for part in made.parts] == [
        "Agility 2, Ranged (Light) 1",
        "Range: Medium",
        "Target’s defence",
        "Target: Adversario 2",
    ]


def test_defence_is_capped_at_the_table_and_not_on_the_forum():
    target = fighter(ranged_defence=6)

    assert [
        attack(target=target, options=options).pool.setback for options in (Options(), FORUM)
    ] == [
        4,
        6,
    ]


@pytest.mark.parametrize(
    ("qualities", "pool"),
    [
        ("Accurate 2", "1y1g2b2p"),
        ("Inaccurate 1", "1y1g2p1k"),
        ("Cumbersome 4", "1y1g4p"),
        ("Unwieldy 2", "1y1g2p"),
    ],
)
def test_passive_qualities_change_the_pool(qualities, pool):
    assert write_pool(attack(weapon(qualities)).pool) == pool


def test_the_first_success_adds_damage_at_the_table_and_not_on_the_forum():
    assert [attack(options=options).hit(3).damage for options in (Options(), FORUM)] == [9, 8]


@pytest.mark.parametrize(("qualities", "wounds"), [("", 0), ("Pierce 6", 1), ("Breach 1", 5)])
def test_pierce_and_breach_ignore_soak(qualities, wounds):
    made = attack(weapon(qualities), fighter(soak=12))

    assert harm.through_soak(made.target, made.hit(1)) == wounds


def test_bare_hands_roll_brawl_at_average_and_deal_brawn():
    made = attack(
        unarmed(), distance="engaged", options=FORUM, attacker=fighter(characteristics={"brawn": 4})
    )

    assert (write_pool(made.pool), made.hit(1).damage, made.weapon.critical) == ("4g2p", 4, 5)


@pytest.mark.parametrize("options", [Options(), FORUM])
@pytest.mark.parametrize("qualities", ["", "Superior"])
def test_the_odds_equal_a_count_of_every_roll(options, qualities):
    made = attack(weapon(qualities, critical=2), fighter(soak=7), "short", options)
    rolls = [total(faces) for faces in product(*(FACES[die] for die in made.pool.dice()))]
    hits = [roll for roll in rolls if roll.net_successes > 0]

    def wounds(roll):
        return max(0, 6 + roll.net_successes - (not options.first_success_adds_damage) - 7)

    def is_critical(roll):
        affords = roll.triumph or roll.net_advantages + bool(qualities) >= 2
        return bool(affords and (wounds(roll) or not options.critical_needs_wounds))

    odds = attack_odds(made)
    assert odds.hit == Fraction(len(hits), len(rolls))
    assert odds.harm == Fraction(sum(map(wounds, hits)), len(rolls))
    assert odds.critical == Fraction(sum(map(is_critical, hits)), len(rolls)) > 0
