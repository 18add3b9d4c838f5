"""Effects that last for a while: the standard ones, and whatever the GM types."""

import re
from functools import cache, cached_property, lru_cache
from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from gmtool.core.messages import Argument, Term, msg, series
from gmtool.core.models import LONGEST_NAME, Model, new_id
from gmtool.core.names import slug
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.profiles.spells import Enchantment
from gmtool.systems.narrative.rules.profiles.weapons import split_rating
from gmtool.systems.narrative.rules.special.rules import Effect, Rule, Rules, bans_in
from gmtool.systems.narrative.rules.special.vocabulary import DICE, Do, Lasts, Per, When
from gmtool.systems.narrative.rules.terms import table

_DIE_TOKEN = re.compile(rf":({'|'.join(Modifier)}):")


class EffectRules(Model):
    """What a status effect or a critical injury does while it lasts."""

    name: Term
    also: str = ""
    """Another name by which it may be typed."""
    text: Term
    rules: tuple[Rule, ...] = ()
    lasts: Lasts | None = None
    turns: int | None = None
    then: str = ""
    """The standard status that follows when its turns run out."""
    injures: Literal["wounds", "strain"] | None = None
    """Each turn that starts over this threshold brings a critical injury."""

    @cached_property
    def bans(self) -> frozenset[str]:
        return bans_in(self.rules)

    @cached_property
    def is_rated(self) -> bool:
        """Whether its amount is the wounds of each turn, as with fire."""
        return any(e.per == Per.RANKS for rule in self.rules for e in rule.effects(Do.WOUNDS))

    @cached_property
    def has_dice(self) -> bool:
        """Whether its amount is a number of dice for its bearer's checks."""
        return any(rule.when is When.ROLL and rule.effects(*DICE) for rule in self.rules)


class Until(Model):
    """The turn with which a status ends."""

    combatant: str
    round: int
    through: bool = Field(default=False, exclude_if=not_)
    """It lasts to the end of that turn even in Star Wars."""
    at_its_start: bool = Field(default=False, exclude_if=not_)
    """It ends as that turn begins even in Genesys."""


@cache
def standard_effects() -> dict[str, EffectRules]:
    rows = table("effects") | table("vehicle_effects")
    return {key: EffectRules(**row) for key, row in rows.items()}


def for_people() -> dict[str, EffectRules]:
    """The standard effects without those of vehicles and their crews."""
    return {key: standard_effects()[key] for key in table("effects")}


class StatusEffect(Model):
    """A status effect on a combatant, such as Disoriented: a standard one or free text."""

    id: str = Field(default_factory=new_id)
    kind: str = ""
    """A standard effect's id, or nothing for free text."""

    text: str = Field(default="", max_length=LONGEST_NAME)
    """The free text, or the weapon of a guided shot."""

    target: str = ""
    """Whom a guided shot pursues."""
    amount: int = Field(default=1, ge=0)
    """How many dice, or a fire's damage."""

    turns: Annotated[int, Field(ge=1, le=999)] | None = None
    """How many of its bearer's turns are left. With None, it lasts until the fight ends."""

    modifier: Modifier | None = None
    secret: bool = False
    fresh: bool = False
    """It began during its bearer's own turn, which therefore does not count."""

    rules: Rules | None = Field(default=None, exclude_if=lambda rules: rules is None)
    """Its own special rules, which take the place of the standard ones."""
    lasts: Lasts | None = Field(default=None, exclude_if=not_)
    until: Until | None = Field(default=None, exclude_if=not_)
    sustained_by: str = Field(default="", exclude_if=not_)
    """The `Ongoing.id` of the committed Force dice that keep it going."""
    spell: Enchantment | None = Field(default=None, exclude_if=not_)

    @property
    def traits(self) -> EffectRules:
        usual = standard_effects().get(self.kind)
        if usual and self.rules is None and self.lasts is None:
            return usual
        return _own_traits(self.kind, self.text, self.modifier, self.rules, self.lasts)

    @property
    def title(self) -> Argument:
        is_counted = self.amount > 1 and (
            self.traits.has_dice or self.traits.is_rated or self.rules
        )
        return series((self.traits.name, f"×{self.amount}" if is_counted else None), " ")

    @property
    def label(self) -> Argument:
        return series((self.title, self.turns), " ")


@lru_cache(maxsize=256)
def _own_traits(
    kind: str, text: str, dice: Modifier | None, rules: tuple[Rule, ...] | None, lasts: Lasts | None
) -> EffectRules:
    own = Term(en=text or kind, es=text or kind)
    typed = (Rule(do=(Effect(what=Do(dice), per=Per.RANKS),)),) if dice else ()
    usual = standard_effects().get(kind) or EffectRules(name=own, text=own, rules=typed)
    return EffectRules(
        name=usual.name,
        text=usual.text,
        rules=usual.rules if rules is None else rules,
        lasts=lasts or usual.lasts,
        then=usual.then,
        injures=usual.injures,
    )


def standard(kind: str, turns: int | None = None, amount: int = 1) -> StatusEffect:
    return StatusEffect(kind=kind, turns=turns or standard_effects()[kind].turns, amount=amount)


def read_effect(written: str) -> StatusEffect:
    """Parses an effect and its turns, such as `Disoriented 2` or `Smoke :setback: 3`.

    A fire has its damage before its turns: `Burning 6 2`.
    """
    name, turns = split_rating(written)
    bare, amount = split_rating(name)
    for key, traits in standard_effects().items():
        if slug(bare) in map(
            slug, filter(None, (key, traits.name.en, traits.name.es, traits.also))
        ):
            if amount is None and any(rule.effects(Do.HIT) for rule in traits.rules):
                raise Refused(
                    msg("Give a fire its damage and its turns: “{name} 6 2”.", name=traits.name)
                )
            if amount is None and turns and traits.is_rated:
                return standard(key, None, turns)
            return standard(key, turns, amount or 1)

    dice = _DIE_TOKEN.findall(name)
    modifier = dice[0] if dice else None
    text = " ".join((name.replace(f":{modifier}:", " ") if dice else name).split()) or name
    values = {
        "text": text,
        "turns": turns or None,
        "modifier": modifier,
        "amount": dice.count(modifier) or 1,
    }
    return validated(StatusEffect, values)
