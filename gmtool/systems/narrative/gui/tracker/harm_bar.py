"""The bar that applies damage, strain, healing, effects and criticals to the selected combatant."""

import random
from enum import Enum, auto
from functools import partial
from string import digits

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QStackedLayout, QWidget

from gmtool.core.actions import Call
from gmtool.core.messages import Argument, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.core.translation import tr
from gmtool.gui.keys import key_name
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button
from gmtool.gui.widgets.fields import LineField, NumberField, check_box
from gmtool.gui.widgets.labels import Elided, label, menu_text
from gmtool.gui.widgets.layouts import STRETCH, Item, holder, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions import effects, harm, morality, positions
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.rule_list import rule_key
from gmtool.systems.narrative.rules.combat.health.harm import Hit
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls.hits import met, reactions_to
from gmtool.systems.narrative.rules.combat.uses.affording import lacking
from gmtool.systems.narrative.rules.profiles.effects import for_people
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER
from gmtool.systems.narrative.text.offers import against_hits

_NUMBER_WIDTH, _TEXT_WIDTH = 52, 210
_MOST_DIGITS = 100
"""The most digits that are read. Python refuses to convert a few thousand."""


class Prompt(Enum):
    """What the harm bar is asking the GM to type."""

    DAMAGE = auto()
    STRAIN = auto()
    HEAL = auto()
    EFFECT = auto()
    CRITICAL = auto()
    RECOVER = auto()
    SPLIT = auto()
    CONFLICT = auto()


_IN_TALK = (Prompt.STRAIN, Prompt.EFFECT, Prompt.RECOVER)


class HarmBar(QWidget):
    """A row of buttons for damage, healing and effects. Each opens a prompt with a preview."""

    def __init__(self, play: Play, *tools: Item) -> None:
        super().__init__()
        self._play = play
        self._prompt, self._seed = Prompt.DAMAGE, 0

        names = (
            tr("Damage"),
            tr("Strain"),
            tr("Heal"),
            tr("Effect"),
            tr("Critical"),
            tr("Recover strain"),
            tr("Split off"),
            tr("Conflict"),
        )
        self.names = dict(zip(Prompt, names, strict=True))
        self.buttons = {
            prompt: Button(self.names[prompt], partial(self.ask, prompt), key=key)
            for prompt, key in zip(Prompt, "DSHEX", strict=False)
        }
        self.buttons[Prompt.RECOVER] = Button(
            self.names[Prompt.RECOVER], partial(self.ask, Prompt.RECOVER), shown_key="Shift+S"
        )
        self.buttons[Prompt.RECOVER].hide()

        self._title = Elided(style=Type.STRONG)
        self._title.setMaximumWidth(200)
        self.amount = LineField(tr("Amount"))
        self.pierce = NumberField(tr("Pierce"), 0, 0, HIGHEST_NUMBER)
        self.no_soak, self.ranged, self.secret = map(
            check_box, (tr("No soak"), tr("Ranged"), tr("Secret"))
        )
        self.personal = check_box(tr("Personal scale"))
        self.reaction = check_box("")
        self._reaction: RuleUse | None = None
        self.reaction.hide()
        self._details = holder(
            row(
                label(tr("Pierce"), role="muted"),
                self.pierce,
                self.no_soak,
                self.ranged,
                self.personal,
                self.reaction,
            )
        )
        self.preview = RichLabel(glyph, Type.SMALL)

        self._effects = QCompleter(
            sorted(str(effect.name) for effect in for_people().values()), self
        )
        self._effects.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._effects.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)

        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            holder(row(*self.buttons.values(), STRETCH, *tools, spacing=theme.TIGHT))
        )
        self._pages.addWidget(
            holder(row(self._title, self.amount, self._details, self.secret, (self.preview, 1)))
        )
        self.setFixedHeight(36)

        self.amount.returnPressed.connect(self._apply)
        for signal in (
            self.amount.textChanged,
            self.pierce.valueChanged,
            self.no_soak.toggled,
            self.ranged.toggled,
            self.reaction.toggled,
            self.personal.toggled,
        ):
            signal.connect(self._show_preview)

    def refresh(self) -> None:
        if self._play.target is None:
            self.close_prompt()
        for prompt, button in self.buttons.items():
            button.setEnabled(self._play.target is not None)
            button.setVisible(
                prompt in _IN_TALK if self._play.fight.is_social else prompt is not Prompt.RECOVER
            )
        self._show_preview()

    def ask(self, prompt: Prompt) -> None:
        if self._play.target is None:
            return

        self._prompt, self._seed = prompt, random.getrandbits(31)
        is_text = prompt is Prompt.EFFECT
        self.amount.clear()
        self.amount.setFixedWidth(
            _TEXT_WIDTH if is_text or prompt is Prompt.CONFLICT else _NUMBER_WIDTH
        )
        self.amount.setCompleter(self._effects if is_text else None)  # type: ignore[arg-type]
        self.pierce.setValue(0)
        for box in (self.no_soak, self.secret, self.personal, self.reaction):
            box.setChecked(False)
        self._details.setVisible(prompt is Prompt.DAMAGE)
        self.secret.setVisible(is_text)

        self._pages.setCurrentIndex(1)
        self.amount.setFocus()
        self._show_preview()

    def close_prompt(self) -> None:
        if self._pages.currentIndex() == 1:
            self._play.released.emit()
            self._pages.setCurrentIndex(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._play.notice.dismiss()
            self.close_prompt()
        elif event.key() in ENTER_KEYS:
            self._apply()
        else:
            super().keyPressEvent(event)

    @property
    def _taken(self) -> RuleUse | None:
        return self._reaction if self.reaction.isChecked() else None

    def _request(self) -> Call:
        """Returns the call for the prompt as it has been filled in."""
        fight, target, text = self._play.id, self._play.draft.target, self.amount.text().strip()
        if self._prompt is Prompt.EFFECT:
            secret = self.secret.isChecked()
            return effects.add(encounter=fight, target=target, effect=text, secret=secret)
        if self._prompt is Prompt.CONFLICT:
            reason = text.lstrip(digits)
            amount = int(text.removesuffix(reason)[:_MOST_DIGITS] or 1)
            return morality.gain_conflict(
                encounter=fight, character=target, amount=amount, reason=reason
            )
        if self._prompt is Prompt.CRITICAL and not text:
            return harm.critical(encounter=fight, target=target)
        if not text.isdecimal():
            raise Refused(msg("Type a whole number, 0 or more."))

        number = int(text[:_MOST_DIGITS])
        return {
            Prompt.DAMAGE: harm.damage(
                encounter=fight,
                target=target,
                amount=number,
                pierce=self.pierce.value(),
                no_soak=self.no_soak.isChecked(),
                ranged=self.ranged.isChecked(),
                personal=self.personal.isChecked(),
                use={self._taken.key: 1} if self._taken else {},
            ),
            Prompt.STRAIN: harm.damage(
                encounter=fight, target=target, amount=number, strain=True, no_soak=True
            ),
            Prompt.HEAL: harm.heal(encounter=fight, target=target, wounds=number),
            Prompt.RECOVER: harm.heal(encounter=fight, target=target, strain=number),
            Prompt.CRITICAL: harm.critical(encounter=fight, target=target, roll=number),
            Prompt.SPLIT: positions.split(encounter=fight, target=target, count=number),
        }[self._prompt]

    def _show_preview(self) -> None:
        target = self._play.target
        if target is not None and self._pages.currentIndex() == 1:
            self._title.setText(f"{self.names[self._prompt]}: {target.name}")
            self.personal.setVisible(target.is_vehicle)
            self._offer_a_reaction(target)
            self.preview.say(self._foreseen() if self.amount.text().strip() else self._advice())

    def _offer_a_reaction(self, target: ResolvedCombatant) -> None:
        """Shows the Ranged box if it makes any difference, and the target's reaction to the hit."""
        melee, ranged = (
            reactions_to(
                self._play.fight,
                target,
                Hit(0, ignores_soak=self.no_soak.isChecked(), ranged=is_ranged),
            )
            for is_ranged in (False, True)
        )
        self.ranged.setVisible(bool(target.profile.ranged_soak is not None or melee or ranged))

        offers = (use for use in (ranged if self.ranged.isChecked() else melee) if use.is_offer)
        use = min(offers, key=lambda use: any(lacking(use)), default=None)
        self._reaction = use
        self.reaction.setText(menu_text(str(use.held.name)) if use else "")
        self.reaction.setToolTip(key_name(rule_key(0)))
        self.reaction.setVisible(use is not None)

    def _advice(self) -> Argument:
        if self._prompt is Prompt.EFFECT:
            return msg("A name or any text, and its turns: Disoriented 2, or Smoke :setback: 3")
        if self._prompt is Prompt.CRITICAL:
            return msg("A real d100, or just Enter to roll it.")
        if self._prompt is Prompt.CONFLICT:
            return msg("How much and why: 2 Struck first. Enter alone gives 1.")
        return msg("A number, then Enter. Esc cancels.")

    def _foreseen(self) -> Argument:
        campaign = self._play.campaign
        try:
            outcome, _ = campaign.workspace.preview(
                campaign.id, self._request(), RandomRoller(self._seed)
            )
        except Refused as refusal:
            return refusal.message
        if self._prompt is Prompt.DAMAGE and self._taken and (target := self._play.target):
            hit = harm.Damage.model_validate(self._request().args).hit
            fight = self._play.fight
            lessened = met(hit, reactions_to(fight, target, hit, {self._taken.key: 1}))
            return against_hits(target, self._taken, [hit], [lessened], fight.rule_set)
        return series(outcome.log, " ")

    def _apply(self) -> None:
        play = self._play
        try:
            call = self._request()
        except Refused as refusal:
            play.notice.tell(refusal.message, problem=True)
        else:
            play.do(call, lambda done: self.close_prompt(), roller=RandomRoller(self._seed))
