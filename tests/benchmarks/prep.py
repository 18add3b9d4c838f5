"""Preparing a game session: the forecast, the search, and typing in a long note."""

import itertools
import random
import time
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.core.actions import Action, Outcome
from gmtool.core.messages import msg
from gmtool.core.models import Model
from gmtool.core.roller import RandomRoller
from gmtool.systems.narrative.actions.attacks import attack as attack_action
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from tests.benchmarks.library import SYLLABLES
from tests.benchmarks.timing import in_turn, percentile_95, report, timed
from tests.benchmarks.window import sample_window
from tests.support.calculations import forgetting_the_odds
from tests.support.calls import perform

KEYS = 200


def forecast():
    with sample_window() as window:
        tracker = window.campaign_view.page.tracker
        forecasting, fight = tracker.side.forecasting, tracker.fight

        def wait_until(is_reached):
            while not is_reached():
                time.sleep(0.002)
                window.flush_events()

        def until(is_reached, *, starts_the_process=False):
            forecasting.worker.run(forgetting_the_odds)
            wait_until(lambda: not forecasting.is_busy)
            forecasting.fight = None
            if starts_the_process:
                forecasting.worker.stop()
            return timed(lambda: (forecasting.follow(fight), wait_until(is_reached)))

        def through_the_tracker():
            """One attack, as the tracker resolves it, without storing anything."""
            args = {"encounter": fight.encounter.id, "attacker": "Maren", "target": "Tollmen"}
            return timed(
                lambda: window.workspace.preview(
                    window.campaign.id, attack_action(**args), RandomRoller(1)
                )
            )

        first, attack = in_turn(lambda: until(lambda: forecasting.forecast), through_the_tracker, 5)
        whole = [until(lambda: not forecasting.is_busy) for _ in range(5)]
        cold = [until(lambda: forecasting.forecast, starts_the_process=True) for _ in range(3)]

    report(
        "Forecast of the sample fight, first figures, median",
        median(first),
        "300 ms",
        "one attack through the tracker's action",
        median(attack),
    )
    print(f"    {median(cold):8.1f} ms   when the worker process has yet to be started")
    report(
        "The same, all 2,000 runs",
        median(whole),
        "3,000 ms",
        "2,000 attacks through that action",
        2000 * median(attack),
    )


def phrase(chance, count):
    return " ".join(
        "".join(chance.choices(SYLLABLES, k=chance.randint(2, 3))) for _ in range(count)
    )


def _keys(widget, window, keys, baseline):
    def press():
        QTest.keyClick(widget, next(keys))
        window.flush_events()

    def repaint():
        baseline.update()
        window.flush_events()

    return map(percentile_95, in_turn(lambda: timed(press), lambda: timed(repaint), KEYS))


def search():
    chance = random.Random(1)
    foes = tuple(
        Adversary(name=phrase(chance, 2).title(), description=phrase(chance, 60))
        for _ in range(15_000)
    )

    with sample_window() as window:
        window.campaign_view.show_page("party")
        fill = Action(
            "fill", "", Model, lambda view, args, roller: Outcome(msg("Adversaries"), put=foes)
        )
        window.workspace.perform(window.campaign.library_id, fill)
        opening = timed(lambda: (window.search(), window.flush_events()))
        search = QApplication.activePopupWidget()

        typed = (chance.choice(foes).name.lower()[:10] for _ in range(KEYS))
        slips = (
            text[:3] + "x" + text[4:] if number % 2 else text for number, text in enumerate(typed)
        )
        keys = (key for text in slips for key in (*text, *[Qt.Key.Key_Backspace] * len(text)))
        ours, bare = _keys(search.field, window, keys, search)
        search.close()

    report(
        "A key in the search of 15,000 records, until repainted, 95th percentile",
        ours,
        "30 ms",
        "repainting the results",
        bare,
    )
    print(f"    {opening:8.1f} ms   to open it")


def long_note():
    chance = random.Random(1)
    text = "\n\n".join(
        f"**{phrase(chance, 2)}** [[Maren Okoro]] {phrase(chance, 96)}" for _ in range(200)
    )

    with sample_window() as window:
        campaign = window.campaign
        perform(
            campaign,
            "record.create",
            {"kind": "note", "name": "Long", "values": {"text": text}},
            then=lambda done: campaign.opening.emit(done.place),
        )
        detail = window.campaign_view.page.detail
        detail.set_editing(True)
        editor = detail.writing.editor
        editor.find("Maren")
        window.flush_events()

        ours, bare = _keys(editor, window, itertools.cycle("some more words "), editor.viewport())
        saves = []
        for _ in range(9):
            QTest.keyClick(editor, "x")
            saves.append(timed(lambda: (campaign.flush(), window.flush_events())))
        reading = timed(lambda: (detail.set_editing(False), window.flush_events()))

    report(
        "A key in a note of 20,000 words, until repainted, 95th percentile",
        ours,
        "16 ms",
        "repainting the text",
        bare,
    )
    print(f"    {median(saves):8.1f} ms   to store it when the typing pauses")
    print(f"    {reading:8.1f} ms   to show it rendered")
