"""The house rules of play by forum post: cover, criticals, failed rolls, and who attacks."""

import gzip
import io
import json
import sys
import zipfile
from dataclasses import replace

import pytest

from gmtool.systems import installed
from gmtool.systems.narrative.actions.attacks import Strike
from gmtool.systems.narrative.rules.combat.forecast.blows import Blow
from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from gmtool.systems.narrative.rules.options import PRESETS, options_of
from gmtool.workspace.importing import import_paths
from gmtool.workspace.workspace import Workspace
from tests.frozen.freeze import folder_of
from tests.support.bouts import Bout
from tests.support.casters import Coven
from tests.support.force import Duel
from tests.support.table import Table, run_sql

FORUM = PRESETS[1].options
LATER = ("cover_adds_to_defence", "criticals_are_automatic")
OLD_FORUM = {key: value for key, value in FORUM.items() if key not in LATER}


@pytest.fixture
def forum(duel):
    duel.table.do("campaign.configure", options=FORUM)
    return duel


def old_campaign(form, changes, folder):
    """The frozen campaign of format 1, with some of its stored options changed."""
    path = folder / "old.db"
    if form == "database":
        path.write_bytes(gzip.decompress((folder_of(1) / "gmtool.db.gz").read_bytes()))
        for key, value in changes.items():
            statement = "UPDATE campaign SET options = json_set(options, ?, json(?)) WHERE name = ?"
            run_sql(path, statement, f"$.{key}", json.dumps(value), "Salitre ñ")
        return Workspace(path, installed())

    export = folder / "old.gmtool"
    with (
        zipfile.ZipFile(folder_of(1) / "narrative.gmtool") as frozen,
        zipfile.ZipFile(export, "w") as changed,
    ):
        manifest = json.loads(frozen.read("gmtool.json"))
        manifest["options"] |= changes
        for name in frozen.namelist():
            changed.writestr(
                name, json.dumps(manifest) if name == "gmtool.json" else frozen.read(name)
            )
    workspace = Workspace(path, installed())
    import_paths(workspace, "", [export])
    return workspace


@pytest.mark.parametrize("form", ["database", "export"])
@pytest.mark.parametrize(
    ("changes", "is_on", "style"),
    [
        (OLD_FORUM, True, "forum"),
        (OLD_FORUM | {"initiative": "slots"}, True, None),
        (OLD_FORUM | {"defence_cap": 3}, True, None),
        ({"initiative": "blocks"}, False, None),
        ({}, False, "table"),
    ],
)
def test_a_forum_campaign_of_format_1_has_both_options_on(form, changes, is_on, style, tmp_path):
    with old_campaign(form, changes, tmp_path) as workspace:
        view = workspace.view(workspace.campaigns.find("Salitre").id)
        options, preset = options_of(view.campaign), view.system.preset_of(view.campaign)

    assert (options.cover_adds_to_defence, options.criticals_are_automatic) == (is_on, is_on)
    assert (preset and preset.id) == style


def test_changing_an_old_campaigns_options_changes_only_those_named(tmp_path):
    with old_campaign("database", OLD_FORUM, tmp_path) as workspace:
        table = Table(workspace, workspace.campaigns.find("Salitre").id)

        def later():
            return [getattr(options_of(table.view.campaign), key) for key in LATER]

        three = ("first_success_adds_damage", "spend_on_any_failure", "critical_needs_wounds")
        table.do("campaign.configure", options=dict.fromkeys(three, True))
        assert later() == [True, True]
        table.undo()
        table.do("campaign.configure", options={"cover_adds_to_defence": False})
        assert later() == [False, True]
        table.undo()
        assert later() == [True, True]


def test_the_command_line_lists_the_options_that_an_old_campaign_lacks(table, gmtool, database):
    run_sql(database, "UPDATE campaign SET options = ? WHERE name = 'Test'", json.dumps(OLD_FORUM))

    [listed] = gmtool.json("list campaigns")
    assert [listed["options"][key] for key in LATER] == [True, True]


@pytest.mark.parametrize(
    ("options", "defence", "dice"),
    [
        ({}, 0, {"Target in cover": 1}),
        ({}, 2, {"Target’s defence": 2}),
        (FORUM, 0, {"Target in cover": 1}),
        (FORUM, 2, {"Target’s defence": 2, "Target in cover": 1}),
        (FORUM | {"defence_cap": 2}, 2, {"Target’s defence": 2}),
    ],
)
def test_cover_and_defence_each_add_a_die_on_the_forum(duel, options, defence, dice):
    table = duel.table
    table.do("campaign.configure", options=options)
    table.edit("character", "Bo", ranged_defence=defence)
    duel.do("manoeuvre", actor="Bo", manoeuvre="cover", force=True)
    shot = Strike(encounter="Duel", attacker="Ada", target="Bo").attempt(table.view, None)
    bare = replace(shot, target=shot.target.without("cover"))
    forecast = Blow(shot.fight, shot.actor, shot.target, shot.weapon, auto_fire=False)

    parts = (part for part in shot.parts if part.key in ("defence", "cover"))
    assert {str(part.reason): part.amount for part in parts} == dice
    assert shot.pool.setback == forecast.attack.pool.setback == sum(dice.values())
    assert (attack_odds(shot).hit < attack_odds(bare).hit) == ("Target in cover" in dice)
    assert "k" not in duel.pool(target="Bo", weapon="Knife")


@pytest.mark.parametrize(
    ("result", "spend", "count"),
    [
        ("1s 3a", {}, 1),
        ("1s 2a", {}, 0),
        ("1s 4a 2t", {}, 0),
        ("1f 3a", {}, 0),
        ("1tr", {}, 0),
        ("1s 3a", {"critical": 0}, 0),
        ("1s 4a", {"boost-next": 1}, 1),
    ],
)
def test_enough_advantage_inflicts_a_critical_unless_it_is_turned_down(forum, result, spend, count):
    done = forum.attack(result, spend=spend)

    assert len(forum.injuries("Ogre")) == count
    assert "No critical" not in str(done.log[-1])


def test_at_the_table_the_attacker_chooses_a_critical(duel):
    duel.attack("1s 3a")

    assert duel.injuries("Ogre") == []


def test_a_critical_that_other_spending_rules_out_is_not_lost_in_silence(forum):
    done = forum.attack("1s 3a", spend={"boost-next": 1})

    assert forum.injuries("Ogre") == []
    assert "No critical: the advantage was spent on other things." in map(str, done.log)


def test_dice_that_gmtool_rolls_inflict_it_too_with_a_real_d100(forum):
    forum.arm("", critical=2)
    forum.attack(None, dice=[4, 8, 1, 1], critical_roll=33)

    assert forum.injuries("Ogre") == ["Stunned"]


def test_an_automatic_critical_fells_a_minion_and_does_no_harm_to_a_fallen_group(forum):
    forum.arm("", damage=3)
    forum.attack("1s 3a", target="Rats")
    assert forum["Rats"].standing == 2

    forum.table.undo()
    forum.attack("30s 3a", target="Rats")
    assert forum["Rats"].standing == 0


def test_a_spell_and_a_power_inflict_it_as_a_weapon_does(table, genesys):
    for campaign in (table, genesys):
        campaign.do("campaign.configure", options={"criticals_are_automatic": True})
    coven, duel = Coven(genesys), Duel(table, "Protect/Unleash (Strength 2)")
    coven.cast("attack", "1s 2a", "deadly", critical_roll=1)
    duel.power("Unleash", "1s 4a 4 light", target="Ogre", upgrades={"strength": 1}, critical_roll=5)

    assert [len(bout["Ogre"].profile.injuries) for bout in (coven, duel)] == [1, 1]


@pytest.mark.parametrize(("options", "hits", "triggers"), [({}, 2, 0), (FORUM, 1, 1)])
def test_the_forecast_takes_an_automatic_critical_before_further_hits(
    duel, options, hits, triggers
):
    duel.table.do("campaign.configure", options=options)
    duel.arm("Linked 1")
    ada = duel["Ada"]
    landing = Blow(duel.fight, ada, duel["Ogre"], ada.weapons[0], auto_fire=False).landing(
        (1, 3, 0)
    )

    assert (len(landing.hits), landing.triggers) == (hits, triggers)


def test_in_a_fight_a_failures_advantage_counts_on_combat_rolls_only(forum):
    check = {"encounter": "Duel", "actor": "Ada", "incidental": True, "spend": {"boost-next": 1}}

    refusal = forum.table.refused("check.make", skill="stealth", result="1f 2a", **check)
    assert "counts on combat rolls only" in refusal and not forum.fight.encounter.passed

    for skill, result in (("stealth", "1s 1a"), ("stealth", "1tr 2f 1a"), ("brawl", "1f 1a")):
        forum.table.do("check.make", skill=skill, result=result, **check)
    forum.attack("1f 1a", spend={"boost-next": 1})
    assert len(forum.fight.encounter.passed) == 4


@pytest.mark.parametrize(("options", "effects"), [({}, ["Afraid", "Helped"]), (FORUM, ["Afraid"])])
def test_a_failed_check_against_fear_is_no_combat_roll(table, options, effects):
    table.do("campaign.configure", options=options)
    bout = Bout(table)
    bout.do("hazard.fear", targets=["Bo"], results={"Bo": "1f 1a"})

    assert sorted(bout.effects("Bo")) == effects


@pytest.fixture
def ambush(table):
    table.do("campaign.configure", options=FORUM)
    table.create("character", "Ada", skills=[{"id": "cool", "rank": 3}])
    table.create("adversary", "Wolf")
    table.do("encounter.new", name="Ambush", party=True, adversaries=[{"adversary": "Wolf"}])
    return table


@pytest.mark.parametrize(
    ("flags", "told"), [("", "The party attacks"), ("--attackers foes", "The foes attack")]
)
def test_the_command_line_says_whose_block_opens(ambush, gmtool, flags, told):
    assert told in str(gmtool(f"encounter start Ambush {flags}"))
    assert ambush.fight("Ambush").acting.name == ("Wolf" if flags else "Ada")


def test_a_terminal_asks_who_attacks_until_it_gets_an_answer(ambush, gmtool, monkeypatch):
    class Keyboard(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Keyboard("3\n2\n"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)

    assert str(gmtool("encounter start Ambush")).count("Who attacks?") == 2
    assert ambush.fight("Ambush").acting.name == "Wolf"


@pytest.mark.parametrize(("attackers", "dice"), [(None, 5), ("party", 5), ("foes", 4)])
def test_if_it_is_rolled_the_attackers_roll_cool_and_the_others_vigilance(ambush, attackers, dice):
    done = ambush.do(
        "encounter.start", encounter="Ambush", attackers=attackers, roll=True, dice=[2] * dice
    )

    slot = next(slot for slot in ambush.fight("Ambush").encounter.slots if slot.side == "party")
    assert slot.successes == dice - 2 and "Initiative" in str(done.log[0])


def test_attackers_who_are_not_the_ready_side_are_refused(ambush):
    refusal = ambush.refused("encounter.start", encounter="Ambush", attackers="foes", ready="party")

    assert "Name only one" in refusal


def test_an_action_takes_a_whole_message_and_says_what_it_read(forum):
    done = forum.attack("¡Fuego!\n[b]éxitos: 2, ventajas: 1[/b]")
    assert str(done.log[0]) == "Read “éxitos: 2, ventajas: 1” as 2 successes, 1 advantage"
    assert (done.result["successes"], done.result["advantages"]) == (2, 1)

    refusal = forum.table.refused("check.roll", pool="ggp", result="1 éxito\nO bien: 2 fallos")
    assert "“1 éxito” (1s); “2 fallos” (2f)" in refusal
