"""A page that lists the games of a campaign, or plays the one that is open."""

from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QStackedWidget, QWidget

from gmtool.core.actions import Call, View
from gmtool.core.records import Entry, Place, Record
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.tracker.screen import TrackerScreen
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.buttons import bind
from gmtool.gui.widgets.record_list import RecordList
from gmtool.workspace import shared_actions
from gmtool.workspace.workspace import Done

R = TypeVar("R", bound=Record)


class GameListPage(Page, Generic[R]):
    """The base class of pages that show either a list of games or the tracker of the open one."""

    def __init__(
        self, campaign: OpenCampaign, kind: type[R], games: RecordList, backlinks: Backlinks
    ) -> None:
        super().__init__(campaign)
        self._kind = kind
        self._open_id = self._chosen = campaign.recall(kind.kind, "")
        self.list, self.backlinks = games, backlinks
        self._stack = QStackedWidget()
        self.lay_out(self._stack)

        self.list.selected.connect(self._choose)
        self.list.activated.connect(self._open_chosen)
        bind(self.list, "Del", self._delete, when_focused=True)

    def open(self, place: Place) -> None:
        self._open_id = self._chosen = place.id

    def _hold(self, overview: QWidget, tracker: TrackerScreen) -> None:
        self._overview = overview
        self._stack.addWidget(overview)
        self._stack.addWidget(tracker)
        tracker.left.connect(partial(self._go_to, ""))

    def _open_game(self, view: View) -> R | None:
        """Returns the open game, or None if it was left or deleted.

        It is remembered for the next start.
        """
        game = view.get(self._kind, self._open_id)
        self._open_id = game.id if game else ""
        self.campaign.remember(self._kind.kind, self._open_id)
        return game

    def _show_tracker(self) -> None:
        tracker = self._stack.widget(1)
        assert tracker is not None
        self._turn_to(tracker, tracker)

    def _show_list(self, entries: list[Entry], without_any: QWidget) -> None:
        """Shows the list of games. While it is empty, `without_any` gets the keyboard focus."""
        self.list.show_entries(entries, self._chosen, self.list.currentIndex().row())
        self._choose()
        self._turn_to(self._overview, self.list if entries else without_any)

    def _turn_to(self, front: QWidget, first: QWidget) -> None:
        self.setFocusProxy(first)
        if front is not self._stack.currentWidget():
            self._stack.setCurrentWidget(front)
            self.setFocus()

    def _go_to(self, game_id: str) -> None:
        """Opens a game, or returns to the list if the id is empty."""
        self.campaign.flush()
        self._open_id = game_id
        self._chosen = game_id or self._chosen
        self.refresh()
        self.setFocus()

    def _enter(self, done: Done) -> None:
        self._go_to(done.result["id"])

    def _choose(self) -> None:
        entry = self.list.current()
        self._chosen = entry.id if entry else ""
        self.backlinks.show_for(entry)

    def _chosen_place(self) -> Place:
        return Place(self._kind.kind, self._chosen)

    def _open_chosen(self) -> None:
        self._go_to(self._chosen)

    def _duplicate(self) -> None:
        self._on_chosen(shared_actions.duplicate(kind=self._kind.kind, record=self._chosen))

    def _delete(self) -> None:
        self._on_chosen(shared_actions.delete(kind=self._kind.kind, record=self._chosen))

    def _on_chosen(self, call: Call) -> None:
        def select(done: Done) -> None:
            self._chosen = done.result.get("id", "")

        if self._chosen:
            self.campaign.perform(call, then=select)
