"""The page of adversaries."""

from collections import Counter
from functools import partial
from pathlib import Path

from gmtool.core.names import fold
from gmtool.core.records import Entry, differences
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.files.spreadsheets import write_spreadsheet, wrote_rows
from gmtool.gui.dialogs.choosers import choose_save
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.records import RecordsPage
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.layouts import row
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.gui.looks import profile_look
from gmtool.systems.narrative.gui.profiles.detail import ProfileDetail
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Tier


class AdversariesPage(RecordsPage):
    """Lists adversaries, with filters for type, tag and location, beside the selected one."""

    def __init__(self, campaign: OpenCampaign) -> None:
        def create() -> None:
            self.make(tr("New adversary"))

        empty = EmptyState(
            "cowled",
            tr("No adversaries yet"),
            tr(
                "Import them from the Star Wars Adversaries app, GenesysRef, "
                "OggDude or a spreadsheet, or make your own."
            ),
            Button(tr("Import…"), campaign.importing.emit, primary=True),
            Button(tr("New adversary"), create, command="new"),
        )

        tiers: list[tuple[Tier | None, str]] = [
            (None, tr("All")),
            *((tier, str(tier.label)) for tier in Tier),
        ]
        self.tier = Segments(tr("Type"), tiers)
        self.tier.set_value(None)
        self.tag: Choice[str] = Choice(tr("Tag"))
        self.scope = Choice(
            tr("Where"), ((None, tr("Everywhere")), (False, tr("Campaign")), (True, tr("Library")))
        )

        filters = row((self.tag, 1), (self.scope, 1), spacing=theme.TIGHT)
        finder = Finder(
            campaign,
            Adversary,
            tr("Adversaries"),
            partial(profile_look, campaign),
            self.tier,
            filters,
        )
        finder.narrowed = self._narrowed
        self._counted: list[Entry] = []
        self._tags: Counter[str] = Counter()
        super().__init__(campaign, finder, ProfileDetail(campaign, Adversary), empty)

        self.export_button = Button(tr("Export…"), self._choose_file)
        self.export_button.setToolTip(tr("Write those in the list to a spreadsheet"))
        self.import_button = Button(tr("Import…"), campaign.importing.emit, shown_key="Ctrl+I")
        self.new_button = Button(
            tr("New adversary"), create, key="Ctrl+N", primary=True, command="new"
        )
        tools = (self.export_button, self.import_button, self.new_button)
        self.lay_out(self.header(tr("Adversaries"), *tools), (self.content, 1))
        for control in (self.tier, self.tag, self.scope):
            control.chosen.connect(finder.refilter)

    def offer_filters(self, entries: list[Entry]) -> None:
        gone, come = differences(self._counted, entries)
        self._tags.subtract(tag for entry in gone for tag in entry.summary["tags"])
        self._tags.update(tag for entry in come for tag in entry.summary["tags"])
        self._counted, counts = entries, +self._tags

        tags = sorted(counts, key=lambda tag: (":" in tag, fold(tag)))
        self.tag.offer(
            [("", tr("Any tag")), *((tag, f"{tag} ({counts[tag]})") for tag in tags)],
            self.tag.value(),
        )
        self.export_button.setEnabled(bool(entries))

    def clear_filters(self) -> None:
        self.tier.set_value(None)
        self.tag.setCurrentIndex(0)
        self.scope.setCurrentIndex(0)
        super().clear_filters()

    def _narrowed(self, entries: list[Entry]) -> list[Entry]:
        tier, tag, in_library = self.tier.value(), self.tag.value(), self.scope.value()
        if tier is not None:
            entries = [entry for entry in entries if entry.summary["tier"] == tier]
        if tag:
            entries = [entry for entry in entries if tag in entry.summary["tags"]]
        if in_library is not None:
            entries = [entry for entry in entries if entry.in_library == in_library]
        return entries

    def _choose_file(self) -> None:
        choose_save(
            self,
            tr("Export"),
            self.campaign.preferences,
            self._export,
            tr("Adversaries"),
            "xlsx",
            "csv",
        )

    def _export(self, path: Path) -> None:
        from gmtool.systems.narrative.importers.spreadsheet.returns import adversary_table

        self.campaign.flush()
        view = self.campaign.view()
        listed = [view.find_anywhere(Adversary, entry.id) for entry in self.list.entries]
        try:
            write_spreadsheet(path, adversary_table(view, listed))
        except Refused as refusal:
            self.campaign.toast.tell(refusal.message, problem=True)
        else:
            self.campaign.toast.tell(wrote_rows(len(listed), path))
