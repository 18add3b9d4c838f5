"""The row of a weapon, a suit of armour or a piece of gear in the Equipment tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from gmtool.core.translation import tr
from gmtool.gui.widgets.buttons import menu_button, small_button
from gmtool.gui.widgets.fields import LineField, NumberField
from gmtool.gui.widgets.forms import Input, InputForm, choice_input, name_input, number_input
from gmtool.gui.widgets.labels import Elided, tooltip
from gmtool.gui.widgets.layouts import holder, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.systems.narrative.gui.special_rules.context import RuleContext
from gmtool.systems.narrative.gui.special_rules.folded import FoldedRules
from gmtool.systems.narrative.rules.characters.goods.equipment import Item as Gear
from gmtool.systems.narrative.rules.profiles.weapons import HEAVIEST, HIGHEST_NUMBER, Carry, Weapon
from gmtool.systems.narrative.text import entries

OnRow = Callable[[InputForm], None]

_NUMBER_WIDTH = 54
_MENU_SIZE = QSize(32, 26)


def goods_form(
    goods: Weapon | Gear, context: RuleContext, use: OnRow, give: OnRow, sell: OnRow
) -> InputForm:
    """Makes a row, with a button to use one up and a menu. Each command is given the row."""
    rules = FoldedRules.of(goods, context)
    form = plain_form(goods, rules.as_input(), counts_armour=True)

    def fill(menu: QMenu) -> None:
        commands = {tr("Use one"): use, tr("Hand over…"): give, tr("Sell…"): sell}
        for name, command in commands.items():
            add_item(menu, name, partial(command, form)).setEnabled(form.value()["count"] > 0)
        menu.addSeparator()
        add_item(menu, tr("Special rules"), rules.toggle, checked=rules.editor is not None)

    one_less = small_button("−1", tr("Use one"), partial(use, form))
    more = _more_button(goods.name, fill)
    more.setToolTip(tr("Hand over, sell, or give it rules"))
    form.add_tool("use", one_less)
    form.add_tool("more", more)
    rules.opener = more

    if isinstance(goods, Gear) and goods.is_armour:
        policy = one_less.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        one_less.setSizePolicy(policy)
        one_less.hide()
    return form


def spare_row(name: str, give: Callable[[], None], sell: Callable[[], None]) -> QWidget:
    """Makes the row of a spare attachment, with its menu."""

    def fill(menu: QMenu) -> None:
        add_item(menu, tr("Hand over…"), give)
        add_item(menu, tr("Sell…"), sell)

    return holder(row((Elided(name), 1), _more_button(name, fill)))


def _more_button(name: str, fill: Callable[[QMenu], None]) -> QPushButton:
    more = menu_button(name, fill)
    more.setProperty("role", "quiet")
    more.setFixedSize(_MENU_SIZE)
    return more


def plain_form(goods: Weapon | Gear, *below: Input, counts_armour: bool = False) -> InputForm:
    """Makes a row of fields alone, which fits beside the steps of creation."""
    places = ((carry.value, str(carry.label)) for carry in Carry)
    inputs = [
        name_input(goods.name),
        number_input("count", tr("Count"), goods.count, HIGHEST_NUMBER, share=0),
        number_input("encumbrance", tr("Enc."), goods.encumbrance, HEAVIEST, share=0),
        choice_input("carry", tr("Where"), places, goods.carry.value, 0),
    ]
    if isinstance(goods, Gear) and goods.is_armour:
        inputs[1 : 1 if counts_armour and goods.count != 1 else 2] = [
            number_input("soak", tr("Soak"), goods.soak, HIGHEST_NUMBER, share=0),
            number_input("defence", tr("Defence"), goods.defence, HIGHEST_NUMBER, share=0),
        ]

    for entry in inputs[1:]:
        entry.widget.setFixedWidth(_NUMBER_WIDTH if entry.key != "carry" else 104)
        if entry.key == "count" and isinstance(entry.widget, NumberField):
            entry.widget.valueChanged.connect(partial(_fade, inputs[0].widget))
    _fade(inputs[0].widget, goods.count)
    if isinstance(inputs[0].widget, LineField):
        inputs[0].widget.setCursorPosition(0)

    form = InputForm(goods.model_dump(mode="json"), inputs, below, removable=True)
    if isinstance(goods, Gear):
        form.first.setToolTip(tooltip(str(entries.item_figures(goods))))
    return form


def _fade(name: QWidget, count: int) -> None:
    """Strikes out the name of something of which none is left."""
    font = name.font()
    font.setStrikeOut(count == 0)
    name.setFont(font)
    name.setAccessibleDescription("" if count else tr("none left"))
