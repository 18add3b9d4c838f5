"""The rules on one page, as this campaign plays them, with the odds of a pool."""

from collections.abc import Sequence

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.dice import percent
from gmtool.core.messages import msg, series
from gmtool.core.records import Record
from gmtool.printing.flow import Piece, beside, stack
from gmtool.printing.furniture import BODY, heading, table
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import Style, lines, paragraphs
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.rules.options import options_of
from gmtool.systems.carnevale.rules.pools import Pool
from gmtool.systems.carnevale.rules.reference import sections
from gmtool.systems.carnevale.rules.rolls import BasicRoll

_GUTTER = 18
_TEXT = BODY._replace(size=10.2, leading=1.28)
_TARGETS = (3, 4, 5, 6, 7, 8)


def rules_reference(view: View, records: Sequence[Record], room: Room) -> list[Piece]:
    width = (room.width - _GUTTER) / 2
    columns: list[list[Piece]] = [[], []]
    for section in sections(options_of(view.campaign)):
        blocks = markup.parse(section.text, glyph)
        columns[section.column] += (
            heading(section.title, width),
            *paragraphs(blocks, width, _TEXT),
        )
    columns[1] += (heading(msg("Chance of an ace or more"), width), *_odds(width))

    title = lines(
        series(("Carnevale", msg("Rules reference")), " · "), room.width, Style(size=20, title=True)
    )
    return [*title, beside((0, stack(columns[0])), (width + _GUTTER, stack(columns[1])))]


def _odds(width: float) -> list[Piece]:
    def success(count: int, target: int) -> str:
        return percent(BasicRoll(Pool.of("", count, target)).forecast().chance("success"))

    rows = [
        [f"{count}d10", *(success(count, target) for target in _TARGETS)] for count in range(1, 9)
    ]
    widths = [width / (len(_TARGETS) + 1)] * (len(_TARGETS) + 1)
    return table(
        ["", *(f"{target}+" for target in _TARGETS)],
        rows,
        widths,
        _TEXT._replace(size=9.4, align=0.5),
    )
