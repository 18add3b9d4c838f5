"""`check`: what it finds, and what it repairs."""

from pathlib import Path

import pytest

from gmtool.core.models import new_id
from gmtool.decks.decks import Deck
from gmtool.store.backups import Backups, Reason
from gmtool.workspace.checking import check
from tests.support.everything import FIGHT, campaigns_of_everything, spoil, undo_all, whole
from tests.support.table import Table, contents, run_sql

INDEX_DAMAGE = (
    "UPDATE search_data SET block = zeroblob(length(block)) WHERE id > 10",
    "UPDATE search_data SET block = x'ffffffffff' WHERE id = 10",
    "DELETE FROM search_data",
    "DELETE FROM search_config",
    "DELETE FROM search_content WHERE id = 3",
    "DELETE FROM search_docsize",
)


def repaired(gmtool):
    """What the repairs said. Afterwards nothing is left to find."""
    verdict = gmtool.json("check")
    assert verdict["ok"] and gmtool.json("check")["problems"] == []
    return " ".join(problem["repair"] for problem in verdict["problems"])


def test_sound_data_is_left_alone(workspace, gmtool, database):
    campaigns_of_everything(workspace)
    before, [(count,)] = database.read_bytes(), run_sql(database, "SELECT count(*) FROM record")

    assert gmtool.json("check") == {
        "ok": True,
        "records": count,
        "problems": [],
        "lost": [],
        "backup": None,
    }
    assert database.read_bytes() == before


def test_without_repairs_it_reports_and_changes_nothing(table, gmtool, database):
    table.create("character", "Ada")
    spoil(database, "Ada")
    before = contents(database)

    answer = gmtool.run("check --no-repair")

    assert answer.code == 1 and "Test › Ada" in answer.out and contents(database) == before


def test_an_unreadable_record_comes_back_from_the_history_as_it_last_stood(table, gmtool, database):
    table.create("note", "Inn", text="First")
    for text in ("Second", "Undone"):
        table.edit("note", "Inn", text=text)
    table.undo()
    before = whole(database, table.id)
    spoil(database, "Inn", "only here")

    assert "last sound version" in repaired(gmtool) and whole(database, table.id) == before
    [kept] = Path(f"{database}.damaged").iterdir()
    assert kept.read_text().endswith("only here")
    assert [backup.reason for backup in table.workspace.backups.all()] == ["repair"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE record SET body = CAST(x'ff00' AS TEXT) WHERE name = 'Maren Okoro'",
        "DELETE FROM record WHERE name = 'Maren Okoro'",
        "UPDATE record SET summary = '{' WHERE kind = 'note'",
        "UPDATE record SET name = 'Wrong' WHERE kind = 'encounter'",
        "DELETE FROM search WHERE rowid = 3",
        *INDEX_DAMAGE,
        "UPDATE asset SET data = x'00'",
        "DELETE FROM asset",
        "UPDATE campaign SET options = substr(options, 1, 1) WHERE NOT is_library",
    ],
)
def test_damage_is_undone_from_the_rest_of_the_file_or_a_backup(sample, gmtool, database, damage):
    before = whole(database, sample.id), run_sql(database, "SELECT * FROM asset")
    sample.workspace.backups.make(Reason.AUTOMATIC)
    run_sql(database, damage)

    assert repaired(gmtool)
    assert (whole(database, sample.id), run_sql(database, "SELECT * FROM asset")) == before


def test_a_deck_does_without_a_layout_that_is_missing(sample, gmtool):
    sample.edit("deck", "Twists", layout=new_id())

    assert "does without it" in repaired(gmtool)
    assert not sample.view.find(Deck, "Twists").layout


def test_a_fight_does_without_a_character_of_whom_no_sound_version_is_left(
    sample, gmtool, database
):
    spoil(database, "Maren Okoro")

    said = repaired(gmtool)

    assert "No sound version" in said and "does without it" in said
    assert sample.do("encounter.start", **FIGHT).log


def test_a_damaged_step_no_longer_blocks_undo(table, gmtool, database):
    for name in "ABC":
        table.create("note", name)
    run_sql(database, "UPDATE change SET after = x'00' WHERE step_id = 2")

    assert "stop short" in repaired(gmtool) and undo_all(table) == 1


def test_only_the_options_that_cannot_be_read_are_reset(table, gmtool, database):
    run_sql(
        database,
        "UPDATE campaign SET options = ? WHERE name = 'Test'",
        '{"initiative": "blocks", "defence_cap": "x", "newer": 1}',
    )

    assert repaired(gmtool) and table.view.campaign.options == {"initiative": "blocks", "newer": 1}
    table.do("campaign.configure", options={"defence_cap": 3})
    assert table.view.campaign.options["newer"] == 1 and table.fight(None).options.defence_cap == 3


@pytest.mark.parametrize(
    "newer",
    [
        "version = 99",
        "body = json_set(body, '$.luck', 3)",
        "body = json_set(body, '$.xp.banked', 3)",
        "body = json_set(body, '$.attendance', 'remote')",
    ],
)
def test_a_record_from_a_newer_release_is_never_touched(table, gmtool, database, newer):
    table.create("character", "Ada", xp={"earned": 15})
    run_sql(database, "UPDATE record SET body = json_set(body, '$.xp.earned', 40)")
    run_sql(database, f"UPDATE record SET {newer}")
    before = contents(database)

    answer = gmtool.run("check")

    assert answer.code == 1 and "newer gmtool" in answer.out and contents(database) == before
    assert "damaged" not in gmtool.refused("show character Ada")


def test_a_newer_record_that_is_also_damaged_is_repaired(table, gmtool, database):
    table.create("character", "Ada")
    run_sql(database, "UPDATE record SET body = json_set(body, '$.luck', 3, '$.soak', 'x')")

    assert "last sound version" in repaired(gmtool)


@pytest.mark.parametrize("damage", INDEX_DAMAGE)
def test_a_damaged_search_index_stops_no_backup(sample, gmtool, database, damage):
    run_sql(database, damage)

    backup = gmtool.json("backup")["file"]

    assert "Maren" in gmtool("list characters")
    assert gmtool.json("restore", backup)["previous"].endswith(".db")
    assert not list(database.parent.glob("*damaged*"))


def test_a_search_in_a_damaged_index_points_to_the_check(sample, gmtool, database):
    run_sql(database, "DELETE FROM search_data")

    answer = gmtool.run("search Maren")

    assert "search index" in answer.err and "gmtool check" in answer.err


def test_one_unreadable_record_does_not_stop_the_others(sample, gmtool, database):
    spoil(database, "Maren Okoro")

    answer = gmtool.run("list characters")

    assert (
        answer.code == 0 and "Sprocket" in answer.out and "“Maren Okoro” is damaged" in answer.err
    )
    assert "gmtool check" in gmtool.refused("show character Maren")


def test_a_record_that_had_to_be_taken_out_is_named_in_the_verdict(sample, gmtool, database):
    spoil(database, "Maren Okoro")

    assert "Not recovered, and taken out: Maren Okoro" in gmtool("check")


def test_garbled_house_rules_come_back_from_a_backup(table, gmtool, database):
    table.do("campaign.configure", options={"initiative": "blocks"})
    table.workspace.backups.make(Reason.AUTOMATIC)
    run_sql(database, "UPDATE campaign SET options = '{' WHERE name = 'Test'")

    assert repaired(gmtool) and table.view.campaign.options["initiative"] == "blocks"


def test_a_deck_in_the_library_is_no_missing_record(workspace, gmtool):
    venice = Table(workspace, workspace.campaigns.create("Venice", "carnevale").id)
    venice.create("game", "Duel", deck=venice.library.create("deck", "Agendas"))

    assert gmtool.json("check")["problems"] == []


def test_a_dry_run_looks_past_a_damaged_index(sample, gmtool, database):
    spoil(database, "Maren Okoro")
    run_sql(database, "DELETE FROM record WHERE name = 'Mother Limpet'")

    said = gmtool.run("check --no-repair").out

    assert "search index" in said and "Maren Okoro" in said


def test_what_another_program_does_during_a_check_is_kept(table, database, monkeypatch):
    run_sql(database, "UPDATE campaign SET options = '[]' WHERE name = 'Test'")
    make = Backups.make

    def make_while_renamed(*arguments):
        run_sql(database, "UPDATE campaign SET name = 'Renamed' WHERE name = 'Test'")
        return make(*arguments)

    monkeypatch.setattr(Backups, "make", make_while_renamed)

    assert check(table.workspace).is_sound
    assert (table.view.campaign.name, table.view.campaign.options) == ("Renamed", {})


def test_a_problem_that_remains_costs_only_one_backup(table, gmtool, database):
    table.create("character", "Ada")
    run_sql(database, "UPDATE record SET version = 99")
    for _ in range(3):
        gmtool.run("check")

    assert len(table.workspace.backups.all()) == 1


def test_a_missing_file_is_not_found_sound(table, gmtool, database):
    backup = table.workspace.backups.make(Reason.AUTOMATIC)
    table.workspace.close()
    database.unlink()

    answer = gmtool.run("check")

    assert answer.code == 1 and str(backup.path) in answer.err and not database.exists()
    assert "was missing" in gmtool.run("list campaigns").err
