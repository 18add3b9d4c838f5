"""What the players are shown of vehicles and their crews."""

import shutil
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gmtool.core.posts import PostFormat
from gmtool.core.refusals import Refused
from gmtool.systems import installed
from gmtool.systems.narrative.prep import PREP
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.text.posts import post
from gmtool.workspace.exports.sharing import as_shared
from gmtool.workspace.workspace import Workspace
from tests.support.bouts import FIGHT, talents
from tests.support.depth import DEPTH
from tests.support.dogfights import FOE, HULK, Dogfight
from tests.support.random_play import (
    crew_plays,
    make_way_for_the_hidden,
    pass_hidden_turns,
    plays,
    step,
)
from tests.support.table import Table

SEEN, SEEN_CRAFT = (st.sampled_from(names) for names in (["Ada", "Bo", FOE], ["Mule", "Dart"]))
HIDDEN, HIDDEN_CRAFT = st.just("Pilot of Wraith"), st.just("Wraith")
UNSEEN_DEEDS = ["evade", "closer", "advantage", "scan", "slice", "jam", "boost_shields", "angle"]
SECRET = st.one_of(
    step(
        "vehicle.act",
        actor=HIDDEN_CRAFT,
        action=st.sampled_from(UNSEEN_DEEDS),
        target=st.just("Mule"),
        result=st.just("2s"),
    ),
    step("attack", attacker=HIDDEN_CRAFT, target=st.just("Mule"), result=st.just("1a")),
    step("damage", target=HIDDEN_CRAFT, amount=st.integers(0, 30)),
    step("critical", target=HIDDEN_CRAFT),
    step("vehicle.collide", vehicle=HIDDEN_CRAFT),
    step("range", range=st.just("long"), between=st.tuples(HIDDEN_CRAFT, SEEN_CRAFT)),
    step("effect", target=SEEN_CRAFT, effect=st.just("Evading"), secret=st.just(True)),
    step("board", combatant=HIDDEN, vehicle=SEEN_CRAFT, role=st.just("passenger")),
    step("disembark", target=HIDDEN),
    step("remove", target=HIDDEN_CRAFT),
    step("defect", target=HIDDEN_CRAFT),
    step("add", vehicles=st.just([{"vehicle": "Hulk", "count": 2, "hidden": True}])),
)
OPEN = st.one_of(
    step("next"),
    crew_plays(SEEN, SEEN_CRAFT),
    plays(SEEN),
    step("damage", target=SEEN_CRAFT, amount=st.integers(0, 30)),
    step("critical", target=SEEN_CRAFT),
    *(step(action, target=SEEN_CRAFT) for action in ("flee", "defect", "remove")),
)


def text(table, chosen=PostFormat.TEXT):
    return post(players_view(table.fight(FIGHT)), chosen)


def recap(table):
    account = PREP.account(table.view, table.fight(FIGHT).encounter, ["encounter.end"])
    return list(map(str, account.for_the_players)) if account else []


def exported(table):
    return as_shared(table.view, table.fight(FIGHT).encounter, secrets=False)


def everything(table):
    """All that reaches the players in words, and the figures that their screen draws."""
    return text(table), recap(table), players_view(table.fight(FIGHT)).ships


def attempt(table, action, args):
    with suppress(Refused):
        table.do(action, encounter=FIGHT, force=True, **args)


@pytest.mark.parametrize("rule_set", ["star-wars", "genesys"])
@settings(max_examples=3 * DEPTH, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(
    script=st.lists(st.tuples(SECRET, OPEN), min_size=6, max_size=14),
    ambush=st.sampled_from(["0", "5s", "9s"]),
)
def test_a_hidden_vehicle_and_its_crew_cannot_affect_what_the_players_get(
    empty_database, tmp_path, rule_set, script, ambush
):
    with Workspace(shutil.copy(empty_database, tmp_path / "two.db"), installed()) as workspace:
        plain = Table(workspace, workspace.campaigns.create("Test", rule_set).id)
        Dogfight(plain, darts=2, starts=False)
        secretive = Table(workspace, workspace.campaigns.duplicate(plain.id).id)
        for name, figures in (("Wraith", {"weapons": HULK["weapons"]}), ("Hulk", HULK)):
            secretive.create("vehicle", name, **figures)
        secretive.do(
            "encounter.add", encounter=FIGHT, vehicles=[{"vehicle": "Wraith", "hidden": True}]
        )

        results = {"Ada": "6s", "Bo": "4s", "Cy": "3s", FOE: "1s"}
        plain.do("encounter.start", encounter=FIGHT, results=results)
        secretive.do(
            "encounter.start", encounter=FIGHT, results=results | {"Pilot of Wraith": ambush}
        )
        assert exported(secretive) == exported(plain)

        for secret, (action, args) in script:
            make_way_for_the_hidden(plain, secretive, FIGHT)

            # Once it is removed, its name would mean its pilot, who may be on a ship in sight.
            afloat = [craft.name for craft in secretive.fight(FIGHT).vehicles]
            if "Wraith" in afloat or "Wraith" not in secret[1].values():
                attempt(secretive, *secret)
            assert everything(secretive) == everything(plain)

            pass_hidden_turns(plain, secretive, FIGHT)
            for table in (plain, secretive):
                attempt(table, action, args)
            if not turns.anyone_stands(plain.fight(FIGHT)):
                break  # The hidden now fight on alone, and their rounds are counted.
            assert everything(secretive) == everything(plain)


def test_a_post_has_crews_under_their_vehicle_and_the_pools_of_its_weapons(table):
    fight = Dogfight(table, darts=3)
    fight.do("posted")
    fight.at_speed(Mule=3)
    fight.act("Ada", "evade")
    fight.attack("7s")

    assert text(table) == EXPECTED_POST


EXPECTED_POST = """\
Bout · Round 1

Since the last post
- Mule: Evade
- Ada hits Dart with Cannon (2 green + 1 red + 1 purple + 1 black): 7 successes → \
6 + 7 − 2 armour = 11 hull trauma. 1 falls, 2 left.
- Mule: speed 2 → speed 3; now Evading

Party
- Mule: hull trauma 0/22, system strain 0/14, speed 3 · Defence: Fore 1, Aft 1 · Evading
  - Ada: Pilot · wounds 0/20, strain 0/12
  - Bo: Gunner · wounds 0/20, strain 0/12
  - Cy: Engineer · wounds 0/20, strain 0/12

Opposition
- Dart: 2 left, speed 3

Ranges
- Mule – Dart: Close

Order: Ada › Party › Party › Opposition

Acting: Ada

Dice to roll (any other range: Medium)
- Ada
  - Cannon, Torpedo, Turret, Ion gun → Dart: 2 green + 1 red + 1 purple + 1 black
- Bo
  - Turret, Ion gun, Cannon, Torpedo → Dart: 2 green + 1 red + 1 purple + 1 black
- Cy
  - Turret, Ion gun, Cannon, Torpedo → Dart: 2 green + 1 red + 1 purple + 1 black
"""


@pytest.mark.parametrize(
    ("chosen", "nested"),
    [
        (PostFormat.BBCODE, "Aft 1\n[list]\n[*][b]Ada[/b]: Pilot"),
        (PostFormat.MARKDOWN, "Aft 1\n    - **Ada**: Pilot"),
        (PostFormat.HTML, "Aft 1\n<ul>\n<li><b>Ada</b>: Pilot"),
    ],
)
def test_each_format_nests_a_crew_in_its_own_way(table, chosen, nested):
    Dogfight(table)
    assert nested in text(table, chosen)


def test_ready_pools_are_the_trackers_aboard_and_on_foot(table):
    fight = Dogfight(table, dart={"silhouette": 1})
    table.create("adversary", "Ace", talents=talents("Adversary 2, Tricky Target"))
    fight.do("add", adversaries=[{"adversary": "Ace"}])
    fight.do("disembark", target="Cy")

    def pools(name, weapon):
        posted = {
            ready.target.name: ready.pool
            for ready in players_view(fight.fight).pools()
            if (ready.attacker.name, ready.weapon) == (name, weapon)
        }
        for target, pool in posted.items():
            assert pool == fight.attempt(attacker=name, weapon=weapon, target=target).pool
        return posted

    usual = pools("Ada", "Cannon")
    assert list(usual) == list(pools("Cy", "Rifle")) == ["Dart", "Ace"]
    assert list(pools("Ada", "Rifle")) == ["Ace"]

    fight.do("board", combatant="Ace", vehicle="Dart", role="pilot")
    [(target, pool)] = pools("Ada", "Cannon").items()
    assert target == "Dart" and pool.challenge > usual["Dart"].challenge


def test_an_alias_covers_a_vehicles_crew_and_its_weapons_everywhere(table):
    fight = Dogfight(table, dart=HULK)
    fight.struck("1s")
    fight.do("critical", target="Dart", roll=100, bonus=20)
    fight.do("alias", target="Dart", alias="A shadow")
    fight.next(3)

    assert "Pilot of A shadow hits Mule" in text(table)
    assert "Gunner 2 of A shadow" in text(table)
    shared = exported(table).model_dump_json()
    fight.do("end")
    for told in (text(table), str(recap(table)), shared):
        assert "A shadow" in told and "Dart" not in told and "Ion gun" not in told


def test_an_owned_vehicle_with_an_alias_is_exported_under_it(table):
    fight = Dogfight(table)
    fight.do("alias", target="Mule", alias="A stranger")

    mule = fight["Mule"].profile.id
    assert mule not in [place.id for place in exported(table).references()]
    assert "Mule" not in exported(table).model_dump_json()


def test_a_foes_own_crew_is_listed_only_once_it_is_boarded(table):
    def foes():
        places = players_view(fight.fight).places(fight["Dart"].side)
        return [[seen.name for seen in place] for place in places]

    fight = Dogfight(table)
    assert foes() == [["Dart"]]

    fight.do("board", combatant="Bo", vehicle="Dart", role="passenger")
    assert foes() == [["Dart", FOE, "Bo"]]
    pools = players_view(fight.fight).pools()
    assert [(each.attacker.name, each.target.name) for each in pools if each.weapon == "Rifle"] == [
        ("Bo", FOE)
    ]


def test_a_recap_has_the_partys_ship_in_figures_and_a_foes_in_words(table):
    fight = Dogfight(table)
    fight.attack("2s")
    fight.struck("1s")
    fight.do("end")

    assert recap(table)[1:] == [
        "Mule: hull trauma 4/22, system strain 0/14, speed 2",
        "Ada (Pilot): wounds 0/20, strain 0/12",
        "Bo (Gunner): wounds 0/20, strain 0/12",
        "Cy (Engineer): wounds 0/20, strain 0/12",
        "Dart: badly damaged, speed 3",
    ]


def test_what_a_hidden_one_does_aboard_is_neither_told_nor_remembered(table):
    fight = Dogfight(table)
    table.create("adversary", "Spy", recurring=True)
    before = text(table)

    fight.do("add", adversaries=[{"adversary": "Spy", "hidden": True}])
    fight.do("board", combatant="Spy", vehicle="Mule")
    fight.act("Spy", "boost_shields", "0", force=True)
    fight.act("Spy", "evade", force=True)
    assert text(table) == before
    assert len(fight["Mule"].vehicle.stations) == 3


def test_a_reset_hides_whoever_it_puts_back_aboard_a_hidden_vehicle(table):
    fight = Dogfight(table)
    fight.do("disembark", target=FOE)
    fight.do("hide", target="Dart")
    fight.do("reset")

    assert "Opposition" not in text(table)


def test_the_party_does_not_board_its_ship_unasked_while_that_is_hidden(table):
    Dogfight(table)
    hidden = [{"vehicle": "Mule", "hidden": True}]
    table.do("encounter.new", name="Later", party=True, vehicles=hidden)

    assert not any(fighter.craft for fighter in table.fight("Later").fighters)


def test_nobody_is_waited_for_once_every_vehicle_has_fled(table):
    fight = Dogfight(table)
    for name in ("Mule", "Dart"):
        fight.do("flee", target=name)

    assert "Dart: fled" in text(table) and "Waiting" not in text(table)
