"""What the tracker's panels share: the board, the draft, and the way to act on them."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.session import Session
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.carnevale.gui.games.draft import Draft
from gmtool.systems.carnevale.rules.board import Board
from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.games import Game, Lineup, Phase
from gmtool.systems.carnevale.rules.options import Options
from gmtool.workspace.workspace import Done


class Play(QObject):
    changed = Signal()
    released = Signal()
    """A field has finished with the keyboard."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.notice = Notice()
        self.board = Board(Game(name="–"), Lineup(name="–"), Options())
        self.draft = Draft()

    @property
    def selected(self) -> Character | None:
        return self.board.characters.get(self.draft.selected)

    @property
    def is_playing(self) -> bool:
        return self.board.game.phase not in (Phase.SET_UP, Phase.FINISHED)

    def load(self, board: Board) -> None:
        is_other = board.game.id != self.board.game.id
        self.board = board
        if is_other:
            self.notice.dismiss()
        self._settle(self._recalled() if is_other else self.draft)

    def revise(self, draft: Draft) -> None:
        """An offer to overrule belongs to what was refused, and so goes with any change."""
        self.notice.dismiss()
        self._settle(draft)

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
            self.notice.tell(
                msg("The roll has not been applied. Enter applies it."),
                (tr("Drop it and go on"), drop),
            )
        else:
            go_on()

    def _recalled(self) -> Draft:
        try:
            return Draft.model_validate(self.session.recall(f"draft {self.board.game.id}", {}))
        except ValidationError:
            return Draft()

    def _settle(self, draft: Draft) -> None:
        self.draft = draft.fitted_to(self.board)
        self.session.remember(
            f"draft {self.board.game.id}", self.draft.model_dump(mode="json", exclude_defaults=True)
        )
        self.changed.emit()
