"""Which special rules a forecast plays, and which of a fight's it leaves out."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.core.messages import Argument
from gmtool.core.names import fold
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.health.harm import Hit
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.uses import affording
from gmtool.systems.narrative.rules.combat.uses.affording import may_choose_strain
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.held_rules import (
    HeldRule,
    Holder,
    of_qualities,
    of_weapon,
)
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.skills import Group, relative
from gmtool.systems.narrative.rules.profiles.weapons import Carry
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.shipped import lesser_forms
from gmtool.systems.narrative.rules.special.vocabulary import EVENTS, Checks, Do, Limit, Need, When

_AROUND_AN_ATTACK = (When.ROLL, When.TARGETED, When.ROLLED, When.HIT, When.STRUCK, When.CRITICAL)
_NUMBERS = (frozenset(Do) - EVENTS) - {Do.REROLL, Do.BLAST, Do.GUIDE, Do.SUNDER}
_ATTACKS = frozenset({Group.COMBAT, Checks.MELEE, Checks.RANGED, Checks.CHOSEN, *Characteristic})
_ELSEWHERE = frozenset(
    {Need.MEDICINE, Need.AFTER_FIGHT, Need.STIMPACK, Need.BUYING, Need.SELLING, Need.MODDING}
)


def is_paid_in_strain(rule: Rule) -> bool:
    """Whether a rule changes an attack's numbers, and asks for nothing but strain."""
    asks_more = rule.say or rule.takes or rule.point or rule.costs_symbols or rule.for_allies
    is_unlimited = rule.limit is None or (rule.limit is Limit.ROUND and rule.when is When.ROLL)
    is_special = bool({Need.INITIATIVE, Need.TWO_WEAPONS}.intersection(rule.needs))
    is_asked = rule.when in (When.ROLL, When.TARGETED, When.HIT, When.STRUCK)
    return (
        bool(rule.strain and is_asked and is_unlimited)
        and _is_a_number(rule)
        and not (asks_more or is_special)
    )


def is_presumed(rule: Rule) -> bool:
    """Whether a rule changes a pool for nothing, so many times a round, as committed dice do."""
    is_free = not rule.but(limit=None).is_offer if rule.presumed else False
    is_for_a_pool = rule.when in (When.ROLL, When.TARGETED) and rule.limit is Limit.ROUND
    return is_free and is_for_a_pool and _is_a_number(rule)


def has_strain_to_spare(fighter: ResolvedCombatant) -> bool:
    """Whether it may choose to take strain, and has taken no more than half its threshold."""
    profile = fighter.profile
    is_fresh = profile.tracks_strain and 2 * profile.strain <= (profile.strain_threshold or 0)
    return is_fresh and may_choose_strain(fighter)


def affordable_uses(payer: ResolvedCombatant, uses: Iterable[RuleUse]) -> list[RuleUse]:
    """A combatant's rules that are paid in strain, each at its most, within half its threshold."""
    room, taken = (payer.profile.strain_threshold or 0) // 2, []
    for use in (use for use in uses if use.owner == payer.id and is_paid_in_strain(use.rule)):
        use = replace(use, amount=use.most)
        if use.strain <= room and not any(affording.lacking(use)):
            room -= use.strain
            taken.append(use)
    return taken


def is_worth_it(target: ResolvedCombatant, hit: Hit, lessened: Hit, strain: int) -> bool:
    """Whether to react to a hit: to stay standing, or to save wounds with strain to spare."""
    paid = harm.strained(target, strain)
    if not may_choose_strain(target) or harm.struck(paid, lessened).is_down:
        return False

    saved = harm.through_soak(target, hit) - harm.through_soak(target, lessened)
    if harm.lands_as_strain(target, hit) or not target.profile.tracks_strain:
        return saved > strain
    return saved > 0 and (has_strain_to_spare(target) or harm.struck(target, hit).is_down)


def left_out(fight: ResolvedEncounter) -> list[Argument]:
    """The names of a fight's rules that could matter to it, and that a forecast never plays."""
    names: dict[str, Argument] = {}
    for fighter in (fighter for fighter in fight.everyone if not fighter.is_out):
        weapons = (weapon for weapon in fighter.profile.weapons if weapon.carry is not Carry.STORED)
        arms = (held for weapon in weapons for held in (*of_qualities(weapon), *of_weapon(weapon)))
        unplayed = [
            held
            for held in (*fighter.profile.rule_book, *arms)
            if _could_matter(held.rule) and not _is_played(held, fighter, fight)
        ]
        for held in unplayed:
            if not _is_implied(held, unplayed):
                names.setdefault(held.known_as or str(held.name), held.name)
        names |= {str(power.name): power.name for power in fighter.profile.powers}
    return sorted(names.values(), key=lambda name: fold(str(name)))


def _is_implied(held: HeldRule, others: Iterable[HeldRule]) -> bool:
    """Whether it is a lesser form that no stat block names, of a talent among `others`."""
    if held.talent is None or not held.talent.name_only:
        return False
    return any(
        form.id == held.known_as for other in others for form in lesser_forms(str(other.name))
    )


def _is_a_number(rule: Rule) -> bool:
    return bool(rule.do) and len(rule.effects(*_NUMBERS)) == len(rule.do)


def _could_matter(rule: Rule) -> bool:
    skills = (relative(name) for name in rule.on)
    is_for_attacks = (
        not rule.on
        or not _ATTACKS.isdisjoint(rule.on)
        or any(skill and skill.attack for skill in skills)
    )
    is_in_a_fight = rule.when is When.TURN or (rule.when in _AROUND_AN_ATTACK and is_for_attacks)
    return is_in_a_fight and _ELSEWHERE.isdisjoint(rule.needs)


def _is_played(held: HeldRule, fighter: ResolvedCombatant, fight: ResolvedEncounter) -> bool:
    rule = held.rule
    if held.holder is Holder.WEAPON and rule.effects(Do.HIT_AGAIN):
        return True
    if is_presumed(rule):
        return True
    if is_paid_in_strain(rule):
        return fighter.profile.tracks_strain or (
            rule.when is When.STRUCK and may_choose_strain(fighter)
        )
    # A rule for allies applies itself only to those whose range from its owner was set.
    allies = (ally for ally in fight.on(fighter.side) if ally.id != fighter.id and not ally.is_out)
    is_doubtful = rule.for_allies and (
        fighter.combatant.hidden
        or any(ranges.remembered(fight, fighter, ally) is None for ally in allies)
    )
    is_unchosen = Checks.CHOSEN in rule.on and held.talent is not None and not held.talent.choices
    return _is_a_number(rule) and not (rule.is_offer or rule.after or is_doubtful or is_unchosen)
