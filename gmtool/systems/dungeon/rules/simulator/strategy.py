"""How the simulator's party explores: together, room by room, and out as soon as it can."""

from collections.abc import Iterator, Sequence

from gmtool.systems.dungeon.rules.play.casting import spells_of
from gmtool.systems.dungeon.rules.play.exploring import has_hidden_door
from gmtool.systems.dungeon.rules.play.items import kind_of_item
from gmtool.systems.dungeon.rules.play.layout import (
    free_sides,
    is_within_a_step,
    neighbours,
    routes,
)
from gmtool.systems.dungeon.rules.play.moves import Kind, Move
from gmtool.systems.dungeon.rules.play.referee import is_legal, move_at
from gmtool.systems.dungeon.rules.play.wounds import needs_healing
from gmtool.systems.dungeon.rules.scores import Scores
from gmtool.systems.dungeon.rules.simulator.tactics import cures, fight_move
from gmtool.systems.dungeon.rules.state import KEY, Creature, Phase
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import EventKind, Feature, Score, Slot, Spell, Trait

_WORTH_RAISING = (Score.ATTACK, Score.DEFENCE, Score.LIFE, Score.POWER, Score.MANOEUVRE)
_BEST_ROLL = 5


def choose(table: Table) -> Move:
    state = table.state
    if state.phase is Phase.FIGHT:
        return fight_move(table)
    if state.phase is Phase.ENTERING:
        return move_at(table, state.rooms[-1].spot)
    if state.phase is Phase.MEETING:
        return next((move for move in _thefts(table) if is_legal(table, move)), Move(Kind.PASS))
    return next(
        (move for move in _preferred_moves(table) if is_legal(table, move)), Move(Kind.PASS)
    )


def _thefts(table: Table) -> Iterator[Move]:
    """The thefts to try on monsters that are not hostile. A hurt party tries none."""
    monster = table.state.monsters[0]
    party = table.heroes_in(monster.room)
    if not any(map(needs_healing, party)):
        yield from (
            Move(Kind.STEAL, member.id, monster.id)
            for member in party
            if Trait.STEALS in member.traits
        )


def _preferred_moves(table: Table) -> Iterator[Move]:
    """The moves that the party would like to make, the best first. Some may be illegal."""
    active = table.active
    party = table.heroes_in(active.room)
    for member in party:
        if member.life > 0:
            yield from _free_moves(table, member, party)

    if any(member.life <= max(1, member.scores.life - 2) or member.power < 2 for member in party):
        yield Move(Kind.REST, active.id)
    for friend in party:
        if friend.life <= friend.scores.life // 2 or friend.diseased:
            yield from (move for member in party for move in cures(table, member, friend))
    yield _onward(table)


def _free_moves(table: Table, actor: Creature, party: Sequence[Creature]) -> Iterator[Move]:
    if table.state.rooms[actor.room].has_key:
        yield Move(Kind.TAKE, actor.id)
    if Trait.FINDS_DOORS in actor.traits and has_hidden_door(table, actor.room):
        yield Move(Kind.SEARCH, actor.id)

    for friend in party:
        if friend.life == 0 and KEY in friend.items:
            yield Move(Kind.TAKE, actor.id, friend.id, item=KEY)
        if friend.charms and Spell.EXORCISM in spells_of(actor):
            cursed = (slot for slot, charm in friend.charms.items() if charm.bonus < 0)
            yield from (
                Move(Kind.CAST, actor.id, friend.id, spell=Spell.EXORCISM, slot=slot)
                for slot in cursed
            )

    for item in actor.items:
        event_kind = kind_of_item(table, item)
        if item == KEY and table.has(actor.room, Feature.EXIT):
            yield Move(Kind.LEAVE, actor.id)
        elif event_kind is EventKind.ANTIDOTE and any(member.poisoned for member in party):
            yield Move(Kind.USE, actor.id, item=item)
        elif event_kind is EventKind.CONSECRATION:
            bare = (member for member in party if Slot.ARMOUR not in member.charms)
            yield from (
                Move(Kind.CONSECRATE, actor.id, creature.id, item=item, slot=Slot.ARMOUR)
                for creature in bare
            )

    if (
        actor.xp > 1
        and (score := _next_raise(actor.scores))
        and actor.scores.cost(score) <= actor.xp
    ):
        yield Move(Kind.RAISE, actor.id, score=score)


def _next_raise(scores: Scores) -> Score | None:
    """The value to raise next. None goes above 5, which would only bring stronger monsters."""
    return next((score for score in _WORTH_RAISING if scores[score] < _BEST_ROLL), None)


def _onward(table: Table) -> Move:
    rooms, here = table.state.rooms, table.active.room
    goal = _goal(table)
    if goal is None:
        goal = _frontier(table, here)
        if goal == here and rooms[here].resolved:
            return move_at(table, free_sides(table, here)[0])

    if not (rooms[goal].resolved or is_within_a_step(table, here, goal)):
        goal = next(
            route[-1] for route in routes(table, here) if goal in neighbours(table, route[-1])
        )
    return move_at(table, rooms[goal].spot)


def _frontier(table: Table, here: int) -> int:
    """The nearest explored room with a free side or, failing that, an unexplored one."""
    rooms = table.state.rooms
    for *_, room in routes(table, here):
        if rooms[room].resolved and free_sides(table, room):
            return room
    return next(number for number, room in enumerate(rooms) if not room.resolved)


def _goal(table: Table) -> int | None:
    """The room that the party should head for, or None if it should lay a new one."""
    state = table.state
    living = [hero for hero in state.heroes if hero.life >= 0]
    if len({creature.room for creature in living}) > 1:
        # A scattered party fetches whoever cannot walk, or else gathers round its first hero.
        fallen = [creature.room for creature in living if creature.life == 0]
        elsewhere = [room for room in fallen if room != table.active.room]
        return (elsewhere or fallen or [living[0].room])[0]

    key = way_out = None
    for number, room in enumerate(state.rooms):
        features = table.cards.rooms[room.card].features
        if room.has_key or (Feature.KEY in features and not room.resolved):
            return number
        key = number if Feature.KEY in features else key
        way_out = number if Feature.EXIT in features else way_out
    return None if key is None else way_out
