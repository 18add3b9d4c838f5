"""The second place of the backups, in the window."""

import os
import shutil
import signal
import sys

import pytest
from PySide6.QtCore import QTimer

from gmtool.gui.app.application import open_window
from gmtool.gui.preferences import Preferences
from gmtool.store.backups import Reason
from gmtool.store.second_place import SecondPlace
from gmtool.systems import installed
from tests.support.everything import rot
from tests.support.game_master import GameMaster


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def place(table, database, stick):
    """A second place that has one copy, with Ada in it."""
    table.create("character", "Ada")
    table.workspace.backups.make(Reason.AUTOMATIC)
    place = SecondPlace(database)
    place.choose(stick)
    place.catch_up()
    return place


def copies(stick):
    return sorted(stick.rglob("*.db"))


def characters(gm):
    gm.press("Ctrl+1")
    return [entry.name for entry in gm.page.list.entries]


def test_it_is_chosen_filled_restored_from_and_given_up(gm, table, stick):
    table.create("character", "Ada")
    gm.launch().menu("Campaign", "Backups…")
    dialog = gm.front
    assert not dialog.where.isVisible()

    gm.click("Choose a folder…")
    gm.pick_file(stick)
    gm.wait_until(dialog.where.isVisible)
    gm.click("Back up now")
    gm.wait_until(lambda: len(copies(stick)) == 2 and "newest" in dialog.second_place.state.text())

    table.create("character", "Bo")
    gm.choose(dialog.where, "In the second place")
    gm.wait_until(dialog.restore_button.isEnabled)
    assert "Test · Characters 1" in dialog.contents.text()
    gm.click("Restore this backup")
    gm.wait_until(lambda: gm.front is gm.window)
    assert characters(gm) == ["Ada"]

    gm.menu("Campaign", "Backups…")
    gm.click("Stop copying")
    assert SecondPlace(gm.database).folder is None and len(copies(stick)) == 2


def test_its_absence_is_mentioned_once_and_it_is_caught_up_on_its_return(gm, table, place, stick):
    unplugged = stick.rename(stick.with_name("unplugged"))
    table.create("character", "Bo")
    window = gm.launch().window
    copier = window.auto_backup.copier

    window.auto_backup.timer.timeout.emit()
    gm.wait_until(copier.retry.isActive)
    assert "is away" in window.toast.text() and window.toast.property("role") == "notice"

    window.toast.dismiss()
    copier.retry.timeout.emit()
    gm.wait_until(copier.retry.isActive)
    assert not window.toast.text() and not stick.exists()

    unplugged.rename(stick)
    copier.retry.timeout.emit()
    gm.wait_until(lambda: not copier.work.is_busy)
    assert len(copies(stick)) == 2 and copier.trouble is None


@pytest.mark.skipif(sys.platform == "win32", reason="It freezes a process with a signal")
def test_a_place_that_hangs_stops_neither_play_nor_quitting(gm, table, place):
    table.workspace.backups.make(Reason.MANUAL)
    copier = gm.launch().window.auto_backup.copier

    def hang():
        copier.catch_up()
        gm.wait_until(lambda: copier.work.worker.process)
        os.kill(copier.work.worker.process.pid, signal.SIGSTOP)
        return copier.work.worker.process

    first = hang()
    gm.press("Ctrl+1", "Ctrl+N")
    assert len(characters(gm)) == 2
    copier.work.patience.timeout.emit()
    assert "did not answer" in gm.window.toast.text()

    second = hang()
    gm.quit()
    assert not first.is_alive() and not second.is_alive()


def test_a_new_computer_restores_from_the_stick_alone(qtbot, place, stick, tmp_path):
    (tmp_path / "new").mkdir()
    gm = GameMaster(qtbot, tmp_path / "new" / "gmtool.db").launch()
    gm.click("Restore a backup…")
    dialog = gm.front
    gm.click("Choose a folder…")
    gm.pick_file(stick)
    gm.wait_until(dialog.restore_button.isEnabled)
    assert dialog.where.currentText().startswith("From ")

    gm.click("Restore this backup")
    gm.wait_until(lambda: gm.front is gm.window)

    assert characters(gm) == ["Ada"] and not list(gm.database.parent.glob("*.part*"))
    gm.quit()


def test_recovery_offers_the_newest_good_copy_when_the_backups_here_are_gone(
    gm, table, place, stick, database
):
    table.workspace.backups.make(Reason.MANUAL)
    place.catch_up()
    good, rotten = copies(stick)
    rot(rotten)
    table.workspace.close()
    shutil.rmtree(table.workspace.backups.folder)
    database.unlink()
    offered = []

    def restore_what_is_offered():
        dialog = gm.front
        if "newest good" in dialog.notice.text() and dialog.restore_button.isEnabled():
            watch.stop()
            offered.append(dialog.list.current().id)
            dialog.restore_button.click()

    watch = QTimer(interval=10, timeout=restore_what_is_offered)
    watch.start()
    gm.window = open_window(database, installed(), Preferences(database))
    gm.window.show()
    gm.settle()

    assert offered == [str(good)] and characters(gm) == ["Ada"]
