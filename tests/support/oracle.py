"""The narrative dice, written out afresh for icepool, which checks our odds."""

from fractions import Fraction

import icepool

FACES = {
    "boost": "-,-,S,SA,AA,A",
    "setback": "-,-,F,F,T,T",
    "ability": "-,S,S,SS,A,A,SA,AA",
    "difficulty": "-,F,FF,T,T,T,TT,FT",
    "proficiency": "-,S,S,SS,SS,A,SA,SA,SA,AA,AA,S!",
    "challenge": "-,F,F,FF,FF,T,T,FT,FT,TT,TT,F?",
}
BASE = 256


def _packed(face):
    count = face.count
    digits = (count("S") - count("F"), count("A") - count("T"), count("!"), count("?"))
    return sum(digit * BASE**place for place, digit in enumerate(digits))


def _unpacked(number):
    digits = []
    for _ in range(4):
        digit = (number + BASE // 2) % BASE - BASE // 2
        digits.append(digit)
        number = (number - digit) // BASE
    return tuple(digits)


def packed_sum(pool):
    """One icepool die for the whole pool, with each outcome packed into an integer."""
    total = icepool.Die([0])
    for name, faces in FACES.items():
        die = icepool.Die([_packed(face) for face in faces.split(",")])
        for _ in range(getattr(pool, name)):
            total += die
    return total


def joint(pool):
    die = packed_sum(pool)
    return {_unpacked(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items()}
