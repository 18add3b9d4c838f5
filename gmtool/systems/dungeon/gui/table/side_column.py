"""The panel beside the map: the moves, unless something else has been asked for."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.keys import key_name
from gmtool.gui.tracker.side_column import PanelColumn, panel
from gmtool.gui.widgets.buttons import bind
from gmtool.systems.dungeon.gui.table.creature_panel import CreaturePanel
from gmtool.systems.dungeon.gui.table.dice_panel import DicePanel
from gmtool.systems.dungeon.gui.table.end_panel import EndPanel
from gmtool.systems.dungeon.gui.table.moves_panel import MovesPanel
from gmtool.systems.dungeon.gui.table.offer_list import FIGHT_ON_KEY, KEYS
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.rules.play.moves import Kind, Move


class Tab(StrEnum):
    """What the side column shows."""

    PLAY = "play"
    """The moves, the dice that one awaits, or how the game ended."""

    CREATURE = "creature"
    KEYS = "keys"


class SideColumn(PanelColumn[Tab]):
    """The panels beside the map."""

    left = Signal()
    started = Signal(str)
    """Carries the id of the game that follows this one."""

    def __init__(self, play: Play, screen: QWidget) -> None:
        unbound = {
            "1 … 9": tr("Make that move, or type a real die"),
            key_name("Enter"): tr("Make the first move of the list"),
            FIGHT_ON_KEY: tr("Fight on, until there is a real choice or a real risk"),
            "← ↑ → ↓": tr("Lay a room, enter it or walk that way"),
            f"{key_name('Shift+←')} ↑ → ↓": tr("Pan the map"),
            "Esc": tr("Back to the moves"),
        }
        super().__init__(screen, Tab.PLAY, unbound)
        self._play = play
        for place, key in enumerate(KEYS):
            bind(self, key, partial(self._number, place))
        bind(self, FIGHT_ON_KEY, lambda: play.make(Move(Kind.FIGHT_ON)))

    @panel
    def moves(self) -> MovesPanel:
        return MovesPanel(self._play)

    @panel
    def dice(self) -> DicePanel:
        return DicePanel(self._play)

    @panel
    def end(self) -> EndPanel:
        end = EndPanel(self._play)
        end.left.connect(self.left)
        end.started.connect(self.started)
        return end

    @panel
    def creature(self) -> CreaturePanel:
        creature = CreaturePanel(self._play)
        creature.closed.connect(self.back_out)
        return creature

    @property
    def home(self) -> Tab:
        return Tab.PLAY

    def refresh(self) -> None:
        if self.tab is not Tab.PLAY:
            self._show(getattr(self, self.tab))
        elif self._play.table.state.phase.is_over:
            self._show(self.end)
        else:
            self._show(self.dice if self._play.draft.move else self.moves)

    def switch(self, tab: Tab) -> None:
        self.tab = tab
        self.refresh()

    def tell_about(self, creature_id: str) -> None:
        self.creature.chosen = creature_id
        self.switch(Tab.CREATURE)

    def put_away(self) -> None:
        self.tab = Tab.PLAY

    def confirm(self) -> None:
        match self.stack.currentWidget():
            case MovesPanel():
                self.moves.list.take(0)
            case DicePanel():
                self.dice.roll_the_rest()

    def back_out(self) -> None:
        if self.tab is Tab.PLAY:
            self._play.back_out()
        else:
            self.switch(Tab.PLAY)
        self._play.released.emit()

    def _number(self, place: int) -> None:
        match self.stack.currentWidget():
            case MovesPanel():
                self.moves.list.take(place)
            case DicePanel():
                self.dice.add(place + 1)
