"""The Preferences dialog."""

from typing import Any

from PySide6.QtCore import Qt

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.host import Host
from gmtool.gui.look import text_size, theme
from gmtool.gui.look.styling import language_choices, theme_choices
from gmtool.gui.maintenance.data_folder import DataFolderPanel
from gmtool.gui.print_settings import paper_choices, save_options, saved_options
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, Panel, grid, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.segments import Segments
from gmtool.printing.paper import Paper

_WIDTH = 660


class PreferencesDialog(Dialog):
    """Sets the language, theme, text size, paper and data folder. Each choice is saved at once."""

    def __init__(self, window: Host) -> None:
        super().__init__(window, tr("Preferences"))
        self._window, preferences = window, window.preferences

        self.language = Segments(tr("Language"), language_choices().items())
        self.language.set_value(preferences.get("language", ""))
        self.theme = Segments(tr("Theme"), theme_choices().items())
        self.theme.set_value(preferences.get("theme", "system"))
        self.text_size = Segments(tr("Text size"), ((size, f"{size}%") for size in text_size.SIZES))
        self.text_size.set_value(text_size.chosen_size(preferences))
        self.paper = Segments(tr("Paper"), paper_choices().items())
        self.paper.set_value(saved_options(preferences).paper)

        self.notice = Notice()
        self.folder = DataFolderPanel(window)

        choices = grid(2 * theme.MARGIN, theme.PAD)
        choices.setColumnStretch(1, 1)
        choosers: list[Segments[Any]] = [self.language, self.theme, self.text_size, self.paper]
        for index, chooser in enumerate(choosers):
            chooser.tab_to_the_chosen()
            choices.addWidget(label(chooser.accessibleName()), index, 0)
            choices.addWidget(chooser, index, 1, Qt.AlignmentFlag.AlignLeft)

        close = Button(tr("Close"), self.accept, shown_key="Esc")
        self.lay_out(Panel(choices), self.notice, self.folder, STRETCH, row(STRETCH, close))
        self.setMinimumWidth(_WIDTH)

        self.language.chosen.connect(lambda code: self._redress("language", code))
        self.theme.chosen.connect(lambda name: self._redress("theme", name))
        self.text_size.chosen.connect(self._choose_size)
        self.paper.chosen.connect(self._choose_paper)
        self._tell_of_size()

    def _redress(self, preference: str, value: str) -> None:
        """Applies a new language or theme, and reopens the dialog so that it uses it too."""
        self.accept()
        self._window.choose(preference, value)

        again = PreferencesDialog(self._window)
        again.setGeometry(self.geometry())
        again.open()
        (again.language if preference == "language" else again.theme).buttons[value].setFocus()

    def _choose_size(self, size: int) -> None:
        self._window.preferences.set(text_size.PREFERENCE, size)
        self._tell_of_size()

    def _tell_of_size(self) -> None:
        window = self._window
        size = text_size.chosen_size(window.preferences)
        if size == window.text_size:
            self.notice.dismiss()
            return

        fits = text_size.fits(size, window.screen().availableSize(), window.text_size)
        news = (
            msg("The new size holds from the next start.")
            if fits
            else msg("At that size, some pages will not fit on this screen.")
        )
        self.notice.tell(news, (tr("Restart now"), window.restart), problem=not fits)

    def _choose_paper(self, paper: Paper) -> None:
        preferences = self._window.preferences
        save_options(preferences, saved_options(preferences).but(paper=paper))
        self._window.reload()
