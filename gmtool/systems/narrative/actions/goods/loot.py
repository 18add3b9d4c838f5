"""Looting defeated foes."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Message, msg, series
from gmtool.core.names import fold, resolve
from gmtool.core.records import Entry, Place
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import InEncounter
from gmtool.systems.narrative.rules.characters.goods.holdings import with_count
from gmtool.systems.narrative.rules.characters.goods.money import money_name, sum_of_money
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID, find_owner
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.trade.belongings import MONEY
from gmtool.systems.narrative.rules.trade.loot import Lot, defeated, fallen, looted, lots_of


class Loot(InEncounter):
    """Arguments for taking what defeated foes have on them."""

    target: str | None = None
    """One foe. Without one, all who are defeated."""
    to: str = STASH_ID
    """A character, or the party's stash."""
    take: dict[str, Annotated[int, Field(ge=1)]] | None = None
    """How many of each thing, by its name or `money`. Without it, all that can be carried."""


@action("encounter.loot", later("Moves what defeated foes have to a character or the stash."))
def loot(view: View, args: Loot, roller: Roller) -> Outcome:
    fight, receiver = args.fight(view), find_owner(view, args.to)
    if fight.encounter.rehearsal:
        raise Refused(msg("Nothing in a rehearsal counts, so there is no loot."))

    wanted = _wanted(view, fight, args)
    foes = list({lot.foe.id: lot.foe for lot, _ in wanted}.values())
    for foe in (foe for foe in foes if not fallen(foe)):
        view.forbid(msg("{name} is not defeated.", name=foe.name))

    def haul(foe: ResolvedCombatant) -> Message:
        things = (
            with_count(lot.name, count) if lot.thing else sum_of_money(view.campaign, count)
            for lot, count in wanted
            if lot.foe is foe
        )
        return msg(
            "**{name}** gets from {foe}: {what}.",
            name=receiver.label,
            foe=foe.name,
            what=series(things),
        )

    return Outcome(
        msg("loot {names}", names=series(foe.name for foe in foes)),
        put=looted(view, fight, receiver, wanted),
        log=tuple(map(haul, foes)),
        place=Place.of(fight.encounter),
        result={"id": receiver.id},
    )


def _wanted(view: View, fight: ResolvedEncounter, args: Loot) -> list[tuple[Lot, int]]:
    foes = [fight.find(args.target)] if args.target else defeated(fight)
    if args.target and foes[0].is_character:
        raise Refused(msg("A character’s things are handed over in its Equipment tab."))

    if args.target and foes[0].is_vehicle and foes[0].combatant.record_id:
        raise Refused(
            msg("{name} has an owner. Its cargo is unloaded on its own page.", name=foes[0].name)
        )
    # The id of a lot names its foe, who may be one that has only surrendered.
    named = (fight.get(query.partition(" ")[0]) for query in args.take or ())
    foes += [foe for foe in named if foe and not foe.is_character]
    if not foes:
        raise Refused(msg("No foe is defeated."))

    lots = lots_of(view, fight, {foe.id: foe for foe in foes}.values())
    if args.take is None:
        wanted = [(lot, lot.left) for lot in lots if lot.belonging.is_portable]
    else:
        wanted = _shared_out(view, lots, args.take) if lots else []
    if not wanted:
        raise Refused(msg("There is nothing left to take."))
    return wanted


def _shared_out(view: View, lots: list[Lot], take: Mapping[str, int]) -> list[tuple[Lot, int]]:
    """Takes each number from the lots of that id or name, in their order."""
    money, counts = money_name(view.campaign), Counter[str]()
    names = [Entry(name, name, {}) for name in dict.fromkeys(lot.name for lot in lots)]
    for query, count in take.items():
        meant = [lot for lot in lots if lot.id == query]
        if not meant:
            name = MONEY if fold(query) == fold(money) else query
            name = resolve(name, names, msg("things left to take")).name
            meant = [lot for lot in lots if lot.name == name]

        left = sum(lot.left - counts[lot.id] for lot in meant)
        if count > left:
            what = meant[0].name if meant[0].thing else money
            raise Refused(msg("{what}: only {number} left to take.", what=what, number=left))
        for lot in meant:
            some = min(count, lot.left - counts[lot.id])
            counts[lot.id] += some
            count -= some
    return [(lot, counts[lot.id]) for lot in lots if counts[lot.id]]
