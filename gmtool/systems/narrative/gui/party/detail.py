"""The chosen character: its sheet, and the tabs or steps in which it is built and levelled."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from gmtool.core.actions import Call
from gmtool.core.translation import later, tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import bind
from gmtool.gui.widgets.layouts import STRETCH, holder, row, tab_in_reading_order
from gmtool.gui.widgets.menu_items import add_item
from gmtool.gui.widgets.odds import Statistic, Statistics
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.actions import characters
from gmtool.systems.narrative.actions import creation as creation_actions
from gmtool.systems.narrative.gui.party.creation_guide import CreationGuide
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.gui.profiles.detail import ProfileDetail
from gmtool.systems.narrative.gui.vehicles.links import VehicleLinks
from gmtool.systems.narrative.rules.characters.characters import Attendance, Character
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.vehicles.vehicles import owned_vehicles
from gmtool.workspace.workspace import Done

SHEET = "sheet"
_TITLES = {
    "species": later("Species"),
    "career": later("Career"),
    "specialization": later("Specialization"),
    "free_ranks": later("Free ranks"),
    "characteristics": later("Characteristics"),
    "skills": later("Skills"),
    "talents": later("Talents"),
    "powers": later("Powers and other"),
    "equipment": later("Equipment"),
    "story": later("Story"),
    "ledger": later("Ledger"),
    SHEET: later("Sheet"),
}
_TABS = (SHEET, "skills", "talents", "powers", "equipment", "story", "ledger")
_WITHIN = {"attachments": "equipment"}
"""The sections that have no tab of their own, with the tab that leads to each."""


class CharacterDetail(ProfileDetail):
    """Shows the selected character's sheet, with its tabs or, during creation, its steps."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, Character)
        self._rule_set = campaign.record.rule_set
        uses_trees = is_star_wars(self._rule_set)
        steps = [key for key in _TITLES if uses_trees or key != "specialization"]
        self._tab = SHEET

        self.tabs = Segments(tr("Tabs"), ((key, tr(_TITLES[key])) for key in _TABS))
        titles = _TITLES | ({} if uses_trees else {"species": later("Archetype")})
        self.guide = CreationGuide({key: tr(titles[key]) for key in steps})
        self.xp = Statistics()
        self.tools.insertWidget(0, self.xp)
        self._tab_row = holder(row(self.tabs, STRETCH))
        self.panel.items.insertWidget(1, self._tab_row)
        self.vehicles = VehicleLinks(campaign, across=True)
        self.panel.items.insertWidget(self.panel.items.indexOf(self.backlinks), self.vehicles)
        self.middle.insertWidget(0, self.guide)

        self.tabs.chosen.connect(self.turn_to)
        self.guide.chosen.connect(self.turn_to)
        self.guide.renamed.connect(partial(self.edit, "name"))
        self.guide.name.returnPressed.connect(lambda: self.turn_to(self._tab))
        self.guide.finished.connect(partial(self._set_creating, False))
        bind(self, "Ctrl+Tab", partial(self._step, 1), name=tr("The next tab"))
        bind(self, "Ctrl+Shift+Tab", partial(self._step, -1))

    @property
    def section(self) -> Section | None:
        return self.body.content if isinstance(self.body.content, Section) else None

    @property
    def _lit_tab(self) -> str:
        return _WITHIN.get(self._tab, self._tab)

    def turn_to(self, tab: str) -> None:
        if self.campaign.flush():
            self._tab, self.is_editing = tab, False
            self.turn_away()
            self.rebuild()
            if self.section:
                self.section.setFocus()
            else:
                self.closed.emit()

    def turn_to_holder(self, tab: str, holder_id: str) -> None:
        """Turns to a tab, and there to the goods or money of this character or of the stash."""
        self.turn_to(tab)
        if self.section:
            self.section.show_holder(holder_id)

    def show_vehicles(self) -> None:
        """Lists the character's own vehicles under its sheet."""
        is_plain = self._tab == SHEET and not self.is_editing and self.guide.isHidden()
        sheet = self.record if is_plain else None
        self.vehicles.show_vehicles(owned_vehicles(self.campaign.view(), sheet.id) if sheet else [])

    def editing(self, record_id: str, values: dict[str, Any], *, typing: bool) -> Call:
        return characters.set_values(character=record_id, values=values, typing=typing)

    def build(self, record: Profile) -> None:
        assert isinstance(record, Sheet)
        if self._lit_tab not in self._offered(record):
            self._tab = SHEET
        self._show_frame(record)
        if self.is_editing or self._tab == SHEET:
            super().build(record)
            return

        from gmtool.systems.narrative.gui.party.tabs import section_for

        section, kind = (
            self.section,
            section_for(self._tab, uses_trees=is_star_wars(self._rule_set)),
        )
        if type(section) is not kind or section.sheet.id != record.id or self.is_outdated:
            section = kind(self.campaign, record, self.notice)
            section.edited.connect(self.edit)
            section.money_ledger_wanted.connect(partial(self.turn_to_holder, "ledger"))
            section.turned.connect(self.turn_to)
            section.moved_on.connect(partial(self._step, 1))
            self.body.put(section)
        section.sheet = record
        section.refresh()
        tab_in_reading_order(section, after=self.guide.finish_button)

    def follow(self, record: Profile) -> None:
        assert isinstance(record, Sheet)
        self._show_frame(record)
        if self.section:
            self.section.sheet = record
            self.section.follow()
        elif self.is_editing:
            self.show_figures(record)

    def fill_menu(self, menu: QMenu) -> None:
        sheet = self.record
        assert isinstance(sheet, Sheet)
        for attendance in Attendance:
            add_item(
                menu,
                str(attendance.label),
                partial(self._set, attendance=attendance.value),
                checked=attendance is sheet.attendance,
            )
        menu.addSeparator()
        if not sheet.creating:
            add_item(menu, tr("Go through creation"), partial(self._set_creating, True))
        if sheet.adjustments:
            add_item(menu, tr("Drop the figures typed over"), partial(self._set, adjustments={}))
        super().fill_menu(menu)

    def _offered(self, sheet: Sheet) -> list[str]:
        return list(self.guide.buttons if sheet.creating else _TABS)

    def _show_frame(self, sheet: Sheet) -> None:
        self.xp.show_figures([Statistic(str(sheet.xp.available), tr("XP available"))])
        self.tabs.set_value(None if self.is_editing else self._lit_tab)
        self._tab_row.setVisible(not sheet.creating)
        # The steps and the vehicles never show at once, which would make the window taller.
        if sheet.creating:
            self.vehicles.hide()
            self.guide.show_sheet(sheet, self._rule_set, self._lit_tab)
        self.guide.setVisible(sheet.creating and not self.is_editing)
        self.show_vehicles()

    def _step(self, by: int) -> None:
        if isinstance(self.record, Sheet):
            offered = self._offered(self.record)
            self.turn_to(offered[(offered.index(self._lit_tab) + by) % len(offered)])

    def _set(self, **values: object) -> None:
        self.edit_now(values)

    def _set_creating(self, creating: bool) -> None:
        def tell_what_is_left(done: Done) -> None:
            if done.log:
                self.campaign.toast.tell(
                    done.log[0], (tr("Go through creation"), partial(self._set_creating, True))
                )

        assert self.record is not None
        call = creation_actions.creating(character=self.record.id, creating=creating)
        self.campaign.perform(call, notice=self.notice, then=tell_what_is_left)
        self.turn_to("species" if creating else SHEET)
