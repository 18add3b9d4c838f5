"""The abilities that touch the dice. Every other ability is a reminder."""

import re

from gmtool.core.names import slug
from gmtool.systems.carnevale.rules.profiles import Profile
from gmtool.systems.carnevale.rules.terms import Word, spellings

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
    """Known by their names in either language. One without a rating counts as 1."""
    known = spellings("Knack") | {"expert_offense": Knack.EXPERT_OFFENCE}
    found = {}
    for ability in profile.abilities:
        if key := known.get(slug(_RATING.sub("", ability.name))):
            rating = _RATING.search(ability.label)
            found[Knack(key)] = int(rating[1] or rating[2]) if rating else 1
    return found
