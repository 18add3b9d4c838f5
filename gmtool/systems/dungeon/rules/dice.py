"""The one roll of the game: a d6, at or under a value."""

from fractions import Fraction

from gmtool.core.messages import Marks

SIDES = 6
FACES = range(1, SIDES + 1)


def succeeds(face: int, value: int, *, certain: bool = False) -> bool:
    """Whether a die is at or under a value. Unless `certain`, 1 always succeeds and 6 fails."""
    return face <= value if certain else face == 1 or (face < SIDES and face <= value)


def chance(value: int, *, certain: bool = False) -> Fraction:
    return Fraction(sum(succeeds(face, value, certain=certain) for face in FACES), SIDES)


def shown(face: int) -> Marks:
    return Marks(glyphs=(f"d6-{face}",), words=f"[{face}]")
