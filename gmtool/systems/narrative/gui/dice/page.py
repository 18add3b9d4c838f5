"""The dice pool builder, with odds that follow every change."""

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.page import Page
from gmtool.gui.session import Session
from gmtool.gui.widgets.labels import caption, hint
from gmtool.gui.widgets.layouts import Panel, column, holder, row
from gmtool.gui.widgets.odds import Figure, Figures, Histogram
from gmtool.gui.widgets.rolls import LogPanel
from gmtool.systems.narrative.dice_text import chances, force_chances
from gmtool.systems.narrative.gui.dice.builder import Builder
from gmtool.systems.narrative.gui.dice.saved import SavedPools
from gmtool.systems.narrative.gui.dice.tray import Tray
from gmtool.systems.narrative.gui.rolling import LoggedRollPanel
from gmtool.systems.narrative.rules import odds
from gmtool.systems.narrative.rules.dice import Die
from gmtool.systems.narrative.rules.notation import write_pool
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.pools import Pool, named_difficulty


class OddsPanel(Panel):
    def __init__(self) -> None:
        colours = theme.current()
        self.figures, self.force = Figures(), Figures()
        self.successes = Histogram(tr("Net successes"), colours.good, 72)
        self.advantages = Histogram(tr("Net advantages"), colours.calm, 72)

        charts = (
            column(one, hint(one.accessibleName()), spacing=0)
            for one in (self.successes, self.advantages)
        )
        super().__init__(
            caption(tr("Exact odds")),
            self.figures,
            self.force,
            row(*((one, 1) for one in charts), spacing=theme.MARGIN),
        )

    def show_pool(self, pool: Pool) -> None:
        summary = odds.summary(pool)
        self.figures.show_figures(list(map(Figure.of, chances(summary))))
        self.force.show_figures(list(map(Figure.of, force_chances(pool))))
        self.force.setVisible(pool.force > 0)
        self.successes.show_chances(summary.successes if pool.size else {})
        self.advantages.show_chances(summary.advantages if pool.size else {})


class DicePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tray = Tray()
        self.builder = Builder(session)
        self.saved = SavedPools(session, lambda: self.tray.pool)
        self.odds = OddsPanel()
        self.result = LoggedRollPanel(session)
        self.log = LogPanel(session, tr("Rolls are listed here."))

        left = column(self.tray, self.builder, (self.saved, 1), spacing=theme.GAP)
        right = holder(column(self.odds, self.result, (self.log, 1), spacing=theme.GAP))
        right.setFixedWidth(theme.SIDE_COLUMN_WIDTH)
        self.lay_out(self.header(tr("Dice")), (row((left, 1), right, spacing=theme.PAD), 1))
        self.tray.dice[Die.FORCE].setVisible(is_star_wars(session.view().campaign.rule_set))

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

        last = session.recall("pool", "2g2p")
        self._follow_pool()
        self.load("", last)

    def refresh(self) -> None:
        self.builder.refresh()
        self.saved.refresh()
        self.log.show_place(Place("dice"))

    def open(self, place: Place) -> None:
        """Another page may have left a pool here. After an undo, the last result is gone."""
        self.load("", self.session.recall("pool", ""))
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
        self.session.remember("pool", write_pool(pool))

    def _roll_typed(self) -> None:
        if self.tray.read_field():
            self.result.roll_button.click()
