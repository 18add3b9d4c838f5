"""Keeps a forecast of the open fight up to date, off the window's thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.imports import Progress
from gmtool.core.messages import Message
from gmtool.core.refusals import Refused
from gmtool.gui.background import Job
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.forecast.matchups import Matchup, matchups
from gmtool.systems.narrative.rules.forecast.results import Danger, Forecast
from gmtool.systems.narrative.rules.forecast.runs import USUAL_RUNS, Forecaster
from gmtool.systems.narrative.rules.forecast.tuning import Suggestion, tune
from gmtool.systems.narrative.rules.sides import Side

MOST_UNASKED = 24
"""With more combatants than these, the forecast waits to be asked for."""

_SEED = 1
"""The same fight always gets the same figures, so that only a change changes them."""


class Forecasting(QObject):
    changed = Signal()
    _found = Signal(int, object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.fight: Fight | None = None
        self.forecast: Forecast | None = None
        self.tables: list[list[list[Matchup]]] = []
        self.suggestions: list[Suggestion] = []
        self.problem: Message | None = None

        self._job: Job | None = None
        self._round = 0
        self._found.connect(self._take)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def follow(self, fight: Fight) -> None:
        if fight != self.fight:
            self.fight, self.forecast, self.tables, self.suggestions = fight, None, [], []
            self._begin(None)

    def tune(self, danger: Danger) -> None:
        self.suggestions = []
        self._begin(danger)

    def stop(self) -> None:
        """What was cut short is done again when it is next wanted."""
        if self._job:
            self._job.cancel()
            self._job.deleteLater()
            self._job, self.fight = None, None
            self._round += 1

    def _begin(self, danger: Danger | None) -> None:
        fight, is_whole = self.fight, self.forecast is not None and self.forecast.runs == USUAL_RUNS
        self.stop()
        self.fight, self.problem = fight, None
        assert fight is not None
        tell = partial(self._found.emit, self._round)

        def work(progress: Progress) -> None:
            try:
                if not is_whole:
                    _forecast(fight, progress, tell)
                if danger:
                    tell(("suggestions", tune(fight, danger, _SEED, progress)))
            except Refused as refusal:
                tell(("problem", refusal.message))
            tell(None)

        self._job = Job(self, work)
        self._job.begin()
        self.changed.emit()

    def _take(self, round_number: int, news: tuple[str, object] | None) -> None:
        """News of an earlier fight may still be on its way. None is the last of any."""
        if round_number != self._round:
            return

        if news:
            setattr(self, *news)
        elif self._job:
            self._job.cancel()
            self._job.deleteLater()
            self._job = None
        self.changed.emit()


def _forecast(
    fight: Fight, progress: Progress, tell: Callable[[tuple[str, object]], object]
) -> None:
    forecaster = Forecaster(fight, _SEED, progress)
    for place, found in enumerate(forecaster.forecasts(USUAL_RUNS)):
        tell(("forecast", found))
        if place == 0:
            tell(("tables", [matchups(forecaster, side) for side in Side]))
