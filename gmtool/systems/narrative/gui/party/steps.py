"""Buying characteristics and skills, a step at a time."""

from collections.abc import Callable
from functools import partial

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.fields import Choice, NumberField
from gmtool.gui.widgets.labels import hint, label
from gmtool.gui.widgets.layouts import STRETCH, column, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions import characters, xp
from gmtool.systems.narrative.actions import creation as creation_actions
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.party.advice_text import advice_lines
from gmtool.systems.narrative.gui.party.buying import Buying
from gmtool.systems.narrative.gui.party.purchase_list import Offer, PurchaseList
from gmtool.systems.narrative.rules.advancement import refunds
from gmtool.systems.narrative.rules.characters.ledger import MOST_XP, Dealing
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER


class _Steps(Buying):
    def refund_for(self, kind: Dealing, key: str) -> Callable[[], object] | None:
        line = refunds.latest(self.sheet, kind, key)
        return partial(self.refund, line) if line else None


class CharacteristicsSection(_Steps):
    """The creation step that buys characteristics."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        self.extra_xp = NumberField(tr("Extra starting XP"), 0, -HIGHEST_NUMBER, MOST_XP)
        self.extra_xp.valueChanged.connect(self._set_extra_xp)
        self._starting = label(role="muted")
        self.list, self._about = (
            PurchaseList(tr("Characteristics")),
            RichLabel(glyph, glyph_size=13),
        )
        self.list.setFixedHeight(self.list.minimumHeight() * 2 + theme.TIGHT)
        self.list.selected.connect(self._tell)

        xp = row(
            self._starting, STRETCH, label(tr("Extra starting XP"), role="muted"), self.extra_xp
        )
        tip = hint(
            tr("Characteristics can be bought only now. Each row weighs its best trained skill.")
        )
        self.setLayout(column(xp, row((tip, 1), self.odds_row()), self.list, self._about, STRETCH))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        species = self.sheet.build.species
        self._starting.setText(tr("Starting XP: {xp}", xp=species.xp if species else 0))
        self.extra_xp.show_number(self.sheet.build.extra_xp)
        self.list.show_offers(list(map(self._offer, Characteristic)))

    def _offer(self, characteristic: Characteristic) -> Offer:
        buy = partial(
            self.do,
            xp.buy(character=self.sheet.id, kind="characteristic", name=characteristic.value),
        )
        note = str(self.sheet.characteristics.of(characteristic))
        return self.offer(
            str(characteristic.label),
            self.shop.characteristic(characteristic),
            buy,
            note=note,
            refund=self.refund_for(Dealing.CHARACTERISTIC, characteristic),
        )

    def _tell(self) -> None:
        offer = self.list.current()
        self._about.say(
            *advice_lines(offer.advice if offer else None), bold_colour=theme.current().good
        )

    def _set_extra_xp(self, extra: int) -> None:
        call = creation_actions.starting_xp(character=self.sheet.id, xp=extra)
        self.campaign.perform_soon(f"{self.sheet.id} xp", call, notice=self.notice)


class SkillsSection(_Steps):
    """The Skills tab: buys and refunds ranks, and marks career skills."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        orders = (
            ("name", tr("By name")),
            ("career", tr("Career skills first")),
            ("worth", tr("Best odds for the XP first")),
        )
        self.order = Choice(tr("Order"), orders, campaign.recall("skill order", "name"))
        self.order.setMinimumWidth(200)
        self.order.chosen.connect(self._choose_order)
        self.list = PurchaseList(tr("Skills"))

        tip = hint(tr("★ marks a career skill. Enter buys a rank, and Del refunds one."))
        self.setLayout(column(row((tip, 1), self.order, self.odds_row()), (self.list, 1)))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        offers = list(map(self._offer, self.skills))
        if self.order.value() == "worth":
            offers.sort(key=lambda offer: -offer.worth)
        elif self.order.value() == "career":
            offers.sort(key=lambda offer: not (offer.tick and offer.tick[0]))
        self.list.show_offers(offers)

    def _offer(self, skill: Skill) -> Offer:
        sheet = self.sheet
        return self.offer(
            str(skill.label),
            self.shop.skill(skill),
            partial(self.do, xp.buy(character=self.sheet.id, kind="skill", name=skill.id)),
            note="●" * sheet.rank(skill.id),
            refund=self.refund_for(Dealing.SKILL, skill.id),
            tick=(skill.id in sheet.career_skills, partial(self._toggle_career, skill)),
        )

    def _toggle_career(self, skill: Skill) -> None:
        typed = self.sheet.stored.career_skills
        if not self.sheet.may_leave_the_career(skill.id):
            self.notice.tell(
                msg(
                    "{skill} is a career skill by its career, a specialization or a talent.",
                    skill=skill.label,
                )
            )
            return
        others = [key for key in typed if key != skill.id]
        self.do(
            characters.set_values(
                character=self.sheet.id,
                values={"career_skills": [*others] if skill.id in typed else [*others, skill.id]},
            )
        )

    def _choose_order(self, order: str) -> None:
        self.campaign.remember("skill order", order)
        self.refresh()
        self.list.setCurrentIndex(self.list.model().index(0, 0))
