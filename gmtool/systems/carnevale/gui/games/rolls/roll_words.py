"""What the form of a roll offers to choose from, and what it reminds the referee of."""

from pydantic import JsonValue

from gmtool.core import markup
from gmtool.core.markup import Block
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.posts import paragraph
from gmtool.core.translation import tr
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.draft import Draft
from gmtool.systems.carnevale.rules.abilities.known import reading_of
from gmtool.systems.carnevale.rules.abilities.texts import abilities_of
from gmtool.systems.carnevale.rules.abilities.uses import Effect, Effects
from gmtool.systems.carnevale.rules.abilities.vocabulary import JUDGED, Do, When
from gmtool.systems.carnevale.rules.play.attacks import Attack
from gmtool.systems.carnevale.rules.play.attempts import Attempt
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction
from gmtool.systems.carnevale.rules.play.checks import Basic, Opposed
from gmtool.systems.carnevale.rules.play.magic import Cast, spells_of
from gmtool.systems.carnevale.rules.play.spell_effects import Casting
from gmtool.systems.carnevale.rules.profiles import Ability, Stat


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
            spells = spells_of(board, board.character(attempt.character))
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
                "deed": action_choices(
                    CharacterAction.MOVE,
                    CharacterAction.JUMP,
                    CharacterAction.DIVE,
                    CharacterAction.OTHER,
                ),
            }
    return {}


def worth_a_toggle(attempt: Attempt, effects: Effects) -> list[Effect]:
    """The effects in force, and those that the referee has switched or has to judge."""
    return [
        effect
        for effect in effects
        if effect.rule.do not in (None, Do.AREA, Do.WATERPROOF)
        and (
            effect.is_on
            or effect.id in attempt.abilities
            or effect.rule.needs & JUDGED
            or effect.rule.when is When.LEAP
        )
    ]


def reminder(board: Board, draft: Draft, attempt: Attempt) -> list[Block]:
    """Returns reminders of what must be judged on the table, and of rules that gmtool lacks."""
    check: Argument | None = None
    text = ""
    if isinstance(attempt, Cast):
        text, casting = attempt.spell_cast(board).text, attempt.casting(board)
        if casting:
            text, check = "", _spell_in_words(casting)
    elif isinstance(attempt, Attack) and not attempt.is_in_contact(board):
        check = msg("Is it within {inches}″?", inches=attempt.weapon_used(board).range)

    fear = attempt.roll(board).fear
    is_a_drop = isinstance(attempt, Attack) and attempt.from_above
    played = attempt.effects(board).doing(None)
    said = [
        _named(fear.title, fear.explained()) if fear else None,
        msg("The charger falls too (Shift+F).") if is_a_drop else None,
        *(_named(effect.ability.label, effect.ability.text) for effect in played),
        *(
            _named(owner, series(ability.label for ability in abilities))
            for owner, abilities in _unknown(board, draft, attempt)
            if abilities
        ),
    ]
    words = series((check, *said), " · ")
    return [*markup.parse(text, glyph), *(paragraph(words) if words.items else ())]


def _spell_in_words(casting: Casting) -> Argument:
    x = msg("**X = {x}.**", x=casting.x) if casting.known.uses_x else None
    return series((x, casting.known.text), " ")


def texts_to_remember(board: Board, draft: Draft, attempt: Attempt) -> str:
    if isinstance(attempt, Cast) and attempt.casting(board):
        return attempt.spell_cast(board).text

    armed = abilities_of(attempt.weapon_used(board)) if isinstance(attempt, Attack) else []
    unknown = (ability for _, own in _unknown(board, draft, attempt) for ability in own)
    return wording.ability_texts(dict.fromkeys((*armed, *unknown)))


def _unknown(board: Board, draft: Draft, attempt: Attempt) -> list[tuple[str, list[Ability]]]:
    """The weapon and the characters of a roll, each with its abilities that gmtool lacks."""
    involved = [draft.actor] if draft.kind.has_an_actor else []
    involved += [] if isinstance(attempt, Cast) else [draft.subject]
    owners = [(who.name, list(who.profile.abilities)) for who in map(board.character, involved)]
    if isinstance(attempt, Attack):
        weapon = attempt.weapon_used(board)
        owners.insert(0, (weapon.name, abilities_of(weapon)))
    return [
        (name, [ability for ability in abilities if reading_of(ability) is None])
        for name, abilities in owners
    ]


def _named(name: Argument, what: Argument) -> Message:
    return msg("**{name}**: {what}", name=name, what=what)
