"""What one effect of a talent, an attachment or a mod does to a weapon's figures."""

from typing import Any

from gmtool.systems.narrative.rules.profiles.weapons import (
    HIGHEST_CRITICAL,
    HIGHEST_NUMBER,
    Quality,
    Weapon,
)
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Effect
from gmtool.systems.narrative.rules.special.vocabulary import Do

UNRATED = frozenset(
    {
        *("auto_fire", "cortosis", "inferior", "ion", "knockdown", "reinforced"),
        *("stun_damage", "stun_setting", "sunder", "superior"),
    }
)
"""The qualities that have no rating."""

QUALITY_CHANGES = frozenset({Do.QUALITY, Do.SET_QUALITY, Do.LEAST_QUALITY})


def changed_weapon(weapon: Weapon, effect: Effect, size: int, *, removes: bool = False) -> Weapon:
    """A weapon after an effect of some size. `removes` is as in `changed_qualities`."""
    if effect.what in QUALITY_CHANGES:
        return weapon.but(
            qualities=changed_qualities(weapon.qualities, effect, size, removes=removes)
        )
    return weapon.but(**_weapon_fields(weapon, effect, size))


def changed_qualities(
    held: tuple[Quality, ...], effect: Effect, size: int, *, removes: bool
) -> tuple[Quality, ...]:
    """Changes one quality. One that is lowered stays at 1, unless the change `removes` it."""
    if not effect.of:
        return held

    had = sum(quality.rating or 1 for quality in held if quality.id == effect.of)
    ratings = {Do.QUALITY: had + size, Do.LEAST_QUALITY: max(had, size)}
    rating = clamped(ratings.get(effect.what, size), 0 if removes else min(had, 1))

    by_id = {quality.id: quality for quality in held}
    by_id[effect.of] = Quality(id=effect.of, rating=None if effect.of in UNRATED else rating)
    return tuple(quality for key, quality in by_id.items() if rating or key != effect.of)


def _weapon_fields(weapon: Weapon, effect: Effect, size: int) -> dict[str, Any]:
    match effect.what:
        case Do.SET_DAMAGE:
            return {"damage": clamped(size + weapon.crystal_damage), "adds_brawn": False}
        case Do.DAMAGE if weapon.damage is not None or weapon.adds_brawn:
            return {"damage": clamped((weapon.damage or 0) + size)}
        case Do.SET_CRITICAL:
            return {"critical": clamped(size, 0, HIGHEST_CRITICAL) or None}
        case Do.CRITICAL_RATING if weapon.critical:
            return {"critical": clamped(weapon.critical + size, 1, HIGHEST_CRITICAL)}
        case Do.RANGE:
            nearest = min(weapon.range.band, Range.SHORT.band)
            band = clamped(weapon.range.band + size, nearest, Range.EXTREME.band)
            return {"range": list(Range)[band]}
        case Do.LONGEST_RANGE if effect.of in tuple(Range):
            return {"range": min(weapon.range, Range(effect.of), key=lambda reach: reach.band)}
        case Do.SET_SKILL if effect.of:
            return {"skill": effect.of}
    return {}


def clamped(value: int, least: int = 0, most: int = HIGHEST_NUMBER) -> int:
    return max(least, min(value, most))
