"""What taking a special rule would change, in a few words for the tracker."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from gmtool.core.dice import percent
from gmtool.core.messages import Argument, Marks, Series, msg, nmsg, series
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat.force.points import OTHER_SIDE, success_with_pips
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.health.harm import Hit
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.uses.affording import is_spent
from gmtool.systems.narrative.rules.combat.uses.facts import FightSituation
from gmtool.systems.narrative.rules.combat.uses.payments import force_points, price_of
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE
from gmtool.systems.narrative.rules.profiles.held_rules import POWER, Holder
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.prose.talent_text import shown_text
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.special.rules import Effect
from gmtool.systems.narrative.rules.special.vocabulary import DICE, SYMBOLS, Do, When
from gmtool.systems.narrative.text import rules
from gmtool.systems.narrative.text.sentences.deeds import deeds
from gmtool.systems.narrative.text.sentences.grammar import capitalised
from gmtool.systems.narrative.text.sentences.telling import Telling
from gmtool.systems.narrative.text.wording import in_plain_words

_PLAIN_AS_NUMBERS = (
    (DICE - {Do.UPGRADE, Do.UPGRADE_DIFFICULTY})
    | SYMBOLS
    | {Do.DAMAGE, Do.SOAK, Do.CRITICAL, Do.RARITY, Do.PRICE}
)
_ON_DAMAGE = (Do.DAMAGE, Do.SOAK, Do.HALVE, Do.PIERCE)


def offer_name(attempt: Attempt, use: RuleUse) -> Argument:
    """A rule's name, after its owner's if that is not who rolls."""
    is_own = use.owner == attempt.actor.id
    return series((None if is_own else use.situation.profile.name, use.held.label), ": ")


def change(attempt: Attempt, use: RuleUse, rolled: Symbols | None) -> Argument:
    """The effect of an offer and its price, as in "8 → 4 wounds, 3 strain: stays standing"."""
    owner = attempt.fight.get(use.owner)
    if owner and not use.amount and is_spent(attempt.fight, owner, use.held):
        return msg("used")

    if use.key == OTHER_SIDE and rolled:
        return _other_side(attempt, use, rolled)
    if use.rule.effects(Do.FORCE) and use.held.source.startswith(POWER):
        return _combining(attempt, use)

    result = attempt.result(rolled) if rolled else Symbols()
    if isinstance(attempt, Attack) and result.succeeds and use.rule.effects(*_ON_DAMAGE):
        return _on_the_hits(attempt, use, result.net_successes)
    return in_brief(use, attempt.fight.rule_set)


def effects_of(use: RuleUse) -> Series:
    """What a use does. Dice and plain numbers stand alone, and anything else is put into words."""
    rule, talent = use.rule, use.held.talent
    rule_set = use.situation.fight.rule_set if isinstance(use.situation, FightSituation) else ""
    plain = [effect for effect in rule.effects(*_PLAIN_AS_NUMBERS) if use.size(effect)]
    worded = rule.but(do=tuple(effect for effect in rule.do if effect not in plain))
    telling = Telling(worded, rule_set, use.held.ranks, talent.choices if talent else (), use)
    words = capitalised(deeds(telling, after_may=True)) if worded.do else None
    return series((*(rules.effect_phrase(effect, use) for effect in plain), words), " · ")


def in_brief(use: RuleUse, rule_set: str) -> Series:
    """An offer's effects with their numbers, then its price, its limit and its situation."""
    rule, price = use.rule, price_of(use, rule_set)
    return series(
        (
            *effects_of(use).items,
            rules.situation(rule.say) if rule.say else None,
            price if price.items else None,
            rules.how_often(rule),
        ),
        " · ",
    )


def _other_side(attempt: Attempt, use: RuleUse, rolled: Symbols) -> Argument:
    """The other side's pips, as many as are taken or lacking, and their price."""
    lacking = attempt.points_in_mind(rolled) - attempt.points_at_hand(rolled).own
    taken, profile = (
        replace(use, amount=use.amount or min(max(1, lacking), use.most)),
        use.situation.profile,
    )
    is_conflicting = isinstance(profile, Character) and not profile.is_dark_sider
    trial = replace(attempt, use={**attempt.use, OTHER_SIDE: taken.amount})
    is_needless = attempt.takes_points and lacking <= 0 and trial.spare_pips(rolled)
    return series(
        (
            msg("not needed") if is_needless else None,
            Marks(glyphs=("pip",) * taken.amount, words=str(force_points(taken.amount))),
            price_of(taken, attempt.fight.rule_set),
            msg("{count} Conflict", count=taken.amount) if is_conflicting else None,
        ),
        " · ",
    )


def _combining(attempt: Attempt, use: RuleUse) -> Argument:
    """A power's Force dice, and the chance of success if its points buy successes."""
    pool = attempt.pool._replace(force=use.total(Do.FORCE))
    if pool.size > MOST_DICE:
        return effects_of(use)
    chance = success_with_pips(use.situation.profile, pool, attempt.added)
    return series(
        (
            effects_of(use),
            msg("{chance} with its points", chance=percent(chance)),
        ),
        " · ",
    )


def _on_the_hits(attack: Attack, use: RuleUse, successes: int) -> Argument:
    taken = replace(use, amount=use.times)
    without, using = (
        replace(attack, use={**attack.use, use.key: amount}) for amount in (0, taken.amount)
    )
    is_reaction = use.rule.when is When.STRUCK
    victim = (
        use.situation.fighter
        if is_reaction and isinstance(use.situation, FightSituation)
        else attack.target
    )
    before, after = (
        [hit for _, target, hit in version.all_hits(successes) if target.id == victim.id]
        for version in (without, using)
    )
    return against_hits(victim, taken, before, after, attack.fight.rule_set)


def against_hits(
    victim: ResolvedCombatant,
    use: RuleUse,
    before: Sequence[Hit],
    after: Sequence[Hit],
    rule_set: str,
) -> Argument:
    """What a rule changes about the hits on somebody, and whether that fells or saves them."""
    was, now = (sum(harm.through_soak(victim, hit) for hit in landed) for landed in (before, after))
    is_strain = harm.lands_as_strain(victim, after[0])
    told = series(
        (
            msg(
                "{old} → {new}",
                old=was,
                new=harm_in_words.in_words_for(victim, now, strain=is_strain),
            ),
            *price_of(use, rule_set).items,
        )
    )

    paid = harm.strained(victim, use.strain) if use.owner == victim.id else victim
    left, left_now = (
        reduce(harm.struck, before, victim).standing,
        reduce(harm.struck, after, paid).standing,
    )
    if left == left_now:
        fate = msg("falls anyway") if use.rule.when is When.STRUCK and not left else None
    elif victim.size > 1:
        fate = nmsg("{count} standing", "{count} standing", left_now)
    else:
        fate = msg("stays standing") if left_now else msg("falls")
    return series((told, fate), ": ")


def matters(attempt: Attempt, use: RuleUse) -> bool:
    """Whether a rule is worth a row: an offer that would change something, or a free one on a hit.

    The dice of free rules are among the pool's parts already, and symbols have their own list.
    """
    rule = use.rule
    if (
        rule.costs_symbols
        or use.is_only_a_reminder
        or (use.held.holder is Holder.WEAPON and not use.is_offer)
    ):
        return False
    if not use.is_offer:
        return rule.when in (When.HIT, When.STRUCK) and bool(rule.effects(Do.DAMAGE, Do.SOAK))
    if not use.amount and rule.effects(Do.RANGE) and isinstance(attempt, Attack):
        return attempt.range.band > attempt.wielded.range.band
    return (
        bool(use.amount)
        or not rule.do
        or any(_has_an_effect(attempt, use, effect) for effect in rule.do)
    )


def _has_an_effect(attempt: Attempt, use: RuleUse, effect: Effect) -> bool:
    profile, size = use.situation.profile, use.size(effect)
    match effect.what:
        case Do.SETBACK if size < 0 and effect.lasts is None:
            return attempt.pool.setback > 0
        case Do.DEFENCE if size < 0 and effect.lasts is None:
            return any(part.key == "defence" for part in attempt.parts)
        case Do.CHARACTERISTIC:
            scores = map(profile.score, use.characteristics(effect.of))
            linked = use.situation.linked
            return linked is not None and max(scores, default=0) > profile.score(linked)
    return True


def text_of(use: RuleUse) -> str:
    """The text of a rule's talent, without its markup."""
    return without_markup(use.held.talent, use.situation.profile) if use.held.talent else ""


def without_markup(talent: Talent, profile: Profile) -> str:
    return in_plain_words(shown_text(talent, profile))
