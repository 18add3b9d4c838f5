"""Wounds and strain: damage through soak, and healing."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple

from gmtool.core.messages import Argument
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.profiles.profiles import MOST_HARM
from gmtool.systems.narrative.rules.profiles.rule_uses import come_up, in_use
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Do, When

MOST_DOSES = 5
"""How many stimpacks help in one day. The first heals that many wounds."""
PLANETARY = 10
"""The damage to a person that is 1 to a vehicle."""


class Share(NamedTuple):
    """One labelled part of a hit's damage."""

    label: Argument
    amount: int
    is_usual: bool = False
    """It is the weapon's or the successes', which the log need not name."""

    is_secret: bool = False


@dataclass(frozen=True)
class Hit:
    """One hit's damage, and how it meets soak."""

    damage: int
    pierce: int = 0
    ignores_soak: bool = False
    as_strain: bool = False
    ranged: bool = False
    extra_soak: int = 0
    is_personal: bool = False
    """It is on the scale of people, though it hits a vehicle."""
    is_unresisted: bool = False
    """No talent lessens it, as with strain that its victim chose to take."""
    sways: bool = False
    """It is the strain of words, which in talk makes its victim give way."""
    shares: tuple[Share, ...] = field(default=(), compare=False)
    """Where the damage comes from, if that is more than a number."""

    def plus(self, *shares: Share) -> "Hit":
        """The hit with more parts. Its damage is their sum, and never below 0."""
        every = (
            *(self.shares or (Share("", self.damage, True),)),
            *filter(attrgetter("amount"), shares),
        )
        return replace(self, damage=max(0, sum(share.amount for share in every)), shares=every)


def chosen_strain(amount: int) -> Hit:
    return Hit(amount, ignores_soak=True, as_strain=True, is_unresisted=True)


def soak_against(target: ResolvedCombatant, hit: Hit) -> int:
    """The soak that applies to a hit, after Pierce. A minion group's counts only once."""
    if hit.ignores_soak:
        return 0

    pierce = hit.pierce if hit.pierce and not target.is_barred(Ban.PIERCING) else 0
    is_in_its_scale = target.is_vehicle and not hit.is_personal
    return max(0, full_soak(target, hit) - (pierce // PLANETARY if is_in_its_scale else pierce))


def full_soak(target: ResolvedCombatant, hit: Hit) -> int:
    soak = target.soak_against(ranged=hit.ranged) + hit.extra_soak
    return soak * PLANETARY if hit.is_personal else soak


def through_soak(target: ResolvedCombatant, hit: Hit) -> int:
    """The wounds or strain that a hit causes."""
    amount = max(0, hit.damage - soak_against(target, hit)) // (PLANETARY if hit.is_personal else 1)
    return amount + sum(share.amount for share in resisted(target, hit, amount))


def resisted(target: ResolvedCombatant, hit: Hit, amount: int) -> Iterator[Share]:
    """What the target's rules add to strain, or take off what it did not choose, down to 1."""
    if not hit.as_strain or not amount:
        return

    for use in in_use(come_up(Situation(profile=target.profile), target.rules(When.STRUCK))):
        if change := max(use.total(Do.STRAIN_TAKEN), 0 if hit.is_unresisted else 1 - amount):
            amount += change
            yield Share(use.held.label, change, is_secret=use.held.is_secret)


def lands_as_strain(target: ResolvedCombatant, hit: Hit) -> bool:
    return hit.as_strain and (target.profile.tracks_strain or _is_swaying(target, hit))


def _is_swaying(target: ResolvedCombatant, hit: Hit) -> bool:
    return hit.as_strain and hit.sways and target.talk is not None


def struck(target: ResolvedCombatant, hit: Hit) -> ResolvedCombatant:
    amount = through_soak(target, hit)
    if _is_swaying(target, hit):
        return _swayed(target, amount)
    return strained(target, amount) if hit.as_strain else wounded(target, amount)


def wounded(target: ResolvedCombatant, amount: int) -> ResolvedCombatant:
    """Adds wounds, up to twice the threshold. It never lowers a higher number typed by the GM."""
    wounds = target.wounds_with_losses if amount else target.profile.wounds
    return target.with_profile(wounds=max(wounds, min(wounds + amount, 2 * target.wound_threshold)))


def strained(target: ResolvedCombatant, amount: int) -> ResolvedCombatant:
    """Adds strain. Minions and rivals take it as wounds."""
    if not target.profile.tracks_strain:
        return wounded(target, amount)
    return target.with_profile(strain=min(target.profile.strain + amount, MOST_HARM))


def _swayed(target: ResolvedCombatant, amount: int) -> ResolvedCombatant:
    """Adds the strain of an argument, which makes any other strain count towards giving way."""
    total = min(target.strain + amount, MOST_HARM)
    target = target.with_state(swayed=total)
    return target.with_profile(strain=total) if target.profile.tracks_strain else target


def healed(target: ResolvedCombatant, wounds: int = 0, strain: int = 0) -> ResolvedCombatant:
    profile, left = target.profile, max(0, target.strain - strain)
    if target.strain_track and target.combatant.swayed > left:
        target = target.with_state(swayed=left)
    return target.with_profile(
        wounds=max(0, profile.wounds - wounds), strain=max(0, profile.strain - strain)
    )


def stimpack_heals(already_used: int) -> int:
    return max(0, MOST_DOSES - already_used)
