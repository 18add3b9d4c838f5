"""The abilities that change a roll automatically. Any other is only shown as a reminder."""

import re

from gmtool.core.names import slug
from gmtool.systems.carnevale.rules.profiles import Ability, Profile
from gmtool.systems.carnevale.rules.terms import Word, spellings, terms

_RATING = re.compile(r"\(\s*\+?(\d{1,2})\s*\)|\b(\d{1,2})\s*$")


class DiceAbility(Word):
    """An ability that gmtool applies to rolls."""

    EXPERT_OFFENCE = "expert_offence"
    EXPERT_MARKSMAN = "expert_marksman"
    EXPERT_PROTECTION = "expert_protection"
    PARRY = "parry"
    FIRST_STRIKE = "first_strike"
    BRAWLER = "brawler"
    UNIVERSAL_SHIELDING = "universal_shielding"


def dice_abilities_of(profile: Profile) -> dict[DiceAbility, int]:
    """A profile's dice abilities, with their ratings. One with no rating counts as 1."""
    found = {}
    for ability in profile.abilities:
        if dice_ability := _dice_ability(ability):
            rating = _RATING.search(ability.label)
            found[dice_ability] = int(rating[1] or rating[2]) if rating else 1
    return found


def reminders(profile: Profile) -> list[Ability]:
    return [ability for ability in profile.abilities if _dice_ability(ability) is None]


def text_of(ability: Ability) -> str:
    """An ability's own text, or else the built-in one, with X replaced by its rating."""
    dice_ability = _dice_ability(ability)
    text = ability.text or (str(terms("dice_ability_text")[dice_ability]) if dice_ability else "")
    return re.sub(r"\(X\)|\bX\b", ability.rating, text) if ability.rating.isdecimal() else text


def _dice_ability(ability: Ability) -> DiceAbility | None:
    """Recognises a dice ability by its English or Spanish name."""
    key = spellings("DiceAbility").get(
        slug(_RATING.sub("", ability.name)).replace("offense", "offence")
    )
    return DiceAbility(key) if key else None
