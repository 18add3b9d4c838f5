"""What the tracker's panels share: the board, the draft, and the way to act on them."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from gmtool.core.actions import Call
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.tracker.drafting import Drafting
from gmtool.systems.carnevale.actions import turns
from gmtool.systems.carnevale.gui.games.draft import Draft
from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.games import Game, Lineup, Phase
from gmtool.systems.carnevale.rules.options import Options
from gmtool.systems.carnevale.rules.play.board import Board


class Play(Drafting[Draft]):
    """The state of a Carnevale tracker: the board, and the draft of the next roll."""

    def __init__(self, campaign: OpenCampaign, parent: QObject) -> None:
        super().__init__(campaign, parent, Draft())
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

    @property
    def has_roll(self) -> bool:
        return bool(self.draft.dice)

    def drop_roll(self) -> None:
        self.revise(self.draft.applied())

    def on_selected(self, call_for: Callable[[str], Call]) -> None:
        """Performs the call for the selected character's id, if any is selected."""
        if self.selected:
            self.do(call_for(self.selected.id))

    def activate(self) -> None:
        self.on_selected(lambda who: turns.activate(game=self.id, character=who, rolls=False))

    def set_value(self, key: str, value: object) -> None:
        self.revise(self.draft.with_value(key, value))

    def choose_value(self, key: str, value: object) -> None:
        """Sets a value of the draft, and gives the keyboard back to the tracker."""
        self.set_value(key, value)
        self.released.emit()
