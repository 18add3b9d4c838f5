"""The kinds of reference material in a library. A character takes copies of them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import not_
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field

from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Message, msg
from gmtool.core.models import Model, Prose
from gmtool.core.names import slug
from gmtool.core.records import Entry, Record
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.characters.careers import Career, Specialization
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.powers.power_trees import Column, PowerTree, Upgrade
from gmtool.systems.narrative.rules.characters.species import Species
from gmtool.systems.narrative.rules.magic.known_spells import (
    known_spells,
    with_mechanics,
)
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic, Rating
from gmtool.systems.narrative.rules.profiles.perks import NO_PERKS, Perks
from gmtool.systems.narrative.rules.profiles.skills import Skill, named_skill, standard_skills
from gmtool.systems.narrative.rules.profiles.spells import Spell
from gmtool.systems.narrative.rules.profiles.talents import HIGHEST_TIER, Activation, Talent
from gmtool.systems.narrative.rules.profiles.weapons import MOST_CREDITS, SmallNumber, Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.checking import refuse_senseless
from gmtool.systems.narrative.rules.special.rules import Rules
from gmtool.systems.narrative.rules.terms import table
from gmtool.systems.narrative.rules.vehicles.parts import Mount

M = TypeVar("M", bound=Model)
_LISTED = frozenset({"key", "source", "category"})
_GRADE_FIRST = re.compile(r"^(improved|supreme)_(.+)")
_SPELLINGS = {
    "armour": "armor",
    "behaviour": "behavior",
    "favour": "favor",
    "defence": "defense",
    "centre": "center",
    "isation": "ization",
    "sceptic": "skeptic",
    "travelled": "traveled",
}
_SAME_THING = {"bolas": "bolanet", "net": "bolanet", "inityassault": "unityassault"}
"""Names that one source gives to what another lists under one name, or misspells."""
_SHIPPED_IN = {
    "species": "species",
    "career": "careers",
    "specialization": "careers",
    "power": "powers",
    "talent": "talents",
    "weapon": "equipment",
    "armor": "equipment",
    "gear": "equipment",
    "attachment": "attachments",
    "vehicle": "vehicles",
}
_WHEN_HELD = ("count", "carry", "counted", "filed_as", "name_only", "namesake")
"""Fields that mean something only on a character's own copy."""


class LibraryEntry(Record):
    """The base of the reference records in a library, such as weapons and talents."""

    listed: ClassVar[frozenset[str]] = _LISTED
    prized: ClassVar[frozenset[str]] = frozenset(
        {"price", "encumbrance", "rarity", "tier", "activation", "source"}
    )

    key: str = ""
    """Another name, by which data files and other entries refer to it."""
    text: Prose = ""
    source: str = ""
    category: str = ""

    @property
    def ref(self) -> str:
        return self.key or self.name

    @staticmethod
    @lru_cache(maxsize=16384)
    def twin_name(name: str) -> str:
        """Evens out British spelling, hyphens, and "Improved Parry" with "Parry (Improved)"."""
        plain = _GRADE_FIRST.sub(r"\2_\1", slug(name))
        for british, american in _SPELLINGS.items():
            plain = plain.replace(british, american)

        plain = plain.replace("_", "")
        return _SAME_THING.get(plain, plain)

    @classmethod
    def shipped_names(cls, record_id: str) -> Iterable[str]:
        key = record_id.rpartition(":")[2]
        row = (table("skills") if cls.kind == "skill" else shipped_rows(cls.kind)).get(key, {})
        names: dict[str, str] = row.get("name", {})
        return names.values()

    def copied(self, model: type[M]) -> M:
        fields = (name for name in model.model_fields if name in type(self).model_fields)
        return model(**{name: getattr(self, name) for name in fields})

    def plain(self) -> dict[str, Any]:
        return {name: value for name, value in super().plain().items() if name not in _WHEN_HELD}

    def search_text(self) -> str:
        return " ".join((self.category, self.source, self.text))

    def check_values(self, before: Record | None) -> None:
        refuse_senseless(self, before)

    def variant(self) -> Self:
        return self.but(key="")


class _Sold(LibraryEntry):
    rarity: SmallNumber | None = None
    restricted: bool = False


class WeaponEntry(_Sold, Weapon):
    """A weapon in a library."""

    kind: ClassVar[str] = "weapon"
    plural: ClassVar[str] = "weapons"
    title: ClassVar[str] = later("Weapons")
    listed: ClassVar[frozenset[str]] = _LISTED | {"skill", "damage", "adds_brawn", "price"}

    planetary_range: Range | None = Field(default=None, exclude_if=not_)
    """Its range between vehicles, if it is on their scale."""

    def carried(self) -> Weapon:
        return self.copied(Weapon)

    def mounted(self) -> Mount:
        """The weapon as a vehicle has it. Where no data set gave its scale, its category does."""
        is_by_category = self.categories is None and self.category == "Vehicle"
        is_planetary = self.planetary_range is not None or is_by_category
        return self.copied(Mount).but(
            range=self.planetary_range or self.range, is_personal=not is_planetary
        )


class ArmourEntry(_Sold, Item):
    """A suit of armour in a library."""

    kind: ClassVar[str] = "armor"
    plural: ClassVar[str] = "armor"
    title: ClassVar[str] = later("Armour")
    other_names: ClassVar[tuple[str, ...]] = ("armors", "armours")
    listed: ClassVar[frozenset[str]] = _LISTED | {"soak", "defence", "price"}

    is_armour: bool = True


class GearEntry(_Sold, Item):
    """A piece of gear in a library."""

    kind: ClassVar[str] = "gear"
    plural: ClassVar[str] = "gear"
    title: ClassVar[str] = later("Gear")
    other_names: ClassVar[tuple[str, ...]] = ("gears",)
    listed: ClassVar[frozenset[str]] = _LISTED | {"price"}


class AttachmentEntry(_Sold, Attachment):
    """An attachment or a crystal in a library."""

    kind: ClassVar[str] = "attachment"
    plural: ClassVar[str] = "attachments"
    title: ClassVar[str] = later("Attachments")
    listed: ClassVar[frozenset[str]] = _LISTED | {"fits", "hard_points", "price"}

    price: Annotated[int, Field(ge=0, le=MOST_CREDITS)] = 0
    is_priced_by_size: bool = Field(default=False, exclude_if=not_)
    """It costs its price for each point of a vehicle's silhouette."""

    def price_on(self, silhouette: int) -> int:
        return self.price * (max(1, silhouette) if self.is_priced_by_size else 1)

    def search_text(self) -> str:
        return " ".join((super().search_text(), self.notes, *self.working_limits.categories))


class TalentEntry(LibraryEntry):
    """A talent in a library. Its text may hold placeholders such as `{ranks}`."""

    kind: ClassVar[str] = "talent"
    plural: ClassVar[str] = "talents"
    title: ClassVar[str] = later("Talents")
    listed: ClassVar[frozenset[str]] = _LISTED | {"ranked", "tier", "activation"}

    ranked: bool = False
    tier: Annotated[int, Field(ge=1, le=HIGHEST_TIER)] | None = None
    activation: Activation | None = None
    perks: Perks = Field(default_factory=lambda: NO_PERKS)
    rules: Rules | None = Field(default=None, exclude_if=lambda rules: rules is None)
    is_ability: bool = False
    owner: str = ""
    """The adversary that this wording is for, where several share a name."""

    def one_rank(self) -> Talent:
        return self.copied(Talent).but(rank=1 if self.ranked else None)


class AbilityEntry(LibraryEntry):
    """A special ability that a book's adversaries name."""

    kind: ClassVar[str] = "ability"
    plural: ClassVar[str] = "abilities"
    title: ClassVar[str] = later("Abilities")

    rules: Rules | None = Field(default=None, exclude_if=lambda rules: rules is None)


class SkillEntry(LibraryEntry):
    """A skill in a library, with its linked characteristic."""

    kind: ClassVar[str] = "skill"
    plural: ClassVar[str] = "skills"
    title: ClassVar[str] = later("Skills")
    listed: ClassVar[frozenset[str]] = _LISTED | {"characteristic"}

    characteristic: Characteristic = Characteristic.INTELLECT

    @property
    def skill(self) -> Skill:
        """The entry as a profile's skill. A standard one keeps its usual characteristic."""
        skill = Skill(id=self.key, name=self.name) if self.key else named_skill(self.name)
        if skill.id in standard_skills():
            return Skill(id=skill.id)
        return skill.but(characteristic=self.characteristic)


class SpeciesEntry(LibraryEntry, Species):
    """A species or an archetype in a library."""

    kind: ClassVar[str] = "species"
    plural: ClassVar[str] = "species"
    title: ClassVar[str] = later("Species and archetypes")
    other_names: ClassVar[tuple[str, ...]] = ("archetype", "archetypes", "especie", "especies")
    listed: ClassVar[frozenset[str]] = _LISTED | {"characteristics", "xp"}

    @classmethod
    def title_in(cls, rule_set: str) -> Message:
        return msg("Species") if is_star_wars(rule_set) else msg("Archetypes")


class CareerEntry(LibraryEntry, Career):
    """A career in a library."""

    kind: ClassVar[str] = "career"
    plural: ClassVar[str] = "careers"
    title: ClassVar[str] = later("Careers")


class SpecializationEntry(LibraryEntry, Specialization):
    """A specialization in a library."""

    kind: ClassVar[str] = "specialization"
    plural: ClassVar[str] = "specializations"
    title: ClassVar[str] = later("Specializations")
    other_names: ClassVar[tuple[str, ...]] = ("specialisation", "specialisations")
    listed: ClassVar[frozenset[str]] = _LISTED | {"universal"}

    def search_text(self) -> str:
        return " ".join((super().search_text(), *(cell.name for cell in self.cells)))


class PowerEntry(LibraryEntry):
    """A Force power or a signature ability, with its tree."""

    kind: ClassVar[str] = "power"
    plural: ClassVar[str] = "powers"
    title: ClassVar[str] = later("Powers")

    force_rating: Rating = 0
    """The lowest Force rating that a buyer needs."""
    upgrades: tuple[Upgrade, ...] = ()
    nodes: tuple[Column, ...] = Field(default=(), exclude_if=not_)
    """For a signature ability, the columns of a specialization's bottom row that it hangs from."""
    careers: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """The `ref` of each career that may take a signature ability. With none, any may."""

    @property
    def tree(self) -> PowerTree:
        return _tree_of(self.upgrades)

    def search_text(self) -> str:
        names = dict.fromkeys(upgrade.name for upgrade in self.upgrades)
        return " ".join((super().search_text(), *names))

    def check_values(self, before: Record | None) -> None:
        super().check_values(before)
        earlier = before.upgrades if isinstance(before, PowerEntry) else ()
        for upgrade in self.upgrades:
            is_placed = upgrade.spot is None or self.tree.boxes.get(upgrade.spot) is upgrade
            if not is_placed and upgrade not in earlier:
                raise Refused(
                    msg("{name} lies over another box, or outside the tree.", name=upgrade.name)
                )


_tree_of = cached_by_identity(lambda upgrades: (upgrades,), size=64)(PowerTree.of)


class SpellEntry(LibraryEntry, Spell):
    """A spell of Genesys in a library, with its additions."""

    kind: ClassVar[str] = "spell"
    plural: ClassVar[str] = "spells"
    title: ClassVar[str] = later("Spells")
    listed: ClassVar[frozenset[str]] = _LISTED | {"difficulty", "skills"}

    @property
    def working(self) -> Spell:
        """The spell with the mechanics that its name brings."""
        return _working(self)

    def search_text(self) -> str:
        return " ".join((super().search_text(), *(addition.name for addition in self.additions)))

    def check_values(self, before: Record | None) -> None:
        """The known spells may raise a threshold by Knowledge, which no other rule can."""
        refuse_senseless(self, before, *known_spells().values())

    def variant(self) -> Self:
        """A copy that keeps its mechanics under another name."""
        return self.but(**dict(self.working) | {"key": ""})


@cached_by_identity(lambda entry: (entry,), size=256)
def _working(entry: SpellEntry) -> Spell:
    return with_mechanics(entry.copied(Spell))


KINDS: tuple[type[LibraryEntry], ...] = (
    SpeciesEntry,
    CareerEntry,
    SpecializationEntry,
    TalentEntry,
    SkillEntry,
    WeaponEntry,
    ArmourEntry,
    GearEntry,
    AttachmentEntry,
    PowerEntry,
    SpellEntry,
    AbilityEntry,
)


def shipped_rows(kind: str) -> dict[str, dict[str, Any]]:
    """The data of a kind's entries that come with gmtool, for both rule sets, by key."""
    return table(f"shipped_{_SHIPPED_IN[kind]}")[kind] if kind in _SHIPPED_IN else {}


def listed_ref(entry: Entry) -> str:
    """The `ref` of a library entry, from its row in a list."""
    return str(entry.summary["key"] or entry.name)
