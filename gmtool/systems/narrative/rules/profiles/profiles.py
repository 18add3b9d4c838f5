"""Profiles: the characteristics, skills, equipment and wounds of characters and adversaries."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import not_
from typing import Annotated, ClassVar, Self

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Argument, Term
from gmtool.core.models import GmNotes, Prose
from gmtool.core.names import slug
from gmtool.core.records import Record
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.dice.pools import Pool, skill_pool
from gmtool.systems.narrative.rules.profiles import minions
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic, Characteristics
from gmtool.systems.narrative.rules.profiles.critical_table import Injury, Lowering, Peril
from gmtool.systems.narrative.rules.profiles.genres import counterparts
from gmtool.systems.narrative.rules.profiles.held_powers import HeldPower, in_abilities
from gmtool.systems.narrative.rules.profiles.held_rules import RuleBook, armour_features, best_link
from gmtool.systems.narrative.rules.profiles.motivations import Facet, Motivations
from gmtool.systems.narrative.rules.profiles.ongoing import Ongoing, change_in, known_to_the_players
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.spells import Favourite, Keys
from gmtool.systems.narrative.rules.profiles.spent_uses import Spent
from gmtool.systems.narrative.rules.profiles.talents import Talent, implied_by
from gmtool.systems.narrative.rules.profiles.tolls import Tolls
from gmtool.systems.narrative.rules.profiles.weapons import (
    HIGHEST_NUMBER,
    Quality,
    SmallNumber,
    Weapon,
    Weapons,
)
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.checking import refuse_senseless
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Limit, When
from gmtool.systems.narrative.rules.terms import terms

MOST_HARM = 999_999
_HIGHEST_BY_FORCE = 6
_DARK_SIDER = re.compile(r"dark_?side(r|_force_user)|usuario_del_lado_oscuro")

Threshold = Annotated[int, Field(ge=1, le=HIGHEST_NUMBER)]
Tally = Annotated[int, Field(ge=0, le=MOST_HARM)]


class Tier(StrEnum):
    """The three types of adversary."""

    MINION = "minion"
    RIVAL = "rival"
    NEMESIS = "nemesis"

    @property
    def label(self) -> Term:
        return terms("tier")[self]


class Profile(Record):
    """The base of characters and adversaries. Its figures are final ones, as on a sheet."""

    bookkeeping: ClassVar[frozenset[str]] = Record.bookkeeping | {"tolls"}

    icon: str = ""
    characteristics: Characteristics = Field(default_factory=Characteristics)
    skills: tuple[Skill, ...] = ()
    wound_threshold: Threshold = 12
    strain_threshold: Threshold | None = None
    """Without one, strain is taken as wounds."""

    soak: SmallNumber = 2
    ranged_soak: SmallNumber | None = None
    """Its soak against ranged attacks, if that differs from `soak`."""

    melee_defence: SmallNumber = 0
    ranged_defence: SmallNumber = 0
    weapons: Weapons = ()
    talents: tuple[Talent, ...] = ()
    abilities: tuple[Talent, ...] = ()
    spells: tuple[Favourite, ...] = Field(default=(), exclude_if=not_)
    set_additions: dict[str, Keys] = Field(default_factory=dict, exclude_if=not_)
    """The additions that its wands and rings make free, by the slug of each one's name."""
    gear: Prose = ""
    description: Prose = ""
    notes: GmNotes = ""
    motivations: Motivations = Field(default=Motivations(), exclude_if=Motivations.are_blank)
    discovered: dict[Facet, str] = Field(default_factory=dict, exclude_if=not_)
    """The motivations that have come out, each with the id of the encounter where it did."""
    wounds: Tally = 0
    strain: Tally = 0
    injuries: tuple[Injury, ...] = ()
    stimpacks: Tally = 0
    """How many it has had since it last rested."""

    treated: bool = False
    """Whether it has had Medicine since a fight last began; `recovered`, its roll for strain."""

    recovered: bool = False
    spent: tuple[Spent, ...] = Field(default=(), exclude_if=not_)
    ongoing: tuple[Ongoing, ...] = Field(default=(), exclude_if=not_)
    tolls: Tolls = Tolls()

    @property
    def is_minion(self) -> bool:
        return False

    @property
    def tracks_strain(self) -> bool:
        return self.strain_threshold is not None

    @property
    def adversary_rank(self) -> int:
        return self.talent_rank("adversary")

    @property
    def target_silhouette(self) -> int:
        return self.talent_rank("silhouette", 1)

    @property
    def thresholds(self) -> tuple[int, int | None]:
        """Its wound and strain thresholds as they are now. Without the second, strain is wounds."""
        return self.wound_threshold, self.strain_threshold if self.tracks_strain else None

    @property
    def is_dead(self) -> bool:
        return any(injury.entry.peril is Peril.DEAD for injury in self.injuries)

    def is_due_to_die(self, after_round: int) -> bool:
        """Whether it still lives, though an injury kills it by the end of this round."""
        deadlines = (injury.fatal_after for injury in self.injuries)
        return not self.is_dead and any(
            last is not None and last <= after_round for last in deadlines
        )

    @property
    def awaits_renewal(self) -> bool:
        """Whether it has used something that a new game session gives back."""
        return any(use.limit is Limit.SESSION or use.is_between_fights for use in self.spent)

    @property
    def overload(self) -> int:
        """How far its encumbrance is over its threshold."""
        return 0

    @property
    def guarding_weapons(self) -> Sequence[Weapon]:
        """The weapons whose Defensive or Deflection its defence may not include yet."""
        return [weapon for weapon in self.weapons if weapon.is_at_hand]

    @property
    def armour_soak(self) -> int | None:
        """The soak of its worn armour: -1 without any, and None where that is only written down."""
        return None

    @property
    def powers(self) -> Sequence[HeldPower]:
        return self.rule_book.powers

    @property
    def full_force_rating(self) -> int:
        return self.talent_rank("force_rating")

    @property
    def force_dice(self) -> int:
        """The Force dice that it can roll: at least one, less those that it has committed."""
        return max(0, max(1, self.full_force_rating) - sum(held.dice for held in self.ongoing))

    @property
    def is_dark_sider(self) -> bool:
        return any(_DARK_SIDER.search(slug(held.name)) for held in (*self.abilities, *self.talents))

    def find_powers(self) -> Iterable[HeldPower]:
        """Works out what `powers` caches."""
        return in_abilities((*self.abilities, *self.talents))

    def features(self) -> Sequence[Feature]:
        """The talents, abilities and items whose rules it has."""
        return (*self.talents, *self.abilities, *self.ongoing, *armour_features((), self.gear))

    @property
    def rule_sources(self) -> tuple[object, ...]:
        """The fields that `features` and `find_powers` read."""
        return self.talents, self.abilities, self.gear, self.ongoing

    @property
    def rule_book(self) -> RuleBook:
        return _rule_book(self)

    def is_barred(self, ban: Ban) -> bool:
        """Whether a talent, an item or an injury rules something out."""
        return ban in self.rule_book.bans or any(
            ban in injury.entry.bans and not injury.eased for injury in self.injuries
        )

    def talent_rank(self, key: str, otherwise: int = 0) -> int:
        return self.rule_book.ranks.get(key, otherwise)

    def score(self, characteristic: Characteristic) -> int:
        """A characteristic, as injuries and the Force leave it for now."""
        score = max(0, self.characteristics.of(characteristic) - self.lost(characteristic))
        return score + self._lent(characteristic, score) if self.ongoing else score

    def _lent(self, characteristic: Characteristic, score: int) -> int:
        """What the Force adds to a characteristic, which it takes neither over 6 nor under 1."""
        changed = score + change_in(self.ongoing, characteristic)
        return max(min(1, score), min(changed, max(_HIGHEST_BY_FORCE, score))) - score

    def lowered(self, characteristic: Characteristic, by: int) -> Self:
        """A copy with a characteristic permanently lowered."""
        value = self.characteristics.of(characteristic) - by
        return self.but(characteristics=self.characteristics.but(**{characteristic.value: value}))

    def lost(self, characteristic: Characteristic) -> int:
        return sum(
            injury.characteristic is characteristic and injury.entry.lowers is Lowering.UNTIL_HEALED
            for injury in self.injuries
        )

    def skill(self, skill_id: str) -> Skill:
        return next((skill for skill in self.skills if skill.id == skill_id), Skill(id=skill_id))

    def linked(self, skill_id: str) -> Characteristic:
        """The characteristic that a skill uses, which a talent may have changed."""
        rules = (held.rule for held in self.rule_book.at(When.ROLL))
        return best_link(self.skill(skill_id), self.characteristics, rules)

    @property
    def own_skills(self) -> list[str]:
        """The skills that its sheet lists in any setting."""
        return [skill.id for skill in self.skills]

    def sheet_skills(self, listed: tuple[str, ...]) -> list[Skill]:
        """The skills that the campaign lists and any other that it holds, by name."""
        ids = dict.fromkeys([*listed, *self.own_skills])
        return sorted(map(self.skill, ids), key=lambda skill: slug(str(skill.label)))

    def is_trained(self, skill_id: str) -> bool:
        return any(skill.id == skill_id and (skill.rank or self.is_minion) for skill in self.skills)

    def rank(self, skill_id: str, standing: int = 1) -> int:
        """Its rank in a skill. For minions, that depends on how many are `standing`."""
        if self.is_minion:
            return minions.group_rank(standing) if self.is_trained(skill_id) else 0
        return self.skill(skill_id).rank

    def pool(
        self, skill_id: str, standing: int = 1, characteristic: Characteristic | None = None
    ) -> Pool:
        linked = characteristic or self.linked(skill_id)
        return skill_pool(self.score(linked), self.rank(skill_id, standing))

    def stand_ins(self, skill_id: str) -> list[str]:
        """The skills that may take the place of one that it lacks."""
        return counterparts(skill_id)

    def weapon_skill(self, weapon: Weapon) -> str:
        """The skill that it uses a weapon with: the weapon's or else another setting's."""
        if self.is_trained(weapon.skill):
            return weapon.skill
        trained = filter(self.is_trained, self.stand_ins(weapon.skill))
        return max(trained, key=self.rank, default=weapon.skill)

    def weapon_pool(self, weapon: Weapon, standing: int = 1) -> Pool:
        return self.pool(self.weapon_skill(weapon), standing, weapon.characteristic)

    def damage(self, weapon: Weapon) -> int | None:
        """A weapon's damage with any Brawn added, or None if it does none, like a net."""
        if weapon.adds_brawn:
            return self.score(Characteristic.BRAWN) + (weapon.damage or 0)
        return weapon.damage

    def soak_against(self, *, ranged: bool) -> int:
        soak = self.ranged_soak if ranged and self.ranged_soak is not None else self.soak
        brawn = self.characteristics.brawn
        return soak + self._lent(Characteristic.BRAWN, brawn) if self.ongoing else soak

    def search_text(self) -> str:
        names = [weapon.name for weapon in self.weapons] + [
            talent.name for talent in (*self.talents, *self.abilities)
        ]
        motives = self.motivations.written.values()
        return " ".join((*names, *motives, self.gear, self.description, self.notes))

    def fresh(self) -> Self:
        return self.but(
            wounds=0,
            strain=0,
            injuries=(),
            stimpacks=0,
            treated=False,
            recovered=False,
            spent=(),
            ongoing=(),
            discovered={},
            tolls=Tolls(),
        )

    def for_a_player(self, view: View) -> Self:
        known = self.motivations.only(self.discovered)
        return self.but(motivations=known, ongoing=known_to_the_players(self.ongoing))

    def check_values(self, before: Record | None) -> None:
        refuse_senseless(self, before)

    def settled(self, view: View) -> Self:
        return self.but(tolls=self.tolls.after_a_step(self, self))


@cached_by_identity(lambda profile: profile.rule_sources, size=512)
def _rule_book(profile: Profile) -> RuleBook:
    return RuleBook(profile.features(), list(profile.find_powers()))


class Adversary(Profile):
    """A non-player character: a minion, a rival or a nemesis."""

    kind: ClassVar[str] = "adversary"
    plural: ClassVar[str] = "adversaries"
    title: ClassVar[str] = later("Adversaries")
    listed: ClassVar[frozenset[str]] = frozenset({"icon", "tier", "tags"})

    tier: Tier = Tier.RIVAL
    tags: tuple[str, ...] = ()
    source: str = ""
    recurring: bool = False
    """Fights refer to it as they do to a character, so that its wounds last."""

    @property
    def is_minion(self) -> bool:
        return self.tier is Tier.MINION

    @property
    def tracks_strain(self) -> bool:
        """Whether it has a strain track. Only a nemesis does, whatever its file says."""
        return self.tier is Tier.NEMESIS and self.strain_threshold is not None

    def features(self) -> Sequence[Feature]:
        return (*implied_by((*self.talents, *self.abilities)), *super().features())

    def search_text(self) -> str:
        tier = self.tier.label
        return " ".join((tier.en, tier.es, *self.tags, self.source, super().search_text()))


def as_tier(adversary: Adversary, tier: Tier) -> Adversary:
    """Changes an adversary's tier, and adds any strain threshold or ranks that it then needs."""
    if tier is Tier.NEMESIS and adversary.strain_threshold is None:
        adversary = adversary.but(strain_threshold=10 + adversary.characteristics.willpower)
    if adversary.is_minion and tier is not Tier.MINION:
        skills = tuple(skill.but(rank=skill.rank or 1) for skill in adversary.skills)
        adversary = adversary.but(skills=skills)
    return adversary.but(tier=tier)


def unarmed() -> Weapon:
    return Weapon(
        name=str(terms("weapon")["unarmed"]),
        skill="brawl",
        damage=0,
        adds_brawn=True,
        critical=5,
        range=Range.ENGAGED,
        qualities=(Quality(id="knockdown"),),
    )


def weapon_name(weapon: Weapon) -> Argument:
    """A weapon's name for a log, in which bare hands follow the reader's language."""
    return terms("weapon")["unarmed"] if weapon == unarmed() else weapon.name
