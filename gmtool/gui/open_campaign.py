"""The open campaign, through which pages read records, perform actions and hear of changes."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QPixmap

from gmtool.core.actions import Call, View
from gmtool.core.messages import Argument, msg
from gmtool.core.records import Campaign, Place, Record
from gmtool.core.refusals import BrokenIndex, Damaged, Refused, Unavailable, Unreadable
from gmtool.core.roller import Roller
from gmtool.core.translation import tr
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.notice import Notice
from gmtool.workspace.joint_history import JointHistory
from gmtool.workspace.touched import Touched
from gmtool.workspace.workspace import Done, Workspace

T = TypeVar("T")

TYPING_PAUSE_MILLISECONDS = 300


class _Request(NamedTuple):
    call: Call
    in_library: bool
    notice: Notice
    then: Callable[[Done], object] | None
    roller: Roller | None = None
    shown: Callable[[], Record | None] = lambda: None


class Unapplied(Protocol):
    """A tracker, as the window sees it: it may hold a roll that has not been applied yet."""

    @property
    def record_id(self) -> str: ...

    def has_roll(self) -> bool: ...

    def take_back(self) -> None: ...


class OpenCampaign(QObject):
    """The campaign that the window shows. Pages read and write only through it."""

    changed = Signal(Touched)
    """Carries the records that a step, an undo or another program has changed."""

    drafted = Signal()
    """Emitted when a tracker gains or drops an unapplied roll."""

    revised = Signal()
    """Emitted when a tracker's draft changes in any way."""

    sent = Signal(str)
    """Carries the id of a note that has just been shown to the players."""

    opening = Signal(Place)
    """Asks the window to open the page that shows a place."""

    returning = Signal()
    """Asks the window to go back to the page that it showed before."""

    commanding = Signal(str, str)
    """Asks the window to run a page's command. Carries the page's id and the command's id."""

    troubled = Signal(object)
    """Asks the window to show a refusal, with a button to repair the damage if there is one."""

    searching = Signal()
    importing = Signal()
    printing = Signal(str, object)
    """Asks the window to open the print studio. Carries a subject's id and some record ids."""

    def __init__(
        self,
        workspace: Workspace,
        campaign_id: str,
        preferences: Preferences,
        toast: Notice,
        roller: Roller,
    ) -> None:
        super().__init__()
        self.workspace = workspace
        self.id = campaign_id
        self.preferences = preferences
        self.toast = toast
        self.roller = roller

        self._fresh_view: View | None = None
        view = self.view()
        self.system = view.system
        self.library_id = workspace.campaigns.library(view.campaign.rule_set).id

        self.history = JointHistory(workspace, campaign_id, self.library_id)

        self.tracker: Unapplied | None = None
        """The tracker that is in view, if any."""

        self.unheard_answer = ""
        """The name of a player whose reaction to the tracker's roll waits for the GM, if any."""

        self._pictures: dict[str, QPixmap] = {}
        self._unsaved: dict[str, _Request] = {}
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.flush)

    @property
    def record(self) -> Campaign:
        """The stored campaign: its name, its rule set and its options."""
        return self.view().campaign

    @property
    def is_typing(self) -> bool:
        return self._pause.isActive()

    @property
    def is_saved(self) -> bool:
        """Whether all that was typed has been stored."""
        return not self._unsaved

    def view(self) -> View:
        return self._fresh_view or self.workspace.view(self.id)

    def perform(
        self,
        call: Call,
        *,
        in_library: bool = False,
        notice: Notice | None = None,
        then: Callable[[Done], object] | None = None,
        roller: Roller | None = None,
        force: bool = False,
    ) -> None:
        """Performs an action, and calls `then` before the pages refresh.

        A refusal is shown in `notice`, or else in the toast.
        """
        self.flush()
        self._send(_Request(call, in_library, notice or self.toast, then, roller), force=force)

    def perform_soon(
        self,
        field: str,
        call: Call,
        *,
        in_library: bool = False,
        notice: Notice | None = None,
        then: Callable[[Done], object] | None = None,
        shown: Callable[[], Record | None] = lambda: None,
    ) -> None:
        """Performs an action once typing pauses, replacing any call that waits for the same field.

        `shown` returns the stored record that the form shows, so that an edit which another program
        has made to it meanwhile is kept.
        """
        self._unsaved[field] = _Request(call, in_library, notice or self.toast, then, shown=shown)
        self._pause.start()

    def flush(self) -> bool:
        """Stores pending typing now.

        Returns False if a write failed; that typing is kept for a retry.
        """
        self._pause.stop()
        waiting, self._unsaved = self._unsaved, {}

        # Pages re-read only once all is stored, or a form would lose what still waits in it.
        stored: list[Done] = []
        for field, request in waiting.items():
            shown = request.shown()
            is_current = shown and any(
                shown.id in done.touched and not done.is_merged for done in stored
            )
            if not self._store(request, None if is_current else shown, stored.append):
                self._unsaved.setdefault(field, request)
        if stored:
            self._announce(reduce(or_, (done.touched for done in stored)))
        return not self._unsaved

    def note_outside_write(self) -> None:
        """Has the pages read everything again, after an import or another program has written."""
        self._announce(Touched(is_outside=True))

    def give_up_typing(self) -> None:
        self._unsaved.clear()

    def undo_label(self) -> Argument | None:
        """The label of what `undo` would take back, or None if there is nothing."""
        if self.tracker and self.tracker.has_roll():
            return msg("the roll")
        return self.history.undo_label()

    def undo(self) -> None:
        if self.tracker and self.tracker.has_roll():
            self.tracker.take_back()
            return

        self.flush()
        self._travel(self.history.undo)

    def redo(self) -> None:
        self.flush()
        self._travel(self.history.redo)

    def picture(self, asset_id: str) -> QPixmap | None:
        if asset_id and asset_id not in self._pictures:
            picture = QPixmap()
            if picture.loadFromData(self.view().asset(asset_id) or b""):
                self._pictures[asset_id] = picture
        return self._pictures.get(asset_id)

    def recall(self, key: str, default: T) -> T:
        """Returns a value that a page saved with `remember`, such as its last selection."""
        return self.preferences.get(f"{self.id}/{key}", default)

    def remember(self, key: str, value: object) -> None:
        self.preferences.set(f"{self.id}/{key}", value)

    def _send(self, request: _Request, *, force: bool = False) -> None:
        self._store(
            request, request.shown(), lambda done: self._announce(done.touched), force=force
        )

    def _store(
        self,
        request: _Request,
        shown: Record | None,
        finish: Callable[[Done], object],
        *,
        force: bool = False,
    ) -> bool:
        """Performs a request. Returns False only if it was valid but could not be written."""
        self._fresh_view = None
        scope = self.library_id if request.in_library else self.id
        try:
            done = self.workspace.perform(
                scope,
                request.call.action,
                request.call.args,
                roller=request.roller or self.roller,
                force=force,
                made_in=self.id,
                shown=shown,
            )
        except (BrokenIndex, Damaged) as fault:
            self.troubled.emit(fault)
            return False
        except Unavailable as fault:
            line = msg("**Not saved.** {cause}", cause=fault.message)
            self.toast.tell(line, (tr("Try again"), lambda: self._retry(request)), problem=True)
            return False
        except Unreadable as fault:
            self.troubled.emit(fault)
            return True
        except Refused as refusal:
            overrule = (tr("Do it anyway"), lambda: self._send(request, force=True))
            request.notice.tell(
                refusal.message, overrule if refusal.overrulable else None, problem=True
            )
            return True

        self.toast.dismiss()
        request.notice.dismiss()
        if done.is_merged:
            self.toast.tell(msg("This was edited elsewhere at the same time. Both edits are kept."))
        if request.then:
            request.then(done)
        finish(done)
        return True

    def _announce(self, touched: Touched) -> None:
        """Emits `changed`.

        The listeners share one view, so that each record is fetched only once.
        """
        with suppress(Refused):
            self._fresh_view = self.workspace.view(self.id)
        try:
            self.changed.emit(touched)
        finally:
            self._fresh_view = None

    def _retry(self, request: _Request) -> None:
        if request in self._unsaved.values():
            self.flush()
        else:
            self._send(request)

    def _travel(self, move: Callable[[], Done | None]) -> None:
        try:
            done = move()
        except Refused as refusal:
            self.troubled.emit(refusal)
            return

        if done:
            self.toast.dismiss()
            self.opening.emit(done.place)
            self._announce(done.touched)
