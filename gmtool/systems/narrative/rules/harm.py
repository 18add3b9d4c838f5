"""Wounds and strain: damage through soak, and healing."""

from dataclasses import dataclass

from gmtool.core.messages import Message, msg, nmsg
from gmtool.systems.narrative.rules.fights import Fighter
from gmtool.systems.narrative.rules.profiles import MOST_HARM


@dataclass(frozen=True)
class Hit:
    damage: int
    pierce: int = 0
    ignores_soak: bool = False
    as_strain: bool = False
    ranged: bool = False


def soak_against(target: Fighter, hit: Hit) -> int:
    """A minion group's soak counts once, however many the hit fells."""
    if hit.ignores_soak:
        return 0
    return max(0, target.profile.soak_against(ranged=hit.ranged) - hit.pierce)


def through_soak(target: Fighter, hit: Hit) -> int:
    return max(0, hit.damage - soak_against(target, hit))


def lands_as_strain(target: Fighter, hit: Hit) -> bool:
    return hit.as_strain and target.profile.tracks_strain


def struck(target: Fighter, hit: Hit) -> Fighter:
    amount = through_soak(target, hit)
    return strained(target, amount) if hit.as_strain else wounded(target, amount)


def wounded(target: Fighter, amount: int) -> Fighter:
    """Wounds stop at twice the threshold, but a hit never lowers what a GM has typed."""
    wounds = target.profile.wounds
    return target.with_profile(wounds=max(wounds, min(wounds + amount, 2 * target.wound_threshold)))


def strained(target: Fighter, amount: int) -> Fighter:
    """Minions and rivals take strain as wounds."""
    if not target.profile.tracks_strain:
        return wounded(target, amount)
    return target.with_profile(strain=min(target.profile.strain + amount, MOST_HARM))


def healed(target: Fighter, wounds: int = 0, strain: int = 0) -> Fighter:
    profile = target.profile
    return target.with_profile(
        wounds=max(0, profile.wounds - wounds), strain=max(0, profile.strain - strain)
    )


def in_words(amount: int, *, strain: bool) -> Message:
    if strain:
        return msg("{count} strain", count=amount)
    return nmsg("{count} wound", "{count} wounds", amount)


def consequence(before: Fighter, after: Fighter) -> Message | None:
    """Who fell, or got up again."""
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

    if after.is_down:
        return msg("{name} is down.", name=after.name)
    return msg("{name} is back up.", name=after.name)
