"""Attachments and their mods. They are data alone: `characters/fittings.py` applies them."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from operator import not_
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from gmtool.core.messages import Term
from gmtool.core.models import Model, Name, Prose
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Count, Rule, Rules
from gmtool.systems.narrative.rules.terms import table, terms

MOST_MODS = 40
Bounded = Literal["encumbrance", "soak", "defence", "silhouette"]


class Mounting(StrEnum):
    """What sort of thing an attachment goes on."""

    WEAPON = "weapon"
    ARMOUR = "armor"
    GEAR = "gear"
    VEHICLE = "vehicle"
    MOUNT = "mount"

    @property
    def label(self) -> Term:
        return terms("mounting")[self]


class Limits(Model):
    """Which items take an attachment. Any one of the categories, items or skills will do."""

    categories: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    """The keys of library entries."""
    skills: tuple[str, ...] = ()
    """Ids of skills, or `Checks.MELEE` or `Checks.RANGED`."""
    without: tuple[str, ...] = ()
    """The ids of qualities that the item must lack."""
    least: tuple[tuple[Bounded, Count], ...] = ()
    most: tuple[tuple[Bounded, Count], ...] = ()


class InnateTalent(Model):
    """A talent that an attachment gives to whoever uses it."""

    name: Name
    key: str = ""
    text: Prose = ""
    rank: Count | None = None
    rules: Rules | None = None
    """Those that its data set gives it. Without any, it has the usual ones of its name."""


class AddedWeapon(Model):
    """A weapon that an attachment adds, such as a bayonet."""

    name: Name
    skill: str = Field(default="melee", min_length=1)
    damage: Count | None = None
    adds_brawn: bool = False
    critical: Annotated[int, Field(ge=1, le=20)] | None = None
    range: Range = Range.ENGAGED
    qualities: str = ""
    """As they are typed: `Pierce 2, Knockdown`."""
    is_personal: bool = Field(default=False, exclude_if=not_)
    """Even on a vehicle, it is on the scale of people."""


class Mod(Model):
    """An option of an attachment, which a mechanic can install `most` times."""

    changes_its_item: ClassVar[bool] = True

    key: str = ""
    name: str = ""
    """Its name in its data set. Commands take it, but what is shown is what it does."""
    text: Prose = ""
    """What it does besides changing figures."""
    rules: Rules = ()
    talents: tuple[InnateTalent, ...] = ()
    on_added_weapon: bool = False
    most: Count = 1
    installed: Count = Field(default=0, exclude_if=not_)
    lost: Count = Field(default=0, exclude_if=not_)
    """How many of its `most` were forfeited by failed checks."""
    zones: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """On a vehicle, the zone that was chosen each time, for any defence that it adds."""

    @property
    def id(self) -> str:
        """What a file knows it by. Two mods of an attachment may have the same."""
        return self.key or slug(self.text)

    def installed_again(self) -> Self:
        return self.but(installed=self.installed + 1)

    @property
    def left(self) -> int:
        return max(0, self.most - self.installed - self.lost)


class Attachment(Model):
    """An attachment or a crystal: what it fits, what it does, and its mods."""

    changes_its_item: ClassVar[bool] = True

    name: Name
    key: str = ""
    text: Prose = ""
    fits: Mounting = Mounting.WEAPON
    price: Annotated[int, Field(ge=0, le=999_999_999)] = Field(default=0, exclude_if=not_)
    hard_points: Count = 1
    is_crystal: bool = False
    limits: Limits | None = None
    """Without any, it has those that gmtool knows by its name. So too for `rules`."""
    rules: Rules | None = None
    notes: Prose = ""
    """What it does besides changing figures."""
    talents: tuple[InnateTalent, ...] = ()
    weapons: tuple[AddedWeapon, ...] = ()
    mods: tuple[Mod, ...] = Field(default=(), max_length=MOST_MODS)
    mod_price: Annotated[int, Field(ge=0, le=999_999)] | None = None
    """What each of its mods costs, if that is not the usual rising price."""
    name_only: bool = Field(default=False, exclude_if=not_)
    """It was imported by its key, and waits for its data set."""
    zone: str = Field(default="", exclude_if=not_)
    """On a vehicle, the zone that was chosen for any defence that it adds."""

    @property
    def working_rules(self) -> tuple[Rule, ...]:
        return _known(slug(self.name)).rules if self.rules is None else self.rules

    @property
    def working_limits(self) -> Limits:
        return self.limits or _known(slug(self.name)).limits

    @property
    def mods_installed(self) -> int:
        return sum(mod.installed for mod in self.mods)

    def is_called(self, other: "Attachment") -> bool:
        return self.key == other.key if self.key and other.key else self.name == other.name

    def with_mod(self, index: int, mod: Mod) -> Self:
        return self.but(mods=(*self.mods[:index], mod, *self.mods[index + 1 :]))

    @property
    def mod_counts(self) -> dict[str, int]:
        """How often each of its installed mods is installed, by id."""
        counts = Counter[str]()
        for mod in self.mods:
            counts[mod.id] += mod.installed
        return dict(+counts)

    def with_mod_counts(self, counts: Mapping[str, int]) -> Self:
        """A copy with the mods of these ids installed so often, as far as they can be."""
        due, mods = dict(counts), []
        for mod in self.mods:
            if mod.id in due:
                mod = mod.but(installed=min(due[mod.id], mod.most))
                due[mod.id] -= mod.installed
            mods.append(mod)
        return self.but(mods=tuple(mods))


class _Known(Model):
    rules: tuple[Rule, ...] = ()
    limits: Limits = Limits()


@lru_cache(maxsize=256)
def _known(name: str) -> _Known:
    return _Known(**table("attachments").get(name, {}))
