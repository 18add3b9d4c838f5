"""One fight: its turn order, its roster and its log, with a column of tools beside them."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.messages import msg
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.menus import add_item, with_key
from gmtool.gui.page import UndoButton
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button, bind, menu_button, small_button
from gmtool.gui.widgets.labels import Elided, label
from gmtool.gui.widgets.layouts import STRETCH, column, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rolls import LogPanel
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.gui.tracker.draft import Draft
from gmtool.systems.narrative.gui.tracker.harm_bar import HarmBar
from gmtool.systems.narrative.gui.tracker.roster import Roster
from gmtool.systems.narrative.gui.tracker.side_column import SideColumn, Tab
from gmtool.systems.narrative.gui.tracker.slots import SlotStrip
from gmtool.systems.narrative.rules import turns
from gmtool.systems.narrative.rules.encounters import Encounter, Status
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.workspace.workspace import Done


class Tracker(QWidget):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.fight = Fight.of(session.view(), Encounter(name="–"))
        self._draft = Draft()

        back = small_button("‹", tr("All encounters"), self.left.emit)
        back.setFont(Type.TITLE.font)
        self.title, self.status = Elided(style=Type.TITLE), label("", Type.SMALL, "chip")
        self.status.setFixedHeight(20)
        self.end_button = Button(tr("End the fight"), lambda: self._perform("encounter.end"))
        self.next_button = Button("", self._advance, key="N", primary=True)
        header = row(
            back,
            self.title,
            self.status,
            STRETCH,
            UndoButton(session),
            self.end_button,
            self.next_button,
        )

        self.slots, self.roster, self.notice = SlotStrip(), Roster(), Notice()
        self.claim_button = Button(
            tr("Take the turn"), lambda: self._on_target("encounter.claim"), key="C"
        )
        self.harm = HarmBar(
            session, self.notice, self.claim_button, menu_button(tr("More"), self._fill_menu)
        )
        self.log = LogPanel(session, tr("What happens in the fight is written here."))
        self.log.setMinimumHeight(104)
        self.side = SideColumn(session)

        board = column(self.slots, self.roster, self.harm, self.notice, (self.log, 1), spacing=6)
        self.setLayout(column(header, (row((board, 1), self.side, spacing=theme.PAD), 1)))
        self.setFocusProxy(self.roster)
        self._connect()

    def _connect(self) -> None:
        side = self.side
        self.roster.selected.connect(
            lambda: self._revise(self._draft.at(self.roster.current_id() or ""))
        )
        self.roster.doubleClicked.connect(self.claim_button.click)
        side.attack.drafted.connect(self._revise)
        side.attack.applied.connect(self._apply_attack)
        side.switched.connect(self._switch_panel)
        side.sheet.weapon_clicked.connect(self._arm)
        side.recruit.added.connect(self._welcome)
        for part in (self.harm, side.attack.result):
            part.released.connect(self.roster.setFocus)
        bind(self.roster, "Del", lambda: self._on_target("encounter.remove"), when_focused=True)
        bind(self, "Alt+Left", self.left.emit)

    def show_fight(self, fight: Fight) -> None:
        encounter = fight.encounter
        is_new = encounter.id != self.fight.encounter.id
        self.fight = fight
        if is_new:
            self._draft = self._recalled_draft()
            self.side.start_on(fight)
            self.notice.dismiss()

        is_running = encounter.status is Status.RUNNING
        self.title.setText(encounter.name)
        self.status.setText(str(wording.status(encounter.status, encounter.round)))
        self.next_button.set_label(tr("Next turn") if is_running else tr("Start the fight"))
        self.end_button.setVisible(is_running)
        self.end_button.set_label(
            tr("One side is down: end the fight") if turns.winner(fight) else tr("End the fight")
        )
        self.claim_button.setVisible(is_running)
        self.slots.show_fight(fight)
        self.log.show_place(Place.of(encounter))
        self._redraft(self._draft)

        self.setFocusProxy(self.side.recruit if self.side.tab is Tab.ADD else self.roster)
        if is_new:
            self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.side.attack.isVisible():
            self.side.attack.apply_button.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.notice.dismiss()
            self.side.switch(Tab.PLAY)
        else:
            super().keyPressEvent(event)

    def _recalled_draft(self) -> Draft:
        try:
            return Draft.model_validate(
                self._session.recall(f"draft {self.fight.encounter.id}", {})
            )
        except ValidationError:
            return Draft()

    def _revise(self, draft: Draft) -> None:
        """An offer to overrule belongs to the attack that was refused, and goes with it."""
        self.notice.dismiss()
        self._redraft(draft)

    def _redraft(self, draft: Draft) -> None:
        fight = self.fight
        self._draft = draft = draft.fitted_to(fight) if fight.fighters else Draft()
        self._session.remember(f"draft {fight.encounter.id}", draft.model_dump(mode="json"))

        self.roster.show_fight(fight, draft.target)
        self.harm.show_target(fight.encounter.id, fight.get(draft.target))
        self.side.show_fight(fight, draft)

    def _switch_panel(self) -> None:
        self._redraft(self._draft)
        (self.side.recruit if self.side.tab is Tab.ADD else self.roster).setFocus()

    def _arm(self, attacker: str, weapon: int) -> None:
        self._draft = self._draft.by(attacker).using(weapon).at("")
        self.side.switch(Tab.PLAY)

    def _welcome(self, combatant_id: str) -> None:
        """While preparing, the GM goes on adding. In a running fight, play goes on."""
        self._draft = self._draft.at(combatant_id)
        if self.fight.encounter.status is Status.RUNNING:
            self.side.switch(Tab.PLAY)

    def _advance(self) -> None:
        if self._draft.roll:
            self.notice.tell(
                msg("The roll has not been applied. Enter applies it."),
                (tr("Drop it and go on"), self._drop_the_roll),
            )
        elif self.fight.encounter.status is Status.RUNNING:
            self._perform("encounter.next")
        else:
            self.side.initiative.show_fight(self.fight)
            self._perform(
                "encounter.start",
                lambda done: self.side.switch(Tab.PLAY),
                **self.side.initiative.arguments(),
            )

    def _drop_the_roll(self) -> None:
        self._draft = self._draft.rolled(None)
        self._advance()

    def _apply_attack(self) -> None:
        def spend_the_roll(done: Done) -> None:
            self._draft = self._draft.rolled(None)

        self._perform(
            "encounter.attack", spend_the_roll, **self._draft.request(self.fight).model_dump()
        )

    def _on_target(self, action: str) -> None:
        if self._draft.target:
            self._perform(action, target=self._draft.target)

    def _perform(
        self, action: str, then: Callable[[Done], object] | None = None, **args: object
    ) -> None:
        self._session.perform(
            action, {"encounter": self.fight.encounter.id, **args}, notice=self.notice, then=then
        )

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(
            menu,
            with_key(tr("Remove from the fight"), "Del"),
            lambda: self._on_target("encounter.remove"),
        )
