"""The forecast in brief, under the roster of a fight that is being prepared."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmtool.core.translation import decimal, tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, column, holder, row
from gmtool.gui.widgets.odds import Histogram, Statistic, Statistics
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.tracker.forecast.forecasting import Forecasting
from gmtool.systems.narrative.rules.combat.forecast.results import Danger
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.text import forecasts

_LEAST_ROOM_FOR_METHOD = 110


class ForecastFigures(QWidget):
    """Shows a forecast's chance of winning, its histogram of rounds, and its verdict."""

    def __init__(self, forecasting: Forecasting, *tools: QWidget) -> None:
        super().__init__()
        self._forecasting = forecasting
        self.figures, self.verdict = Statistics(), RichLabel(glyph)
        self.rounds = Histogram(str(terms("word")["rounds"]), theme.current().calm, 46)
        self.rounds.setMaximumHeight(64)
        self.setLayout(
            column(row(self.figures, (self.rounds, 1), *tools), self.verdict, spacing=theme.TIGHT)
        )

    def refresh(self) -> None:
        source, colours = self._forecasting, theme.current()
        found = source.forecast
        if found is None:
            self.figures.show_figures([Statistic("…" if source.is_busy else "–", tr("party wins"))])
            self.rounds.show_chances({})
            self.verdict.say(source.problem)
            return

        runs = tr(
            "From {runs} fights. The true chance is within the margin, 19 times in 20.",
            runs=found.runs,
        )
        self.figures.show_figures(
            [
                Statistic(forecasts.share(found.party_wins), str(forecasts.margin(found)), runs),
                Statistic(decimal(found.rounds), tr("rounds")),
            ]
        )
        self.rounds.show_chances(
            {length: Fraction(count, found.runs) for length, count in found.lengths.items()}
        )
        colour = {
            Danger.EASY: colours.good,
            Danger.FAIR: colours.good,
            Danger.HARD: colours.accent_text,
        }.get(found.danger, colours.danger)
        self.verdict.say(
            source.problem or forecasts.verdict(found),
            *forecasts.soak_warnings(source.tables),
            bold_colour=colour,
        )


def method_label(forecasting: Forecasting) -> RichLabel:
    """Makes the label that says how the forecast plays the fight, and what it leaves out."""
    method = RichLabel(glyph, Type.SMALL, muted=True)
    method.say(*forecasts.method(forecasting.fight))
    forecasting.begun.connect(lambda: method.say(*forecasts.method(forecasting.fight)))
    return method


class ForecastStrip(Panel):
    """The forecast's summary, and its method too if the roster leaves room for that."""

    def __init__(self, forecasting: Forecasting, show_more: Callable[[], object]) -> None:
        self.summary = ForecastFigures(
            forecasting, Button(tr("Forecast"), show_more, shown_key="L")
        )
        self.method = Scroller(holder(column(method_label(forecasting), STRETCH)))
        self.method.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        super().__init__(self.summary, (self.method, 99), STRETCH, spacing=theme.TIGHT)
        forecasting.changed.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_the_method()

    def _follow(self) -> None:
        self.summary.refresh()
        self._fit_the_method()

    def _fit_the_method(self) -> None:
        needed = max(self.summary.heightForWidth(self.summary.width()), self.summary.height())
        self.method.setVisible(self.height() - needed >= _LEAST_ROOM_FOR_METHOD)
