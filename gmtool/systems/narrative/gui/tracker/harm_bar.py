"""Damage, strain and healing for the selected combatant: a key, a number, and Enter."""

from enum import Enum, auto
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from gmtool.core.messages import Argument, msg
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import tr
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button
from gmtool.gui.widgets.fields import LineField, NumberField, check_box
from gmtool.gui.widgets.labels import Elided, label
from gmtool.gui.widgets.layouts import STRETCH, Item, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.actions.harm import Damage, Heal, recovery
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules import harm
from gmtool.systems.narrative.rules.fights import Fighter
from gmtool.systems.narrative.rules.weapons import HIGHEST_FIGURE


class Entry(Enum):
    DAMAGE = auto()
    STRAIN = auto()
    HEAL = auto()
    RECOVER = auto()


class HarmBar(QWidget):
    """A row of buttons, which gives way to a prompt while a number is being typed."""

    released = Signal()

    def __init__(self, session: Session, notice: Notice, *tools: Item) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self._encounter_id = ""
        self._target: Fighter | None = None
        self._entry = Entry.DAMAGE

        names = (
            (tr("Damage"), "D"),
            (tr("Strain"), "S"),
            (tr("Heal"), "H"),
            (tr("Recover strain"), "Shift+S"),
        )
        self.buttons = {
            entry: Button(text, partial(self.ask, entry), key=key)
            for entry, (text, key) in zip(Entry, names, strict=True)
        }

        self._title = Elided(style=Type.STRONG)
        self._title.setMaximumWidth(220)
        self.amount = LineField(tr("Amount"))
        self.amount.setFixedWidth(52)
        self.pierce = NumberField(tr("Pierce"), 0, 0, HIGHEST_FIGURE)
        self.no_soak, self.ranged = check_box(tr("No soak")), check_box(tr("Ranged"))
        self._details = holder(
            row(label(tr("Pierce"), role="muted"), self.pierce, self.no_soak, self.ranged)
        )
        self.preview = RichLabel(glyph, Type.SMALL)

        self._pages = QStackedLayout(self)
        self._pages.addWidget(holder(row(*self.buttons.values(), STRETCH, *tools, spacing=4)))
        self._pages.addWidget(
            holder(row(self._title, self.amount, self._details, (self.preview, 1)))
        )
        self.setFixedHeight(34)

        self.amount.returnPressed.connect(self._apply)
        for signal in (
            self.amount.textChanged,
            self.pierce.valueChanged,
            self.no_soak.toggled,
            self.ranged.toggled,
        ):
            signal.connect(self._show_preview)

    def show_target(self, encounter_id: str, target: Fighter | None) -> None:
        if target is None or encounter_id != self._encounter_id:
            self._close()
        self._encounter_id, self._target = encounter_id, target
        for button in self.buttons.values():
            button.setEnabled(target is not None)
        self._show_preview()

    def ask(self, entry: Entry) -> None:
        self._entry = entry
        self.amount.clear()
        self.pierce.setValue(0)
        self.no_soak.setChecked(False)
        self._details.setVisible(entry is Entry.DAMAGE)
        self._pages.setCurrentIndex(1)
        self.amount.setFocus()
        self._show_preview()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._notice.dismiss()
            self._close()
        elif event.key() in ENTER_KEYS:
            self._apply()
        else:
            super().keyPressEvent(event)

    def _request(self, target: Fighter) -> Damage | Heal:
        text = self.amount.text().strip()
        if not text.isdecimal():
            raise Refused(msg("Type a whole number, 0 or more."))

        whom = {"encounter": self._encounter_id, "target": target.id}
        match self._entry:
            case Entry.DAMAGE:
                hit = {
                    "pierce": self.pierce.value(),
                    "no_soak": self.no_soak.isChecked(),
                    "ranged": self.ranged.isChecked(),
                }
                return validated(Damage, whom | hit | {"amount": text})
            case Entry.STRAIN:
                return validated(Damage, whom | {"amount": text, "strain": True, "no_soak": True})
            case Entry.HEAL:
                return validated(Heal, whom | {"wounds": text})
            case Entry.RECOVER:
                return validated(Heal, whom | {"strain": text})

    def _show_preview(self) -> None:
        target = self._target
        if target is None or self._pages.currentIndex() == 0:
            return

        self._title.setText(f"{self.buttons[self._entry].text()}: {target.name}")
        self.ranged.setVisible(target.profile.ranged_soak is not None)
        preview: Argument
        try:
            request = self._request(target)
        except Refused:
            preview = msg("A number, then Enter. Esc cancels.")
        else:
            if isinstance(request, Damage):
                preview = wording.arithmetic(target, request.hit())
            else:
                preview = recovery(target, harm.healed(target, request.wounds, request.strain))
        self.preview.say(preview)

    def _apply(self) -> None:
        if self._target is None:
            return
        try:
            request = self._request(self._target)
        except Refused as refusal:
            self._notice.tell(refusal.message, problem=True)
            return

        action = "encounter.damage" if isinstance(request, Damage) else "encounter.heal"
        self._session.perform(
            action, request.model_dump(), notice=self._notice, then=lambda done: self._close()
        )

    def _close(self) -> None:
        if self._pages.currentIndex() == 1:
            self.released.emit()
            self._pages.setCurrentIndex(0)
