"""Carries out what a special rule does to people: harm, healing and statuses.

Nothing here makes another rule come up, so rules cannot set each other off.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap

from gmtool.core.messages import msg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.applied_effects import (
    put_under,
    until_next_turn,
)
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.health.critical_injuries import dealing
from gmtool.systems.narrative.rules.combat.health.healing import healing
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
    about,
)
from gmtool.systems.narrative.rules.combat.uses.crowds import candidates, crowd_of
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect, standard, standard_effects
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, come_up, in_use
from gmtool.systems.narrative.rules.profiles.situations import SOCIAL_SKILLS
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import (
    EVENTS,
    Checks,
    Do,
    Lasts,
    Per,
    When,
    Whom,
)


@dataclass(frozen=True)
class Occasion:
    """What a rule's effects may refer to."""

    other: ResolvedCombatant | None = None
    """The target of its owner, or its attacker."""
    crowd: Sequence[ResolvedCombatant] | None = None
    """The allies or foes whom it affects. With None, the likeliest."""
    result: Symbols = Symbols()  # noqa: RUF009  (Symbols are immutable)
    hits: Mapping[str, harm.Hit] = field(default_factory=dict)
    """The hits that `Per.WEAPON` and `Per.HIT` stand for."""
    secret: bool = False

    @property
    def numbers(self) -> dict[str, int]:
        return {
            Per.SUCCESSES: max(0, self.result.net_successes),
            Per.ADVANTAGES: max(0, self.result.net_advantages),
            Per.LIGHT: self.result.light,
            **{name: hit.damage for name, hit in self.hits.items()},
        }


def carried_out(
    fight: ResolvedEncounter, use: RuleUse, occasion: Occasion, roller: Roller
) -> ResolvedEncounter:
    owner = fight.get(use.owner)
    if owner and owner.is_down and _strikes_back(use):
        fallen = msg(
            "**{name}** has fallen, and cannot use {rule}.", name=owner.name, rule=use.held.name
        )
        return fight.saying(fallen)

    before = fight
    lasting: dict[tuple[str, Lasts], list[tuple[Effect, int]]] = defaultdict(list)
    for effect in use.rule.do:
        if effect.lasts is None and effect.what not in EVENTS:
            continue

        for fighter, size in _shares(fight, use, effect, occasion):
            if effect.lasts and effect.what is not Do.STATUS:
                lasting[fighter.id, effect.lasts] += [(effect, size)] * bool(size)
            else:
                fight = _happened(fight, use, effect, fight.now(fighter), size, occasion, roller)

    for (bearer, _), effects in lasting.items():
        if effects:
            status = _timed(fight, use, effects[0][0], _status_of(use, effects), occasion)
            fight = _given(fight, fight.find(bearer), status)
    return fight.without_news_since(before) if occasion.secret or use.held.is_secret else fight


def triggered(
    fight: ResolvedEncounter,
    fighter: ResolvedCombatant,
    when: When,
    roller: Roller,
    but_for: Collection[str] = (),
) -> ResolvedEncounter:
    """Carries out a combatant's free rules of one trigger, but for those of some sources."""
    fighter = fight.now(fighter)
    rules = [held for held in fighter.rules(when) if held.source not in but_for]
    uses = come_up(situation_of(fight, fighter), rules, owner=fighter.id) if rules else ()
    for use in in_use(uses):
        fight = carried_out(fight, use, Occasion(), roller)
    return fight


def _strikes_back(use: RuleUse) -> bool:
    """Whether it is a riposte, which comes after the hit. A rule that bursts or burns is none."""
    return use.rule.when is When.STRUCK and bool(use.rule.threat or use.rule.after)


def _shares(
    fight: ResolvedEncounter, use: RuleUse, effect: Effect, occasion: Occasion
) -> list[tuple[ResolvedCombatant, int]]:
    """Who gets an effect, and how much of it. Advantage is dealt out among them one at a time."""
    if effect.whom in (Whom.SELF, Whom.TARGET):
        other = occasion.other.id if occasion.other else None
        people = list(filter(None, [fight.get(use.owner if effect.whom is Whom.SELF else other)]))
    elif occasion.crowd is None:
        people = crowd_of(use, candidates(fight, use), occasion.numbers)
    else:
        people = list(occasion.crowd)

    if effect.per != Per.ADVANTAGES:
        return [(fighter, use.size(effect, occasion.numbers)) for fighter in people]

    each, over = divmod(occasion.numbers[Per.ADVANTAGES], max(1, len(people)))
    return [
        (fighter, use.size(effect, {Per.ADVANTAGES: each + (place < over)}))
        for place, fighter in enumerate(people)
    ]


def _happened(
    fight: ResolvedEncounter,
    use: RuleUse,
    effect: Effect,
    fighter: ResolvedCombatant,
    size: int,
    occasion: Occasion,
    roller: Roller,
) -> ResolvedEncounter:
    match effect.what:
        case Do.HIT if size > 0:
            hit = replace(occasion.hits.get(effect.per, harm.Hit(0)), damage=size, shares=())
            return dealing(fight, fighter, hit, roller, cause=use.held.label)
        case Do.WOUNDS | Do.STRAIN if size > 0:
            is_social = (use.rule.check or use.situation.skill) in SOCIAL_SKILLS
            hit = harm.Hit(
                size, ignores_soak=True, as_strain=effect.what is Do.STRAIN, sways=is_social
            )
            return dealing(fight, fighter, hit, roller, cause=use.held.label)
        case Do.HEAL_WOUNDS:
            return healing(fight, fighter, max(0, size), 0)
        case Do.HEAL_STRAIN:
            return healing(fight, fighter, 0, max(0, size))
        case Do.STATUS if effect.of in standard_effects():
            status = standard(effect.of, amount=max(0, size))
            return _given(fight, fighter, _timed(fight, use, effect, status, occasion))
        case Do.END_STATUS if ended := fighter.effect(effect.of):
            line = about(fighter, msg("“{effect}” is over.", effect=ended.traits.name))
            return fight.with_fighters(fighter.without(effect.of)).saying(line)
        case Do.GAIN_POINT:
            for _ in range(abs(size)):
                giver = fighter.side.other if size > 0 else fighter.side
                fight = fight.with_story(fight.story.spent_by(giver))
    return fight


def _status_of(use: RuleUse, effects: Sequence[tuple[Effect, int]]) -> StatusEffect:
    """A status named after its talent, whose rules hold the effects with their sizes settled."""
    talent = use.held.talent

    def settled(effect: Effect, size: int) -> Rule:
        chosen = talent.choices if talent and Checks.CHOSEN in effect.on else ()
        does = Effect(what=effect.what, of=effect.of, amount=max(-999, min(size, 999)))
        return Rule(when=effect.during, on=chosen or effect.on, do=(does,))

    return StatusEffect(
        text=str(use.held.name),
        amount=use.times,
        rules=tuple(starmap(settled, effects)),
        lasts=effects[0][0].lasts,
    )


def _timed(
    fight: ResolvedEncounter, use: RuleUse, effect: Effect, status: StatusEffect, occasion: Occasion
) -> StatusEffect:
    status, owner = status.but(secret=occasion.secret), fight.get(use.owner)
    if effect.lasts is Lasts.TURNS:
        turns = use.value(effect.turns, occasion.numbers) if effect.turns else 1
        return status.but(turns=max(1, min(turns, 999)))
    if effect.lasts in (Lasts.NEXT_TURN, Lasts.THROUGH_NEXT_TURN) and owner:
        through = effect.lasts is Lasts.THROUGH_NEXT_TURN
        return status.but(until=until_next_turn(fight, owner, through=through))
    return status.but(lasts=effect.lasts) if effect.lasts in (Lasts.CHECK, Lasts.ROUND) else status


def _given(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, status: StatusEffect
) -> ResolvedEncounter:
    return put_under(fight, fighter, status)
