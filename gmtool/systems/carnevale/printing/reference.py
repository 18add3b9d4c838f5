"""The rules on one page."""

from collections.abc import Sequence

from gmtool.core.actions import View
from gmtool.core.messages import msg, series
from gmtool.core.records import Record
from gmtool.core.reference import Section, in_two_columns
from gmtool.printing.flow import Piece, beside, stack
from gmtool.printing.sheet_parts import BODY, TITLE, heading, table
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import lines, paragraphs
from gmtool.systems.carnevale.reference import reference

_GUTTER = 18
_TEXT = BODY._replace(size=10.2, leading=1.28)


def rules_reference(view: View, records: Sequence[Record], room: Room) -> list[Piece]:
    width = (room.width - _GUTTER) / 2
    left, right = (
        stack([piece for section in half for piece in _pieces(section, width)])
        for half in in_two_columns(reference(view.campaign).sections)
    )
    title = series(("Carnevale", msg("Rules reference")), " · ")
    return [
        *lines(title, room.width, TITLE),
        beside((0, left), (width + _GUTTER, right)),
    ]


def _pieces(section: Section, width: float) -> list[Piece]:
    pieces = [heading(section.title, width), *paragraphs(section.lines, width, _TEXT)]
    if section.table:
        headings, rows = section.table
        widths = [width / len(headings)] * len(headings)
        pieces += table(headings, rows, widths, _TEXT._replace(size=9.4, align=0.5))
    return pieces
