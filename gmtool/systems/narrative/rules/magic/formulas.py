"""A spell as one caster puts it together: its difficulty, its reach, its damage and its rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from gmtool.core.messages import Message, msg
from gmtool.core.names import unknown
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.magic.casters import favourites, magic_skills, printed_spells
from gmtool.systems.narrative.rules.magic.implements import (
    Implement,
    carried_by,
    implement_called,
    kinds,
)
from gmtool.systems.narrative.rules.magic.known_spells import known_spells, more_skills
from gmtool.systems.narrative.rules.magic.stat_blocks import counts_the_first_success
from gmtool.systems.narrative.rules.profiles.checks import Part
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.spells import (
    HARDEST_SPELL,
    Addition,
    Does,
    Favourite,
    Recipe,
    Spell,
    Trait,
)
from gmtool.systems.narrative.rules.profiles.weapons import Quality, Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import MOST_RULES, Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do, Per

STRAIN_FOR_A_SPELL = 2
_KNOWLEDGE = "knowledge"


@dataclass(frozen=True)
class Formula:
    """A caster's spell with its skill, additions and implement."""

    profile: Profile
    spell: Spell
    skill: str
    additions: tuple[Addition, ...] = ()
    """One that is added twice is listed twice."""
    implement: Implement | None = None
    title: str = ""
    """The name of the favourite that it is."""
    standing: int = 1

    @property
    def name(self) -> str:
        return self.title or self.spell.name

    @property
    def recipe(self) -> Recipe:
        return Recipe(
            spell=self.spell.name if self.is_final else self.spell.ref,
            skill=self.skill,
            additions=tuple(addition.ref for addition in self.additions),
            implement=self.implement.name if self.implement else "",
        )

    @cached_property
    def is_final(self) -> bool:
        """Whether it is a stat block's spell, whose figures include any implement."""
        return any(favourite.own is self.spell for favourite in printed_spells(self.profile))

    @property
    def knowledge(self) -> int:
        """The caster's ranks in Knowledge or, where a setting has several, in the best."""
        kinds = (skill.id for skill in self.profile.skills if skill.id.startswith(_KNOWLEDGE))
        return max(self.profile.rank(key, self.standing) for key in ("lore", *kinds))

    def times(self, trait: Trait) -> int:
        return sum(addition.trait is trait for addition in self.additions)

    def count_of(self, addition: Addition) -> int:
        return sum(other.ref == addition.ref for other in self.additions)

    def most_of(self, addition: Addition) -> int:
        """How often an addition can be of use. Range ends at extreme."""
        if addition.trait is Trait.RANGE:
            return Range.EXTREME.band - (self._usual_reach or Range.ENGAGED).band
        return HARDEST_SPELL if addition.repeats else 1

    def cost_of(self, addition: Addition) -> int:
        """The difficulty that one more of an addition would add."""
        held, is_first = self.implement, not self.count_of(addition)
        return addition.cost - (held.discount(addition, is_first=is_first) if held else 0)

    @property
    def is_aimed(self) -> bool:
        """Whether it has a target other than its caster."""
        does = self.spell.does
        return does is Does.ATTACK or (self.reach is not None and does is not Does.CONJURE)

    @cached_property
    def waived(self) -> int:
        """The difficulty that the implement takes off."""
        implement, additions = self.implement, self.additions
        return sum(
            implement.discount(addition, is_first=addition not in additions[:place])
            for place, addition in enumerate(additions)
            if implement
        )

    @property
    def difficulty(self) -> int:
        added = sum(addition.cost for addition in self.additions)
        return self.spell.difficulty + added - self.waived

    @property
    def reach(self) -> Range | None:
        """How far it reaches, or None if it is for its caster alone."""
        usual = self._usual_reach
        return usual and usual.shifted(self.times(Trait.RANGE))

    @property
    def _usual_reach(self) -> Range | None:
        return Range.SHORT if self.times(Trait.OUTWARD) else self.spell.range

    def parts(self) -> list[Part]:
        """Its difficulty with its sum, as in "Attack 1 + 4 − 1 (Magic staff)", and any upgrade."""
        added = self.difficulty + self.waived - self.spell.difficulty
        reason = f"{self.spell.name} {self.spell.difficulty}" + f" + {added}" * bool(added)
        if self.implement and self.waived:
            reason += f" − {self.waived} ({self.implement.name})"

        parts = [Part("spell", reason, Modifier.DIFFICULTY, self.difficulty)]
        if self.implement and (upgrades := self.implement.rules.upgrades):
            name = self.implement.name
            parts.append(Part("implement", name, Modifier.UPGRADE_DIFFICULTY, upgrades))
        return parts

    def objections(self, eased: int = 0) -> Iterator[Message]:
        """The rules that it breaks. `eased` is the difficulty that talents take off."""
        profile, skill = self.profile, self.profile.skill(self.skill).label
        if not profile.is_trained(self.skill):
            yield msg("{name} has no rank in {skill}.", name=profile.name, skill=skill)
        if not casts(self.skill, self.spell):
            yield msg("{skill} cannot cast {spell}.", skill=skill, spell=self.spell.name)

        for addition, count in Counter(self.additions).items():
            if addition.skill not in ("", self.skill):
                yield msg(
                    "{skill} lacks {addition}, which is only for {other}.",
                    skill=skill,
                    addition=addition.name,
                    other=Skill(id=addition.skill).label,
                )
            if count > 1 and not addition.repeats:
                yield msg("{addition} can be added only once.", addition=addition.name)
            if addition.trait is Trait.RANGE and count > (most := self.most_of(addition)):
                yield msg(
                    "No range is beyond “{range}”, so {addition} allows {most} at most.",
                    range=Range.EXTREME.label,
                    addition=addition.name,
                    most=most,
                )
            if addition.trait is Trait.SINGLE and self.times(Trait.TARGETS):
                yield msg("{addition} is for one target only.", addition=addition.name)

        if (difficulty := self.difficulty - eased) > HARDEST_SPELL:
            yield msg(
                "The difficulty is {difficulty}, and a spell’s cannot pass {most}.",
                difficulty=difficulty,
                most=HARDEST_SPELL,
            )

    @cached_property
    def weapon(self) -> Weapon:
        """An attack spell as a weapon. Without a critical rating, a Triumph still buys one."""
        score = self.profile.score(self.profile.linked(self.skill))
        damage = score * (2 if self.times(Trait.EMPOWERED) else 1)
        damage += self.implement.rules.damage if self.implement else 0
        usual = self.spell.weapon or Weapon(name=self.name, damage=damage)

        additions, rank = dict.fromkeys(self.additions), self.knowledge
        plain = (Quality(id=key) for addition in additions for key in addition.qualities)
        rated = (
            Quality(id=key, rating=rank) for addition in additions for key in addition.rated if rank
        )
        criticals = (addition.critical for addition in additions if addition.critical)
        return usual.but(
            name=self.name,
            skill=self.skill,
            range=self.reach or Range.SHORT,
            critical=min(criticals, default=usual.critical),
            qualities=(*usual.qualities, *rated, *plain),
            rules=self.rules(),
        )

    def rules(self, successes: int = 1) -> tuple[Rule, ...]:
        """The rules of the spell and its additions, with the caster's numbers worked in."""
        return tuple(rule for _, rule in self.named_rules(successes))

    def named_rules(self, successes: int = 1) -> list[tuple[str, Rule]]:
        """Each of its rules, after the name of the addition or the spell that brings it."""
        every = self.spell.grows_every
        every = min(every, 1) if self.times(Trait.EMPOWERED) else every
        is_whole = every and self.is_final and counts_the_first_success(self.spell.text)
        counted = successes if is_whole else successes - 1
        numbers = {"": 1, _KNOWLEDGE: self.knowledge}
        if self.spell.does is not Does.ATTACK:
            numbers[Per.SUCCESSES] = successes

        def settled(effect: Effect) -> Effect:
            if effect.per not in numbers:
                return effect
            grows = every and effect.what is Do.DAMAGE and not effect.per
            factor = 1 + counted // every if grows else numbers[effect.per]
            size = effect.amount * factor + effect.plus
            return effect.but(amount=max(-999, min(size, 999)), per="", plus=0)

        additions = ((added.name, added.rules) for added in dict.fromkeys(self.additions))
        rules = []
        for name, own in ((self.name, self.spell.rules), *additions):
            for rule in own or ():
                effects = tuple(effect for effect in map(settled, rule.do) if effect.amount)
                rules += [(name, rule.but(do=effects))] if effects or not rule.do else []
        return rules[:MOST_RULES]


def castable(formula: Formula, spells: Iterable[Spell]) -> list[Spell]:
    """A formula's spell and the others of its caster's skills, or all for one who has none."""
    skills = magic_skills(formula.profile)
    return [
        spell
        for spell in spells
        if not skills or spell is formula.spell or any(casts(key, spell) for key in skills)
    ]


def casts(skill_id: str, spell: Spell) -> bool:
    return not spell.skills or skill_id in (*spell.skills, *more_skills(spell))


def formula_of(profile: Profile, spell: Spell, recipe: Recipe, standing: int = 1) -> Formula:
    """Puts a recipe together. With no skill, it takes the caster's best for that spell."""
    additions = []
    for name in recipe.additions:
        if (addition := spell.addition(name)) is None:
            known = (addition.ref for addition in spell.additions)
            raise unknown(name, known, msg("additions of {spell}", spell=spell.name))
        additions.append(addition)

    implement = implement_called(profile, recipe.implement) if recipe.implement else None
    if recipe.implement and implement is None:
        names = (*(held.name for held in carried_by(profile)), *kinds())
        raise unknown(recipe.implement, names, msg("implements"))

    skill = recipe.skill or best_magic_skill(profile, spell)
    title = recipe.name if isinstance(recipe, Favourite) else ""
    return Formula(profile, spell, skill, tuple(additions), implement, title, standing)


def best_magic_skill(profile: Profile, spell: Spell) -> str:
    own = magic_skills(profile)
    able = [key for key in own if casts(key, spell)]
    return (able or own or spell.skills or ("arcana",))[0]


def favourite_formulas(profile: Profile, standing: int = 1) -> list[Formula]:
    """The caster's named spells. An implement that it no longer carries is left out."""
    carried, formulas = {implement.name for implement in carried_by(profile)}, []
    for favourite in favourites(profile):
        spell = favourite.own or known_spells().get(favourite.spell)
        if spell is not None:
            usable = favourite.but(
                implement=favourite.implement if favourite.implement in carried else "",
                additions=tuple(filter(spell.addition, favourite.additions)),
            )
            formulas.append(formula_of(profile, spell, usable, standing))
    return formulas


def saved_formulas(profile: Profile) -> list[Formula]:
    """Its named spells but for those of a stat block, which are told as abilities."""
    return [formula for formula in favourite_formulas(profile) if not formula.is_final]
