"""Weapons and their qualities."""

import re
from enum import StrEnum
from operator import not_
from typing import Annotated

from pydantic import AfterValidator, Field

from gmtool.core.messages import Argument, Term, series
from gmtool.core.models import Model, Name, Prose
from gmtool.core.names import fold, slug
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.profiles.attachments import AddedWeapon, Attachment
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.skills import AttackStyle, relative
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Amount, Rules
from gmtool.systems.narrative.rules.terms import spellings, terms

HIGHEST_NUMBER = 999
HIGHEST_CRITICAL = 20
HEAVIEST = 999_999
MOST_CREDITS = 999_999_999

SmallNumber = Annotated[int, Field(ge=0, le=HIGHEST_NUMBER)]

_LAUNCHER = re.compile(
    r"pistol|blaster|gun\b|bow\b|launcher|atlatl|dart|sling|arco\b|ballesta|lanzador|honda"
)
_THROWN = re.compile(r"\b(throw|arrojadiz)")
_CONSUMED = re.compile(
    r"grenade|granada|bomb|\bmin[ea]s?\b|charge|carga|detona|explosiv|d[iy]namit|molotov"
    r"|powder|polvo|flask|frasco|vial|\bcell|plasma|acid"
)
_RATED = re.compile(r"(.*\S)\s+\(?\+?(\d{1,3})\)?")


class Carry(StrEnum):
    """Whether a piece of equipment is equipped, carried or stored."""

    EQUIPPED = "equipped"
    CARRIED = "carried"
    STORED = "stored"

    @property
    def label(self) -> Term:
        return terms("carry")[self]


class Goods(Model):
    """What weapons, armour and gear have in common."""

    encumbrance: Annotated[int, Field(ge=0, le=HEAVIEST)] = 0
    price: Annotated[int, Field(ge=0, le=MOST_CREDITS)] = 0
    count: SmallNumber = 1
    carry: Carry = Carry.CARRIED
    filed_as: str = Field(default="", exclude_if=not_)
    """The id of this very piece in its owner's imported file."""
    counted: bool = Field(default=False, exclude_if=not_)
    """It was equipped in its owner's imported file, whose figures therefore include it."""
    hard_points: SmallNumber | None = Field(default=None, exclude_if=lambda points: points is None)
    """None where its source does not say."""
    categories: tuple[str, ...] | None = Field(default=None, exclude_if=lambda names: names is None)
    """What attachments ask for, such as `Rifle`. None where its source does not say."""
    attachments: tuple[Attachment, ...] = Field(default=(), exclude_if=not_)

    @property
    def is_equipped(self) -> bool:
        """Whether it is in use, which it cannot be when none is left."""
        return self.carry is Carry.EQUIPPED and self.count > 0

    @property
    def is_at_hand(self) -> bool:
        return self.carry is not Carry.STORED and self.count > 0


class Quality(Model):
    """A weapon quality with its rating, such as Pierce 2."""

    id: str
    """A standard quality's id. Any other quality is kept here as it was written."""

    rating: SmallNumber | None = None

    @property
    def label(self) -> Argument:
        return series((terms("quality").get(self.id, self.id), self.rating), " ")


class Weapon(Goods):
    """A weapon, with its skill, damage, critical rating, range and qualities."""

    name: Name
    key: str = ""
    skill: str = Field(default="ranged_light", min_length=1)
    characteristic: Characteristic | None = None
    """Overrides the skill's characteristic, for this weapon only."""

    damage: SmallNumber | None = None
    adds_brawn: bool = False
    critical: Annotated[int, Field(ge=1, le=HIGHEST_CRITICAL)] | None = None
    range: Range = Range.SHORT
    qualities: tuple[Quality, ...] = ()
    rules: Rules = Field(default=(), exclude_if=not_)
    """Its special rules, besides those of its qualities."""
    crystal_damage: Amount = Field(default=0, exclude_if=not_)
    """What a hilt adds to the damage of its crystal."""
    notes: Prose = ""
    name_only: bool = False
    """It was imported without figures, and waits for a catalogue that has them."""
    namesake: int = Field(default=0, ge=0, exclude_if=not_)
    """Tells it from its owner's other weapons of the same name."""

    @property
    def handle(self) -> str:
        """Its id among its owner's weapons."""
        return f"{self.name}#{self.namesake}" if self.namesake else self.name

    @property
    def style(self) -> AttackStyle:
        """How it attacks: by its skill or, for a non-combat skill, by its range."""
        standard = relative(self.skill)
        if standard and standard.attack:
            return standard.attack
        return AttackStyle.MELEE if self.range is Range.ENGAGED else AttackStyle.LIGHT

    @property
    def is_ranged(self) -> bool:
        return self.style is not AttackStyle.MELEE

    @property
    def is_thrown(self) -> bool:
        """Whether it is thrown: by its name, or as a light one-shot weapon that is no launcher."""
        name = fold(self.name)
        is_one_shot = self.rating("limited_ammo") == 1 and not _LAUNCHER.search(name)
        reaches = self.style is AttackStyle.LIGHT and self.range is not Range.ENGAGED
        return reaches and (is_one_shot or bool(_THROWN.search(name)))

    @property
    def is_thrown_once(self) -> bool:
        """Whether each attack takes one of its `count`, for good or until it is picked up."""
        return self.rating("limited_ammo") == 1 and self.is_thrown

    @property
    def is_used_up(self) -> bool:
        """Whether one that is thrown is gone for good, like a grenade and unlike a spear."""
        return self.is_thrown_once and bool(
            self.rating("blast") or self.rating("burn") or _CONSUMED.search(fold(self.name))
        )

    @property
    def is_unarmed(self) -> bool:
        return slug(self.name) in spellings("weapon")

    def rating(self, quality_id: str) -> int:
        """Its rating in a quality: 0 if it lacks it, and 1 if it has it with no number."""
        ratings = (quality.rating for quality in self.qualities if quality.id == quality_id)
        return sum(1 if rating is None else rating for rating in ratings)


def told_apart(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """Gives each weapon a handle of its own. Of two with the same, the first keeps it."""
    taken = {weapon.handle for weapon in weapons}
    if len(taken) == len(weapons):
        return weapons

    apart: dict[str, Weapon] = {}
    for weapon in weapons:
        if weapon.handle in apart:
            while weapon.handle in taken:
                weapon = weapon.but(namesake=weapon.namesake + 1)
            taken.add(weapon.handle)
        apart[weapon.handle] = weapon
    return tuple(apart.values())


Weapons = Annotated[tuple[Weapon, ...], AfterValidator(told_apart)]


def split_rating(text: str) -> tuple[str, int | None]:
    """Splits a text such as `Pierce 2` into its name and its rating, if it has one."""
    match = _RATED.fullmatch(text.strip())
    return (match[1], int(match[2])) if match else (text.strip(), None)


def read_qualities(text: str) -> tuple[Quality, ...]:
    """Parses a list of qualities such as `Pierce 2, Derribo`, in either language."""
    written = (split_rating(part) for part in re.split(r"[,;]", text) if part.strip())
    known = spellings("quality")
    return tuple(Quality(id=known.get(slug(name), name), rating=rating) for name, rating in written)


def new_weapon() -> Weapon:
    """A weapon with default figures, for the GM to fill in."""
    return Weapon(name=tr("Weapon"), damage=5, critical=4)


def as_added(weapon: Weapon) -> dict[str, object]:
    """A weapon's fields, as an attachment that adds it keeps them."""
    qualities = (f"{quality.id} {quality.rating or ''}".strip() for quality in weapon.qualities)
    fields = {name: value for name, value in weapon if name in AddedWeapon.model_fields}
    return fields | {"qualities": ", ".join(qualities)}
