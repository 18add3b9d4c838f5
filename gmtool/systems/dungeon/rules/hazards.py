"""Stepping into a room, with its pit, and traps."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from gmtool.systems.dungeon.rules.classes import SKILLS
from gmtool.systems.dungeon.rules.state import Figure
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Feature, Trait
from gmtool.systems.dungeon.rules.wounds import hurt


def arrive(table: Table, group: Sequence[Figure], room: int, *, on_foot: bool = True) -> None:
    """Allies follow their heroes. A pit is rolled for on each entry, but not by the carried."""
    movers = [one for one in table.with_allies(group) if one.room != room]
    for one in movers:
        one.came_from, one.room = one.room if on_foot else None, room

    if table.has(room, Feature.PIT):
        for one in _one_by_one(table, movers):
            _cross_pit(table, one, table.room_card(room).damage)


def spring_trap(table: Table, room: int, damage: int) -> None:
    party = table.party_in(room)
    for thief in (one for one in party if Trait.DISARMS in one.traits):
        if table.passes(thief, "disarm", SKILLS[Trait.DISARMS]):
            return

    for one in _one_by_one(table, party):
        if not table.passes(one, "trap", one.scores.manoeuvre):
            hurt(table, one, damage)


def pit_chance(table: Table, figure: Figure) -> Fraction:
    """Of crossing one unhurt."""
    if figure.levitating:
        return Fraction(1)
    climbs = table.chance(SKILLS[Trait.CLIMBS]) if Trait.CLIMBS in figure.traits else 0
    return climbs + (1 - climbs) * table.chance(figure.scores.manoeuvre)


def trap_chance(table: Table, party: Sequence[Figure]) -> Fraction:
    """That it hurts nobody."""
    thieves = sum(Trait.DISARMS in one.traits for one in party)
    springs = (1 - table.chance(SKILLS[Trait.DISARMS])) ** thieves
    dodged = math.prod((table.chance(one.scores.manoeuvre) for one in party), start=Fraction(1))
    return 1 - springs + springs * dodged


def _cross_pit(table: Table, figure: Figure, damage: int) -> None:
    if figure.levitating:
        table.narrate("{name} floats over the pit.", name=figure.name)
        return
    if Trait.CLIMBS in figure.traits and table.passes(figure, "climb", SKILLS[Trait.CLIMBS]):
        return
    if not table.passes(figure, "pit", figure.scores.manoeuvre):
        hurt(table, figure, damage)


def _one_by_one(table: Table, figures: Sequence[Figure]) -> Iterator[Figure]:
    """Passes over the unconscious, and an ally whose hero has just died."""
    return (
        one for one in figures if one.life > 0 and (not one.master or one in table.state.allies)
    )
