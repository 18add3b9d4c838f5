"""The whole forecast of a fight, as a series of updates with the quickest first."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtool.core.imports import Progress
from gmtool.systems.narrative.rules.combat.forecast.matchups import Matchup, matchups
from gmtool.systems.narrative.rules.combat.forecast.results import Danger, Forecast
from gmtool.systems.narrative.rules.combat.forecast.runs import USUAL_RUNS, Forecaster
from gmtool.systems.narrative.rules.combat.forecast.tuning import Suggestion, tune
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.sides import Side

_SEED = 1
"""The same fight always gets the same figures, so that only a change changes them."""


class Update(NamedTuple):
    """The parts of a forecast that have just been worked out."""

    forecast: Forecast | None = None
    tables: list[list[list[Matchup]]] | None = None
    suggestions: list[Suggestion] | None = None


def updates(
    fight: ResolvedEncounter, danger: Danger | None, progress: Progress, *, forecasts: bool
) -> Iterator[Update]:
    """With a `danger`, it ends with the changes that would bring the fight to it."""
    if forecasts:
        forecaster = Forecaster(fight, _SEED, progress)
        for place, forecast in enumerate(forecaster.forecasts(USUAL_RUNS)):
            yield Update(forecast)
            if place == 0:
                yield Update(tables=[matchups(forecaster, side) for side in Side])

    if danger:
        yield Update(suggestions=tune(fight, danger, _SEED, progress))


def no_updates(progress: Progress) -> Iterator[Update]:
    """Does nothing, but makes a worker process load the rules ahead of its first forecast."""
    return iter(())
