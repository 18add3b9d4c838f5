"""Fighting on with one key, the move that Enter makes, and what is kept out of the way."""

import pytest

from gmtool.core.translation import set_language
from gmtool.systems.dungeon.offers import actor_among, offers
from gmtool.systems.dungeon.rules.play.referee import legal_moves
from gmtool.systems.dungeon.rules.state import Phase
from gmtool.systems.dungeon.rules.terms import Mode, Trait
from gmtool.systems.dungeon.wording import prompt
from tests.support.dungeon import NORTH, POTION, Delve, fight, monster, room_that, room_with


def listed(delve):
    moves = legal_moves(delve.table)
    return [
        str(offer.label) for offer in offers(delve.table, moves, actor_among(delve.table, moves))
    ]


def test_fighting_on_plays_both_sides_to_the_end_of_a_safe_fight():
    delve = fight("warrior", monster("Rat", "10121")).do("fight_on", dice="1 6 6 6 1")

    assert delve.state.phase is Phase.TURN and "The fight is won" in delve.story


def test_it_stops_when_a_hero_could_fall_and_goes_on_if_asked_again():
    delve = fight("warrior", monster("Ogre", "50199", damage=2)).do("fight_on", dice="6 1 6")
    assert delve["warrior"].life == 2 and "Warrior could fall" in delve.story

    assert delve.do("fight_on", dice="6 6").table.fight.round == 3


def test_a_fresh_wound_stops_it_at_a_smaller_risk():
    delve = fight("warrior", monster("Wolf", "30199"), monster("Boar", "30199"))
    delve["warrior"].life = 3

    assert "Warrior could fall" in delve.do("fight_on", dice="6 1 6 6").story


def test_it_stops_for_a_spell_worth_casting_but_not_again_once_that_is_declined():
    delve = fight("warrior mage", monster("Rat", "10121")).do("fight_on", dice="6")
    assert "Mage has something better" in delve.story

    assert delve.do("fight_on", dice="6 6 6 1 6 1").state.phase is Phase.TURN


@pytest.mark.parametrize(
    ("mode", "dice", "xp"), [(Mode.COOPERATIVE, "6 1", 1), (Mode.RACE, "6 6 1", 0)]
)
def test_it_shoots_for_a_friend_next_door_but_not_for_a_rival(mode, dice, xp):
    delve = fight("warrior halfling", monster("Rat", "20212"), staying=["halfling"], mode=mode)
    delve.do("fight_on", dice=dice)

    assert (delve.state.phase, delve["halfling"].xp) == (Phase.TURN, xp)


def test_a_cure_declined_for_one_hero_still_stops_it_when_another_falls():
    ogre = monster("Ogre", "50199", Trait.SWEEP, damage=2)
    delve = fight("warrior dwarf thief", ogre, held=[POTION], digits="30395")
    delve["dwarf"].life, delve["thief"].life = 2, 2
    delve["dwarf"].acted = delve["thief"].acted = True
    delve.do("fight_on", dice="6 6 6 1")

    assert delve["thief"].life == 0 and "Warrior has something better" in delve.story


def test_it_gives_up_on_a_fight_that_nobody_can_win():
    delve = fight("warrior", monster("Mist", "00191"), digits="03345", certain_rolls=True)

    assert delve.do("fight_on", dice="6" * 300).state.phase is Phase.FIGHT


def test_enter_lets_peaceful_monsters_go():
    delve = Delve("thief", [room_with("event")], [monster(), POTION]).go(NORTH, "3")

    assert listed(delve)[:2] == ["Let them go", "Rob Goblin"]


def test_enter_backs_away_from_sleepers():
    assert listed(fight("mage", monster()).cast("sleep", "mage", dice="6"))[0] == "Back away"


@pytest.mark.parametrize(("life", "first"), [(2, "Enter pit"), (1, "Nobody enters")])
def test_enter_leads_nobody_into_a_pit_that_could_fell_them(life, first):
    delve = Delve("warrior", [room_with("pit")]).do("place", at=NORTH)
    delve["warrior"].life = life

    assert listed(delve)[0] == first


@pytest.mark.parametrize(
    ("goal", "first"),
    [((), "Nobody enters"), (("key",), "Enter guarded key"), (("exit",), "Enter guarded exit")],
)
def test_enter_takes_on_only_the_guards_of_the_key_and_the_exit(goal, first):
    delve = Delve("warrior", [room_with("guarded", *goal)]).do("place", at=NORTH)

    assert listed(delve)[0] == first


def test_no_heading_speaks_of_another_side_or_foe_when_none_is_named_above_it():
    delve = Delve("warrior", [room_with(), room_with()]).go(NORTH)
    delve["warrior"].life = 1
    assert listed(delve)[:2] == ["Rest", "Lay the next room"]

    delve = fight("warrior", *[monster("Ogre", "50199")] * 4)
    delve["warrior"].life = 1
    assert listed(delve)[:3] == ["Flee", "Fight on", "Attack a foe"]


@pytest.mark.parametrize(("between", "first"), [((), "Walk to exit"), (("patrol",), "Rest")])
def test_enter_risks_no_rest_when_the_way_out_is_clear(between, first):
    delve = Delve("warrior", [room_with("exit"), room_with(*between), room_with("key")])
    delve.go(NORTH).go((0, -2)).go((0, -3))["warrior"].life = 1

    assert listed(delve)[0] == first


def test_enter_drinks_or_runs_when_a_hero_is_about_to_fall():
    for held, first in (([POTION], "Potion → Warrior"), ([], "Flee")):
        delve = fight("warrior", monster("Ogre", "50199"), held=held)
        delve["warrior"].life = 1

        assert listed(delve)[0] == first


def test_levitate_is_listed_only_at_a_pit():
    delve = Delve("mage", [room_with("pit")])
    assert "Levitate (2 POW)" not in listed(delve)

    assert "Levitate (2 POW)" in listed(delve.do("place", at=NORTH))


def test_a_rooms_choice_and_an_affordable_raise_follow_the_way_on():
    delve = Delve("mage", [room_that(choice="Drink: roll 3, XP 9, else wound 3"), room_with()]).go(
        NORTH
    )
    delve["mage"].xp = 3
    first, *others = listed(delve)

    assert first.startswith("Lay Hall")
    assert others[:3] == ["Lay it on another side", "Drink", "Spend XP: Mage (3)"]


def test_a_lost_game_says_that_the_party_died_and_a_conceded_one_does_not():
    delve = fight("warrior", monster("Ogre", "50199", damage=4), initiative="16").do(
        "monsters", dice="1 6"
    )

    assert "party has died" in delve.story and "driven off" not in delve.story
    assert "party has died" in str(prompt(delve.table)) and delve["warrior"].is_dead
    assert "give up" in str(prompt(Delve().do("concede").table))


def test_spanish_gives_a_class_or_a_monster_its_article_and_a_proper_name_none():
    set_language("es")
    delve = Delve("thief")
    assert str(prompt(delve.table)) == "Le toca al Ladrón."

    delve["thief"].name = "Pim"
    assert str(prompt(delve.table)) == "Le toca a Pim."
    assert {"Atacar a la Momia", "Atacar al Orco"} <= set(
        listed(fight("elf", monster("Momia"), monster("Orco")))
    )


@pytest.mark.parametrize(("held", "first"), [([0], "Potion → Warrior"), ([], "Enter guarded exit")])
def test_enter_does_not_pass_for_ever_when_no_rest_can_make_the_way_safe(held, first):
    delve = Delve("warrior", [room_with("guarded", "exit")], [POTION])
    delve.do("place", at=NORTH).do("pass")
    hero = delve["warrior"]
    hero.life, hero.diseased, hero.items = 1, True, held
    assert listed(delve)[0] == first


def test_enter_sends_no_rival_after_another_in_a_race():
    delve = Delve("warrior thief", [room_with(), room_with()], mode=Mode.RACE)
    delve.do("place", at=NORTH).do("enter", at=NORTH, heroes=("warrior",))
    assert delve.table.active is delve["thief"]
    assert listed(delve)[0].startswith("Lay Hall")
