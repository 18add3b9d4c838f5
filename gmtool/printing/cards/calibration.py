"""Prints the page that measures how far a printer shifts backs from their fronts."""

from gmtool.core.messages import msg
from gmtool.core.translation import short_decimal, signed, tr
from gmtool.printing.cards.options import MOST_OFFSET, Backs, CardOptions
from gmtool.printing.colours import ACCENT, INK, MUTED
from gmtool.printing.document import Document, Printed
from gmtool.printing.flow import gap, stack
from gmtool.printing.paper import MM
from gmtool.printing.pen import Pen
from gmtool.printing.text import Style, lines

_MARGIN = 22 * MM
_ARM = 45 * MM
_RULER = 100
_FIGURE = Style(size=6.5, align=0.5, leading=1)


def print_calibration(options: CardOptions) -> Printed:
    """Prints a cross on the front, which shows through a millimetre grid on the back."""
    (width, height), is_short = options.paper.size, options.backs is Backs.SHORT_EDGE
    document = Document(tr("Duplex calibration"), lambda name: None)
    document.prefer_duplex(long_edge=not is_short)

    with document.page(width, height) as pen:
        document.bookmark(tr("Duplex calibration"))
        _instructions(pen, width - 2 * _MARGIN, is_short)
        with pen.at(width / 2, height / 2):
            pen.line((-_ARM, 0), (_ARM, 0), INK, 0.8)
            pen.line((0, -_ARM), (0, _ARM), INK, 0.8)
        _ruler(pen, (width - _RULER * MM) / 2, height - 2 * _MARGIN)

    with document.page(width, height) as pen, pen.at(width / 2, height / 2, -1 if is_short else 1):
        _grid(pen, options)
    return document.finish()


def _instructions(pen: Pen, width: float, is_short: bool) -> None:
    edge = msg("short edge") if is_short else msg("long edge")
    steps = (
        msg(
            "**1.** Print both pages on one sheet, at actual size, flipped on the {edge}.",
            edge=edge,
        ),
        msg("**2.** Hold the sheet up to a light, with the grid facing you."),
        msg(
            "**3.** Read where the cross meets the two scales, and give those numbers as the "
            "offset to the right and down."
        ),
        msg("**4.** Print it again to check: the cross should now run through the small square."),
    )
    title = lines(tr("Duplex calibration"), width, Style(size=20, title=True, colour=ACCENT))
    text = (line for step in steps for line in lines(step, width, Style(size=11, leading=1.6)))
    stack([*title, gap(8), *text]).draw(pen, _MARGIN, _MARGIN)


def _ruler(pen: Pen, x: float, y: float) -> None:
    pen.rule(x, y, _RULER * MM, INK, 0.4)
    for mark in range(_RULER + 1):
        length = 10 if mark % 10 == 0 else 7 if mark % 5 == 0 else 4
        pen.line((x + mark * MM, y), (x + mark * MM, y - length), INK, 0.3)
        if mark % 10 == 0:
            _label(pen, x + mark * MM, y - 15, str(mark))

    note = tr("This ruler is 100 mm long. If it is not, the printer is scaling the page.")
    stack(lines(note, _RULER * MM, Style(8, MUTED, align=0.5))).draw(pen, x, y + 5)


def _grid(pen: Pen, options: CardOptions) -> None:
    reach = MOST_OFFSET * MM
    for step in range(-MOST_OFFSET, MOST_OFFSET + 1):
        at, is_numbered = step * MM, step % 5 == 0
        colour, far = (INK, reach + 6 * MM) if is_numbered else (MUTED, reach + 3 * MM)
        pen.line((at, -far), (at, reach), colour, 0.4 if is_numbered else 0.15)
        pen.line((-reach, at), (far, at), colour, 0.4 if is_numbered else 0.15)
        if is_numbered:
            number = signed(step) if step else "0"
            _label(pen, at, -far - 5, number)
            _label(pen, far + 8, at, number)

    x, y = options.offset_x * MM, options.offset_y * MM
    pen.box(x - MM, y - MM, 2 * MM, 2 * MM, stroke=ACCENT, weight=0.8)
    _label(pen, 0, -reach - 13 * MM, tr("to the right, mm"), 9)
    _label(pen, reach + 22 * MM, 0, tr("down, mm"), 9)
    saved = tr(
        "Saved offset: {right} mm to the right, {down} mm down",
        right=short_decimal(options.offset_x),
        down=short_decimal(options.offset_y),
    )
    _label(pen, 0, reach + 12 * MM, saved, 9)


def _label(pen: Pen, x: float, y: float, text: str, size: float = _FIGURE.size) -> None:
    stack(lines(text, 300, _FIGURE._replace(size=size))).draw(pen, x - 150, y - size / 2)
