"""The bar of buttons for a game session's note."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.print_subjects import GMS_PACKET, PLAYERS_PACKET
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import NumberField
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, holder, row
from gmtool.notes import actions as note_actions
from gmtool.notes.notes import MOST_XP, Note, Stage
from gmtool.notes.prep import prep_of
from gmtool.workspace import shared_actions


class SessionBar(QWidget):
    """Buttons that start, close and reopen a game session, and print its packets."""

    closed = Signal()

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self._campaign, self._note_id = campaign, ""
        self._has_xp = prep_of(campaign.system).award is not None

        self.xp = NumberField(tr("XP"), 0, 0, MOST_XP)
        self._award = holder(row(label(tr("XP"), role="muted"), self.xp, spacing=theme.TIGHT))
        self.start_button = Button(
            tr("Start the game session"), self._start, primary=True, command="start"
        )
        self.close_button = Button(
            tr("Close the game session"), self._close, primary=True, command="close"
        )
        self.reopen_button = Button(tr("Reopen"), self._start)

        own = Button(tr("Packet"), partial(self._print, GMS_PACKET), command="packet")
        theirs = Button(
            tr("Players’ packet"), partial(self._print, PLAYERS_PACKET), command="players-packet"
        )
        self.setLayout(
            row(
                own,
                theirs,
                STRETCH,
                self._award,
                self.start_button,
                self.close_button,
                self.reopen_button,
            )
        )

        self.xp.valueChanged.connect(self._plan_xp)

    def show_session(self, note: Note) -> None:
        if note.id != self._note_id or not self.xp.hasFocus():
            self.xp.show_number(note.xp)
        self._note_id = note.id

        self.start_button.setVisible(note.status is Stage.PLANNED)
        self.close_button.setVisible(note.status is Stage.RUNNING)
        self.reopen_button.setVisible(note.status is Stage.PLAYED)
        self._award.setVisible(self._has_xp and note.status is not Stage.PLAYED)

    def _plan_xp(self, xp: int) -> None:
        call = shared_actions.edit(
            kind=Note.kind, record=self._note_id, values={"xp": xp}, typing=True
        )
        self._campaign.perform_soon(f"{self._note_id} xp", call)

    def _start(self) -> None:
        self._campaign.perform(note_actions.start(note=self._note_id))

    def _close(self) -> None:
        call = note_actions.close(note=self._note_id, xp=self.xp.value() if self._has_xp else 0)
        self._campaign.perform(call, then=lambda done: self.closed.emit())

    def _print(self, subject: str) -> None:
        self._campaign.printing.emit(subject, [self._note_id])
