"""A character's Morality and Conflict, in its Story tab."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmtool.core.messages import series
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import NumberField, check_box
from gmtool.gui.widgets.labels import captioned, hint
from gmtool.gui.widgets.layouts import STRETCH, column, row
from gmtool.systems.narrative.actions.morality import roll_morality
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.rules.characters.morality import (
    FALLS_UNDER,
    REDEEMED_OVER,
    STARTING_MORALITY,
    threshold_changes,
)
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER
from gmtool.systems.narrative.text.stories import moral_standing
from gmtool.workspace.workspace import Done

_NUMBER_WIDTH = 90


class _MoralityField(NumberField):
    """Reports on Enter or on losing focus, since the 5 of a typed 55 would be a fall."""

    def __init__(self) -> None:
        super().__init__(tr("Morality"), None, 0, 100, optional=True)
        self.setKeyboardTracking(False)

    def stepBy(self, steps: int) -> None:
        if self.number() is None:
            self.setValue(STARTING_MORALITY)
        else:
            super().stepBy(steps)


class MoralityPanel(QWidget):
    """Edits and rolls Morality, and says what it does."""

    def __init__(self, section: Section) -> None:
        super().__init__()
        self._section = section
        self.morality = _MoralityField()
        self.conflict = NumberField(tr("Conflict"), 0, 0, HIGHEST_NUMBER)
        self.real = NumberField(tr("Real d10"), None, 1, 10, optional=True)
        self.fallen = check_box(tr("On the dark side"))
        self.counted = check_box(tr("Its thresholds already include its Morality"))
        self._standing = hint()

        fields = (self.morality, self.conflict, self.real)
        for field in fields:
            field.setFixedWidth(_NUMBER_WIDTH)
        rolling = Button(tr("Roll Morality"), self._roll)
        rolling.setToolTip(tr("A d10, less its Conflict."))
        numbers = (captioned(field.accessibleName(), field) for field in fields)
        self.setLayout(
            column(
                row(*numbers, column(STRETCH, rolling, spacing=0), STRETCH),
                row(self.fallen, self.counted, STRETCH, spacing=theme.PAD),
                self._standing,
            )
        )
        self.show_sheet()

        edit = section.edited.emit
        self.morality.valueChanged.connect(lambda: edit("morality", self.morality.number()))
        self.conflict.valueChanged.connect(partial(edit, "conflict"))
        self.fallen.clicked.connect(lambda is_on: edit("fallen", is_on))
        self.counted.clicked.connect(self._count)

    def show_sheet(self) -> None:
        sheet = self._section.sheet
        for field, value in ((self.morality, sheet.morality), (self.conflict, sheet.conflict)):
            if not field.hasFocus():
                field.show_number(value)

        is_between = FALLS_UNDER <= (sheet.morality or 0) <= REDEEMED_OVER
        self.fallen.setVisible(is_between)
        self.fallen.setChecked(sheet.is_dark_sider)

        changes = threshold_changes(sheet.morality)
        included = threshold_changes(sheet.included_morality)
        self.counted.setVisible(any((*changes, *included)))
        self.counted.setChecked(changes == included)
        self._standing.setText(moral_standing(sheet))

    def _count(self, is_included: bool) -> None:
        counted = self._section.sheet.morality if is_included else STARTING_MORALITY
        self._section.edited.emit("morality_counted", counted)

    def _roll(self) -> None:
        section, notice = self._section, self._section.notice

        def tell(done: Done) -> None:
            # After the page has re-read, which clears the notice.
            QTimer.singleShot(0, notice, lambda: notice.tell(series(done.log, " ")))

        self.morality.interpretText()
        section.do(roll_morality(character=section.sheet.id, roll=self.real.number()), tell)
