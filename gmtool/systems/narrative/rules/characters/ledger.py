"""The lines of a character's XP ledger. What a line bought is held in the line and nowhere else."""

from datetime import date
from enum import StrEnum
from operator import not_
from typing import Annotated

from pydantic import Field

from gmtool.core.messages import Argument, msg, series
from gmtool.core.models import LONGEST_NAME, Model, new_id
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.characters.careers import Specialization, Spot
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Feature, figure_label
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talents import HIGHEST_TIER, Talent
from gmtool.systems.narrative.rules.profiles.weapons import SmallNumber
from gmtool.systems.narrative.rules.terms import terms

MOST_XP = 999_999
FIRST_TREE = "first"
"""The key of the line of a specialization that was chosen as the first."""
BASIC_POWER = (0, 0)
"""The spot of the purchase that a power's upgrades need."""


class Dealing(StrEnum):
    """The kinds of ledger line: an award, or what was bought."""

    AWARD = "award"
    CHARACTERISTIC = "characteristic"
    SKILL = "skill"
    TALENT = "talent"
    SPECIALIZATION = "specialization"
    OTHER = "other"


class Line(Model):
    """One award or purchase in a character's XP ledger."""

    id: str = Field(default_factory=new_id)
    kind: Dealing
    xp: Annotated[int, Field(ge=-MOST_XP, le=MOST_XP)] = 0
    """The XP that an award gave, or that a purchase cost."""
    day: date | None = None
    at_creation: bool = False

    name: str = Field(default="", max_length=LONGEST_NAME)
    """An award's reason, a free-form purchase, or a skill that is not a standard one."""
    key: str = ""
    """A skill's id, a characteristic, or the key of a power's upgrade."""
    level: SmallNumber = 0
    """The rank or value that it reached, or a Genesys talent's tier."""
    talent: Talent | None = None
    raised: Characteristic | None = None
    """What the talent was chosen to raise."""
    specialization: Specialization | None = None
    tree: str = ""
    """The `ref` of the specialization that a talent was bought in, at `spot`."""
    spot: Spot | None = None
    power: Feature | None = None
    """The Force power or signature ability that the purchase belongs to."""
    hangs_from: str = Field(default="", exclude_if=not_)
    """The `ref` of the specialization that a signature ability was attached to."""
    text: str = ""
    imported_xp: Annotated[int, Field(ge=-MOST_XP, le=MOST_XP)] = 0
    """For an award, the XP that the character's imported file had at that time."""

    @property
    def change(self) -> int:
        """What it did to the XP available."""
        return self.xp if self.kind is Dealing.AWARD else -self.xp

    @property
    def identity(self) -> object:
        """A key that is equal for two lines that bought the very same thing."""
        if self.kind in (Dealing.SKILL, Dealing.CHARACTERISTIC):
            return self.key, self.level
        if self.specialization:
            return self.specialization.ref
        if self.spot and self.power:
            return self.power.key, self.key or self.name, self.spot
        if self.spot:
            return self.tree, self.spot
        # Only at the last tier can a talent have two ranks.
        if self.talent and self.level and (self.level < HIGHEST_TIER or self.talent.rank is None):
            return Dealing.TALENT, self.talent.known_as or slug(self.talent.name), self.level
        return self.id

    @property
    def label(self) -> Argument:
        match self.kind:
            case Dealing.SKILL:
                return series((Skill(id=self.key, name=self.name).label, self.level), " ")
            case Dealing.CHARACTERISTIC:
                return series((figure_label(self.key), self.level), " ")
            case Dealing.AWARD:
                return self.name or msg("An award")
        if bought := self.talent or self.specialization:
            keys = list(filter(None, (self.raised, *(self.talent.chosen if self.talent else ()))))
            names = series(terms("characteristic").get(key) or Skill(id=key).label for key in keys)
            return series((bought.name, names if keys else None), ": ")
        is_apart = self.power is not None and not self.name.startswith(self.power.name)
        return series((self.power.name if self.power and is_apart else None, self.name), ": ")
