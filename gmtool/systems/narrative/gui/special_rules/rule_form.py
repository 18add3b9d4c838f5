"""The opened form of one rule: when, if, its cost and limit, and what it does."""

from functools import partial
from typing import Any, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.names import capital, slug
from gmtool.core.translation import tr
from gmtool.gui.widgets.fields import BLANK, check_box
from gmtool.gui.widgets.forms import ListEditor
from gmtool.gui.widgets.labels import caption
from gmtool.gui.widgets.layouts import STRETCH, column, holder, row
from gmtool.systems.narrative.gui.special_rules.cells import Cells, Options
from gmtool.systems.narrative.gui.special_rules.context import RuleContext, named
from gmtool.systems.narrative.gui.special_rules.effect_form import EffectForm
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.held_rules import Holder
from gmtool.systems.narrative.rules.profiles.rule_choices import allows
from gmtool.systems.narrative.rules.profiles.skills import Group
from gmtool.systems.narrative.rules.range_bands import BANDS
from gmtool.systems.narrative.rules.special.rules import MOST_RULES, Effect, Rule
from gmtool.systems.narrative.rules.special.shipped import known_talents, rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import ONE, Do, Limit, Per, Takes, When, Whom
from gmtool.systems.narrative.rules.story_points import point_name
from gmtool.systems.narrative.text.rules import situation

_MOST = 99
_AFTER_A_TALENT = (When.HIT, When.STRUCK, When.CRITICAL, When.TURN)


class RuleForm(QWidget):
    """Edits a rule. `edited` carries it after each change, whether or not it makes sense."""

    edited = Signal(object)

    def __init__(self, rule: Rule, context: RuleContext) -> None:
        super().__init__()
        self._rule, self._context = rule, context
        self._parts = {
            tr("When"): self._moment(),
            tr("If"): self._conditions(),
            tr("Cost and limit"): self._cost(),
        }
        self._people = self._crowd()
        self.effects = ListEditor(
            map(self._effect_form, rule.do),
            tr("Add an effect"),
            lambda: self._effect_form(context.choices.first_effect(self._rule.when)),
        )
        self.more = check_box(tr("Show the rarer fields"))

        self.fields: dict[str, QWidget] = {}
        for cells in (*self._parts.values(), self._people):
            self.fields |= cells.fields
            cells.edited.connect(self._change)
        self.effects.edited.connect(lambda effects: self._change("do", tuple(effects)))
        self.more.toggled.connect(self._show)

        self._sections = [
            holder(column(caption(title), cells, spacing=2)) for title, cells in self._parts.items()
        ]
        does = column(caption(tr("Does")), self.effects, self._people, spacing=2)
        self.setLayout(column(*self._sections, does, row(self.more, STRETCH)))
        self.setFocusProxy(self.fields["when"])
        self._show()

    def _effect_form(self, effect: Effect) -> EffectForm:
        return EffectForm(effect, self._rule, self._context)

    def _moment(self) -> Cells[Rule]:
        cells, choices = Cells[Rule](), self._context.choices
        cells.choice(
            "when",
            "",
            lambda rule: named("when", dict.fromkeys((*choices.moments(), rule.when))),
            span=2,
        )
        cells.fields["when"].setAccessibleName(tr("When"))
        return cells

    def _conditions(self) -> Cells[Rule]:
        cells, context = Cells[Rule](), self._context
        is_rolled = partial(allows, on=(Group.COMBAT,))

        cells.several(
            "on",
            tr("Skills"),
            tr("Any check"),
            lambda rule: context.checks(rule.on),
            applies=is_rolled,
        )
        cells.several(
            "needs",
            tr("Conditions"),
            BLANK,
            lambda rule: named("need", dict.fromkeys((*context.choices.needs(rule), *rule.needs))),
            applies=context.choices.needs,
        )
        cells.line(
            "say",
            tr("The GM judges that it is"),
            str(situation(self._rule.say)),
            tr("such as: in the dark"),
            applies=partial(allows, say="-"),
            span=2,
        )
        cells.several(
            "ranges", tr("Range"), BLANK, lambda rule: _ranges(), applies=is_rolled, rare=True
        )
        cells.number(
            "armour", tr("Armour of at least this soak"), 0, _MOST, optional=True, rare=True
        )
        cells.several(
            "after",
            tr("Only after using"),
            BLANK,
            lambda rule: _talents(),
            applies=lambda rule: rule.when in _AFTER_A_TALENT,
            rare=True,
        )
        cells.flag(
            "for_allies",
            tr("It is for allies, and not for itself"),
            applies=lambda rule: is_rolled(rule) and context.holder is Holder.FEATURE,
            rare=True,
            span=2,
        )
        return cells

    def _cost(self) -> Cells[Rule]:
        cells, context = Cells[Rule](), self._context
        skills = [("", BLANK), *context.skill_names()]

        def is_asked(rule: Rule) -> bool:
            return allows(rule, optional=True)

        def is_paid(rule: Rule) -> bool:
            return is_asked(rule) or bool(rule.effects(Do.ALLOW))

        def parts_of_a_turn(rule: Rule) -> Options:
            parts = (part for part in Takes if part is rule.takes or allows(rule, takes=part))
            return [(None, BLANK), *named("takes", parts)]

        cells.number("strain", tr("Strain"), 0, _MOST, applies=is_paid)
        cells.choice("takes", tr("Part of the turn"), parts_of_a_turn, applies=is_asked)
        cells.choice(
            "limit",
            tr("Limit"),
            lambda rule: [(None, BLANK), *named("limit", Limit)],
            applies=is_asked,
        )
        cells.flag("point", capital(point_name(context.rule_set)), applies=is_asked)
        cells.number(
            "advantage",
            str(rule_terms("do")[Do.ADVANTAGE]),
            0,
            _MOST,
            applies=partial(allows, advantage=1),
        )
        cells.number(
            "pips",
            tr("Force points"),
            0,
            _MOST,
            applies=lambda rule: is_star_wars(context.rule_set) and allows(rule, pips=1),
        )
        cells.flag("triumph", tr("A Triumph"), applies=partial(allows, triumph=True))
        cells.number(
            "threat", tr("The attacker’s threat"), 0, _MOST, applies=partial(allows, threat=1)
        )

        cells.choice(
            "check", tr("A check of"), lambda rule: skills, applies=partial(allows, check="cool")
        )
        cells.choice(
            "difficulty",
            tr("Difficulty"),
            lambda rule: enumerate(level.label for level in Difficulty),
            applies=lambda rule: rule.check and not rule.opposed,
        )
        cells.choice(
            "opposed", tr("Opposed by"), lambda rule: skills, applies=lambda rule: rule.check
        )

        cells.number(
            "most",
            tr("Highest number to choose"),
            0,
            _MOST,
            applies=lambda rule: rule.is_chosen,
            rare=True,
        )
        cells.number(
            "times",
            tr("Uses within the limit"),
            1,
            _MOST,
            applies=lambda rule: rule.limit,
            rare=True,
        )
        cells.flag(
            "presumed",
            tr("Take it unasked"),
            applies=lambda rule: rule.limit,
            rare=True,
            span=2,
        )
        cells.flag("optional", tr("Ask, even if it is free"), applies=is_asked, rare=True, span=2)
        cells.flag(
            "eases",
            tr("Further ranks make it easier"),
            applies=lambda rule: rule.check,
            rare=True,
            span=2,
        )
        cells.flag(
            "by_size",
            tr("A large target costs more"),
            applies=lambda rule: rule.advantage,
            rare=True,
            span=2,
        )
        return cells

    def _crowd(self) -> Cells[Rule]:
        cells, context = Cells[Rule](), self._context

        def is_for(rule: Rule, *people: Whom) -> bool:
            return any(effect.whom in people for effect in rule.do)

        def counts(rule: Rule) -> Options:
            rolled = (
                [Per.SUCCESSES]
                if allows(rule, check=rule.check, do=(Effect(what=Do.STRAIN, per=Per.SUCCESSES),))
                else []
            )
            numbers = (ONE, Per.RANKS, Per.CHOSEN, *rolled, *context.traits())
            return [("", tr("All")), *context.numbers(numbers, rule.crowd)]

        cells.choice(
            "reach",
            tr("As far as"),
            lambda rule: [(None, tr("No limit")), *_ranges()],
            applies=lambda rule: (
                rule.for_allies or is_for(rule, Whom.TARGET, Whom.ALLIES, Whom.FOES)
            ),
        )
        cells.choice(
            "crowd",
            tr("How many"),
            counts,
            applies=lambda rule: is_for(rule, Whom.ALLIES, Whom.FOES),
        )
        return cells

    def _change(self, key: str, value: Any) -> None:
        rule = self._rule
        self._rule = (
            self._context.choices.moved(rule, value) if key == "when" else rule.but(**{key: value})
        )
        self._show()
        self.edited.emit(self._rule)

    def _show(self) -> None:
        rule, unfolded = self._rule, self.more.isChecked()
        for cells in (*self._parts.values(), self._people):
            cells.show_model(rule, unfolded=unfolded)
        for section, cells in zip(self._sections, self._parts.values(), strict=True):
            section.setVisible(bool(cells.in_view))
        self._people.setVisible(bool(self._people.in_view))

        for form, effect in zip(self.effects.forms, rule.do, strict=True):
            cast(EffectForm, form).show_in(rule, effect, unfolded=unfolded)
        self.effects.add_button.setEnabled(len(rule.do) < MOST_RULES)


def _ranges() -> Options:
    return [(band, band.label) for band in BANDS]


def _talents() -> Options:
    """The known talents that are used by choice, which another can follow."""
    leaders = (talent for talent in known_talents() if any(rule.is_offer for rule in talent.rules))
    return sorted(
        ((talent.id, talent.name) for talent in leaders), key=lambda pair: slug(str(pair[1]))
    )
