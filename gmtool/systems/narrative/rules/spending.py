"""What advantage, threat, Triumph and Despair can buy on any roll."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gmtool.core.messages import Argument, msg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.attempts import Attempt
from gmtool.systems.narrative.rules.conditions import affected
from gmtool.systems.narrative.rules.dice import Symbols
from gmtool.systems.narrative.rules.effects import standard
from gmtool.systems.narrative.rules.encounters import PassedBoost
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight, about, does
from gmtool.systems.narrative.rules.manoeuvres import MOST_MANOEUVRES, taking_strain
from gmtool.systems.narrative.rules.skill_checks import healing

MOST_TIMES = 99

Apply = Callable[[Fight, int, Roller], Fight]
"""Given the fight, how many times the offer was taken, and dice."""


@dataclass(frozen=True)
class Offer:
    key: str
    label: Argument
    cost: int | None
    """In advantage or threat. None where only a Triumph or a Despair will do."""

    apply: Apply
    good: bool = True
    limit: int = 1


def affordable(result: Symbols, chosen: Sequence[tuple[Offer, int]]) -> bool:
    """A Triumph pays for any one thing, so it goes to the dearest. Likewise a Despair."""
    purses = (
        (True, result.net_advantages, result.triumph),
        (False, -result.net_advantages, result.despair),
    )
    for good, symbols, wild in purses:
        costs = [offer.cost for offer, times in chosen if offer.good == good for _ in range(times)]
        dearest_first = sorted(
            (float("inf") if cost is None else cost for cost in costs), reverse=True
        )
        if sum(dearest_first[wild:]) > max(0, symbols):
            return False
    return all(times <= offer.limit for offer, times in chosen)


def effect_on(fighter: Fighter, kind: str, turns: int | None = None, amount: int = 1) -> Apply:
    def apply(fight: Fight, times: int, roller: Roller) -> Fight:
        effect = standard(kind, turns, amount * times)
        return affected(fight, fighter, effect).saying(about(fighter, effect.label))

    return apply


def general_offers(attempt: Attempt, ally: Fighter | None) -> Iterator[Offer]:
    yield from _good(attempt, ally)
    yield from _bad(attempt, ally)


def likeliest_ally(fight: Fight, actor: Fighter) -> Fighter | None:
    """One who has yet to act, and whom the players can see."""
    allies = (one for one in fight.on(actor.side) if one.id != actor.id and not one.is_out)
    return min(allies, key=lambda one: (one.combatant.hidden, one.combatant.acted), default=None)


def _opponent(attempt: Attempt) -> Fighter | None:
    return attempt.target if attempt.target.side is not attempt.actor.side else None


def _good(attempt: Attempt, ally: Fighter | None) -> Iterator[Offer]:
    actor, foe = attempt.actor, _opponent(attempt)

    def recover(fight: Fight, times: int, roller: Roller) -> Fight:
        return healing(fight, fight.now(actor), 0, times)

    def pass_on(fight: Fight, times: int, roller: Roller) -> Fight:
        passed = (*fight.encounter.passed, *[PassedBoost(side=actor.side, giver=actor.id)] * times)
        told = msg("passes {count} boost to the next ally.", count=times)
        return fight.with_encounter(passed=passed).saying(does(actor, told))

    if actor.profile.strain:
        yield Offer("recover", msg("Recover 1 strain"), 1, recover, limit=actor.profile.strain)
    if ally:
        yield Offer("boost-next", msg("Boost the next ally"), 1, pass_on, limit=MOST_TIMES)
        yield Offer(
            "boost-ally",
            msg("Boost {name}", name=ally.name),
            2,
            effect_on(ally, "helped"),
            limit=MOST_TIMES,
        )
    if attempt.fight.is_acting(actor) and actor.combatant.turn.manoeuvres < MOST_MANOEUVRES:
        yield Offer("manoeuvre", msg("A free manoeuvre"), 2, effect_on(actor, "free_manoeuvre"))
    if foe:
        yield Offer(
            "setback-target",
            msg("Setback for {name}", name=foe.name),
            2,
            effect_on(foe, "hindered"),
            limit=MOST_TIMES,
        )
        yield Offer(
            "expose",
            msg("Ignore {name}’s defence this round", name=foe.name),
            3,
            effect_on(foe, "exposed"),
        )
        yield Offer(
            "press-target",
            msg("Upgrade {name}’s next difficulty", name=foe.name),
            None,
            effect_on(foe, "pressed"),
            limit=MOST_TIMES,
        )
    if ally:
        yield Offer(
            "upgrade-ally",
            msg("Upgrade {name}’s next check", name=ally.name),
            None,
            effect_on(ally, "inspired"),
            limit=MOST_TIMES,
        )


def _bad(attempt: Attempt, ally: Fighter | None) -> Iterator[Offer]:
    actor, foe = attempt.actor, _opponent(attempt)

    def suffer(fight: Fight, times: int, roller: Roller) -> Fight:
        return taking_strain(fight, actor, times, roller)

    def lose_footing(fight: Fight, times: int, roller: Roller) -> Fight:
        exposed = fight.now(actor).without("cover").with_state(aim=None)
        return fight.with_fighters(exposed).saying(does(actor, msg("loses any aim and cover.")))

    def bad(
        key: str, label: Argument, cost: int | None, apply: Apply, limit: int = MOST_TIMES
    ) -> Offer:
        return Offer(key, label, cost, apply, good=False, limit=limit)

    yield bad("strain", msg("Suffer 1 strain"), 1, suffer)
    if actor.effect("cover") or actor.combatant.aim:
        yield bad("lose-footing", msg("Lose aim or cover"), 1, lose_footing, 1)
    if foe:
        yield bad(
            "foe-manoeuvre",
            msg("A free manoeuvre for {name}", name=foe.name),
            2,
            effect_on(foe, "free_manoeuvre"),
            1,
        )
        yield bad("boost-target", msg("Boost {name}", name=foe.name), 2, effect_on(foe, "helped"))
    if ally:
        yield bad(
            "setback-ally",
            msg("Setback for {name}", name=ally.name),
            2,
            effect_on(ally, "hindered"),
        )
    if not actor.effect("prone"):
        yield bad("fall", msg("Fall prone"), 3, effect_on(actor, "prone"), 1)
    if ally:
        yield bad(
            "press-ally",
            msg("Upgrade {name}’s next difficulty", name=ally.name),
            None,
            effect_on(ally, "pressed"),
        )
