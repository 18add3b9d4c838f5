"""What a GM who started gmtool from its icon sees when it cannot start."""

import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gmtool import __version__
from gmtool.__main__ import main
from gmtool.gui.app import alert


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(alert, "alert", lambda text, **style: shown.append(text))
    return shown


def windowed(monkeypatch, work):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        with alert.without_console():
            return work()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--version"], __version__),
        (["--nonsense"], "There is no option --nonsense"),
        (["gone.gmtool"], "There is no file or folder"),
        (["import", "gone.json"], "There is no campaign yet"),
    ],
)
def test_with_no_console_the_answer_comes_in_a_box(monkeypatch, boxes, arguments, said):
    windowed(monkeypatch, lambda: main(arguments))

    assert len(boxes) == 1 and said in boxes[0]


def test_a_window_that_cannot_load_says_so_once_and_logs_why(monkeypatch, boxes, database):
    monkeypatch.setitem(sys.modules, "gmtool.gui.app.application", None)

    assert windowed(monkeypatch, lambda: main(["--db", str(database)])) == 1
    assert len(boxes) == 1 and f"{database}.log" in boxes[0]
    assert "Traceback" in database.with_name("gmtool.db.log").read_text(encoding="utf-8")


def test_a_broken_installation_shows_its_traceback(monkeypatch, boxes):
    monkeypatch.setitem(sys.modules, "gmtool.cli.app", None)

    with pytest.raises(SystemExit, match="1"):
        windowed(monkeypatch, lambda: main([]))
    assert "ModuleNotFoundError" in boxes[0]


@pytest.mark.skipif(sys.platform != "linux", reason="The other systems show a box of their own")
def test_the_box_shows_its_text_as_it_is(qapp, monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM")
    seen = []

    def read():
        box = QApplication.activeModalWidget()
        seen.append((box.text(), box.textFormat().name))
        box.accept()

    QTimer.singleShot(0, read)
    alert.alert("<b>.db")

    assert seen == [("<b>.db", "PlainText")]


def test_a_crash_of_the_window_is_shown_without_what_was_written_before(monkeypatch, boxes):
    def crash():
        print("An early warning.", file=sys.stderr)
        alert.window_takes_over()
        raise RuntimeError("Late.")

    with pytest.raises(SystemExit):
        windowed(monkeypatch, crash)

    [shown] = boxes
    assert shown.startswith("Traceback") and shown.endswith("Late.")
