"""Reads the spells that a stat block gives as abilities, such as `Spells: Fireball`.

Their figures are final. What the prose says beyond the patterns here is left to the GM.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.magic.known_spells import known_spells
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.spells import (
    SPELL_CHECK,
    SPELL_TITLE,
    Does,
    Favourite,
    Spell,
)
from gmtool.systems.narrative.rules.profiles.weapons import Quality, Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do, When
from gmtool.systems.narrative.rules.terms import terms

_RANGE = re.compile(r"(short|medium|long|extreme) range")
_DAMAGE = re.compile(r"(\d{1,3}) damage,? ?\+ ?1")
_CRITICAL = re.compile(r"critical rating (?:of )?([1-9])\b")
_DEFENCE = re.compile(r"gains \+(\d) defen")
_THRESHOLDS = re.compile(r"thresholds by (\d)")
_GROWTH = re.compile(r"for every (?::success:)+([^.;]*)")
_SPELLS = (
    ("heal", re.compile(r"heals? 1 wound per")),
    ("barrier", re.compile(r"reduces? the damage of all hits")),
    ("augment", re.compile(r"increases? the ability")),
    ("curse", re.compile(r"(decr?eases?|reduces?) the ability")),
    ("dispel", re.compile(r"spell effects on the target end")),
)
_ADDITIONS = {
    "targets": re.compile(r"\btwo (targets|allies)"),
    "push": re.compile(r"move the target"),
    "enervate": re.compile(r"additional strain"),
    "misfortune": re.compile(r"change one :setback:"),
    "doom": re.compile(r"change any die"),
    "reflection": re.compile(r"the attacker suffers a hit"),
}


@lru_cache(maxsize=512)
def spell_in(title: str, text: str, language: str) -> Favourite | None:
    """The spell that an ability describes, if it names its check. `language` is a cache key."""
    named, check = SPELL_TITLE.fullmatch(title), SPELL_CHECK.search(text)
    if named is None or check is None:
        return None

    name, skill, plain = named[1], check[2].lower(), text.lower()
    reach = Range(found[1]) if (found := _RANGE.search(plain)) else None
    damage = _DAMAGE.search(plain)
    key = "attack" if damage else next((key for key, sign in _SPELLS if sign.search(plain)), "")
    known = known_spells().get(key)

    additions = tuple(
        addition.but(cost=0, skill="")
        for addition in (known.additions if known else ())
        if addition.ref in _ADDITIONS and _ADDITIONS[addition.ref].search(plain)
    )
    lasts = "concentrate" in plain
    unknown = Does.STORY if not lasts else Does.HARM if "target" in plain else Does.AID
    spell = Spell(
        name=name,
        key=key,
        text=text,
        does=known.does if known else unknown,
        difficulty=Difficulty(check[1].lower()).pool.difficulty,
        range=reach or (known.range if known else None),
        skills=(skill,),
        concentration=lasts,
        grows_every=known.grows_every if known else 0,
        additions=additions,
        rules=(*((known.rules or ()) if known else ()), *_figures(plain)),
        weapon=_weapon(name, int(damage[1]), plain) if damage else None,
    )
    chosen = tuple(addition.ref for addition in additions)
    return Favourite(name=name, spell=name, skill=skill, additions=chosen, own=spell)


def counts_the_first_success(text: str) -> bool:
    """Whether its effect grows with all the successes, and not with those after the first."""
    growth = _GROWTH.search(text.lower())
    return growth is not None and "the first" not in growth[1]


def _weapon(name: str, damage: int, plain: str) -> Weapon:
    listed = plain.partition(" with ")[2].partition(".")[0]
    qualities = (
        Quality(id=key, rating=int(found[1]) if found[1] else None)
        for key, term in terms("quality").items()
        if (found := re.search(rf"\b{term.en.lower()}\b(?: (\d\d?))?", listed))
    )
    critical = int(found[1]) if (found := _CRITICAL.search(plain)) else None
    return Weapon(name=name, damage=damage, critical=critical, qualities=tuple(qualities))


def _figures(plain: str) -> Iterator[Rule]:
    if found := _DEFENCE.search(plain):
        yield Rule(when=When.TARGETED, do=(Effect(what=Do.DEFENCE, amount=int(found[1])),))
    if found := _THRESHOLDS.search(plain):
        lowered = (
            Effect(what=Do.FIGURE, of=figure, amount=-int(found[1]))
            for figure in (Derived.WOUNDS, Derived.STRAIN)
        )
        yield Rule(when=When.ALWAYS, do=tuple(lowered))
