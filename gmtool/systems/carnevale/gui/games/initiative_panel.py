"""The tracker's Initiative tab."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.messages import Message
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import menu_button
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import Elided, caption
from gmtool.gui.widgets.layouts import STRETCH, Panel, column, grid, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.systems.carnevale.actions import turns
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.gui.throw_panel import ThrowPanel
from gmtool.systems.carnevale.rules.games import MOST_PLAYERS
from gmtool.systems.carnevale.rules.play import initiative
from gmtool.systems.carnevale.rules.play.rounds import still_in
from gmtool.systems.carnevale.rules.throws import Faces, Thrower

_DIE = 26


class InitiativePanel(QWidget):
    """Rolls the round's initiative, with a choice of whose Command each gang rolls."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._round: tuple[str, int] = ("", 0)
        self._names = [Elided(style=Type.STRONG) for _ in range(MOST_PLAYERS)]
        self.rollers = [Choice[str](tr("Whose Command is rolled")) for _ in range(MOST_PLAYERS)]
        self.throw = ThrowPanel(play.campaign, _DIE)

        cells = grid(theme.GAP, theme.TIGHT)
        for number, (name, roller) in enumerate(zip(self._names, self.rollers, strict=True)):
            cells.addWidget(name, number, 0)
            cells.addWidget(roller, number, 1)
            roller.chosen.connect(partial(self._take, ()))
        cells.setColumnStretch(0, 2)
        cells.setColumnStretch(1, 3)

        self.winner_button = menu_button(
            tr("Give it without a roll"), self._list_gangs, tr("Give it without a roll")
        )
        top = Panel(caption(tr("Whose Command is rolled")), cells, row(self.winner_button, STRETCH))
        self.setLayout(column(top, (self.throw, 1), spacing=theme.SNUG))
        self.throw.thrown.connect(self._take)
        self.throw.released.connect(play.released)

    def refresh(self) -> None:
        board = self._play.board
        this_round = (board.game.id, board.game.round)
        is_new = this_round != self._round
        self._round = this_round
        usual = initiative.rollers(board)

        for name, roller, key in zip_longest(self._names, self.rollers, usual):
            name.setVisible(key is not None)
            roller.setVisible(key is not None)
            able = initiative.candidates(board, key) if key else []
            choices = [
                (character.id, f"{character.name} ({character.state.command})")
                for character in able
            ]
            roller.offer(
                choices or [("", tr("No Command left"))], None if is_new else roller.value()
            )
            name.setText(board.player(key).name if key else "")

        reminder = tr("Nothing modifies an initiative roll, and no Will can be spent on it.")
        self.throw.show_script(
            self._script if usual else None, self._play.draft.initiative, [reminder]
        )

    def settle(self) -> None:
        """Performs the initiative roll, rolling any dice that were not typed in."""
        self.refresh()
        play, dice = self._play, self.throw.so_far.dice
        roll = turns.roll_initiative(game=play.id, characters=self._chosen(), dice=dice)
        play.unless_rolling(partial(play.do, roll))

    def _chosen(self) -> list[str]:
        return list(filter(None, (roller.value() for roller in self.rollers)))

    def _script(self, thrower: Thrower, forbid: Callable[[Message], None]) -> list[Message]:
        board = self._play.board
        initiative.roll_initiative(board, map(board.character, self._chosen()), thrower)
        return thrower.story

    def _take(self, dice: tuple[Faces, ...], *_: object) -> None:
        self._play.revise(self._play.draft.but(initiative=dice))
        if dice and self.throw.so_far.awaited is None:
            self.settle()

    def _list_gangs(self, menu: QMenu) -> None:
        for player in still_in(self._play.board):
            call = turns.roll_initiative(game=self._play.id, winner=player.id)
            add_item(menu, player.name, partial(self._play.do, call))
