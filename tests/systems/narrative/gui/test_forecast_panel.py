"""The forecast beside a fight that is being prepared."""

import pytest

from gmtool.systems.narrative.rules.combat.forecast.results import Danger
from gmtool.systems.narrative.text.forecasts import sizes_line
from tests.support.bouts import SWORD


@pytest.fixture
def tracker(gm, sample):
    gm.launch().press("Ctrl+3", "Enter")
    return gm.page.tracker


def settled(gm):
    forecasting = gm.page.tracker.side.forecasting
    gm.wait_until(lambda: not forecasting.is_busy)
    return forecasting.forecast


def test_it_follows_the_roster_and_gives_way_to_the_log_at_the_start(gm, tracker, sample):
    assert settled(gm).runs == 2000 and tracker.forecast.summary.verdict.text().startswith("Fair.")

    gm.press("A")
    gm.type("9 wreckers")
    gm.press("Enter")
    forecasting = tracker.side.forecasting
    gm.wait_until(lambda: forecasting.forecast and forecasting.forecast.party_wins < 0.5)

    gm.press("Esc", "N")
    assert tracker.log.isVisible() and not tracker.forecast.isVisible()


def test_tuning_changes_nothing_until_a_suggestion_is_used(gm, table):
    table.create("character", "Ada", soak=2, wound_threshold=12, weapons=[SWORD])
    table.create("adversary", "Rats", tier="minion", wound_threshold=3, weapons=[SWORD])
    table.do(
        "encounter.new", name="Cellar", adversaries=[{"adversary": "Rats", "count": 9}], party=True
    )
    gm.launch().press("Ctrl+3", "Enter")
    tracker = gm.page.tracker
    gm.press("L")
    gm.click("Deadly")
    settled(gm)
    assert table.fight("Cellar").find("Rats").size == 9

    best = tracker.side.forecasting.suggestions[0]
    gm.click(f"Use {sizes_line(tracker.fight, best)}")
    assert {key: table.fight("Cellar").find(key).size for key in best.sizes} == best.sizes
    assert abs(settled(gm).party_wins - 0.5) < 0.12


def test_leaving_the_page_stops_it(gm, tracker):
    gm.press("Ctrl+1")

    assert not tracker.side.forecasting.is_busy


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_forecast_whose_process_dies_says_so_and_the_next_one_works(
    gm, tracker, sample, has_begun
):
    forecasting, before = tracker.side.forecasting, sample.fight("Toll").encounter
    gm.wait_until(lambda: forecasting.worker.process is not None)
    if has_begun:
        settled(gm)
        forecasting.tune(Danger.DEADLY)
        gm.wait_until(lambda: forecasting.worker._is_wanted)

    forecasting.worker.process.kill()
    settled(gm)

    assert "stopped unexpectedly" in tracker.forecast.summary.verdict.text()
    assert sample.fight("Toll").encounter == before
    gm.press("A")
    gm.type("9 wreckers")
    gm.press("Enter")
    gm.wait_until(lambda: forecasting.forecast and forecasting.forecast.party_wins < 0.5)
