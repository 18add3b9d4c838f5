"""The six characteristics."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmtool.core.messages import Term
from gmtool.core.models import Model
from gmtool.systems.narrative.rules.terms import terms

# Far above what a player can buy: published creatures reach 8.
HIGHEST_RATING = 20

Rating = Annotated[int, Field(ge=0, le=HIGHEST_RATING)]


class Characteristic(StrEnum):
    """One of the six characteristics."""

    BRAWN = "brawn"
    AGILITY = "agility"
    INTELLECT = "intellect"
    CUNNING = "cunning"
    WILLPOWER = "willpower"
    PRESENCE = "presence"

    @property
    def label(self) -> Term:
        return terms("characteristic")[self]

    @property
    def abbreviation(self) -> str:
        return str(self.label)[:3]


class Characteristics(Model):
    """A profile's ratings in the six characteristics."""

    brawn: Rating = 2
    agility: Rating = 2
    intellect: Rating = 2
    cunning: Rating = 2
    willpower: Rating = 2
    presence: Rating = 2

    def of(self, characteristic: Characteristic) -> int:
        value: int = getattr(self, characteristic)
        return value
