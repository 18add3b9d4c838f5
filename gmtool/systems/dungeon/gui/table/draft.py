"""The choices made for the next move, before it is performed."""

import zlib

from pydantic import Field

from gmtool.core.models import Model
from gmtool.systems.dungeon.rules.play.moves import Move
from gmtool.systems.dungeon.rules.table import Table


class Draft(Model):
    """The move being prepared: who acts, who comes along, the open group and any typed dice."""

    stamp: int = 0
    """A checksum of the game state that these choices were made in."""

    turn: int = 0
    going: dict[str, bool] = Field(default_factory=dict)
    """Whether each hero comes along, by id. It lasts for the turn."""

    actor: str = ""
    group: int | None = None
    """The index of the group of moves that has been opened in the list."""

    move: Move | None = None
    """The move that is waiting for real dice. `dice` holds those typed so far."""

    dice: tuple[int, ...] = ()

    def fitted_to(self, table: Table) -> "Draft":
        stamp, turn = zlib.crc32(repr((table.state, table.options)).encode()), table.state.turn
        if stamp == self.stamp:
            return self
        return Draft(stamp=stamp, turn=turn, going=self.going if turn == self.turn else {})
