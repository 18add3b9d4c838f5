"""Spells as they are stored: in a library, as a caster's favourites, and while they last."""

import re
from enum import StrEnum
from operator import not_
from typing import Annotated

from pydantic import Field

from gmtool.core.messages import Term
from gmtool.core.models import Model, Name, Prose
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_CRITICAL, Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Count, Rules
from gmtool.systems.narrative.rules.terms import terms

HARDEST_SPELL = 5
MOST_ADDITIONS = 40

SPELL_TITLE = re.compile(r"(?:spells?|hechizos?)\s*:\s*(\S.*)", re.IGNORECASE)
"""The name of an ability that is one of a stat block's spells."""

SPELL_CHECK = re.compile(
    rf"({'|'.join(Difficulty)})\W*(?::difficulty:\W*)*(arcana|divine|primal|runes|verse)",
    re.IGNORECASE,
)
"""The difficulty and the skill in such an ability's text, without which it cannot be cast."""

Keys = Annotated[tuple[Name, ...], Field(max_length=MOST_ADDITIONS)]


class Does(StrEnum):
    """What a spell does when it works."""

    ATTACK = "attack"
    AID = "aid"
    """It gives its rules to allies while it lasts, and `HARM` gives them to foes."""
    HARM = "harm"
    HEAL = "heal"
    DISPEL = "dispel"
    CONJURE = "conjure"
    STORY = "story"

    @property
    def label(self) -> Term:
        return terms("spell_does")[self]


class Trait(StrEnum):
    """What an addition changes about the casting itself, which no special rule can say."""

    RANGE = "range"
    TARGETS = "targets"
    SINGLE = "single"
    """It cannot go with `TARGETS`."""
    OUTWARD = "outward"
    """A spell for its caster alone reaches short range."""
    ENGAGED = "engaged"
    EMPOWERED = "empowered"
    PUSH = "push"
    POISON = "poison"
    RIVAL = "rival"
    GRAND = "grand"
    OBEYS = "obeys"
    RESTORES = "restores"
    CURES = "cures"
    REVIVES = "revives"
    RESURRECTS = "resurrects"


class Addition(Model):
    """An effect that a caster may add to a spell, for more difficulty."""

    name: Name
    key: str = Field(default="", exclude_if=not_)
    also: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """Other names that it answers to."""
    cost: Annotated[int, Field(ge=0, le=HARDEST_SPELL)] = 1
    text: Prose = ""
    skill: str = Field(default="", exclude_if=not_)
    """The only skill that can add it."""
    repeats: bool = Field(default=False, exclude_if=not_)

    trait: Trait | None = Field(default=None, exclude_if=not_)
    advantage: Count = Field(default=0, exclude_if=not_)
    """What each further target costs."""
    qualities: tuple[str, ...] = Field(default=(), exclude_if=not_)
    rated: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """The qualities whose rating is the caster's Knowledge."""
    critical: Annotated[int, Field(ge=0, le=HIGHEST_CRITICAL)] = Field(default=0, exclude_if=not_)
    rules: Rules | None = Field(default=None, exclude_if=lambda rules: rules is None)

    @property
    def ref(self) -> str:
        return self.key or slug(self.name) or self.name

    def answers_to(self, name: str) -> bool:
        return name == self.ref or slug(name) in map(slug, (self.ref, self.name, *self.also))


class Spell(Model):
    """A spell with its additions. What it leaves unsaid comes from the known spell of its name."""

    name: Name
    key: str = ""
    text: Prose = ""
    does: Does | None = Field(default=None, exclude_if=not_)
    difficulty: Annotated[int, Field(ge=0, le=HARDEST_SPELL)] = 1
    range: Range | None = None
    """None for a spell that has no target but its caster."""
    skills: tuple[str, ...] = ()
    """With none, any magic skill casts it."""
    concentration: bool = False
    additions: tuple[Addition, ...] = Field(default=(), max_length=MOST_ADDITIONS)
    rules: Rules | None = Field(default=None, exclude_if=lambda rules: rules is None)
    """What an attack's weapon has, or else what its targets have while it lasts."""
    grows_every: Count = Field(default=0, exclude_if=not_)
    """Its change of damage grows by 1 for this many successes after the first; Empowered, 1."""
    weapon: Weapon | None = Field(default=None, exclude_if=not_)
    """The final figures of an attack that a stat block gives."""

    @property
    def ref(self) -> str:
        return self.key or self.name

    def addition(self, name: str) -> Addition | None:
        return next((addition for addition in self.additions if addition.answers_to(name)), None)


class Recipe(Model):
    """The choices that make up one casting, by key."""

    spell: Name
    skill: str = ""
    additions: Keys = ()
    """One that is added twice is listed twice."""
    implement: str = ""


class Favourite(Recipe):
    """A recipe that a caster keeps under a name."""

    name: Name
    own: Spell | None = Field(default=None, exclude_if=not_)
    """A copy of its spell, unless that comes with gmtool."""


class Delayed(Recipe):
    """A spell that has been cast, and takes effect a round late."""

    targets: tuple[str, ...]
    result: str
    creature: str | None = None
    secret: bool = Field(default=False, exclude_if=not_)


class Enchantment(Model):
    """What marks a status as the work of a spell."""

    caster: str
    """The id of a combatant."""
    casting: str
    """An id that all the statuses of one casting share."""
    spell: str
    delayed: Delayed | None = Field(default=None, exclude_if=not_)
