"""The main window. It opens campaigns, and lays out the pages that others provide."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QMenuBar

from gmtool.core.messages import msg
from gmtool.core.records import Place
from gmtool.core.roller import RandomRoller, Roller
from gmtool.core.translation import later, tr
from gmtool.gui.dialogs.choosers import local_paths
from gmtool.gui.host import Host
from gmtool.gui.jobs import stop_jobs
from gmtool.gui.look.styling import apply_language, apply_theme, choose_language
from gmtool.gui.maintenance.auto_backup import AutoBackup
from gmtool.gui.maintenance.file_commands import FileCommands
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page, PageSpec
from gmtool.gui.pages.welcome import Welcome
from gmtool.gui.player_window import PlayerWindow
from gmtool.gui.preferences import Preferences
from gmtool.gui.shell.campaign_commands import CampaignCommands
from gmtool.gui.shell.campaign_view import CampaignView
from gmtool.gui.shell.menus import Menus
from gmtool.gui.shell.offered_commands import menu_commands
from gmtool.gui.shell.phones_switch import PhonesSwitch
from gmtool.gui.widgets.notice import Toast
from gmtool.workspace.touched import Touched
from gmtool.workspace.workspace import Workspace

if TYPE_CHECKING:
    from gmtool.gui.dialogs.importing import ImportDialog

_WATCH_MILLISECONDS = 500
_FIRST_SIZE, _FRAME = QSize(1366, 768), QSize(20, 60)


class Window(Host):
    """The main window, which shows one campaign or the welcome page."""

    opened = Signal()
    """Emitted after a campaign or the welcome page has been opened."""

    def __init__(
        self, workspace: Workspace, preferences: Preferences, roller: Roller | None = None
    ) -> None:
        super().__init__(workspace, preferences)
        self.campaign_view: CampaignView | None = None
        self._roller = roller or RandomRoller()
        self._warned_of_unsaved = False

        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE)
        if not self.restoreGeometry(preferences.get_bytes("geometry")):
            self._fit_the_screen()
        self._dress()
        self.auto_backup = AutoBackup(self)
        self.file_commands = FileCommands(self, self.auto_backup)
        self.auto_backup.check_wanted.connect(self.file_commands.check)
        self.campaign_commands = CampaignCommands(self, self.auto_backup)
        self.phones_switch = PhonesSwitch(self)
        self.phones_switch.switched.connect(self._show_title)
        self._menus = Menus(self, self.campaign_commands, self.file_commands, self.auto_backup)
        self.open_campaign(preferences.get("campaign", ""))

        self._seen_version = workspace.outside_version()
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._notice_outside_writes)
        self._watch.start()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._redress)

    def open_campaign(self, campaign_id: str, place: Place | None = None) -> None:
        """Opens a campaign.

        An unknown id opens the first one, or the welcome page if there is none.
        """
        if self.campaign and not self.campaign.flush():
            return

        if self.campaign_view:
            stop_jobs(self.campaign_view)

        ids = [campaign.id for campaign in self.workspace.campaigns.all()]
        chosen = campaign_id if campaign_id in ids else next(iter(ids), "")
        self.preferences.set("campaign", chosen)
        self.setMenuBar(QMenuBar())
        switcher = self._menus.campaign_switcher()

        self.campaign = self.campaign_view = None
        if chosen:
            campaign = OpenCampaign(
                self.workspace, chosen, self.preferences, self.toast, self._roller
            )
            campaign.troubled.connect(self.auto_backup.explain)
            campaign.searching.connect(self.search)
            campaign.importing.connect(self.import_files)
            campaign.changed.connect(self._follow)
            self.campaign_view = CampaignView(campaign, self._settings_page(), switcher)
            self.campaign = campaign

        content = self.campaign_view or Welcome(
            self.workspace.systems,
            self.campaign_commands.open_sample,
            self.campaign_commands.new,
            self.file_commands.choose_campaign_file,
            self.auto_backup.show_backups,
        )
        self.phones_switch.follow(self.campaign_view)
        self.setCentralWidget(content)
        self._menus.fill(switcher, self.campaign_view)
        self._show_title()
        self.toast.dismiss()
        content.setFocus()
        if self.campaign_view:
            self.campaign_view.resume()
            if place:
                self.campaign_view.open(place)
        self.opened.emit()

    def reload(self) -> None:
        self._seen_version = self.workspace.outside_version()
        self.open_campaign(self.preferences.get("campaign", ""))

    def import_files(self, paths: Sequence[Path] = ()) -> None:
        from gmtool.workspace.importing import are_campaigns

        if are_campaigns(paths):
            self.file_commands.import_campaigns(paths)
            return

        if self.campaign is None:
            self.toast.tell(msg("Start a campaign first, and then import into it."), problem=True)
            return

        dialog = self.open_import_dialog(self.campaign)
        if paths:
            dialog.start(paths)

    def open_import_dialog(
        self, campaign: OpenCampaign, offered: Sequence[Path] = ()
    ) -> "ImportDialog":
        from gmtool.gui.dialogs.importing import ImportDialog

        dialog = ImportDialog(self, campaign)
        dialog.imported.connect(self._notice_outside_writes)
        dialog.offer(offered)
        dialog.open()
        return dialog

    def search(self) -> None:
        from gmtool.gui.shell.search import SearchBox

        view = self.campaign_view
        if view is None or not view.campaign.flush():
            return

        icons = {kind: spec.icon for spec in view.specs.values() for kind in spec.places}
        SearchBox(
            self, view.campaign, [*view.commands(), *menu_commands(self.menuBar())], icons
        ).open()

    def show_phones(self) -> None:
        self.phones_switch.show_dialog()

    def stop_phones(self) -> None:
        self.phones_switch.stop()

    def choose(self, preference: str, value: str) -> None:
        self.preferences.set(preference, value)
        if preference == "language":
            choose_language(value)
        self._redress()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.import_files(local_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closes the window, unless typing could not be saved and the GM has not given it up."""
        if self.campaign and not self.campaign.flush():
            if self._warned_of_unsaved:
                lost = msg("**Not saved.** If you quit now, what you last typed will be lost.")
                self.toast.tell(lost, (tr("Quit anyway"), self._quit_anyway), problem=True)
            self._warned_of_unsaved = True
            event.ignore()
            return

        stop_jobs(self)
        self.stop_phones()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self._watch.stop()
        self.auto_backup.stop()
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

    def _settings_page(self) -> PageSpec:
        def make(campaign: OpenCampaign) -> Page:
            from gmtool.gui.pages.settings import SettingsPage

            commands: dict[str, Callable[[], object]] = {
                tr("Backups…"): self.auto_backup.show_backups,
                tr("Export…"): self.file_commands.export,
                tr("Duplicate"): self.campaign_commands.duplicate,
                tr("Delete"): self.campaign_commands.delete,
            }
            return SettingsPage(campaign, commands)

        return PageSpec("campaign", later("Campaign"), "cog", make, ("campaign",))

    def _follow(self, touched: Touched) -> None:
        self._warned_of_unsaved = False
        if self.campaign and self.campaign.id in touched:
            self._show_title()

    def _show_title(self) -> None:
        name = self.campaign.record.name if self.campaign else ""
        phones = tr("phones on") if self.phones_switch.is_on else ""
        # Qt reads [*] as the place of a "modified" mark, unless it is doubled.
        self.setWindowTitle(
            " – ".join(filter(None, (name.replace("[*]", "[*][*]"), phones, "gmtool")))
        )

    def _dress(self) -> None:
        apply_theme(self.preferences.get("theme", "system"))
        apply_language()
        self.toast = Toast(self)

    def _redress(self) -> None:
        """Rebuilds the pages after a change of theme or language, which they read when built."""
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
            self.campaign.note_outside_write()
        elif QApplication.activeModalWidget():
            self._seen_version = None
        elif self.campaign or ids:
            self.open_campaign("")
        self.auto_backup.note_outside_restore()
