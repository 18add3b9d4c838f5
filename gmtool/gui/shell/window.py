"""The main window. It opens campaigns, and lays out the pages that others provide."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenuBar

from gmtool.core.messages import msg
from gmtool.core.records import Campaign, Place
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller, Roller
from gmtool.core.translation import later, tr
from gmtool.gui.dialogs.new_campaign import NewCampaignDialog
from gmtool.gui.jobs import Job
from gmtool.gui.look.styling import apply_language, apply_theme, choose_language
from gmtool.gui.look.text_size import chosen_size
from gmtool.gui.maintenance.auto_backup import AutoBackup
from gmtool.gui.maintenance.file_commands import FileCommands
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import PageSpec
from gmtool.gui.pages.settings import SettingsPage
from gmtool.gui.pages.welcome import Welcome
from gmtool.gui.player_window import PlayerWindow
from gmtool.gui.preferences import Preferences
from gmtool.gui.shell import menus
from gmtool.gui.shell.campaign_view import CampaignView
from gmtool.gui.shell.offered_commands import menu_commands
from gmtool.gui.widgets.notice import Toast
from gmtool.workspace.workspace import Workspace

_WATCH_MILLISECONDS = 500
_FIRST_SIZE, _FRAME = QSize(1366, 768), QSize(20, 60)


class Window(QMainWindow):
    opened = Signal()
    """A campaign, or the welcome page."""

    def __init__(
        self, workspace: Workspace, preferences: Preferences, roller: Roller | None = None
    ) -> None:
        super().__init__()
        self.workspace, self.preferences = workspace, preferences
        self.campaign_view: CampaignView | None = None
        self._roller = roller or RandomRoller()
        self._warned_of_unsaved = False
        self.text_size = chosen_size(preferences)
        """The one that it was started with."""

        self.wants_restart = False

        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE)
        if not self.restoreGeometry(preferences.get_bytes("geometry")):
            self._fit_the_screen()
        self._dress()
        self.auto_backup, self.file_commands = AutoBackup(self), FileCommands(self)
        self.open_campaign(preferences.get("campaign", ""))

        self._seen_version = workspace.outside_version()
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._notice_outside_writes)
        self._watch.start()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._redress)

    @property
    def campaign(self) -> OpenCampaign | None:
        return self.campaign_view.campaign if self.campaign_view else None

    def open_campaign(self, campaign_id: str) -> None:
        """Falls back on the first campaign, and with none on the welcome page."""
        if self.campaign and not self.campaign.flush():
            return

        for job in self.campaign_view.findChildren(Job) if self.campaign_view else ():
            job.cancel()

        ids = [campaign.id for campaign in self.workspace.campaigns.all()]
        chosen = campaign_id if campaign_id in ids else next(iter(ids), "")
        self.preferences.set("campaign", chosen)
        self.setMenuBar(QMenuBar())
        switcher = menus.campaign_switcher(self)

        self.campaign_view = None
        if chosen:
            campaign = OpenCampaign(
                self.workspace, chosen, self.preferences, self.toast, self._roller
            )
            campaign.troubled.connect(self.auto_backup.explain)
            campaign.searching.connect(self.search)
            campaign.importing.connect(self.import_files)
            campaign.changed.connect(self._show_title)
            campaign.changed.connect(self._note_saving_works)
            self.campaign_view = CampaignView(campaign, self._settings_page(), switcher)

        content = self.campaign_view or Welcome(
            self.workspace.systems,
            self.open_sample,
            self.new_campaign,
            self.file_commands.choose_campaign_file,
            self.auto_backup.show_backups if self.workspace.backups.all() else None,
        )
        self.setCentralWidget(content)
        menus.fill_menu_bar(self.menuBar(), self, switcher)
        self._show_title()
        self.toast.dismiss()
        content.setFocus()
        if self.campaign_view:
            self.campaign_view.resume()
        self.opened.emit()

    def reload(self) -> None:
        """After anything in the file may have changed."""
        self._seen_version = self.workspace.outside_version()
        self.open_campaign(self.preferences.get("campaign", ""))

    def new_campaign(self) -> None:
        dialog = NewCampaignDialog(self, self.workspace)
        dialog.created.connect(self.open_campaign)
        dialog.open()

    def open_sample(self, system_id: str = "") -> None:
        """Of one game, or else of the first."""

        def add() -> None:
            chosen = system_id or self.workspace.systems.with_samples()[0].id
            sample, _ = self.workspace.campaigns.add_samples(chosen)[0]
            self.open_campaign(sample.campaign.id)
            if self.campaign_view:
                self.campaign_view.open(sample.opens_on)

        self._attempt(add)

    def rename_campaign(self) -> None:
        if self.campaign_view:
            self.campaign_view.show_page("campaign")
            self.campaign_view.page.open(Place("campaign", "name"))

    def duplicate_campaign(self) -> None:
        def duplicate() -> None:
            copy = self.workspace.campaigns.duplicate(self._campaign().id)
            self.open_campaign(copy.id)
            self.toast.tell(msg("You are now in the copy, **{name}**.", name=copy.name))

        self._attempt(duplicate)

    def delete_campaign(self) -> None:
        def delete() -> None:
            campaign = self._campaign()
            self.workspace.campaigns.delete(campaign.id)
            self.open_campaign("")
            if self.campaign_view:
                # Not its settings, where a second click would land on another Delete.
                self.campaign_view.show_page(self.campaign_view.first_page)
            way_back = (tr("Bring it back"), lambda: self.restore_campaign(campaign.id))
            self.toast.tell(msg("Deleted **{name}**.", name=campaign.name), way_back)

        self._attempt(delete)

    def restore_campaign(self, campaign_id: str) -> None:
        self._attempt(lambda: self.open_campaign(self.workspace.campaigns.restore(campaign_id).id))

    def import_files(self, paths: Sequence[Path] = ()) -> None:
        from gmtool.gui.dialogs.importing import ImportDialog
        from gmtool.workspace.importing import are_campaigns

        if are_campaigns(paths):
            self.file_commands.import_campaigns(paths)
            return

        if self.campaign is None:
            self.toast.tell(msg("Start a campaign first, and then import into it."), problem=True)
            return

        dialog = ImportDialog(self, self.campaign)
        dialog.imported.connect(self._notice_outside_writes)
        dialog.open()
        if paths:
            dialog.start(paths)

    def search(self) -> None:
        from gmtool.gui.shell.search import SearchBox

        view = self.campaign_view
        if view is None or not view.campaign.flush():
            return

        icons = {kind: spec.icon for spec in view.specs.values() for kind in spec.places}
        SearchBox(
            self, view.campaign, [*view.commands(), *menu_commands(self.menuBar())], icons
        ).open()

    def choose(self, preference: str, value: str) -> None:
        self.preferences.set(preference, value)
        if preference == "language":
            choose_language(value)
        self._redress()

    def restart(self) -> None:
        """Closes, for whoever runs the window to start it again."""
        self.wants_restart = self.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.import_files(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        """Typing that could not be stored holds the window open, until the GM gives it up."""
        if self.campaign and not self.campaign.flush():
            if self._warned_of_unsaved:
                lost = msg("**Not saved.** If you quit now, what you last typed will be lost.")
                self.toast.tell(lost, (tr("Quit anyway"), self._quit_anyway), problem=True)
            self._warned_of_unsaved = True
            event.ignore()
            return

        for job in self.findChildren(Job):
            job.cancel()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self._watch.stop()
        self.auto_backup.timer.stop()
        for screen in self.findChildren(PlayerWindow):
            screen.hide()
        self.preferences.set_bytes("geometry", self.saveGeometry())
        self.preferences.save()

    def _fit_the_screen(self) -> None:
        room = self.screen().availableSize() - _FRAME
        if room.expandedTo(_FIRST_SIZE) != room and QGuiApplication.platformName() != "offscreen":
            self.resize(_FIRST_SIZE.boundedTo(room))
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _quit_anyway(self) -> None:
        if self.campaign:
            self.campaign.give_up_typing()
        self.close()

    def _campaign(self) -> Campaign:
        assert self.campaign is not None
        self.campaign.flush()
        return self.campaign.record

    def _settings_page(self) -> PageSpec:
        def make(campaign: OpenCampaign) -> SettingsPage:
            commands: dict[str, Callable[[], object]] = {
                tr("Backups…"): self.auto_backup.show_backups,
                tr("Export…"): self.file_commands.export,
                tr("Duplicate"): self.duplicate_campaign,
                tr("Delete"): self.delete_campaign,
            }
            return SettingsPage(campaign, commands)

        return PageSpec("campaign", later("Campaign"), "cog", make, ("campaign",))

    def _note_saving_works(self) -> None:
        self._warned_of_unsaved = False

    def _show_title(self) -> None:
        name = self.campaign.record.name if self.campaign else ""
        # Qt reads [*] as the place of a "modified" mark, unless it is doubled.
        self.setWindowTitle(" – ".join(filter(None, (name.replace("[*]", "[*][*]"), "gmtool"))))

    def _dress(self) -> None:
        apply_theme(self.preferences.get("theme", "system"))
        apply_language()
        self.toast = Toast(self)

    def _redress(self) -> None:
        """Pages take their colours and words when they are built, so they are built again."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(_WATCH_MILLISECONDS, self, self._redress)
        elif self.campaign is None or self.campaign.flush():
            self.toast.deleteLater()
            self._dress()
            self.open_campaign(self.preferences.get("campaign", ""))

    def _notice_outside_writes(self) -> None:
        if self.workspace.store.has_moved:
            if not QApplication.activeModalWidget():
                self.auto_backup.follow_file()
            return

        version = self.workspace.outside_version()
        if version is None or version == self._seen_version:
            return

        self._seen_version = version
        ids = [campaign.id for campaign in self.workspace.campaigns.all()]
        if self.campaign and self.campaign.id in ids:
            self.campaign.flush()
            self.campaign.changed_elsewhere.emit()
            self.campaign.changed.emit()
        elif QApplication.activeModalWidget():
            self._seen_version = None
        elif self.campaign or ids:
            self.open_campaign("")
        self.auto_backup.note_outside_restore()

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Refused as refusal:
            self.auto_backup.explain(refusal)
