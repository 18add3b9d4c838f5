"""The part of the Backups dialog in which the GM chooses a second place, and sees its state."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from gmtool.core.messages import series
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.dialogs.choosers import ask_for_folder
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.maintenance.second_place import Copier, PlaceWorker
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import Elided, hint, label
from gmtool.gui.widgets.layouts import Panel, row
from gmtool.store.backup_sets import sets_in
from gmtool.workspace.backup_text import copied_so_far


class SecondPlacePanel(Panel):
    """Shows the second place and how far the copies have got, and finds the backups there."""

    found = Signal(object)
    """Carries the list of the sets of backups that are there."""

    chosen = Signal()
    refused = Signal(object)

    def __init__(self, copier: Copier, preferences: Preferences) -> None:
        self._copier, self._place, self._preferences = copier, copier.place, preferences
        self._looked_in: Path | None = None
        self.folder, self.state = Elided(), hint()
        self.stop_button = Button(tr("Stop copying"), self._forget)
        super().__init__(
            row(
                label(tr("Second place"), Type.STRONG),
                (self.folder, 1),
                self.stop_button,
                Button(tr("Choose a folder…"), self._ask),
                spacing=theme.PAD,
            ),
            self.state,
            spacing=theme.TIGHT,
        )
        self.work = PlaceWorker(self)
        copier.changed.connect(self._follow)
        self._show()

    def look(self) -> None:
        """Reads the list of what is in the second place, and emits `found` when that arrives."""
        if folder := self._looked_in or self._place.folder:
            self.work.ask(folder, partial(sets_in, folder), self.found.emit, self.refused.emit)

    def _follow(self) -> None:
        self._show()
        if not (self._copier.work.is_busy or self._copier.work.has_hung):
            self.look()

    def _show(self) -> None:
        folder, trouble = self._place.folder, self._copier.trouble
        self.folder.setText(str(folder or ""))
        self.stop_button.setVisible(folder is not None)
        if folder is None:
            state = tr(
                "Keep copies on a stick or in a synced folder too, in case this computer is lost. "
                "On a new computer, choose the folder that has your copies."
            )
        elif self._copier.work.is_busy and not trouble:
            state = tr("Copying…")
        else:
            news = trouble.message if trouble else None
            state = str(series((news, copied_so_far(self._place.copied)), " "))
        self.state.setText(state)

    def _ask(self) -> None:
        # Were this folder remembered, every later file dialog would wait for a dead share.
        ask_for_folder(self, tr("Second place"), self._preferences, self._choose, remembers=False)

    def _choose(self, folders: list[Path]) -> None:
        # A stick that cannot be written to is still looked in, so that it can be restored from.
        folder = self._looked_in = folders[0]
        self.work.stop()
        self.work.ask(folder, partial(self._place.choose, folder), self._adopt, self.refused.emit)
        self.look()

    def _adopt(self, _: None) -> None:
        self._copier.reset()
        self._show()
        self.chosen.emit()

    def _forget(self) -> None:
        self._copier.reset()
        self.work.stop()
        try:
            self._place.forget()
        except Refused as refusal:
            self.refused.emit(refusal)
        self._looked_in = None
        self._show()
        self.found.emit([])
