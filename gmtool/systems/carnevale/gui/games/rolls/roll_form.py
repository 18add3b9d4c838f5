"""The form for the roll that is being prepared."""

from collections.abc import Collection
from functools import partial

from pydantic import JsonValue
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy, QWidget

from gmtool.core.messages import Message, series
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS, bind, menu_button, small_button
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.labels import Elided, label, menu_text, tooltip
from gmtool.gui.widgets.layouts import STRETCH, column, grid, holder, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.gui.games.rolls.roll_words import (
    choices_of,
    reminder,
    texts_to_remember,
    worth_a_toggle,
)
from gmtool.systems.carnevale.gui.games.rolls.spell_inputs import SpellInputs
from gmtool.systems.carnevale.rules.abilities.known import known_abilities
from gmtool.systems.carnevale.rules.abilities.vocabulary import Do, Need
from gmtool.systems.carnevale.rules.dice import MOST_DICE, SIDES, USUAL_TARGET
from gmtool.systems.carnevale.rules.games import Cause
from gmtool.systems.carnevale.rules.play.attacks import Attack
from gmtool.systems.carnevale.rules.play.attempts import Attempt
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction
from gmtool.systems.carnevale.rules.play.checks import Opposed
from gmtool.systems.carnevale.rules.play.hazards import Fall
from gmtool.systems.carnevale.rules.play.magic import Cast
from gmtool.systems.carnevale.rules.pools import MOST_WILL
from gmtool.systems.carnevale.rules.profiles import HIGHEST

_FEAR = ("fear_will", "fear_extra")
_MANY_TOGGLES = 6
"""More than these are smaller, and three to a row."""
_FIGURES = ("evasion", "damage", "penetration")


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
            "evasion": NumberField(tr("Evasion"), 0, -9, 9),
            "damage": NumberField(tr("Damage"), 0, -9, 9),
            "fear_will": NumberField(tr("Will against Fear"), 0, 0, MOST_WILL),
            "fear_extra": NumberField(tr("Other dice"), 0, -MOST_DICE, MOST_DICE),
        }
        self.toggles: dict[str, QCheckBox] = {
            "contact": check_box(tr("In base contact")),
            "cover": check_box(tr("In cover")),
            "in_sight": check_box(tr("In line of sight")),
            "opportunity": check_box(tr("Opportunity")),
            "into_water": check_box(tr("Into water")),
            "loses_life": check_box(tr("Life lost: no protection")),
            "from_above": check_box(tr("Charging from above")),
        }
        self.by_hand = small_button(
            "±", tr("Change the weapon’s figures, or the roll against Fear"), self._show_figures
        )
        self._shows_figures = False
        self.caught = menu_button(tr("Who else is under it?"), self._list_caught, tr("Also hits"))
        self.toggles["opportunity"].setToolTip(tr("Attack of opportunity"))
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
        self.spell = SpellInputs(play)
        self._cells = grid(theme.GAP, 2)
        self._toggles_shown: list[str] = []
        self.setLayout(
            column(
                row(
                    (self.actor, 1),
                    (self.subject, 1),
                    (self.spell.beside_caster, 1),
                    self.caught,
                    self.by_hand,
                    spacing=theme.TIGHT,
                ),
                row(
                    *((choice, 1) for choice in self.choices.values()),
                    self.spell.cost,
                    self.spell.difficulty,
                    spacing=theme.TIGHT,
                ),
                row(
                    *(self._named[key] for key in self._named if key not in _FEAR),
                    STRETCH,
                    spacing=theme.TIGHT,
                ),
                row(*(self._named[key] for key in _FEAR), STRETCH),
                self.spell,
                self.about,
                self._cells,
                spacing=theme.TIGHT,
            )
        )

        for key, choice in self.choices.items():
            choice.chosen.connect(partial(self._play.choose_value, key))
        for key, field in self.numbers.items():
            field.valueChanged.connect(partial(self._play.set_value, key))
        for key in self.toggles:
            self._adopt(key)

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

        folded = self._show_the_attack(attempt if isinstance(attempt, Attack) else None)
        for key, choice in self.choices.items():
            choice.setVisible(key in offered)
            if key in offered:
                choice.offer(offered[key], values[key])
        for key, field in self.numbers.items():
            self._named[key].setVisible(key in values and key not in folded)
            if key in values:
                field.show_number(values[key])

        self.spell.refresh(attempt)
        self.subject.setVisible(not isinstance(attempt, Cast))
        self._show_toggles(self._states(attempt) if attempt else {})
        if attempt:
            self.about.show_blocks(reminder(board, draft, attempt))
        self.about.setToolTip(tooltip(texts_to_remember(board, draft, attempt) if attempt else ""))

    def _show_the_attack(self, attack: Attack | None) -> Collection[str]:
        """Shows the buttons that few attacks need, and returns the numbers that stay folded."""
        board = self._play.board
        self.by_hand.setVisible(attack is not None)
        self.caught.setVisible(attack is not None and attack.effects(board).has(Do.AREA))
        if attack is None:
            return ()

        self.caught.set_label(str(series((tr("Also hits"), len(attack.others) or None), " ")))
        is_open = self._shows_figures or any(getattr(attack, key) for key in (*_FIGURES, *_FEAR))
        if not is_open:
            return (*_FIGURES, *_FEAR)
        return () if attack.roll(board).fear else _FEAR

    def _show_figures(self) -> None:
        self._shows_figures = not self._shows_figures
        self._play.revise(self._play.draft)

    def _list_caught(self, menu: QMenu) -> None:
        board, draft = self._play.board, self._play.draft
        listed = draft.values.get("others")
        chosen = listed if isinstance(listed, list) else []
        for player in board.game.players:
            menu.addSeparator()
            for who in (who for who in board.standing(player.id) if who.id != draft.subject):
                is_in = who.id in chosen
                then = [key for key in chosen if key != who.id] if is_in else [*chosen, who.id]
                toggle = partial(self._play.choose_value, "others", then)
                add_item(menu, board.name_of(who), toggle, checked=is_in)

    def _adopt(self, key: str) -> None:
        box = self.toggles[key]
        box.setParent(self)
        box.hide()
        box.clicked.connect(lambda is_on: self._toggle(key, is_on))

    def _states(self, attempt: Attempt) -> dict[str, bool]:
        board = self._play.board
        states = {
            key: bool(value)
            for key, value in attempt
            if key in ("cover", "into_water", "loses_life")
        }
        if isinstance(attempt, Cast) and attempt.roll(board).defence is None:
            del states["cover"]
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

        effects = attempt.effects(board)
        is_a_charge = isinstance(attempt, Attack) and attempt.cause(board) is Cause.CHARGE
        is_aerial = any(Need.FROM_ABOVE in effect.rule.needs for effect in effects)
        if isinstance(attempt, Attack | Fall) and (is_a_charge or is_aerial):
            states["from_above"] = attempt.from_above

        for effect in worth_a_toggle(attempt, effects):
            if effect.id not in self.toggles:
                self.toggles[effect.id] = check_box("")
                self._adopt(effect.id)
            self.toggles[effect.id].setText(menu_text(str(effect.ability.label)))
            self.toggles[effect.id].setToolTip(tooltip(effect.ability.text))
            states[effect.id] = effect.is_on
        return states

    def _show_toggles(self, states: dict[str, bool]) -> None:
        if list(states) != self._toggles_shown:
            for key in self._toggles_shown:
                self._cells.removeWidget(self.toggles[key])
                self.toggles[key].hide()
            is_crowded = len(states) > _MANY_TOGGLES
            for place, key in enumerate(states):
                self.toggles[key].setFont((Type.SMALL if is_crowded else Type.BODY).font)
                self.toggles[key].setSizePolicy(
                    QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed
                )
                self.toggles[key].setMinimumHeight(self.toggles[key].sizeHint().height())
                self._cells.addWidget(self.toggles[key], *divmod(place, 3 if is_crowded else 2))
                self.toggles[key].show()
            self._toggles_shown = list(states)
        for key, is_on in states.items():
            self.toggles[key].setChecked(is_on)

    def _choose_actor(self, character_id: str) -> None:
        play = self._play
        play.revise(play.draft)
        play.unless_rolling(lambda: play.revise(play.draft.but(actor=character_id, values={})))
        play.released.emit()

    def _toggle(self, key: str, is_on: bool) -> None:
        if key not in known_abilities():
            self._play.set_value(key, is_on)
            return

        play = self._play
        attempt = play.draft.attempt(play.board)
        others = {name: wish for name, wish in attempt.abilities.items() if name != key}
        unasked = attempt.but(abilities=others).effects(play.board)
        is_usual = any(effect.id == key and effect.is_on for effect in unasked) == is_on
        self._play.set_value("abilities", others if is_usual else others | {key: is_on})
