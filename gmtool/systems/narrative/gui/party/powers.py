"""Buying the upgrades of a Force power, and anything else that has a price in XP."""

from functools import partial

from gmtool.core.markup import Block
from gmtool.core.messages import msg, series
from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import Choice, LineField, NumberField
from gmtool.gui.widgets.labels import caption, captioned, hint
from gmtool.gui.widgets.layouts import STRETCH, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions import xp
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.party.buying import Buying
from gmtool.systems.narrative.gui.party.purchase_list import Offer, PurchaseList
from gmtool.systems.narrative.rules.advancement.purchases import upgrade_line
from gmtool.systems.narrative.rules.characters.ledger import MOST_XP, Dealing
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.entries import PowerEntry, Upgrade
from gmtool.systems.narrative.text import entries
from gmtool.workspace.workspace import Done


class PowersSection(Buying):
    """The Powers tab: buys Force power upgrades, and anything else at a typed price in XP."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        powers = campaign.view().search(PowerEntry, "")
        owned = {line.power.name for line in sheet.lines if line.power}
        powers.sort(key=lambda power: power.name not in owned)
        self.power = Choice(tr("Power"), ((power.id, power.name) for power in powers))
        self.power.searchable()
        self.power.chosen.connect(lambda: self.refresh())
        self.list = PurchaseList(tr("Upgrades"))

        self.name, self.of = (
            LineField(tr("What is bought")),
            LineField("", placeholder=tr("Optional")),
        )
        self.text = LineField("", placeholder=tr("Optional"))
        self.cost = NumberField("", 5, 0, MOST_XP)
        for field in (self.name, self.of, self.text):
            field.returnPressed.connect(self._buy_other)
        for field in (self.name, self.of):
            field.setMaxLength(LONGEST_NAME)
        other = row(
            (captioned(tr("What is bought"), self.name), 3),
            (captioned(tr("Power"), self.of), 2),
            (captioned(tr("What it does"), self.text), 3),
            captioned(tr("XP"), self.cost),
            column(STRETCH, Button(tr("Buy"), self._buy_other)),
        )

        self._held, self._about = RichLabel(glyph, muted=True), RichLabel(glyph)
        self._texts: list[list[Block]] = []
        self.list.selected.connect(self._tell)
        listed = holder(
            column(
                row(caption(tr("Upgrades of")), (self.power, 1), STRETCH),
                (self.list, 1),
                self._about,
            )
        )
        purpose = hint(tr("Spend XP on a power, or on anything else, at a price of your own."))
        self.setLayout(column(purpose, other, self._held, (listed, 99), STRETCH, spacing=theme.PAD))
        listed.setVisible(bool(powers))
        self.setFocusProxy(self.name)

    def refresh(self) -> None:
        bought = (line for line in self.sheet.lines if line.kind is Dealing.OTHER)
        names = dict.fromkeys(line.power.name if line.power else line.name for line in bought)
        self._held.say(msg("**Owned:** {names}", names=series(names)) if names else None)
        if key := self.power.value():
            power = self.campaign.view().find_anywhere(PowerEntry, key)
            self._texts = [entries.titled(upgrade.name, upgrade.text) for upgrade in power.upgrades]
            self.list.show_offers([self._offer(power, upgrade) for upgrade in power.upgrades])

    def _offer(self, power: PowerEntry, upgrade: Upgrade) -> Offer:
        line = upgrade_line(power, upgrade)
        if owned := self.shop.held(line):
            return Offer(
                upgrade.name,
                price="✓ " + tr("Owned"),
                refund=partial(self.refund, owned),
            )

        buy = partial(
            self.do,
            xp.buy(
                character=self.sheet.id,
                kind="upgrade",
                power=power.id,
                name=upgrade.name,
                spot=line.spot,
            ),
        )
        return self.offer(
            upgrade.name,
            self.shop.other(line, power.force_rating),
            buy,
            note=tr("Row {number}", number=1 + line.spot[0]) if upgrade.spot and line.spot else "",
        )

    def _tell(self) -> None:
        index = self.list.currentIndex()
        self._about.show_blocks(self._texts[index.row()] if index.isValid() else [])

    def _buy_other(self) -> None:
        def clear(done: Done) -> None:
            self.name.clear()
            self.text.clear()

        power = self.of.text().strip() or None
        self.do(
            xp.buy(
                character=self.sheet.id,
                kind="other",
                name=self.name.text(),
                power=power,
                cost=self.cost.value(),
                text=self.text.text(),
            ),
            clear,
        )
