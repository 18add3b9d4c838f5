"""Each chance that is shown, against every way in which the dice can fall."""

import copy
from fractions import Fraction

import pytest

from gmtool.systems.dungeon.rules.dice import FACES
from gmtool.systems.dungeon.rules.play.chances import chances_of
from gmtool.systems.dungeon.rules.play.referee import move_at, replay_move
from gmtool.systems.dungeon.rules.terms import Spell
from tests.support.dungeon import DARTS, DRUMS, NORTH, POTION, Delve, fight, monster, room_with


def counted(delve, move, has_happened, dice=()):
    trial = copy.deepcopy(delve)
    trial.table.story = []
    if replay_move(trial.table, move, dice) is None:
        return Fraction(bool(has_happened(trial)))
    return sum(counted(delve, move, has_happened, (*dice, face)) for face in FACES) / 6


def shown_for(delve, move):
    return {chance.key: chance.value for chance in chances_of(delve.table, move)}


def nobody_hurt(delve):
    return all(hero.life == 4 for hero in delve.state.heroes)


@pytest.mark.parametrize("hero", ["warrior", "dwarf"])
@pytest.mark.parametrize("digits", ["03345", "33345", "73345"])
@pytest.mark.parametrize("defence", "027")
@pytest.mark.parametrize("certain", [False, True])
def test_an_attack(hero, digits, defence, certain):
    delve = fight(
        hero,
        monster(digits=f"3{defence}232"),
        digits=digits,
        features=["dark"],
        certain_rolls=certain,
    )
    move = delve.move("attack", hero, "Goblin")

    assert shown_for(delve, move) == {
        "hit": counted(delve, move, lambda after: "hits" in after.story),
        "wound": counted(
            delve, move, lambda after: after.state.fight is None or after["Goblin"].life < 3
        ),
    }


@pytest.mark.parametrize(
    ("party", "feature"), [("thief elf", "trap"), ("thief elf", "pit"), ("mage elf", "trap")]
)
def test_entering_unhurt(party, feature):
    delve = Delve(party, [room_with(feature)]).do("place", at=NORTH)
    move = move_at(delve.table, NORTH)

    assert shown_for(delve, move) == {"unhurt": counted(delve, move, nobody_hurt)}


def test_a_fight_on_entering_is_the_share_of_monsters_times_that_of_hostility():
    delve = Delve(rooms=[room_with("event")], events=[monster(), POTION, monster(), DRUMS]).do(
        "place", at=NORTH
    )

    assert shown_for(delve, move_at(delve.table, NORTH))["fight"] == Fraction(1, 2) * Fraction(1, 3)


@pytest.mark.parametrize(
    ("party", "spell", "key", "has_happened"),
    [
        ("mage halfling", "fireball", "friends_unhurt", nobody_hurt),
        ("mage", "sleep", "all_asleep", lambda after: after.state.fight is None),
        ("cleric", "exorcism", "wound", lambda after: "loses" in after.story),
    ],
)
def test_a_spell(party, spell, key, has_happened):
    delve = fight(party, monster("Ghoul", "32292", "undead"), monster("Wight", "32294", "undead"))
    move = delve.move("cast", spell=Spell(spell))

    assert shown_for(delve, move) == {key: counted(delve, move, has_happened)}


@pytest.mark.parametrize("party", ["warrior", "thief elf"])
@pytest.mark.parametrize("features", [("pit",), ("trap",), ("pit", "trap")])
def test_no_fight_comes_to_those_whom_the_room_knocks_out(party, features):
    delve = Delve(
        party.split()[0] if features[1:] else party,
        [room_with("event", *features)],
        [monster()],
        digits="33315",
    )
    delve.do("place", at=NORTH)
    move = move_at(delve.table, NORTH)

    def draws_an_event(dice):
        trial = copy.deepcopy(delve)
        wanted = replay_move(trial.table, move, dice)
        if wanted is None or trial.state.monsters:
            return Fraction(bool(trial.state.monsters))
        return sum(draws_an_event((*dice, face)) for face in FACES) / 6

    assert shown_for(delve, move)["fight"] == draws_an_event(()) / 3


def test_a_trap_in_the_event_deck_counts_against_entering_unhurt():
    delve = Delve("thief", [room_with("event")], [DARTS, DRUMS]).do("place", at=NORTH)
    move = move_at(delve.table, NORTH)

    assert shown_for(delve, move)["unhurt"] == (counted(delve, move, nobody_hurt) + 1) / 2


def test_fleeing_into_a_pit():
    delve = (
        Delve(rooms=[room_with("pit"), room_with("event")], events=[monster()])
        .go(NORTH, "1")
        .go((0, -2), "1 61")
    )
    move = delve.move("flee")

    assert shown_for(delve, move) == {"unhurt": counted(delve, move, nobody_hurt)}
