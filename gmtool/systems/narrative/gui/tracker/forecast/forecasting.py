"""Keeps a forecast of the open fight up to date, off the window's thread."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.imports import Progress
from gmtool.core.messages import Message
from gmtool.core.refusals import Refused
from gmtool.gui.jobs import Job
from gmtool.systems.narrative.rules.combat.forecast.matchups import Matchup, matchups
from gmtool.systems.narrative.rules.combat.forecast.results import Danger, Forecast
from gmtool.systems.narrative.rules.combat.forecast.runs import USUAL_RUNS, Forecaster
from gmtool.systems.narrative.rules.combat.forecast.tuning import Suggestion, tune
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.sides import Side

MOST_UNASKED = 24
"""With more combatants than these, the forecast waits to be asked for."""

_SEED = 1
"""The same fight always gets the same figures, so that only a change changes them."""


class Forecasting(QObject):
    changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.fight: ResolvedEncounter | None = None
        self.forecast: Forecast | None = None
        self.tables: list[list[list[Matchup]]] = []
        self.suggestions: list[Suggestion] = []
        self.problem: Message | None = None

        self._run: Job | None = None

    @property
    def is_busy(self) -> bool:
        return self._run is not None

    def follow(self, fight: ResolvedEncounter) -> None:
        if fight != self.fight:
            self.fight, self.forecast, self.tables, self.suggestions = fight, None, [], []
            self._begin(None)

    def tune(self, danger: Danger) -> None:
        self.suggestions = []
        self._begin(danger)

    def stop(self) -> None:
        """What was cut short is done again when it is next wanted."""
        if self._run:
            self._end()
            self.fight = None

    def _begin(self, danger: Danger | None) -> None:
        fight, is_whole = self.fight, self.forecast is not None and self.forecast.runs == USUAL_RUNS
        self.stop()
        self.fight, self.problem = fight, None
        assert fight is not None
        run = self._run = _Run(self, fight, danger, forecasts=not is_whole)
        run.forecast_found.connect(self._take_forecast)
        run.tables_found.connect(self._take_tables)
        run.succeeded.connect(self._take_suggestions)
        run.refused.connect(self._take_refusal)
        run.begin()
        self.changed.emit()

    def _is_current(self) -> bool:
        """News of an earlier fight may still be on its way."""
        return self._run is not None and self.sender() is self._run

    def _take_forecast(self, forecast: Forecast) -> None:
        if self._is_current():
            self.forecast = forecast
            self.changed.emit()

    def _take_tables(self, tables: list[list[list[Matchup]]]) -> None:
        if self._is_current():
            self.tables = tables
            self.changed.emit()

    def _take_suggestions(self, suggestions: list[Suggestion]) -> None:
        if self._is_current():
            self.suggestions = suggestions
            self._end()
            self.changed.emit()

    def _take_refusal(self, refusal: Refused) -> None:
        if self._is_current():
            self.problem = refusal.message
            self._end()
            self.changed.emit()

    def _end(self) -> None:
        if self._run:
            self._run.cancel()
            self._run.deleteLater()
            self._run = None


class _Run(Job):
    forecast_found = Signal(object)
    tables_found = Signal(object)

    def __init__(
        self, parent: QObject, fight: ResolvedEncounter, danger: Danger | None, *, forecasts: bool
    ) -> None:
        super().__init__(parent, self._work_out)
        self._fight, self._danger, self._forecasts = fight, danger, forecasts

    def _work_out(self, progress: Progress) -> list[Suggestion]:
        if self._forecasts:
            forecaster = Forecaster(self._fight, _SEED, progress)
            for place, found in enumerate(forecaster.forecasts(USUAL_RUNS)):
                self.forecast_found.emit(found)
                if place == 0:
                    self.tables_found.emit([matchups(forecaster, side) for side in Side])

        return tune(self._fight, self._danger, _SEED, progress) if self._danger else []
