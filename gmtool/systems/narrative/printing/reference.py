"""The rules that come up in every fight, on one page, as this campaign plays them."""

from collections.abc import Sequence
from itertools import zip_longest

from gmtool.core.actions import View
from gmtool.core.messages import msg, series
from gmtool.core.records import Record
from gmtool.printing.flow import Piece, beside, stack
from gmtool.printing.furniture import BODY, Cell, heading, table
from gmtool.printing.notes import title_pieces
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import lines
from gmtool.systems.narrative.printing.sheet import reminder
from gmtool.systems.narrative.reference import chances, damage_rules, spending
from gmtool.systems.narrative.rules.critical_table import DEATH, entry_for
from gmtool.systems.narrative.rules.options import options_of

_GUTTER = 16
_SMALL = BODY._replace(size=8.4, leading=1.2)


def rules_reference(view: View, records: Sequence[Record], room: Room) -> list[Piece]:
    width, half = room.width, (room.width - _GUTTER) / 2
    return [
        *title_pieces(msg("Rules reference"), view.campaign.name, width),
        *reminder(width),
        heading(msg("Damage"), width),
        *(
            line
            for told in damage_rules(options_of(view.campaign))
            for line in lines(told, width, BODY)
        ),
        heading(msg("Spending symbols"), width),
        beside(
            (0, stack(_spending(half, good=True))),
            (half + _GUTTER, stack(_spending(half, good=False))),
        ),
        heading(msg("Chance of success"), width),
        *_chances(width),
        heading(msg("Critical injuries"), width),
        *_injuries(width),
    ]


def _spending(width: float, *, good: bool) -> list[Piece]:
    return table((), spending(good=good), (42, width - 42), _SMALL)


def _chances(width: float) -> list[Piece]:
    headings, rows = chances()
    pools = len(headings) - 1
    return table(headings, rows, (120, *[(width - 120) / pools] * pools), _SMALL)


def _injuries(width: float) -> list[Piece]:
    firsts = {entry_for(result).name: result for result in range(DEATH, 0, -1)}
    cells: list[Cell] = [
        series((f"{first}+", name), "  ")
        for name, first in sorted(firsts.items(), key=lambda pair: pair[1])
    ]
    length = -(-len(cells) // 4)
    rows = list(
        zip_longest(
            *(cells[start : start + length] for start in range(0, len(cells), length)),
            fillvalue=series(()),
        )
    )
    return table((), rows, [width / 4] * 4, _SMALL)
