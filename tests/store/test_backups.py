"""Making, thinning and restoring backups."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from gmtool.core.refusals import Damaged, Unavailable
from gmtool.store import connection, copying
from gmtool.store.backups import INTERVAL, Backup, Backups, Reason, worth_keeping
from gmtool.store.holdings import contents_of
from gmtool.store.restoring import restore
from tests.support.everything import rot
from tests.support.table import Table, contents, run_sql


@pytest.fixture
def backups(workspace):
    return workspace.backups


def test_one_is_made_only_when_the_data_has_changed_and_never_of_a_blank(workspace, backups):
    assert backups.keep_up() is None

    table = Table(workspace, workspace.campaigns.create("Ours", "genesys").id)
    first = backups.keep_up()
    assert contents(first.path) == contents(workspace.path) and backups.keep_up() is None

    table.create("character", "Ada")
    assert backups.keep_up(after=INTERVAL) is None
    assert contents_of(backups.keep_up().path) == [("Ours", "genesys", False, {"character": 1})]


def test_thinning_keeps_the_latest_and_one_a_day_a_week_and_a_month():
    now = datetime(2031, 6, 30, 12, tzinfo=UTC)
    made = [Backup(now - timedelta(hours=6 * n), Reason.AUTOMATIC, "", n) for n in range(4 * 1100)]

    kept = worth_keeping(made)

    days = {backup.at.astimezone().date() for backup in kept}
    assert set(made[:10]) <= kept and len(kept) <= 10 + 14 + 8 + 24
    assert all((now - timedelta(days=n)).astimezone().date() in days for n in range(14))
    assert len({day.isocalendar()[:2] for day in days if (now.date() - day).days < 56}) >= 8
    assert len({(day.year, day.month) for day in days}) == 24


def test_thinning_spares_those_that_were_asked_for_and_files_that_are_not_ours(table, backups):
    manual = backups.make(Reason.MANUAL)
    (backups.folder / "mine.db").write_text("Mine")

    for _ in range(13):
        backups.make(Reason.AUTOMATIC)

    assert len(backups.all()) == 11 and backups.all()[-1] == manual
    assert (backups.folder / "mine.db").exists()


def test_a_damaged_file_is_never_taken_for_a_backup(table, backups, database):
    table.create("character", "Ada")
    rot(database)

    with pytest.raises(Damaged):
        backups.keep_up()
    assert list(backups.folder.iterdir()) == []


def test_a_backup_gives_up_on_a_locked_file(table, backups, database, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Unavailable, match="locked"):
            backups.make(Reason.MANUAL)


def test_a_backup_ends_though_the_file_is_written_to_all_the_while(table, backups, monkeypatch):
    monkeypatch.setattr(copying, "_PAGES_AT_ONCE", 1)

    def write(done, total):
        if total:
            table.create("character", "Another")

    assert contents(backups.make(Reason.MANUAL, write).path) == contents(table.workspace.path)


def test_restoring_backs_up_the_present_and_another_open_program_follows(table, gmtool, database):
    table.create("character", "Ada")
    then, backup = contents(database), gmtool.json("backup")["file"]
    table.create("character", "Bo")
    now = contents(database)

    previous = gmtool.json("restore", backup)["previous"]

    assert contents(database) == then and str(table.undo().label) == "create Ada"
    gmtool("restore", previous)
    assert contents(database) == now
    assert [backup["reason"] for backup in gmtool.json("backup --list")] == [
        "restore",
        "restore",
        "manual",
    ]


@pytest.mark.parametrize("damage", [rot, lambda path: path.write_bytes(b"junk" * 2000)])
def test_a_damaged_file_is_set_aside_whole_and_the_newest_good_backup_is_offered(
    table, backups, gmtool, database, damage
):
    table.create("character", "Ada")
    before, good = contents(database), backups.make(Reason.AUTOMATIC)
    rot(backups.make(Reason.AUTOMATIC).path)
    table.workspace.close()
    damage(database)
    broken = database.read_bytes()

    answer = gmtool.run("check")
    assert answer.code == 1 and str(good.path) in answer.err and database.read_bytes() == broken

    aside = Path(gmtool.json("restore", good.path.name)["previous"])
    assert aside.read_bytes() == broken and contents(database) == before


def test_a_file_that_has_been_emptied_is_not_taken_for_a_new_one(table, backups, gmtool, database):
    good = backups.make(Reason.AUTOMATIC)
    table.workspace.close()
    database.write_bytes(b"")

    assert str(good.path) in gmtool.run("list campaigns").err
    gmtool("restore", good.path)
    assert "Test" in gmtool("list campaigns")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (rot, "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (Path.unlink, "no file"),
        (lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(table, backups, gmtool, spoil, cause):
    path = backups.make(Reason.MANUAL).path
    spoil(path)

    assert cause in gmtool.refused("restore", path)


def test_a_backup_can_be_written_elsewhere_but_over_nothing(table, gmtool, database, tmp_path):
    gmtool("backup -o", tmp_path / "stick/copy.db")

    assert contents(tmp_path / "stick/copy.db") == contents(database)
    assert "will not be overwritten" in gmtool.refused("backup -o", database)


def test_commands_keep_the_backups_up_and_go_on_if_they_cannot(table, backups, gmtool):
    backups.folder.write_text("In the way")
    answer = gmtool.run("list campaigns")
    assert answer.code == 0 and "No backup was made" in answer.err

    backups.folder.unlink()
    gmtool("list campaigns")
    assert [backup.reason for backup in backups.all()] == ["automatic"]


def test_what_is_written_during_a_restore_is_in_the_backup_of_the_present(
    table, backups, database, monkeypatch
):
    old, make, names = backups.make(Reason.MANUAL), Backups.make, ["Late"]

    def make_and_be_overtaken(*arguments):
        backup = make(*arguments)
        while names:
            table.create("note", names.pop())
        return backup

    monkeypatch.setattr(Backups, "make", make_and_be_overtaken)

    assert run_sql(restore(database, old.path), "SELECT name FROM record") == [("Late",)]
    assert run_sql(database, "SELECT name FROM record") == []


def test_a_refused_restore_leaves_the_workspace_open(table, backups, database, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    backup = backups.make(Reason.MANUAL)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match=r"locked .*gmtool\.db"):
            table.workspace.restore(backup.path)

    assert table.create("character", "Ada")


def test_one_from_a_clock_that_ran_ahead_is_not_the_newest(table, backups):
    ahead = backups.make(Reason.AUTOMATIC).path
    ahead.rename(ahead.with_name(f"2999{ahead.name[4:]}"))
    table.create("character", "Ada")

    assert backups.keep_up() == backups.newest_good() and backups.keep_up() is None
