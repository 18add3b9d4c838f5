"""The seven dice, their faces, and how symbols cancel."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from gmtool.core.messages import Term
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.terms import terms


class Die(StrEnum):
    """The seven kinds of die."""

    PROFICIENCY = "proficiency"
    ABILITY = "ability"
    BOOST = "boost"
    CHALLENGE = "challenge"
    DIFFICULTY = "difficulty"
    SETBACK = "setback"
    FORCE = "force"

    @property
    def label(self) -> Term:
        return terms("die")[self]


class Symbols(NamedTuple):
    """Symbols as the dice show them, before anything cancels."""

    triumph: int = 0
    success: int = 0
    advantage: int = 0
    despair: int = 0
    failure: int = 0
    threat: int = 0
    light: int = 0
    dark: int = 0

    @property
    def net_successes(self) -> int:
        """Successes less failures. A Triumph counts as a success, and a Despair as a failure."""
        return self.success + self.triumph - self.failure - self.despair

    @property
    def net_advantages(self) -> int:
        return self.advantage - self.threat

    @property
    def succeeds(self) -> bool:
        """Whether there is at least one net success."""
        return self.net_successes > 0

    @property
    def cancelled_successes(self) -> int:
        return min(self.success + self.triumph, self.failure + self.despair)

    @property
    def cancelled_advantages(self) -> int:
        return min(self.advantage, self.threat)

    def names(self) -> list[str]:
        """One name for each symbol shown."""
        return [name for name, count in self._asdict().items() for _ in range(count)]


def total(symbols: Iterable[Symbols]) -> Symbols:
    return Symbols(*map(sum, zip(*symbols, strict=True)))


def _faces(written: str) -> tuple[Symbols, ...]:
    """Parses a die's faces. X is a Triumph, D a Despair, L a light side pip and N a dark one."""
    return tuple(Symbols(*map(face.count, "XSADFTLN")) for face in written.split())


FACES = {
    Die.PROFICIENCY: _faces("- S S SS SS A SA SA SA AA AA X"),
    Die.ABILITY: _faces("- S S SS A A SA AA"),
    Die.BOOST: _faces("- - S SA AA A"),
    Die.CHALLENGE: _faces("- F F FF FF T T FT FT TT TT D"),
    Die.DIFFICULTY: _faces("- F FF T T T TT FT"),
    Die.SETBACK: _faces("- - F F T T"),
    Die.FORCE: _faces("N N N N N N NN L L LL LL LL"),
}


class Face(NamedTuple):
    """One rolled die."""

    die: Die
    number: int

    @property
    def symbols(self) -> Symbols:
        return FACES[self.die][self.number - 1]


def roll(dice: Iterable[Die], roller: Roller) -> tuple[Face, ...]:
    return tuple(Face(die, roller.roll(len(FACES[die]))) for die in dice)


def shown(faces: Iterable[Face]) -> Symbols:
    return total(face.symbols for face in faces)
