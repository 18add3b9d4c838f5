import gc
import json
import sys
import threading

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QThread, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gmtool.core.records import Place
from gmtool.gui.jobs import Job
from gmtool.gui.widgets.fields import LineField, NumberField, TextField
from gmtool.gui.widgets.layouts import Scroller
from gmtool.systems.narrative.importers.swa import files as swa
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from tests.support.files.foundry_files import ferrywoman, toll_keeper
from tests.support.files.swa_files import adversary, minion


def drop(gm, path, onto=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    details = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    point = QPointF(onto.mapTo(gm.window, onto.rect().center())) if onto else QPointF(400, 300)
    QApplication.sendEvent(gm.window.windowHandle(), QDragEnterEvent(point, *details))
    QApplication.sendEvent(gm.window.windowHandle(), QDropEvent(point, *details))
    gm.settle()


def finished(gm):
    gm.qtbot.waitUntil(gm.front.files_button.isEnabled, timeout=20_000)
    return gm.front


def test_a_dropped_file_goes_to_the_library_with_a_report(gm, table, tmp_path):
    path = tmp_path / "foes.json"
    path.write_text(
        json.dumps([adversary(skills={"Perceptoin": 1}), minion(), {"name": "<b>Half"}])
    )
    drop(gm.launch(), path)

    report = finished(gm)
    assert [figure.value for figure in report.figures.figures] == ["2", "0", "0", "1"]
    assert "foes.json: <b>Half: It lacks" in report.details.toPlainText()
    assert "“Perceptoin” was read as Perception" in report.details.toPlainText()

    gm.click("Show them")
    assert [(entry.name, entry.in_library) for entry in gm.page.list.entries] == [
        ("Moss Raider", True),
        ("Reed Scout", True),
    ]
    gm.press("Ctrl+Z")
    assert table.library.view.entries(Adversary) == []


def test_a_cut_off_file_says_so_in_the_dialog(gm, table, tmp_path):
    (tmp_path / "foes.json").write_text(json.dumps([adversary()])[:90])
    drop(gm.launch(), tmp_path / "foes.json")

    assert "cut off" in finished(gm).notice.text()


def test_cancelling_imports_nothing(gm, table, tmp_path, monkeypatch):
    (tmp_path / "foes.json").write_text(json.dumps([adversary()]))
    read = swa.read_adversary

    def read_until_cancelled(*arguments):
        while not QThread.currentThread().isInterruptionRequested():
            threading.Event().wait(0.01)
        return read(*arguments)

    monkeypatch.setattr(swa, "read_adversary", read_until_cancelled)
    drop(gm.launch(), tmp_path / "foes.json")
    gm.click("Cancel")

    assert finished(gm).notice.text() == "Cancelled. Nothing was changed."
    assert table.library.view.entries(Adversary) == []


def test_garbage_is_collected_only_outside_background_work(gm, table):
    job, seen = Job(gm.launch().window, lambda progress: gc.isenabled()), []
    job.succeeded.connect(seen.append)
    job.begin()
    gm.qtbot.waitUntil(lambda: bool(seen) and gc.isenabled())

    assert seen == [False] and sys.getswitchinterval() == pytest.approx(0.005)


def test_a_long_report_opens_at_its_top(gm, table, tmp_path):
    path = tmp_path / "foes.json"
    path.write_text(json.dumps([minion(), *({"name": f"Half {n}"} for n in range(40))]))
    drop(gm.launch(), path)

    report = finished(gm)
    gm.settle()
    bar = report.details.verticalScrollBar()
    assert bar.value() == 0 < bar.maximum()


def test_one_undo_takes_back_an_import_into_both_the_library_and_the_campaign(
    gm, genesys, tmp_path
):
    def counts():
        return len(genesys.library.view.entries(Adversary)), len(genesys.view.entries(Character))

    (tmp_path / "actors.json").write_text(json.dumps([ferrywoman(), toll_keeper()]))
    (tmp_path / "foes.json").write_text(json.dumps([adversary()]))
    gm.launch()
    for name in ("foes.json", "actors.json"):
        drop(gm, tmp_path / name)
        finished(gm)
        gm.press("Esc")
    assert (counts(), str(gm.window.campaign.undo_label())) == ((2, 1), "the import")

    gm.press("Ctrl+Z")
    assert counts() == (1, 0)
    gm.press("Ctrl+Shift+Z")
    assert counts() == (2, 1)


def test_every_unread_file_of_a_folder_is_listed(gm, table, tmp_path):
    (folder := tmp_path / "books").mkdir()
    for number in range(7):
        (folder / f"{number}.pdf").write_bytes(b"%PDF-1.7")
    drop(gm.launch(), folder)

    told = finished(gm).details.toPlainText()
    assert told.startswith("Nothing was imported.") and told.count("This is a PDF") == 7


def test_a_picture_alone_is_told_where_it_can_go(gm, table, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "fog.png")
    drop(gm.launch(), tmp_path / "fog.png")

    assert "Drop it on a deck" in finished(gm).notice.text()


@pytest.mark.parametrize(
    ("kind", "field"),
    [
        ("adversary", LineField),
        ("adversary", TextField),
        ("adversary", NumberField),
        ("note", TextField),
    ],
)
def test_a_file_dropped_on_a_field_is_imported_and_not_typed(gm, table, tmp_path, kind, field):
    (tmp_path / "foes.json").write_text(json.dumps([adversary()]))
    record_id = table.create(kind, "Heron")
    before = table.view.get(table.view.system.kind(kind), record_id)
    gm.launch().window.campaign_view.open(Place(kind, record_id))
    gm.press("Ctrl+E")
    target = next(each for each in gm.page.detail.findChildren(field) if each.isVisible())
    for scroller in gm.page.detail.findChildren(Scroller):
        scroller.ensureWidgetVisible(target)

    drop(gm, tmp_path / "foes.json", onto=target)
    assert finished(gm).figures.figures[0].value == "1"
    assert table.view.get(type(before), record_id) == before
