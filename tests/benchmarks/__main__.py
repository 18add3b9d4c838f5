"""Runs the usual benchmarks, `all` of them, or those of the modules named."""

import os
import platform
import sys

from gmtool.__main__ import collect_garbage_less_often
from tests.benchmarks import (
    art,
    cards,
    carnevale,
    dungeon,
    history,
    importing,
    library,
    limits,
    odds,
    phones,
    prep,
    scale,
    spells,
    talents,
    tracker,
)

BENCHMARKS = (
    odds.joint,
    odds.on_screen,
    importing.swa,
    importing.other_tools,
    tracker.key_to_paint,
    talents.key_to_paint,
    spells.tick_to_paint,
    library.data_set,
    library.keystrokes,
    cards.whole_command,
    cards.preview,
    cards.box_drag,
    art.large_feed,
    history.storing,
    history.storing_in_the_window,
    carnevale.attack_odds,
    carnevale.largest_attack_odds,
    carnevale.tracker_step,
    carnevale.catalogues,
    prep.forecast,
    prep.search,
    prep.long_note,
    scale.start_up,
    dungeon.move_to_paint,
)
SLOW = (
    talents.forecast,
    art.photos,
    history.growth,
    phones.eight_pages,
    scale.tenfold,
    limits.refusals,
    dungeon.fighting_on,
    dungeon.thousand_games,
    dungeon.every_party_finishes,
    dungeon.random_play,
    dungeon.what_is_taken,
    dungeon.deeper_dungeons,
)

collect_garbage_less_often()
print(platform.system(), platform.machine(), f"{os.cpu_count()} cores", platform.python_version())
for benchmark in (*BENCHMARKS, *SLOW) if sys.argv[1:] else BENCHMARKS:
    if not sys.argv[1:] or {"all", benchmark.__module__.rpartition(".")[2]} & set(sys.argv[1:]):
        benchmark()
