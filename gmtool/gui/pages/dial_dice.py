"""The dice page of a game whose pool is a single number."""

import re

from gmtool.core.messages import msg
from gmtool.core.records import Place
from gmtool.core.refusals import Refused
from gmtool.core.roller import RecordingRoller, TypedRoller
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.widgets.labels import caption, label
from gmtool.gui.widgets.layouts import Panel, column, row
from gmtool.gui.widgets.odds import Statistic, Statistics
from gmtool.gui.widgets.rolls import LogPanel, ResultPanel
from gmtool.gui.widgets.segments import Segments
from gmtool.workspace import shared_actions


class DialDicePage(Page):
    """A Dice page on which one number picks the pool, with its odds, the result and the log."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign)
        dial = campaign.system.dice.dial
        assert dial is not None

        self.dial = Segments(tr(dial.label), ((value, str(value)) for value in dial.values))
        last = campaign.recall("dial", dial.usual)
        self.dial.set_value(last if last in dial.values else dial.usual)
        self.dial.chosen.connect(self._choose)

        self._pool = label(role="muted")
        self.figures = Statistics()
        self.result = ResultPanel(campaign, tr(dial.typing_hint))
        self.result.rolling.connect(self._roll)
        self.result.typed.connect(self._take)
        self.log = LogPanel(campaign, tr("Rolls are listed here."))
        self.setFocusProxy(self.result.roll_button)

        left = column(
            Panel(caption(tr(dial.label)), self.dial, self._pool),
            Panel(caption(tr("Exact odds")), self.figures),
            (self.result, 1),
            spacing=theme.PAD,
        )
        self.result.items.addStretch(1)
        self.log.setFixedWidth(theme.SIDE_COLUMN_WIDTH)
        self.lay_out(self.header(tr("Dice")), (row((left, 1), self.log, spacing=theme.PAD), 1))

    def refresh(self) -> None:
        odds = self.campaign.system.dice.odds(str(self.dial.value()))
        self._pool.setText(str(odds.pool))
        self.figures.show_figures([Statistic.of(chance) for chance in odds.chances])
        self.log.show_place(Place("dice"))

    def _choose(self, value: int) -> None:
        self.campaign.remember("dial", value)
        self.result.clear()
        self.refresh()

    def _roll(self) -> None:
        roller = RecordingRoller(self.campaign.roller)
        self.campaign.system.dice.roll(str(self.dial.value()), roller)
        self._log(roller.results)

    def _take(self, text: str) -> None:
        if not re.fullmatch(r"[\s,;]*(\d{1,4}([\s,;]+|$))*", text):
            self.result.refuse(Refused(msg("Type only the numbers that the dice show.")))
        else:
            self._log([int(number) for number in re.findall(r"\d+", text)])

    def _log(self, faces: list[int]) -> None:
        pool = str(self.dial.value())

        def show(done: object) -> None:
            rolled = self.campaign.system.dice.roll(pool, TypedRoller(faces))
            self.result.show_roll(rolled.faces, rolled.verdict, good=bool(rolled.data["success"]))

        call = shared_actions.roll(pool=pool, faces=faces)
        self.campaign.perform(call, notice=self.result.notice, then=show)
