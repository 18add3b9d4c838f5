"""A page that lists the games of a campaign, or plays the one that is open."""

from typing import TypeVar

from gmtool.core.actions import View
from gmtool.core.records import Place, Record
from gmtool.gui.page import Page
from gmtool.gui.session import Session
from gmtool.gui.widgets.backlinks import Backlinks
from gmtool.gui.widgets.record_list import RecordList

R = TypeVar("R", bound=Record)


class GameListPage(Page):
    def __init__(self, session: Session, games: RecordList, backlinks: Backlinks) -> None:
        super().__init__(session)
        self._open_id = self._chosen = session.recall("game", "")
        self.list, self.backlinks = games, backlinks
        self.list.selected.connect(self._choose)
        self.list.activated.connect(self._open_chosen)

    def open(self, place: Place) -> None:
        self._open_id = self._chosen = place.id

    def _open_game(self, view: View, kind: type[R]) -> R | None:
        """It is remembered for the next start. None once it has been left or deleted."""
        game = view.get(kind, self._open_id)
        self._open_id = game.id if game else ""
        self.session.remember("game", self._open_id)
        return game

    def _go_to(self, game_id: str) -> None:
        """With no id, back to the list."""
        self.session.flush()
        self._open_id = game_id
        self._chosen = game_id or self._chosen
        self.refresh()

    def _choose(self) -> None:
        entry = self.list.current()
        self._chosen = entry.id if entry else ""
        self.backlinks.show_for(entry)

    def _open_chosen(self) -> None:
        self._go_to(self._chosen)
