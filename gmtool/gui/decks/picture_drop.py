"""Takes a folder of pictures for a deck's cards, by a drop or from a file dialog."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtool.core.imports import Progress
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.decks import picturing
from gmtool.decks.decks import Deck
from gmtool.files.pictures import PICTURE_ENDINGS
from gmtool.gui.dialogs.choosers import file_chooser, local_paths
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.jobs import Cancelled, in_own_workspace
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.widgets.notice import Notice
from gmtool.workspace.deck_pictures import FoundPictures, are_pictures, store_pictures
from gmtool.workspace.workspace import Done, Workspace

T = TypeVar("T")

_NAMES_SHOWN = 12


class PictureDrop(QObject):
    """Gives pictures to the deck that a pane shows. Any other drop goes on to the window."""

    def __init__(self, pane: RecordDetail[Deck]) -> None:
        super().__init__(pane)
        self._pane, self._campaign = pane, pane.campaign
        pane.setAcceptDrops(True)
        pane.installEventFilter(self)

    def choose(self, *, folder: bool) -> None:
        chooser = file_chooser(self._pane, tr("Pictures"), self._campaign.preferences, self._take)
        if folder:
            chooser.setFileMode(QFileDialog.FileMode.Directory)
        else:
            chooser.setFileMode(QFileDialog.FileMode.ExistingFiles)
            chooser.setNameFilter(tr("Pictures") + f" (*{' *'.join(PICTURE_ENDINGS)})")
        chooser.open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_a_drop = event.type() is QEvent.Type.Drop
        if not (
            isinstance(event, QDropEvent) and (is_a_drop or event.type() is QEvent.Type.DragEnter)
        ):
            return False

        paths = local_paths(event.mimeData())
        if self._pane.record is None or not are_pictures(paths):
            return False
        event.acceptProposedAction()
        if is_a_drop:
            self._take(paths)
        return True

    def _take(self, paths: list[Path]) -> None:
        if not self._campaign.flush() or (deck := self._pane.record) is None:
            return

        with_pictures(
            self._pane,
            self._campaign,
            self._pane.notice,
            lambda workspace, progress: store_pictures(workspace, deck, paths, progress),
            partial(self._give, deck.id, self._pane.in_library),
        )

    def _give(self, deck_id: str, in_library: bool, found: FoundPictures) -> None:
        notice, stored = self._pane.notice, list[Done]()
        if found.given:
            call = picturing.give_pictures(deck=deck_id, pictures=found.given)
            self._campaign.perform(call, in_library=in_library, notice=notice, then=stored.append)
        if stored or not found.given:
            notice.tell_lines(found.report(_NAMES_SHOWN))


def with_pictures(
    parent: QWidget,
    campaign: OpenCampaign,
    notice: Notice,
    store: Callable[[Workspace, Progress], T],
    then: Callable[[T], object],
) -> None:
    """Stores pictures behind a progress bar, and passes the result on."""
    work = in_own_workspace(campaign.workspace, store)
    dialog, refusals = ProgressDialog(parent, tr("Adding pictures"), work), list[Refused]()

    def tell() -> None:
        for refusal in refusals:
            notice.tell(refusal.message, problem=not isinstance(refusal, Cancelled))

    dialog.refused.connect(refusals.append)
    dialog.accepted.connect(tell)
    dialog.run_then(then)
