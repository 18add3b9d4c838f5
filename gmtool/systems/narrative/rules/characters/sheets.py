"""A character with its final figures worked out."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeVar, cast

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.caching import cached_by_identity
from gmtool.systems.narrative.rules.characters.characters import Character, Experience
from gmtool.systems.narrative.rules.characters.corrections import corrected
from gmtool.systems.narrative.rules.characters.free_ranks import birthright, gifts
from gmtool.systems.narrative.rules.characters.goods.equipment import best_armour, weight
from gmtool.systems.narrative.rules.characters.goods.fittings import (
    added_weapons,
    all_fitted,
    innate_talents,
    owners_features,
)
from gmtool.systems.narrative.rules.characters.ledger import MOST_XP, Dealing
from gmtool.systems.narrative.rules.characters.powers.bought_powers import bought_powers
from gmtool.systems.narrative.rules.characters.sources import (
    TYPED,
    Sources,
    earned_talents,
    sources_of,
    sum_of,
)
from gmtool.systems.narrative.rules.characters.species import Gift
from gmtool.systems.narrative.rules.options import Options, options_of
from gmtool.systems.narrative.rules.profiles.characteristics import (
    HIGHEST_RATING,
    Characteristic,
    Characteristics,
)
from gmtool.systems.narrative.rules.profiles.genres import counterparts
from gmtool.systems.narrative.rules.profiles.held_powers import HeldPower
from gmtool.systems.narrative.rules.profiles.held_rules import armour_features, best_link
from gmtool.systems.narrative.rules.profiles.perks import (
    Derived,
    Feature,
    skill_figure,
    skill_of,
)
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.skills import Group, Skill, standard_skills
from gmtool.systems.narrative.rules.profiles.talents import Talent, gathered
from gmtool.systems.narrative.rules.profiles.weapons import (
    HIGHEST_NUMBER,
    Goods,
    Weapon,
    told_apart,
)
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do

P = TypeVar("P", bound=Profile)

RANGED_SOAK = "ranged_soak"
FIGURE_FIELDS = ("characteristics", "skills", "xp", RANGED_SOAK, *map(str, TYPED))
"""The fields in which a sheet holds final figures, and a stored character typed ones."""
COMPUTED = (*FIGURE_FIELDS, "talents", "abilities", "weapons", "items", "career_skills")


class Sheet(Character):
    """A character with its final figures computed. It is never stored: see `as_stored`."""

    stored: Character = Field(exclude=True)
    sources: Sources = Field(exclude=True)
    options: Options = Field(exclude=True)
    as_computed: dict[str, Any] = Field(exclude=True)

    @property
    def encumbrance(self) -> int:
        return sum(map(weight, (*self.weapons, *self.items)))

    @property
    def encumbrance_threshold(self) -> int:
        return self.figure(Derived.CAPACITY)

    @property
    def overload(self) -> int:
        return max(0, self.encumbrance - self.encumbrance_threshold)

    @property
    def guarding_weapons(self) -> Sequence[Weapon]:
        return () if self.build.species else super().guarding_weapons

    def features(self) -> Sequence[Feature]:
        equipped = (item for item in self.items if item.is_equipped)
        armour = best_armour(self.items)
        qualities = armour_features(armour.qualities, f"{armour.name} armour") if armour else ()
        attachments = owners_features((*self.weapons, *self.items))
        return (*super().features(), *equipped, *qualities, *attachments)

    @property
    def rule_sources(self) -> tuple[object, ...]:
        return (*super().rule_sources, self.items, self.weapons, self.ledger, self.imported_ledger)

    @property
    def full_force_rating(self) -> int:
        return self.force_rating

    def find_powers(self) -> Iterable[HeldPower]:
        return (*bought_powers(self.lines, self.force_rating), *super().find_powers())

    @property
    def armour_soak(self) -> int | None:
        armour = best_armour(self.items)
        return armour.soak if armour else None if self.gear else -1

    @property
    def own_talents(self) -> tuple[Talent, ...]:
        """Its talents without those that only an attachment gives."""
        if not any(innate_talents((*self.weapons, *self.items))):
            return self.talents
        return gathered((*self.stored.talents, *earned_talents(self.stored)))

    def lowered(self, characteristic: Characteristic, by: int) -> Self:
        sheet = super().lowered(characteristic, by)
        lost = self.losses.get(characteristic, 0) + by
        if self.build.species is None or lost < 0:
            return sheet

        losses = {key: n for key, n in (self.losses | {characteristic: lost}).items() if n}
        return sheet.but(
            losses=losses, as_computed=self.as_computed | {"characteristics": sheet.characteristics}
        )

    @property
    def own_skills(self) -> list[str]:
        """The skills that it holds, those ticked by hand, and the magic of its career."""
        standard = standard_skills()
        magic = (
            key
            for key in self.career_skills
            if key in standard and standard[key].group is Group.MAGIC
        )
        return [
            *super().own_skills,
            *filter(self.options.leaves_out, (*self.stored.career_skills, *magic)),
        ]

    def stand_ins(self, skill_id: str) -> list[str]:
        """Where the campaign lists both of two skills, neither takes the other's place."""
        leaves_out = self.options.leaves_out
        return [key for key in counterparts(skill_id) if leaves_out(key) or leaves_out(skill_id)]

    def may_leave_the_career(self, skill_id: str) -> bool:
        """Whether a career skill can be unmarked: only if it was marked by hand."""
        return skill_id not in self.of(self.stored.but(career_skills=())).career_skills

    def figure(self, figure: str) -> int:
        return sum_of(self.sources.get(figure, ()))

    def natural(self, figure: str) -> int:
        return max(
            0, sum_of(source for source in self.sources.get(figure, ()) if source.is_natural)
        )

    def of(self, character: Character) -> "Sheet":
        """The sheet of a changed character, in the same campaign."""
        return sheet_of(character, self.options)

    def as_typed(self) -> Character:
        """What a form edits: the final figures, with the lists that were typed in."""
        return self.stored.but(**{name: getattr(self, name) for name in FIGURE_FIELDS})


def sheet_of(character: Character, options: Options) -> Sheet:
    weapons, items = all_fitted(character.weapons), all_fitted(character.items)
    goods: list[Goods] = [*weapons, *items]
    sources = sources_of(character.but(weapons=weapons, items=items), options)

    def final(figure: str, least: int = 0, most: int = HIGHEST_NUMBER) -> int:
        return max(least, min(sum_of(sources.get(figure, ())), most))

    scores = Characteristics(
        **{
            characteristic.value: final(characteristic, most=HIGHEST_RATING)
            for characteristic in Characteristic
        }
    )
    innate = corrected(innate_talents(goods), character.corrections)
    talents = gathered((*character.talents, *earned_talents(character), *innate))
    holders = birthright(character)
    paths = filter(None, (character.build.career, *character.specializations))
    features = (*paths, *holders, *talents)
    rules = [rule for feature in features for rule in feature.sheet_rules]

    given = (key for feature in features for key in feature.career_skills_given)
    gained = final(Derived.SOAK) - character.soak + sum_of(sources.get(RANGED_SOAK, ()))
    ranged_soak = None if character.ranged_soak is None else max(0, character.ranged_soak + gained)

    computed: dict[str, Any] = {derived.value: final(derived) for derived in TYPED} | {
        "wound_threshold": final(Derived.WOUNDS, 1),
        "strain_threshold": character.strain_threshold and final(Derived.STRAIN, 1),
        "force_rating": final(Derived.FORCE, most=HIGHEST_RATING),
        "ranged_soak": ranged_soak,
        "characteristics": scores,
        "skills": _skills(character, sources, scores, rules),
        "xp": Experience(
            earned=final(Derived.EARNED, -MOST_XP, MOST_XP),
            spent=final(Derived.SPENT, -MOST_XP, MOST_XP),
        ),
        "talents": talents,
        "abilities": (*character.abilities, *map(_as_ability, gifts(character))),
        "weapons": told_apart(
            (
                *weapons,
                *(weapon for holder in holders for weapon in holder.weapons),
                *(
                    weapon
                    for piece in goods
                    if piece.attachments
                    for weapon in added_weapons(piece)
                ),
            )
        ),
        "items": items,
        "career_skills": tuple(
            dict.fromkeys((*character.career_skills, *options.in_the_setting(given)))
        ),
    }
    extras = {"stored": character, "sources": sources, "options": options, "as_computed": computed}
    values: dict[str, Any] = vars(character) | computed | extras
    return Sheet.model_construct(**values)


@cached_by_identity(lambda character: (character,), size=64)
def _sheets_of(character: Character) -> dict[Options, Sheet]:
    """A cache of `sheet_of`, since a fight reads its characters several times for each key press.

    The store returns the same object for as long as the record is unchanged.
    """
    return {}


def in_play(view: View, profile: P) -> P:
    """The profile that the rules read: a character's `Sheet`, or an adversary unchanged."""
    if not isinstance(profile, Character) or isinstance(profile, Sheet):
        return profile

    sheets, options = _sheets_of(profile), options_of(view.campaign)
    if options not in sheets:
        sheets[options] = sheet_of(profile, options)
    return cast(P, sheets[options])


def find_sheet(view: View, query: str) -> Sheet:
    return sheet_of(view.find(Character, query), options_of(view.campaign))


def _as_ability(gift: Gift) -> Talent:
    return Talent(
        name=gift.name,
        key=gift.key,
        text=gift.text,
        perks=gift.perks,
        rules=gift.rules,
        chosen=gift.chosen,
    )


def _skills(
    character: Character, sources: Sources, scores: Characteristics, rules: list[Rule]
) -> tuple[Skill, ...]:
    skills = {
        line.key: Skill(id=line.key, name=line.name)
        for line in character.lines
        if line.kind is Dealing.SKILL
    }
    skills |= {skill.id: skill for skill in character.skills}
    for key in filter(None, map(skill_of, sources)):
        rank = max(0, min(sum_of(sources[skill_figure(key)]), HIGHEST_RATING))
        skills[key] = (skills.get(key) or Skill(id=key)).but(rank=rank)

    links = [rule for rule in rules if rule.effects(Do.CHARACTERISTIC)]
    for key in (key for rule in links for key in rule.on):
        skill = skills.get(key) or Skill(id=key)
        if (linked := best_link(skill, scores, links)) is not skill.linked:
            skills[key] = skill.but(characteristic=linked)
    return tuple(skills[key] for key in sorted(skills))
