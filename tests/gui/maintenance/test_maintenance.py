"""Backups, exports, checks and faults, in the window."""

import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gmtool.decks.decks import Deck
from gmtool.gui.app.application import open_window
from gmtool.gui.app.faults import Faults
from gmtool.gui.preferences import Preferences
from gmtool.store import connection
from gmtool.store.backups import Reason
from gmtool.systems import installed
from gmtool.systems.narrative.rules.dice.saved_pools import SavedPool
from tests.support.everything import campaigns_of_everything, rot, spoil
from tests.support.game_master import GameMaster
from tests.support.notes import note_in
from tests.support.table import contents, run_sql


def wait_for_toast(gm, words):
    gm.wait_until(lambda: words in gm.window.toast.text() and gm.front is gm.window)


def names_in_the_list(gm):
    return [entry.name for entry in gm.page.list.entries]


def test_it_backs_up_at_the_start_and_then_every_half_hour_if_anything_has_changed(gm, table):
    auto_backup, backups = gm.launch().window.auto_backup, table.workspace.backups
    auto_backup.start()
    gm.wait_until(lambda: backups.all() and auto_backup.job.isFinished())
    assert auto_backup.timer.interval() == 30 * 60 * 1000

    for count in (1, 2):
        auto_backup.timer.timeout.emit()
        gm.wait_until(auto_backup.job.isFinished)
        assert len(backups.all()) == count
        table.create("character", "Ada")


def test_a_backup_is_made_looked_into_and_restored(gm, table):
    table.create("character", "Ada")
    gm.launch().menu("Campaign", "Backups…")
    dialog = gm.front
    gm.click("Back up now")
    gm.wait_until(lambda: gm.front is dialog and dialog.list.entries)
    assert "Test · Characters 1" in dialog.contents.text()

    table.create("character", "Bo")
    gm.click("Restore this backup")

    assert names_in_the_list(gm) == ["Ada"] and "among the backups" in gm.window.toast.text()
    assert [backup.reason for backup in table.workspace.backups.all()] == ["restore", "manual"]


@pytest.mark.parametrize("choice", ["Restore this backup", "Start afresh"])
@pytest.mark.parametrize("left", [b"junk" * 2000, None])
def test_at_the_start_a_damaged_or_missing_file_brings_an_offer(gm, table, database, left, choice):
    good = table.workspace.backups.make(Reason.AUTOMATIC)
    table.workspace.close()
    database.write_bytes(left) if left else database.unlink()
    told = []

    def choose():
        told.append(gm.front.notice.text())
        gm.button(choice).click()

    QTimer.singleShot(0, choose)
    gm.window = open_window(database, installed(), Preferences(database))
    gm.window.show()

    assert good.when in told[0]
    assert (gm.window.campaign is None) == (choice == "Start afresh")
    aside = [path.read_bytes() for path in database.parent.glob("gmtool.damaged-*")]
    assert aside == ([left] if left else [])


def test_damage_deep_in_the_file_is_found_in_the_background_and_recovered_from(gm, table, database):
    table.create("character", "Ada")
    table.workspace.backups.make(Reason.AUTOMATIC)
    table.workspace.close()
    gm.launch().press("Ctrl+4")
    rot(database)

    gm.window.auto_backup.timer.timeout.emit()
    wait_for_toast(gm, "damaged")
    gm.click("Restore a backup…")
    gm.click("Restore this backup")

    gm.press("Ctrl+1")
    assert names_in_the_list(gm) == ["Ada"] and list(database.parent.glob("gmtool.damaged-*"))


def test_an_unreadable_record_stops_no_page_and_is_repaired_from_its_message(gm, sample, database):
    sample.set("Maren", credits=77)
    spoil(database, "Maren Okoro")
    view = gm.launch().window.campaign_view
    for page in (*view.specs, "party"):
        view.show_page(page)
        gm.settle()
    assert "“Maren Okoro” is damaged" in gm.window.toast.text()

    gm.click("Check and repair")
    gm.wait_until(lambda: gm.front.windowTitle() == "Check and repair")
    gm.press("Esc")

    assert gm.page.detail.record.credits == 77


def test_a_campaign_is_exported_and_imported_as_a_copy(gm, sample, tmp_path):
    gm.launch().menu("Campaign", "Export…")
    gm.pick_file(tmp_path / "ours")
    wait_for_toast(gm, "Wrote")

    gm.menu("Campaign", "Import a campaign…")
    gm.pick_file(tmp_path / "ours.gmtool")
    wait_for_toast(gm, "Imported")

    assert gm.window.campaign.record.name == "Saltwind Reach 2"


def test_a_record_is_copied_to_another_campaign_and_shared_as_a_file(gm, table, genesys, tmp_path):
    genesys.create("character", "Ada")
    gm.launch().menu("Copy to another campaign", "Test", owner=gm.page.detail.more_button)
    assert table.character("Ada")

    table.undo()
    gm.menu("Share as a file for another GM…", owner=gm.page.detail.more_button)
    gm.pick_file(tmp_path / "ada")
    assert [record.name for record in table.import_files(tmp_path / "ada.gmtool").added] == ["Ada"]


@contextmanager
def full_disk(gm):
    """SQLite gives the same error at its own limit as at the disk's."""
    opened = gm.window.workspace.store._connection
    opened.exec_driver_sql("PRAGMA max_page_count=1")
    yield
    opened.exec_driver_sql("PRAGMA max_page_count=1000000")


@contextmanager
def read_only_folder(gm):
    """No journal can be made in it. Permissions would not stop a test that is run as root."""
    if sys.platform == "win32":
        pytest.skip("This needs a symbolic link, which an ordinary user cannot make on Windows")
    journal = Path(f"{gm.database}-journal")
    journal.symlink_to(gm.database.parent / "nowhere" / "journal")
    yield
    journal.unlink()


@contextmanager
def locked_file(gm):
    with closing(sqlite3.connect(gm.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(full_disk, "is full"), (read_only_folder, "permissions"), (locked_file, "has locked")],
)
def test_a_fault_is_named_and_what_was_typed_is_kept(
    gm, table, database, monkeypatch, fault, cause
):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    gm.launch().press("Ctrl+J", "Ctrl+N", "Enter")
    before, words = contents(database), " ".join(f"word{n}" for n in range(9000))

    with fault(gm):
        QApplication.clipboard().setText(words)
        gm.press("Ctrl+V", "Esc")
        assert cause in gm.window.toast.text() and contents(database) == before
        assert not gm.window.close()

    gm.click("Try again")
    assert note_in(table, "Note").text == words


def test_two_windows_and_the_command_line_lose_nothing_of_each_other(gm, qtbot, table, gmtool):
    table.create("note", "Inn")
    gm.launch().press("Ctrl+J", "Ctrl+E")
    gm.type("Typed in the first")

    other = GameMaster(qtbot, gm.database).launch()
    other.press("Ctrl+1", "Ctrl+N")
    other.type("Ada")
    gmtool("do record.edit --args", '{"kind": "note", "record": "Inn", "values": {"tags": ["x"]}}')
    other.quit()
    gm.wait_until(lambda: gm.page.detail.record.tags == ("x",))

    gm.settle()
    gm.press("Ctrl+1")
    assert names_in_the_list(gm) == ["Ada"]
    assert (note_in(table, "Inn").text, gmtool.json("check")["ok"]) == ("Typed in the first", True)


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("in_a_job", [False, True])
def test_an_unexpected_exception_is_logged_and_can_be_copied_and_the_window_stays_up(
    gm, table, database, monkeypatch, in_a_job
):
    window = gm.launch().window
    monkeypatch.setattr(sys, "excepthook", Faults(window).hook)

    if in_a_job:
        window.file_commands._run("Work", lambda opened, progress: 1 / 0, print)
    else:
        QTimer.singleShot(0, lambda: 1 / 0)
    wait_for_toast(gm, "ZeroDivisionError")
    gm.wait_until(window.toast.button.isVisible)
    gm.click("Copy details")

    details = QApplication.clipboard().text()
    assert "Traceback" in details and details in Path(f"{database}.log").read_text()
    gm.press("Ctrl+N")
    assert names_in_the_list(gm)


@pytest.mark.parametrize("system", ["narrative", "carnevale", "dungeon"])
def test_every_page_opens_though_no_record_can_be_read(gm, workspace, database, system):
    tables = campaigns_of_everything(workspace)
    run_sql(database, "UPDATE record SET body = '{'")

    gm.launch().window.open_campaign(
        next(table.id for table in tables if table.view.system.id == system)
    )
    view = gm.window.campaign_view
    for page in view.specs:
        view.show_page(page)
        gm.settle()

    assert "is damaged" in gm.window.toast.text()


def test_typing_that_cannot_be_saved_is_lost_only_if_the_gm_says_so(gm, table, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    gm.launch().press("Ctrl+J", "Ctrl+N", "Enter")
    with locked_file(gm):
        gm.type("Unsaved")

        assert [gm.window.close() for _ in range(3)] == [False] * 3
        gm.click("Quit anyway")
        assert not gm.window.isVisible()


def replace_with_a_copy(database):
    Path(shutil.copy(database, database.with_name("synced"))).replace(database)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nothing remove an open file")
@pytest.mark.parametrize(
    ("mishap", "said"), [(Path.unlink, "put it back"), (replace_with_a_copy, "replaced")]
)
def test_typing_survives_a_file_that_is_deleted_or_replaced_while_open(
    gm, table, database, gmtool, mishap, said
):
    gm.launch().press("Ctrl+J", "Ctrl+N", "Enter")
    mishap(database)
    gm.type("Kept")

    wait_for_toast(gm, said)

    assert gmtool.json("show note Note")["text"] == "Kept"
    assert (Reason.REPLACED in {backup.reason for backup in table.workspace.backups.all()}) == (
        said == "replaced"
    )


def test_the_window_says_when_another_program_restores_a_backup(gm, table, gmtool):
    backup = gmtool.json("backup")["file"]
    table.create("character", "Ada")
    gm.launch()
    gmtool("restore", backup)

    wait_for_toast(gm, "has been restored")

    assert names_in_the_list(gm) == []


def test_a_saved_pool_is_copied_to_another_campaign_and_deleted(gm, table, genesys):
    genesys.do("pool.save", name="Ambush", pool="yygpp")
    gm.launch().window.campaign_view.show_page("dice")
    saved = gm.page.saved
    gm.click_row(saved.list, "Ambush")

    gm.menu("Copy to another campaign", "Test", owner=saved.more_button)
    gm.menu("Delete", owner=saved.more_button)

    assert [pool.name for pool in table.view.all(SavedPool)] == ["Ambush"]
    assert genesys.view.all(SavedPool) == []


@pytest.mark.parametrize("key", ["Ctrl+2", "Ctrl+7"])
def test_no_key_reaches_the_record_that_was_shown_before_a_damaged_one(gm, sample, key):
    gm.launch().press(key)
    damaged = gm.page.list.entries[1]
    run_sql(sample.workspace.path, "UPDATE record SET body = '{' WHERE id = ?", damaged.id)
    gm.click_row(gm.page.list, damaged.name)
    gm.press("Del")

    assert gm.window.campaign.history.to_undo() is None and not gm.page.detail.panel.isVisible()


def test_a_deck_can_be_copied_to_another_campaign(gm, sample, genesys):
    gm.launch().menu("Campaign", "Switch campaign", "Saltwind Reach")
    gm.press("Ctrl+7")
    gm.click_row(gm.page.list, "Twists")
    gm.menu("Copy to another campaign", "Other", owner=gm.page.detail.more_button)

    assert [entry.name for entry in genesys.view.entries(Deck)] == ["Twists"]
