"""The tables of a sheet: skills, a minion's group, and weapons."""

from collections.abc import Sequence
from itertools import zip_longest

from gmtool.core import markup
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Message, msg, nmsg, series
from gmtool.printing.flow import Piece, beside, gap
from gmtool.printing.sheet_parts import BODY, Cell, heading, table
from gmtool.printing.text import natural_width, paragraphs
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import as_wielded
from gmtool.systems.narrative.rules.profiles import minions
from gmtool.systems.narrative.rules.profiles.profiles import Profile, unarmed
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.text import entries, wording
from gmtool.systems.narrative.text.attachments import attachment_blocks
from gmtool.systems.narrative.text.wording import plain_pool

GUTTER = 14

_RANK_WIDTH = 20
_GROUP_SIZES = range(2, minions.HIGHEST_GROUP_RANK + 2)


def skills(profile: Profile, listed: Sequence[Skill], width: float) -> list[Piece]:
    if not listed:
        return []

    rows: list[tuple[Cell, ...]] = [
        (
            wording.skill_name(profile, skill),
            profile.rank(skill.id) or "",
            plain_pool(profile, skill.id),
        )
        for skill in listed
    ]
    half = (width - GUTTER) / 2
    pools = min(half / 2, max(natural_width(row[2], BODY) for row in rows) + 10)
    widths = (half - _RANK_WIDTH - pools, _RANK_WIDTH, pools)

    title = msg("Skills of one alone") if profile.is_minion else msg("Skills")
    if isinstance(profile, Character) and profile.career_skills:
        title = msg("Skills (★ career)")
    return [heading(title, width), *in_two_columns(rows, widths)]


def in_two_columns(rows: Sequence[Sequence[Cell]], widths: Sequence[float]) -> list[Piece]:
    middle = (len(rows) + 1) // 2
    left, right = table((), rows[:middle], widths), table((), rows[middle:], widths)
    pairs = zip_longest(left, right, fillvalue=gap(0))
    return [beside((0, first), (sum(widths) + GUTTER, second)) for first, second in pairs]


def group(profile: Profile, width: float) -> list[Piece]:
    """What a minion rolls at each size of its group, and the wounds that fell the group."""
    if not profile.is_minion:
        return []

    rows: list[list[Cell]] = [
        [
            wording.skill_name(profile, skill),
            *(plain_pool(profile, skill.id, n) for n in _GROUP_SIZES),
        ]
        for skill in wording.trained_skills(profile)
    ]
    last_falls = (minions.all_fall_at(size, profile.wound_threshold) for size in _GROUP_SIZES)
    rows.append([msg("Wounds to fell them all"), *last_falls])

    headings: list[Cell] = [
        "",
        *(nmsg("{count} standing", "{count} standing", size) for size in _GROUP_SIZES),
    ]
    widths = [width * 0.3, *[width * 0.7 / len(_GROUP_SIZES)] * len(_GROUP_SIZES)]
    return [heading(msg("In a group"), width), *table(headings, rows, widths)]


def weapons(profile: Profile, rule_set: str, width: float) -> list[Piece]:
    headings = weapon_headings(msg("Pool of one") if profile.is_minion else msg("Pool"))
    rows = [_weapon_row(profile, weapon, rule_set) for weapon in _arms(profile)]
    fittings = [
        Block((Span(f"{weapon.name} ", bold=True), *block.spans))
        for weapon in profile.weapons
        for block in attachment_blocks(weapon.attachments, rule_set)
    ]
    return [
        heading(msg("Weapons"), width),
        *table(headings, rows, weapon_widths(width)),
        *((gap(4), *paragraphs(fittings, width, BODY)) if fittings else ()),
    ]


def _arms(profile: Profile) -> tuple[Weapon, ...]:
    """Its weapons, and bare hands if it has none, or has ranks in Brawl and no weapon for them."""
    is_a_brawler = profile.rank("brawl") and all(held.skill != "brawl" for held in profile.weapons)
    return (*profile.weapons, unarmed()) if is_a_brawler or not profile.weapons else profile.weapons


def weapon_headings(pool: Message) -> list[Cell]:
    return [msg("Weapon"), pool, msg("Damage"), msg("Critical"), msg("Range"), msg("Qualities")]


def weapon_widths(width: float) -> list[float]:
    return [width * share for share in (0.25, 0.135, 0.085, 0.135, 0.105, 0.29)]


def _weapon_row(profile: Profile, weapon: Weapon, rule_set: str) -> tuple[Cell, ...]:
    name = [Span(entries.counted_weapon(profile, weapon), bold=True)]
    if weapon.name_only:
        return (name, "", "", "", "", msg("No figures yet"))

    rules = entries.weapon_rules(profile, weapon, rule_set, paper=True)
    notes = [
        span
        for block in (*markup.parse(weapon.notes, glyph), *rules)
        for span in (Span("\n"), *block.spans)
    ]
    qualities = str(series((str(wording.qualities(weapon)), wording.stowed(weapon)), " · "))
    return (
        name,
        wording.weapon_pool(profile, weapon),
        wording.figure(profile.damage(weapon)),
        wording.critical(as_wielded(profile, weapon)),
        weapon.range.label,
        [Span(qualities), *notes] if qualities else notes[1:] or wording.NOTHING,
    )
