"""The bar that awards XP or money."""

import re
from enum import StrEnum

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, small_button
from gmtool.gui.widgets.fields import Choice, LineField
from gmtool.gui.widgets.layouts import Panel, row
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.actions import xp
from gmtool.systems.narrative.actions.goods import belongings
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.money import money_name, money_title
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID
from gmtool.workspace.workspace import Done

_AWARD = re.compile(
    r"\s*([+-]?\d{1,9}(?:[.,]\d{3})*)(?![.,]?\d)\s*(?:(?:xp|pe|px)\b)?[\s,:.–-]*(.*)", re.IGNORECASE
)


class Prize(StrEnum):
    """What is awarded: XP, a sum of money to each, or one to share."""

    XP = "xp"
    EACH = "each"
    SHARED = "shared"


class AwardBar(Panel):
    """A field for an amount and a reason, to award to one character or everyone present."""

    closed = Signal()

    def __init__(self, campaign: OpenCampaign) -> None:
        self._campaign = campaign
        self.who: Choice[str | None] = Choice(tr("To whom"))
        self.who.setMinimumWidth(200)
        self.prize: Choice[Prize] = Choice(tr("What"))
        self.prize.setMinimumWidth(190)
        self.prize.chosen.connect(self._ask)
        self.field = LineField(tr("Amount and reason"))
        self.notice = Notice()
        award = Button(tr("Award"), self._award, shown_key="Enter", primary=True)
        line = row(
            (self.field, 1),
            self.prize,
            self.who,
            award,
            small_button("×", tr("Dismiss"), self._close),
        )
        super().__init__(line, self.notice, margin=theme.GAP)
        self.field.returnPressed.connect(self._award)
        self.hide()

    def start(self, prize: Prize = Prize.XP) -> None:
        money = money_title(self._campaign.record)
        names = (
            tr("XP"),
            tr("{money}, to each", money=money),
            tr("{money}, to share", money=money),
        )
        self.prize.offer(zip(Prize, names, strict=True), prize)
        self.who.offer([])
        self._ask()
        self.notice.dismiss()
        self.show()
        self.field.selectAll()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _ask(self) -> None:
        """Fits the field's example and the receivers to what is awarded."""
        is_xp = self.prize.value() == Prize.XP
        self.field.setPlaceholderText(
            tr("The XP and a reason, such as: 15 Reached the lighthouse")
            if is_xp
            else tr("The sum and a reason, such as: 500 Salvage")
        )
        characters = ((entry.id, entry.name) for entry in self._campaign.view().entries(Character))
        stash = [] if is_xp else [(STASH_ID, tr("Party stash"))]
        self.who.offer([(None, tr("Everyone present")), *characters, *stash], self.who.value())

    def _close(self) -> None:
        self.hide()
        self.closed.emit()

    def _award(self) -> None:
        def finish(done: Done) -> None:
            self.field.clear()
            self._close()
            self._campaign.toast.tell(done.log[-1])

        typed = _AWARD.fullmatch(self.field.text())
        if typed is None:
            self.notice.tell(msg("Start with a number."), problem=True)
            return

        amount, reason, prize = int(re.sub("[.,]", "", typed[1])), typed[2], self.prize.value()
        who = [receiver] if (receiver := self.who.value()) else []

        # "500 credits" is money, whatever is chosen.
        unit = rf"\s*{re.escape(money_name(self._campaign.record))}\b[\s,:.–-]*(.*)"
        if named := re.match(unit, self.field.text()[typed.end(1) :], re.IGNORECASE):
            reason, prize = named[1], Prize.EACH if prize == Prize.XP else prize

        call = (
            xp.award(amount=amount, reason=reason, characters=who)
            if prize == Prize.XP
            else belongings.award(
                amount=amount, reason=reason, characters=who, split=prize == Prize.SHARED
            )
        )
        self._campaign.perform(call, notice=self.notice, then=finish)
