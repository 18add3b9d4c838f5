"""Charges for the special rules that are used, and records their limited uses."""

from collections.abc import Iterable

from gmtool.core.messages import Message, Series, msg, nmsg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.health.critical_injuries import harmed
from gmtool.systems.narrative.rules.combat.manoeuvres import (
    Forbid,
    paying_for_one,
    using_the_action,
)
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.uses.affording import is_of, uses_so_far
from gmtool.systems.narrative.rules.combat.uses.facts import FightSituation
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule, Holder
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse, in_use
from gmtool.systems.narrative.rules.profiles.spent_uses import Spent
from gmtool.systems.narrative.rules.special.shipped import rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import Do, Takes, When
from gmtool.systems.narrative.rules.story_points import point_name


def paid(
    fight: ResolvedEncounter,
    uses: Iterable[RuleUse],
    forbid: Forbid,
    roller: Roller,
    *,
    secret: bool = False,
) -> ResolvedEncounter:
    """Pays for the offers that are taken. Their symbols go with the roll's other spending."""
    for use in in_use(uses):
        owner = fight.get(use.owner)
        is_told = use.rule.has_a_price or use.rule.when is When.TURN
        if owner is None or not is_told:
            continue

        fight = _told(fight, owner, use, secret=secret)
        fight = _recorded(fight, fight.now(owner), use.held)
        if use.rule.point:
            fight = fight.with_story(fight.story.spent_by(owner.side))
        if use.strain:
            before = fight.now(owner)
            after = harm.struck(before, harm.chosen_strain(use.strain))
            fight = harmed(
                fight.saying(harm_in_words.consequence(before, after)), before, after, roller
            )

        if use.rule.takes is Takes.MANOEUVRE:
            fight = paying_for_one(fight, owner, None, forbid, roller)
        elif use.rule.takes is Takes.ACTION and use.rule.when is When.TURN:
            fight = using_the_action(fight, owner, forbid, roller, despite=_cured_by(use))
    return fight


def price_of(use: RuleUse, rule_set: str) -> Series:
    """What a use costs besides symbols, as in `a manoeuvre, 2 strain`."""
    rule = use.rule
    return series(
        (
            rule_terms("takes")[rule.takes] if rule.takes else None,
            _strain_price(use) if use.strain else None,
            point_name(rule_set) if rule.point else None,
            force_points(use.pips) if use.pips else None,
        )
    )


def _strain_price(use: RuleUse) -> Message:
    situation = use.situation
    is_strain = situation.profile.tracks_strain
    if isinstance(situation, FightSituation):
        return harm_in_words.in_words_for(situation.fighter, use.strain, strain=is_strain)
    return harm_in_words.in_words(use.strain, strain=is_strain)


def force_points(count: int) -> Message:
    return nmsg("{count} Force point", "{count} Force points", count)


def _told(
    fight: ResolvedEncounter, owner: ResolvedCombatant, use: RuleUse, *, secret: bool
) -> ResolvedEncounter:
    price, name = price_of(use, fight.rule_set), use.held.name
    if price.items:
        *most, last = price.items
        whole = msg("{most} and {last}", most=series(most), last=last) if most else last
        line = msg("**{name}** uses {rule}, for {price}.", name=owner.name, rule=name, price=whole)
    else:
        line = msg("**{name}** uses {rule}.", name=owner.name, rule=name)

    fight = fight.saying(line)
    if secret or use.held.is_secret or use.held.holder is Holder.STATUS:
        return fight
    return fight.telling(line, name=owner)


def _recorded(
    fight: ResolvedEncounter, owner: ResolvedCombatant, held: HeldRule
) -> ResolvedEncounter:
    """Records a limited use. All the time between two fights counts as one round."""
    if held.rule.limit is None:
        return fight

    others = (use for use in owner.profile.spent if not is_of(use, held))
    now = fight.encounter.round if fight.is_running else 0
    use = Spent(source=held.source, limit=held.rule.limit, fight=fight.charged_id, round=now)
    return fight.with_fighters(
        owner.with_profile(spent=(*others, *uses_so_far(fight, owner, held), use))
    )


def _cured_by(use: RuleUse) -> list[str]:
    """The statuses that a rule ends, which therefore cannot keep it from being used."""
    return [effect.of for effect in use.rule.effects(Do.END_STATUS)]
