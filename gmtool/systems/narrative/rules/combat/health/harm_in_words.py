"""Harm and healing as the log and the posts tell them, with their sums."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.core.messages import Argument, Message, Series, msg, nmsg, series
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.combat.health.harm import (
    Hit,
    Share,
    full_soak,
    lands_as_strain,
    resisted,
    soak_against,
    struck,
    through_soak,
)
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.social.talk import Stance


def in_words(amount: int, *, strain: bool) -> Message:
    if strain:
        return msg("{count} strain", count=amount)
    return nmsg("{count} wound", "{count} wounds", amount)


def in_words_for(target: ResolvedCombatant, amount: int, *, strain: bool = False) -> Message:
    """An amount of harm, which for a vehicle is hull trauma or system strain."""
    if not target.is_vehicle:
        return in_words(amount, strain=strain)
    if strain:
        return msg("{count} system strain", count=amount)
    return msg("{count} hull trauma", count=amount)


def consequence(before: ResolvedCombatant, after: ResolvedCombatant) -> Message | None:
    """A log line on who fell or got up again, or None if nobody did."""
    if after.stance is Stance.YIELDS and before.stance is not Stance.YIELDS:
        return msg("{name} yields.", name=after.name)
    if after.stance and not before.stance:
        return msg("{name} is ready to compromise.", name=after.name)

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

    if after.is_vehicle and after.is_down:
        fate = later("{name} is destroyed.") if after.is_destroyed else later("{name} is disabled.")
        return msg(fate, name=after.name)
    if after.profile.is_dead:
        return msg("{name} is dead.", name=after.name)
    if after.is_down:
        return msg("{name} is down.", name=after.name)
    return msg("{name} is back up.", name=after.name)


def in_a_sum(shares: Iterable[Share]) -> Series:
    """Some parts of a hit as they follow its first number: `+ 2 − 4 Parry 2`."""
    return series(
        (
            series(
                (
                    f"{'−' if share.amount < 0 else '+'} {abs(share.amount)}",
                    None if share.is_usual else msg("({note})", note=share.label),
                ),
                " ",
            )
            for share in shares
        ),
        " ",
    )


def arithmetic(target: ResolvedCombatant, hit: Hit) -> Series:
    """A hit's sum for the log, as in `7 + 2 − 3 soak = 6 wounds. 1 falls, 2 left.`"""
    amount = in_words_for(target, through_soak(target, hit), strain=lands_as_strain(target, hit))
    total = msg("**{amount}**.", amount=amount)
    return series((*_working(target, hit), total, consequence(target, struck(target, hit))), " ")


def public_arithmetic(target: ResolvedCombatant, hit: Hit) -> Series:
    """A hit's sum for the players, which names nobody and no secret. Its result comes last."""
    first, *others = hit.plus().shares
    secret = sum(share.amount for share in others if share.is_secret)
    known = (share for share in others if not share.is_secret)
    hit = replace(hit, shares=(first._replace(amount=first.amount + secret), *known))

    is_strain, count = lands_as_strain(target, hit), through_soak(target, hit)
    amount = in_words_for(target, count, strain=is_strain)
    if not count:
        amount = msg("no harm") if is_strain or target.is_vehicle else msg("no wounds")
    total = msg("**{amount}**.", amount=amount)
    result = series((total, public_consequence(target, struck(target, hit))), " ")
    return series((*_working(target, hit, is_public=True), result), " ")


def public_consequence(before: ResolvedCombatant, after: ResolvedCombatant) -> Message | None:
    """Like `consequence`, without a name."""
    if after.stance and after.stance is not before.stance:
        return msg("Yields.") if after.stance is Stance.YIELDS else msg("Ready to compromise.")
    if after.size > 1 or before.standing == after.standing:
        return consequence(before, after)
    return msg("Out of the fight.") if after.is_down else msg("Back in the fight.")


def _working(
    target: ResolvedCombatant, hit: Hit, *, is_public: bool = False
) -> tuple[Argument, ...]:
    """A sum up to its equals sign, or nothing if it has only one step."""
    first, *others = hit.plus().shares
    soak = soak_against(target, hit)
    full = full_soak(target, hit)
    # A usual share goes unnamed, which keeps a secret one's name from the players.
    lessened = [
        share._replace(is_usual=is_public and share.is_secret)
        for share in resisted(target, hit, max(0, hit.damage - soak))
    ]

    soaked = None if hit.ignores_soak else msg("− {soak} soak", soak=soak)
    if soaked and soak < full:
        soaked = msg("− {soak} soak ({full} before piercing)", soak=soak, full=full)
    if target.is_vehicle:
        soaked = _armoured(hit, soak, full)
    steps = [*in_a_sum(others).items, *filter(None, [soaked]), *in_a_sum(lessened).items]

    return (first.amount, *steps, "=") if steps and (hit.damage or others) else ()


def _armoured(hit: Hit, armour: int, full: int) -> Message | None:
    """The step of a vehicle's armour in a sum, and of the scale of a hit that was personal."""
    step = msg("− {armour} armour", armour=armour)
    if armour < full:
        step = msg("− {armour} armour ({full} before piercing)", armour=armour, full=full)
    steps = (None if hit.ignores_soak else step, msg("in tens") if hit.is_personal else None)
    return msg("{text}", text=series(steps)) if any(steps) else None


def recovery(
    before: ResolvedCombatant, after: ResolvedCombatant, *, is_public: bool = False
) -> Series:
    wounds = before.profile.wounds - after.profile.wounds
    strain = before.strain - after.strain
    amounts = (
        in_words_for(after, wounds) if wounds or not strain else None,
        in_words_for(after, strain, strain=True) if strain else None,
    )
    result = (public_consequence if is_public else consequence)(before, after)
    return series((msg("**{amount}**.", amount=series(amounts)), result), " ")
