"""Copying the backups to a second place, and getting them back from it."""

import errno
import shutil
import threading
from pathlib import Path

import pytest

from gmtool.core.refusals import Refused
from gmtool.store import backup_sets, second_place, waiting
from gmtool.store.backup_sets import sets_in
from gmtool.store.backups import Backups, Reason
from gmtool.store.data_folder import copy_data
from gmtool.store.second_place import SecondPlace
from tests.support.command_line import CommandLine
from tests.support.everything import rot
from tests.support.table import contents


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def backups(table):
    return table.workspace.backups


@pytest.fixture
def place(database, stick):
    place = SecondPlace(database)
    place.choose(stick)
    return place


def files_in(folder):
    return {path.name for path in folder.rglob("*") if path.is_file()}


def names(backups):
    return {backup.path.name for backup in backups.all()}


def test_copies_are_exact_and_thinned_like_the_others_and_spare_what_is_not_ours(
    backups, place, stick
):
    manual = backups.make(Reason.MANUAL)
    own = stick / "gmtool-backups" / place.own_set
    strangers = [stick / "a.txt", own / "b.db", own.parent / "2001-01-01_000000_0Z.automatic.0.db"]
    for stranger in strangers:
        stranger.write_text("Mine")

    for _ in range(13):
        backups.make(Reason.AUTOMATIC)
        place.catch_up()

    assert files_in(stick) == names(backups) | {stranger.name for stranger in strangers}
    assert len(names(backups)) == 11 and not place.is_behind
    assert (own / manual.path.name).read_bytes() == manual.path.read_bytes()


def test_copies_outlive_the_loss_of_the_backups_here(backups, place, stick):
    first = backups.make(Reason.AUTOMATIC)
    place.catch_up()
    shutil.rmtree(backups.folder)

    second = backups.make(Reason.AUTOMATIC)
    place.catch_up()

    assert files_in(stick) == {first.path.name, second.path.name}


@pytest.mark.parametrize("left", [None, "", "gmtool-backups/somebody-else"])
def test_nothing_is_made_where_a_stick_was_and_it_is_caught_up_on_its_return(
    backups, place, stick, left
):
    unplugged = stick.rename(stick.with_name("unplugged"))
    if left is not None:
        (stick / left).mkdir(parents=True)
    before = stick.exists(), list(stick.rglob("*"))
    for reason in (Reason.MANUAL, Reason.AUTOMATIC):
        backups.make(reason)

    with pytest.raises(Refused, match="is away"):
        place.catch_up()
    assert (stick.exists(), list(stick.rglob("*"))) == before and place.is_behind

    shutil.rmtree(stick, ignore_errors=True)
    unplugged.rename(stick)
    place.catch_up()
    assert files_in(stick) == names(backups)


def test_two_sticks_can_take_turns(backups, place, stick):
    first = stick.rename(stick.with_name("first"))
    stick.mkdir()
    place.choose(stick)
    backups.make(Reason.MANUAL)
    place.catch_up()

    second = stick.rename(stick.with_name("second"))
    first.rename(stick)
    place.catch_up()

    assert files_in(stick) == files_in(second) == names(backups)


def test_a_data_folder_that_is_moved_or_taken_to_another_computer_gets_a_set_of_its_own(
    backups, place, stick, database, tmp_path, monkeypatch
):
    first = backups.make(Reason.AUTOMATIC)
    place.catch_up()
    (tmp_path / "moved").mkdir()
    copy_data(database, tmp_path / "moved")
    moved = tmp_path / "moved" / "gmtool.db"

    monkeypatch.setattr(second_place, "computer_name", lambda: "Laptop")
    for copy in (moved, database):
        for _ in range(11):
            Backups(copy).make(Reason.AUTOMATIC)
        SecondPlace(copy).catch_up()

    on_the_laptop, of_the_moved, of_the_first = sets_in(stick)
    assert [copy.path.name for copy in of_the_first.backups] == [first.path.name]
    assert files_in(of_the_moved.folder) == names(Backups(moved))
    assert files_in(on_the_laptop.folder) == names(backups)


def fill_up(file):
    raise OSError(errno.ENOSPC, "")


def garble(file):
    file.write(b"?")


@pytest.mark.parametrize(("fault", "cause"), [(fill_up, "is full"), (garble, "read back")])
def test_a_copy_that_fails_leaves_nothing(backups, place, stick, monkeypatch, fault, cause):
    backups.make(Reason.MANUAL)
    monkeypatch.setattr(backup_sets, "flush_to_disk", fault)

    with pytest.raises(Refused, match=cause):
        place.catch_up()
    assert not files_in(stick) and place.copied is None


def test_a_small_stick_keeps_its_room_for_the_newest(backups, place, stick, monkeypatch):
    backups.make(Reason.MANUAL)
    newest = backups.make(Reason.MANUAL)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: (1, 0, 3 * newest.size))
    place.catch_up()
    assert files_in(stick) == {newest.path.name}

    backups.make(Reason.MANUAL)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: (1, 0, 0))
    with pytest.raises(Refused, match="is full"):
        place.catch_up()


def test_a_copy_that_was_cut_short_is_made_again(backups, place, stick):
    backup = backups.make(Reason.AUTOMATIC).path
    place.catch_up()
    copy = next(stick.rglob(backup.name))
    copy.write_bytes(b"")

    place.catch_up()

    assert copy.read_bytes() == backup.read_bytes()


def test_a_backup_that_has_rotted_is_not_copied(backups, place, stick):
    good = backups.make(Reason.MANUAL)
    rot(backups.make(Reason.MANUAL).path)

    place.catch_up()

    assert files_in(stick) == {good.path.name}


@pytest.mark.parametrize("text", ["", "[1]", '{"folder": "x"}'])
def test_a_garbled_setting_is_no_second_place(database, text):
    Path(f"{database}.second-place").write_text(text)

    assert SecondPlace(database).folder is None


def test_commands_choose_it_keep_it_up_go_on_without_it_and_stop(
    table, backups, gmtool, stick, tmp_path
):
    assert "does not exist" in gmtool.refused("backup --second-place", tmp_path / "typo")
    assert gmtool.json("backup --second-place", stick)["copied"]

    shutil.rmtree(backups.folder)
    gmtool("list campaigns")
    assert len(files_in(stick)) == 2 and names(backups) < files_in(stick)
    assert ["set" in row for row in gmtool.json("backup --list")] == [False, True, True]

    unplugged = stick.rename(tmp_path / "unplugged")
    answer = gmtool.run("backup")
    assert answer.code == 0 and "is away" in answer.err and not stick.exists()

    unplugged.rename(stick)
    assert list(gmtool.json("backup --no-second-place")) == ["file"]
    assert len(files_in(stick)) == 2


def test_a_command_gives_up_on_a_place_that_hangs(table, place, gmtool, monkeypatch):
    is_back = threading.Event()
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(SecondPlace, "catch_up", lambda place, progress: is_back.wait())

    answer = gmtool.run("backup")
    is_back.set()

    assert answer.code == 0 and "did not answer" in answer.err


def test_with_no_good_backup_here_a_copy_is_offered_and_restored_by_its_name(
    table, backups, gmtool, stick, database
):
    name = Path(gmtool.json("backup --second-place", stick)["file"]).name
    before = contents(database)
    shutil.rmtree(backups.folder)
    table.workspace.close()
    database.write_bytes(b"junk" * 2000)

    assert str(next(stick.rglob(name))) in gmtool.run("check").err
    gmtool("restore", name)
    assert contents(database) == before


@pytest.mark.parametrize("inside", ["", "gmtool-backups", "gmtool-backups/*"])
def test_a_new_computer_lists_and_restores_from_the_stick_alone(
    table, gmtool, stick, database, tmp_path, capsys, inside
):
    gmtool("backup --second-place", stick)
    new = CommandLine(tmp_path / "new" / "gmtool.db", capsys)
    folder = next(stick.glob(inside)) if inside else stick

    assert "Test" in new("backup --list --second-place", folder)
    [row] = new.json("backup --list --second-place", folder)
    new("restore", row["file"])

    assert contents(new.database) == contents(database)
