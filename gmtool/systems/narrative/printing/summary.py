"""The whole party on one page, for the GM."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.markup import Span
from gmtool.core.messages import Argument, msg, series
from gmtool.core.names import slug
from gmtool.printing.flow import Piece, gap, stack, under_a_head
from gmtool.printing.notes import title_pieces
from gmtool.printing.sheet_parts import BODY, Cell, heading, table
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import natural_width
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.obligation import Call
from gmtool.systems.narrative.rules.characters.sheets import Sheet, sheet_of
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.powers import worded_powers
from gmtool.systems.narrative.text.wording import plain_pool

_MOST_COLUMNS = 8
_LABELS = 118
_SMALL = BODY._replace(size=8.6, leading=1.2)


def party_summary(view: View, characters: Sequence[Character], room: Room) -> list[Piece]:
    sheets = [sheet_of(character, options_of(view.campaign)) for character in characters]
    pieces = title_pieces(view.campaign.name, msg("Party summary"), room.width)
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
        line(msg("Force rating"), lambda sheet: sheet.force_rating or ""),
        line(msg("Morality"), _morality),
    ]
    others = [
        line(msg("Weapons"), _weapons),
        line(msg("Talents"), lambda sheet: series(talent.label for talent in sheet.talents)),
        line(msg("Critical injuries"), lambda sheet: series(hurt.label for hurt in sheet.injuries)),
        *(line(call.label, partial(_burdens, call)) for call in Call),
        line(msg("Motivation"), _motivation),
    ]
    if room.tight:
        del others[1]

    def filled(rows: list[list[Cell]]) -> list[list[Cell]]:
        return [row for row in rows if any(map(natural_width, row[1:], repeat(_SMALL)))]

    return [
        _under_the_names(names, filled([*figures, *others]), widths),
        *_powers(party, room.width),
        heading(msg("Skills"), room.width),
        _under_the_names(
            line("", lambda sheet: [Span(sheet.name, muted=True)]), _skills(party), widths
        ),
        gap(6),
    ]


def _under_the_names(names: list[Cell], rows: list[list[Cell]], widths: Sequence[float]) -> Piece:
    head = stack(table((), [names], widths, _SMALL))
    return under_a_head(head, table((), rows, widths, _SMALL))


def _motivation(sheet: Sheet) -> Cell:
    """The few words of the four motivations, or without those the text."""
    brief = [f"{facet.label}: {words}" for facet, words in sheet.motivations.written.items()]
    return "\n".join(brief) or markup.parse_inline(sheet.motivation, glyph)


def _morality(sheet: Sheet) -> Cell:
    if sheet.morality is None:
        return ""
    conflict = series((msg("Conflict"), sheet.conflict), " ") if sheet.conflict else None
    return series((sheet.morality, conflict), " · ")


def _powers(party: Sequence[Sheet], width: float) -> list[Piece]:
    """A row for each power, with its upgrades."""
    rows: list[list[Cell]] = []
    for sheet in party:
        for place, power in enumerate(worded_powers(sheet)):
            upgrades = series(upgrade.label for upgrade in power.upgrades if not upgrade.is_basic)
            told = series((msg("**{name}**", name=power.name), upgrades), " ")
            rows.append(["" if place else sheet.name, told])

    widths = (_LABELS, width - _LABELS)
    return [heading(msg("Powers"), width), *table((), rows, widths, _SMALL)] if rows else []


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
