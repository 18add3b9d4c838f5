"""The panel in which a game session is started or closed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QWidget

from gmtool.core.actions import Call
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button
from gmtool.gui.widgets.fields import Choice, LineField, NumberField, check_box
from gmtool.gui.widgets.labels import Elided, caption, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Scroller, column, grid, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.notes import actions as note_actions
from gmtool.notes.actions import MOST_MONEY
from gmtool.notes.notes import MOST_XP, Note, Stage
from gmtool.notes.prep import Rite, prep_of

_FIELD_WIDTH, _ROW, _TALLEST = 136, 30, 210


class RitesPanel(QWidget):
    """Lists the rites, each with a tick and its real dice; at the close, XP and money too."""

    confirmed = Signal()
    cancelled = Signal()

    def __init__(
        self, campaign: OpenCampaign, session: Note, rites: Sequence[Rite], *, is_ticked: bool
    ) -> None:
        super().__init__()
        self.session, self._prep = session, prep_of(campaign.system)
        self.is_closing = session.status is Stage.RUNNING
        self.ticks: dict[str, QCheckBox] = {}
        self.dice: dict[str, LineField] = {}
        self.details: dict[str, Elided] = {}
        self.notice = Notice()

        cells = grid(theme.PAD, theme.TIGHT)
        cells.setColumnStretch(1, 1)
        for rite in rites:
            self._add_rite(cells, rite, is_ticked)
        awards = [self._awards(campaign)] if self.is_closing else []

        rows = holder(cells)
        scroller = Scroller(rows)
        scroller.setFixedHeight(min(rows.sizeHint().height() + 2, _TALLEST))
        if not rites:
            scroller.hide()

        title = tr("Close the game session") if self.is_closing else tr("Start the game session")
        self.confirm_button = Button(title, self.confirmed.emit, shown_key="Enter", primary=True)
        cancel = Button(tr("Cancel"), self.cancelled.emit, shown_key="Esc")
        advice = [tr("Dice that you do not type are rolled.")] * bool(self.dice)
        advice += [tr("Limited uses come back.")] * (not self.is_closing)
        self.setLayout(
            column(
                caption(tr("At the close") if self.is_closing else tr("At the start")),
                scroller,
                *awards,
                self.notice,
                row((hint(" ".join(advice)), 1), cancel, self.confirm_button),
            )
        )
        first = next(iter(self.dice.values()), self.confirm_button)
        self.setFocusProxy(self.xp if self.is_closing and self._prep.award else first)

    def call(self) -> Call:
        """The call that starts or closes the game session as the panel has been filled in."""
        rites = {
            key: self.dice[key].text() if key in self.dice else ""
            for key, tick in self.ticks.items()
            if tick.isChecked()
        }
        if not self.is_closing:
            return note_actions.start(note=self.session.id, rites=rites)

        return note_actions.close(
            note=self.session.id,
            rites=rites,
            xp=self.xp.value(),
            money=self.money.value(),
            split=bool(self.split.value()),
        )

    def follow(self, rites: Sequence[Rite]) -> None:
        for rite in rites:
            self.details[rite.id].setText(str(rite.detail))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A held Enter is ignored, so that the one that opened the panel cannot confirm it."""
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        elif event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.confirmed.emit()

    def _add_rite(self, cells: QGridLayout, rite: Rite, is_ticked: bool) -> None:
        line = cells.rowCount()
        tick = self.ticks[rite.id] = check_box(str(rite.title), is_ticked)
        tick.setMaximumWidth(2 * _FIELD_WIDTH)
        self.details[rite.id] = Elided(str(rite.detail), muted=True)
        cells.setRowMinimumHeight(line, _ROW)
        cells.addWidget(tick, line, 0)
        cells.addWidget(self.details[rite.id], line, 1)
        if rite.dice:
            field = self.dice[rite.id] = LineField(str(rite.title), placeholder=str(rite.dice))
            field.setFixedWidth(_FIELD_WIDTH)
            field.textEdited.connect(lambda: tick.setChecked(True))
            field.returnPressed.connect(self.confirmed)
            cells.addWidget(field, line, 2)

    def _awards(self, campaign: OpenCampaign) -> QLayout:
        money = self._prep.money
        title = money.title(campaign.record) if money else ""
        self.xp = NumberField(tr("XP"), self.session.xp, 0, MOST_XP)
        self.money = NumberField(title, 0, 0, MOST_MONEY)
        self.split = Choice(title, ((False, tr("To each")), (True, tr("To share"))))
        self.split.setFixedWidth(_FIELD_WIDTH)

        xp = [label(tr("XP"), role="muted"), self.xp] if self._prep.award else []
        pay = [Elided(title, muted=True), self.money, self.split] if money else []
        return row(row(*xp), row(*pay), STRETCH, spacing=theme.MARGIN)
