"""Reads a sheet that has a column for each adversary, with the labels down its side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.core.refusals import Refused
from gmtool.decks.tables.headings import meanings
from gmtool.files.limits import MOST_ROWS
from gmtool.files.tables import Row, Table
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.spreadsheet.columns import (
    LISTS,
    TELLING,
    column_of,
    is_header,
)
from gmtool.systems.narrative.importers.spreadsheet.rows import TICKS
from gmtool.systems.narrative.importers.swa.values import is_blank, number
from gmtool.systems.narrative.rules.profiles.profiles import Tier

_COLUMNS_BEFORE_THE_LABELS = 10
_ROWS_LOOKED_AT = 150
_SECTIONS = {
    *("characteristics", "caracteristicas", "attributes", "atributos", "stats", "estadisticas"),
    *("derived", "derived_attributes", "derived_stats", "derived_characteristics"),
    *("derivados", "derivadas", "atributos_derivados", "valores_derivados"),
    "caracteristicas_derivadas",
}
"""The labels that only head other labels."""
_CONTINUED = LISTS | {"description", "notes"}
_SKILL = "\0"
"""Marks a label that stands under Skills. No cell can hold it."""


class Column(NamedTuple):
    """One adversary's column, as the headings and the cells of a row."""

    index_in_sheet: int
    header: Row
    row: Row


def is_upright(table: Table) -> bool:
    return _label_column(table) is not None


def columns_in(table: Table) -> Iterator[Column]:
    side = _label_column(table)
    if side is None:
        return

    blocks = list(_blocks(table.rows, side))
    if sum(max(len(row.cells) for row in block) for block in blocks) > MOST_ROWS:
        raise Refused(msg("The table has over {limit} columns. Split it up.", limit=MOST_ROWS))

    for block in blocks:
        labels = _labels(block, side)
        filled: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for label, row in zip(labels, block, strict=True):
            for index, cell in enumerate(row.cells):
                if cell and (index > side or (index < side and _cell(block[0], index))):
                    filled[index].append((label, cell))

        # A wide sheet may repeat its labels further along.
        for index, pairs in sorted(filled.items()):
            if not is_header([cell for _, cell in pairs]):
                yield _column(index, block[0].number, pairs)


def _label_column(table: Table) -> int | None:
    top = table.rows[:_ROWS_LOOKED_AT]
    last = max((len(row.cells) - 1 for row in top), default=0)
    for side in sorted({*range(min(last, _COLUMNS_BEFORE_THE_LABELS)), last}):
        if any(_has_adversaries(block, side) for block in _blocks(top, side)):
            return side
    return None


def _blocks(rows: Sequence[Row], side: int) -> Iterator[Sequence[Row]]:
    """The runs of rows that begin with the names. A sheet may have one under another."""
    keys = [column_of(label) if (label := _cell(row, side)) else None for row in rows]
    starts = [place for place, key in enumerate(keys) if key == "name"]
    if not starts:
        # The corner above the labels is often left empty.
        first = next((place for place, key in enumerate(keys) if key), 0)
        starts = [place for place in range(first) if len(rows[place].cells) > side + 1][-1:]

    runs = pairwise((*starts, len(rows)))
    starts = [start for start, end in runs if len(TELLING.intersection(keys[start:end])) >= 2]
    for start, end in pairwise((*starts, len(rows))):
        yield rows[start:end]


def _has_adversaries(block: Sequence[Row], side: int) -> bool:
    """Tells adversaries from a deck whose cards happen to be called Brawn, Soak and so on."""
    rows = {column_of(_cell(row, side)): row for row in reversed(block[1:])}
    if "tier" in rows and any(spelling.match("tier", cell) for cell in rows["tier"].cells):
        return True
    if "wound_threshold" not in rows:
        return False

    figures = [row for key, row in rows.items() if key in TELLING]
    names = [(index, name) for index, name in enumerate(block[0].cells) if name and index != side]
    sound = [
        name
        for index, name in names
        if (number(_cell(rows["wound_threshold"], index)) or 0) > 0
        and all(is_blank(cell) or number(cell) is not None for cell in _cells(figures, index))
        and len(set(_cells(figures, index))) > 1
        and not meanings(name)
    ]
    return 2 * len(sound) > len(names)


def _labels(block: Sequence[Row], side: int) -> list[str]:
    """The heading of each row. One with no label continues its list, and a skill's is marked."""
    labels, section = ["name"], None
    is_grouped = side > 0 and not _cell(block[0], side - 1)
    for row in block[1:]:
        # The sections may have a column of their own, before the labels.
        if is_grouped and (group := _cell(row, side - 1)):
            section = key if (key := column_of(group)) in _CONTINUED else None

        label = _cell(row, side)
        key = column_of(label) if label else section
        if slug(label) in _SECTIONS:
            section = None
        elif key:
            section = key if key in _CONTINUED else None
        elif section == "skills":
            label = _SKILL + label
        elif section in LISTS and number(label) is not None:
            key = section  # Its items are numbered.
        labels.append(key or label)
    return labels


def _column(index: int, first_row: int, pairs: list[tuple[str, str]]) -> Column:
    """Writes each skill as a list has it. A minion's 1 only marks a group skill."""
    tier = spelling.match("tier", dict(pairs).get("tier", ""))
    is_minion = tier is not None and tier.id == Tier.MINION

    headings, cells = [], []
    for label, cell in pairs:
        skill = label.removeprefix(_SKILL)
        if skill != label and (is_blank(cell) or number(cell) == 0):
            continue
        if skill != label and (number(cell) or slug(cell) in TICKS):
            rank = "" if is_minion else number(cell) or ""
            label, cell = "skills", f"{skill.replace(',', ' ')} {rank}"
        headings.append(label.removeprefix(_SKILL))
        cells.append(cell)
    return Column(index, Row(first_row, headings), Row(first_row, cells))


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _cells(rows: Sequence[Row], index: int) -> list[str]:
    return [_cell(row, index) for row in rows]
