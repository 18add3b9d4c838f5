"""The page of profiles."""

from PySide6.QtWidgets import QMenu

from gmtool.core.messages import Argument
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.pages.records import RecordsPage
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.layouts import STRETCH, column, holder
from gmtool.gui.widgets.menu_items import add_item
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.gui.profile_card import ProfileCard
from gmtool.systems.carnevale.gui.profile_finder import ProfileFinder
from gmtool.systems.carnevale.gui.profile_form import profile_form
from gmtool.systems.carnevale.rules.profiles import Profile


class ProfileDetail(RecordDetail[Profile]):
    """Shows the selected profile as a card, or as a form while it is edited."""

    def caption_of(self, record: Profile) -> tuple[str, Argument]:
        return wording.icon(record.icon, record.rank), wording.about(record)

    def build(self, record: Profile) -> None:
        if self.is_editing:
            form = profile_form(record)
            form.field_edited.connect(self.edit)
            self.body.put(holder(column(form, STRETCH)))
        else:
            card = ProfileCard()
            card.show_profile(record)
            self.body.put(card)

    def fill_menu(self, menu: QMenu) -> None:
        if record := self.record:
            add_item(
                menu,
                tr("Print its card"),
                lambda: self.campaign.printing.emit("cards profiles", [record.id]),
            )
        super().fill_menu(menu)


class ProfilesPage(RecordsPage):
    """Lists Carnevale's character profiles beside the selected one."""

    def __init__(self, campaign: OpenCampaign) -> None:
        self.profiles = ProfileFinder(campaign)
        empty = EmptyState(
            "carnival-mask",
            tr("No profiles yet"),
            tr(
                "Import BattleScribe or New Recruit catalogues, "
                "together with their game-system file, or make your own."
            ),
            Button(tr("Import…"), campaign.importing.emit, primary=True),
            Button(tr("New profile"), self._create, command="new"),
        )
        super().__init__(campaign, self.profiles, ProfileDetail(campaign, Profile), empty)

        import_button = Button(tr("Import…"), campaign.importing.emit, shown_key="Ctrl+I")
        self.new_button = Button(
            tr("New profile"), self._create, key="Ctrl+N", primary=True, command="new"
        )
        self.lay_out(self.header(tr("Profiles"), import_button, self.new_button), (self.content, 1))

    def clear_filters(self) -> None:
        self.profiles.clear_filters()
        super().clear_filters()

    def _create(self) -> None:
        self.make(tr("New profile"), faction=self.profiles.faction.value() or "")
