"""Force points: what the pips of a roll pay for, and the price of using the other side's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of
from gmtool.systems.narrative.rules.combat.uses.payments import force_points
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, Wishes, come_up
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import When

OTHER_SIDE = "force:other-side"
"""The key of the offer to use dark pips or, for a dark-sider, light ones."""

_NAMES = (later("Dark side pips"), later("Light side pips"))


@dataclass(frozen=True)
class Points:
    """The Force points of one roll."""

    user: ResolvedCombatant
    rolled: Symbols
    wanted: int
    other_side_used: int
    """How many of the other side's pips are used."""

    @property
    def own(self) -> int:
        return own_pips(self.user.profile, self.rolled)

    @property
    def other(self) -> int:
        return self.rolled.light + self.rolled.dark - self.own

    @property
    def available(self) -> int:
        return self.own + self.other_side_used

    @property
    def lacking(self) -> int:
        return max(0, self.wanted - self.available)

    @property
    def dark_used(self) -> int:
        if self.user.profile.is_dark_sider:
            return min(self.own, self.wanted)
        return self.other_side_used

    @property
    def spare(self) -> int:
        """How many of the other side's pips are paid for, though its own would do."""
        return max(0, min(self.other_side_used, self.available - self.wanted))

    def in_words(self, count: int) -> Message:
        """So many pips of the other side."""
        if self.user.profile.is_dark_sider:
            return nmsg("{count} light side pip", "{count} light side pips", count)
        return nmsg("{count} dark side pip", "{count} dark side pips", count)

    def counted(self, use: RuleUse) -> RuleUse:
        """A rule as the log names it: the other side's pips go by their number."""
        if use.key != OTHER_SIDE:
            return use
        return replace(use, held=use.held._replace(name=self.in_words(self.other_side_used)))

    def objections(self) -> Iterator[Message]:
        if self.lacking:
            yield msg(
                "That takes {wanted}, and {name} has {available}.",
                wanted=force_points(self.wanted),
                name=self.user.name,
                available=self.available,
            )

    def other_side_offer(self, fight: ResolvedEncounter) -> list[RuleUse]:
        """The offer of the other side's pips, for a Destiny point and 1 strain each."""
        if not self.other:
            return []
        name = msg(_NAMES[self.user.profile.is_dark_sider])
        rule = Rule(when=When.ROLLED, strain=1, point=True, most=self.other)
        held, wishes = (
            HeldRule(rule, OTHER_SIDE, OTHER_SIDE, name),
            {OTHER_SIDE: self.other_side_used},
        )
        return come_up(situation_of(fight, self.user), [held], wishes, owner=self.user.id)


class PipOdds(NamedTuple):
    """The chances of enough Force points: from the user's own side alone, and from both."""

    own: Fraction
    both: Fraction


def other_side_in(wishes: Wishes) -> int:
    """How many of the other side's pips are wished for, by the offer's key or its name."""
    names = (OTHER_SIDE, *(str(msg(name)) for name in _NAMES))
    return max(wishes.get(name, 0) for name in names)


def own_pips(profile: Profile, rolled: Symbols) -> int:
    return rolled.dark if profile.is_dark_sider else rolled.light


def pips_lacking(profile: Profile, rolled: Symbols, wanted: int) -> int:
    """How many of the other side's pips it would take to have so many points."""
    return max(0, wanted - own_pips(profile, rolled))


def most_pips(profile: Profile, rolled: Symbols | None) -> int:
    """The pips of both sides in a roll or, before it, the most that the Force dice could show."""
    return 2 * profile.force_dice if rolled is None else rolled.light + rolled.dark


def own_spread(profile: Profile, dice: int) -> dict[int, Fraction]:
    return odds.spread(Pool(force=dice), lambda face: own_pips(profile, face))


def pip_odds(profile: Profile, dice: int, wanted: int) -> PipOdds:
    both = odds.spread(Pool(force=dice), lambda face: face.light + face.dark)
    return PipOdds(odds.at_least(own_spread(profile, dice), wanted), odds.at_least(both, wanted))


def success_with_pips(profile: Profile, pool: Pool, added: Symbols) -> Fraction:
    """The chance of a combined check, if each pip of the user's own side buys a success."""
    totals = odds.spread(pool, lambda face: face.net_successes + own_pips(profile, face))
    return odds.at_least(totals, 1 - added.net_successes)


def within_the_pips(uses: list[RuleUse], rolled: Symbols) -> list[RuleUse]:
    """Limits the rules that cost Force points to what a roll's pips could pay for."""
    pips = rolled.light + rolled.dark
    return [
        replace(use, most=pips // use.rule.pips) if use.rule.pips and use.rule.is_chosen else use
        for use in uses
        if use.rule.pips <= pips
    ]
