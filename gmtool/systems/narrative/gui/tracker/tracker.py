"""One fight: the board, under a header that passes the turn and shows it to the players."""

from PySide6.QtCore import Signal

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.page import UndoButton
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import Button, bind, small_button
from gmtool.gui.widgets.labels import Elided, label
from gmtool.gui.widgets.layouts import STRETCH, row
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.gui.player_screen import PlayerScreen
from gmtool.systems.narrative.gui.tracker.board import Board
from gmtool.systems.narrative.gui.tracker.side_column import Tab
from gmtool.systems.narrative.rules import turns
from gmtool.systems.narrative.rules.encounters import Status
from gmtool.systems.narrative.rules.fights import Fight


class Tracker(Board):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, is_scene=False)
        self.player_screen: PlayerScreen | None = None

        back = small_button("‹", tr("All encounters"), self.left.emit)
        back.setFont(Type.TITLE.font)
        self.title, self.status = Elided(style=Type.TITLE), label("", Type.SMALL, "chip")
        self.status.setFixedHeight(20)
        screen = Button(tr("Player screen"), self._show_players, key="F5")
        post = Button(tr("Post"), lambda: self.side.toggle(Tab.POST), key="F")
        self.next_button = Button(tr("Next turn"), self._advance, key="N", primary=True)

        self.lay_out(
            row(
                back,
                self.title,
                self.status,
                STRETCH,
                UndoButton(session),
                screen,
                post,
                self.next_button,
            )
        )
        bind(self, "Alt+Left", self.left.emit, name=tr("All encounters"))

    def show_fight(self, fight: Fight) -> None:
        encounter, had_winner = fight.encounter, turns.winner(self.fight)
        self.title.setText(encounter.name)
        self.status.setText(str(wording.status(encounter.status, encounter.round)))
        names = {
            Status.PREPARED: tr("Start the fight"),
            Status.RUNNING: tr("Next turn"),
            Status.ENDED: tr("Fight on"),
        }
        self.next_button.set_label(names[encounter.status])
        super().show_fight(fight)

        if fight.is_running and turns.winner(fight) and not had_winner:
            self.play.notice.tell(
                msg("Only one side is left."),
                (tr("End the fight"), lambda: self.play.do("encounter.end")),
            )

    def _advance(self) -> None:
        play = self.play
        if play.draft.roll:
            play.notice.tell(
                msg("The roll has not been applied. Enter applies it."),
                (tr("Drop it and go on"), self._drop_the_roll),
            )
        elif self.fight.is_running:
            play.do("encounter.next")
        else:
            self.side.initiative.refresh()
            arguments = self.side.initiative.arguments()
            play.do(
                "encounter.start",
                lambda done: self.side.switch(Tab.PLAY),
                roller=None,
                overrule=False,
                **arguments,
            )

    def _drop_the_roll(self) -> None:
        self.play.revise(self.play.draft.rolled(None))
        self._advance()

    def _show_players(self) -> None:
        self.player_screen = self.player_screen or PlayerScreen(self, self.play.session)
        self.player_screen.follow(self.fight.encounter.id)
