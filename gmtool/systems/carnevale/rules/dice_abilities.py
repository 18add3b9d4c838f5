"""The abilities that touch the dice. Every other ability is a reminder."""

import re

from gmtool.core.names import slug
from gmtool.systems.carnevale.rules.profiles import Ability, Profile
from gmtool.systems.carnevale.rules.terms import Word, spellings, terms

_RATING = re.compile(r"\(\s*\+?(\d{1,2})\s*\)|\b(\d{1,2})\s*$")


class DiceAbility(Word):
    EXPERT_OFFENCE = "expert_offence"
    EXPERT_MARKSMAN = "expert_marksman"
    EXPERT_PROTECTION = "expert_protection"
    PARRY = "parry"
    FIRST_STRIKE = "first_strike"
    BRAWLER = "brawler"
    UNIVERSAL_SHIELDING = "universal_shielding"


def dice_abilities_of(profile: Profile) -> dict[DiceAbility, int]:
    """With their ratings. One that has none counts as 1."""
    found = {}
    for ability in profile.abilities:
        if dice_ability := _dice_ability(ability):
            rating = _RATING.search(ability.label)
            found[dice_ability] = int(rating[1] or rating[2]) if rating else 1
    return found


def reminders(profile: Profile) -> list[Ability]:
    return [ability for ability in profile.abilities if _dice_ability(ability) is None]


def text_of(ability: Ability) -> str:
    """Its own, or else what gmtool does for it."""
    dice_ability = _dice_ability(ability)
    text = ability.text or (str(terms("dice_ability_text")[dice_ability]) if dice_ability else "")
    return re.sub(r"\(X\)|\bX\b", ability.rating, text) if ability.rating.isdecimal() else text


def _dice_ability(ability: Ability) -> DiceAbility | None:
    """Known by its name, in either language."""
    key = spellings("DiceAbility").get(
        slug(_RATING.sub("", ability.name)).replace("offense", "offence")
    )
    return DiceAbility(key) if key else None
