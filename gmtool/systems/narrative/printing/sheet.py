"""The sheet of a character or an adversary: which sections it has, and in what order."""

from collections.abc import Callable, Sequence

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.markup import Block
from gmtool.core.messages import Argument, msg, series, spans
from gmtool.printing.flow import Piece, beside, gap, height_of, stack
from gmtool.printing.sheet_parts import BODY, heading, writing_lines
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import lines, paragraphs
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.printing import figures, tables
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import MELEE_DIFFICULTY
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.library.catalogue import as_read
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.range_bands import BANDS, Range
from gmtool.systems.narrative.text import entries, stories, wording
from gmtool.systems.narrative.text.powers import power_blocks
from gmtool.systems.narrative.text.spells import spell_blocks
from gmtool.systems.narrative.text.talents import printed_blocks
from gmtool.systems.narrative.text.vehicles import owned_blocks

REMINDER = "reminder"

Column = Callable[[float], list[Piece]]


def profile_sheet(view: View, stored: Profile, room: Room) -> list[Piece]:
    profile, rule_set = as_read(view, stored), view.campaign.rule_set
    sheet = profile if isinstance(profile, Sheet) else None
    is_character = sheet is not None
    portrait = view.asset(sheet.portrait) if sheet else None
    width = room.width

    if room.tight and not is_character:
        skills = [] if profile.is_minion else wording.trained_skills(profile)
    else:
        skills = profile.sheet_skills(options_of(view.campaign).listed_skills(rule_set))

    def powers(width: float) -> list[Piece]:
        return [
            *_section(msg("Talents"), printed_blocks(profile, profile.talents, rule_set), width),
            *_section(
                msg("Abilities"), printed_blocks(profile, profile.abilities, rule_set), width
            ),
            *_section(msg("Spells"), spell_blocks(profile), width),
            *_section(msg("Powers"), power_blocks(sheet) if sheet else [], width),
        ]

    def belongings(width: float) -> list[Piece]:
        blanks = 0 if room.tight or profile.is_minion else max(1, 3 - len(profile.injuries))
        injuries = [
            *paragraphs(wording.injury_blocks(profile, rule_set), width, BODY),
            *writing_lines(blanks, width),
        ]
        title = [heading(msg("Critical injuries"), width)] if injuries else []
        if sheet is None:
            motives = _section(msg("Motivations"), stories.motivation_blocks(profile), width)
            return [*_prose(msg("Gear"), profile.gear, width), *motives, *title, *injuries]

        purse = msg(
            "**{money}** {credits} · **Encumbrance** {load} of {threshold}",
            money=money_title(view.campaign),
            credits=sheet.credits,
            load=sheet.encumbrance,
            threshold=sheet.encumbrance_threshold,
        )
        gear = [*entries.item_blocks(sheet, rule_set, paper=True), Block(tuple(spans(purse)))]
        story = _section(msg("Story"), stories.story_blocks(sheet), width)
        vehicles = _section(msg("Vehicles"), owned_blocks(view, sheet.id), width)
        return [*_section(msg("Gear"), gear, width), *vehicles, *story, *title, *injuries]

    pieces = [
        figures.header(
            profile, "" if view.campaign.is_library else view.campaign.name, width, portrait
        )._replace(keep_with_next=True),
        gap(9),
        figures.characteristics(profile, width)._replace(keep_with_next=True),
        gap(7),
        figures.defences(profile, width),
        *tables.group(profile, width),
        *tables.skills(profile, skills, width),
        *tables.weapons(profile, rule_set, width),
        *two_columns(powers, belongings, room),
        *_prose(msg("Description"), profile.description, width),
        # A character's sheet is handed to its player, and so leaves out the GM's notes.
        *([] if is_character else _prose(msg("GM’s notes"), profile.notes, width)),
    ]
    if not (is_character and REMINDER in room.extras):
        return pieces

    # The reminder is never the only thing on a page.
    *above, last, end = pieces
    kept = (piece._replace(keep_with_next=True) for piece in (last, end))
    return [*above, *kept, *reminder(width)]


def _section(title: Argument, blocks: Sequence[Block], width: float) -> list[Piece]:
    return [heading(title, width), *paragraphs(blocks, width, BODY)] if blocks else []


def _prose(title: Argument, text: str, width: float) -> list[Piece]:
    return _section(title, markup.parse(text, glyph), width)


def two_columns(left: Column, right: Column, room: Room) -> list[Piece]:
    """Lays two sections side by side, unless stacking is shorter or the columns are tall."""
    half = (room.width - tables.GUTTER) / 2
    columns = beside((0, stack(left(half))), (half + tables.GUTTER, stack(right(half))))
    single = [*left(room.width), *right(room.width)]
    return [columns] if columns.height < min(height_of(single), room.height / 3) else single


def reminder(width: float) -> list[Piece]:
    mark = wording.mark
    symbols = msg(
        "{success} success cancels {failure} failure · "
        "{advantage} advantage cancels {threat} threat · {triumph} Triumph · {despair} Despair",
        success=mark("success"),
        failure=mark("failure"),
        advantage=mark("advantage"),
        threat=mark("threat"),
        triumph=mark("triumph"),
        despair=mark("despair"),
    )
    shooting: list[tuple[Argument, int]] = [
        (band.label, band.band) for band in BANDS if band is not Range.ENGAGED
    ]
    difficulties = (
        series((name, wording.dice(Pool(difficulty=dice))), " ")
        for name, dice in [*shooting, (msg("Melee attack"), MELEE_DIFFICULTY)]
    )
    turn = msg(
        "You have one action and one manoeuvre. A second manoeuvre takes the action, or 2 strain."
    )
    text = (
        line
        for part in (turn, symbols, series(difficulties, " · "))
        for line in lines(part, width, BODY)
    )
    return [stack([heading(msg("On your turn"), width), *text])]
