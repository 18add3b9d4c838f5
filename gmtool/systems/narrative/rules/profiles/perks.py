"""Features, which carry special rules, and the plain numbers that data files give them."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Argument, Term
from gmtool.core.models import Model, Name, Prose
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.prose.prose_rules import dice_in
from gmtool.systems.narrative.rules.profiles.skills import Group, Skill
from gmtool.systems.narrative.rules.special.rules import MOST_RULES, Amount, Effect, Rule, Rules
from gmtool.systems.narrative.rules.special.vocabulary import Do, Per, When
from gmtool.systems.narrative.rules.terms import terms

_SKILL = "skill:"


class Derived(StrEnum):
    """The numbers of a sheet besides its characteristics and skills."""

    WOUNDS = "wound_threshold"
    STRAIN = "strain_threshold"
    SOAK = "soak"
    MELEE_DEFENCE = "melee_defence"
    RANGED_DEFENCE = "ranged_defence"
    FORCE = "force_rating"
    CAPACITY = "encumbrance_threshold"
    VEHICLE_DEFENCE = "vehicle_defence"
    VEHICLE_SILHOUETTE = "vehicle_silhouette"
    VEHICLE_SPEED = "vehicle_speed"
    EARNED = "xp_earned"
    SPENT = "xp_spent"

    @property
    def label(self) -> Term:
        return terms("figure")[self]


OF_A_PILOT = (Derived.VEHICLE_DEFENCE, Derived.VEHICLE_SILHOUETTE, Derived.VEHICLE_SPEED)
"""The figures that somebody changes of whatever it pilots."""


class Extra(StrEnum):
    """What a rule can add to a roll besides the dice of a `Modifier`."""

    ABILITY = "ability"
    FORCE = "force"
    SUCCESS = "success"
    ADVANTAGE = "advantage"
    THREAT = "threat"
    FAILURE = "failure"
    TRIUMPH = "triumph"


class DiceRule(Model):
    """Dice or symbols that a data file says a talent or an item adds to certain checks."""

    gives: Modifier | Extra = Modifier.BOOST
    amount: Amount = 1
    """How many for each rank. Negative to remove, or to downgrade."""
    on: tuple[str, ...] = ()
    """Ids of skills, characteristics or groups of skills. With none, every check."""
    optional: bool = False
    """It depends on the situation, and so is offered as a toggle."""
    once: bool = False
    """Further ranks add nothing."""
    against: bool = False
    """It alters attacks on its owner, and not its owner's checks."""

    def as_rule(self) -> Rule:
        per = Per.FORCE_RATING if self.gives is Extra.FORCE else "" if self.once else Per.RANKS
        return Rule(
            when=When.TARGETED if self.against else When.ROLL,
            on=self.on or ((Group.COMBAT,) if self.against else ()),
            optional=self.optional,
            do=(Effect(what=Do(self.gives), amount=self.amount, per=per),),
        )


class Perks(Model):
    """What a data file says of a feature in plain numbers. It is played as `Rule`s."""

    bonuses: dict[str, Amount] = Field(default_factory=dict)
    """For each rank, by figure: a characteristic, a `Derived`, or `skill:` and a skill's id."""
    dice: tuple[DiceRule, ...] = ()
    career_skills: tuple[str, ...] = ()
    links: dict[str, Characteristic] = Field(default_factory=dict)
    """Another characteristic that each of these skills uses, whenever it is the higher one."""
    armour_soak: Annotated[int, Field(ge=0, le=99)] | None = None
    """The bonuses need worn armour of at least this soak."""
    raises_characteristic: bool = False
    """Each rank adds 1 to a characteristic that the buyer chooses."""


NO_PERKS = Perks()


@cached_by_identity(lambda perks: (perks,), size=2048)
def rules_in(perks: Perks) -> tuple[Rule, ...]:
    figures = tuple(
        Effect(what=Do.FIGURE, of=figure, amount=amount, per=Per.RANKS)
        for figure, amount in perks.bonuses.items()
    )
    bonuses = (
        Rule(when=When.ALWAYS, armour=perks.armour_soak, do=figures[start : start + MOST_RULES])
        for start in range(0, len(figures), MOST_RULES)
    )
    links = (
        Rule(on=(skill_id,), do=(Effect(what=Do.CHARACTERISTIC, of=characteristic),))
        for skill_id, characteristic in perks.links.items()
    )
    return (*(dice.as_rule() for dice in perks.dice), *bonuses, *links)


class Feature(Model):
    """The base of talents, items, species and careers: a name, a text and any rules."""

    name: Name
    key: str = ""
    """Its id in its data set, which is the same in every language."""
    text: Prose = ""
    # Left out when empty: a large fight holds hundreds, and is written whole at every step.
    perks: Perks = Field(
        default_factory=lambda: NO_PERKS,
        exclude_if=lambda perks: perks is NO_PERKS or perks == NO_PERKS,
    )
    rules: Rules | None = Field(default=None, exclude_if=lambda rules: rules is None)
    """Its own special rules, which take the place of any that it would have otherwise."""
    name_only: bool = False
    """It was imported by its key, and waits for its data set."""

    @property
    def working_rules(self) -> tuple[Rule, ...]:
        """Its own rules, or else the usual ones."""
        return self.usual_rules if self.rules is None else self.rules

    @property
    def usual_rules(self) -> tuple[Rule, ...]:
        """The rules of its perks, and any dice that its text seems to give."""
        return (*rules_in(self.perks), *(() if self.perks.dice else dice_in(self.text)))

    @property
    def sheet_rules(self) -> tuple[Rule, ...]:
        """Rules among which are all that change a sheet. They are quicker to find than the rest."""
        return rules_in(self.perks) if self.rules is None else self.rules

    @property
    def career_skills_given(self) -> tuple[str, ...]:
        return self.perks.career_skills

    def is_called(self, other: "Feature") -> bool:
        return (self.key != "" and self.key == other.key) or slug(self.name) == slug(other.name)


def skill_figure(skill_id: str) -> str:
    return _SKILL + skill_id


def skill_of(figure: str) -> str | None:
    return figure.removeprefix(_SKILL) if figure.startswith(_SKILL) else None


def figure_label(figure: str) -> Argument:
    if skill_id := skill_of(figure):
        return Skill(id=skill_id).label
    groups = map(terms, ("characteristic", "figure", "vehicle_figure"))
    return next((group[figure] for group in groups if figure in group), figure)
