"""A character's ledgers of XP and of money, latest first."""

from functools import partial

from gmtool.core.messages import series
from gmtool.core.translation import signed, tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import STRETCH, column, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.odds import Statistic, Statistics
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.gui.party.purchase_list import Offer, PurchaseList
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.rules.characters.goods.money import (
    MoneyMovement,
    Purse,
    money_name,
    money_title,
)
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID, stash_of
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.characters.statement import Movement, statement
from gmtool.workspace.touched import Touched

_XP, _MONEY = "xp", "money"


class LedgerSection(Section):
    """The Ledger tab: a character's XP, which can be taken back, or its or the stash's money."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        self.totals, self.list = Statistics(), PurchaseList(tr("Ledger"))
        books = {_XP: tr("XP"), _MONEY: money_title(campaign.record), STASH_ID: tr("Party stash")}
        self.books = Segments(tr("Ledger"), books.items())
        self.books.set_value(_XP)
        self.books.chosen.connect(self.refresh)

        self._tip = hint(tr("− or Del refunds a purchase, or takes back an award."))
        self.setLayout(column(row(self.totals, STRETCH, self.books), (self.list, 1), self._tip))
        self.setFocusProxy(self.list)
        campaign.changed.connect(self._follow_the_stash)

    def show_holder(self, holder_id: str) -> None:
        self.books.set_value(STASH_ID if holder_id == STASH_ID else _MONEY)
        self.refresh()

    def refresh(self) -> None:
        book = self.books.value()
        self._tip.setVisible(book == _XP)
        if book != _XP:
            self._show_money(stash_of(self.campaign.view()) if book == STASH_ID else self.sheet)
            return

        xp = self.sheet.xp
        totals = (
            (xp.earned, tr("XP earned")),
            (xp.spent, tr("XP spent")),
            (xp.available, tr("XP available")),
        )
        self.totals.show_figures([Statistic(str(value), name) for value, name in totals])
        self.list.show_offers(list(map(self._offer, reversed(statement(self.sheet)))))

    def _follow_the_stash(self, touched: Touched) -> None:
        if STASH_ID in touched and self.isVisible():
            self.refresh()

    def _show_money(self, purse: Purse) -> None:
        def line(movement: MoneyMovement) -> Offer:
            day = movement.day.isoformat() if movement.day else None
            aside = series((day, tr("leaves {xp}", xp=movement.balance)), " · ")
            title = str(movement.label)
            return Offer(title, price=signed(movement.amount), aside=str(aside), tip=title)

        self.totals.show_figures([Statistic(str(purse.credits), money_name(self.campaign.record))])
        self.list.show_offers([line(movement) for movement in purse.money_statement()][::-1])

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
