"""A rules editor that stays behind a button, for lists in which most rows never need it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import Pressable
from gmtool.gui.widgets.forms import Input
from gmtool.gui.widgets.layouts import Slot, tab_in_reading_order
from gmtool.systems.narrative.gui.special_rules.context import RuleContext
from gmtool.systems.narrative.gui.special_rules.editor import RulesEditor, as_json, rules_of
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.rules import Rule


class FoldedRules(Slot):
    """The place under a row where its rules open. The row shows `button` wherever it likes."""

    edited = Signal()

    def __init__(
        self, own: Sequence[Rule] | None, usual: Sequence[Rule], context: RuleContext
    ) -> None:
        super().__init__()
        self.editor: RulesEditor | None = None
        self._own, self._usual, self._context = own, usual, context
        self.button = Pressable("", self.toggle, "link")
        self.button.setAccessibleName(tr("Special rules"))
        self.opener: QWidget = self.button
        """What Tab leads into the editor from."""
        self.setContentsMargins(theme.PAD, 0, 0, theme.TIGHT)
        self.hide()
        self._show_button()

    @classmethod
    def of(cls, owner: Feature | Weapon, context: RuleContext) -> "FoldedRules":
        return cls(*rules_of(owner, context))

    def rules(self) -> tuple[Rule, ...] | None:
        return None if self._own is None else tuple(self._own)

    def as_input(self) -> Input:
        return Input("rules", "", self, self.edited, lambda: as_json(self._own, self._context))

    def follow(self, usual: Sequence[Rule]) -> None:
        self._usual = usual
        self._show_button()
        if self.editor:
            self.editor.follow(usual)

    def show_own(self, own: Sequence[Rule] | None) -> None:
        """Takes rules that were changed elsewhere, as by an undo."""
        if own != self._own:
            self._own = own
            self._show_button()
            if self.editor:
                self._open()

    def toggle(self) -> None:
        if self.editor is None:
            self._open().setFocus()
        else:
            self.editor = None
            self.put(None)
            self.hide()

    def _open(self) -> RulesEditor:
        editor = self.editor = RulesEditor(self._own, self._usual, self._context)
        editor.edited.connect(lambda: self._take(editor.rules()))
        self.put(editor)
        self.show()
        tab_in_reading_order(editor, after=self.opener)
        return editor

    def _take(self, own: tuple[Rule, ...] | None) -> None:
        self._own = own
        self._show_button()
        self.edited.emit()

    def _show_button(self) -> None:
        count = len(self._usual if self._own is None else self._own)
        self.button.setText(tr("Rules: {count}", count=count) if count else tr("Rules"))
        self.button.setProperty("role", "link" if count else "quiet")
        self.button.style().unpolish(self.button)
        self.button.style().polish(self.button)
