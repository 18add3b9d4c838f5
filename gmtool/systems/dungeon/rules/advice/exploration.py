"""Where a sensible party goes: where to lay a room, when to enter it, and when to turn back."""

import math
from collections.abc import Sequence

from gmtool.systems.dungeon.rules.advice.worth import is_fit
from gmtool.systems.dungeon.rules.play.layout import (
    around,
    features_beside,
    free_sides,
    is_in_the_way,
    is_within_a_step,
    neighbours,
    route_to,
    routes,
)
from gmtool.systems.dungeon.rules.play.moves import Kind, Move, room_at
from gmtool.systems.dungeon.rules.play.referee import move_at
from gmtool.systems.dungeon.rules.state import KEY, Creature, Spot
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Feature, Mode


def best_side(table: Table, room: int) -> Spot:
    """The free side of a room where the next card does most good. The map is kept compact."""
    card = table.next_room
    features = card.features if card else ()

    xs, ys = zip(*table.spots, strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def merit(spot: Spot) -> float:
        beside = features_beside(table, spot)
        touching = sum([other in table.spots for other in around(spot)])
        total: float = -math.dist(spot, middle) / 2 - (touching == 4)
        if Feature.EVENT in features:
            total += 2 * (Feature.LIT in beside) - 2 * (Feature.DEN in beside)
        tucked_away = Feature.OVERLOOK in features or Feature.DEN in features
        return total + touching * (tucked_away - (Feature.LIT in features))

    return max(free_sides(table, room), key=merit)


def dares(table: Table, room: int, party: Sequence[Creature]) -> bool:
    """Whether the party is fit enough for a room's guards, sleepers, pit or trap."""
    card = table.room_card(room)
    is_hazard = Feature.PIT in card.features or Feature.TRAP in card.features
    if is_hazard and any(0 < hero.life <= card.damage for hero in party):
        return False
    is_watched = Feature.GUARDED in card.features or table.sleepers_in(room)
    return not is_watched or all(hero.diseased or is_fit(hero) for hero in party)


def is_worth_entering(table: Table, room: int, party: Sequence[Creature]) -> bool:
    """Whether to enter a room just laid.

    A guarded room with no key or exit is entered only if everyone could rest afterwards.
    """
    if not dares(table, room, party):
        return False
    card = table.room_card(room)
    is_guarded = Feature.GUARDED in card.features
    return card.is_goal or not is_guarded or all(hero.may_rest for hero in party)


def onward(table: Table) -> Move:
    """The active hero's next step: to friends, to the key or the exit, or to a new room."""
    rooms, here = table.state.rooms, table.active.room
    goal = _goal(table)
    if goal is None:
        goal = _frontier(table, here)
        if goal == here and rooms[here].resolved:
            return move_at(table, best_side(table, here))

    if not (rooms[goal].resolved or is_within_a_step(table, here, goal)):
        beside = (
            route[-1] for route in routes(table, here) if goal in neighbours(table, route[-1])
        )
        goal = next(beside, goal)
    return move_at(table, rooms[goal].spot)


def way_out(table: Table, move: Move, party: Sequence[Creature]) -> Sequence[int]:
    """The route of a move that carries the key to the explored exit. Any other move has none."""
    if move.kind is not Kind.WALK or not any(KEY in hero.items for hero in party):
        return ()
    route = route_to(table, table.active.room, room_at(table, move))
    return route if route and table.has(route[-1], Feature.EXIT) else ()


def _frontier(table: Table, here: int) -> int:
    """The nearest explored room to lay from or, failing that, an unexplored one."""
    rooms = table.state.rooms
    if table.state.room_deck:
        back = table.active.came_from
        if table.has(here, Feature.DEN) and back is not None and _is_a_better_base(table, back):
            return back
        if _is_open(table, here):
            return here
        for *_, room in routes(table, here):
            if _is_open(table, room):
                return room

    unexplored = (number for number, room in enumerate(rooms) if not room.resolved)
    return min(unexplored, key=lambda room: table.has(room, Feature.GUARDED), default=here)


def _is_a_better_base(table: Table, room: int) -> bool:
    is_troubled = is_in_the_way(table, room) or table.has(room, Feature.DEN)
    return _is_open(table, room) and not is_troubled


def _is_open(table: Table, room: int) -> bool:
    return table.state.rooms[room].resolved and bool(free_sides(table, room))


def _goal(table: Table) -> int | None:
    """The room that the party should head for, or None if it should explore."""
    state, here = table.state, table.active.room
    living = [hero for hero in state.heroes if hero.life >= 0]
    if state.mode is Mode.RACE:
        # Rivals do not gather, but one who has fallen with the key is worth a walk.
        living = [table.active]
        for hero in state.heroes:
            if hero.life == 0 and hero.room != here and KEY in hero.items:
                return hero.room
    elif any(hero.room != here for hero in living):
        # A scattered party fetches whoever cannot walk, or else gathers in its newest room.
        fallen = [hero.room for hero in living if hero.life == 0]
        elsewhere = [room for room in fallen if room != here]
        newest = max(living, key=lambda hero: (state.rooms[hero.room].resolved, hero.room)).room
        return (elsewhere or fallen or [newest])[0]

    key = door = None
    for number, room in enumerate(state.rooms):
        features = table.cards.rooms[room.card].features
        if room.has_key:
            return number
        key = number if Feature.KEY in features else key
        door = number if Feature.EXIT in features else door

    goal = key if key is None or not state.rooms[key].resolved else door
    if goal is None or state.rooms[goal].resolved or dares(table, goal, living):
        return goal
    return None if state.room_deck else goal
