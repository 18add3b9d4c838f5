"""Guesses which row of a table holds its headings, and what each column is for."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import mean, median
from typing import NamedTuple

from gmtool.core.messages import msg
from gmtool.core.names import fold, unknown
from gmtool.decks.art import is_a_path, names_a_picture, nearest_icon, read_colour, read_icon
from gmtool.decks.cards import Layout
from gmtool.decks.headings import IN_A_PHRASE, Role, meanings
from gmtool.decks.html_text import from_html
from gmtool.files.tables import Row, Table

_ROWS_BEFORE_THE_HEADINGS = 15
_ROWS_JUDGED = 200
_LONGEST_TITLE = 60
_SHORTEST_PROSE = 35
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d%?")
_COUNT = re.compile(r"[x×]? ?([-+−]?\d+)(?:[.,]0{1,2})? ?(?:[x×]|[^\W\d]+\.?)?", re.IGNORECASE)
_LARGE_COUNT = re.compile(r"\d{1,3}(?:[., ]\d{3})+|\d(?:\.\d+)?e\+?\d+", re.IGNORECASE)
_LAYOUTS = {"texto": Layout.TEXT, "imagen": Layout.PICTURE} | {one.value: one for one in Layout}


@dataclass(frozen=True)
class Wishes:
    """What a user has said about a table. The rest is guessed."""

    header: int | None = None
    """The number of the row of headings, or 0 for none."""

    roles: Mapping[str, Role] = field(default_factory=dict)
    """By a column's heading, or by its number from 1."""


class Column(NamedTuple):
    place: int
    heading: str
    role: Role


class Plan(NamedTuple):
    """Columns that hold nothing at all are left out."""

    header: Row | None
    columns: list[Column]
    rows: list[Row]
    titles: list[Row]
    """The rows above the table."""


def read_count(text: str) -> int | None:
    """`3`, `3.0`, `x3` or `3 copies`."""
    if _LARGE_COUNT.fullmatch(text):
        is_power = "e" in text.lower()
        return int(min(float(text), 1e18)) if is_power else int(re.sub(r"\D", "", text)[:18])
    match = _COUNT.fullmatch(text)
    return int(match[1].replace("−", "-")[:18]) if match else None


def read_layout(text: str) -> Layout | None:
    return _LAYOUTS.get(fold(text))


def cell(row: Row, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def plan_for(table: Table, wishes: Wishes) -> Plan:
    if wishes.header is None:
        first = _first_row(table.rows)
        header = table.rows[first] if table.rows and _is_header(table.rows[first:]) else None
    else:
        header = next((row for row in table.rows if row.number == wishes.header), None)
        first = sum(row.number < wishes.header for row in table.rows)

    rows = [row for row in table.rows[first:] if header is None or row.cells != header.cells]
    used = {place for row in rows for place, text in enumerate(row.cells) if text}
    named = {place for place, text in enumerate(header.cells if header else ()) if text}
    headings = {
        place: from_html(cell(header, place), plain=True) if header else ""
        for place in sorted(used | named)
    }
    roles = _roles(headings, rows, _wished(wishes.roles, headings))
    columns = [Column(place, headings[place], roles.get(place, Role.FIELD)) for place in headings]
    return Plan(header, columns, rows, table.rows[:first])


def _filled(row: Row) -> list[str]:
    return list(filter(None, row.cells))


def _known_headings(row: Row) -> int:
    """How many roles it names outright. A row with figures in it must name two to count."""
    named = {
        role for text in _filled(row) for role, rank in meanings(text).items() if rank < IN_A_PHRASE
    }
    return 0 if len(named) < 2 and any(map(_NUMBER.fullmatch, row.cells)) else len(named)


def _first_row(rows: Sequence[Row]) -> int:
    """Past any titles and notes that stand above the table."""
    if not rows:
        return 0

    top = rows[:_ROWS_BEFORE_THE_HEADINGS]
    widths = [len(_filled(row)) for row in rows[:_ROWS_JUDGED]]
    usual = median(widths)
    best = max(range(len(top)), key=lambda index: (_known_headings(top[index]), widths[index] > 1))
    is_above_narrower = all(width < widths[best] for width in widths[:best])
    if _known_headings(top[best]) > 1 or (_known_headings(top[best]) and is_above_narrower):
        return best

    first = next((n for n, width in enumerate(widths[: len(top)]) if width > 1), 0)
    is_titled = (usual > 2 and min(widths[first:]) > 1) or _is_header(rows[first:])
    return first if is_titled else 0


def _is_header(rows: Sequence[Row]) -> bool:
    """It names roles, or else it is words that are unlike the cells under them."""
    top, below = rows[0], rows[1:_ROWS_JUDGED]
    if _known_headings(top):
        return True

    cells = _filled(top)
    if any(_NUMBER.fullmatch(text) or len(text) > _LONGEST_TITLE for text in cells):
        return False
    if any(map(meanings, cells)) and len(cells) > 1:
        return True

    def is_unlike(heading: str, values: list[str]) -> bool:
        repeats = len(values) > 5 and len(set(values)) * 3 <= len(values) and heading not in values
        is_prose = min(map(len, values)) > max(20, 2 * len(heading)) and " " not in heading
        return _mostly(values, _NUMBER.fullmatch) or repeats or is_prose

    columns = ((text, _values(below, place)) for place, text in enumerate(top.cells) if text)
    return len(cells) > 1 and any(is_unlike(text, values) for text, values in columns if values)


def _values(rows: Sequence[Row], place: int) -> list[str]:
    return list(islice(filter(None, (cell(row, place) for row in rows)), _ROWS_JUDGED))


def _mostly(values: Sequence[str], read: Callable[[str], object]) -> bool:
    """A count of 0 has been read, so only None and False are failures."""
    failures = sum(result is None or result is False for result in map(read, values))
    return 2 * failures <= len(values)


def _wished(wishes: Mapping[str, Role], headings: Mapping[int, str]) -> dict[int, Role]:
    places = {str(place + 1): place for place in headings}
    places = {fold(text): place for place, text in reversed([*headings.items()]) if text} | places
    for key in wishes:
        if fold(key) not in places:
            known = [text or str(place + 1) for place, text in headings.items()]
            raise unknown(key, known, msg("columns"))
    return {places[fold(key)]: role for key, role in wishes.items()}


def _roles(
    headings: Mapping[int, str], rows: Sequence[Row], wished: Mapping[int, Role]
) -> dict[int, Role]:
    roles, values = dict(wished), {place: _values(rows, place) for place in headings}

    def give(place: int, role: Role) -> None:
        if place not in roles and role not in roles.values():
            roles[place] = role

    claims = (
        (rank, place, role)
        for place, text in headings.items()
        for role, rank in meanings(text).items()
    )
    for rank, place, role in sorted(claims):
        if _suits(role, rank, headings[place], values[place]):
            give(place, role)

    for place in (place for place in headings if values[place] and place not in roles):
        heading, cells = headings[place], values[place]
        if _mostly(cells, names_a_picture):
            give(place, Role.PICTURE)
        elif fold(heading) == "nombre" and _mostly(cells, read_count):
            give(place, Role.COUNT)  # In French, it is a number and not a name.
        elif (
            place in list(headings)[:2]
            and Role.TITLE not in roles.values()
            and _could_be_titles(cells)
        ):
            give(place, Role.TITLE)
        elif not heading and mean(map(len, cells)) >= _SHORTEST_PROSE:
            give(place, Role.TEXT)
    return roles


def _suits(role: Role, rank: int, heading: str, values: Sequence[str]) -> bool:
    """Whether the cells bear a heading out: `Art` may hold files, or in German a card's type."""
    if role in (Role.TYPE, Role.TITLE) and (
        fold(heading) in ("art", "nombre") or rank == IN_A_PHRASE
    ):
        return bool(values) and not (
            _mostly(values, names_a_picture) or all(map(_NUMBER.fullmatch, values))
        )

    checks: dict[Role, Callable[[str], object]] = {
        Role.COUNT: read_count,
        Role.COLOUR: read_colour,
        Role.ICON: lambda text: text.startswith(":") or read_icon(text) or nearest_icon(text),
        Role.LAYOUT: read_layout,
        Role.PICTURE: lambda text: is_a_path(text) or " " not in text,
        Role.BACK_PICTURE: is_a_path,
    }
    if role is Role.COUNT and not values:
        return False
    return role not in checks or _mostly(values, checks[role])


def _could_be_titles(values: Sequence[str]) -> bool:
    is_varied = 2 * len(set(values)) > len(values)
    is_short = median(map(len, values)) <= _LONGEST_TITLE
    return is_varied and is_short and not _mostly(values, _NUMBER.fullmatch)
