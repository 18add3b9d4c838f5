"""The bar of buttons for a game session's note."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.notes.rites_panel import RitesPanel
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.print_subjects import GMS_PACKET, PLAYERS_PACKET
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import NumberField
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, Slot, column, holder, row, tab_in_reading_order
from gmtool.gui.widgets.notice import Notice
from gmtool.notes import actions as note_actions
from gmtool.notes.notes import MOST_XP, Note, Stage
from gmtool.notes.prep import Rite, prep_of
from gmtool.notes.sessions import sittings
from gmtool.workspace import shared_actions
from gmtool.workspace.workspace import Done


class SessionBar(QWidget):
    """Buttons that start, close and reopen a game session, and print its packets."""

    closed = Signal()

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self._campaign, self._note_id = campaign, ""
        self._prep = prep_of(campaign.system)
        self._has_xp = self._prep.award is not None

        self.xp = NumberField(tr("XP"), 0, 0, MOST_XP)
        self._award = holder(row(label(tr("XP"), role="muted"), self.xp, spacing=theme.TIGHT))
        self.start_button = Button(
            tr("Start the game session"), self._start, key="F9", primary=True, command="start"
        )
        self.close_button = Button(
            tr("Close the game session"), self._close, key="F9", primary=True, command="close"
        )
        self.reopen_button = Button(tr("Reopen"), self._start_at_once)

        own = Button(tr("Packet"), partial(self._print, GMS_PACKET), command="packet")
        theirs = Button(
            tr("Players’ packet"), partial(self._print, PLAYERS_PACKET), command="players-packet"
        )
        self._buttons = holder(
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

        self._asking, self.results = Slot(), Notice()
        self._asking.hide()
        self.setLayout(column(self._buttons, self._asking, self.results))

        self.xp.valueChanged.connect(self._plan_xp)

    @property
    def rites(self) -> RitesPanel | None:
        return self._asking.content if isinstance(self._asking.content, RitesPanel) else None

    def show_session(self, note: Note) -> None:
        if note.id != self._note_id or note.status is not Stage.RUNNING:
            self.results.dismiss()
        self._follow_the_rites(note)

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
        if self._prep.opening_rites(self._campaign.view()):
            self._ask()
        else:
            self._start_at_once()

    def _start_at_once(self) -> None:
        self._campaign.perform(note_actions.start(note=self._note_id))

    def _close(self) -> None:
        if self._prep.money or self._prep.closing_rites(self._campaign.view()):
            self._ask()
            return

        call = note_actions.close(note=self._note_id, xp=self.xp.value() if self._has_xp else 0)
        self._campaign.perform(call, then=lambda done: self.closed.emit())

    def _offered(self, note: Note) -> Sequence[Rite]:
        is_closing = note.status is Stage.RUNNING
        offered = self._prep.closing_rites if is_closing else self._prep.opening_rites
        return offered(self._campaign.view())

    def _ask(self) -> None:
        """Opens the panel of rites. Those of a reopened game session have been held already."""
        self._campaign.flush()
        view = self._campaign.view()
        note = view.find(Note, self._note_id)
        is_first = len(sittings(view, note)) <= 1
        panel = RitesPanel(self._campaign, note, self._offered(note), is_ticked=is_first)
        panel.confirmed.connect(partial(self._confirm, panel))
        panel.cancelled.connect(partial(self._show_panel, None))

        self.results.dismiss()
        self._show_panel(panel)
        tab_in_reading_order(panel, after=self.reopen_button)
        panel.setFocus(Qt.FocusReason.TabFocusReason)

    def _show_panel(self, panel: RitesPanel | None) -> None:
        self._buttons.setVisible(panel is None)
        self._asking.put(panel)
        self._asking.setVisible(panel is not None)

    def _follow_the_rites(self, note: Note) -> None:
        """Keeps an open panel up to date, and closes one that no longer fits."""
        if panel := self.rites:
            offered = self._offered(note)
            is_the_same = (note.id, note.status) == (panel.session.id, panel.session.status)
            if is_the_same and [rite.id for rite in offered] == list(panel.ticks):
                panel.follow(offered)
            else:
                self._show_panel(None)

    def _confirm(self, panel: RitesPanel) -> None:
        def tell(done: Done) -> None:
            if panel.is_closing:
                # The bar of a game session that has closed may be gone from the page.
                self._campaign.toast.tell_lines(done.log)
                self.closed.emit()
            elif held := done.log[1:]:
                self.results.tell_lines(held)

        self._campaign.perform(panel.call(), notice=panel.notice, then=tell)

    def _print(self, subject: str) -> None:
        self._campaign.printing.emit(subject, [self._note_id])
