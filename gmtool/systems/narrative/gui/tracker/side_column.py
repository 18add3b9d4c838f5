"""The tracker's right-hand column, which shows one of its panels at a time."""

from enum import StrEnum

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import Segments, bind
from gmtool.gui.widgets.layouts import column
from gmtool.systems.narrative.gui.tracker.attack_panel import AttackPanel
from gmtool.systems.narrative.gui.tracker.draft import Draft
from gmtool.systems.narrative.gui.tracker.initiative_panel import InitiativePanel
from gmtool.systems.narrative.gui.tracker.recruit_panel import RecruitPanel
from gmtool.systems.narrative.gui.tracker.sheet_panel import SheetPanel
from gmtool.systems.narrative.rules.encounters import Side, Status
from gmtool.systems.narrative.rules.fights import Fight


class Tab(StrEnum):
    PLAY = "play"
    """Initiative before the fight, and the attack during it."""

    SHEET = "sheet"
    ADD = "add"


class SideColumn(QWidget):
    switched = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.attack = AttackPanel(session)
        self.initiative = InitiativePanel()
        self.sheet = SheetPanel(session)
        self.recruit = RecruitPanel(session)
        self._stack = QStackedWidget()
        for panel in (self.attack, self.initiative, self.sheet, self.recruit):
            self._stack.addWidget(panel)

        names = ("", tr("Sheet (I)"), tr("Add (A)"))
        self.tabs = Segments(tr("Panel"), zip(Tab, names, strict=True))
        self.tabs.set_value(Tab.PLAY)
        self.tabs.chosen.connect(self.switched)
        bind(self.tabs, "A", lambda: self.switch(Tab.ADD))
        bind(self.tabs, "I", lambda: self.switch(Tab.PLAY if self.tab is Tab.SHEET else Tab.SHEET))

        self.setLayout(column(self.tabs, (self._stack, 1)))
        self.setFixedWidth(theme.SIDE_COLUMN_WIDTH)

    @property
    def tab(self) -> Tab:
        return self.tabs.value() or Tab.PLAY

    def switch(self, tab: Tab) -> None:
        self.tabs.set_value(tab)
        self.switched.emit()

    def start_on(self, fight: Fight) -> None:
        """A fight that lacks foes opens on the way to add some."""
        needs_foes = fight.encounter.status is Status.PREPARED and not fight.on(Side.FOES)
        self.tabs.set_value(Tab.ADD if needs_foes else Tab.PLAY)
        self.initiative.forget()

    def show_fight(self, fight: Fight, draft: Draft) -> None:
        """Only the panel in view does any work."""
        is_running = fight.encounter.status is Status.RUNNING
        self.tabs.buttons[Tab.PLAY].setText(tr("Attack") if is_running else tr("Initiative"))
        target = fight.get(draft.target)

        if target is None or self.tab is Tab.ADD:
            self.tabs.set_value(Tab.ADD)
            self.recruit.show_fight(fight)
            self._stack.setCurrentWidget(self.recruit)
        elif self.tab is Tab.SHEET:
            self.sheet.show_fighter(target)
            self._stack.setCurrentWidget(self.sheet)
        elif is_running:
            self.attack.show_draft(fight, draft)
            self._stack.setCurrentWidget(self.attack)
        else:
            self.initiative.show_fight(fight)
            self._stack.setCurrentWidget(self.initiative)
