"""The pages that follow a character's sheet on request: its talents and its XP ledger."""

from collections.abc import Collection
from itertools import zip_longest

from gmtool.core.actions import View
from gmtool.core.markup import Span
from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import signed
from gmtool.printing.colours import ACCENT, INK, MUTED, RULE, STRIPE
from gmtool.printing.flow import Piece, beside, gap, stack
from gmtool.printing.pen import Pen
from gmtool.printing.sheet_parts import BODY, Cell, heading, table
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import Style, lines
from gmtool.systems.narrative.rules.advancement import costs, talent_trees
from gmtool.systems.narrative.rules.characters import careers
from gmtool.systems.narrative.rules.characters.careers import Specialization, Spot
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.sheets import Sheet, sheet_of
from gmtool.systems.narrative.rules.characters.statement import statement
from gmtool.systems.narrative.rules.options import is_star_wars, options_of

_LINK = 11
_PADDING = 5
_NAME = Style(size=8.6, leading=1.15)
_COST = Style(size=7.5, colour=MUTED, align=1)


def ledger(view: View, character: Character, room: Room) -> list[Piece]:
    sheet = sheet_of(character, options_of(view.campaign))
    rows: list[list[Cell]] = [
        [
            movement.day.isoformat() if movement.day else "",
            movement.label,
            signed(movement.change),
            movement.balance,
        ]
        for movement in statement(sheet)
    ]
    headings = (msg("Date"), "", msg("XP"), msg("XP available"))
    widths = [room.width * share for share in (0.14, 0.6, 0.1, 0.16)]
    return [_heading(sheet, msg("XP ledger"), room), *table(headings, rows, widths)]


def trees(view: View, character: Character, room: Room) -> list[Piece]:
    """Draws a character's talent trees or, in Genesys, its talent pyramid."""
    sheet = sheet_of(character, options_of(view.campaign))
    if not (sheet.specializations or is_star_wars(view.campaign.rule_set)):
        return _pyramid(sheet, room)

    pieces: list[Piece] = []
    for tree in (tree for tree in sheet.specializations if tree.cells):
        held = {*talent_trees.bought_in(sheet, tree), *talent_trees.passed_through(sheet, tree)}
        pieces += (_heading(sheet, tree.name, room), gap(3)._replace(keep_with_next=True))
        pieces += (stack(_tree(sheet, tree, held, room.width)), gap(8))
    return pieces


def _heading(sheet: Sheet, title: Argument, room: Room) -> Piece:
    return heading(series((sheet.name, title), " · "), room.width)._replace(bookmark=str(title))


def _tree(sheet: Sheet, tree: Specialization, held: Collection[Spot], width: float) -> list[Piece]:
    columns = max(careers.COLUMNS, 1 + max(cell.column for cell in tree.cells))
    each, links = (width + _LINK) / columns - _LINK, set(tree.links())

    def level(row: int) -> Piece:
        cells = [cell for cell in tree.cells if cell.row == row]
        boxes = [
            _box(cell.name, costs.cell(sheet.options, cell), cell.spot in held, each)
            for cell in cells
        ]
        height = max((box.height for box in boxes), default=0)

        def draw(pen: Pen, x: float, y: float) -> None:
            for cell, box in zip(cells, boxes, strict=True):
                left = x + cell.column * (each + _LINK)
                _frame(pen, left, y, each, height, cell.spot in held)
                box.draw(pen, left, y)
                if (cell.spot, (row, cell.column + 1)) in links:
                    pen.rule(left + each, y + height / 2, _LINK, MUTED, 2)
                if (cell.spot, (row + 1, cell.column)) in links:
                    middle = left + each / 2
                    pen.line((middle, y + height), (middle, y + height + _LINK), MUTED, 2)

        return Piece(height + _LINK, draw)

    return [level(row) for row in range(1 + max(cell.row for cell in tree.cells))]


def _pyramid(sheet: Sheet, room: Room) -> list[Piece]:
    """A column for each tier, with an empty box where another talent may go."""
    tiers = talent_trees.pyramid(sheet)
    if not any(tiers.values()):
        return []

    each = (room.width + _PADDING) / len(tiers) - _PADDING
    columns = [
        [
            stack(lines(msg("Tier {tier}", tier=tier), each, BODY._replace(colour=MUTED))),
            *(_box(str(line.label), line.xp, True, each, framed=True) for line in bought),
            *[_box("", None, False, each, framed=True)] * talent_trees.room_in(tiers, tier),
        ]
        for tier, bought in tiers.items()
    ]

    pieces = [_heading(sheet, msg("Talents"), room)]
    for level in zip_longest(*columns, fillvalue=gap(0)):
        placed = ((index * (each + _PADDING), piece) for index, piece in enumerate(level))
        pieces += (beside(*placed), gap(_PADDING))
    return pieces


def _box(
    name: str, cost: int | None, is_held: bool, width: float, *, framed: bool = False
) -> Piece:
    inner = width - 2 * _PADDING
    words = stack(lines([Span(name, bold=is_held)], inner - 12, _NAME))
    price = stack(lines("" if cost is None else msg("{xp} XP", xp=cost), inner, _COST))
    height = max(words.height, 2 * _NAME.size * _NAME.leading) + _COST.size + 2 * _PADDING

    def draw(pen: Pen, x: float, y: float) -> None:
        if framed:
            _frame(pen, x, y, width, height, is_held)
        pen.box(
            x + _PADDING, y + _PADDING + 1.5, 7, 7, fill=ACCENT if is_held else None, stroke=INK
        )
        words.draw(pen, x + _PADDING + 12, y + _PADDING)
        price.draw(pen, x + _PADDING, y + height - _PADDING - _COST.size)

    return Piece(height, draw)


def _frame(pen: Pen, x: float, y: float, width: float, height: float, is_held: bool) -> None:
    if is_held:
        pen.shade(x, y, width, height, STRIPE, radius=4)
    pen.box(x, y, width, height, stroke=ACCENT if is_held else RULE, radius=4)
