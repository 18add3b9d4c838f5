"""The mechanics of the Force powers that gmtool knows, from `data/force_powers.toml`."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal

from pydantic import Field

from gmtool.core.messages import Term
from gmtool.core.models import Model
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import ONE, Lasts, Need, Takes
from gmtool.systems.narrative.rules.terms import table

_PREFIX = re.compile(r"\s*(?:force power|poder de la fuerza)\s*[:–-]\s*(\S.*)", re.IGNORECASE)


class Aim(StrEnum):
    """Whom a power is used on. Its user counts as an ally."""

    NOBODY = "nobody"
    FOE = "foe"
    ALLY = "ally"


class Scale(StrEnum):
    """The numbers of a power that upgrades raise."""

    RANGE = "range"
    TARGETS = "targets"
    STRENGTH = "strength"
    DURATION = "duration"
    """In rounds or, for committed dice, in uses a round."""


class _Part(Model):
    id: str
    name: Term
    key: str = ""
    """The key of the box that buys it. Without one, it comes with the basic power."""
    points: int = 1
    do: tuple[Effect, ...] = ()
    """What happens. Here `ranks` is the power's strength, and allies or foes are its targets."""
    conflict: int = 0
    commits: int = 0
    skills: tuple[str, ...] = ()
    """The skills whose checks it can be combined with."""

    said: str = ""
    """A pattern for where a stat block's text gives its price or, if it is free, shows it."""


class Way(_Part):
    """One way to use a power, such as hurling with Move."""

    aim: Aim = Aim.NOBODY
    reach: Range | None = None
    targets: str = ONE
    """How many it affects before any upgrade: like `Effect.per`."""
    strength: int = 0
    per: str = ""
    """The characteristic that adds to `strength`."""
    adds_successes: bool = False
    check: str = ""
    """The skill that must succeed too, at Average difficulty unless it is `opposed`."""
    opposed: bool = False
    needs: tuple[Need, ...] = ()
    """What a combined check must be for."""
    is_attack: bool = False
    critical: int | None = None
    moves_objects: bool = False
    """Its strength is the objects' silhouette, and its targets are their number."""
    rules: tuple[Rule, ...] = ()
    """What its committed dice do."""
    is_a_dose: bool = False
    """It counts as a stimpack."""
    is_light: bool = False
    """It is closed to dark-siders."""


class Enhancement(_Part):
    """An upgrade of a power, as it is played. One that costs nothing always applies."""

    ways: tuple[str, ...] = ()
    """The ids of the ways that it is for. With none, all that are rolled."""
    raises: Scale | None = None
    """By the number owned, times `per`."""
    per: str = ""
    repeats: bool = False
    ranks: Literal["strength", "owned", "spent"] = "strength"
    """What `ranks` is in its effects. `spent` is the points spent on the whole check."""
    dark: bool | None = None
    """It works only with, or only without, dark pips."""
    after: str = ""
    """The id of another upgrade that must be owned."""
    for_any_attack: bool = False
    lasts: Lasts | None = None
    """This and `for_any_attack` change the status that the power gives."""
    takes: Takes | None = None
    is_guessed: bool = False
    """A stat block's text gives no price for it, so `points` is only the usual one."""

    text: str = Field(default="", exclude=True)
    """For one that gmtool does not know, the owner's text of it."""

    @property
    def is_free(self) -> bool:
        return not (self.points or self.commits)

    def is_for(self, way: Way) -> bool:
        return way.id in self.ways if self.ways else not (way.commits or way.skills)


class KnownPower(Model):
    """The mechanics of a Force power."""

    id: str
    name: Term
    key: str = ""
    """Its key in OggDude's data, which two powers of one tree share."""
    also: tuple[str, ...] = ()
    ways: tuple[Way, ...]
    upgrades: tuple[Enhancement, ...] = ()


def power_title(name: str) -> str | None:
    """What follows the prefix in a name such as `Force Power: Move`."""
    match = _PREFIX.fullmatch(name)
    return match[1] if match else None


@cache
def known_powers() -> list[KnownPower]:
    return [KnownPower(id=key, **row) for key, row in table("force_powers").items()]


@lru_cache(maxsize=256)
def powers_called(name: str, key: str = "") -> list[KnownPower]:
    """The powers of a key or a name in either language. `Heal/Harm` gives two."""
    names = {slug(part) for part in name.split("/")}
    return [
        power
        for power in known_powers()
        if key == power.key or names & set(map(slug, (power.name.en, power.name.es, *power.also)))
    ]
