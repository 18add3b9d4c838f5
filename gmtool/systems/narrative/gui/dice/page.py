"""The dice pool builder, with odds that follow every change."""

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.widgets.labels import caption, hint
from gmtool.gui.widgets.layouts import Panel, column, holder, row
from gmtool.gui.widgets.odds import Histogram, Statistic, Statistics
from gmtool.gui.widgets.rolls import LogPanel
from gmtool.systems.narrative.gui.dice.builder import Builder
from gmtool.systems.narrative.gui.dice.saved import SavedPools
from gmtool.systems.narrative.gui.dice.tray import Tray
from gmtool.systems.narrative.gui.rolling import LoggedRollPanel
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Die
from gmtool.systems.narrative.rules.dice.notation import write_pool
from gmtool.systems.narrative.rules.dice.pools import Pool, named_difficulty
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.text.dice import chances, force_chances
from gmtool.workspace.touched import Touched


class OddsPanel(Panel):
    """Shows a pool's exact odds, with histograms of net successes and advantages."""

    def __init__(self) -> None:
        colours = theme.current()
        self.figures, self.force = Statistics(), Statistics()
        self.successes = Histogram(tr("Net successes"), colours.good, 72)
        self.advantages = Histogram(tr("Net advantages"), colours.calm, 72)

        charts = (
            column(histogram, hint(histogram.accessibleName()), spacing=0)
            for histogram in (self.successes, self.advantages)
        )
        super().__init__(
            caption(tr("Exact odds")),
            self.figures,
            self.force,
            row(*((chart, 1) for chart in charts), spacing=theme.MARGIN),
        )

    def show_pool(self, pool: Pool) -> None:
        summary = odds.summary(pool)
        self.figures.show_figures(list(map(Statistic.of, chances(summary))))
        self.force.show_figures(list(map(Statistic.of, force_chances(pool))))
        self.force.setVisible(pool.force > 0)
        self.successes.show_chances(summary.successes if pool.size else {})
        self.advantages.show_chances(summary.advantages if pool.size else {})


class DicePage(Page):
    """The narrative Dice page: build a pool, see its odds, roll it and save it."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign)
        self.tray = Tray()
        self.builder = Builder(campaign)
        self.saved = SavedPools(campaign, lambda: self.tray.pool)
        self.odds = OddsPanel()
        self.result = LoggedRollPanel(campaign)
        self.log = LogPanel(campaign, tr("Rolls are listed here."))

        left = column(self.tray, self.builder, (self.saved, 1), spacing=theme.GAP)
        right = holder(column(self.odds, self.result, (self.log, 1), spacing=theme.GAP))
        right.setFixedWidth(theme.SIDE_COLUMN_WIDTH)
        self.lay_out(self.header(tr("Dice")), (row((left, 1), right, spacing=theme.PAD), 1))
        self.tray.dice[Die.FORCE].setVisible(is_star_wars(campaign.record.rule_set))

        tray = self.tray
        tray.changed.connect(self._follow_pool)
        tray.field.returnPressed.connect(self._roll_typed)
        self.builder.skill_set.connect(
            lambda skill: tray.set_pool(tray.pool.with_skill(Pool(*skill)))
        )
        self.builder.difficulty_set.connect(
            lambda dice: tray.set_pool(tray.pool.against(Pool(*dice)))
        )
        self.saved.chosen.connect(self.load)
        self.result.released.connect(self.setFocus)

        last = campaign.recall("pool", "2g2p")
        self._follow_pool()
        self.load("", last)

    def follow(self, touched: Touched) -> None:
        if touched:
            self.builder.refresh()
        self.saved.refresh()
        self.log.show_place(Place("dice"))

    def refresh(self) -> None:
        self.builder.refresh()
        self.saved.refresh()
        self.log.show_place(Place("dice"))

    def open(self, place: Place) -> None:
        """Loads the pool that another page may have left, and clears the last result."""
        self.load("", self.campaign.recall("pool", ""))
        self.result.clear()

    def load(self, title: str, dice: str) -> None:
        self.tray.field.setText(dice)
        self.tray.read_field()
        self.result.title = title

    def _follow_pool(self) -> None:
        pool = self.tray.pool
        self.odds.show_pool(pool)
        self.builder.difficulty.set_value(named_difficulty(pool))
        self.result.pool, self.result.title = pool, ""
        self.result.roll_button.setEnabled(pool.size > 0)
        self.campaign.remember("pool", write_pool(pool))

    def _roll_typed(self) -> None:
        if self.tray.read_field():
            self.result.roll_button.click()
