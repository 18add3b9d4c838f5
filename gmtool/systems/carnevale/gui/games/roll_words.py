"""What the form of a roll offers to choose from, and what it reminds the referee of."""

from pydantic import JsonValue

from gmtool.core import markup
from gmtool.core.markup import Block
from gmtool.core.messages import msg, series
from gmtool.core.posts import paragraph
from gmtool.core.translation import tr
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.draft import Draft
from gmtool.systems.carnevale.rules.dice_abilities import reminders
from gmtool.systems.carnevale.rules.play.attacks import Attack
from gmtool.systems.carnevale.rules.play.attempts import Attempt
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction
from gmtool.systems.carnevale.rules.play.checks import Basic, Opposed
from gmtool.systems.carnevale.rules.play.magic import Cast
from gmtool.systems.carnevale.rules.profiles import Stat


def choices_of(board: Board, attempt: Attempt) -> dict[str, list[tuple[JsonValue, str]]]:
    stats: list[tuple[JsonValue, str]] = [(stat, str(stat.label)) for stat in Stat]

    def action_choices(*among: CharacterAction) -> list[tuple[JsonValue, str]]:
        return [(None, tr("No action")), *((action, str(action.label)) for action in among)]

    match attempt:
        case Attack():
            weapons = attempt.sides(board)[0].profile.armament
            return {
                "weapon": [
                    (place, str(wording.armed(weapon))) for place, weapon in enumerate(weapons, 1)
                ]
            }
        case Cast():
            spells = board.character(attempt.character).profile.spells
            return {
                "spell": [
                    (place, f"{spell.name}: {wording.spell_line(spell.cost, spell.difficulty)}")
                    for place, spell in enumerate(spells, 1)
                ]
            }
        case Opposed():
            return {
                "stat": stats,
                "against": stats,
                "deed": action_choices(
                    CharacterAction.DISENGAGE,
                    CharacterAction.GRAPPLE,
                    CharacterAction.DROWN,
                    CharacterAction.OTHER,
                ),
            }
        case Basic():
            return {
                "stat": stats,
                "deed": action_choices(CharacterAction.JUMP, CharacterAction.OTHER),
            }
    return {}


def reminder(board: Board, draft: Draft, attempt: Attempt) -> list[Block]:
    """Returns reminders of what must be judged on the table, and of rules that the dice ignore."""
    involved = [draft.actor] if draft.kind.has_an_actor else []
    involved += [] if isinstance(attempt, Cast) else [draft.subject]
    notes = [
        (who.name, series(ability.label for ability in reminders(who.profile)))
        for who in map(board.character, involved)
    ]

    check, text = None, ""
    if isinstance(attempt, Cast):
        text = attempt.spell_cast(board).text
    elif isinstance(attempt, Attack):
        weapon = attempt.weapon_used(board)
        notes.insert(0, (weapon.name, series([weapon.abilities])))
        if not attempt.is_in_contact(board):
            check = msg("Is it within {inches}″?", inches=weapon.range)

    said = (msg("**{name}**: {what}", name=name, what=what) for name, what in notes if what.items)
    words = series((check, *said), " · ")
    return [*markup.parse(text, glyph), *(paragraph(words) if words.items else ())]
