"""Species and archetypes: where a character starts."""

from collections.abc import Collection
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmtool.core.models import Model, Name
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristics
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import SmallNumber, Weapon


class Among(StrEnum):
    """The set of skills from which a free rank may be picked."""

    ANY = "any"
    CAREER = "career"
    SPECIALIZATION = "specialization"
    NON_CAREER = "non_career"


class SkillPick(Model):
    """Free ranks in skills of the player's choice."""

    count: Annotated[int, Field(ge=1, le=20)] = 1
    ranks: Annotated[int, Field(ge=1, le=5)] = 1
    among: Among = Among.ANY
    skills: tuple[str, ...] = ()
    """If there are any, the only ones to choose from."""


class Gift(Talent):
    """An ability of a species. Free ranks and XP are among the bonuses of its perks."""

    picks: tuple[SkillPick, ...] = ()
    talents: tuple[Talent, ...] = ()
    weapons: tuple[Weapon, ...] = ()


class Alternatives(Model):
    """A set of species abilities of which a character takes one, such as a subspecies."""

    name: Name
    gifts: tuple[Gift, ...]


class Species(Feature):
    """A species or an archetype: starting figures, XP and abilities."""

    characteristics: Characteristics = Field(default_factory=Characteristics)
    wounds: SmallNumber = 10
    """The wound threshold before Brawn is added; `strain`, before Willpower."""
    strain: SmallNumber = 10
    xp: SmallNumber = 100
    picks: tuple[SkillPick, ...] = ()
    talents: tuple[Talent, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Gift, ...] = ()
    alternatives: tuple[Alternatives, ...] = ()

    def gifts(self, chosen: Collection[str]) -> list[Gift]:
        """Its abilities, and the alternatives whose keys are `chosen`."""
        offered = (gift for group in self.alternatives for gift in group.gifts)
        return [*self.abilities, *(gift for gift in offered if gift.key in chosen)]
