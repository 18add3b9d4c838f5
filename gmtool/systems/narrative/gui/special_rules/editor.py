"""Shows the special rules of something as sentences, each of which opens into its form."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gmtool.core.messages import Message
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import Pressable, small_button
from gmtool.gui.widgets.forms import Input
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import (
    STRETCH,
    Slot,
    column,
    ignoring_width,
    row,
    tab_in_reading_order,
)
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.special_rules.context import RuleContext
from gmtool.systems.narrative.gui.special_rules.rule_form import RuleForm
from gmtool.systems.narrative.rules.profiles.held_rules import Holder
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.rules import MOST_RULES, Rule
from gmtool.systems.narrative.rules.special.sense import problems_off_an_attachment
from gmtool.systems.narrative.rules.special.vocabulary import When
from gmtool.systems.narrative.text.sentences.whole import sentence

_LAYOUT_MILLISECONDS = 50
"""Qt lays nested widgets out over several turns of its event loop."""


class RuleRow(QFrame):
    """One rule's sentence. Its form is built only once it is opened."""

    edited = Signal()
    removed = Signal()

    def __init__(self, rule: Rule, context: RuleContext) -> None:
        super().__init__()
        self.rule = self._draft = rule
        """The rule as it last made sense."""
        self._context = context
        self.form: RuleForm | None = None
        self._problem, self._foot = Slot(), Slot()

        self.sentence = RichLabel(glyph)
        self.sentence.setSizePolicy(ignoring_width(self.sentence.sizePolicy()))
        self.sentence.say(sentence(rule, context.rule_set))
        self.open_button = Pressable(tr("Change"), lambda: self.set_open(self.form is None), "link")
        self.remove_button = small_button("×", tr("Remove the rule"), lambda: self.removed.emit())

        self._body = Slot()
        top = row((self.sentence, 1), self.open_button, self.remove_button, spacing=theme.TIGHT)
        self._whole = column(top, self._problem, self._body, self._foot)
        self.setLayout(self._whole)
        for part in (self._problem, self._body, self._foot):
            part.hide()

    @property
    def problem(self) -> Message | None:
        return next(problems_off_an_attachment([self._draft]), None)

    def set_open(self, is_open: bool) -> None:
        """Closing drops a change that makes no sense."""
        self.form = RuleForm(self.rule, self._context) if is_open else None
        self._body.put(self.form)
        self._body.setVisible(is_open)
        self._show(self.rule)

        text = tr("Close") if is_open else tr("Change")
        self.open_button.setText(text)
        self.open_button.setAccessibleName(text)
        self.setProperty("role", "outlined" if is_open else "")
        self.style().unpolish(self)
        self.style().polish(self)
        self._whole.setContentsMargins(*[theme.GAP * is_open] * 4)

        if self.form:
            self.form.edited.connect(self._take)
            tab_in_reading_order(self.form, after=self.remove_button)
            self.form.setFocus()
            QTimer.singleShot(_LAYOUT_MILLISECONDS, self, self._come_into_view)
        else:
            self.open_button.setFocus()

    def _take(self, draft: Rule) -> None:
        has_other_effects = len(draft.do) != len(self._draft.do)
        self._show(draft)
        if self.form and has_other_effects:
            tab_in_reading_order(self.form, after=self.remove_button)
        if self.problem is None and draft != self.rule:
            self.rule = draft
            self.edited.emit()

    def _show(self, draft: Rule) -> None:
        self._draft = draft
        self.sentence.say(sentence(draft, self._context.rule_set))
        self._problem.put(self._complaint())
        self._problem.setVisible(self._problem.content is not None)
        self._show_foot()

    def _complaint(self) -> QWidget | None:
        if not (self.form and (problem := self.problem)):
            return None
        told = tr("{problem} This change is not saved.", problem=problem)
        return label(told, role="problem", wrap=True)

    def _show_foot(self) -> None:
        """Says it again under a form that is too tall to be in view together with its sentence."""
        area, echo = self._scroll_area(), None
        if self.form and area and self._body.geometry().bottom() > area.height():
            words = RichLabel(glyph)
            words.say(sentence(self._draft, self._context.rule_set))
            echo = self._complaint() or words
        self._foot.put(echo)
        self._foot.setVisible(echo is not None)

    def _scroll_area(self) -> QScrollArea | None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        return area if isinstance(area, QScrollArea) else None

    def _come_into_view(self) -> None:
        if area := self._scroll_area():
            self._show_foot()
            bar, top = area.verticalScrollBar(), self.mapTo(area.viewport(), QPoint()).y()
            hidden = top + self.height() - area.viewport().height()
            bar.setValue(bar.value() + max(0, min(hidden, top)))


class RulesEditor(QWidget):
    """Edits the rules of a talent, an item or a status.

    It shows the `usual` ones while there are none of its `own`, which the first change makes.
    """

    edited = Signal()

    def __init__(
        self, own: Sequence[Rule] | None, usual: Sequence[Rule], context: RuleContext
    ) -> None:
        super().__init__()
        self.rows: list[RuleRow] = []
        self._usual, self._context, self._is_own = tuple(usual), context, own is not None

        self._list = column(spacing=2)
        self.add_button = Pressable(tr("Add a rule"), self.add, "link")
        self.usual_button = Pressable(tr("Go back to the usual rules"), self._go_back, "link")
        tools = row(self.add_button, self.usual_button, STRETCH, spacing=theme.TIGHT)
        self.setLayout(column(self._list, tools, spacing=2))
        self.setFocusProxy(self.add_button)
        self._fill(usual if own is None else own)

    def rules(self) -> tuple[Rule, ...] | None:
        """Its own rules, or None while it has the usual ones."""
        return tuple(line.rule for line in self.rows) if self._is_own else None

    def value(self) -> list[dict[str, Any]] | None:
        return as_json(self.rules(), self._context)

    def follow(self, usual: Sequence[Rule]) -> None:
        """Takes other usual rules, as when a talent is given a name that gmtool knows."""
        if tuple(usual) != self._usual:
            self._usual = tuple(usual)
            self._show_tools() if self._is_own else self._fill(usual)

    def add(self) -> None:
        line = self._append(Rule(do=(self._context.choices.first_effect(When.ROLL),)))
        self._announce()
        tab_in_reading_order(line, after=self.add_button.previousInFocusChain() or self)
        line.set_open(True)

    def _fill(self, rules: Sequence[Rule]) -> None:
        for line in list(self.rows):
            self._drop(line)
        for rule in rules:
            self._append(rule)
        self._show_tools()
        if self.isVisible():
            for line in self.rows:
                tab_in_reading_order(line, after=self.add_button.previousInFocusChain() or self)

    def _append(self, rule: Rule) -> RuleRow:
        line = RuleRow(rule, self._context)
        line.edited.connect(self._announce)
        line.removed.connect(partial(self._remove, line))
        self.rows.append(line)
        self._list.addWidget(line)
        return line

    def _drop(self, line: RuleRow) -> None:
        self.rows.remove(line)
        line.hide()
        line.deleteLater()

    def _remove(self, line: RuleRow) -> None:
        self.add_button.setEnabled(True)
        self.add_button.setFocus()
        self._drop(line)
        self._announce()

    def _go_back(self) -> None:
        self._is_own = False
        self._fill(self._usual)
        self.add_button.setFocus()
        self.edited.emit()

    def _announce(self) -> None:
        self._is_own = bool(self.rows or self._usual)
        self._show_tools()
        self.edited.emit()

    def _show_tools(self) -> None:
        self.add_button.setEnabled(len(self.rows) < MOST_RULES)
        self.usual_button.setVisible(self._is_own and bool(self._usual or not self.rows))


def rules_of(
    owner: Feature | Weapon, context: RuleContext
) -> tuple[Sequence[Rule] | None, Sequence[Rule], RuleContext]:
    """What an editor starts from: own rules, the usual ones, and their context."""
    if isinstance(owner, Feature):
        return owner.rules, owner.usual_rules, context
    return owner.rules or None, (), context._replace(holder=Holder.WEAPON)


def as_json(rules: Sequence[Rule] | None, context: RuleContext) -> list[dict[str, Any]] | None:
    """Own rules as they are stored. A weapon has no usual ones, and so always has a list."""
    if rules is None and context.holder is not Holder.WEAPON:
        return None
    return [rule.model_dump(mode="json") for rule in rules or ()]


def rules_input(owner: Feature | Weapon, context: RuleContext) -> Input:
    """Makes the input for the `rules` of a talent, an item or a weapon."""
    editor = RulesEditor(*rules_of(owner, context))
    return Input("rules", tr("Special rules"), editor, editor.edited, editor.value)
