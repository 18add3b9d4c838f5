"""The column beside a character that is being created: its steps, and what is still wrong."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from gmtool.core.messages import msg, nmsg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button, Pressable
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.forms import name_in
from gmtool.gui.widgets.labels import menu_text
from gmtool.gui.widgets.layouts import STRETCH, Scroller, column, holder
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.advancement.creation import problems_of
from gmtool.systems.narrative.rules.characters.sheets import Sheet

_WIDTH = 176


class CreationGuide(QWidget):
    """Lists the steps of character creation and the problems left, with a name field and Finish."""

    chosen = Signal(str)
    renamed = Signal(str)
    finished = Signal()

    def __init__(self, steps: Mapping[str, str]) -> None:
        super().__init__()
        self._titles = steps
        self.name = LineField(tr("Name"), placeholder=tr("Name"))
        self.name.setMaxLength(LONGEST_NAME)
        self.name.textEdited.connect(lambda: self.renamed.emit(name_in(self.name)))

        self.buttons = {
            key: Pressable(title, partial(self.chosen.emit, key), "step")
            for key, title in steps.items()
        }
        group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            group.addButton(button)

        self.problems = RichLabel(glyph, Type.SMALL, muted=True)
        self.finish_button = Button(tr("Finish"), self.finished.emit, primary=True)
        listed = Scroller(holder(column(self.problems, STRETCH)))
        self.setLayout(
            column(
                self.name,
                column(*self.buttons.values(), spacing=0),
                (listed, 1),
                self.finish_button,
            )
        )
        self.setFixedWidth(_WIDTH)

    def show_sheet(self, sheet: Sheet, rule_set: str, step: str) -> None:
        if name_in(self.name) != sheet.name and not self.name.hasFocus():
            self.name.setText(sheet.name)

        found = problems_of(sheet, rule_set)
        unsettled = {problem.stage.value for problem in found}
        for key, button in self.buttons.items():
            button.setText(menu_text(self._titles[key] + "  •" * (key in unsettled)))
            button.setChecked(key == step)

        count = len(found)
        title = (
            nmsg("**{count} thing to settle**", "**{count} things to settle**", count)
            if found
            else msg("**Nothing is left to settle**")
        )
        colours = theme.current()
        self.problems.say(
            title,
            *(problem.text for problem in found),
            bold_colour=colours.accent_text if found else colours.good,
        )
