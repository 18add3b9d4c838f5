"""Edits a profile's weapons and talents, a form for each."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.widgets.buttons import Button, small_button
from gmtool.gui.widgets.fields import Choice, LineField, NumberField, TextField, check_box
from gmtool.gui.widgets.labels import captioned
from gmtool.gui.widgets.layouts import STRETCH, column, row, tab_in_reading_order
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.rules.profiles import Talent
from gmtool.systems.narrative.rules.skills import Skill
from gmtool.systems.narrative.rules.weapons import (
    HIGHEST_CRITICAL,
    HIGHEST_FIGURE,
    Range,
    Weapon,
    read_qualities,
)


class Form(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = LineField(tr("Name"), name)
        self.name.setMaxLength(LONGEST_NAME)
        self.name.textEdited.connect(self.edited)
        self.remove_button = small_button("×", tr("Remove"), lambda: self.removed.emit())

    def value(self) -> dict[str, Any]:
        """A blank name must not hold up the saving of everything else."""
        return {"name": self.name.text().strip() or tr("Unnamed")}


class WeaponForm(Form):
    def __init__(self, weapon: Weapon, skills: Iterable[Skill]) -> None:
        super().__init__(weapon.name)
        self._weapon = weapon
        self._written_qualities = str(wording.qualities(weapon))

        known = {skill.id: skill for skill in skills}
        known.setdefault(weapon.skill, Skill(id=weapon.skill))
        self.skill = Choice("", ((key, str(one.label)) for key, one in known.items()), weapon.skill)
        self.damage = NumberField("", weapon.damage, 0, HIGHEST_FIGURE, optional=True)
        self.adds_brawn = check_box(tr("+ Brawn"), checked=weapon.adds_brawn)
        self.critical = NumberField("", weapon.critical, 1, HIGHEST_CRITICAL, optional=True)
        self.range = Choice("", ((one, str(one.label)) for one in Range), weapon.range)
        self.qualities = LineField(
            tr("Qualities"), self._written_qualities, tr("Qualities, such as: Pierce 2, Knockdown")
        )
        self.notes = LineField(tr("Notes"), weapon.notes, tr("Notes"))

        top = row(
            (captioned(tr("Name"), self.name), 4),
            (captioned(tr("Skill"), self.skill), 4),
            captioned(tr("Damage"), self.damage),
            column(STRETCH, self.adds_brawn, margin=theme.TIGHT),
            captioned(tr("Critical"), self.critical),
            (captioned(tr("Range"), self.range), 2),
        )
        self.setLayout(
            column(
                top,
                row((self.qualities, 1), (self.notes, 1), self.remove_button),
                spacing=theme.TIGHT,
            )
        )

        figures = (
            self.skill.chosen,
            self.damage.valueChanged,
            self.adds_brawn.toggled,
            self.critical.valueChanged,
        )
        for signal in (*figures, self.range.chosen, self.qualities.textEdited):
            signal.connect(self._give_figures)
        self.notes.textEdited.connect(self.edited)

    def value(self) -> dict[str, Any]:
        # Qualities that were not touched are kept as they are, commas in their names and all.
        is_retyped = self.qualities.text() != self._written_qualities
        weapon = self._weapon.but(
            skill=self.skill.value(),
            characteristic=self._weapon.characteristic
            if self.skill.value() == self._weapon.skill
            else None,
            damage=self.damage.number(),
            adds_brawn=self.adds_brawn.isChecked(),
            critical=self.critical.number(),
            range=self.range.value(),
            qualities=read_qualities(self.qualities.text())
            if is_retyped
            else self._weapon.qualities,
            notes=self.notes.text(),
        )
        return weapon.model_dump(mode="json") | super().value()

    def _give_figures(self) -> None:
        self._weapon = self._weapon.but(name_only=False)
        self.edited.emit()


class TalentForm(Form):
    def __init__(self, talent: Talent) -> None:
        super().__init__(talent.name)
        self.rank = NumberField("", talent.rank, 0, HIGHEST_FIGURE, optional=True)
        self.text = TextField(tr("What it does"), talent.text, least_lines=1)
        self.rank.valueChanged.connect(self.edited)
        self.text.textChanged.connect(self.edited)

        fields = (
            (tr("Name"), self.name, 1),
            (tr("Rank"), self.rank, 0),
            (tr("What it does"), self.text, 3),
        )
        columns = (
            (column(captioned(name, field), STRETCH, spacing=0), share)
            for name, field, share in fields
        )
        self.setLayout(row(*columns, self.remove_button))

    def value(self) -> dict[str, Any]:
        return super().value() | {"rank": self.rank.number(), "text": self.text.plain()}


class ListEditor(QWidget):
    edited = Signal(object)

    def __init__(self, forms: Iterable[Form], add_text: str, blank: Callable[[], Form]) -> None:
        super().__init__()
        self.forms: list[Form] = []
        self._rows = column(spacing=theme.PAD)
        self.add_button = Button(add_text, lambda: self._add(blank()))
        self.setLayout(column(self._rows, row(self.add_button, STRETCH)))
        for form in forms:
            self._append(form)

    def _append(self, form: Form) -> None:
        self.forms.append(form)
        self._rows.addWidget(form)
        form.edited.connect(self._announce)
        form.removed.connect(lambda: self._remove(form))

    def _add(self, form: Form) -> None:
        self._append(form)
        form.show()
        tab_in_reading_order(form, after=self.add_button.previousInFocusChain() or self)
        form.name.selectAll()
        form.name.setFocus()
        self._announce()

    def _remove(self, form: Form) -> None:
        self.forms.remove(form)
        form.hide()
        form.deleteLater()
        self._announce()

    def _announce(self) -> None:
        self.edited.emit([form.value() for form in self.forms])
