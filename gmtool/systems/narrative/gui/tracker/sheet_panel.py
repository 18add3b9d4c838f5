"""The selected combatant's figures and talents, beside the fight."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.labels import Elided
from gmtool.gui.widgets.layouts import Panel, Scroller, Slot, column
from gmtool.systems.narrative.gui.profiles.quick_roll import QuickRoll
from gmtool.systems.narrative.gui.profiles.stat_block import StatBlock
from gmtool.systems.narrative.rules.fights import Fighter


class SheetPanel(QWidget):
    weapon_clicked = Signal(str, int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._fighter: Fighter | None = None

        self._name = Elided(style=Type.HEADING)
        self.body = Slot()
        self.quick_roll = QuickRoll(session, stacked=True)
        self.setLayout(column((Panel(self._name, (Scroller(self.body), 1)), 1), self.quick_roll))

    def show_fighter(self, fighter: Fighter) -> None:
        if fighter == self._fighter:
            return

        self._fighter = fighter
        self.quick_roll.hide()
        self._name.setText(fighter.name)

        profile, standing = fighter.profile, fighter.standing
        block = StatBlock(profile, self._session.view().campaign.rule_set, standing, narrow=True)
        block.skill_clicked.connect(
            lambda skill: self.quick_roll.roll_skill(profile, skill, standing)
        )
        block.weapon_clicked.connect(
            lambda weapon: self.weapon_clicked.emit(fighter.id, fighter.weapons.index(weapon))
        )
        self.body.put(block)
