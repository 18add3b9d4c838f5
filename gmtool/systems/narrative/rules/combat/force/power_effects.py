"""Carries out a Force power that has been paid for."""

from collections.abc import Sequence

from gmtool.core.messages import Argument, Marks, msg, series
from gmtool.core.models import LONGEST_NAME
from gmtool.core.roller import Roller
from gmtool.core.translation import signed
from gmtool.systems.narrative.rules.combat.applied_effects import until_next_turn
from gmtool.systems.narrative.rules.combat.conflict import conflicted
from gmtool.systems.narrative.rules.combat.force.commitments import released, with_ongoing
from gmtool.systems.narrative.rules.combat.force.points import Points
from gmtool.systems.narrative.rules.combat.force.power_uses import PowerUse
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about, does
from gmtool.systems.narrative.rules.combat.uses.consequences import Occasion, carried_out
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.ongoing import Ongoing
from gmtool.systems.narrative.rules.profiles.perks import figure_label
from gmtool.systems.narrative.rules.special.powers import Enhancement, Scale
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do, Lasts, When, Whom


def apply_power(
    fight: ResolvedEncounter,
    use: PowerUse,
    points: Points,
    result: Symbols,
    roller: Roller,
    *,
    secret: bool,
) -> ResolvedEncounter:
    """Applies the effects of a power and of its upgrades, and then any Conflict."""
    before = fight
    upgrades = [part for part in use.bought if part.dark in (None, points.dark_used > 0)]
    occasion = Occasion(next(iter(use.targets), None), use.targets, result, secret=secret)
    strength = use.strength(result.net_successes)

    effects = [_as_upgraded(effect, upgrades) for effect in use.way.do]
    fight = _apply_effects(fight, use, use.power.name, effects, strength, occasion, roller)
    for upgrade in upgrades:
        ranks = {"strength": strength, "owned": use.step(upgrade), "spent": points.wanted}
        name = series((use.power.name, msg("({note})", note=upgrade.name)), " ")
        fight = _apply_effects(fight, use, name, upgrade.do, ranks[upgrade.ranks], occasion, roller)

    for target in map(fight.now, use.targets if use.way.is_a_dose else ()):
        fight = fight.with_fighters(target.with_profile(stimpacks=target.profile.stimpacks + 1))
    fight = _kept_going(fight, before, use, secret=secret)
    return conflicted(fight, use.user, sum(part.conflict for part in upgrades))


def commitment_of(use: PowerUse, *, secret: bool = False) -> Ongoing:
    """The ongoing effect of the dice that a use commits."""
    times, strength = 1 + use.raised(Scale.DURATION), use.strength()
    return Ongoing(
        name=str(use.name)[:LONGEST_NAME],
        key=use.key,
        dice=use.commits,
        rank=strength if use.way.commits and strength > 1 else None,
        rules=tuple(rule.but(times=times) if rule.limit else rule for rule in use.way.rules),
        ends_with_it=use.fight.is_running and not use.way.commits,
        secret=secret,
    )


def _as_upgraded(effect: Effect, upgrades: list[Enhancement]) -> Effect:
    for upgrade in upgrades:
        on = () if upgrade.for_any_attack else effect.on
        effect = effect.but(on=on, lasts=upgrade.lasts or effect.lasts)
    return effect


def _apply_effects(
    fight: ResolvedEncounter,
    use: PowerUse,
    name: Argument,
    effects: Sequence[Effect],
    ranks: int,
    occasion: Occasion,
    roller: Roller,
) -> ResolvedEncounter:
    rule = Rule(when=When.TURN, do=tuple(effects))
    for effect in rule.effects(Do.FIGURE):
        mark = Ongoing(
            name=str(name),
            key=f"{use.key}:{effect.of}",
            rules=(Rule(when=When.ALWAYS, do=(effect.but(whom=Whom.SELF),)),),
            ends_with_it=True,
            secret=occasion.secret,
        )
        for target in use.targets:
            told = f"{figure_label(effect.of)} {signed(effect.amount)}"
            fight = with_ongoing(fight, target, mark).saying(about(target, told))

    return carried_out(fight, use.as_rule(rule, name, ranks), occasion, roller)


def _kept_going(
    fight: ResolvedEncounter, before: ResolvedEncounter, use: PowerUse, *, secret: bool
) -> ResolvedEncounter:
    """Settles how long the statuses last that a power has just given its targets."""
    commitment = commitment_of(use, secret=secret) if use.commits else None

    def settled(status: StatusEffect) -> StatusEffect:
        if commitment and status.until:
            return status.but(until=None, sustained_by=commitment.id)
        if status.lasts is Lasts.CHECK:
            return status.but(until=until_next_turn(fight, use.user))
        return status.but(
            turns=status.turns and min(status.turns + use.raised(Scale.DURATION), 999)
        )

    for target in map(fight.now, use.targets):
        old = before.now(target).combatant.effects
        statuses = (held if held in old else settled(held) for held in target.combatant.effects)
        fight = fight.with_fighters(target.with_state(effects=tuple(statuses)))
    return committing(fight, use, commitment) if commitment else fight


def committing(fight: ResolvedEncounter, use: PowerUse, effect: Ongoing) -> ResolvedEncounter:
    earlier = (held for held in fight.now(use.user).profile.ongoing if held.key == effect.key)
    dice = Marks(glyphs=("force",) * effect.dice, words=str(effect.dice))
    line = msg("commits {dice} to {power}.", dice=dice, power=use.name)
    fight = with_ongoing(released(fight, use.user, earlier), use.user, effect)
    return fight.saying(does(use.user, line))
