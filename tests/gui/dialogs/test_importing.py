import gc
import json
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QThread, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gmtool.gui.jobs import Job
from gmtool.systems.narrative.importers.swa import files as swa
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from tests.support.files.swa_files import adversary, minion


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    details = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(gm.window, QDragEnterEvent(QPointF(400, 300), *details))
    QApplication.sendEvent(gm.window, QDropEvent(QPointF(400, 300), *details))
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
