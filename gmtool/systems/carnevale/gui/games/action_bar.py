"""The bar of action buttons under the gangs."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import Button, bind, menu_button
from gmtool.gui.widgets.layouts import STRETCH, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.systems.carnevale.actions import turns
from gmtool.systems.carnevale.gui.games.commands import Commands
from gmtool.systems.carnevale.gui.games.draft import RollKind
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.gui.games.side_column import SideColumn, Tab
from gmtool.systems.carnevale.rules.characters import Character, Mark
from gmtool.systems.carnevale.rules.games import Phase
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction, guards


class ActionBar(QWidget):
    """Buttons for the acting character's actions, and the menu of the tracker's other commands."""

    def __init__(self, play: Play, side: SideColumn) -> None:
        super().__init__()
        self._play, self._side = play, side
        self._commands = Commands(self, play, side)

        self.activate = Button(
            tr("Activate"),
            lambda: play.unless_rolling(play.activate),
            key="A",
        )
        keyed = (
            (CharacterAction.MOVE, "M"),
            (CharacterAction.CHARGE, "X"),
            (CharacterAction.GUARD, "G"),
        )
        self.action_buttons = {
            action: Button(str(action.label), partial(self._commands.act, action), key=key)
            for action, key in keyed
        }
        self.action_buttons[CharacterAction.CHARGE].setToolTip(
            tr("Move into contact with the selected enemy")
        )
        self.pass_button = Button(
            tr("Pass it up"),
            lambda: play.unless_rolling(partial(play.do, turns.pass_up(game=play.id))),
            key="Z",
        )

        self.guards_button = menu_button(
            tr("Attack from guard"), self._list_guards, str(Mark.GUARD.label)
        )

        self.other_button = menu_button(
            tr("Other actions"), self._commands.actions.fill, tr("Other actions")
        )
        self.more_button = menu_button(tr("More"), self._commands.others.fill)
        bind(self, ".", self.more_button.showMenu, name=tr("More"))

        buttons = (
            self.activate,
            *self.action_buttons.values(),
            self.other_button,
            self.pass_button,
            self.guards_button,
        )
        self.setLayout(row(*buttons, STRETCH, self.more_button, spacing=theme.TIGHT))

    def refresh(self) -> None:
        board = self._play.board
        self.activate.setEnabled(board.game.phase in (Phase.ACTIVATIONS, Phase.END_OF_ROUND))
        for button in (*self.action_buttons.values(), self.other_button):
            button.setEnabled(self._commands.is_acting())
        self.guards_button.setVisible(bool(guards(board)) and not board.what_is_waiting())
        self.pass_button.setVisible(bool(board.opportunity or board.game.interrupter))

    def _list_guards(self, menu: QMenu) -> None:
        play, board = self._play, self._play.board

        def aim(guard: Character) -> None:
            if board.active:
                play.draft = play.draft.of_kind(RollKind.ATTACK).but(
                    actor=guard.id, selected=board.active.id, values={}
                )
                self._side.switch(Tab.ROLL)

        for guard in guards(board):
            add_item(menu, board.name_of(guard), partial(play.unless_rolling, partial(aim, guard)))
