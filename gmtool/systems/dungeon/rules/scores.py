"""The five values of a hero or a monster, and the level that follows from them."""

from typing import Annotated, Self

from pydantic import Field

from gmtool.core.models import Model
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.terms import Score

HIGHEST_SCORE = 99
Value = Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]


class Scores(Model):
    """The five values of a hero or a monster, unwounded and without bonuses."""

    attack: Value
    defence: Value
    manoeuvre: Value
    life: Annotated[Value, Field(ge=1)]
    power: Value

    def __getitem__(self, score: Score) -> int:
        value: int = getattr(self, score)
        return value

    def level(self, options: Options) -> int:
        characteristic = max(self.attack, self.defence, self.manoeuvre, 1)
        if options.level_by_characteristics:
            return characteristic
        return max(characteristic, self.life, self.power)

    def cost(self, score: Score) -> int:
        """The XP that it costs to raise a value by one."""
        return max(1, self[score])

    def raised(self, score: Score) -> Self:
        return self.but(**{score.value: self[score] + 1})
