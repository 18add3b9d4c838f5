"""The full joint odds of a big pool, and the odds as the dice page shows them."""

from statistics import median

from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.notation import read_pool
from tests.benchmarks.timing import in_turn, percentile_95, report, timed
from tests.benchmarks.window import sample_window
from tests.support import oracle

POOL = read_pool("3g5y4b4p4r4k")


def joint():
    ours, theirs = in_turn(
        lambda: timed(lambda: odds.joint(POOL)), lambda: timed(lambda: oracle.packed_sum(POOL)), 9
    )
    report(
        "Joint odds of 3g5y4b4p4r4k, median of 9",
        median(ours),
        "12× faster",
        "icepool, outcomes packed into integers",
        median(theirs),
    )


def on_screen():
    with sample_window() as window:
        window.campaign_view.show_page("dice")
        page = window.campaign_view.page
        pools = iter([POOL, POOL._replace(boost=3, ability=4)] * 50)

        def change():
            page.tray.set_pool(next(pools))
            window.flush_events()

        def repaint():
            page.tray.update()
            page.odds.update()
            window.flush_events()

        window.flush_events()
        ours, bare = in_turn(lambda: timed(change), lambda: timed(repaint), 100)

    what = "A 24-die pool changed to its odds repainted, 95th percentile of 100"
    report(
        what,
        percentile_95(ours),
        "16 ms",
        "repainting the same panels unchanged",
        percentile_95(bare),
    )
