"""One use of a Force power: whom it is for, the upgrades that this takes, and their points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil

from gmtool.core.messages import Argument, Message, msg, nmsg
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.health.harm import MOST_DOSES
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of
from gmtool.systems.narrative.rules.profiles.held_powers import HeldPower
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.powers import Aim, Enhancement, Scale, Way, known_powers
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import ONE, Takes

UPGRADE = "upgrade:"
"""How the keys of the offers of upgrades begin."""


@dataclass(frozen=True, kw_only=True)
class PowerUse:
    """A Force power that is about to be used.

    The upgrades that its range, targets and objects need are bought unasked.
    """

    fight: ResolvedEncounter
    user: ResolvedCombatant
    power: HeldPower
    way: Way
    targets: tuple[ResolvedCombatant, ...] = ()
    silhouette: int = 0
    objects: int = 1
    stated_range: Range | None = None
    wished: Mapping[str, int] = field(default_factory=dict)
    """How many times to buy each other upgrade, by id."""

    @property
    def name(self) -> Argument:
        return self.power.name_of(self.way)

    @property
    def public_name(self) -> Argument:
        """What the players hear it called. An adversary's own power goes unnamed."""
        is_shipped = any(known.id == self.power.known.id for known in known_powers())
        return self.power.name if is_shipped or self.user.is_character else msg("a Force power")

    @property
    def key(self) -> str:
        return self.power.key_of(self.way)

    @cached_property
    def upgrades(self) -> list[Enhancement]:
        return self.power.upgrades_for(self.way)

    @property
    def choices(self) -> list[Enhancement]:
        """The owned upgrades that wait for the GM."""
        owned = filter(self.power.count, self.upgrades)
        return [part for part in owned if not (part.is_free or part.raises in self._asked)]

    def ticks(self, pips: int) -> Iterator[tuple[Enhancement, RuleUse]]:
        """Its choices as offers, each as often as so many pips could pay for."""
        for upgrade in self.choices:
            spare = pips - self.least_points
            most = max(1, spare // upgrade.points) if upgrade.repeats else 1
            offer = self.as_rule(Rule(optional=True), upgrade.name)
            amount = self.times(upgrade)
            yield upgrade, replace(offer, key=UPGRADE + upgrade.id, amount=amount, most=most)

    @property
    def may_affect_several(self) -> bool:
        more = (part for part in self.upgrades if part.raises is Scale.TARGETS)
        has_more = self.basic_targets > 1 or any(map(self.power.count, more))
        return has_more and self.way.aim is not Aim.NOBODY and not self.way.moves_objects

    @property
    def basic_reach(self) -> Range | None:
        listed = None if self.power.stated.reach else self.listed_weapon
        return listed.range if listed else self.way.reach

    @property
    def listed_weapon(self) -> Weapon | None:
        """Some stat blocks give a power's attack among their weapons."""
        weapons = self.user.profile.weapons
        return next((each for each in weapons if self.power.is_listed_as(each.name)), None)

    @cached_property
    def distance(self) -> Range | None:
        """How far the farthest target is. One who was never placed is taken to be within reach."""
        if self.stated_range or not self.targets:
            return self.stated_range
        return Range.ENGAGED.shifted(max(map(self.bands_to, self.targets)))

    def bands_to(self, target: ResolvedCombatant) -> int:
        placed = ranges.remembered(self.fight, self.user, target) or self.basic_reach
        return placed.band if placed and target.id != self.user.id else 0

    @property
    def is_unplaced(self) -> bool:
        others = (target for target in self.targets if target.id != self.user.id)
        return self.stated_range is None and any(
            ranges.remembered(self.fight, self.user, target) is None for target in others
        )

    @property
    def basic_targets(self) -> int:
        usual = 1 if self.way.targets == ONE else self._value(self.way.targets)
        return self.power.stated.targets or max(1, usual)

    def times(self, upgrade: Enhancement) -> int:
        """How often an upgrade is bought. A free one counts once."""
        if upgrade.is_free:
            return min(1, self.power.count(upgrade))
        return max(self.needed(upgrade), self.wished.get(upgrade.id, 0))

    def needed(self, upgrade: Enhancement) -> int:
        if upgrade.raises is None or upgrade.is_free:
            return 0
        return ceil(self._asked.get(upgrade.raises, 0) / max(1, self.step(upgrade)))

    def step(self, upgrade: Enhancement) -> int:
        """What one purchase raises its number by."""
        return max(1, self.power.count(upgrade)) * (self._value(upgrade.per) if upgrade.per else 1)

    def raised(self, scale: Scale) -> int:
        upgrades = (upgrade for upgrade in self.upgrades if upgrade.raises is scale)
        return sum(self.times(upgrade) * self.step(upgrade) for upgrade in upgrades)

    @cached_property
    def bought(self) -> list[Enhancement]:
        return list(filter(self.times, self.upgrades))

    @property
    def least_points(self) -> int:
        """The points without which it fails."""
        priced = (part for part in self.upgrades if not part.is_guessed)
        return self.way.points + sum(self.needed(part) * part.points for part in priced)

    @property
    def guessed(self) -> list[Enhancement]:
        """What it buys that its stat block gives no price for."""
        return [part for part in self.bought if part.is_guessed]

    @property
    def sure_points(self) -> int:
        """Its points but for those that are guessed, for want of which it is never refused."""
        return self.points - sum(self.times(part) * part.points for part in self.guessed)

    @property
    def points(self) -> int:
        return self.way.points + sum(self.times(part) * part.points for part in self.upgrades)

    @property
    def commits(self) -> int:
        return sum(part.commits for part in (self.way, *self.bought))

    @property
    def takes(self) -> Takes:
        return next((part.takes for part in self.bought if part.takes), Takes.ACTION)

    def strength(self, successes: int = 0) -> int:
        way = self.way
        basic = way.strength + (self._value(way.per) if way.per else 0)
        if self.power.stated.strength is not None and not way.commits:
            basic = self.power.stated.strength
        return basic + self.raised(Scale.STRENGTH) + max(0, successes) * way.adds_successes

    def as_rule(self, rule: Rule, name: Argument, ranks: int = 1) -> RuleUse:
        """A part of the power as a special rule of its user that is taken."""
        held = HeldRule(rule, self.key, self.key, name, ranks=ranks)
        situation = situation_of(self.fight, self.user)
        return RuleUse(held, situation, self.key, 1, 1, is_offer=False, owner=self.user.id)

    def objections(self) -> Iterator[Message]:
        yield from self._about_the_user()
        yield from self._about_its_upgrades()
        for target in self.targets:
            if self.way.aim is Aim.FOE and target.is_out:
                yield msg("{name} is out of the fight.", name=target.name)
            if self.way.is_a_dose and target.profile.is_dead:
                yield msg("{name} is dead.", name=target.name)
            if self.way.is_a_dose and target.profile.stimpacks >= MOST_DOSES:
                yield msg("{name} has had all of a day’s stimpacks and healing.", name=target.name)

    def _about_the_user(self) -> Iterator[Message]:
        name, profile = self.user.name, self.user.profile
        if self.way not in self.power.ways:
            yield self._lacks(self.name)
        if self.way.is_light and profile.is_dark_sider:
            yield msg("{power} is closed to the dark side.", power=self.name)
        if profile.force_dice < max(1, self.commits):
            yield nmsg(
                "That takes {count} Force die, and {name} has {left} uncommitted.",
                "That takes {count} Force dice, and {name} has {left} uncommitted.",
                max(1, self.commits),
                name=name,
                left=profile.force_dice,
            )
        if self.way.commits and any(held.key == self.key for held in profile.ongoing):
            yield msg("{name} has already committed dice to {power}.", name=name, power=self.name)

    def _about_its_upgrades(self) -> Iterator[Message]:
        for upgrade in self.bought:
            if not self.power.count(upgrade):
                yield self._lacks(self.power.name_of(upgrade))
            elif self.times(upgrade) > 1 and not upgrade.repeats:
                yield msg("{rule} allows {most} at most.", rule=upgrade.name, most=1)

        scales = {upgrade.raises for upgrade in self.upgrades}
        if self._asked.get(Scale.TARGETS) and Scale.TARGETS not in scales:
            yield msg("{rule} allows {most} at most.", rule=self.name, most=self.basic_targets)

    def _lacks(self, what: Argument) -> Message:
        return msg("That needs {what}, which {name} does not have.", what=what, name=self.user.name)

    @cached_property
    def _asked(self) -> dict[Scale, int]:
        """How far beyond the basic power it goes, in each number that follows from its aim."""
        asked: dict[Scale, int] = {}
        if self.way.aim is not Aim.NOBODY:
            reach, distance = self.basic_reach, self.distance
            asked[Scale.RANGE] = distance.band - reach.band if distance and reach else 0
            asked[Scale.TARGETS] = len(self.targets) - self.basic_targets
        if self.way.moves_objects:
            asked[Scale.STRENGTH] = self.silhouette - (self.power.stated.strength or 0)
            asked[Scale.TARGETS] = self.objects - self.basic_targets
        return {scale: max(0, beyond) for scale, beyond in asked.items()}

    def _value(self, name: str) -> int:
        return situation_of(self.fight, self.user).value(name)
