"""Calculations in another process."""

import os

import pytest
from PySide6.QtCore import QObject

from gmtool.gui.worker import Worker
from tests.support import calculations


@pytest.fixture
def worker(qtbot):
    owner = QObject()
    worker = Worker(owner)
    worker.results, worker.refusals = [], []
    worker.produced.connect(worker.results.append)
    worker.refused.connect(lambda refusal: worker.refusals.append(str(refusal)))
    yield worker
    worker.stop()


def finish(qtbot, worker, calculation):
    with qtbot.waitSignal(worker.finished, timeout=30_000):
        worker.run(calculation)


def test_a_calculation_runs_in_another_process_which_serves_the_next_too(qtbot, worker):
    finish(qtbot, worker, calculations.process_id)
    finish(qtbot, worker, calculations.process_id)

    assert worker.results == [worker.process.pid] * 2 != [os.getpid()] * 2


def test_a_new_calculation_replaces_an_endless_one_whose_results_are_dropped(qtbot, worker):
    worker.run(calculations.endless)
    qtbot.waitUntil(lambda: bool(worker.results), timeout=30_000)
    worker.results.clear()

    finish(qtbot, worker, calculations.process_id)

    assert worker.results == [worker.process.pid]


def test_a_refusal_keeps_its_words(qtbot, worker):
    finish(qtbot, worker, calculations.refusing)

    assert worker.refusals == ["There is nothing to undo."]


def test_a_fault_is_told_and_raised_with_its_traceback(qtbot, worker):
    with qtbot.captureExceptions() as raised:
        finish(qtbot, worker, calculations.dividing_by_zero)

    assert "ZeroDivisionError" in worker.refusals[0] and "dividing_by_zero" in str(raised[0][1])


def test_a_process_that_dies_is_told_of_and_replaced(qtbot, worker):
    finish(qtbot, worker, calculations.dying)
    finish(qtbot, worker, calculations.process_id)

    assert worker.refusals == ["The calculation stopped unexpectedly. Nothing was lost."]
    assert worker.results == [worker.process.pid]
