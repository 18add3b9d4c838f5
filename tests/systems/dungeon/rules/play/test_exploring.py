"""Setting up, laying and entering rooms, hazards, resting, and the ways a game ends."""

import pytest

from gmtool.core.refusals import Refused
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.play.corrections import Correction, correct
from gmtool.systems.dungeon.rules.play.moves import Kind
from gmtool.systems.dungeon.rules.play.referee import is_legal, legal_moves
from gmtool.systems.dungeon.rules.play.set_up import set_up
from gmtool.systems.dungeon.rules.reading import read
from gmtool.systems.dungeon.rules.starter import starter_decks
from gmtool.systems.dungeon.rules.state import KEY, Phase
from gmtool.systems.dungeon.rules.terms import Feature, HeroClass, Mode, Score
from gmtool.systems.dungeon.wording import raise_label
from tests.support.dungeon import (
    EAST,
    ENTRANCE,
    NORTH,
    POTION,
    Delve,
    fight,
    monster,
    room_with,
    scores,
)

HALLS = [room_with()] * 6


def starter_table(seed, party=("warrior",), **options):
    heroes = [Hero.novice(HeroClass(member)) for member in party]
    return set_up(read(*starter_decks()).cards, heroes, Options(**options), seed)


def goal_places(table):
    cards = [table.cards.rooms[number] for number in table.state.room_deck]
    return [place for place, card in enumerate(cards) if {"key", "exit"} & set(card.features)]


def test_everyone_starts_on_the_entrance_with_no_xp():
    table = starter_table(1, HeroClass)

    assert [(hero.room, hero.xp) for hero in table.state.heroes] == [(0, 0)] * 7
    assert table.has(0, Feature.ENTRANCE) and len(table.state.rooms) == 1


@pytest.mark.parametrize(
    ("party", "why"), [((), "at least one hero"), (("elf", "elf"), "Elf is there twice")]
)
def test_a_party_has_one_to_seven_different_classes(party, why):
    with pytest.raises(Refused, match=why):
        starter_table(1, party)


def test_the_highest_die_begins_and_ties_are_rolled_again():
    ties = 0
    for seed in range(40):
        table = starter_table(seed, ("warrior", "mage"))
        *tied, last = batched_faces(table)

        assert all(first == second for first, second in tied)
        assert table.state.active == last.index(max(last)) and last[0] != last[1]
        ties += len(tied)
    assert ties > 0


def batched_faces(table):
    faces = [int(str(line)[1]) for line in table.story if "roll to begin" in str(line)]
    return list(zip(faces[::2], faces[1::2], strict=True))


def test_key_and_exit_lie_in_the_bottom_half_unless_the_campaign_says_anywhere():
    half = len(starter_table(0).state.room_deck) // 2

    assert max(max(goal_places(starter_table(seed))) for seed in range(60)) == half - 1
    assert (
        max(max(goal_places(starter_table(seed, goal_anywhere=True))) for seed in range(60)) > half
    )


def test_a_room_is_laid_on_any_free_side_of_the_active_heros_room():
    delve = Delve(rooms=HALLS).go(NORTH)

    assert {move.at for move in legal_moves(delve.table) if move.kind is Kind.PLACE} == {
        (0, -2),
        (1, -1),
        (-1, -1),
    }
    assert "free side" in delve.refused("place", at=EAST)
    assert "free side" in delve.refused("place", at=ENTRANCE)


def test_the_turn_passes_clockwise_once_the_room_is_dealt_with():
    delve = Delve("warrior mage elf", HALLS)

    assert [delve.go((0, -n)).table.active.id for n in (1, 2, 3)] == ["mage", "elf", "warrior"]
    assert "turn of Warrior" in delve.refused("place", "mage", at=(0, -4))


def test_each_hero_chooses_whether_to_enter_and_only_those_who_do_earn_the_room():
    delve = Delve("warrior mage", HALLS).go(NORTH, staying=["warrior"])

    assert [(delve.spot_of(name), delve[name].xp) for name in ("warrior", "mage")] == [
        (ENTRANCE, 0),
        (NORTH, 1),
    ]


def test_only_a_hero_next_door_may_enter():
    delve = Delve("warrior mage", HALLS).go(NORTH, staying=["warrior"]).do("place", at=(0, -2))

    assert "Warrior cannot come along" in delve.refused("enter", at=(0, -2), heroes=("warrior",))


def test_entering_reads_the_room():
    assert "Hall. It drips." in Delve(rooms=[room_with(text="It drips.")]).go(NORTH).story


def test_a_room_that_nobody_enters_draws_no_event_until_somebody_does():
    delve = Delve(rooms=[room_with("event")], events=[POTION]).do("place", at=NORTH).do("pass")
    assert delve.state.event_deck == [0] and not delve.state.rooms[1].resolved

    assert delve.go(NORTH)["warrior"].items == [0]


def test_an_explored_room_gives_no_more_events_or_xp():
    delve = (
        Delve(rooms=[room_with("event")], events=[POTION, POTION]).go(NORTH).go(ENTRANCE).go(NORTH)
    )

    assert (delve["warrior"].items, delve["warrior"].xp) == ([0], 1)


def test_walking_through_explored_rooms_is_free():
    delve = Delve("warrior mage", HALLS).go(NORTH).go((0, -2))
    delve.go(ENTRANCE)

    assert (delve.state.turn, delve.spot_of("warrior"), delve.spot_of("mage")) == (
        3,
        ENTRANCE,
        ENTRANCE,
    )


@pytest.mark.parametrize(("level", "printed", "xp"), [(1, None, 1), (3, None, 3), (3, 2, 2)])
def test_a_room_is_worth_the_dungeons_level_unless_it_prints_its_own(level, printed, xp):
    assert Delve(rooms=[room_with(level=printed)], level=level).go(NORTH)["warrior"].xp == xp


def test_an_exhausted_room_deck_is_never_reshuffled_and_play_goes_on():
    delve = Delve(rooms=[room_with()]).go(NORTH)

    assert "No room cards are left" in delve.refused("place", at=(0, -2))
    assert delve.do("pass").state.turn == 3


def test_an_exhausted_event_deck_leaves_the_room_quiet():
    delve = Delve(rooms=[room_with("event")]).go(NORTH)

    assert "event deck is empty" in delve.story and delve.state.rooms[1].resolved


def test_a_trap_hurts_whoever_fails_manoeuvre_and_works_once():
    delve = Delve("warrior mage", [room_with("trap")]).go(NORTH, "3 4").go(ENTRANCE).go(NORTH)

    assert (delve["warrior"].life, delve["mage"].life) == (4, 3)


def test_a_pit_is_rolled_for_on_every_entry_and_never_blocks_the_way():
    delve = (
        Delve(rooms=[room_with("pit"), room_with()]).go(NORTH, "4").go((0, -2)).go(ENTRANCE, "5")
    )

    assert (delve["warrior"].life, delve.spot_of("warrior")) == (2, ENTRANCE)


def test_a_walk_goes_round_a_pit_where_it_can():
    delve = Delve(rooms=[room_with("pit"), *HALLS]).go(NORTH, "1").go((1, -1)).go(EAST).go((1, -1))

    assert delve.go(ENTRANCE)["warrior"].life == 4


def tired(**terms):
    delve = Delve(rooms=HALLS, **terms).go(NORTH)
    delve["warrior"].life = delve["warrior"].power = 1
    return delve


def test_rest_takes_the_turn_and_restores_life_and_power():
    delve = tired().do("rest", dice="3")

    assert (delve["warrior"].life, delve["warrior"].power, delve.state.turn) == (4, 5, 3)


def test_rest_draws_an_event_first_on_one_or_two():
    delve = tired(events=[POTION]).do("rest", dice="2")

    assert (delve["warrior"].items, delve["warrior"].life) == ([0], 4)


def test_rest_gives_nothing_to_those_who_are_driven_off():
    delve = tired(events=[monster()]).do("rest", dice="1 1 61").do("flee")

    assert (delve["warrior"].life, delve.spot_of("warrior")) == (1, ENTRANCE)


@pytest.mark.parametrize("is_free", [False, True])
def test_rest_is_once_for_each_new_room_unless_the_campaign_frees_it(is_free):
    delve = tired(free_rest=is_free).do("rest", dice="6")
    delve["warrior"].life = 1

    assert is_legal(delve.table, delve.move("rest")) == is_free


def test_the_unconscious_are_carried_and_wake_after_a_rest():
    delve = Delve("warrior mage", HALLS)
    delve["mage"].life = 0
    delve.go(NORTH)

    assert (delve.table.active.id, delve.spot_of("mage")) == ("warrior", NORTH)
    assert delve.do("rest", dice="6")["mage"].life == 4


def with_key(party="warrior mage", **terms):
    return Delve(party, [room_with("exit"), room_with("key")], **terms).go(NORTH).go((0, -2))


def test_exploring_the_key_room_gives_the_key():
    assert with_key()["mage"].items == [KEY]


def test_the_key_must_be_carried_to_the_exit_and_then_all_win_together():
    delve = with_key()
    assert "carry the key to the exit" in delve.refused("leave", "mage")
    assert "does not have the golden key" in delve.refused("leave", "warrior")

    delve.go(NORTH).do("leave", "mage")
    assert (delve.state.phase, delve.state.winners) == (Phase.WON, ["warrior", "mage"])
    assert "over" in delve.refused("pass")


def test_finding_both_wins_where_the_campaign_says_so():
    assert with_key(finding_wins=True).do("leave", "mage").state.phase is Phase.WON


@pytest.mark.parametrize(
    ("let_out", "winners"), [((), ["mage"]), (("warrior",), ["mage", "warrior"])]
)
def test_a_race_is_won_by_the_bearer_and_whoever_they_let_out(let_out, winners):
    delve = with_key(mode=Mode.RACE).go(NORTH).do("pass")

    assert delve.do("leave", heroes=let_out).state.winners == winners


def test_the_key_drops_where_its_bearer_dies_and_anybody_may_pick_it_up():
    delve = with_key()
    correct(delve.table, "mage", Correction(life=-1))
    assert delve.state.rooms[2].has_key

    assert delve.do("take", item=KEY)["warrior"].items == [KEY]


def test_the_key_can_be_given_or_taken_from_the_unconscious_but_never_thrown_away():
    delve = with_key()
    assert "not thrown away" in delve.refused("discard", "mage", item=KEY)
    assert "is conscious" in delve.refused("take", "warrior", "mage", item=KEY)

    delve.do("give", "mage", "warrior", item=KEY)["warrior"].life = 0
    assert delve.do("take", "mage", "warrior", item=KEY)["mage"].items == [KEY]


def test_the_game_is_lost_when_no_hero_is_conscious_or_on_concession():
    assert Delve(rooms=[room_with("pit", damage=4)]).go(NORTH, "6").state.phase is Phase.LOST
    assert Delve().do("concede").state.phase is Phase.LOST


@pytest.mark.parametrize(("score", "cost"), [("attack", 3), ("life", 4), ("power", 5)])
def test_a_raise_costs_the_current_value(score, cost):
    delve = Delve()
    delve["warrior"].xp = cost - 1
    assert f"costs {cost} XP" in delve.refused("raise", score=Score(score))

    delve["warrior"].xp = cost
    hero = delve.do("raise", score=Score(score))["warrior"]
    assert (hero.xp, hero.scores[score]) == (0, cost + 1)


def test_raising_life_adds_a_point_at_once_and_nothing_is_raised_in_a_fight():
    delve, busy = tired(), fight("warrior", monster())
    delve["warrior"].xp = busy["warrior"].xp = 9

    assert delve.do("raise", score=Score.LIFE)["warrior"].life == 2
    assert "in a fight" in busy.refused("raise", score=Score.LIFE)


def test_a_raise_over_five_warns_that_the_roll_gets_no_better():
    assert "not improve" in str(raise_label(scores("53345"), Score.ATTACK, Options()))
    assert "not improve" not in str(raise_label(scores("43345"), Score.ATTACK, Options()))


def test_level_is_the_highest_value():
    assert scores("32461").level(Options()) == 6
    assert scores("32461").level(Options(level_by_characteristics=True)) == 4
