"""Files that gmtool is started with, or that a double click sends to its open window."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from gmtool.cli.app import run
from gmtool.gui.app.file_offers import FileOffers
from gmtool.gui.app.handover import FileListener, hand_over
from gmtool.gui.dialogs.import_offer import ImportOffer
from gmtool.gui.dialogs.importing import ImportDialog
from gmtool.systems import installed

ROOT = Path(__file__).parents[3]


@pytest.fixture
def export(gmtool, table, tmp_path):
    gmtool("export -o", tmp_path / "the party.gmtool")
    return tmp_path / "the party.gmtool"


@pytest.fixture
def note(tmp_path):
    (tmp_path / "Harbour.md").write_text("Fog.", encoding="utf-8")
    return tmp_path / "Harbour.md"


def started_with(gm, *paths):
    offers = FileOffers()
    offers.add(paths)
    offers.show_in(gm.launch().window)
    offers.setParent(gm.window)
    return offers


def campaigns(gm):
    return [campaign.name for campaign in gm.window.workspace.campaigns.all()]


@pytest.mark.parametrize("words", [["Harbour.md"], ["open", "Harbour.md"], ["*.md"], ["notes2"]])
def test_a_path_in_place_of_a_command_goes_to_the_window(note, monkeypatch, words):
    monkeypatch.chdir(note.parent)
    Path("notes2").mkdir()
    opened = []

    assert run(["--lang", "es", *words], installed(), lambda *given: opened.append(given)) == 0
    assert [given[2:] for given in opened] == [
        ("es", [Path("notes2" if words == ["notes2"] else "Harbour.md")])
    ]


def test_a_command_wins_over_a_folder_and_a_missing_file_is_named(gmtool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roll").mkdir()

    assert gmtool.json("roll gg")["pool"] == "2g"
    assert "There is no file or folder “gone.gmtool”" in gmtool.refused("gone.gmtool")
    assert "Did you mean 'roll'" in gmtool.run("rol").err


@pytest.mark.parametrize(("key", "names"), [("Enter", ["Test", "Test 2"]), ("Esc", ["Test"])])
def test_a_campaign_is_imported_only_if_the_gm_agrees(gm, export, key, names):
    started_with(gm, export)
    gm.wait_for(ImportOffer)
    gm.press(key)
    gm.wait_until(lambda: gm.front is gm.window)

    assert campaigns(gm) == names


def test_other_files_wait_for_a_campaign_and_then_for_the_gms_word(gm, gmtool, note):
    started_with(gm, note)
    gm.wait_until(lambda: "Start a campaign first" in gm.window.toast.text())
    gm.window.open_campaign(gm.window.workspace.campaigns.create("New", "genesys").id)
    dialog = gm.wait_for(ImportDialog)
    assert gmtool.json("list notes") == []

    gm.press("Enter")
    gm.wait_until(dialog.show_button.isVisible)
    assert [found["name"] for found in gmtool.json("list notes")] == ["Harbour"]
    assert dialog.files_button.isVisible() and not dialog.import_button.isVisible()


def test_files_of_both_sorts_are_offered_one_dialog_at_a_time(gm, export, note):
    started_with(gm, note, export)
    gm.wait_for(ImportOffer)
    gm.pause()
    gm.press("Esc")

    assert gm.wait_for(ImportDialog).import_button.hasFocus()


def test_a_second_start_hands_its_file_to_the_open_window_and_ends(gm, database, export):
    offers = started_with(gm)
    command = [sys.executable, "-m", "gmtool", "--db", database, export]
    assert not hand_over(database, [export])

    with closing(FileListener(database)) as listener:
        listener.received.connect(offers.add)
        assert not hand_over(database.with_name("other.db"), [export])
        with subprocess.Popen(command, cwd=ROOT) as second:
            try:
                gm.wait_until(lambda: second.poll() is not None)
            finally:
                second.kill()

    assert second.returncode == 0
    gm.wait_for(ImportOffer)


def test_a_file_from_the_finder_is_offered_by_the_running_program(database, export):
    script = f"""
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from gmtool.__main__ import main
from gmtool.gui.app import application

def watch():
    program = application.Application.instance()
    program.sendEvent(program, QFileOpenEvent({str(export)!r}))
    timer = QTimer(program, interval=50)
    timer.timeout.connect(lambda: look(program, timer))
    timer.start()

def look(program, timer):
    if dialog := program.activeModalWidget():
        print(type(dialog).__name__)
        timer.stop()
        dialog.parent().close()
        program.quit()

application.settle_garbage = watch
main(["--db", {str(database)!r}])
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True, timeout=90)

    assert said.split() == ["ImportOffer"]
