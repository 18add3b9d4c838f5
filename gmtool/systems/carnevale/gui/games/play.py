"""What the tracker's panels share: the board, the draft, and the way to act on them."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from gmtool.gui.drafting import Drafting
from gmtool.gui.session import Session
from gmtool.systems.carnevale.gui.games.draft import Draft
from gmtool.systems.carnevale.rules.board import Board
from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.games import Game, Lineup, Phase
from gmtool.systems.carnevale.rules.options import Options
from gmtool.workspace.workspace import Done


class Play(Drafting[Draft]):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(session, parent, Draft())
        self.board = Board(Game(name="–"), Lineup(name="–"), Options())

    @property
    def selected(self) -> Character | None:
        return self.board.characters.get(self.draft.selected)

    @property
    def is_playing(self) -> bool:
        return self.board.game.phase not in (Phase.SET_UP, Phase.FINISHED)

    def load(self, board: Board) -> None:
        self.board = board
        self.follow(board.game.id)

    def fitted(self, draft: Draft) -> Draft:
        return draft.fitted_to(self.board)

    def do(
        self, action: str, then: Callable[[Done], object] | None = None, /, **args: object
    ) -> None:
        self.session.perform(
            f"game.{action}", args | {"game": self.board.game.id}, notice=self.notice, then=then
        )

    def on_selected(self, action: str, /, **args: object) -> None:
        if self.selected:
            self.do(action, character=self.selected.id, **args)

    def unless_rolling(self, go_on: Callable[[], object]) -> None:
        """For whatever would throw away dice that have been rolled."""

        def drop() -> None:
            self.revise(self.draft.applied())
            go_on()

        if self.draft.dice:
            self.warn_of_the_roll(drop)
        else:
            go_on()
