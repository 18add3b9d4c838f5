"""A check box for each of some skills."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from gmtool.core.names import slug
from gmtool.gui.look import theme
from gmtool.gui.widgets.fields import check_box
from gmtool.gui.widgets.layouts import grid
from gmtool.systems.narrative.rules.profiles.skills import Skill


class SkillBoxes(QWidget):
    """A grid of check boxes, one per skill. `edited` carries the ids of the ticked ones."""

    edited = Signal(object)

    def __init__(self, skills: Iterable[Skill], ticked: Iterable[str], columns: int = 3) -> None:
        """A ticked skill that is not among `skills` gets a box too, so that it is not lost."""
        super().__init__()
        self._ticked = list(ticked)
        known = {key: Skill(id=key) for key in self._ticked} | {skill.id: skill for skill in skills}
        ordered = sorted(known.values(), key=lambda skill: slug(str(skill.label)))

        self.boxes: dict[str, QCheckBox] = {}
        cells, height = grid(theme.PAD, theme.TIGHT), -(-len(ordered) // columns)
        for index, skill in enumerate(ordered):
            box = self.boxes[skill.id] = check_box(str(skill.label), skill.id in self._ticked)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.toggled.connect(partial(self._tick, skill.id))
            cells.addWidget(box, index % height, index // height)
        for index in range(columns):
            cells.setColumnStretch(index, 1)
        self.setLayout(cells)

    def value(self) -> list[str]:
        return list(self._ticked)

    def show_ticked(self, ticked: Iterable[str]) -> None:
        self._ticked = list(ticked)
        for key, box in self.boxes.items():
            with QSignalBlocker(box):
                box.setChecked(key in self._ticked)

    def _tick(self, key: str, is_on: bool) -> None:
        self._ticked = [other for other in self._ticked if other != key] + [key] * is_on
        self.edited.emit(self.value())
