"""The form for the roll that is being prepared."""

from functools import partial

from pydantic import JsonValue
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from gmtool.core.messages import Message
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS, bind
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.labels import Elided, label, tooltip
from gmtool.gui.widgets.layouts import STRETCH, column, grid, holder, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.gui.games.roll_words import choices_of, reminder
from gmtool.systems.carnevale.rules.dice import SIDES, USUAL_TARGET
from gmtool.systems.carnevale.rules.dice_abilities import DiceAbility
from gmtool.systems.carnevale.rules.play.attacks import Attack
from gmtool.systems.carnevale.rules.play.attempts import Attempt
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction
from gmtool.systems.carnevale.rules.play.checks import Opposed
from gmtool.systems.carnevale.rules.profiles import HIGHEST
from gmtool.systems.carnevale.rules.terms import terms

_TOGGLES_IN_A_ROW = 2


class RollForm(QWidget):
    """The inputs of a roll: who rolls, with what, and its modifiers. Each kind shows its own."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play

        self.actor: Choice[str] = Choice(tr("Who rolls"))
        self.actor.chosen.connect(self._choose_actor)
        self.subject, self.about = Elided(style=Type.NAME), RichLabel(glyph, Type.SMALL, muted=True)

        self.choices = {
            key: Choice[JsonValue](name)
            for key, name in (
                ("weapon", tr("Weapon")),
                ("spell", tr("Spell")),
                ("stat", tr("Stat rolled")),
                ("against", tr("Stat that opposes it")),
                ("deed", tr("Action")),
            )
        }
        self.numbers = {
            "target_number": NumberField(tr("Target number"), USUAL_TARGET, 2, SIDES),
            "inches": NumberField(tr("Inches"), 0, 0, HIGHEST),
            "amount": NumberField(tr("Amount"), 1, 1, HIGHEST),
            "penetration": NumberField(tr("Penetration"), 0, -9, 9),
            "life": NumberField(tr("Life that it takes"), 0, 0, HIGHEST),
        }
        self.toggles: dict[str, QCheckBox] = {
            "contact": check_box(tr("In base contact")),
            "cover": check_box(tr("In cover")),
            "in_sight": check_box(tr("In line of sight")),
            "opportunity": check_box(tr("Attack of opportunity")),
            "into_water": check_box(tr("Into water")),
            "loses_life": check_box(tr("Life lost: no protection")),
        } | {ability: check_box(str(ability.label)) for ability in DiceAbility}
        for ability in DiceAbility:
            self.toggles[ability].setToolTip(tooltip(str(terms("dice_ability_text")[ability])))
        self.toggles["cover"].setToolTip(
            tr("Less than three quarters of it can be seen, or there is doubt. Key: V")
        )
        bind(self.toggles["cover"], "V", self.toggles["cover"].click, name=tr("In cover"))

        self._named = {
            key: holder(
                row(label(field.accessibleName(), Type.SMALL, "muted"), field, spacing=theme.TIGHT)
            )
            for key, field in self.numbers.items()
        }
        self._cells = grid(theme.GAP, 2)
        self._toggles_shown: list[str] = []
        self.setLayout(
            column(
                row((self.actor, 1), (self.subject, 1)),
                row(*((choice, 1) for choice in self.choices.values()), spacing=theme.TIGHT),
                row(*self._named.values(), STRETCH),
                self.about,
                self._cells,
                spacing=theme.TIGHT,
            )
        )

        for key, choice in self.choices.items():
            choice.chosen.connect(partial(self._choose, key))
        for key, field in self.numbers.items():
            field.valueChanged.connect(partial(self._set, key))
        for key, box in self.toggles.items():
            box.setParent(self)
            box.hide()
            box.clicked.connect(lambda is_on, key=key: self._toggle(key, is_on))

    def ask_for(self, key: str) -> None:
        self.numbers[key].selectAll()
        self.numbers[key].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes Enter and Esc only leave the field, since real dice may be typed next."""
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            self._play.released.emit()
        else:
            super().keyPressEvent(event)

    def show_lack(self, lack: Message) -> None:
        self.about.say(lack)

    def refresh(self, attempt: Attempt | None) -> None:
        board, draft = self._play.board, self._play.draft
        standing = (
            (character.id, board.name_of(character))
            for character in board.characters.values()
            if not character.is_out
        )
        self.actor.offer([("", tr("Who rolls")), *standing], draft.actor)
        self.actor.setVisible(draft.kind.has_an_actor)

        selected = board.characters.get(draft.subject)
        is_aimed = isinstance(attempt, Attack | Opposed)
        name = board.name_of(selected) if selected else ""
        self.subject.setText(f"→ {name}" if is_aimed else "" if draft.kind.has_an_actor else name)

        offered = choices_of(board, attempt) if attempt else {}
        values = dict(attempt or {})
        if isinstance(attempt, Opposed):
            values["stat"], values["against"] = attempt.stats
            if attempt.deed not in (None, CharacterAction.DROWN):
                del values["life"]

        for key, choice in self.choices.items():
            choice.setVisible(key in offered)
            if key in offered:
                choice.offer(offered[key], values[key])
        for key, field in self.numbers.items():
            self._named[key].setVisible(key in values)
            if key in values:
                field.show_number(values[key])

        self._show_toggles(self._states(attempt) if attempt else {})
        if attempt:
            self.about.show_blocks(reminder(board, draft, attempt))

    def _states(self, attempt: Attempt) -> dict[str, bool]:
        board = self._play.board
        states = {
            key: bool(value)
            for key, value in attempt
            if key in ("cover", "into_water", "loses_life")
        }
        if isinstance(attempt, Attack):
            states["contact"] = attempt.is_in_contact(board)
            if not (states["contact"] and attempt.in_sight):
                states["in_sight"] = attempt.in_sight
            if (
                attempt.is_opportunity(board)
                or attempt.opportunity is not None
                or attempt.sides(board)[0] != board.actor
            ):
                states["opportunity"] = attempt.is_opportunity(board)

        for ability, offer in attempt.offers(board).items():
            self.toggles[ability].setText(f"{ability.label} {offer.rating}")
            states[ability] = offer.is_on
        return states

    def _show_toggles(self, states: dict[str, bool]) -> None:
        if list(states) != self._toggles_shown:
            for key in self._toggles_shown:
                self._cells.removeWidget(self.toggles[key])
                self.toggles[key].hide()
            for place, key in enumerate(states):
                self._cells.addWidget(self.toggles[key], *divmod(place, _TOGGLES_IN_A_ROW))
                self.toggles[key].show()
            self._toggles_shown = list(states)
        for key, is_on in states.items():
            self.toggles[key].setChecked(is_on)

    def _choose_actor(self, character_id: str) -> None:
        play = self._play
        play.revise(play.draft)
        play.unless_rolling(lambda: play.revise(play.draft.but(actor=character_id, values={})))
        play.released.emit()

    def _choose(self, key: str, value: object) -> None:
        self._set(key, value)
        self._play.released.emit()

    def _toggle(self, key: str, is_on: bool) -> None:
        if key in list(DiceAbility):
            chosen = self._play.draft.values.get("abilities")
            self._set("abilities", (chosen if isinstance(chosen, dict) else {}) | {str(key): is_on})
        else:
            self._set(key, is_on)

    def _set(self, key: str, value: object) -> None:
        self._play.revise(self._play.draft.with_value(key, value))
