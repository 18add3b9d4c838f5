"""A pool put together from parts, each of which says why it is there."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gmtool.core.messages import Argument, msg
from gmtool.systems.narrative.rules.dice.dice import Die, Symbols, total
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Difficulty, Modifier, Pool
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.held_rules import (
    HeldRule,
    Holder,
    of_injuries,
    of_qualities,
    of_weapon,
)
from gmtool.systems.narrative.rules.profiles.perks import Extra
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.rule_uses import (
    NOTHING,
    RuleUse,
    Wishes,
    any_does,
    come_up,
    in_use,
)
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.profiles.weapon_changes import changed_weapon
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.vocabulary import (
    DICE,
    SYMBOLS,
    WEAPON_CHANGES,
    Ban,
    Do,
    Need,
    When,
)

_MODIFIERS: dict[str, Modifier | Extra] = {kind.value: kind for kind in Modifier} | {
    kind.value: kind for kind in Extra
}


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
    """For an offer, the amount that it has when it is taken."""
    use: RuleUse | None = field(default=None, compare=False)
    """The special rule that it comes from."""

    leaves_one: bool = False
    """It takes the difficulty no lower than Easy."""
    sets_the_level: bool = False
    """It is part of the difficulty itself, so a die that it takes off goes before any upgrade."""

    def by(self, change: int) -> "Part":
        return replace(self, amount=self.amount + change)


def dice_of(part: Part) -> list[str]:
    """The dice and upgrades that a part adds, by name. A skill shows its dice as upgraded."""
    if part.dice.size:
        return list(assemble([part]).dice())
    return [part.modifier.value] * min(abs(part.amount or part.offer), MOST_DICE)


def best_of(skills: Iterable[str], profile: Profile, standing: int = 1) -> str:
    """The skill that gives the best pool: the most dice, and then the most yellow ones."""
    pools = {skill: profile.pool(skill, standing) for skill in skills}
    return max(pools, key=lambda skill: (pools[skill].size, pools[skill].proficiency))


def skill_part(
    profile: Profile, skill_id: str, standing: int = 1, characteristic: Characteristic | None = None
) -> Part:
    skill = profile.skill(skill_id)
    linked = characteristic or profile.linked(skill_id)
    reason = msg(
        "{characteristic} {value}, {skill} {rank}",
        characteristic=linked.label,
        value=profile.score(linked),
        skill=skill.label,
        rank=profile.rank(skill_id, standing),
    )
    return Part("skill", reason, Modifier.UPGRADE, dice=profile.pool(skill_id, standing, linked))


def rule_parts(uses: Iterable[RuleUse]) -> Iterator[Part]:
    """The dice and symbols of some rules. An offer that is not taken gives a part of no dice."""
    for use in uses:
        label = use.held.label
        reason = msg("Target: {rule}", rule=label) if use.rule.when is When.TARGETED else label
        for number, effect in enumerate(use.rule.effects(*DICE, *SYMBOLS)):
            if size := use.size(effect):
                key = f"{use.key}+{number}" if number else use.key
                amount, offer = size * bool(use.amount), size * use.is_offer
                leaves_one = effect.of == Difficulty.EASY
                yield Part(
                    key,
                    reason,
                    _MODIFIERS[effect.what],
                    amount,
                    offer=offer,
                    use=use,
                    leaves_one=leaves_one,
                    sets_the_level=effect.what is Do.DIFFICULTY and not leaves_one,
                )


class OwnRules(NamedTuple):
    """The rules that somebody brings to a check, and the check as they leave it."""

    situation: Situation
    """It has the characteristic and the weapon as the rules have changed them."""
    uses: list[RuleUse]

    def parts(self) -> list[Part]:
        """The skill's dice, and then whatever encumbrance and the rules add."""
        now = self.situation
        parts = [skill_part(now.profile, now.skill, now.standing, now.linked)]
        if now.linked in (Characteristic.BRAWN, Characteristic.AGILITY) and now.profile.overload:
            parts.append(
                Part("encumbered", msg("Encumbered"), Modifier.SETBACK, now.profile.overload)
            )
        return [*parts, *rule_parts(self.uses)]


def own_rules(
    situation: Situation,
    statuses: Iterable[HeldRule] = (),
    wishes: Wishes = NOTHING,
    owner: str = "",
) -> OwnRules:
    """Works out a check's characteristic and weapon, and then the rules that apply to them."""
    profile, weapon = situation.profile, situation.weapon
    others = (*statuses, *of_injuries(profile.injuries), *(of_weapon(weapon) if weapon else ()))
    rules = [*(held for held in others if held.rule.when is When.ROLL)]
    rules += profile.rule_book.at(When.ROLL)

    usual = situation.linked or profile.linked(situation.skill)
    situation = replace(situation, linked=usual)
    uses = come_up(situation, rules, wishes, owner=owner)

    # A characteristic that the GM asks for is used even if it is lower.
    swaps = [
        (use.is_offer, profile.score(characteristic), characteristic)
        for use in in_use(uses)
        for effect in use.rule.effects(Do.CHARACTERISTIC)
        for characteristic in use.characteristics(effect.of)
    ]
    linked = max([(False, profile.score(usual), usual), *swaps], key=lambda swap: swap[:2])[2]
    if linked is not usual:
        situation = replace(situation, linked=linked)
        uses = come_up(situation, rules, wishes, owner=owner)

    if any_does(uses, Do.IGNORE_INJURIES):
        situation = replace(situation, profile=profile.but(injuries=()))
        uses = [use for use in uses if use.held.holder is not Holder.INJURY]
    if weapon is None:
        return OwnRules(situation, uses)

    weapon = wielded(weapon, uses)
    situation = replace(situation, weapon=weapon)
    qualities = (held for held in of_qualities(weapon) if held.rule.when is When.ROLL)
    return OwnRules(situation, [*come_up(situation, qualities, wishes, owner=owner), *uses])


def wielded(weapon: Weapon, uses: Iterable[RuleUse]) -> Weapon:
    """A weapon as some rules change it for one attack."""
    for use in in_use(uses):
        for effect in use.rule.effects(*WEAPON_CHANGES):
            weapon = changed_weapon(weapon, effect, use.size(effect))
    return weapon


def plain_parts(
    profile: Profile,
    skill_id: str,
    standing: int,
    level: Difficulty,
    linked: Characteristic | None = None,
    needs: Collection[Need] = (),
) -> list[Part]:
    """The parts of a check by somebody who is in no fight. `needs` say what the check is for."""
    situation = Situation(
        profile=profile, standing=standing, skill=skill_id, linked=linked, facts=frozenset(needs)
    )
    skill, *others = own_rules(situation).parts()
    return [skill, Part("level", level.label, Modifier.DIFFICULTY, level.pool.difficulty), *others]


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
    easing = sum(part.amount for part in parts if part.leaves_one and part.amount < 0)
    lowering = sum(part.amount for part in parts if part.sets_the_level and part.amount < 0)
    parts = [
        part for part in parts if part.amount >= 0 or not (part.leaves_one or part.sets_the_level)
    ]

    def amounts(modifier: Modifier | Extra, sign: int) -> int:
        count = sum(
            part.amount for part in parts if part.modifier is modifier and part.amount * sign > 0
        )
        return max(-2 * MOST_DICE, min(count, 2 * MOST_DICE + 1))

    plain = (Extra.ABILITY, Modifier.BOOST, Modifier.SETBACK, Modifier.DIFFICULTY)
    pool = Pool(force=amounts(Extra.FORCE, 1))
    for part in parts:
        pool = pool.plus(part.dice)
    for modifier in plain:
        pool = pool.adding(Die(modifier), amounts(modifier, 1))
    pool = pool.adding(Die.DIFFICULTY, lowering)
    for sign in (1, -1):
        pool = pool.upgraded(amounts(Modifier.UPGRADE, sign))
        pool = pool.difficulty_upgraded(amounts(Modifier.UPGRADE_DIFFICULTY, sign))
    for modifier in plain:
        pool = pool.adding(Die(modifier), amounts(modifier, -1))
    return pool.adding(Die.DIFFICULTY, max(easing, min(0, 1 - pool.difficulty - pool.challenge)))


def barred_boosts(parts: Iterable[Part], *, is_barred: bool) -> list[Part]:
    """The part that takes every boost die away again, where a rule allows none."""
    boosts = sum(part.amount for part in parts if part.modifier is Modifier.BOOST)
    if boosts > 0 and is_barred:
        return [Part("no-boost", msg("No boost is allowed"), Modifier.BOOST, -boosts)]
    return []


def pool_of(profile: Profile, parts: Sequence[Part]) -> Pool:
    return assemble([*parts, *barred_boosts(parts, is_barred=profile.is_barred(Ban.BOOST))])


def at_difficulty(parts: Iterable[Part], level: Difficulty) -> list[Part]:
    """The same check with its difficulty set outright."""
    others = (part for part in parts if part.use or part.modifier is not Modifier.DIFFICULTY)
    return [*others, Part("level", level.label, Modifier.DIFFICULTY, level.pool.difficulty)]
