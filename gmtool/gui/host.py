"""What dialogs, menus and maintenance may ask of the main window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from gmtool.core.records import Place
from gmtool.gui.look.text_size import chosen_size
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.notice import Toast
from gmtool.workspace.workspace import Workspace


class Host(QMainWindow):
    """The base of `Window`. The parts that the window is made of import this, and never it."""

    toast: Toast

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace, self.preferences = workspace, preferences
        self.campaign: OpenCampaign | None = None
        self.text_size = chosen_size(preferences)
        """The size that the window was started with."""

        self.wants_restart = False

    def restart(self) -> None:
        """Closes, for whoever runs the window to start it again."""
        self.wants_restart = self.close()

    def open_campaign(self, campaign_id: str, place: Place | None = None) -> None:
        """Shows a campaign, at a place or else where it was left."""
        raise NotImplementedError

    def reload(self) -> None:
        """Reads everything again, after anything in the file may have changed."""
        raise NotImplementedError

    def import_files(self, paths: Sequence[Path] = ()) -> None:
        raise NotImplementedError

    def search(self) -> None:
        raise NotImplementedError

    def choose(self, preference: str, value: str) -> None:
        """Sets the theme or the language, and redraws in it."""
        raise NotImplementedError
