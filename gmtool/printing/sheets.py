"""Prints records as sheets: on one page if they can be made to fit, and never cut off."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reportlab.pdfgen.canvas import Canvas

from gmtool.core.actions import View
from gmtool.core.messages import Message, msg, series
from gmtool.core.records import Record
from gmtool.core.system import System
from gmtool.core.translation import language
from gmtool.printing import fonts
from gmtool.printing.flow import Piece, height_of, paginate, stack
from gmtool.printing.paper import MM, Paper
from gmtool.printing.pen import MUTED, Pen
from gmtool.printing.text import Style, lines

MARGIN = 14 * MM


@dataclass(frozen=True)
class Room:
    width: float
    height: float
    tight: bool
    """Asks the sheet to leave out what a reader can do without, such as lines to write on."""


Layout = Callable[[View, Any, Room], list[Piece]]

# In order of preference: a scale, and whether the layout is tight. The last keeps text over 6.5 pt.
_ATTEMPTS = (
    (1, False),
    (0.92, False),
    (1, True),
    (0.92, True),
    (0.85, True),
    (0.78, True),
    (0.72, True),
)
_SCALE_OF_LONG_SHEETS = 0.92


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    pages: int
    warnings: tuple[Message, ...]


def _layouts(system: System) -> Mapping[type[Record], Layout]:
    return dict(system.part("printing", "SHEETS"))


def sheet_kinds(system: System) -> list[type[Record]]:
    return list(_layouts(system))


def print_sheets(view: View, records: Sequence[Record], paper: Paper) -> Printed:
    """Each record starts a page."""
    buffer = io.BytesIO()
    regular: Any = fonts.registered(fonts.Face.REGULAR)  # The stubs mistype this argument.
    canvas = Canvas(buffer, paper.size, initialFontName=regular, lang=language())
    canvas.setTitle(records[0].name if len(records) == 1 else view.campaign.name)
    canvas.setCreator("gmtool")
    pen = Pen(canvas, view.system.glyph)

    for record in records:
        scale, room, pieces = _fitted(view, record, paper)
        pages = paginate(pieces, room.height)
        for number, page in enumerate(pages, start=1):
            canvas.translate(MARGIN, paper.size[1] - MARGIN)
            canvas.scale(scale, scale)
            stack(page).draw(pen, 0, 0)
            if len(pages) > 1:
                _folio(record.name, number, len(pages), room).draw(pen, 0, room.height + 6)
            canvas.showPage()

    count = canvas.getPageNumber() - 1
    canvas.save()
    missing = msg(
        "No font has these characters: {letters}", letters=series(sorted(pen.missing), " ")
    )
    return Printed(buffer.getvalue(), count, (missing,) if pen.missing else ())


def _fitted(view: View, record: Record, paper: Paper) -> tuple[float, Room, list[Piece]]:
    layout = _layouts(view.system)[type(record)]

    def attempt(scale: float, tight: bool) -> tuple[float, Room, list[Piece]]:
        width, height = ((side - 2 * MARGIN) / scale for side in paper.size)
        room = Room(width, height, tight)
        return scale, room, layout(view, record, room)

    for scale, room, pieces in (attempt(*choice) for choice in _ATTEMPTS):
        if height_of(pieces) <= room.height:
            return scale, room, pieces
    return attempt(_SCALE_OF_LONG_SHEETS, False)


def _folio(name: str, number: int, total: int, room: Room) -> Piece:
    text = msg("{name} · page {number} of {total}", name=name, number=number, total=total)
    return stack(lines(text, room.width, Style(size=8, colour=MUTED, align=1)))
