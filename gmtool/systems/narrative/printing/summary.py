"""The whole party on one page, for the GM."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.markup import Span
from gmtool.core.messages import Argument, msg, series
from gmtool.core.names import slug
from gmtool.printing.flow import Piece, gap
from gmtool.printing.sheet_parts import BODY, TITLE, Cell, heading, table
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import lines, natural_width
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.obligation import Call
from gmtool.systems.narrative.rules.characters.sheets import Sheet, sheet_of
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.wording import plain_pool

_MOST_COLUMNS = 8
_LABELS = 118
_SMALL = BODY._replace(size=8.6, leading=1.2)


def party_summary(view: View, characters: Sequence[Character], room: Room) -> list[Piece]:
    sheets = [sheet_of(character, options_of(view.campaign)) for character in characters]
    pieces = [*lines(view.campaign.name, room.width, TITLE), gap(4)]
    for first in range(0, len(sheets), _MOST_COLUMNS):
        pieces += _side_by_side(sheets[first : first + _MOST_COLUMNS], room)
    return pieces


def _side_by_side(party: Sequence[Sheet], room: Room) -> list[Piece]:
    def line(label: Argument, value: Callable[[Sheet], Cell]) -> list[Cell]:
        return [label, *map(value, party)]

    widths = [_LABELS, *[(room.width - _LABELS) / len(party)] * len(party)]
    names = line(
        "",
        lambda sheet: [Span(sheet.name, bold=True), Span(f"\n{wording.role(sheet)}", muted=True)],
    )
    figures = [
        names,
        line(msg("Player"), lambda sheet: sheet.player),
        *(line(key.label, partial(_score, key)) for key in Characteristic),
        line(msg("Wounds"), lambda sheet: f"{sheet.wounds} / {sheet.wound_threshold}"),
        line(
            msg("Strain"),
            lambda sheet: f"{sheet.strain} / {wording.figure(sheet.strain_threshold)}",
        ),
        line(msg("Soak"), wording.soak),
        line(msg("Defence, melee · ranged"), wording.defence),
        line(msg("XP available"), lambda sheet: sheet.xp.available),
    ]
    others = [
        line(msg("Weapons"), _weapons),
        line(msg("Talents"), lambda sheet: series(talent.label for talent in sheet.talents)),
        line(msg("Critical injuries"), lambda sheet: series(hurt.label for hurt in sheet.injuries)),
        *(line(call.label, partial(_burdens, call)) for call in Call),
        line(msg("Motivation"), lambda sheet: markup.parse_inline(sheet.motivation, glyph)),
    ]
    if room.tight:
        del others[1]

    def filled(rows: list[list[Cell]]) -> list[list[Cell]]:
        return [row for row in rows if any(map(natural_width, row[1:], repeat(_SMALL)))]

    return [
        *table((), filled([*figures, *others]), widths, _SMALL),
        heading(msg("Skills"), room.width),
        *table(line("", lambda sheet: sheet.name), _skills(party), widths, _SMALL),
        gap(12),
    ]


def _score(key: Characteristic, sheet: Sheet) -> Cell:
    return sheet.score(key)


def _burdens(call: Call, sheet: Sheet) -> Cell:
    return series(f"{burden.name} {burden.size}" for burden in call.burdens(sheet))


def _weapons(sheet: Sheet) -> Cell:
    return series(
        f"{weapon.name} {wording.figure(sheet.damage(weapon))}" for weapon in sheet.weapons
    )


def _skills(party: Sequence[Sheet]) -> list[list[Cell]]:
    """Rows for the skills that anyone has ranks in, and those that everyone often rolls."""
    skills = {key: Skill(id=key) for key in ("cool", "discipline", "perception", "vigilance")}
    skills |= {skill.id: skill for member in party for skill in wording.trained_skills(member)}
    return [
        [skill.label, *(plain_pool(member, skill.id) for member in party)]
        for skill in sorted(skills.values(), key=lambda skill: slug(str(skill.label)))
    ]
