"""A pool put together from parts, each of which says why it is there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gmtool.core.messages import Argument, msg
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.dice.dice import Die, Symbols, total
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Difficulty, Modifier, Pool
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.effects import Flag
from gmtool.systems.narrative.rules.profiles.perks import Extra, Feature
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.talent_dice import dice_rules
from gmtool.systems.narrative.rules.profiles.talents import Talent


@dataclass(frozen=True)
class Part:
    """One labelled contribution to a pool, such as a skill, a range or an injury."""

    key: str
    reason: Argument
    modifier: Modifier | Extra
    amount: int = 0
    """Negative to remove dice, or to downgrade."""

    dice: Pool = Pool()  # noqa: RUF009  (a Pool is immutable)
    """Dice that it adds outright, as a skill does."""
    offer: int = 0
    """For a toggle, the amount that it has when it is switched on."""

    def by(self, change: int) -> "Part":
        return replace(self, amount=self.amount + change)


def dice_of(part: Part) -> list[str]:
    """The dice and upgrades that a part adds, by name. A skill shows its dice as upgraded."""
    if part.dice.size:
        return list(assemble([part]).dice())
    return [part.modifier.value] * min(abs(part.amount or part.offer), MOST_DICE)


def skill_part(
    profile: Profile, skill_id: str, standing: int = 1, characteristic: Characteristic | None = None
) -> Part:
    skill = profile.skill(skill_id)
    linked = characteristic or skill.linked
    reason = msg(
        "{characteristic} {value}, {skill} {rank}",
        characteristic=linked.label,
        value=profile.score(linked),
        skill=skill.label,
        rank=profile.rank(skill_id, standing),
    )
    return Part("skill", reason, Modifier.UPGRADE, dice=profile.pool(skill_id, standing, linked))


def injury_parts(profile: Profile, skill_id: str, linked: Characteristic) -> Iterator[Part]:
    for injury in (injury for injury in profile.injuries if not injury.eased):
        amount = injury.entry.amount_for(skill_id, linked)
        if injury.entry.modifier and amount is not None:
            yield Part(injury.id, injury.entry.name, injury.entry.modifier, amount)


def talent_key(feature: Feature) -> str:
    """The prefix of the keys of a talent's parts."""
    return f"talent:{slug(feature.name)}:"


def talent_parts(
    owner: Profile, skill_id: str, linked: Characteristic, *, against: bool = False
) -> Iterator[Part]:
    """What talents and equipment bring to a check, or `against` an attack on their owner."""
    seen = set()
    for feature in owner.features():
        ranks, label = (
            (feature.times, feature.label) if isinstance(feature, Talent) else (1, feature.name)
        )
        for number, rule in enumerate(dice_rules(feature)):
            key = f"{talent_key(feature)}{number}{'-target' * against}"
            if rule.against == against and rule.bears_on(skill_id, linked) and key not in seen:
                seen.add(key)
                amount = rule.amount * (1 if rule.once else ranks)
                if rule.gives is Extra.FORCE:
                    amount = max(1, getattr(owner, "force_rating", 1))
                reason = msg("Target’s {talent}", talent=label) if against else label
                yield Part(
                    key,
                    reason,
                    rule.gives,
                    amount * (not rule.optional),
                    offer=amount * rule.optional,
                )


def personal_parts(
    profile: Profile, skill_id: str, linked: Characteristic | None = None
) -> Iterator[Part]:
    """The parts that a profile adds to any check: injuries, encumbrance and talents."""
    linked = linked or profile.skill(skill_id).linked
    yield from injury_parts(profile, skill_id, linked)
    if linked in (Characteristic.BRAWN, Characteristic.AGILITY) and profile.overload:
        yield Part("encumbered", msg("Encumbered"), Modifier.SETBACK, profile.overload)
    yield from talent_parts(profile, skill_id, linked)


def plain_parts(
    profile: Profile,
    skill_id: str,
    standing: int,
    level: Difficulty,
    linked: Characteristic | None = None,
) -> list[Part]:
    """The parts of a check by somebody who is in no fight."""
    difficulty = Part("level", level.label, Modifier.DIFFICULTY, level.pool.difficulty)
    return [
        skill_part(profile, skill_id, standing, linked),
        difficulty,
        *personal_parts(profile, skill_id, linked),
    ]


def added_symbols(parts: Iterable[Part]) -> Symbols:
    """What talents and equipment add to the result, whatever the dice show."""
    extras = (part for part in parts if part.modifier in Symbols._fields and part.amount > 0)
    return total(
        (Symbols(), *(Symbols(**{extra.modifier.value: extra.amount}) for extra in extras))
    )


def adjusted(parts: Iterable[Part], changes: Mapping[str, int]) -> list[Part]:
    """Applies the GM's changes, by key. A modifier's own name as a key adds a part of that kind."""
    extras = [
        Part(modifier.value, msg("The GM’s call"), modifier)
        for modifier in Modifier
        if changes.get(modifier)
    ]
    return [part.by(changes.get(part.key, 0)) for part in (*parts, *extras)]


def assemble(parts: Iterable[Part]) -> Pool:
    """Builds a pool from its parts, in the rules' order: add, upgrade, downgrade, remove."""
    parts = list(parts)

    def amounts(modifier: Modifier | Extra, sign: int) -> int:
        count = sum(
            part.amount for part in parts if part.modifier is modifier and part.amount * sign > 0
        )
        return max(-2 * MOST_DICE, min(count, 2 * MOST_DICE + 1))

    plain = (Modifier.BOOST, Modifier.SETBACK, Modifier.DIFFICULTY)
    pool = Pool(force=amounts(Extra.FORCE, 1))
    for part in parts:
        pool = pool.plus(part.dice)
    for modifier in plain:
        pool = pool.adding(Die(modifier), amounts(modifier, 1))
    for sign in (1, -1):
        pool = pool.upgraded(amounts(Modifier.UPGRADE, sign))
        pool = pool.difficulty_upgraded(amounts(Modifier.UPGRADE_DIFFICULTY, sign))
    for modifier in plain:
        pool = pool.adding(Die(modifier), amounts(modifier, -1))
    return pool


def barred_boosts(profile: Profile, parts: Iterable[Part]) -> list[Part]:
    """The part that takes every boost die away again, where an injury allows none."""
    boosts = sum(part.amount for part in parts if part.modifier is Modifier.BOOST)
    is_barred = any(
        Flag.NO_BOOST in injury.entry.flags for injury in profile.injuries if not injury.eased
    )
    if boosts > 0 and is_barred:
        return [Part("no-boost", msg("An injury allows no boost"), Modifier.BOOST, -boosts)]
    return []


def pool_of(profile: Profile, parts: Sequence[Part]) -> Pool:
    return assemble([*parts, *barred_boosts(profile, parts)])


def at_difficulty(parts: Iterable[Part], level: Difficulty) -> list[Part]:
    """The same check with its difficulty set outright."""
    others = (part for part in parts if part.offer or part.modifier is not Modifier.DIFFICULTY)
    return [*others, Part("level", level.label, Modifier.DIFFICULTY, level.pool.difficulty)]
