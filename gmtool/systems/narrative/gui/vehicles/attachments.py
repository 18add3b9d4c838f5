"""The tab in which attachments are fitted to a vehicle, modded and taken off."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from gmtool.core.actions import Action, Call, View
from gmtool.core.markup import Block, Span
from gmtool.core.messages import msg, series
from gmtool.core.records import Entry
from gmtool.core.translation import tr, trn
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, small_button
from gmtool.gui.widgets.fields import Choice, check_box
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.labels import Elided, caption, hint, label
from gmtool.gui.widgets.layouts import (
    STRETCH,
    Item,
    Slot,
    column,
    holder,
    ignoring_width,
    row,
    tab_in_reading_order,
)
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look
from gmtool.gui.widgets.rich_text import RichLabel, lines
from gmtool.systems.narrative.actions.vehicles import refitting
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.looks import icon_for
from gmtool.systems.narrative.gui.vehicles.tab import VehicleTab
from gmtool.systems.narrative.rules.characters.goods.money import sum_of_money
from gmtool.systems.narrative.rules.library.entries import AttachmentEntry
from gmtool.systems.narrative.rules.profiles.attachments import Attachment, Mounting
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.rules.vehicles.parts import Arc
from gmtool.systems.narrative.rules.vehicles.refits import asks_for_a_zone, is_made_for
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text.attachments import (
    attachment_details,
    effect_spans,
    mod_name,
    mod_spans,
)
from gmtool.systems.narrative.text.vehicles import points_title


class AttachmentsTab(VehicleTab):
    """Shows a vehicle's attachments and their mods, beside those that it could have."""

    def __init__(self, campaign: OpenCampaign, vehicle: Vehicle, notice: Notice) -> None:
        super().__init__(campaign, vehicle, notice)
        self._rule_set = campaign.record.rule_set
        self._suitable: set[str] = set()
        self._fitted = Slot()

        self.everything = check_box(tr("Also those for other vehicles"))
        self.finder = Finder(
            campaign, AttachmentEntry, tr("Attachments"), self._look, self.everything
        )
        self.finder.narrowed = self._narrowed
        self.finder.setFixedHeight(270)
        self.about = RichLabel(glyph, Type.SMALL)
        self.zone: Choice[Arc] = Choice(tr("Zone for added defence"))
        self.payer: Choice[str] = Choice(tr("Paid by"))
        self.fit_button = Button(tr("Fit"), partial(self._fit, pay=False))
        self.buy_button = Button(tr("Buy and fit"), partial(self._fit, pay=True), primary=True)

        self._zone_row = holder(
            row(label(tr("Zone for added defence"), role="muted"), (self.zone, 1))
        )
        offer = column(
            self.finder,
            row(label(tr("Paid by"), role="muted"), (self.payer, 1)),
            self._zone_row,
            row(STRETCH, self.fit_button, self.buy_button),
            self.about,
            STRETCH,
        )
        self.setLayout(row((column(self._fitted, STRETCH), 1), (offer, 1), spacing=theme.MARGIN))
        self.setFocusProxy(self.finder.search)

        self.everything.toggled.connect(self.finder.refilter)
        self.finder.refiltered.connect(self._describe)
        self.finder.list.selected.connect(self._describe)
        self.finder.list.activated.connect(partial(self._fit, pay=False))

    def refresh(self, view: View) -> None:
        vehicle, current = self.vehicle, self.finder.list.current()
        self.finder.reload()
        self.finder.everything = [
            entry for entry in self.finder.everything if entry.summary["fits"] == Mounting.VEHICLE
        ]
        entries = (
            view.find_anywhere(AttachmentEntry, entry.id) for entry in self.finder.everything
        )
        self._suitable = {entry.id for entry in entries if is_made_for(entry, vehicle)}
        self.finder.show_matches(current.id if current else "")

        zones = vehicle.zones(self._rule_set)
        self.zone.offer(((zone, str(zone.label)) for zone in zones), self.zone.value())
        self.offer_owners(view, self.payer, with_money=True)

        fitted = [self._held(f"#{n + 1}", held) for n, held in enumerate(vehicle.attachments)]
        spares = [
            self._spare(f"#{n + 1}", held) for n, held in enumerate(vehicle.spare_attachments)
        ]
        rows: list[Item] = [caption(str(points_title(vehicle))), *fitted]
        if not fitted:
            rows.append(hint(tr("{item} has no attachments.", item=vehicle.name)))
        if spares:
            rows += (caption(tr("In the hold")), *spares)
        self._fitted.put(holder(column(*rows)))
        tab_in_reading_order(self._fitted, after=self)
        self._describe()

    def _held(self, place: str, attachment: Attachment) -> QLayout:
        call = refitting.detach(vehicle=self.vehicle.id, attachment=place)
        off = Button(tr("Take off"), partial(self._change, call))
        zone = terms("arc").get(attachment.zone) if self.zone.count() > 1 else None
        name = Elided(str(series((attachment.name, zone), " · ")), Type.STRONG)
        rows: list[Item] = [
            row((name, 1), off),
            self._told(effect_spans(attachment, self._rule_set)),
        ]

        for index, mod in enumerate(attachment.mods):
            title = str(mod_name(mod, attachment))
            step = partial(self._mod, place, f"#{index + 1}")
            less = small_button(
                "−", tr("Take back: {mod}", mod=title), partial(step, refitting.unmod)
            )
            more = small_button("+", tr("Install: {mod}", mod=title), partial(step, refitting.mod))
            less.setEnabled(mod.installed > 0)
            count = label(f"{mod.installed} / {mod.most}", Type.SMALL)
            told = self._told(mod_spans(mod, attachment, self._rule_set))
            rows.append(row(less, count, more, (told, 1), spacing=theme.TIGHT))
        return column(*rows, spacing=2)

    def _spare(self, place: str, attachment: Attachment) -> QLayout:
        def fit() -> None:
            self._change(
                refitting.attach(vehicle=self.vehicle.id, attachment=place, zone=self._zone())
            )

        button = Button(tr("Fit"), fit)
        button.setAccessibleName(str(series((tr("Fit"), attachment.name), ": ")))
        return row((Elided(attachment.name), 1), button)

    def _told(self, told: Sequence[Span]) -> RichLabel:
        text = RichLabel(glyph, Type.SMALL, muted=True)
        text.show_blocks([Block(tuple(told))])
        text.setSizePolicy(ignoring_width(text.sizePolicy()))
        return text

    def _narrowed(self, entries: list[Entry]) -> list[Entry]:
        wants_all = self.everything.isChecked()
        return [entry for entry in entries if wants_all or entry.id in self._suitable]

    def _look(self, entry: Entry) -> Look:
        points = trn("{count} hard point", "{count} hard points", entry.summary["hard_points"])
        return Look(icon_for(AttachmentEntry), points)

    def _describe(self) -> None:
        current = self.finder.list.current()
        entry = self.campaign.view().find_anywhere(AttachmentEntry, current.id) if current else None
        for button in (self.fit_button, self.buy_button):
            button.setEnabled(entry is not None)

        blocks = []
        if entry:
            price = sum_of_money(self.campaign.record, entry.price_on(self.vehicle.silhouette))
            blocks = [
                *lines(msg("**{name}**", name=price)),
                *attachment_details(entry, self._rule_set),
            ]
        self.about.show_blocks(blocks)

        near = [*self.vehicle.attachments, *self.vehicle.spare_attachments, *filter(None, [entry])]
        rules = (
            rule
            for held in near
            for rules in (held.working_rules, *(mod.rules for mod in held.mods))
            for rule in rules
        )
        self._zone_row.setVisible(self.zone.count() > 1 and asks_for_a_zone(rules))

    def _zone(self) -> Arc:
        return self.zone.value() or Arc.FORE

    def _fit(self, *_: object, pay: bool) -> None:
        if entry := self.finder.list.current():
            self.do(
                refitting.attach(
                    vehicle=self.vehicle.id,
                    attachment=entry.id,
                    zone=self._zone(),
                    pay=pay,
                    payer=self.payer.value(),
                )
            )

    def _mod(self, place: str, mod: str, action: Action[refitting.OnVehicleMod]) -> None:
        named = refitting.OnVehicleMod(
            vehicle=self.vehicle.id, attachment=place, mod=mod, zone=self._zone()
        )
        self._change(action.given(named))

    def _change(self, call: Call) -> None:
        """Performs a call from a row that is about to be rebuilt, and so cannot keep the focus."""
        self.setFocus()
        self.do(call)
