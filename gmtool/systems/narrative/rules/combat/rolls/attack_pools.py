"""The parts of an attack's pool: from the weapon, the distance, and the target."""

from collections.abc import Iterable, Iterator, Sequence

from gmtool.core.messages import msg
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.dice.pools import Modifier, skill_pool
from gmtool.systems.narrative.rules.options import Options, is_star_wars
from gmtool.systems.narrative.rules.profiles.checks import (
    Part,
    own_rules,
)
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, total_of
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.profiles.skills import AttackStyle
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.vocabulary import Do, When
from gmtool.systems.narrative.rules.vehicles.parts import Mount

MELEE_DIFFICULTY = 2

_ENGAGED_PENALTY = {AttackStyle.LIGHT: 1, AttackStyle.HEAVY: 2, AttackStyle.GUNNERY: 2}


def within_reach(weapon: Weapon, distance: Range) -> Range:
    return min(weapon.range, distance, key=lambda reach: reach.band)


def two_weapon_skill(fighter: ResolvedCombatant, *weapons: Weapon) -> Part:
    """The skill dice for two weapons: the lower characteristic, with the lower rank."""
    profile = fighter.profile
    score = min(
        profile.score(weapon.characteristic or profile.linked(weapon.skill)) for weapon in weapons
    )
    rank = min(profile.rank(profile.weapon_skill(weapon), fighter.standing) for weapon in weapons)
    reason = msg("The lower characteristic, {score}, and rank, {rank}", score=score, rank=rank)
    return Part("skill", reason, Modifier.UPGRADE, dice=skill_pool(score, rank))


def distance_parts(weapon: Weapon, distance: Range, *, in_melee: bool = False) -> list[Part]:
    """An attack's difficulty by range. `in_melee` means engaged with another foe."""
    if not weapon.is_ranged:
        return [Part("range", msg("Melee attack"), Modifier.DIFFICULTY, MELEE_DIFFICULTY)]

    reason = msg("Range: {range}", range=distance.label)
    parts = [Part("range", reason, Modifier.DIFFICULTY, max(1, distance.band))]
    if in_melee or distance is Range.ENGAGED:
        penalty = _ENGAGED_PENALTY[weapon.style]
        parts.append(Part("engaged", msg("Shooting while engaged"), Modifier.DIFFICULTY, penalty))
    return parts


def wear_parts(fighter: ResolvedCombatant, weapon: Weapon) -> Iterator[Part]:
    """The penalty of a damaged weapon: a setback die at one step, and a difficulty die beyond."""
    if wear := fighter.state_of(weapon).wear:
        yield Part(
            "wear", msg("Damaged weapon"), Modifier.SETBACK if wear == 1 else Modifier.DIFFICULTY, 1
        )


def untargeted_parts(
    profile: Profile,
    weapon: Weapon,
    standing: int = 1,
    distance: Range | None = None,
    statuses: Iterable[HeldRule] = (),
) -> list[Part]:
    """A weapon's pool against nobody in particular. With no distance, it is as a sheet shows it."""
    distance = distance and within_reach(weapon, distance)
    situation = _untargeted(profile, weapon, standing, distance)
    skill, *others = own_rules(situation, statuses).parts()
    return [skill, *(distance_parts(weapon, distance) if distance else ()), *others]


def as_wielded(profile: Profile, weapon: Weapon) -> Weapon:
    """A weapon with what its owner's talents do to it in every attack, as Iron Body does."""
    return own_rules(_untargeted(profile, weapon, 1, None)).situation.weapon or weapon


def _untargeted(
    profile: Profile, weapon: Weapon, standing: int, distance: Range | None
) -> Situation:
    return Situation(
        profile=profile,
        standing=standing,
        skill=profile.weapon_skill(weapon),
        linked=weapon.characteristic,
        weapon=weapon,
        distance=distance,
    )


def own_defence(fighter: ResolvedCombatant, *, ranged: bool) -> int:
    """A combatant's defence: the profile's, or a weapon's Defensive or Deflection if higher."""
    profile = fighter.profile
    quality, sheet = (
        ("deflection", profile.ranged_defence) if ranged else ("defensive", profile.melee_defence)
    )
    return max(sheet, *(weapon.rating(quality) for weapon in profile.guarding_weapons), 0)


def defence_of(
    fighter: ResolvedCombatant,
    *,
    ranged: bool,
    cap: int | None = None,
    raised: int = 0,
    cover_adds: bool = False,
) -> int:
    """A combatant's defence with any cover, which is a ranged defence of 1 or else adds 1."""
    if fighter.effect("exposed"):
        return 0

    own, cover = own_defence(fighter, ranged=ranged), int(ranged and bool(fighter.effect("cover")))
    value = max(0, (own + cover if cover_adds else max(own, cover)) + raised)
    return value if cap is None else min(value, cap)


def defence_parts(
    options: Options, target: ResolvedCombatant, uses: Sequence[RuleUse], *, ranged: bool
) -> Iterator[Part]:
    """The setback dice of a target's defence, and of cover where that adds to it."""
    # The target's own rules count towards the cap, and the attacker's come off after it.
    raised = total_of((use for use in uses if use.rule.when is When.TARGETED), Do.DEFENCE)
    lowered = total_of(uses, Do.DEFENCE) - raised

    def dice(fighter: ResolvedCombatant) -> int:
        cap, adds = options.defence_cap, options.cover_adds_to_defence
        value = defence_of(fighter, ranged=ranged, cap=cap, raised=raised, cover_adds=adds)
        return max(0, value + lowered)

    value, is_own = dice(target), raised or own_defence(target, ranged=ranged) > 0
    is_split = is_own and options.cover_adds_to_defence and target.effect("cover")
    cover = value - dice(target.without("cover")) if is_split else 0
    if value > cover:
        reason = msg("Target’s defence") if is_own else msg("Target in cover")
        yield Part("defence", reason, Modifier.SETBACK, value - cover)
    if cover:
        yield Part("cover", msg("Target in cover"), Modifier.SETBACK, cover)


def silhouette_parts(own: int, other: int) -> Iterator[Part]:
    if abs(other - own) >= 2:
        reason = msg("Much larger target") if other > own else msg("Much smaller target")
        change = -1 if other > own else 1
        yield Part("silhouette", reason, Modifier.DIFFICULTY, change, sets_the_level=True)


def target_parts(
    fight: ResolvedEncounter,
    attacker: ResolvedCombatant,
    weapon: Weapon,
    target: ResolvedCombatant,
    distance: Range,
    uses: Sequence[RuleUse],
) -> Iterator[Part]:
    ranged, aim = weapon.is_ranged, attacker.combatant.aim
    if aim and aim.target == target.id:
        yield Part("aim", msg("Aim"), Modifier.BOOST, aim.boosts)

    yield from defence_parts(fight.options, target, uses, ranged=ranged)

    if isinstance(weapon, Mount) and not weapon.is_personal:
        return
    sized = attacker if is_star_wars(fight.rule_set) else attacker.bearer_of(weapon)
    yield from silhouette_parts(sized.profile.target_silhouette, target.profile.target_silhouette)

    if ranged and distance is not Range.ENGAGED and not target.is_vehicle:
        near = ranges.engaged_with(fight, target)
        if any(fighter.side is attacker.side and fighter.id != attacker.id for fighter in near):
            yield Part(
                "crowded", msg("Target engaged with an ally"), Modifier.UPGRADE_DIFFICULTY, 1
            )
