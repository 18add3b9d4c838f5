"""What has been chosen towards the next move, which is not yet part of the game."""

import zlib

from pydantic import Field

from gmtool.core.models import Model
from gmtool.systems.dungeon.rules.play.moves import Move
from gmtool.systems.dungeon.rules.table import Table


class Draft(Model):
    stamp: int = 0
    """Tells the state of the game that these choices were made in."""

    turn: int = 0
    going: dict[str, bool] = Field(default_factory=dict)
    """What heroes have said about coming along. It holds for the turn."""

    actor: str = ""
    group: int | None = None
    """The place in the list of the offer that has been opened."""

    move: Move | None = None
    """It waits for real dice, of which these have been typed."""

    dice: tuple[int, ...] = ()

    def fitted_to(self, table: Table) -> "Draft":
        stamp, turn = zlib.crc32(repr((table.state, table.options)).encode()), table.state.turn
        if stamp == self.stamp:
            return self
        return Draft(stamp=stamp, turn=turn, going=self.going if turn == self.turn else {})
