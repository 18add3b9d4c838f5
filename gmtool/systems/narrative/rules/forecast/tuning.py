"""The numbers of minions that bring a fight nearest to a chosen danger."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.forecast.results import AIMS, Danger, Forecast
from gmtool.systems.narrative.rules.forecast.runs import Forecaster
from gmtool.systems.narrative.rules.groups import resized
from gmtool.systems.narrative.rules.sides import Side

LARGEST_SUGGESTED = 12

_RUNS_TO_SEARCH, _RUNS_TO_REPORT = 200, 1000
_SUGGESTIONS = 3


class Suggestion(NamedTuple):
    sizes: dict[str, int]
    """By the id of each of the opposition's groups."""

    forecast: Forecast


def foe_groups(fight: Fight) -> list[Fighter]:
    return [one for one in fight.on(Side.FOES) if one.profile.is_minion]


def tune(
    fight: Fight,
    danger: Danger,
    seed: int | None = None,
    progress: Progress = unwatched,
) -> list[Suggestion]:
    """The nearest first. The groups keep their proportions, as far as whole minions allow."""
    ladder, aim = _ladder(foe_groups(fight)), AIMS[danger]
    if not ladder[0]:
        raise Refused(msg("Tuning changes the size of minion groups, and the opposition has none."))

    def tried(rung: int, runs: int) -> Suggestion:
        return Suggestion(
            ladder[rung], Forecaster(resized(fight, ladder[rung]), seed, progress).forecast(runs)
        )

    # More minions never make a fight easier, so the wins only fall along the ladder.
    turning = bisect(
        range(len(ladder)), -aim, key=lambda rung: -tried(rung, _RUNS_TO_SEARCH).forecast.party_wins
    )
    first = max(0, min(turning - 2, len(ladder) - _SUGGESTIONS))
    found = [tried(rung, _RUNS_TO_REPORT) for rung in range(first, first + _SUGGESTIONS)]
    return sorted(found, key=lambda one: abs(one.forecast.party_wins - aim))


def _ladder(groups: Sequence[Fighter]) -> list[dict[str, int]]:
    """From one minion in each group upwards, by one minion at a time."""
    most = max([LARGEST_SUGGESTED, *(one.size for one in groups)])
    sizes = {one.id: 1 for one in groups}

    ladder = [dict(sizes)]
    while growing := [one for one in groups if sizes[one.id] < most]:
        sizes[min(growing, key=lambda one: (sizes[one.id] + 1) / one.size).id] += 1
        ladder.append(dict(sizes))
    return ladder
