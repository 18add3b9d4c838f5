"""A player's own character sheet, without what the GM keeps secret about it."""

from collections.abc import Iterator

from gmtool.companion.parts import (
    Card,
    Part,
    Row,
    Text,
    Tiles,
    Tone,
    prose,
    say,
)
from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Argument, msg, series
from gmtool.core.models import without_gm_notes
from gmtool.core.translation import language
from gmtool.notes.separation import open_text
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.sheets import Sheet, in_play
from gmtool.systems.narrative.rules.combat.ranges import band_name
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.ongoing import known_to_the_players
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.vehicles.parts import Mount
from gmtool.systems.narrative.text import entries, stories, wording
from gmtool.systems.narrative.text.attachments import attachment_blocks
from gmtool.systems.narrative.text.powers import power_blocks
from gmtool.systems.narrative.text.spells import spell_blocks
from gmtool.systems.narrative.text.talents import talent_blocks


def own_sheet(view: View, character: Character) -> Sheet:
    sheet = in_play(view, _without_secrets(character))
    assert isinstance(sheet, Sheet)
    return sheet


@cached_by_identity(lambda character: (character,), size=64)
def _without_secrets(character: Character) -> Character:
    known = character.but(ongoing=known_to_the_players(character.ongoing))
    return without_gm_notes(known, open_text)


@cached_by_identity(lambda view, sheet: (sheet, language()), size=64)
def sheet_cards(view: View, sheet: Sheet) -> list[Card]:
    rule_set = view.campaign.rule_set
    scores = [(sheet.score(which), which.label) for which in Characteristic]
    weapons = [part for weapon in sheet.weapons for part in _weapon(sheet, weapon, rule_set)]
    return [
        Card(
            "",
            [
                say(series((wording.role(sheet), sheet.player), " · "), tone=Tone.MUTED),
                Tiles(scores),
                Tiles(list(_figures(view, sheet))),
            ],
        ),
        *prose(msg("Critical injuries"), wording.injury_blocks(sheet, rule_set)),
        Card(msg("Skills"), [row for _, row in skill_rows(view, sheet)], is_open=False),
        *([Card(msg("Weapons"), weapons, is_open=True)] if weapons else []),
        *prose(msg("Talents"), talent_blocks(sheet, sheet.talents, rule_set)),
        *prose(msg("Abilities"), talent_blocks(sheet, sheet.abilities, rule_set)),
        *prose(msg("Spells"), spell_blocks(sheet)),
        *prose(msg("Powers"), power_blocks(sheet)),
        *prose(msg("Gear"), entries.item_blocks(sheet, rule_set)),
        *prose(msg("Story"), stories.story_blocks(sheet), is_open=False),
        *prose(msg("Description"), markup.parse(sheet.description, glyph), is_open=False),
    ]


@cached_by_identity(lambda view, sheet: (sheet, language()), size=64)
def skill_rows(view: View, sheet: Sheet) -> list[tuple[Skill, Row]]:
    """Each skill with its dice, the trained ones first."""

    def row(skill: Skill) -> Row:
        is_trained = sheet.is_trained(skill.id)
        return Row(
            series((skill.label, sheet.rank(skill.id, 1) or None), " "),
            wording.skill_aside(sheet, skill),
            wording.plain_pool(sheet, skill.id),
            tone=Tone.PLAIN if is_trained else Tone.MUTED,
        )

    skills = sheet.sheet_skills(sheet.options.listed_skills(view.campaign.rule_set))
    ordered = sorted(skills, key=lambda skill: not sheet.is_trained(skill.id))
    return [(skill, row(skill)) for skill in ordered]


def weapon_row(profile: Profile, weapon: Weapon, rule_set: str, left: int | None = None) -> Row:
    name = entries.counted_weapon(profile, weapon, left)
    if weapon.name_only:
        return Row(name)
    return Row(name, weapon_line(profile, weapon, rule_set), wording.weapon_pool(profile, weapon))


def weapon_line(profile: Profile, weapon: Weapon, rule_set: str) -> Argument:
    is_planetary = isinstance(weapon, Mount) and not weapon.is_personal
    reach = band_name(weapon.range, rule_set, is_planetary=is_planetary)
    figures = wording.weapon_figures(profile, weapon, reach)
    return series((figures, wording.qualities(weapon), wording.stowed(weapon)), " · ")


def _weapon(sheet: Sheet, weapon: Weapon, rule_set: str) -> list[Part | None]:
    more = [
        *attachment_blocks(weapon.attachments, rule_set),
        *markup.parse(weapon.notes, glyph),
        *entries.weapon_rules(sheet, weapon, rule_set),
    ]
    return [weapon_row(sheet, weapon, rule_set), Text(more, Tone.MUTED) if more else None]


def _figures(view: View, sheet: Sheet) -> Iterator[tuple[Argument, Argument]]:
    yield wording.soak(sheet), msg("Soak")
    yield wording.defence(sheet), msg("Defence: melee · ranged")
    yield f"{sheet.encumbrance} / {sheet.encumbrance_threshold}", msg("Encumbrance")
    if sheet.force_rating:
        yield sheet.force_rating, Derived.FORCE.label
    yield sheet.credits, money_title(view.campaign)
    yield sheet.xp.available, msg("XP, of {earned} earned", earned=sheet.xp.earned)
