"""The panel shown when a dungeon game is over."""

from functools import partial

from PySide6.QtCore import Signal

from gmtool.core.actions import Action
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import Avatar, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, Slot, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.dungeon import actions
from gmtool.systems.dungeon.dice_text import glyph
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.rules.box import KEY_ICON
from gmtool.systems.dungeon.rules.state import Phase
from gmtool.systems.dungeon.wording import prompt


class EndPanel(Panel):
    """Shows victory or defeat, with buttons for the next dungeon, a replay or a new game."""

    started = Signal(str)
    """Carries the id of the game that follows this one."""

    left = Signal()

    def __init__(self, play: Play) -> None:
        self._play = play
        self._emblem, self._verdict = Slot(), label(style=Type.BANNER)
        self.words, self._totals = RichLabel(glyph, Type.LARGE), hint()

        self.deeper = Button(
            tr("On to the next dungeon"), partial(self._start, actions.deeper), primary=True
        )
        again = Button(tr("Play this seed again"), partial(self._start, actions.replay))
        another = Button(tr("New game"), lambda: self.left.emit())
        top = row(self._emblem, (self._verdict, 1), spacing=theme.PAD)
        super().__init__(top, self.words, self._totals, STRETCH, self.deeper, again, another)

    def refresh(self) -> None:
        state, colours = self._play.table.state, theme.current()
        is_won = state.phase is Phase.WON

        self._emblem.put(
            Avatar(KEY_ICON, 64, colours.accent_text)
            if is_won
            else Avatar("death-skull", 64, colours.danger)
        )
        self._verdict.setText(tr("Victory") if is_won else tr("Defeat"))
        self.words.say(prompt(self._play.table))
        self._totals.setText(
            tr(
                "Turns: {turns} · Rooms: {rooms} · Fights: {fights}",
                turns=state.turn,
                rooms=len(state.rooms) - 1,
                fights=state.fights,
            )
        )
        self.deeper.setVisible(is_won)

    def _start(self, action: Action[actions.InGame]) -> None:
        self._play.do(action(game=self._play.id), lambda done: self.started.emit(done.result["id"]))
