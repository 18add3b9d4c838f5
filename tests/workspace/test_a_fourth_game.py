"""A game that the shared code has never heard of gets storage, undo, commands and a window."""

import json

import pytest

from gmtool.cli.app import run
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.gui.preferences import Preferences
from gmtool.gui.shell.window import Window
from gmtool.workspace.workspace import Workspace
from tests.support import snails
from tests.support.snails.definition import Snail
from tests.support.table import Table, run_sql

GAMES = Systems([snails.SYSTEM])


@pytest.fixture
def race(database):
    with Workspace(database, GAMES) as workspace:
        table = Table(workspace, workspace.campaigns.create("Derby", "snails").id)
        table.create("snail", "Flash")
        yield table


def distance(race):
    return race.view.find(Snail, "flash").millimetres


def test_its_actions_are_performed_and_undone(race):
    race.do("snail.crawl", snail="flash", dice=[4])
    assert distance(race) == 4

    race.undo()
    assert distance(race) == 0


def test_its_rules_can_be_overruled_and_the_log_says_so(race):
    race.edit("snail", "Flash", millimetres=10)
    with pytest.raises(Refused) as refusal:
        race.do("snail.crawl", snail="Flash")
    assert refusal.value.overrulable

    done = race.do("snail.crawl", snail="Flash", dice=[1], force=True)
    assert (distance(race), list(map(str, done.log))) == (11, ["Overruled: It has finished."])


def test_an_old_body_is_upgraded_on_read_and_a_newer_one_is_refused(race, database):
    body = json.dumps({"id": race.view.find(Snail, "Flash").id, "name": "Flash", "centimetres": 3})
    run_sql(database, "UPDATE record SET version = 1, body = ?", body)
    assert distance(race) == 30

    run_sql(database, "UPDATE record SET version = 3")
    with pytest.raises(Refused, match="newer gmtool"):
        distance(race)


def test_the_shared_commands_serve_it(race, database, capsys):
    assert run(["--db", str(database), "list", "snails", "--json"], GAMES, None) == 0
    assert [snail["name"] for snail in json.loads(capsys.readouterr().out)] == ["Flash"]


def test_the_window_opens_it(race, database, qtbot):
    window = Window(race.workspace, Preferences(database))
    qtbot.addWidget(window)

    assert list(window.campaign_view.specs) == [
        "overview",
        "notes",
        "dice",
        "decks",
        "print",
        "campaign",
    ]
