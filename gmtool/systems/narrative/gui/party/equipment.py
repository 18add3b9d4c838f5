"""What a character or the party's stash holds, beside the library to take more from."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.fields import NumberField
from gmtool.gui.widgets.forms import InputForm, ListEditor
from gmtool.gui.widgets.labels import Elided, caption, hint, label
from gmtool.gui.widgets.layouts import (
    STRETCH,
    Scroller,
    Slot,
    column,
    holder,
    row,
    tab_in_reading_order,
)
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.actions import characters
from gmtool.systems.narrative.actions.goods import belongings
from gmtool.systems.narrative.actions.goods.trade import Find, Sell
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.gui.special_rules.context import RuleContext
from gmtool.systems.narrative.gui.trade.deal_panel import DealPanel
from gmtool.systems.narrative.gui.trade.goods_form import goods_form, plain_form, spare_row
from gmtool.systems.narrative.gui.trade.hand_over_bar import HandOverBar
from gmtool.systems.narrative.gui.trade.shop import ShopList
from gmtool.systems.narrative.rules.characters.goods.equipment import Item as Gear
from gmtool.systems.narrative.rules.characters.goods.equipment import ready_to_use
from gmtool.systems.narrative.rules.characters.goods.holdings import find_holding, holdings_of
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID, Owner, stash_of
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.profiles.weapons import (
    HIGHEST_NUMBER,
    MOST_CREDITS,
    Weapon,
    new_weapon,
)
from gmtool.systems.narrative.rules.trade.wares import Ware
from gmtool.systems.narrative.text import entries
from gmtool.systems.narrative.text.attachments import differences
from gmtool.workspace.touched import Touched
from gmtool.workspace.workspace import Done


class EquipmentSection(Section):
    """The Equipment tab: the goods and money of a character or of the stash, beside the shop."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        self._stash = stash_of(campaign.view())
        self.whose = Segments(tr("Whose"), ((False, tr("Own")), (True, tr("Party stash"))))
        self.whose.set_value(False)
        money = money_title(campaign.record)
        self.credits = NumberField(money, 0, -MOST_CREDITS, MOST_CREDITS)
        self.credits.setFixedWidth(92)
        self.load = RichLabel(glyph, Type.SMALL, muted=True)
        self._lists, self._dealing = Slot(), Slot()
        self._context = RuleContext(
            self.rule_set, sheet.sheet_skills(sheet.options.listed_skills(self.rule_set))
        )
        self.weapons, self.items = ListEditor(()), ListEditor(())
        self.hand_over, self.library = HandOverBar(campaign), ShopList(campaign)
        self.finder = self.library.finder

        own = row(
            label(tr("Add your own"), role="muted"),
            Button(tr("Weapon"), self._add_weapon),
            Button(tr("Suit of armour"), self._add_armour),
            Button(tr("Item"), lambda: self.items.add(self._form(Gear(name=tr("Item"))))),
            STRETCH,
        )
        paying = menu_button(money, self._fill_money_menu)
        top = row(self.whose, STRETCH, Elided(money, muted=True), self.credits, paying)
        lists = Scroller(holder(column(self._lists, STRETCH)))
        fitting = Button(tr("Attachments"), partial(self.turned.emit, "attachments"), key="Alt+A")
        held = column(top, row((self.load, 1), fitting), (lists, 1), self.hand_over, own)
        self._goods = holder(row((held, 1), self.library, spacing=theme.MARGIN))
        self.setLayout(column(self._goods, self._dealing))
        self._dealing.hide()
        self.setFocusProxy(self.library)

        self.whose.chosen.connect(lambda is_stash: self.show_holder(STASH_ID if is_stash else ""))
        self.credits.valueChanged.connect(partial(self._edit, "credits"))
        self.hand_over.closed.connect(self._rest_the_keyboard)
        self.library.taken.connect(self._take)
        self.library.sought.connect(self._seek)
        campaign.changed.connect(self._follow_the_stash)

    @property
    def owner(self) -> Owner:
        """Whose goods are shown."""
        return self._stash if self.whose.value() else self.sheet.stored

    @property
    def deal(self) -> DealPanel | None:
        return self._dealing.content if isinstance(self._dealing.content, DealPanel) else None

    def show_holder(self, holder_id: str) -> None:
        self.campaign.flush()
        self.whose.set_value(holder_id == STASH_ID)
        self._end_deal()
        self.refresh()
        self.setFocus()

    def refresh(self) -> None:
        self._stash = stash_of(self.campaign.view())
        owner = self.owner
        self.credits.show_number(owner.credits)
        self.weapons = ListEditor(self._rows(owner.weapons), spacing=theme.TIGHT)
        self.items = ListEditor(self._rows(owner.items), spacing=theme.TIGHT)
        self.weapons.edited.connect(partial(self._edit, "weapons"))
        self.items.edited.connect(partial(self._edit, "items"))

        nothing = (
            []
            if owner.weapons
            else [hint(tr("None yet. Take one from the library, on the right."))]
        )
        lists = column(
            caption(tr("Weapons")),
            *nothing,
            self.weapons,
            caption(tr("Armour and gear")),
            self.items,
            *self._spares(),
            spacing=theme.TIGHT,
        )
        self._lists.put(holder(lists))
        self.hand_over.hide()
        tab_in_reading_order(
            self._goods, after=self.whose.buttons[False].previousInFocusChain() or self
        )
        self.follow()
        if self.deal:
            self.deal.follow()

    def follow(self) -> None:
        shared = msg(
            "Everyone shares it, and nobody carries it. {name} makes its checks.",
            name=self.sheet.name,
        )
        self.load.say(shared if self.whose.value() else entries.load(self.sheet))

    def _follow_the_stash(self, touched: Touched) -> None:
        if (
            STASH_ID in touched
            and self.isVisible()
            and self.whose.value()
            and stash_of(self.campaign.view()) != self._stash
        ):
            self.refresh()

    def _edit(self, field: str, value: Any) -> None:
        def keep_the_form(done: Done) -> None:
            self._stash = stash_of(self.campaign.view())

        self.hand_over.hide()
        if self.whose.value():
            call = belongings.set_stash(values={field: value}, typing=True)
            self.campaign.perform_soon(
                f"{STASH_ID} {field}", call, notice=self.notice, then=keep_the_form
            )
        else:
            self.edited.emit(field, value)

    def _rows(self, goods: Sequence[Weapon | Gear]) -> Iterator[InputForm]:
        for piece, difference in zip(goods, differences(goods), strict=True):
            form = self._form(piece)
            if difference:
                form.add_remark(difference)
            yield form

    def _form(self, goods: Weapon | Gear) -> InputForm:
        if self.sheet.creating:
            return plain_form(goods)

        commands = (self._use, self._give, self._sell)
        return goods_form(
            goods, self._context, *(partial(self._on, command) for command in commands)
        )

    def _spares(self) -> list[QWidget]:
        rows = [
            spare_row(held.name, partial(self._give, held.id), partial(self._sell, held.id))
            for held in holdings_of(self.owner)
            if held.is_spare
        ]
        return [caption(tr("Spare attachments")), *rows] if rows else []

    def _forms(self) -> dict[str, InputForm]:
        """The forms by the keys of their goods."""
        editors = {"weapons": self.weapons, "items": self.items}
        return {
            f"{name}:{index}": cast(InputForm, form)
            for name, editor in editors.items()
            for index, form in enumerate(editor.forms)
        }

    def _on(self, command: Callable[[str], None], form: InputForm) -> None:
        """Runs a command with the key of a form's goods, once all that was typed is stored."""
        key = next((key for key, other in self._forms().items() if other is form), "")
        if self.campaign.flush() and any(held.id == key for held in holdings_of(self.owner)):
            command(key)

    def _use(self, key: str) -> None:
        had_the_keyboard = self._lists.isAncestorOf(self.focusWidget() or self)
        self.do(
            belongings.use_up(character=self.owner.id, item=key),
            lambda done: self.campaign.toast.tell(done.log[-1]),
        )
        if had_the_keyboard and (form := self._forms().get(key)):
            form.tools["use"].setFocus()

    def _give(self, key: str = "") -> None:
        if self.campaign.flush():
            self.hand_over.start(self.owner, key)

    def _sell(self, key: str) -> None:
        args = Sell(character=self.sheet.id, owner=self.owner.id, item=key)
        if self.campaign.flush():
            self._begin_deal(args, max(1, find_holding(self.owner, key).count))

    def _seek(self, ware: Ware) -> None:
        args = Find(
            character=self.sheet.id, owner=self.owner.id, kind=cast(Any, ware.kind), name=ware.id
        )
        if self.campaign.flush():
            self._begin_deal(args, HIGHEST_NUMBER)

    def _take(self, ware: Ware, pay: bool) -> None:
        self.do(
            characters.equip(
                character=self.owner.id, kind=cast(Any, ware.kind), name=ware.id, pay=pay
            )
        )

    def _begin_deal(self, args: Find | Sell, most: int) -> None:
        panel = DealPanel(self.campaign, args, most)
        panel.closed.connect(self._end_deal)
        self._goods.hide()
        self._dealing.put(panel)
        self._dealing.show()
        tab_in_reading_order(panel, after=self.library.find_button)
        panel.setFocus()

    def _end_deal(self) -> None:
        self._dealing.put(None)
        self._dealing.hide()
        self._goods.show()
        self._rest_the_keyboard()

    def _rest_the_keyboard(self) -> None:
        """Puts the focus where Ctrl+Z undoes the last step, and one more Enter takes nothing."""
        self.whose.buttons[bool(self.whose.value())].setFocus()

    def _fill_money_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Hand money over…"), self._give)
        add_item(
            menu,
            with_key(tr("Award money"), "Ctrl+Shift+G"),
            partial(self.campaign.commanding.emit, "party", "pay"),
        )
        add_item(menu, tr("Ledger of money"), lambda: self.money_ledger_wanted.emit(self.owner.id))

    def _add_weapon(self) -> None:
        self.weapons.add(self._form(new_weapon()))
        self.campaign.toast.tell(msg("A weapon’s skill, damage and qualities are set under Edit."))

    def _add_armour(self) -> None:
        armour = Gear(name=tr("Suit of armour"), is_armour=True, soak=1)
        self.items.add(self._form(ready_to_use(armour, self.owner.items)))
