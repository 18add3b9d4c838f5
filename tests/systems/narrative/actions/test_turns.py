import pytest

from gmtool.core.refusals import Refused

RESULTS = {"Ada": "3s", "Wolf": "2s 2a", "Bo": "2s 1a", "Rats": "2s 1a"}


@pytest.fixture
def brawl(table):
    """Slots in the order Ada, Wolf, Bo, Rats, once started."""
    for name in ("Ada", "Bo"):
        table.create("character", name)
    table.create("adversary", "Wolf")
    table.create("adversary", "Rats", tier="minion", wound_threshold=2)
    foes = [{"adversary": "Wolf"}, {"adversary": "Rats", "count": 3}]
    table.do("encounter.new", name="Brawl", party=True, adversaries=foes)
    return table


def act(table, verb, **args):
    return table.do(f"encounter.{verb}", encounter="Brawl", **args)


def turn(table):
    fight = table.fight("Brawl")
    return f"{fight.encounter.round} {fight.acting.name if fight.acting else None}"


def next_turns(table, count):
    return [act(table, "next") and turn(table) for _ in range(count)]


def test_slots_go_by_successes_then_advantages_then_the_party_first(brawl):
    act(brawl, "start", results=RESULTS)

    assert [turn(brawl), *next_turns(brawl, 4)] == ["1 Ada", "1 Wolf", "1 Bo", "1 Rats", "2 Ada"]


@pytest.mark.parametrize(
    ("ready", "successes"), [("party", 4), ("both", 4), ("foes", 1), ("neither", 1)]
)
def test_the_ready_roll_cool_and_the_rest_vigilance(brawl, ready, successes):
    brawl.edit("character", "Ada", characteristics={"presence": 4, "willpower": 1})
    others = {name: "0" for name in RESULTS if name != "Ada"}
    act(brawl, "start", ready=ready, results=others, dice=[2] * 4)

    assert brawl.fight("Brawl").encounter.slots[0].successes == successes


def test_claiming_a_slot_leaves_its_roller_waiting(brawl):
    act(brawl, "start", results=RESULTS)
    act(brawl, "claim", target="Bo")

    assert [turn(brawl), *next_turns(brawl, 3)] == ["1 Bo", "1 Wolf", "1 Ada", "1 Rats"]


def test_the_other_sides_slot_can_be_taken_only_by_overruling(brawl):
    act(brawl, "start", results=RESULTS)
    with pytest.raises(Refused, match="other side"):
        act(brawl, "claim", target="Wolf")

    act(brawl, "claim", target="Wolf", force=True)
    assert turn(brawl) == "1 Wolf"
    assert brawl.log("Brawl")[-1].startswith("Overruled")


def test_the_fallen_are_skipped_even_at_the_top_of_a_round(brawl):
    act(brawl, "start", results=RESULTS)
    next_turns(brawl, 3)
    for name in ("Ada", "Bo"):
        act(brawl, "damage", target=name, amount=30)

    assert next_turns(brawl, 3) == ["2 Wolf", "2 Rats", "3 Wolf"]


def test_the_turn_stops_cleanly_when_all_are_down(brawl):
    act(brawl, "start", results=RESULTS)
    for name in RESULTS:
        act(brawl, "damage", target=name, amount=30)

    with pytest.raises(Refused, match="Nobody is left standing"):
        act(brawl, "next")


def test_removing_the_last_actor_on_its_turn_goes_on_to_the_next_round_once(brawl):
    act(brawl, "start", results=RESULTS)
    next_turns(brawl, 3)
    act(brawl, "remove", target="Rats")

    assert [turn(brawl), *next_turns(brawl, 3)] == ["2 Ada", "2 Wolf", "2 Bo", "3 Ada"]


def test_removing_one_who_used_anothers_slot_costs_nobody_a_turn(brawl):
    act(brawl, "start", results=RESULTS)
    act(brawl, "claim", target="Bo")
    act(brawl, "next")
    act(brawl, "remove", target="Bo")

    assert [turn(brawl), *next_turns(brawl, 2)] == ["1 Wolf", "1 Ada", "1 Rats"]


@pytest.mark.parametrize(
    ("face", "following"),
    [(1, ["1 Bo", "1 Rats", "1 Wolf 2", "2 Ada"]), (4, ["1 Bo", "1 Rats", "2 Wolf 2", "2 Ada"])],
)
def test_a_reinforcement_takes_its_place_without_moving_the_turn(brawl, face, following):
    act(brawl, "start", results=RESULTS)
    act(brawl, "next")
    act(brawl, "add", adversaries=[{"adversary": "Wolf"}], dice=[face, face])

    assert [turn(brawl), *next_turns(brawl, 4)] == ["1 Wolf", *following]


@pytest.mark.parametrize(
    ("args", "order"),
    [
        ({}, ["Ada", "Bo", "Wolf", "Rats"]),
        ({"ready": "foes"}, ["Wolf", "Rats", "Ada", "Bo"]),
        ({"results": RESULTS | {"Rats": "4s"}}, ["Wolf", "Rats", "Ada", "Bo"]),
    ],
)
def test_blocks_open_with_the_attackers_or_with_the_best_roll(brawl, args, order):
    brawl.do("campaign.configure", options={"initiative": "blocks"})
    act(brawl, "start", **args)

    assert [turn(brawl), *next_turns(brawl, 3)] == [f"1 {name}" for name in order]
