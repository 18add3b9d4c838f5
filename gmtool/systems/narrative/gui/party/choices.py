"""The creation steps that pick a species, a career, a specialization and free ranks."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLabel

from gmtool.core.actions import Call
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.labels import Elided, captioned, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Item, Scroller, Slot, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look
from gmtool.systems.narrative.actions import creation as creation_actions
from gmtool.systems.narrative.gui.library.entry_view import EntryView
from gmtool.systems.narrative.gui.looks import entry_look
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.gui.skill_boxes import SkillBoxes
from gmtool.systems.narrative.rules.characters.careers import Career, Specialization
from gmtool.systems.narrative.rules.characters.free_ranks import Grant, grants, picked
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.characters.species import Alternatives, Species
from gmtool.systems.narrative.rules.library.catalogue import known_skills
from gmtool.systems.narrative.rules.library.entries import (
    CareerEntry,
    LibraryEntry,
    SpecializationEntry,
    SpeciesEntry,
    listed_ref,
)
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.workspace.workspace import Done

_LIST_WIDTH = 250


class Choosing(Section):
    """The base class of creation steps that pick one library entry from a searchable list."""

    kind: type[LibraryEntry]

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        title = str(self.kind.title_in(campaign.record.rule_set))
        self.finder = Finder(campaign, self.kind, title, self._look)
        self.finder.setFixedWidth(_LIST_WIDTH)
        self._name, self._view, self.more = Elided(style=Type.HEADING), Slot(), Slot()
        self.choose_button = Button(tr("Choose"), self._choose, shown_key="Enter", primary=True)

        about = column(
            row((self._name, 1), self.choose_button), self.more, (Scroller(self._view), 1)
        )
        more = hint(tr("Import a data set for more, or write your own in the Library."))
        more.setFixedWidth(_LIST_WIDTH)
        self.setLayout(row(column((self.finder, 1), more), (about, 1), spacing=theme.MARGIN))
        self.setFocusProxy(self.finder.search)

        self.finder.list.selected.connect(self._show_entry)
        self.finder.refiltered.connect(self._show_entry)
        self.finder.list.activated.connect(self._choose)
        self.finder.search.returnPressed.connect(self._choose)

    def held(self) -> Feature | None:
        raise NotImplementedError

    def is_likely(self, entry: Entry) -> bool:
        """Whether an entry is a likely choice, which sorts it to the top of the list."""
        return False

    def go_on(self) -> None:
        self.moved_on.emit()

    def refresh(self) -> None:
        self.finder.reload()
        self.finder.everything.sort(key=lambda entry: not self.is_likely(entry))
        current = self.finder.list.current()
        chosen = next((entry for entry in self.finder.everything if self._is_held(entry)), None)
        self.finder.show_matches(shown.id if (shown := current or chosen) else "")
        self._show_entry()

    def _is_held(self, entry: Entry) -> bool:
        held = self.held()
        return held is not None and held.is_called(
            Feature(name=entry.name, key=entry.summary["key"])
        )

    def _look(self, entry: Entry) -> Look:
        look = entry_look(self.kind, entry)
        badge = (
            tr("chosen")
            if self._is_held(entry)
            else tr("in the career")
            if self.is_likely(entry)
            else ""
        )
        return look._replace(badge=badge)

    def _show_entry(self) -> None:
        entry, view = self.finder.list.current(), self.campaign.view()
        self._name.setText(entry.name if entry else "")
        self.choose_button.setVisible(entry is not None)
        self.more.setVisible(entry is not None and self._is_held(entry))
        self._view.put(
            EntryView(view, view.find_anywhere(self.kind, entry.id), brief=True) if entry else None
        )

    def _choose(self) -> None:
        if entry := self.finder.list.current():
            self.do(self.choosing(entry.id), self._go_on_soon)

    def _go_on_soon(self, done: Done) -> None:
        QTimer.singleShot(0, self, self.go_on)

    def choosing(self, entry_id: str) -> Call:
        raise NotImplementedError


class SpeciesSection(Choosing):
    """The creation step that picks a species or an archetype, and any options that it offers."""

    kind = SpeciesEntry

    def held(self) -> Species | None:
        return self.sheet.build.species

    def go_on(self) -> None:
        """Opens the next option that is still to be chosen, or else turns to the next step."""
        choices = self.more.content.findChildren(Choice) if self.more.content else []
        if undecided := next((choice for choice in choices if not choice.value()), None):
            undecided.setFocus()
            undecided.showPopup()
        else:
            super().go_on()

    def refresh(self) -> None:
        species = self.held()
        fields = [
            (captioned(group.name, self._alternatives(group)), 1)
            for group in (species.alternatives if species else ())
        ]
        self.more.put(holder(row(*fields)))
        super().refresh()

    def _alternatives(self, group: Alternatives) -> Choice[str]:
        taken = next((gift.key for gift in group.gifts if gift.key in self.sheet.build.chosen), "")
        blank = [] if taken else [("", tr("Choose…"))]
        choice = Choice(
            group.name, [*blank, *((gift.key, gift.name) for gift in group.gifts)], taken
        )

        def take(key: str) -> None:
            if key:
                call = creation_actions.alternative(character=self.sheet.id, key=key)
                self.do(call, None if taken else self._go_on_soon)

        choice.chosen.connect(take)
        return choice

    def choosing(self, entry_id: str) -> Call:
        return creation_actions.species(character=self.sheet.id, species=entry_id)


class CareerSection(Choosing):
    """The creation step that picks a career."""

    kind = CareerEntry

    def held(self) -> Career | None:
        return self.sheet.build.career

    def choosing(self, entry_id: str) -> Call:
        return creation_actions.career(character=self.sheet.id, career=entry_id)


class SpecializationSection(Choosing):
    """The creation step that picks the first specialization."""

    kind = SpecializationEntry

    def held(self) -> Specialization | None:
        return next(iter(self.sheet.specializations), None)

    def is_likely(self, entry: Entry) -> bool:
        career = self.sheet.build.career
        return career is not None and listed_ref(entry) in career.specializations

    def choosing(self, entry_id: str) -> Call:
        return creation_actions.specialization(character=self.sheet.id, specialization=entry_id)


class FreeRanksSection(Section):
    """The creation step that picks the skills that get free ranks."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        self.boxes: dict[str, SkillBoxes] = {}
        self._titles: dict[str, QLabel] = {}
        self._grants: list[Grant] | None = None
        self._content = Slot()
        self.setLayout(column(self._content, STRETCH))

    def refresh(self) -> None:
        if self._grants != grants(self.sheet):
            self._grants = grants(self.sheet)
            self._build(self._grants)

        for grant in self._grants:
            skills = picked(self.sheet, grant)
            self.boxes[grant.key].show_ticked(skills)
            title = tr(
                "{source}: {picked} of {due}, at rank {ranks}",
                source=grant.source,
                picked=len(skills),
                due=grant.count,
                ranks=grant.ranks,
            )
            self._titles[grant.key].setText(title)

    def _is_hidden(self, skill_id: str) -> bool:
        return self.sheet.options.leaves_out(skill_id) and skill_id not in self.sheet.own_skills

    def _build(self, offered: list[Grant]) -> None:
        everything = known_skills(self.campaign.view(), self.sheet)
        groups: list[Item] = []
        for grant in (grant.in_the_setting(self.sheet.options) for grant in offered):
            listed = (
                [self.sheet.skill(key) for key in grant.skills if not self._is_hidden(key)]
                if grant.skills
                else everything
            )
            skills = [skill for skill in listed if grant.allows(skill.id, self.sheet.career_skills)]
            boxes = self.boxes[grant.key] = SkillBoxes(skills, picked(self.sheet, grant))
            boxes.edited.connect(partial(self._pick, grant))
            self._titles[grant.key] = label(style=Type.NAME, wrap=True)
            groups.append(column(self._titles[grant.key], boxes))

        nothing = hint(tr("Free ranks come with a career. Choose one first."))
        self._content.put(holder(column(*(groups or [nothing]), spacing=theme.MARGIN)))
        if first := self._content.findChild(QCheckBox):
            self.setFocusProxy(first)

    def _pick(self, grant: Grant, skills: list[str]) -> None:
        self.do(
            creation_actions.free_ranks(character=self.sheet.id, grant=grant.key, skills=skills)
        )
