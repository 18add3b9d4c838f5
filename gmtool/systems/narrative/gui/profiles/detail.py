"""The chosen character or adversary: read it, roll from it, or edit it."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QMenu

from gmtool.core.messages import Argument
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import NumberField
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import holder, row, tab_in_reading_order
from gmtool.gui.widgets.menu_items import add_item
from gmtool.systems.narrative.gui.looks import picture_of
from gmtool.systems.narrative.gui.profiles.stat_block import StatBlock
from gmtool.systems.narrative.rules.advancement.choosing import with_choice
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.catalogue import as_read
from gmtool.systems.narrative.rules.profiles.minions import LARGEST_GROUP, USUAL_GROUP
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile, Tier, as_tier
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.text import wording

if TYPE_CHECKING:
    from gmtool.systems.narrative.gui.profiles.editor import ProfileEditor
    from gmtool.systems.narrative.gui.profiles.quick_roll import QuickRoll


class ProfileDetail(RecordDetail[Profile]):
    """Shows a character or an adversary as a stat block to roll from, or as a form."""

    def __init__(self, campaign: OpenCampaign, kind: type[Profile]) -> None:
        super().__init__(campaign, kind)
        self.group_size = NumberField(tr("Group of"), USUAL_GROUP, 1, LARGEST_GROUP)
        self.group_size.valueChanged.connect(self.rebuild)
        self._group = holder(row(label(tr("Group of"), role="muted"), self.group_size))
        self.print_button = Button(
            tr("Print"), partial(self.print_as, f"sheet {kind.kind}"), key="Ctrl+P"
        )
        self.tools.insertWidget(0, self._group)
        self.tools.insertWidget(2, self.print_button)
        self._group.hide()

        self._quick_roll: QuickRoll | None = None

    @property
    def quick_roll(self) -> "QuickRoll":
        """The panel that rolls from the stat block, which is built on first use."""
        if self._quick_roll is None:
            from gmtool.systems.narrative.gui.profiles.quick_roll import QuickRoll

            self._quick_roll = QuickRoll(self.campaign)
            self.whole.addWidget(self._quick_roll)
        return self._quick_roll

    def read(self, record_id: str) -> Profile:
        return as_read(self.campaign.view(), super().read(record_id))

    def caption_of(self, record: Profile) -> tuple[str | QPixmap, Argument]:
        return picture_of(self.campaign, record), wording.role(record)

    def turn_away(self) -> None:
        super().turn_away()
        if self._quick_roll:
            self._quick_roll.hide()

    def build(self, record: Profile) -> None:
        self._group.setVisible(record.is_minion and not self.is_editing)
        if self.is_editing:
            from gmtool.systems.narrative.gui.profiles.editor import ProfileEditor

            typed = record.as_typed() if isinstance(record, Sheet) else record
            editor = ProfileEditor(typed, self.campaign.record, in_library=self.in_library)
            editor.edited.connect(self.edit)
            editor.tier_chosen.connect(self._set_tier)
            self.body.put(editor)
            tab_in_reading_order(editor, after=self.more_button)
            return

        standing = self.group_size.value() if record.is_minion else 1
        block = StatBlock(record, self.campaign.record, standing)
        block.skill_clicked.connect(
            lambda skill: self.quick_roll.roll_skill(record, skill, standing)
        )
        block.weapon_clicked.connect(
            lambda weapon: self.quick_roll.roll_weapon(record, weapon, standing)
        )
        block.chosen.connect(self._choose)
        block.renewed.connect(partial(self._renew, record.id))
        self.body.put(block)

    def show_figures(self, record: Profile) -> None:
        """Updates the open form's numbers, since one can depend on another."""
        cast("ProfileEditor", self.body.content).show_figures(record)

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        source = "character" if isinstance(self.record, Sheet) else "adversaries"
        add_item(menu, tr("Print as cards"), partial(self.print_as, f"cards {source}"))

    def _renew(self, record_id: str) -> None:
        from gmtool.systems.narrative.actions import special_rules

        self._perform(special_rules.renew(character=record_id))

    def _choose(self, talent: Talent, key: str) -> None:
        if self.stored:
            self.edit_now(with_choice(self.stored, talent, key))

    def _set_tier(self, tier: Tier) -> None:
        if self.campaign.flush() and isinstance(self.record, Adversary):
            fields = {"tier", "strain_threshold", "skills"}
            values = as_tier(self.record, Tier(tier)).model_dump(mode="json", include=fields)
            self.edit_now(values)
