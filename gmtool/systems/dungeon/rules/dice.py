"""The one roll of the game: a d6, at or under a value."""

from fractions import Fraction

SIDES = 6
FACES = range(1, SIDES + 1)


def succeeds(face: int, value: int) -> bool:
    """Our ruling: a 1 always succeeds and a 6 always fails, so that no roll is certain."""
    return face == 1 or (face < SIDES and face <= value)


def chance(value: int) -> Fraction:
    return Fraction(sum(succeeds(face, value) for face in FACES), SIDES)
