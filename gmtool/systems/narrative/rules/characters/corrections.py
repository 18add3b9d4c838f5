"""What the GM has changed about the talents that a character bought, imported or was born with.

They are kept apart from the ledger, so that they hold for every rank and outlast a new import.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from operator import not_
from typing import TypeVar

from pydantic import Field

from gmtool.core.models import Model
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.special.rules import Rules

T = TypeVar("T", bound=Talent)


class Correction(Model):
    """Rules or choices that take the place of a talent's."""

    rules: Rules | None = Field(default=None, exclude_if=lambda rules: rules is None)
    chosen: tuple[str, ...] = Field(default=(), exclude_if=not_)


def correction_key(talent: Feature) -> str:
    return talent.key or slug(talent.name) or talent.name


def correction_of(talent: Feature, corrections: Mapping[str, Correction]) -> Correction:
    found = corrections.get(correction_key(talent)) or corrections.get(slug(talent.name))
    return found or Correction()


def corrected(ranks: Iterable[T], corrections: Mapping[str, Correction]) -> Iterator[T]:
    """Some ranks of talents with their corrections. Each rank takes its share of the choices."""
    held = Counter[str]()
    for talent in ranks:
        correction, talent = correction_of(talent, corrections), as_corrected(talent, corrections)

        earlier, key = held[correction_key(talent)], correction_key(talent)
        held[key] += talent.times
        if correction.chosen:
            start = talent.but(rank=earlier).choices_allowed if earlier else 0
            end = talent.but(rank=held[key]).choices_allowed
            share = correction.chosen[start:end] if start < end else correction.chosen[:end]
            talent = talent.but(chosen=share or talent.chosen)
        yield talent


def with_correction(
    corrections: Mapping[str, Correction], talent: Feature, correction: Correction
) -> dict[str, Correction]:
    """Sets a talent's correction. One that changes nothing is not kept."""
    names = (correction_key(talent), slug(talent.name))
    others = {key: value for key, value in corrections.items() if key not in names}
    return others if correction == Correction() else others | {names[0]: correction}


def as_corrected(talent: T, corrections: Mapping[str, Correction]) -> T:
    """A talent with the rules that the GM has given it."""
    rules = correction_of(talent, corrections).rules
    return talent if rules is None else talent.but(rules=rules)
