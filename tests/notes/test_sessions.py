"""Game sessions, from planned to played."""

import pytest

from gmtool.notes.notes import NotePage
from gmtool.notes.sessions import last_played, next_session, sittings
from tests.support.notes import note_in, read_by_the_gm, read_by_the_players, text_of
from tests.support.table import Table

SESSION, FIGHT = {"note": "Session 2"}, {"encounter": "Toll at Gull Bridge"}


def actions_in_it(table):
    return [
        [step.action for step in steps]
        for steps in sittings(table.view, note_in(table, "Session 2"))
    ]


def recaps(table, name="Session 2"):
    return text_of(read_by_the_gm(table, name, NotePage.RECAP)), read_by_the_players(
        table, name, NotePage.PLAYERS_RECAP
    )


def test_only_what_happens_while_it_runs_attaches_to_it(sample):
    sample.do("dice.roll", pool="y")
    sample.do("session.start", **SESSION)
    sample.do("encounter.start", **FIGHT)
    sample.do("xp.award", amount=5)
    sample.do("dice.roll", pool="g")
    sample.undo()
    sample.do("session.close", **SESSION)
    sample.do("dice.roll", pool="p")

    assert actions_in_it(sample) == [
        ["session.start", "encounter.start", "xp.award", "session.close"]
    ]


def test_one_runs_at_a_time_and_only_a_running_one_is_closed(sample):
    assert "not running" in sample.refused("session.close", **SESSION)
    assert "not of the type" in sample.refused("session.start", note="The Chart")

    sample.do("session.start", **SESSION)
    assert "Close it first" in sample.refused("session.start", note="Session 1")


def test_closing_awards_its_xp_and_one_undo_takes_all_of_it_back(sample):
    sample.do("session.start", **SESSION)
    sample.do("session.close", **SESSION)
    assert sample.sheet("Maren").xp.available == 30
    assert (last_played(sample.view).name, next_session(sample.view)) == (
        "Session 2: The Drowned Bell",
        None,
    )

    sample.undo()
    assert (sample.sheet("Maren").xp.available, note_in(sample, "Session 2").status) == (
        15,
        "running",
    )


def test_the_gms_recap_has_all_and_the_players_only_what_they_saw(sample):
    sample.do("session.start", **SESSION)
    sample.do("encounter.hide", target="Mast Lookouts", **FIGHT)
    sample.do("encounter.alias", target="Captain Harrow", alias="A man in braid", **FIGHT)
    sample.do("encounter.start", **FIGHT)
    sample.do("encounter.damage", target="Tollmen", amount=99, **FIGHT)
    sample.do("encounter.end", **FIGHT)
    sample.do("check.roll", pool="yp", title="Behind the screen")
    sample.do("note.show", note="The Chart")
    sample.do("thread.resolve", note="A favour owed")
    sample.do("session.close", xp=10, **SESSION)
    own, theirs = recaps(sample)

    for both in ("Toll at Gull Bridge", "Tollmen", "10 XP"):
        assert both in own and both in theirs
    for secret in (
        "Mast Lookouts",
        "Harrow",
        "The Chart",
        "Behind the screen",
        "A favour owed",
        "Drowned Bell",
    ):
        assert secret not in theirs
        assert secret in own or secret == "Drowned Bell"
    assert "A man in braid" in theirs


def test_a_name_stays_text_in_a_recap(sample):
    name = "*Bo* [[x]] %% `y` <i> #1"
    sample.edit("character", "Maren", name=name)
    sample.do("session.start", **SESSION)
    sample.do("session.close", **SESSION)

    assert all(name in recap for recap in recaps(sample))


def test_reopening_adds_to_the_recap_and_awards_nothing_twice(sample):
    sample.do("session.start", **SESSION)
    sample.do("session.close", **SESSION)
    sample.edit("note", "Session 2", recap="My own words.")
    sample.do("session.start", **SESSION)
    sample.do("check.roll", pool="y", title="Late")
    sample.do("session.close", **SESSION)

    assert recaps(sample)[0].startswith("My own words.\nRolls\nLate")
    assert sample.sheet("Maren").xp.available == 30


def test_a_duplicate_campaign_keeps_the_log_of_a_game_session(sample, workspace):
    sample.do("session.start", **SESSION)
    sample.do("dice.roll", pool="y")

    assert actions_in_it(Table(workspace, workspace.campaigns.duplicate(sample.id).id)) == [
        ["session.start", "dice.roll"]
    ]


@pytest.mark.parametrize(
    ("system", "action", "args", "xp", "told"),
    [
        ("carnevale", "game.start", {}, 0, "Round 1"),
        ("dungeon", "dungeon.move", {"kind": "concede"}, 3, "3 XP to Aldara"),
    ],
)
def test_the_other_games_have_game_sessions_too(workspace, system, action, args, xp, told):
    [(added, _)] = workspace.campaigns.add_samples(system)
    table = Table(workspace, added.campaign.id)
    table.create("note", "Night", type="session")
    table.do("session.start", note="Night")
    table.do(action, game=added.opens_on.id, **args)
    table.do("session.close", note="Night", xp=xp)

    assert all(told in recap for recap in recaps(table, "Night"))


def test_from_the_command_line(sample, gmtool):
    gmtool("session start 'Session 2'")
    closed = gmtool.json("session close 'Session 2' --xp 5")

    assert closed["status"] == "played" and "5 XP" in closed["recap"]
    assert [note["name"] for note in gmtool.json("show note 'The Chart'")["linked_from"]] == [
        "Half a Chart"
    ]
    assert "Handout" in gmtool("list notes")


def test_a_reopened_game_session_keeps_its_number_in_the_ledger(table):
    table.create("character", "Ada")
    for name in ("Act 1", "Act 2"):
        table.create("note", name, type="session")
    for name in ("Act 1", "Act 2", "Act 1"):
        table.do("session.start", note=name)
        table.do("session.close", note=name, xp=5)

    assert [str(line.label)[-1] for line in table.sheet("Ada").lines] == ["1", "2", "1"]


def test_a_handout_is_recalled_by_the_words_that_the_players_saw(table):
    table.create("note", "Night", type="session")
    table.create(
        "note", "Forged letter", type="handout", text="%%Fake.%% **Dear sir**, all is well."
    )
    table.do("session.start", note="Night")
    table.do("note.show", note="Forged letter")
    table.edit("note", "Forged letter", text="Rewritten for next week.")
    table.do("session.close", note="Night")

    assert recaps(table, "Night") == (
        "Handouts\nForged letter",
        "Handouts\n“Dear sir, all is well.”",
    )


@pytest.fixture
def night(table):
    """A running game session, with Ada in two running fights against an ogre."""
    table.create("character", "Ada", soak=0)
    table.create("adversary", "Ogre")
    table.create("note", "Night", type="session")
    table.do("session.start", note="Night")
    for name in ("Ford", "Tower"):
        table.do("encounter.new", name=name, party=True, adversaries=[{"adversary": "Ogre"}])
        table.do("encounter.start", encounter=name)
    return table


def players_recap(table):
    table.do("session.close", note="Night")
    return recaps(table, "Night")[1]


@pytest.mark.parametrize("ends", [True, False])
def test_each_fight_has_the_party_as_it_stood_then(night, ends):
    night.do("encounter.damage", encounter="Ford", target="Ada", amount=3)
    if ends:
        night.do("encounter.end", encounter="Ford")
    night.do("encounter.damage", encounter="Tower", target="Ada", amount=4)
    night.do("encounter.heal", target="Ada", wounds=7)

    ford, tower = players_recap(night).split("Tower")
    assert "wounds 3/12" in ford and "wounds 7/12" in tower


def test_a_fight_whose_foes_were_never_seen_is_left_out(night):
    night.do("encounter.hide", encounter="Ford", target="Ogre")
    night.do("encounter.end", encounter="Ford")
    night.do("encounter.hide", encounter="Ford", target="Ogre", hidden=False)

    told = players_recap(night)
    assert "Tower" in told and "Ford" not in told and "Ford" in recaps(night, "Night")[0]


def test_what_is_done_to_a_fight_after_its_end_is_not_told(night):
    night.do("encounter.end", encounter="Ford")
    night.edit("encounter", "Ford", name="The traitor’s trap")
    night.do(
        "encounter.add", encounter="trap", adversaries=[{"adversary": "Spy", "unplanned": True}]
    )

    told = players_recap(night)
    assert "Ford" in told and "traitor" not in told and "Spy" not in told
