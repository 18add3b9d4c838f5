"""The map: a square grid with no edge, on which every room is open on all four sides."""

import heapq
from collections.abc import Iterator

from gmtool.systems.dungeon.rules.state import Spot
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Feature

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_PIT_DETOUR = 1000
"""How many steps a walker would go out of the way to miss a pit."""


def around(spot: Spot) -> list[Spot]:
    x, y = spot
    return [(x + across, y + down) for across, down in STEPS.values()]


def direction(start: Spot, end: Spot) -> str:
    return list(STEPS)[around(start).index(end)]


def free_sides(table: Table, room: int) -> list[Spot]:
    return [spot for spot in around(table.state.rooms[room].spot) if spot not in table.spots]


def neighbours(table: Table, room: int) -> list[int]:
    spots = table.spots
    return [spots[spot] for spot in around(table.state.rooms[room].spot) if spot in spots]


def is_within_a_step(table: Table, room: int, other: int) -> bool:
    return room == other or other in neighbours(table, room)


def routes(table: Table, start: int) -> Iterator[tuple[int, ...]]:
    """Yields the route to each explored room, nearest first, avoiding pits where possible.

    Each route begins with `start`.
    """
    waiting: list[tuple[int, tuple[int, ...]]] = [(0, (start,))]
    seen = {start}
    while waiting:
        cost, route = heapq.heappop(waiting)
        yield route
        for room in neighbours(table, route[-1]):
            if room not in seen and table.state.rooms[room].resolved:
                seen.add(room)
                step = _PIT_DETOUR if table.has(room, Feature.PIT) else 1
                heapq.heappush(waiting, (cost + step, (*route, room)))


def route_to(table: Table, start: int, end: int) -> tuple[int, ...]:
    """The rooms to walk through to reach `end`. Explored rooms are always connected."""
    return next(route[1:] for route in routes(table, start) if route[-1] == end)


def find(table: Table, feature: Feature) -> int | None:
    return next((room for room in range(len(table.state.rooms)) if table.has(room, feature)), None)
