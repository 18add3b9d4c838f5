"""Wounds and strain: damage through soak, and healing."""

from dataclasses import dataclass

from gmtool.core.messages import Message, Series, msg, nmsg, series
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.profiles.profiles import MOST_HARM


@dataclass(frozen=True)
class Hit:
    """One hit's damage, and how it meets soak."""

    damage: int
    pierce: int = 0
    ignores_soak: bool = False
    as_strain: bool = False
    ranged: bool = False
    from_successes: int = 0
    """How much of the damage comes from successes, for the log's arithmetic."""


def soak_against(target: ResolvedCombatant, hit: Hit) -> int:
    """The soak that applies to a hit, after Pierce. A minion group's counts only once."""
    if hit.ignores_soak:
        return 0
    return max(0, target.profile.soak_against(ranged=hit.ranged) - hit.pierce)


def through_soak(target: ResolvedCombatant, hit: Hit) -> int:
    return max(0, hit.damage - soak_against(target, hit))


def lands_as_strain(target: ResolvedCombatant, hit: Hit) -> bool:
    return hit.as_strain and target.profile.tracks_strain


def struck(target: ResolvedCombatant, hit: Hit) -> ResolvedCombatant:
    amount = through_soak(target, hit)
    return strained(target, amount) if hit.as_strain else wounded(target, amount)


def wounded(target: ResolvedCombatant, amount: int) -> ResolvedCombatant:
    """Adds wounds, up to twice the threshold. It never lowers a higher number typed by the GM."""
    wounds = target.profile.wounds
    return target.with_profile(wounds=max(wounds, min(wounds + amount, 2 * target.wound_threshold)))


def strained(target: ResolvedCombatant, amount: int) -> ResolvedCombatant:
    """Adds strain. Minions and rivals take it as wounds."""
    if not target.profile.tracks_strain:
        return wounded(target, amount)
    return target.with_profile(strain=min(target.profile.strain + amount, MOST_HARM))


def healed(target: ResolvedCombatant, wounds: int = 0, strain: int = 0) -> ResolvedCombatant:
    profile = target.profile
    return target.with_profile(
        wounds=max(0, profile.wounds - wounds), strain=max(0, profile.strain - strain)
    )


def stimpack_heals(already_used: int) -> int:
    return max(0, 5 - already_used)


def in_words(amount: int, *, strain: bool) -> Message:
    if strain:
        return msg("{count} strain", count=amount)
    return nmsg("{count} wound", "{count} wounds", amount)


def consequence(before: ResolvedCombatant, after: ResolvedCombatant) -> Message | None:
    """A log line on who fell or got up again, or None if nobody did."""
    fallen = before.standing - after.standing
    if fallen == 0:
        return None

    if after.size > 1:
        if after.is_down:
            return msg("The whole group is down.")
        if fallen < 0:
            return nmsg("{count} is standing.", "{count} are standing.", after.standing)
        return nmsg(
            "{count} falls, {left} left.", "{count} fall, {left} left.", fallen, left=after.standing
        )

    if after.profile.is_dead:
        return msg("{name} is dead.", name=after.name)
    if after.is_down:
        return msg("{name} is down.", name=after.name)
    return msg("{name} is back up.", name=after.name)


def arithmetic(target: ResolvedCombatant, hit: Hit) -> Series:
    """A hit's sum for the log, as in `7 + 2 − 3 soak = 6 wounds. 1 falls, 2 left.`"""
    amount = in_words(through_soak(target, hit), strain=lands_as_strain(target, hit))
    extra = hit.from_successes
    damage = f"{hit.damage - extra} + {extra}" if extra else hit.damage
    soak, full = soak_against(target, hit), target.profile.soak_against(ranged=hit.ranged)

    if hit.ignores_soak:
        line = msg("**{amount}**.", amount=amount)
    elif soak < full:
        line = msg(
            "{damage} − {soak} soak ({full} before piercing) = **{amount}**.",
            damage=damage,
            soak=soak,
            full=full,
            amount=amount,
        )
    else:
        line = msg(
            "{damage} − {soak} soak = **{amount}**.", damage=damage, soak=soak, amount=amount
        )
    return series((line, consequence(target, struck(target, hit))), " ")


def recovery(before: ResolvedCombatant, after: ResolvedCombatant) -> Series:
    wounds = before.profile.wounds - after.profile.wounds
    strain = before.profile.strain - after.profile.strain
    amounts = (
        in_words(wounds, strain=False) if wounds or not strain else None,
        in_words(strain, strain=True) if strain else None,
    )
    return series((msg("**{amount}**.", amount=series(amounts)), consequence(before, after)), " ")
