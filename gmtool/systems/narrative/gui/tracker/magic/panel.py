"""The tracker's Spell tab."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from gmtool.core import markup
from gmtool.core.messages import Argument, msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import fold
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import bind, menu_button
from gmtool.gui.widgets.fields import Choice, LineField
from gmtool.gui.widgets.layouts import row
from gmtool.gui.widgets.menu_items import with_key
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions.magic import casters, casting
from gmtool.systems.narrative.actions.magic.casting import spells_on_offer
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.tracker.magic.additions import AdditionGrid
from gmtool.systems.narrative.gui.tracker.magic.details import SpellDetails, revise_spell
from gmtool.systems.narrative.gui.tracker.magic.lasting import LastingList
from gmtool.systems.narrative.gui.tracker.magic.menu import (
    COUNTER_KEY,
    SAVE_KEY,
    counter,
    fill_spell_menu,
)
from gmtool.systems.narrative.gui.tracker.magic.spell_draft import SpellDraft
from gmtool.systems.narrative.gui.tracker.panels.attack_panel import show_attack_odds
from gmtool.systems.narrative.gui.tracker.panels.attempt_panel import AttemptPanel
from gmtool.systems.narrative.gui.tracker.panels.hit_details import HitDetails
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.rules.combat.magic.castings import Casting
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.spending import Offer
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.magic.casters import favourites
from gmtool.systems.narrative.rules.magic.formulas import (
    Formula,
    castable,
    favourite_formulas,
)
from gmtool.systems.narrative.rules.magic.implements import carried_by, usual_implement
from gmtool.systems.narrative.rules.profiles.spells import Addition, Recipe, Trait
from gmtool.systems.narrative.text import spells as spell_text
from gmtool.systems.narrative.text import wording


class SpellPanel(AttemptPanel):
    """The spell builder: a spell with its skill, implement and additions, over its exact odds."""

    action = casting.cast

    def __init__(self, play: Play) -> None:
        super().__init__(play, tr("Spell"))
        self._cast: Casting | None = None

        self.spell: Choice[str] = Choice(tr("Spell"))
        self.implement: Choice[str] = Choice(tr("Implement"))
        self.more = menu_button(tr("More for this spell"), self._fill_menu)
        self.name = LineField(tr("Name"), "", tr("A name for this spell. Enter saves it."))
        self.name.setMaxLength(LONGEST_NAME)
        self.additions = AdditionGrid()
        self.figures = RichLabel(glyph, Type.SMALL, muted=True)
        self.text = RichLabel(glyph, Type.SMALL)
        self.details, self.lasting = SpellDetails(play), LastingList(play)

        self.lay_out(
            self.lasting,
            row((self.spell, 1), (self.implement, 1), self.more, spacing=theme.TIGHT),
            self.name,
            self.details,
            self.additions,
            self.text,
            self.figures,
        )
        self.name.hide()
        self.result.has_a_hint = False
        self.hit = HitDetails(play)
        self.result.items.insertWidget(self.result.items.indexOf(self.reactions), self.hit)

        self.spell.setToolTip(with_key(tr("Spell"), "J"))
        self.spell.chosen.connect(self._choose)
        self.implement.chosen.connect(lambda name: revise_spell(play, implement=name))
        self.additions.counted.connect(self._count)
        self.name.returnPressed.connect(self._save)

        bind(self, "J", self.spell.showPopup, name=tr("Choose the spell, by typing"))
        bind(self, "W", self._go_to_the_additions, name=tr("Go to the additions"))
        bind(self, "Left", partial(self._reach, -1))
        bind(self, "Right", partial(self._reach, 1))
        bind(self, SAVE_KEY, self._ask_for_a_name, name=tr("Save the spell under a name"))
        bind(self, COUNTER_KEY, partial(counter, play), name=tr("Counterspell"))

    def refresh(self) -> None:
        """Starts afresh if the spell, an addition or the creature has since been deleted."""
        try:
            super().refresh()
        except Refused:
            draft = self.play.draft
            if draft.spell == SpellDraft():
                raise
            self.play.revise(draft.with_spell(SpellDraft()).rolled(None))

    def show_controls(self, attempt: Attempt) -> None:
        assert isinstance(attempt, Casting)
        self._cast, formula = attempt, attempt.formula
        self._show_choices(formula)
        self.show_target(formula.is_aimed)

        self.additions.setVisible(not formula.is_final)
        self.text.setVisible(formula.is_final)
        if formula.is_final:
            self.text.show_blocks(markup.parse(formula.spell.text, glyph))

        weapon = attempt.wielded if isinstance(attempt, Attack) else None
        self.figures.say(spell_text.figures(formula, weapon))
        self.details.show_casting(attempt)
        self.lasting.show_spells(attempt.fight, attempt.actor)

    def show_odds(self, attempt: Attempt) -> None:
        if isinstance(attempt, Attack):
            show_attack_odds(self, attempt)
        else:
            super().show_odds(attempt)

    def notes(self, attempt: Attempt) -> list[Argument]:
        assert isinstance(attempt, Casting)
        if attempt.exhausts_its_caster:
            return [msg("The strain of one more spell puts {name} down.", name=attempt.actor.name)]
        return []

    def show_result(
        self, attempt: Attempt, result: Symbols, taken: Sequence[tuple[Offer, int]]
    ) -> None:
        assert isinstance(attempt, Casting)
        self.additions.show_additions(attempt, len(self.offers.rows))
        if isinstance(attempt, Attack):
            self.hit.show_hit(attempt, result, taken)
        else:
            self.hit.hide()

    def verdict(self, attempt: Attempt, result: Symbols) -> Argument:
        return wording.verdict(result)

    def press_rule(self, index: int) -> None:
        """Before the roll, the number keys that no talent has tick the additions."""
        if self.play.has_roll or index < len(self.offers.rows):
            super().press_rule(index)
        elif self.additions.isVisible():
            self.additions.press(index - len(self.offers.rows))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc leaves the name or the additions, and not the tab."""
        if event.key() == Qt.Key.Key_Escape:
            self._leave_the_name()
        else:
            super().keyPressEvent(event)

    def _show_choices(self, formula: Formula) -> None:
        profile = formula.profile
        named = [(favourite.name, favourite.name) for favourite in favourites(profile)]
        spells = castable(formula, spells_on_offer(self.play.campaign.view()))
        plain = sorted(
            ((spell.ref, spell.name) for spell in spells),
            key=lambda pair: fold(pair[1]),
        )
        self.spell.offer([*named, *plain], formula.title or formula.spell.ref)

        held = [(implement.name, implement.name) for implement in carried_by(profile)]
        chosen = formula.implement.name if formula.implement else ""
        self.implement.offer([("", tr("No implement")), *held], chosen)
        self.implement.setVisible(bool(held) and not formula.is_final)

    def _choose(self, key: str) -> None:
        play, choice = self.play, self.play.draft.spell
        if play.actor is None:
            return

        named = {formula.name: formula for formula in favourite_formulas(play.actor.profile)}
        spells = {spell.ref: spell for spell in spells_on_offer(play.campaign.view())}
        if key in named:
            choice = choice.naming(named[key])
        elif key in spells:
            implement = choice.implement or usual_implement(play.actor.profile)
            choice = choice.starting(spells[key]).but(implement=implement)

        draft = play.draft.with_spell(choice).but(changes={}, auto_fire=False, targets=())
        play.revise(draft.aimed_for_its_spell(play.fight))
        play.released.emit()

    def _count(self, addition: Addition, times: int) -> None:
        draft = self.play.draft
        changed = draft.with_spell(draft.spell.with_count(addition, times))
        if addition.trait is Trait.TARGETS:
            changed = changed.but(targets=())
        self.play.revise(
            changed, auto_fire=draft.auto_fire and "auto_fire" not in addition.qualities
        )

    def _reach(self, bands: int) -> None:
        formula = self._cast.formula if self._cast else None
        for addition in formula.spell.additions if formula else ():
            if formula and addition.trait is Trait.RANGE:
                times = formula.count_of(addition) + bands
                self._count(addition, max(0, min(times, formula.most_of(addition))))

    def _go_to_the_additions(self) -> None:
        if self.additions.rows:
            self.additions.rows[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _fill_menu(self, menu: QMenu) -> None:
        if self._cast:
            fill_spell_menu(menu, self.play, self._cast, self._ask_for_a_name)

    def _ask_for_a_name(self) -> None:
        self.name.clear()
        self.name.show()
        self.name.setFocus(Qt.FocusReason.TabFocusReason)

    def _leave_the_name(self) -> None:
        self.play.released.emit()
        self.name.hide()

    def _save(self) -> None:
        play, name = self.play, self.name.text().strip()
        if not name:
            self._leave_the_name()
            return

        def choose_it(done: object) -> None:
            play.draft = play.draft.with_spell(play.draft.spell.but(spell=name))
            self._leave_the_name()

        recipe = play.draft.spell.model_dump(include=set(Recipe.model_fields))
        call = casters.save(encounter=play.id, caster=play.draft.actor, name=name, **recipe)
        play.do(call, choose_it)
