"""One game: the gangs and their log, under a header that moves the game on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button
from gmtool.gui.widgets.layouts import column, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.gui.widgets.rolls import LogPanel
from gmtool.gui.widgets.tracker_header import TrackerHeader
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.action_bar import ActionBar
from gmtool.systems.carnevale.gui.games.gangs_view import GangsView
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.gui.games.player_screen import PlayerScreen
from gmtool.systems.carnevale.gui.games.side_column import SideColumn, Tab
from gmtool.systems.carnevale.gui.looks import DIE_IN_A_LINE
from gmtool.systems.carnevale.rules.games import Phase
from gmtool.systems.carnevale.rules.players_view import status, up_next
from gmtool.systems.carnevale.rules.rounds import is_round_over, why_over


class Tracker(QWidget):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        play = self.play = Play(session, self)
        self.player_screen: PlayerScreen | None = None

        self.next_button = Button(
            tr("Go on"), lambda: play.unless_rolling(self._next_step()[1]), key="N", primary=True
        )
        header = TrackerHeader(session, tr("All games"), self.next_button)
        self.title, self.status = header.title, header.status
        header.left.connect(self.left)
        header.showing.connect(self._show_players)

        self.up_next = RichLabel(glyph, Type.LARGE)
        self.up_next.setMinimumHeight(28)
        self.gangs, self.side = GangsView(play), SideColumn(play, self)
        self.bar = ActionBar(play, self.side)
        self.log = LogPanel(session, tr("What happens is written here."), DIE_IN_A_LINE)
        self.log.setMinimumHeight(92)
        table = column(
            self.up_next, self.gangs, self.bar, play.notice, (self.log, 1), spacing=theme.TIGHT + 2
        )
        self.setLayout(
            column(header, (row((table, 1), self.side, spacing=theme.PAD), 1), spacing=6)
        )

        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        header.posting.connect(lambda: self.side.toggle(Tab.POST))
        play.changed.connect(self._follow)
        play.released.connect(self.gangs.take_the_keyboard)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.gangs.take_the_keyboard()

    def event(self, event: QEvent) -> bool:
        """Undo takes back a roll that is not applied, before it reaches any step."""
        is_undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if not (is_undo and self.play.draft.dice):
            return super().event(event)

        if event.type() == QEvent.Type.KeyPress:
            self.play.revise(self.play.draft.applied())
        event.accept()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.side.confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self.side.back_out()
        else:
            super().keyPressEvent(event)

    def _follow(self) -> None:
        board, game = self.play.board, self.play.board.game
        self.title.setText(game.name)
        self.status.setText(str(status(game.phase, game.round, game.rounds)))
        self.up_next.say(up_next(board), bold_colour=theme.current().accent_text)
        self.next_button.set_label(self._next_step()[0])

        self.log.show_place(Place.of(game))
        for part in (self.gangs, self.bar, self.side):
            part.refresh()

    def _next_step(self) -> tuple[str, Callable[[], object]]:
        """What N is called now, and what it does."""
        play, board = self.play, self.play.board
        if board.game.phase is Phase.SET_UP:
            return tr("Start the game"), partial(play.do, "start")
        if board.game.phase is Phase.FINISHED:
            return tr("Standings"), self.left.emit
        if is_round_over(board):
            name = tr("End the game") if why_over(board) else tr("Next round")
            return name, partial(play.do, "end_round")
        if board.game.phase is Phase.INITIATIVE:
            return tr("Roll initiative"), self.side.initiative.settle
        if board.active:
            return tr("End the activation"), partial(play.do, "end_activation")
        return tr("Activate"), partial(play.on_selected, "activate")

    def _show_players(self) -> None:
        self.player_screen = self.player_screen or PlayerScreen(self, self.play.session)
        self.player_screen.follow(self.play.board.game.id)
