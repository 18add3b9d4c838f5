"""Gathers the special rules of talents, equipment, injuries and statuses, with their sources."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from gmtool.core.messages import Argument, series
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic, Characteristics
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.held_powers import HeldPower
from gmtool.systems.narrative.rules.profiles.ongoing import Ongoing
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import Quality, Weapon
from gmtool.systems.narrative.rules.special.rules import Effect, Rule, bans_in
from gmtool.systems.narrative.rules.special.shipped import known_talent, quality_rules, rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import Do, Per, When
from gmtool.systems.narrative.rules.terms import terms

_CORTOSIS = re.compile(
    r"cortosis[^,;\n(]*(armou?r|chassis)|armadura[^,;\n(]*cortosis|\([^)]*(soak|protecci)[^)]*cortosis",
    re.IGNORECASE,
)


POWER = "power:"
"""How the keys of a Force power's rules begin."""


class Holder(Enum):
    """What sort of thing a rule belongs to."""

    FEATURE = auto()
    WEAPON = auto()
    INJURY = auto()
    STATUS = auto()


class HeldRule(NamedTuple):
    """A special rule, with the talent or other thing that brings it."""

    rule: Rule
    key: str
    source: str
    """The key of what brings it, under which its uses are counted."""
    name: Argument
    holder: Holder = Holder.FEATURE
    ranks: int = 1
    shows_ranks: bool = False
    talent: Talent | None = None
    is_secret: bool = False
    """The players do not know of what brings it."""

    @property
    def label(self) -> Argument:
        return series((self.name, self.ranks), " ") if self.shows_ranks else self.name

    @property
    def known_as(self) -> str | None:
        return self.talent.known_as if self.talent else None

    def is_called(self, name: str) -> bool:
        """Whether this is its name, or the name of its talent in the other language."""
        return is_called(self.talent, name) if self.talent else slug(name) == slug(str(self.name))


class RuleBook:
    """The rules of some features, by trigger."""

    def __init__(self, features: Iterable[Feature], powers: Sequence[HeldPower] = ()) -> None:
        self.powers = powers
        self._rules: dict[When, list[HeldRule]] = defaultdict(list)
        self.lent: list[HeldRule] = []
        """The rules that come up for its owner's allies."""
        self.ranks: dict[str, int] = {}
        """The ranks in each known talent."""

        self._namesakes: dict[str, list[object]] = defaultdict(list)
        for feature in features:
            if isinstance(feature, Talent) and (known := feature.known_as):
                self.ranks[known] = max(self.ranks.get(known, 0), feature.times)

            # A stat block may list one thing twice, as a talent and as an ability.
            namesakes, identity = self._namesakes[source_of(feature)], _identity(feature)
            if identity not in namesakes:
                namesakes.append(identity)
                for held in of_feature(feature, self.source_of(feature)):
                    (self.lent if held.rule.for_allies else self._rules[held.rule.when]).append(
                        held
                    )

        for held in chain.from_iterable(map(of_power, powers)):
            self._rules[held.rule.when].append(held)
        self.bans = bans_in(held.rule for held in self.at(When.ALWAYS))

    def source_of(self, feature: Feature) -> str:
        """A feature's source, which is numbered if an earlier one has the same."""
        source = source_of(feature)
        namesakes = self._namesakes.get(source, [])
        if len(namesakes) < 2 or _identity(feature) not in namesakes[1:]:
            return source
        return f"{source}#{namesakes.index(_identity(feature)) + 1}"

    def at(self, when: When) -> Sequence[HeldRule]:
        return self._rules.get(when, ())

    def __iter__(self) -> Iterator[HeldRule]:
        return chain(*self._rules.values(), self.lent)


def is_called(feature: Feature, name: str) -> bool:
    if slug(name) == slug(feature.name):
        return True
    known = feature.known if isinstance(feature, Talent) else None
    return known is not None and known is known_talent(name)


def source_of(feature: Feature) -> str:
    return f"{'talent' if isinstance(feature, Talent) else 'item'}:{slug(feature.name)}"


def _identity(feature: Feature) -> object:
    """What two features have in common if they are one thing."""
    known = feature.known_as if isinstance(feature, Talent) else None
    return known or feature.name.casefold(), feature.rules, None if known else feature.working_rules


def of_feature(feature: Feature, source: str = "") -> Iterator[HeldRule]:
    source, talent = source or source_of(feature), feature if isinstance(feature, Talent) else None
    known = talent.known if talent and talent.name_only else None
    for number, rule in enumerate(feature.working_rules):
        yield HeldRule(
            rule,
            f"{source}:{number}",
            source,
            known.name if known else feature.name,
            ranks=talent.times if talent else 1,
            shows_ranks=talent is not None and talent.rank is not None and not rule.after,
            talent=talent,
            is_secret=isinstance(feature, Ongoing) and feature.secret,
        )


def of_power(power: HeldPower) -> Iterator[HeldRule]:
    """The rules that add a power's Force dice to a check, and spend their points on it."""
    source = POWER + power.known.id
    for way in (way for way in power.ways if way.skills):
        check = Rule(on=power.skills_for(way), needs=way.needs)
        dice = Effect(what=Do.FORCE, per=Per.FORCE_RATING)
        yield HeldRule(check.but(optional=not way.needs, do=(dice,)), source, source, power.name)

        for effect in way.do:
            buying = (effect.but(per=Per.CHOSEN),)
            rule = check.but(when=When.ROLLED, pips=way.points, do=buying)
            name = series((power.name, rule_terms("do")[effect.what]), ": ")
            yield HeldRule(rule, f"{source}:{effect.what}", source, name)

        for upgrade in filter(power.count, power.upgrades_for(way)):
            if upgrade.do:
                rule = check.but(pips=upgrade.points, crowd=Per.RANKS, do=upgrade.do)
                key, ranks = f"{source}:{upgrade.id}", power.count(upgrade)
                yield HeldRule(rule, key, source, power.name_of(upgrade), ranks=ranks)


def of_weapon(weapon: Weapon) -> Iterator[HeldRule]:
    """A weapon's own rules, without those of its qualities."""
    source = f"weapon:{slug(weapon.handle)}"
    is_bare = weapon.is_unarmed and not weapon.rating("disorient")
    for number, rule in enumerate((*weapon.rules, *quality_rules("unarmed").rules * is_bare)):
        yield HeldRule(rule, f"{source}:{number}", source, weapon.name, Holder.WEAPON)


def of_qualities(weapon: Weapon) -> Iterator[HeldRule]:
    """The rules of a weapon's qualities. One that symbols buy has the quality's id as its key."""
    for key, quality in {quality.id: quality for quality in weapon.qualities}.items():
        rating, name = weapon.rating(key), terms("quality").get(key, key)
        for number, rule in enumerate(quality_rules(key).rules if rating else ()):
            own_key = key if rule.costs_symbols else f"{key}:{number}"
            is_rated = quality.rating is not None
            yield HeldRule(rule, own_key, key, name, Holder.WEAPON, rating, is_rated)


def of_injuries(injuries: Iterable[Injury]) -> Iterator[HeldRule]:
    for injury in (injury for injury in injuries if not injury.eased):
        for number, rule in enumerate(injury.entry.rules):
            key = f"{injury.id}:{number}"
            yield HeldRule(rule, key, injury.id, injury.entry.name, Holder.INJURY)


def of_statuses(effects: Iterable[StatusEffect]) -> Iterator[HeldRule]:
    for effect in effects:
        traits = effect.traits
        for number, rule in enumerate(traits.rules):
            key = f"{effect.id}:{number}"
            yield HeldRule(
                rule,
                key,
                effect.id,
                traits.name,
                Holder.STATUS,
                effect.amount,
                is_secret=effect.secret,
            )


def armour_features(qualities: Iterable[Quality], written: str = "") -> list[Feature]:
    """The qualities of worn armour as features. `written` is prose that may name Cortosis."""
    ids = [quality.id for quality in qualities] + ["cortosis"] * bool(_CORTOSIS.search(written))
    return [
        Feature(name=str(terms("quality")[key]), rules=rules)
        for key in dict.fromkeys(ids)
        if (rules := quality_rules(key).armour)
    ]


def best_link(skill: Skill, scores: Characteristics, rules: Iterable[Rule]) -> Characteristic:
    """The highest characteristic that a skill may always use."""
    others = (
        Characteristic(effect.of)
        for rule in rules
        if skill.id in rule.on and not (rule.is_offer or rule.needs or rule.ranges)
        for effect in rule.effects(Do.CHARACTERISTIC)
        if effect.of in tuple(Characteristic)
    )
    return max((skill.linked, *others), key=scores.of)
