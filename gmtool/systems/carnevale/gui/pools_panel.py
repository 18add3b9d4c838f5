"""Shows a roll before it is thrown: its pools, the effect of spending Will, and the exact odds."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmtool.core.dice import percent
from gmtool.core.messages import msg
from gmtool.core.translation import decimal, tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import bind, small_button
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import column, row
from gmtool.gui.widgets.menu_items import with_key
from gmtool.gui.widgets.odds import Histogram, Statistic, Statistics
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.rules.pending_rolls import PendingRoll
from gmtool.systems.carnevale.rules.pools import MOST_WILL, Pool
from gmtool.systems.carnevale.rules.rolls import Forecast, Roll


class PoolRow(QWidget):
    """One side's pool, with a button for each amount of Will that shows the odds it would give."""

    willed = Signal(object)
    stepped = Signal(str, int)

    def __init__(self, name: str, key: str, *, can_step: bool) -> None:
        super().__init__()
        self.words = RichLabel(glyph, Type.SMALL)
        self.will = Segments(name, ((amount, "") for amount in range(MOST_WILL + 1)))
        self.will.setToolTip(with_key(name, key).replace("\t", "  "))
        self.will.chosen.connect(self.willed)
        for button in self.will.buttons.values():
            button.setFont(Type.SMALL.font)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        bind(self.will, key, partial(self.will.step, 1), name=name)

        self.steppers = [
            small_button("−", tr("One fewer"), partial(self.stepped.emit, "extra", -1)),
            small_button("+", tr("One more"), partial(self.stepped.emit, "extra", 1)),
            small_button(
                "↻",
                tr("One more re-roll, and after four none again"),
                partial(self.stepped.emit, "rerolls", 1),
            ),
        ]
        self.setLayout(
            column(row((self.words, 1), *self.steppers, spacing=0), self.will, spacing=2)
        )
        for button in self.steppers:
            button.setVisible(can_step)

    def show_pool(self, pool: Pool, forecasts: Sequence[Forecast]) -> None:
        self.words.say(msg("**{name}**: {what}", name=pool.title, what=pool.explained()))
        self.will.set_value(pool.will)
        for amount, button in self.will.buttons.items():
            spent = tr("{will} Will", will=amount) if amount else tr("No Will")
            gist = pool.with_will(amount).obstacle() or _gist(forecasts[amount])
            button.setText(f"{spent}\n{gist}")
            button.setAccessibleName(f"{spent}: {gist}")


class PoolsPanel(QWidget):
    """Shows the pools of a roll: the roller's, and the defender's if there is one."""

    changed = Signal(str, int)
    """Carries the name of an argument of the roll, and its new value."""
    stepped = Signal(str, int)
    """Carries the name of an argument of the roll, and the amount to add to it."""

    def __init__(self, *, can_step: bool) -> None:
        super().__init__()
        self._roll: Roll | None = None
        self.first = PoolRow(tr("Will for the roll"), "Q", can_step=can_step)
        self.second = PoolRow(tr("Will for the defence"), "E", can_step=can_step)
        self.setLayout(column(self.first, self.second, spacing=theme.SNUG))

        for pool_row, prefix in ((self.first, ""), (self.second, "defence_")):
            pool_row.willed.connect(partial(self.changed.emit, f"{prefix}will"))
            pool_row.stepped.connect(
                lambda key, by, prefix=prefix: self.stepped.emit(prefix + key, by)
            )

    def show_roll(self, roll: Roll, so_far: PendingRoll) -> None:
        """Shows a roll's pools.

        Will is spent before rolling, so a pool that was rolled is disabled.
        """
        known = so_far.knowing(roll)
        for pool_row, pool in ((self.first, roll.pool), (self.second, roll.defence)):
            pool_row.setVisible(pool is not None)
            for control in (pool_row.will, *pool_row.steppers):
                control.setEnabled(pool not in so_far.rolled)
            if pool and known != self._roll:
                basis = roll if pool in so_far.rolled else known
                rolls = (
                    basis.with_will(will, defending=pool_row is self.second)
                    for will in range(MOST_WILL + 1)
                )
                pool_row.show_pool(pool, [option.forecast() for option in rolls])
        self._roll = known


class OddsView(QWidget):
    """Shows a roll's chances, with a histogram beside them or, when `tall`, under them."""

    def __init__(self, *, tall: bool) -> None:
        super().__init__()
        self._tall = tall
        self.figures = Statistics()
        self.spread = Histogram(
            tr("Aces"), theme.current().good, 120 if tall else 44, labelled=tall
        )
        self._legend = label("", Type.SMALL, "muted")
        chart = column((self.spread, 1), self._legend, spacing=0)
        self.setLayout((column if tall else row)(self.figures, (chart, 1)))

    def show_forecast(self, forecast: Forecast) -> None:
        name = tr("Life lost") if forecast.hurts else tr("Aces")
        is_crowded = forecast.hurts and not self._tall
        figures = [
            Statistic.of(chance)
            for chance in forecast.chances
            if not (is_crowded and chance.key == "fumble")
        ]
        if self._tall or len(figures) < 3:
            figures.append(
                Statistic(
                    decimal(float(forecast.mean), 2), tr("on average"), f"{name}: {forecast.mean}"
                )
            )

        self.figures.show_figures(figures)
        self.spread.setAccessibleName(name)
        self.spread.show_chances(forecast.spread)
        self._legend.setText(name)


def _gist(forecast: Forecast) -> str:
    if not forecast.hurts:
        return tr("{chance} success", chance=percent(forecast.chance("success")))
    return tr(
        "{life} Life · {chance} kill",
        life=decimal(float(forecast.mean)),
        chance=percent(forecast.chance("kill")),
    )
