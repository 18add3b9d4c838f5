"""One fight: the board, under a header that passes the turn and shows it to the players."""

from PySide6.QtCore import Signal

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.tracker_header import TrackerHeader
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

        self.next_button = Button(tr("Next turn"), self._advance, key="N", primary=True)

        header = TrackerHeader(session, tr("All encounters"), self.next_button)
        self.title, self.status = header.title, header.status
        header.left.connect(self.left)
        header.showing.connect(self._show_players)
        header.posting.connect(lambda: self.side.toggle(Tab.POST))
        self.lay_out(header)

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
            play.warn_of_the_roll(self._drop_the_roll)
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
