"""A character's XP ledger, latest first."""

from functools import partial

from PySide6.QtCore import Qt

from gmtool.core.messages import series
from gmtool.core.translation import signed, tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import column, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.odds import Statistic, Statistics
from gmtool.systems.narrative.gui.party.purchase_list import Offer, PurchaseList
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.characters.statement import Movement, statement


class LedgerSection(Section):
    """The Ledger tab: a character's XP awards and purchases, each of which can be taken back."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        self.totals, self.list = Statistics(), PurchaseList(tr("Ledger"))
        tip = hint(tr("− or Del refunds a purchase, or takes back an award."))
        tip.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column(row(self.totals, (tip, 1)), (self.list, 1)))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        xp = self.sheet.xp
        totals = (
            (xp.earned, tr("XP earned")),
            (xp.spent, tr("XP spent")),
            (xp.available, tr("XP available")),
        )
        self.totals.show_figures([Statistic(str(value), name) for value, name in totals])
        self.list.show_offers(list(map(self._offer, reversed(statement(self.sheet)))))

    def _offer(self, movement: Movement) -> Offer:
        line = movement.line
        at_creation = tr("at creation") if line and line.at_creation else None
        day = movement.day.isoformat() if movement.day else None
        return Offer(
            str(movement.label),
            price=signed(movement.change),
            refund=partial(self.refund, line) if line else None,
            aside=str(series((day, at_creation, tr("leaves {xp}", xp=movement.balance)), " · ")),
            tip=str(movement.label),
        )
