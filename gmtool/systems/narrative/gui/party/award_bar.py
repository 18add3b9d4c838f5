"""The bar that awards XP."""

import re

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
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.workspace.workspace import Done

_AWARD = re.compile(
    r"\s*([+-]?\d{1,9}(?:[.,]\d{3})*)(?![.,]?\d)\s*(?:(?:xp|pe|px)\b)?[\s,:.–-]*(.*)", re.IGNORECASE
)


class AwardBar(Panel):
    """A field for an amount of XP and a reason, to award to one character or everyone present."""

    closed = Signal()

    def __init__(self, campaign: OpenCampaign) -> None:
        self._campaign = campaign
        self.who: Choice[str | None] = Choice(tr("To whom"))
        self.who.setMinimumWidth(200)
        self.field = LineField(
            tr("XP and reason"),
            placeholder=tr("The XP and a reason, such as: 15 Reached the lighthouse"),
        )
        self.notice = Notice()
        award = Button(tr("Award"), self._award, shown_key="Enter", primary=True)
        line = row((self.field, 1), self.who, award, small_button("×", tr("Dismiss"), self._close))
        super().__init__(line, self.notice, margin=theme.GAP)
        self.field.returnPressed.connect(self._award)
        self.hide()

    def start(self) -> None:
        characters = ((entry.id, entry.name) for entry in self._campaign.view().entries(Character))
        self.who.offer([(None, tr("Everyone present")), *characters])
        self.notice.dismiss()
        self.show()
        self.field.selectAll()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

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
            self.notice.tell(msg("Start with the number of XP."), problem=True)
            return

        who = self.who.value()
        call = xp.award(
            amount=int(re.sub("[.,]", "", typed[1])),
            reason=typed[2],
            characters=[who] if who else [],
        )
        self._campaign.perform(call, notice=self.notice, then=finish)
