"""A character in a game: its profile, its remaining points and its counters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from pydantic import Field

from gmtool.core.messages import Argument, series
from gmtool.core.models import LONGEST_NAME, Model
from gmtool.core.translation import signed
from gmtool.systems.carnevale.rules.pools import Part
from gmtool.systems.carnevale.rules.profiles import (
    HIGHEST,
    Line,
    Modifier,
    Point,
    Profile,
    Score,
    Stat,
)
from gmtool.systems.carnevale.rules.terms import Word

MOST_UNDERWATER = 2
_DULLED_BY_A_STUN = (Stat.MOVE, Stat.DEXTERITY, Stat.ATTACK, Stat.MIND)


class Mark(Word):
    """The game's standard counters."""

    STUNNED = "stunned"
    GUARD = "guard"
    HIDDEN = "hidden"
    IN_WATER = "in_water"
    UNDERWATER = "underwater"


class Until(Word):
    """When a counter expires."""

    ROUND = "round"
    ACTIVATION = "activation"
    REMOVED = "removed"


class Use(Word):
    """The four ways to spend Command."""

    EXTRA_AP = "extra_ap"
    OUT_OF_SEQUENCE = "out_of_sequence"
    ABILITY = "ability"
    SWAP = "swap"


class Counter(Model):
    """A counter on a character: a standard `Mark`, or free text that may change a stat."""

    mark: Mark | None = None
    text: Line = Field(default="", max_length=LONGEST_NAME)
    stat: Stat | None = None
    amount: Modifier = 0
    until: Until = Until.REMOVED
    is_fresh: bool = False
    """It was gained during the character's current activation, and lasts through the next."""

    @property
    def name(self) -> str:
        return self.text

    @property
    def label(self) -> Argument:
        if self.mark:
            return self.mark.label
        change = (
            series((signed(self.amount), self.stat.label), " ")
            if self.stat and self.amount
            else None
        )
        return series((self.text, change), ": ")


class State(Model):
    """What is stored of a character during a game."""

    id: str
    player: str
    life: Score
    will: Score
    command: Score
    action: Score
    activated: bool = False
    counters: tuple[Counter, ...] = ()
    uses: tuple[Use, ...] = ()
    """The ways in which it has spent Command this round."""
    spells_cast: tuple[str, ...] = ()
    """The spells that it has cast this round."""

    @classmethod
    def whole(cls, profile: Profile, player: str) -> Self:
        points = {point.value: profile.figure(point) for point in Point}
        return cls.model_validate({"id": profile.id, "player": player} | points)


@dataclass(frozen=True)
class Character:
    """A character in play: its profile together with its stored `State`."""

    profile: Profile
    state: State

    @property
    def id(self) -> str:
        return self.state.id

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def player(self) -> str:
        return self.state.player

    @property
    def is_out(self) -> bool:
        return self.state.life == 0

    @property
    def is_ready(self) -> bool:
        return not (self.is_out or self.state.activated)

    @property
    def is_in_water(self) -> bool:
        return bool(self.count(Mark.IN_WATER) or self.count(Mark.UNDERWATER))

    def but(self, **changes: object) -> "Character":
        return Character(self.profile, self.state.but(**changes))

    def left(self, point: Point) -> int:
        return int(getattr(self.state, point.value))

    def changed(self, point: Point, by: int) -> "Character":
        return self.but(**{point.value: min(HIGHEST, max(0, self.left(point) + by))})

    def count(self, mark: Mark) -> int:
        return sum(counter.mark is mark for counter in self.state.counters)

    def without(self, is_gone: Callable[[Counter], object]) -> "Character":
        kept = tuple(counter for counter in self.state.counters if not is_gone(counter))
        return self if kept == self.state.counters else self.but(counters=kept)

    def parts(self, stat: Stat) -> tuple[Part, ...]:
        """A stat's base value and each counter's change to it. A stun never takes it below 1."""
        parts = [Part(self.profile.figure(stat), stat.label)]
        parts += (
            Part(counter.amount, counter.text)
            for counter in self.state.counters
            if counter.stat is stat
        )
        if (
            self.count(Mark.STUNNED)
            and stat in _DULLED_BY_A_STUN
            and sum(part.amount for part in parts) > 1
        ):
            parts.append(Part(-1, Mark.STUNNED.label))
        return tuple(parts)

    def as_it_stands(self) -> Profile:
        """Its profile with its remaining points, and its stats as changed by counters."""
        stats = {stat.value: sum(part.amount for part in self.parts(stat)) for stat in Stat}
        return self.profile.but(**stats, **{point.value: self.left(point) for point in Point})
