"""Effects that last for a while: the standard ones, and whatever the GM types."""

import re
from enum import StrEnum
from functools import cache
from typing import Annotated

from pydantic import Field

from gmtool.core.messages import Argument, Term, msg, series
from gmtool.core.models import LONGEST_NAME, Model, new_id
from gmtool.core.names import slug
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.weapons import split_rating
from gmtool.systems.narrative.rules.terms import table

_DIE_TOKEN = re.compile(rf":({'|'.join(Modifier)}):")


class Flag(StrEnum):
    """The rules that an effect or an injury can bring, besides altering pools."""

    NO_ACTION = "no-action"
    NO_MANOEUVRE = "no-manoeuvre"
    NO_FREE_MANOEUVRE = "no-free-manoeuvre"
    NO_CHOSEN_STRAIN = "no-chosen-strain"
    NO_BOOST = "no-boost"
    ACTS_LAST = "acts-last"
    ACTIONS_STRAIN = "actions-strain"
    ONE_CHECK = "one-check"
    ONE_ROUND = "one-round"
    BURNS = "burns"
    BLEEDS = "bleeds"
    COSTS_A_POINT = "costs-a-point"
    OPENS_GUARD = "opens-guard"
    WEAKENS = "weakens"
    WEAKENS_FOR_GOOD = "weakens-for-good"
    DYING = "dying"
    DEAD = "dead"


class EffectRules(Model):
    """What a status effect or a critical injury does while it lasts."""

    name: Term
    text: Term
    flags: frozenset[Flag] = frozenset()
    modifier: Modifier | None = None
    amount: int = 1
    """How many dice. At 0 it is only shown, and the GM raises it when it applies."""

    characteristics: tuple[Characteristic, ...] = ()
    """It alters only checks of these characteristics. With none, every check."""

    worse_for: tuple[str, ...] = ()
    turns: int | None = None

    def amount_for(self, skill_id: str, linked: Characteristic) -> int | None:
        """How many dice it adds to a check, or None if it does not apply."""
        if self.modifier is None or (self.characteristics and linked not in self.characteristics):
            return None
        return self.amount + (skill_id in self.worse_for)


@cache
def standard_effects() -> dict[str, EffectRules]:
    return {key: EffectRules(**row) for key, row in table("effects").items()}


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

    @property
    def traits(self) -> EffectRules:
        own = Term(en=self.text or self.kind, es=self.text or self.kind)
        return standard_effects().get(self.kind) or EffectRules(
            name=own, text=own, modifier=self.modifier
        )

    @property
    def title(self) -> Argument:
        times = f"×{self.amount}" if self.traits.modifier and self.amount > 1 else None
        return series((self.traits.name, times), " ")

    @property
    def label(self) -> Argument:
        return series((self.title, self.turns), " ")


def standard(kind: str, turns: int | None = None, amount: int = 1) -> StatusEffect:
    return StatusEffect(kind=kind, turns=turns or standard_effects()[kind].turns, amount=amount)


def read_effect(written: str) -> StatusEffect:
    """Parses an effect and its turns, such as `Disoriented 2` or `Smoke :setback: 3`.

    A fire has its damage before its turns: `Burning 6 2`.
    """
    name, turns = split_rating(written)
    bare, amount = split_rating(name)
    for key, traits in standard_effects().items():
        if slug(bare) in (key, slug(traits.name.en), slug(traits.name.es)):
            if Flag.BURNS in traits.flags and amount is None:
                raise Refused(
                    msg("Give a fire its damage and its turns: “{name} 6 2”.", name=traits.name)
                )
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
