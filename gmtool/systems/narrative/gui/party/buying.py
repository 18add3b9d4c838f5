"""The sections in which XP is spent: they weigh each purchase at a chosen difficulty."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLayout, QMenu

from gmtool.core.translation import tr
from gmtool.gui.session import Session
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.gui.party.advice_text import headline
from gmtool.systems.narrative.gui.party.deals import Deal
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.rules.advice import Advice, advice
from gmtool.systems.narrative.rules.catalogue import known_skills
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.ledger import Line
from gmtool.systems.narrative.rules.pools import Difficulty
from gmtool.systems.narrative.rules.purchases import Quote
from gmtool.systems.narrative.rules.sheets import Sheet


class Buying(Section):
    def __init__(self, session: Session, sheet: Sheet, notice: Notice) -> None:
        super().__init__(session, sheet, notice)
        self.skills = known_skills(session.view(), sheet)
        levels = ((one.value, str(one.label)) for one in Difficulty)
        self.difficulty = Choice(
            tr("Difficulty"), levels, session.recall("advice", Difficulty.AVERAGE.value)
        )
        self.difficulty.setMinimumWidth(130)
        self.difficulty.chosen.connect(self._choose_difficulty)

    def odds_row(self) -> QLayout:
        return row(label(tr("Odds at"), role="muted"), self.difficulty)

    def advice_on(self, line: Line) -> Advice:
        return advice(self.sheet, line, Difficulty(str(self.difficulty.value())), self.skills)

    def deal(self, title: str, quote: Quote, buy: Callable[[], object], **more: Any) -> Deal:
        objections = " ".join(map(str, quote.objections))
        values: dict[str, Any] = {"aside": objections, "tip": objections} | more
        return Deal(
            title,
            price=tr("{xp} XP", xp=quote.line.xp),
            cost=quote.line.xp,
            buy=buy,
            is_open=not quote.objections,
            advise=partial(self.advice_on, quote.line),
            **values,
        )

    def buy_talent(
        self, quote_for: Callable[[Characteristic | None], Quote], beside: QPoint, **args: Any
    ) -> None:
        """One that raises a characteristic first asks which, with the advice for each."""
        talent = quote_for(None).line.talent
        if talent is None or not talent.effects.raises_characteristic:
            self.do("xp.buy", kind="talent", **args)
            return

        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for one in Characteristic:
            value = self.sheet.characteristics.of(one)
            gain = headline(self.advice_on(quote_for(one).line))
            text = f"{one.label} {value} → {value + 1}\t{gain}"
            add_item(
                menu,
                text,
                partial(self.do, "xp.buy", kind="talent", characteristic=one.value, **args),
            )
        menu.popup(beside)

    def _choose_difficulty(self, level: str) -> None:
        self.session.remember("advice", level)
        self.refresh()
