"""An attack: its pool, its exact odds, and what a result does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from gmtool.core.messages import Message, msg, series
from gmtool.systems.narrative.rules import harm, odds
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.checks import Modifier, Part, adjusted, assemble, skill_part
from gmtool.systems.narrative.rules.dice import Symbols, total
from gmtool.systems.narrative.rules.fights import Fighter
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.pools import Pool
from gmtool.systems.narrative.rules.profiles import Profile
from gmtool.systems.narrative.rules.skills import AttackStyle
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.rules.weapons import Quality, Range, Weapon

MELEE_DIFFICULTY = 2
SOAK_PER_BREACH = 10

_ENGAGED_PENALTY = {AttackStyle.LIGHT: 1, AttackStyle.HEAVY: 2, AttackStyle.GUNNERY: 2}
_DEMANDS = {"cumbersome": Characteristic.BRAWN, "unwieldy": Characteristic.AGILITY}


@dataclass(frozen=True)
class AttackOdds:
    hit: Fraction
    critical: Fraction
    harm: Fraction
    """Expected wounds or strain after soak, counting a miss as none."""

    successes: dict[int, Fraction]


def usual_range(weapon: Weapon) -> Range:
    return min(weapon.range, Range.MEDIUM, key=lambda one: one.band)


def distance_parts(weapon: Weapon, distance: Range) -> Iterator[Part]:
    if not weapon.is_ranged:
        yield Part("range", msg("Melee attack"), Modifier.DIFFICULTY, MELEE_DIFFICULTY)
        return

    reason = msg("Range: {range}", range=distance.label)
    yield Part("range", reason, Modifier.DIFFICULTY, max(1, distance.band))
    if distance is Range.ENGAGED:
        penalty = _ENGAGED_PENALTY[weapon.style]
        yield Part("engaged", msg("Shooting while engaged"), Modifier.DIFFICULTY, penalty)


def weapon_parts(profile: Profile, weapon: Weapon) -> Iterator[Part]:
    for key, modifier in (("accurate", Modifier.BOOST), ("inaccurate", Modifier.SETBACK)):
        rating = weapon.rating(key)
        yield Part(key, Quality(id=key, rating=rating).label, modifier, rating)

    for key, characteristic in _DEMANDS.items():
        rating = weapon.rating(key)
        lacking = max(0, rating - profile.characteristics.of(characteristic))
        yield Part(key, Quality(id=key, rating=rating).label, Modifier.DIFFICULTY, lacking)


def untargeted_pool(profile: Profile, weapon: Weapon, standing: int = 1) -> Pool:
    """A weapon's pool at its usual range, against nobody in particular."""
    skill = skill_part(profile, weapon.skill, standing, weapon.characteristic)
    return assemble(
        (skill, *distance_parts(weapon, usual_range(weapon)), *weapon_parts(profile, weapon))
    )


@dataclass(frozen=True)
class Attack:
    attacker: Fighter
    weapon: Weapon
    target: Fighter
    range: Range
    options: Options
    changes: Mapping[str, int] = field(default_factory=dict)
    stun: bool = False
    """Aimed at strain by choice, as bare hands and a stun setting allow."""

    def parts(self) -> list[Part]:
        profile, weapon = self.attacker.profile, self.weapon
        skill = skill_part(profile, weapon.skill, self.attacker.standing, weapon.characteristic)
        others = (
            *distance_parts(weapon, self.range),
            *weapon_parts(profile, weapon),
            *self._target_parts(),
        )
        return adjusted([skill, *(part for part in others if part.amount)], self.changes)

    def pool(self) -> Pool:
        return assemble(self.parts())

    def objections(self) -> Iterator[Message]:
        """What the rules have against it. The GM may overrule each."""
        for fighter in (self.attacker, self.target):
            if fighter.is_down:
                yield msg("{name} is down.", name=fighter.name)
        if self.attacker.id == self.target.id:
            yield msg("{name} is both attacker and target.", name=self.target.name)
        if self.range.band > self.weapon.range.band:
            yield msg(
                "{weapon} does not reach beyond the range “{range}”.",
                weapon=self.weapon.name,
                range=self.weapon.range.label,
            )
        if self.range is Range.ENGAGED and self.weapon.style is AttackStyle.GUNNERY:
            yield msg("Gunnery cannot be used while engaged.")

    def result(self, rolled: Symbols) -> Symbols:
        """The roll, with the symbols that the weapon adds by itself."""
        superior, inferior = self.weapon.rating("superior"), self.weapon.rating("inferior")
        return total((rolled, Symbols(advantage=superior, threat=inferior)))

    def extra_damage(self, successes: int) -> int:
        if self.attacker.profile.damage(self.weapon) is None:
            return 0
        return successes if self.options.first_success_adds_damage else successes - 1

    def hit(self, successes: int) -> harm.Hit:
        weapon = self.weapon
        return harm.Hit(
            damage=(self.attacker.profile.damage(weapon) or 0) + self.extra_damage(successes),
            pierce=weapon.rating("pierce") + SOAK_PER_BREACH * weapon.rating("breach"),
            as_strain=self.stun or weapon.rating("stun_damage") > 0,
            ranged=weapon.is_ranged,
        )

    def can_injure(self, successes: int) -> bool:
        """Whether a result is the kind of hit on which a critical can be bought."""
        if successes < 1 or self.weapon.critical is None:
            return False
        gets_through = harm.through_soak(self.target, self.hit(successes)) > 0
        return gets_through or not self.options.critical_needs_wounds

    def affords_critical(self, advantages: int, triumphs: int) -> bool:
        return self.weapon.critical is not None and (
            triumphs > 0 or advantages >= self.weapon.critical
        )

    def is_critical(self, result: Symbols) -> bool:
        return self.can_injure(result.net_successes) and self.affords_critical(
            result.net_advantages, result.triumph
        )

    def odds(self) -> AttackOdds:
        pool = self.pool()
        successes = odds.spread(pool, lambda face: face.net_successes)
        hits = {count: chance for count, chance in successes.items() if count > 0}
        expected = (
            p * harm.through_soak(self.target, self.hit(count)) for count, p in hits.items()
        )

        injuring = set(filter(self.can_injure, hits))
        bonus = self.result(Symbols()).net_advantages
        critical = sum(
            ways
            for (count, advantages, triumph), ways in odds.with_triumph(pool).items()
            if count in injuring and self.affords_critical(advantages + bonus, triumph)
        )
        return AttackOdds(
            hit=odds.at_least(successes, 1),
            critical=Fraction(critical, odds.ways_to_roll(pool)),
            harm=sum(expected, Fraction(0)),
            successes=successes,
        )

    def _target_parts(self) -> Iterator[Part]:
        profile, cap = self.target.profile, self.options.defence_cap
        defence = profile.ranged_defence if self.weapon.is_ranged else profile.melee_defence
        defence = defence if cap is None else min(defence, cap)
        yield Part("defence", msg("Target’s defence"), Modifier.SETBACK, defence)

        rank = profile.adversary_rank
        reason = series((terms("talent")["adversary"], rank), " ")
        yield Part("adversary", reason, Modifier.UPGRADE_DIFFICULTY, rank)
