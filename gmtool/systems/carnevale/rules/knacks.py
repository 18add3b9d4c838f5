"""The abilities that touch the dice. Every other ability is a reminder."""

import re

from gmtool.core.names import slug
from gmtool.systems.carnevale.rules.profiles import Ability, Profile
from gmtool.systems.carnevale.rules.terms import Word, spellings, terms

_RATING = re.compile(r"\(\s*\+?(\d{1,2})\s*\)|\b(\d{1,2})\s*$")


class Knack(Word):
    EXPERT_OFFENCE = "expert_offence"
    EXPERT_MARKSMAN = "expert_marksman"
    EXPERT_PROTECTION = "expert_protection"
    PARRY = "parry"
    FIRST_STRIKE = "first_strike"
    BRAWLER = "brawler"
    UNIVERSAL_SHIELDING = "universal_shielding"


def knacks_of(profile: Profile) -> dict[Knack, int]:
    """With their ratings. One that has none counts as 1."""
    found = {}
    for ability in profile.abilities:
        if knack := _knack(ability):
            rating = _RATING.search(ability.label)
            found[knack] = int(rating[1] or rating[2]) if rating else 1
    return found


def reminders(profile: Profile) -> list[Ability]:
    return [one for one in profile.abilities if _knack(one) is None]


def text_of(ability: Ability) -> str:
    """Its own, or else what gmtool does for it."""
    knack = _knack(ability)
    text = ability.text or (str(terms("knack_text")[knack]) if knack else "")
    return re.sub(r"\(X\)|\bX\b", ability.rating, text) if ability.rating.isdecimal() else text


def _knack(ability: Ability) -> Knack | None:
    """Known by its name, in either language."""
    key = spellings("Knack").get(slug(_RATING.sub("", ability.name)).replace("offense", "offence"))
    return Knack(key) if key else None
