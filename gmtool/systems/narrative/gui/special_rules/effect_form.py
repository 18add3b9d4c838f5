"""The form of one thing that a rule does."""

from typing import Any

from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.fields import BLANK
from gmtool.gui.widgets.forms import Form
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, column, row
from gmtool.systems.narrative.gui.special_rules.cells import Cells, Options
from gmtool.systems.narrative.gui.special_rules.context import RuleContext, named
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.rule_choices import (
    allows,
    allows_effect,
    has_a_size,
    lasting,
    moments_to_last,
    turned_into,
)
from gmtool.systems.narrative.rules.profiles.skills import Group
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import (
    EVENTS,
    POSSIBLE,
    Do,
    Lasts,
    Per,
    When,
    Whom,
)

_MOST = 999
_PLAIN_NUMBERS = (Per.RANKS, Per.CHOSEN)


class EffectForm(Form):
    """Edits one effect. What it offers depends on the rule, which `show_in` keeps it told of."""

    def __init__(self, effect: Effect, rule: Rule, context: RuleContext) -> None:
        self.cells = cells = Cells[Effect]()
        self._effect, self._rule, self._context = effect, rule, context
        self._add_what()
        self._add_size()
        self._add_lasting()

        super().__init__(cells.fields["what"])
        cells.show_model(effect, unfolded=False)
        cells.edited.connect(self._change)
        self.remove_button.setAccessibleName(tr("Remove the effect"))
        self.setLayout(
            row(
                (cells, 1),
                column(label(" ", Type.SMALL), self.remove_button, STRETCH, spacing=theme.TIGHT),
                spacing=0,
            )
        )

    def value(self) -> Effect:
        return self._effect

    def show_in(self, rule: Rule, effect: Effect, *, unfolded: bool) -> None:
        self._rule, self._effect = rule, effect
        self.cells.show_model(effect, unfolded=unfolded)

    def _add_what(self) -> None:
        context = self._context
        self.cells.choice(
            "what",
            tr("Effect"),
            lambda effect: named(
                "do", dict.fromkeys((*context.choices.kinds(self._rule), effect.what))
            ),
        )
        self.cells.choice(
            "of",
            tr("Which one"),
            lambda effect: context.things(effect.what),
            applies=lambda effect: (
                context.things(effect.what)
                and (effect.what is not Do.DIFFICULTY or effect.amount < 0)
            ),
        )

    def _add_size(self) -> None:
        cells = self.cells
        cells.number("amount", tr("Amount"), -_MOST, _MOST, applies=has_a_size)
        cells.fields["amount"].setToolTip(tr("A negative amount removes, downgrades or lowers."))
        cells.choice("per", tr("Multiplied by"), self._multipliers, applies=has_a_size)
        cells.number("plus", tr("Plus"), -_MOST, _MOST, applies=lambda effect: effect.per)
        cells.choice(
            "less",
            tr("Less"),
            lambda effect: [
                ("", BLANK),
                *self._context.numbers(self._context.traits(), effect.less),
            ],
            applies=lambda effect: has_a_size(effect) and effect.what is not Do.FIGURE,
            rare=True,
        )

    def _add_lasting(self) -> None:
        cells, context = self.cells, self._context

        def is_postponed(effect: Effect) -> bool:
            return effect.lasts is not None and effect.what is not Do.STATUS

        cells.choice(
            "whom",
            tr("For whom"),
            lambda effect: named("whom", Whom),
            applies=lambda effect: (
                effect.lasts or (effect.what in EVENTS and self._rule.when is not When.RECOVERY)
            ),
        )
        cells.choice("lasts", tr("How long"), self._durations, applies=self._can_last)
        cells.choice(
            "turns",
            tr("Turns"),
            lambda effect: [
                ("", "1"),
                *context.numbers((*_PLAIN_NUMBERS, *context.traits()), effect.turns),
            ],
            applies=lambda effect: effect.lasts is Lasts.TURNS,
        )
        cells.choice(
            "during",
            tr("Comes up"),
            lambda effect: named(
                "during", dict.fromkeys((*moments_to_last(effect.what), effect.during))
            ),
            applies=is_postponed,
        )
        cells.several(
            "on",
            tr("Skills"),
            tr("Any check"),
            lambda effect: context.checks(effect.on),
            applies=lambda effect: (
                is_postponed(effect) and allows(Rule(when=effect.during), on=(Group.COMBAT,))
            ),
        )

    def _multipliers(self, effect: Effect) -> Options:
        context = self._context
        traits = (
            context.traits() if allows_effect(self._rule, effect, per=Characteristic.BRAWN) else ()
        )
        pers = (*context.choices.multipliers(self._rule, effect), *traits)
        return [("", BLANK), *context.numbers(pers, effect.per)]

    def _can_last(self, effect: Effect) -> bool:
        is_free = effect.what is Do.STATUS or moments_to_last(effect.what)
        return bool(is_free and Do.STATUS in POSSIBLE[self._rule.when])

    def _durations(self, effect: Effect) -> Options:
        blank = tr("As usual") if effect.what is Do.STATUS else tr("At once")
        return [(None, blank), *named("lasts", Lasts)]

    def _change(self, key: str, value: Any) -> None:
        effect = self._effect
        if key == "what" and value is not effect.what:
            things = [thing for thing, _ in self._context.things(value)]
            of = effect.of if effect.of in things else next(iter(things), "")
            effect = turned_into(self._rule, effect, value, of)
        elif key == "lasts":
            effect = lasting(effect, value)
        self._effect = effect.but(**{key: value})
        self.edited.emit()
