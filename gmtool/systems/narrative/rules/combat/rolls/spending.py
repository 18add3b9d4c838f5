"""What advantage, threat, Triumph and Despair can buy on any roll."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.applied_effects import affected
from gmtool.systems.narrative.rules.combat.encounters import PassedBoost
from gmtool.systems.narrative.rules.combat.health.critical_injuries import taking_strain
from gmtool.systems.narrative.rules.combat.health.healing import healing
from gmtool.systems.narrative.rules.combat.manoeuvres import MOST_MANOEUVRES
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
    does,
    under,
)
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.uses.consequences import carried_out
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.effects import standard, standard_effects
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.situations import SOCIAL_SKILLS
from gmtool.systems.narrative.rules.special.vocabulary import Do, When

MOST_TIMES = 99

Apply = Callable[[ResolvedEncounter, int, Roller], ResolvedEncounter]
"""Applies an offer, given the fight, how many times the offer was taken, and a roller."""


@dataclass(frozen=True)
class Offer:
    """One thing that a roll's symbols can buy."""

    key: str
    label: Argument
    cost: int | None
    """Its cost in advantage or threat, or None if it needs a Triumph or a Despair."""

    apply: Apply
    good: bool = True
    limit: int = 1
    wilds: int = 1
    """How many Triumphs or Despairs it needs, if it has no cost."""
    needs: str = ""
    """The key of an offer that must be taken with it."""
    for_an_ally: bool = False
    rolls_a_d100: bool = False
    aimed_at: str = ""
    """The id of whoever takes its hits, if the GM may choose somebody else."""
    use: RuleUse | None = None
    """The special rule that it buys."""
    shows: bool = False
    """The players would notice it, so a secret roll cannot buy it."""


Chosen = Sequence[tuple[Offer, int]]


def left_over(result: Symbols, chosen: Chosen) -> Symbols | None:
    """The symbols not yet spent, or None if they cannot pay for everything chosen."""
    good = _change(max(0, result.net_advantages), result.triumph, chosen, good=True)
    bad = _change(max(0, -result.net_advantages), result.despair, chosen, good=False)
    if good is None or bad is None:
        return None
    return Symbols(advantage=good[0], triumph=good[1], threat=bad[0], despair=bad[1])


def _change(symbols: int, wild: int, chosen: Chosen, *, good: bool) -> tuple[int, int] | None:
    """The symbols and the Triumphs or Despairs left after paying, or None if they fall short.

    A Triumph or a Despair is used only when needed, and pays for the dearest thing.
    """
    costs = sorted(
        inf if offer.cost is None else offer.cost
        for offer, times in chosen
        if offer.good == good
        for _ in range(times * offer.wilds)
    )
    while sum(costs) > symbols and wild:
        costs, wild = costs[:-1], wild - 1
    return None if sum(costs) > symbols else (symbols - int(sum(costs)), wild)


def affordable(result: Symbols, chosen: Chosen) -> bool:
    taken = {"", *(offer.key for offer, times in chosen if times)}
    is_allowed = all(
        times <= offer.limit and offer.needs in taken for offer, times in chosen if times
    )
    return is_allowed and left_over(result, chosen) is not None


def within_reach(offers: Sequence[Offer], result: Symbols) -> list[Offer]:
    """The offers that the roll could buy if it bought nothing else.

    The good ones come first, and then what only a Despair buys.
    """

    def is_within_reach(offer: Offer) -> bool:
        return affordable(
            result, [(other, 1) for other in offers if other.key in (offer.key, offer.needs)]
        )

    return sorted(filter(is_within_reach, offers), key=_precedence)


def _precedence(offer: Offer) -> int:
    return 0 if offer.good else 1 if offer.cost is None else 2


def effect_on(
    fighter: ResolvedCombatant,
    kind: str,
    turns: int | None = None,
    amount: int = 1,
    *,
    secret: bool = False,
) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        effect = standard(kind, turns, amount * times).but(secret=secret)
        return affected(fight, fighter, effect).saying(under(fighter, effect.label))

    return apply


def rule_offer(attempt: Attempt, use: RuleUse, result: Symbols) -> Offer:
    """A special rule that symbols pay for, as something that the roll can buy."""

    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        if use.rule.when is When.RECOVERY:
            return fight
        return carried_out(fight, replace(use, amount=times), attempt.occasion(use, result), roller)

    rule, label = use.rule, use.held.label
    larger_by = max(0, attempt.target.profile.target_silhouette - 1) if rule.by_size else 0
    if rule.when in (When.STRUCK, When.TARGETED):
        label = series((use.situation.profile.name, label), ": ")
    return Offer(
        use.key,
        label,
        (rule.threat or rule.advantage) + larger_by or None,
        apply,
        good=not rule.threat,
        limit=use.most if rule.is_chosen else 1,
        aimed_at=attempt.actor.id if rule.reach and rule.effects(Do.HIT) else "",
        use=use,
    )


def paid_in_symbols(attempt: Attempt, rolled: Symbols) -> list[RuleUse]:
    return [use for use in (*attempt.before, *attempt.after(rolled)) if use.rule.costs_symbols]


def rule_offers(attempt: Attempt, rolled: Symbols) -> list[Offer]:
    """The special rules that this roll's symbols can pay for."""
    result = attempt.result(rolled)
    return [rule_offer(attempt, use, result) for use in paid_in_symbols(attempt, rolled)]


def general_offers(attempt: Attempt, ally: ResolvedCombatant | None) -> Iterator[Offer]:
    offers = (*_good(attempt, ally), *_bad(attempt, ally))
    return (offer for offer in offers if not (offer.shows and attempt.secret))


def is_an_ally(fighter: ResolvedCombatant, actor: ResolvedCombatant) -> bool:
    return fighter.side is actor.side and fighter.id != actor.id and not fighter.is_vehicle


def likeliest_ally(fight: ResolvedEncounter, actor: ResolvedCombatant) -> ResolvedCombatant | None:
    """The default ally to pass dice to: if possible, a visible one who has yet to act."""
    allies = (
        fighter for fighter in fight.on(actor.side) if fighter.id != actor.id and not fighter.is_out
    )
    return min(allies, key=lambda ally: (ally.combatant.hidden, ally.combatant.acted), default=None)


def granting(
    attempt: Attempt,
    key: str,
    label: Argument,
    cost: int | None,
    fighter: ResolvedCombatant,
    kind: str,
) -> Offer:
    """An offer of an effect. Dice can be bought again, and a covert roll's effects are secret."""
    is_dice = standard_effects()[kind].has_dice
    return Offer(
        key,
        label,
        cost,
        effect_on(fighter, kind, secret=attempt.is_covert),
        limit=MOST_TIMES if is_dice else 1,
        for_an_ally=is_an_ally(fighter, attempt.actor),
    )


def _good(attempt: Attempt, ally: ResolvedCombatant | None) -> Iterator[Offer]:
    actor, foe, grant = attempt.actor, attempt.foe, partial(granting, attempt)

    def recover(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return healing(fight, fight.now(actor), 0, times)

    def pass_on(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        passed = (*fight.encounter.passed, *[PassedBoost(side=actor.side, giver=actor.id)] * times)
        told = msg("passes {count} boost to the next ally.", count=times)
        return fight.with_encounter(passed=passed).announcing(actor, told)

    if strain := actor.strain:
        yield Offer("recover", msg("Recover 1 strain"), 1, recover, limit=strain, shows=True)
    if ally:
        label = msg("Boost the next ally")
        yield Offer("boost-next", label, 1, pass_on, limit=MOST_TIMES, shows=True)
        yield grant("boost-ally", msg("Boost {name}", name=ally.name), 2, ally, "helped")
    if attempt.fight.is_acting(actor) and actor.combatant.turn.manoeuvres < MOST_MANOEUVRES:
        yield grant("manoeuvre", msg("A free manoeuvre"), 2, actor, "free_manoeuvre")
    if foe:
        yield grant("setback-target", msg("Setback for {name}", name=foe.name), 2, foe, "hindered")
        label = msg("Ignore {name}’s defence this round", name=attempt.target.name)
        yield grant("expose", label, 3, attempt.target, "exposed")
        yield grant("press-target", _pressing(foe), None, foe, "pressed")
    if ally:
        label = msg("Upgrade {name}’s next check", name=ally.name)
        yield grant("upgrade-ally", label, None, ally, "inspired")


def _bad(attempt: Attempt, ally: ResolvedCombatant | None) -> Iterator[Offer]:
    return (replace(offer, good=False) for offer in _setbacks(attempt, ally))


def _setbacks(attempt: Attempt, ally: ResolvedCombatant | None) -> Iterator[Offer]:
    actor, foe, grant = attempt.actor, attempt.foe, partial(granting, attempt)

    def suffer(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        is_social = attempt.own.situation.skill in SOCIAL_SKILLS
        return taking_strain(fight, actor, times, roller, sways=is_social)

    def lose_footing(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        exposed = fight.now(actor).without("cover").with_state(aim=None)
        cover, told = actor.effect("cover"), msg("loses any aim and cover.")
        if cover and cover.secret and not actor.combatant.aim:
            return fight.with_fighters(exposed).saying(does(actor, told))
        return fight.with_fighters(exposed).announcing(actor, told, standard("cover").title)

    yield Offer("strain", msg("Suffer 1 strain"), 1, suffer, limit=MOST_TIMES, shows=True)
    if actor.effect("cover") or actor.combatant.aim:
        yield Offer("lose-footing", msg("Lose aim or cover"), 1, lose_footing, shows=True)
    if foe:
        label = msg("A free manoeuvre for {name}", name=foe.name)
        yield grant("foe-manoeuvre", label, 2, foe, "free_manoeuvre")
        yield grant("boost-target", msg("Boost {name}", name=foe.name), 2, foe, "helped")
    if ally:
        yield grant("setback-ally", msg("Setback for {name}", name=ally.name), 2, ally, "hindered")
    if not (actor.effect("prone") or actor.craft):
        yield Offer("fall", msg("Fall prone"), 3, effect_on(actor, "prone"), shows=True)
    if ally:
        yield grant("press-ally", _pressing(ally), None, ally, "pressed")


def _pressing(fighter: ResolvedCombatant) -> Message:
    return msg("Upgrade {name}’s next difficulty", name=fighter.name)
