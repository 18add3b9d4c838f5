"""Importing the public OggDude data set, and searching a large library."""

import os
import random
import time
import zipfile
from itertools import pairwise
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.core.actions import Action, Outcome
from gmtool.core.messages import msg
from gmtool.core.models import Model
from gmtool.core.records import Place
from gmtool.systems.narrative.rules.library.entries import WeaponEntry
from tests.benchmarks.timing import in_turn, percentile_95, report, timed
from tests.benchmarks.window import sample_window

SYLLABLES = (
    "bar",
    "cor",
    "den",
    "fal",
    "gor",
    "hes",
    "kin",
    "lor",
    "mar",
    "nes",
    "pel",
    "ros",
    "tan",
    "vel",
    "wyn",
)


def data_set():
    if not os.environ.get("GMTOOL_SAMPLES"):
        print("Data set: skipped, as GMTOOL_SAMPLES does not name a folder with oggdude/ in it.")
        return
    path = Path(os.environ["GMTOOL_SAMPLES"]) / "oggdude" / "DataCustom.zip"
    pauses = []

    def in_the_window(*, forecasts=False):
        with sample_window() as window:
            tracker = window.campaign_view.page.tracker
            window.campaign_view.show_page("library")
            if forecasts:
                _keep_forecasting(window, tracker)
            ticks, loop, clock = [], QEventLoop(), QTimer(interval=5)
            clock.timeout.connect(lambda: ticks.append(time.perf_counter()))

            def work():
                clock.start()
                window.import_files([path])
                QApplication.activeModalWidget().imported.connect(loop.quit)
                loop.exec()

            took = timed(work)
            pauses.append(1000 * max(after - before for before, after in pairwise(ticks)))
            return took

    def parse_only():
        with zipfile.ZipFile(path) as archive:
            for name in (name for name in archive.namelist() if name.endswith(".xml")):
                ElementTree.fromstring(archive.read(name))

    ours, parsing = in_turn(in_the_window, lambda: timed(parse_only), 5)
    report(
        "Import of the data set in the window, median of 5",
        median(ours),
        "4,000 ms",
        "unzipping and parsing the XML",
        median(parsing),
    )
    print(f"    The window's longest pause meanwhile: {median(pauses):.0f} ms")

    beside, alone = map(median, in_turn(lambda: in_the_window(forecasts=True), in_the_window, 5))
    report(
        "The same beside a running forecast", beside, "1.3× the baseline", "the import alone", alone
    )


def _keep_forecasting(window, tracker):
    """Starts the fight's forecast again whenever it ends."""
    forecasting = tracker.side.forecasting

    def again():
        forecasting.fight = None
        forecasting.follow(tracker.fight)

    forecasting.worker.finished.connect(again)
    again()
    while forecasting.forecast is None:
        time.sleep(0.002)
        window.flush_events()


def keystrokes():
    chance = random.Random(1)

    def phrase(count):
        return " ".join("".join(chance.choices(SYLLABLES, k=2)) for _ in range(count)).capitalize()

    weapons = tuple(WeaponEntry(name=phrase(2), text=phrase(40), damage=6) for _ in range(3000))
    with sample_window() as window:
        fill = Action(
            "fill", "", Model, lambda view, args, roller: Outcome(msg("Weapons"), put=weapons)
        )
        window.workspace.perform(window.campaign.library_id, fill)
        window.campaign_view.open(Place("weapon"))
        page = window.campaign_view.page
        page.search.setFocus()
        window.flush_events()
        typed = (chance.choice(weapons).name.lower()[:5] for _ in range(20))
        keys = iter([key for text in typed for key in (*text, *[Qt.Key.Key_Backspace] * 5)])

        def press():
            QTest.keyClick(page.search, next(keys))
            window.flush_events()

        def repaint():
            page.update()
            window.flush_events()

        ours, bare = in_turn(lambda: timed(press), lambda: timed(repaint), 200)
        report(
            "A key in the search of 3,000 entries, 95th percentile",
            percentile_95(ours),
            "50 ms",
            "repainting the page",
            percentile_95(bare),
        )
