"""Resetting a fight takes back only what it did, and a rehearsal does nothing at all."""

import gzip
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtool.core.refusals import Refused
from gmtool.systems import installed
from gmtool.systems.narrative.rules.combat.encounters import StandIn
from gmtool.workspace.workspace import Workspace
from tests.frozen.freeze import folder_of, records_of
from tests.support.random_play import FIGHT, plays, step
from tests.support.table import Table


@pytest.fixture
def fights(table):
    """Ada is in two running fights, A and B."""
    table.create("character", "Ada", wound_threshold=200, strain_threshold=200, soak=0)
    table.create("adversary", "Ogre")
    table.do("story.set", party=3, foes=1)
    for name in "AB":
        table.do("encounter.new", name=name, party=True, adversaries=[{"adversary": "Ogre"}])
        table.do("encounter.start", encounter=name)
    return table


def hit(table, fight, amount, **more):
    table.do("encounter.damage", encounter=fight, target="Ada", amount=amount, **more)


def points(table):
    story = table.fight(None).story
    return story.party, story.foes


@pytest.mark.parametrize(("reset", "left"), [("A", 4), ("B", 5), ("AB", 0), ("BA", 0)])
def test_wounds_from_another_fight_stay(fights, reset, left):
    for fight, amount in (("A", 3), ("B", 4), ("A", 2)):
        hit(fights, fight, amount)

    for fight in reset:
        fights.do("encounter.reset", encounter=fight)

    assert fights.sheet("Ada").wounds == left


@pytest.mark.parametrize("seed", range(12))
def test_resets_leave_what_the_other_steps_alone_would_have(fights, seed):
    chance, steps = random.Random(seed), []
    for _ in range(14):
        where, amount = chance.choice(["A", "B", None]), chance.randint(1, 6)
        wounds = fights.sheet("Ada").wounds
        if wounds and chance.random() < 0.4:
            fights.do("encounter.heal", encounter=where, target="Ada", wounds=amount)
        else:
            hit(fights, where, amount)
        steps.append((where, fights.sheet("Ada").wounds - wounds))

    for fight in chance.sample("AB", 2):
        fights.do("encounter.reset", encounter=fight)
        wounds, kept = 0, []
        for where, change in (made for made in steps if made[0] != fight):
            kept.append((where, max(change, -wounds)))
            wounds += kept[-1][1]
        steps = kept
        assert fights.sheet("Ada").wounds == wounds


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_what_one_fight_dealt_and_another_healed_is_gone_once_both_are_reset(fights, order):
    before = fights.character("Ada")
    hit(fights, "A", 5)
    fights.do("encounter.critical", encounter="A", target="Ada", roll=48)
    fights.do("encounter.heal", encounter="B", target="Ada", wounds=5)
    fights.do(
        "encounter.cure", encounter="B", target="Ada", injury=fights.sheet("Ada").injuries[0].id
    )

    fights.do("encounter.reset", encounter=order[0])
    assert (fights.sheet("Ada").wounds, len(fights.sheet("Ada").injuries)) == (
        (5, 1) if order == "BA" else (0, 0)
    )
    fights.do("encounter.reset", encounter=order[1])
    assert fights.character("Ada") == before


def test_wounds_typed_away_and_typed_again_are_not_the_fights(fights):
    hit(fights, "A", 4)
    fights.set("Ada", wounds=0)
    fights.edit("character", "Ada", wounds=3)

    fights.do("encounter.reset", encounter="A")

    assert fights.sheet("Ada").wounds == 3


def test_healing_done_in_the_fight_is_taken_back(fights):
    hit(fights, "B", 9)
    fights.do("encounter.stimpack", encounter="A", target="Ada", force=True)

    fights.do("encounter.reset", encounter="A")

    assert (fights.sheet("Ada").wounds, fights.sheet("Ada").stimpacks) == (9, 0)


def test_later_criticals_strain_and_story_points_stay(fights):
    fights.do("encounter.critical", encounter="A", target="Ada", roll=48)
    fights.do("story.spend", encounter="A", side="party")
    fights.do("encounter.end", encounter="A")
    fights.do("encounter.critical", encounter="B", target="Ada", roll=28)
    hit(fights, None, 2, strain=True)
    fights.do("story.spend", encounter="B", side="party")
    later = fights.sheet("Ada").injuries[1]

    fights.do("encounter.reset", encounter="A")

    assert (fights.sheet("Ada").injuries, fights.sheet("Ada").strain) == ((later,), 2)
    assert points(fights) == (2, 2)


@pytest.mark.parametrize("where", [None, "A"])
def test_points_dealt_for_a_later_game_session_stay(fights, where):
    fights.do("story.spend", encounter="A", side="party")
    fights.do("story.deal", encounter=where, result="5 light 2 dark")

    fights.do("encounter.reset", encounter="A")

    assert points(fights) == (5, 2)


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_foe_hidden_after_the_start_stays_hidden(fights, is_removed):
    fights.do("encounter.hide", encounter="A", target="Ogre")
    fights.do("encounter.alias", encounter="A", target="Ogre", alias="A shape")
    if is_removed:
        fights.do("encounter.remove", encounter="A", target="Ogre")

    fights.do("encounter.reset", encounter="A")

    ogre = fights.fight("A").find("Ogre").combatant
    assert (ogre.hidden, ogre.alias) == (True, "A shape")


def test_a_fight_begun_in_format_1_is_reset_without_what_came_after(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((folder_of(1) / "gmtool.db.gz").read_bytes()))
    with Workspace(path, installed()) as workspace:
        table = Table(workspace, workspace.campaigns.find("Salitre").id)
        assert table.sheet("Maren").wounds > 0
        table.do("encounter.new", name="Later", party=True)
        table.do("encounter.start", encounter="Later")
        for fight in ("Later", FIGHT):
            table.do("encounter.damage", encounter=fight, target="Maren", amount=2, no_soak=True)

        table.do("encounter.reset", encounter=FIGHT)

        assert table.sheet("Maren").wounds == 2


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_whatever_is_played_in_a_rehearsal_touches_nothing(sample, data):
    before = records_of(sample)
    rehearsal = sample.do("encounter.rehearse", encounter=FIGHT).result["id"]
    who = st.sampled_from([fighter.name for fighter in sample.fight(rehearsal).fighters])
    others = st.one_of(step("end"), step("start"), step("reset"), step("next"))

    sample.do("encounter.start", encounter=rehearsal)
    sample.do("story.spend", encounter=rehearsal, side="foes")
    sample.do("encounter.damage", encounter=rehearsal, target="Maren", amount=9)
    assert sample.fight(rehearsal).find("Maren").profile.wounds > sample.sheet("Maren").wounds
    for action, args in data.draw(st.lists(plays(who) | others, min_size=10, max_size=25)):
        try:
            sample.do(action, encounter=rehearsal, **args)
        except Refused:
            continue
        assert before.items() <= records_of(sample).items()

    sample.do("encounter.end_rehearsal", encounter=rehearsal)
    assert records_of(sample) == before and sample.view.all(StandIn) == []


def test_a_rehearsal_is_taken_up_again_and_is_in_no_recap(sample, gmtool):
    sample.do("session.start", note="Session 2")
    rehearsal = gmtool.json("encounter rehearse Toll")
    gmtool("encounter start rehearsal")

    assert gmtool.json("encounter rehearse", FIGHT)["id"] == rehearsal["id"]
    assert rehearsal["rehearses"] == sample.fight(FIGHT).encounter.id
    closed = gmtool.json("session close 'Session 2'")
    assert "Toll" not in closed["recap"] + closed["players_recap"]
