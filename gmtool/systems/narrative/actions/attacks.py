"""Resolving an attack as one step."""

from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Argument, msg
from gmtool.core.names import unknown
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.actions.arguments import OnTarget
from gmtool.systems.narrative.actions.harm import harm_label
from gmtool.systems.narrative.dice_text import as_json
from gmtool.systems.narrative.rules import dice, harm
from gmtool.systems.narrative.rules.attacks import Attack, usual_range
from gmtool.systems.narrative.rules.checks import Modifier
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.notation import read_symbols
from gmtool.systems.narrative.rules.pools import MOST_DICE, within_limit
from gmtool.systems.narrative.rules.weapons import Range


class Strike(OnTarget):
    attacker: str
    weapon: str | Annotated[int, Field(ge=0)] = 0
    """Its name, or its place among the attacker's weapons from 0, with bare hands last."""

    range: Range | None = None
    changes: dict[str, Annotated[int, Field(ge=-MOST_DICE, le=MOST_DICE)]] = Field(
        default_factory=dict
    )
    stun: bool = False
    result: str | None = None
    """What the dice show. Without it, they are rolled."""

    def attack(self, fight: Fight) -> Attack:
        attacker = fight.find(self.attacker)
        weapon = attacker.weapon(self.weapon)
        distance = self.range or usual_range(weapon)
        target = fight.find(self.target)
        return Attack(attacker, weapon, target, distance, fight.options, self.changes, self.stun)


@action("encounter.attack", later("Rolls an attack, or takes its result, and deals its damage."))
def attack(view: View, args: Strike, roller: Roller) -> Outcome:
    fight = Fight.named(view, args.encounter)
    attack = args.attack(fight)
    known = {*Modifier, *(part.key for part in attack.parts())}
    if stray := next((key for key in args.changes if key not in known), None):
        raise unknown(stray, sorted(known), msg("parts of the pool"))
    for objection in attack.objections():
        view.forbid(objection)

    pool = within_limit(attack.pool())
    typed = None if args.result is None else read_symbols(args.result)
    result = attack.result(typed or dice.shown(dice.roll(pool.dice(), roller)))

    attacker, target = attack.attacker, attack.target
    told: dict[str, Argument] = {
        "attacker": attacker.name,
        "target": target.name,
        "weapon": wording.weapon_name(attack.weapon),
    }
    symbols = wording.net_symbols(result)
    if not result.succeeds:
        line = msg(
            "**{attacker}** misses **{target}** ({weapon}): {symbols}", symbols=symbols, **told
        )
        return fight.outcome(
            msg("{name}’s miss", name=attacker.name), line, **as_json(pool, result)
        )

    hit = attack.hit(result.net_successes)
    line = msg(
        "**{attacker}** hits **{target}** ({weapon}): {symbols} → {harm}",
        symbols=symbols,
        harm=wording.arithmetic(target, hit, attack.extra_damage(result.net_successes)),
        **told,
    )
    fight = fight.with_fighters(harm.struck(target, hit))
    return fight.outcome(harm_label(target, hit), line, **as_json(pool, result))
