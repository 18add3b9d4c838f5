"""Replaying a rule with the dice typed so far."""

from gmtool.core.typed_dice import TypedDice


def attack(dice):
    """Damage is rolled only after a hit."""
    return dice.take("damage") if dice.take("to hit") >= 4 else 0


def next_request(typed):
    dice = TypedDice(typed, None)
    return dice.replay(lambda: attack(dice))


def test_a_replay_asks_for_each_die_only_when_the_rule_needs_it():
    assert [next_request(typed) for typed in ([], [5], [5, 2], [1])] == [
        "to hit",
        "damage",
        None,
        None,
    ]


def test_typed_dice_come_first_and_the_rest_are_rolled():
    assert attack(TypedDice([5], lambda request: 3)) == 3


def test_dice_that_the_rule_never_needed_are_left_unused():
    dice = TypedDice([1, 6], None)
    assert (attack(dice), dice.unused) == (0, [6])
