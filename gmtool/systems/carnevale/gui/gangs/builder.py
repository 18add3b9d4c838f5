"""A gang's members and running total, beside what it can hire and buy."""

from enum import StrEnum

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmtool.core import markup
from gmtool.core.actions import Call
from gmtool.core.messages import msg
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.layouts import STRETCH, Scroller, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look, RecordList
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.carnevale.actions import gangs
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.gangs.member_pane import MemberPane
from gmtool.systems.carnevale.gui.gangs.purse import Purse
from gmtool.systems.carnevale.gui.looks import equipment_look, profile_look
from gmtool.systems.carnevale.gui.profile_card import ProfileCard
from gmtool.systems.carnevale.gui.profile_finder import ProfileFinder
from gmtool.systems.carnevale.rules.entries import Equipment
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.legality import gang_warnings
from gmtool.systems.carnevale.rules.profiles import Profile
from gmtool.workspace.workspace import Done

_ITEM = "item "
_PREVIEW_HEIGHT = 168


class Pane(StrEnum):
    """The builder's tabs: hire characters, buy equipment, or edit the selected member."""

    HIRE = "hire"
    BUY = "buy"
    MEMBER = "member"


class Builder(QWidget):
    """Builds a gang: its members and ducats, beside what it can hire and buy."""

    def __init__(self, campaign: OpenCampaign, notice: Notice) -> None:
        super().__init__()
        self._campaign, self._notice = campaign, notice
        self._gang: Gang | None = None
        self._chosen = ""

        self.purse, self.warnings = Purse(), RichLabel(glyph)
        self.members = RecordList(
            tr("Members"), _look, tr("Nobody yet. Hire from the list on the right.")
        )
        self.remove_button = Button(tr("Remove"), self._remove, shown_key="Del")
        self.again_button = Button(tr("Hire another"), self._hire_another)
        left = column(
            self.purse,
            self.warnings,
            (self.members, 1),
            row(self.again_button, self.remove_button, STRETCH),
        )

        self.profiles, self.preview = ProfileFinder(campaign), ProfileCard(is_roomy=False)
        self.hire_button = Button(tr("Hire"), self._hire, shown_key="Enter", primary=True)
        self.equipment = Finder(campaign, Equipment, tr("Equipment"), equipment_look)
        self.buy_button = Button(tr("Buy"), self._buy, shown_key="Enter", primary=True)
        self._about = RichLabel(glyph)
        self.member = MemberPane(campaign, notice)

        self.tabs = Segments(
            tr("Panel"),
            (
                (Pane.HIRE, tr("Characters")),
                (Pane.BUY, tr("Equipment")),
                (Pane.MEMBER, tr("Selected")),
            ),
        )
        self._stack = QStackedWidget()
        for finder, about, button in (
            (self.profiles, self.preview, self.hire_button),
            (self.equipment, holder(column(self._about, STRETCH)), self.buy_button),
        ):
            preview = Scroller(about)
            preview.setMaximumHeight(_PREVIEW_HEIGHT)
            self._stack.addWidget(holder(column((finder, 2), (preview, 1), button)))
            finder.list.activated.connect(button.click)
            finder.search.returnPressed.connect(button.click)
            finder.list.selected.connect(self._show_previews)
            finder.refiltered.connect(self._show_previews)
        self._stack.addWidget(Scroller(self.member))
        self.setLayout(
            row((left, 1), (column(self.tabs, (self._stack, 1)), 1), spacing=theme.MARGIN)
        )

        self.tabs.chosen.connect(lambda pane: self._turn_to(Pane(pane)))
        self.members.selected.connect(self._select)
        self.members.clicked.connect(self._select)
        bind(self.members, "Del", self._remove, when_focused=True)
        self._turn_to(Pane.HIRE)

    def show_gang(self, gang: Gang) -> None:
        is_other = self._gang is None or gang.id != self._gang.id
        self._gang = gang
        if is_other:
            with QSignalBlocker(self.profiles.search):
                self.profiles.search.clear()

        self.purse.show_gang(gang)
        warnings = (
            [msg("**{name}**", name=warning) for warning in gang_warnings(gang)]
            if gang.members
            else []
        )
        legal = [msg("**{name}**", name=msg("✓ A legal gang"))] if gang.members else []
        self.warnings.say(
            *(warnings or legal),
            bold_colour=theme.current().danger if warnings else theme.current().good,
        )

        entries = [Entry(profile.id, profile.name, profile.as_listed()) for profile in gang.by_rank]
        entries += (
            Entry(f"{_ITEM}{place}", item.name, {"ducats": item.ducats})
            for place, item in enumerate(gang.equipment)
        )
        self.members.show_entries(entries, self._chosen, self.members.currentIndex().row())

        self.profiles.reload(next(iter(gang.factions), "") if is_other else None)
        self.equipment.reload()
        for finder in (self.profiles, self.equipment):
            finder.show_matches(fallback=finder.list.currentIndex().row())
        if is_other:
            self._turn_to(Pane.HIRE)
        self._show_previews()
        self._show_member()

    def start_hiring(self) -> None:
        """Puts the keyboard in the search for profiles."""
        self._turn_to(Pane.HIRE)
        self.profiles.search.selectAll()
        self.profiles.search.setFocus()

    def update_profiles(self) -> None:
        self.do(gangs.update(gang=self._gang_id))

    @property
    def _gang_id(self) -> str:
        return self._gang.id if self._gang else ""

    def do(self, call: Call) -> None:
        def select(done: Done) -> None:
            self._chosen = next(iter(done.result.get("members", ())), "")

        if self._gang:
            self._campaign.perform(call, notice=self._notice, then=select)

    def _turn_to(self, pane: Pane) -> None:
        self.tabs.set_value(pane)
        self._stack.setCurrentIndex(list(Pane).index(pane))

    def _select(self) -> None:
        self._show_member()
        self._campaign.flush()
        self._turn_to(Pane.MEMBER)

    def _show_member(self) -> None:
        entry = self.members.current()
        self._chosen = entry.id if entry else ""
        self.remove_button.setEnabled(entry is not None)
        self.again_button.setEnabled(entry is not None and not entry.id.startswith(_ITEM))

        if entry is None or self._gang is None:
            self.member.show_item(None)
        elif entry.id.startswith(_ITEM):
            self.member.show_item(self._gang.equipment[int(entry.id.removeprefix(_ITEM))])
        else:
            self.member.show_member(self._gang, entry.id)

    def _show_previews(self) -> None:
        view, profile, item = (
            self._campaign.view(),
            self.profiles.list.current(),
            self.equipment.list.current(),
        )
        self.hire_button.setEnabled(profile is not None)
        self.buy_button.setEnabled(item is not None)
        self.preview.setVisible(profile is not None)
        if profile:
            self.preview.show_profile(view.find_anywhere(Profile, profile.id))
        self._about.show_blocks(
            markup.parse(view.find_anywhere(Equipment, item.id).text, glyph) if item else []
        )

    def _hire(self) -> None:
        if entry := self.profiles.list.current():
            self.do(gangs.hire(gang=self._gang_id, profile=entry.id, count=self.profiles.count()))
            # Setting the text again leaves no typing for Ctrl+Z to undo before the hire.
            self.profiles.search.setText(self.profiles.search.text())
            self.profiles.search.selectAll()

    def _hire_another(self) -> None:
        self.do(gangs.hire_another(gang=self._gang_id, member=self._chosen))

    def _buy(self) -> None:
        if entry := self.equipment.list.current():
            self.do(gangs.equip(gang=self._gang_id, equipment=entry.id))

    def _remove(self) -> None:
        entry = self.members.current()
        if entry and entry.id.startswith(_ITEM):
            self.do(gangs.unequip(gang=self._gang_id, equipment=entry.name))
        elif entry:
            self.do(gangs.dismiss(gang=self._gang_id, member=entry.id))


def _look(entry: Entry) -> Look:
    return equipment_look(entry) if entry.id.startswith(_ITEM) else profile_look(entry)
