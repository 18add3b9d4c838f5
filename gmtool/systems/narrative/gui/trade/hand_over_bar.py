"""The bar that hands a thing or some money to somebody else."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from gmtool.core.actions import View
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button, small_button
from gmtool.gui.widgets.fields import Choice, NumberField
from gmtool.gui.widgets.labels import Elided, label
from gmtool.gui.widgets.layouts import Panel, row
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.actions.goods import belongings
from gmtool.systems.narrative.rules.characters.characters import Attendance, Character
from gmtool.systems.narrative.rules.characters.goods.holdings import find_holding
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID, Owner
from gmtool.systems.narrative.rules.profiles.weapons import MOST_CREDITS
from gmtool.workspace.workspace import Done


def owner_choices(view: View) -> list[tuple[str, str]]:
    """The ids and names of the characters who still play, and then of the stash."""
    playing = (
        (entry.id, entry.name)
        for entry in view.entries(Character)
        if entry.summary.get("attendance") != Attendance.RETIRED
    )
    return [*playing, (STASH_ID, tr("Party stash"))]


class HandOverBar(Panel):
    """Asks how many, and to whom. Enter hands them over."""

    closed = Signal()

    def __init__(self, campaign: OpenCampaign) -> None:
        self._campaign = campaign
        self._giver, self._key = "", ""
        self._what = Elided(style=Type.STRONG)
        self.amount = NumberField(tr("How many"), 1, 1, 1)
        self.amount.setFixedWidth(92)
        self.to: Choice[str] = Choice(tr("To whom"))
        self.notice = Notice()

        hand = Button(tr("Hand over"), self._hand_over, shown_key="Enter", primary=True)
        super().__init__(
            row((self._what, 1), small_button("×", tr("Dismiss"), self._close)),
            row(self.amount, label("→", role="muted"), (self.to, 1), hand),
            self.notice,
            spacing=theme.TIGHT,
            margin=theme.GAP,
        )
        self.setProperty("role", "tile")
        self.hide()

    def start(self, giver: Owner, key: str = "") -> None:
        """Opens for the thing that has this key or, with none, for money."""
        self._giver, self._key = giver.id, key
        if key:
            thing = find_holding(giver, key)
            name, most, usual = thing.name, thing.count, 1
        else:
            name, most, usual = money_title(self._campaign.record), MOST_CREDITS, giver.credits

        self._what.setText(name)
        self.amount.setMaximum(max(1, most))
        self.amount.setValue(usual)
        others = (
            choice for choice in owner_choices(self._campaign.view()) if choice[0] != giver.id
        )
        self.to.offer(others, self.to.value())
        self.notice.dismiss()
        self.show()
        self.amount.selectAll()
        (self.amount if most > 1 else self.to).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in ENTER_KEYS:
            self._hand_over()
        else:
            super().keyPressEvent(event)

    def _close(self) -> None:
        self.hide()
        self.closed.emit()

    def _hand_over(self) -> None:
        def finish(done: Done) -> None:
            self._close()
            self._campaign.toast.tell(done.log[-1])

        to, amount = self.to.value() or STASH_ID, self.amount.value()
        call = (
            belongings.give_thing(character=self._giver, to=to, item=self._key, count=amount)
            if self._key
            else belongings.give_money(character=self._giver, to=to, amount=amount)
        )
        self._campaign.perform(call, notice=self.notice, then=finish)
