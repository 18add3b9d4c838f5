"""The panel beside the map: the moves, unless something else has been asked for."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from gmtool.core.translation import tr
from gmtool.gui.widgets.buttons import bind
from gmtool.gui.widgets.keys_panel import KeysPanel
from gmtool.systems.dungeon.gui.table.creature_panel import CreaturePanel
from gmtool.systems.dungeon.gui.table.dice_panel import DicePanel
from gmtool.systems.dungeon.gui.table.end_panel import EndPanel
from gmtool.systems.dungeon.gui.table.moves_panel import MovesPanel
from gmtool.systems.dungeon.gui.table.offer_list import KEYS
from gmtool.systems.dungeon.gui.table.play import Play


class SideColumn(QStackedWidget):
    def __init__(self, play: Play, screen: QWidget) -> None:
        super().__init__()
        self._play = play
        self._asked_for: CreaturePanel | KeysPanel | None = None

        unbound = {
            "1 … 9": tr("Make that move, or type a real die"),
            "Enter": tr("Make the first move of the list"),
            "← ↑ → ↓": tr("Lay a room, enter it or walk that way"),
            "Shift+← ↑ → ↓": tr("Pan the map"),
            "Esc": tr("Back to the moves"),
        }
        self.moves, self.dice, self.end = MovesPanel(play), DicePanel(play), EndPanel(play)
        self.figure, self.keys = CreaturePanel(play), KeysPanel(screen, unbound)
        for panel in (self.moves, self.dice, self.end, self.figure, self.keys):
            self.addWidget(panel)

        self.figure.closed.connect(self.back_out)
        for place, key in enumerate(KEYS):
            bind(self, key, partial(self._number, place))

    def refresh(self) -> None:
        panel = self._asked_for or self._usual()
        panel.refresh()
        self.setCurrentWidget(panel)

    def _usual(self) -> EndPanel | DicePanel | MovesPanel:
        if self._play.table.state.phase.is_over:
            return self.end
        return self.dice if self._play.draft.move else self.moves

    def toggle(self, panel: CreaturePanel | KeysPanel) -> None:
        self._asked_for = None if self._asked_for is panel else panel
        self.refresh()

    def tell_about(self, figure: str) -> None:
        self.figure.chosen, self._asked_for = figure, self.figure
        self.refresh()

    def put_away(self) -> None:
        self._asked_for = None

    def confirm(self) -> None:
        if self.currentWidget() is self.moves:
            self.moves.list.take(0)
        elif self.currentWidget() is self.dice:
            self.dice.roll_the_rest()

    def back_out(self) -> None:
        if self._asked_for:
            self.toggle(self._asked_for)
        else:
            self._play.back_out()
        self._play.released.emit()

    def _number(self, place: int) -> None:
        if self.currentWidget() is self.moves:
            self.moves.list.take(place)
        elif self.currentWidget() is self.dice:
            self.dice.add(place + 1)
