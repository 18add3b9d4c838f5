"""Putting effects on a combatant, and taking them off."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg
from gmtool.core.models import Name
from gmtool.core.names import resolve
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import OnTarget
from gmtool.systems.narrative.rules.combat.applied_effects import affected
from gmtool.systems.narrative.rules.combat.resolved_encounters import about, under
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect, read_effect
from gmtool.systems.narrative.rules.special.rules import Rules
from gmtool.systems.narrative.rules.special.sense import problems_off_an_attachment

Turns = Annotated[int, Field(ge=0, le=999)]


class Affect(OnTarget):
    """Arguments for putting a status effect on a combatant."""

    effect: Name
    """A standard effect's name or any text, and after it a number of turns if it has one."""

    secret: bool = False


class Retime(OnTarget):
    """Arguments for ending a status effect, or changing how long it lasts."""

    effect: str
    turns: Turns | None = 0
    """The turns left. 0 ends it, and None makes it last until the fight ends."""


@action("encounter.effect", later("Puts a standard or free-text effect on a combatant."))
def add(view: View, args: Affect, roller: Roller) -> Outcome:
    fight, target = args.find(view)
    effect = read_effect(args.effect).but(secret=args.secret)

    fight = affected(fight, target, effect).saying(under(target, effect.label))
    return fight.outcome(msg("{amount} to {name}", amount=effect.traits.name, name=target.name))


@action("encounter.retime", later("Ends an effect, or sets how many turns it has left."))
def retime(view: View, args: Retime, roller: Roller) -> Outcome:
    fight, target = args.find(view)
    effects = {effect.id: effect for effect in target.combatant.effects}
    effect = _named(effects, args.effect)

    if args.turns == 0:
        del effects[effect.id]
        line = about(target, msg("“{effect}” is over.", effect=effect.traits.name))
    else:
        effects[effect.id] = effect.but(turns=args.turns)
        line = under(target, effects[effect.id].label)

    fight = fight.with_fighters(target.with_state(effects=tuple(effects.values()))).saying(line)
    return fight.outcome(
        msg("correct {name}", name=target.name), merge_key=effect.id if args.turns != 0 else ""
    )


class GiveRules(OnTarget):
    """Arguments for giving a status special rules of its own."""

    effect: str
    """The id or the name of the status."""
    rules: Rules | None
    """With None, it has its standard ones again."""
    typing: bool = False


@action("encounter.effect_rules", later("Gives a status effect special rules of its own."))
def give_rules(view: View, args: GiveRules, roller: Roller) -> Outcome:
    fight, target = args.find(view)
    effects = {effect.id: effect for effect in target.combatant.effects}
    effect = _named(effects, args.effect)
    for problem in problems_off_an_attachment(args.rules or ()):
        raise Refused(problem)

    effects[effect.id] = effect.but(rules=args.rules)
    fight = fight.with_fighters(target.with_state(effects=tuple(effects.values())))
    merge_key = f"rules {effect.id}" if args.typing else ""
    return fight.outcome(msg("correct {name}", name=target.name), merge_key=merge_key)


def _named(effects: Mapping[str, StatusEffect], query: str) -> StatusEffect:
    named = [Entry(key, str(effect.traits.name), {}) for key, effect in effects.items()]
    return effects[resolve(query, named, msg("Effects")).id]
