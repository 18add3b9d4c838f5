"""The panel in which a mod is paid for, and its Mechanics check rolled."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmtool.core.dice import percent
from gmtool.core.markup import Block
from gmtool.core.messages import Message
from gmtool.core.translation import tr
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button, small_button
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, Scroller, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.odds import Statistic, Statistics, exactly
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions.goods import attachments as attachment_actions
from gmtool.systems.narrative.actions.goods.attachments import AttemptMod, OnMod
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.rolling import Roll
from gmtool.systems.narrative.gui.trade.errand_roll import ErrandRoll
from gmtool.systems.narrative.rules.characters.characters import Character, attending
from gmtool.systems.narrative.rules.characters.goods.holdings import Holding
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.attachments import mod_spans
from gmtool.workspace.workspace import Done


class ModChoice(NamedTuple):
    """A mod, by the place of its attachment on the item and its own place on the attachment."""

    attachment: int
    mod: int

    def arguments(self, piece: Holding[Character]) -> OnMod:
        return OnMod(
            character=piece.owner.id,
            item=piece.id,
            attachment=f"#{self.attachment + 1}",
            mod=f"#{self.mod + 1}",
        )


class ModPanel(QWidget):
    """Shows the price, the pool and the odds of a mod.

    A roll pays and records its result at once, unless it brings up a talent to take or to leave.
    """

    closed = Signal()

    def __init__(self, campaign: OpenCampaign, notice: Notice) -> None:
        super().__init__()
        self._campaign, self._notice = campaign, notice
        self._shown: tuple[Holding[Character], ModChoice] | None = None
        self._rolled: tuple[Roll, Message] | None = None

        unopened = AttemptMod(character="", item="", attachment="", mod="")
        self.dice = dice = ErrandRoll(self, campaign, unopened)
        self.title = RichLabel(glyph, Type.STRONG)
        self.mechanic: Choice[str] = Choice(tr("Mechanic"))
        self.price = label(style=Type.STRONG)
        self.odds, self.result = Statistics(), dice.result
        self.apply_button = Button(tr("Apply"), self._attempt, shown_key="Enter", primary=True)
        self.record_button = Button(tr("Install with no check or payment"), self._record)

        self.mechanic.chosen.connect(lambda: self._start())
        dice.changed.connect(self._show_check)
        dice.rolled.connect(self._take_roll)
        self.result.released.connect(self.setFocus)

        who = row(label(tr("Mechanic"), role="muted"), (self.mechanic, 1), self.price)
        self._check = holder(column(who, dice.parts, dice.offers, self.odds))
        top = row((self.title, 1), small_button("×", tr("Dismiss"), self.closed.emit))
        body = column(
            self._check,
            self.result,
            dice.reactions,
            dice.spending,
            self.apply_button,
            self.record_button,
            STRETCH,
        )
        self.setLayout(column(top, (Scroller(holder(body)), 1)))
        self.setFocusProxy(self.result.roll_button)

    def open(self, piece: Holding[Character], choice: ModChoice) -> None:
        party = [piece.owner, *attending(self._campaign.view())]
        names = {character.id: character.name for character in party}
        self.mechanic.offer(names.items(), self.mechanic.value())

        self._shown = piece, choice
        self.dice.args = self.dice.args.but(changes={})
        self._start()

    def follow(self, piece: Holding[Character]) -> bool:
        """Shows the next attempt, under the roll just made. Returns False if the mod is gone."""
        assert self._shown is not None
        (before, choice), rolled, self._rolled = self._shown, self._rolled, None
        names = [[held.name for held in item.bare.attachments] for item in (before, piece)]
        is_there = names[0] == names[1] and choice.mod < len(
            piece.bare.attachments[choice.attachment].mods
        )

        if is_there:
            self._shown = piece, choice
            self._start(keeps_the_roll=rolled is None)
        else:
            self.dice.roll = None
            self._set_open(False)
        if rolled:
            roll, told = rolled
            self.result.show_result(roll, wording.verdict(roll.symbols), told)
        return is_there or rolled is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.dice.roll:
            self._attempt()
        else:
            super().keyPressEvent(event)

    def _start(self, *, keeps_the_roll: bool = False) -> None:
        """Shows a new attempt, with the GM's changes to the pool but no talent taken."""
        assert self._shown is not None
        piece, choice = self._shown
        mechanic = self._campaign.view().get(Character, self.mechanic.value() or "") or piece.owner
        named = dict(choice.arguments(piece), mechanic=mechanic.id)
        if keeps_the_roll:
            self.dice.change(**named)
        else:
            self.dice.start(AttemptMod(**named, changes=self.dice.args.changes))

    def _show_check(self) -> None:
        assert self._shown is not None
        check = self.dice.args.check(self._campaign.view())
        mod = check.attachment.mods[self._shown[1].mod]

        told = mod_spans(mod, check.attachment, check.fight.rule_set)
        self.title.show_blocks([Block(tuple(told))])
        self.price.setText(tr("Costs {price}", price=check.price))
        if self.dice.roll is None:
            self.result.clear(wording.dice(check.pool))
        self._set_open(mod.left > 0)

        names = (tr("Installed"), tr("Mod lost"), tr("Attachment lost"))
        chances = zip(check.prospects(), names, strict=True) if check.pool.size <= MOST_DICE else ()
        self.odds.show_figures(
            [Statistic(percent(odd), name, exactly(odd)) for odd, name in chances]
        )

    def _set_open(self, is_open: bool) -> None:
        is_waiting = is_open and self.dice.has_choices
        for widget in (self._check, self.result.roll_button, self.result.type_button):
            widget.setVisible(is_open)
        for widget in (self.odds, self.record_button):
            widget.setVisible(is_open and not is_waiting)
        self.apply_button.setVisible(is_waiting)

        if not is_open:
            self.dice.reactions.hide()
            self.dice.spending.hide()

    def _take_roll(self) -> None:
        if self.dice.has_choices:
            self.apply_button.setFocus()
        else:
            self._attempt()

    def _attempt(self) -> None:
        roll, attempt = self.dice.roll, self.dice.request()
        assert roll is not None
        final = roll._replace(symbols=attempt.check(self._campaign.view()).result(roll.symbols))

        def keep(done: Done) -> None:
            self._rolled = final, done.log[-1]
            self.setFocus()

        call = attachment_actions.attempt_mod.given(attempt)
        self._campaign.perform(call, notice=self._notice, then=keep)

    def _record(self) -> None:
        assert self._shown is not None
        piece, choice = self._shown
        call = attachment_actions.mod.given(choice.arguments(piece))
        self._campaign.perform(call, notice=self._notice, then=lambda done: self.closed.emit())
