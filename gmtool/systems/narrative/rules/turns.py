"""Rounds and turns. Having acted belongs to the combatant, and a slot to its side."""

from collections import Counter

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.encounters import Side, Slot
from gmtool.systems.narrative.rules.fights import Fight, Fighter


def waiting(fight: Fight, side: Side) -> list[Fighter]:
    """Who on a side could still take a turn this round, counting whoever is taking one now."""
    return [one for one in fight.on(side) if not one.is_down and not one.combatant.acted]


def upcoming(fight: Fight) -> list[Slot]:
    """The slots left in the round that somebody can fill."""
    slots, current = fight.encounter.slots, fight.encounter.slot
    later = slots if current is None else slots[slots.index(current) + 1 :]

    acting = fight.acting
    free = Counter(one.side for side in Side for one in waiting(fight, side) if one is not acting)

    fillable = []
    for slot in later:
        if free[slot.side] > 0:
            free[slot.side] -= 1
            fillable.append(slot)
    return fillable


def anyone_stands(fight: Fight) -> bool:
    return any(not fighter.is_down for fighter in fight.fighters)


def winner(fight: Fight) -> Side | None:
    """The side that stands alone, where both took part."""
    standing = {fighter.side for fighter in fight.fighters if not fighter.is_down}
    return standing.pop() if len(standing) == 1 and all(map(fight.on, Side)) else None


def next_turn(fight: Fight) -> tuple[Fight, list[Message]]:
    """Ends the turn, and opens the next slot that somebody can fill, in a new round if need be."""
    if not anyone_stands(fight):
        raise Refused(msg("Nobody is left standing, so there is no next turn."))

    if acting := fight.acting:
        fight = fight.with_fighters(acting.with_state(acted=True))

    log = []
    if not upcoming(fight):
        fight = _new_round(fight)
        log.append(msg("**Round {number}**", number=fight.encounter.round))
    return _open(fight, upcoming(fight)[0]), log


def claimed(fight: Fight, fighter: Fighter) -> Fight:
    """Gives the current slot to a combatant. Whoever held it goes back to waiting."""
    encounter = fight.encounter
    slots = tuple(
        slot.but(claimed_by=fighter.id) if slot.id == encounter.current_slot else slot
        for slot in encounter.slots
    )
    return fight.with_encounter(slots=slots)


def objection_to_claim(fight: Fight, fighter: Fighter) -> Message | None:
    slot = fight.encounter.slot
    if fighter.is_down:
        return msg("{name} is down.", name=fighter.name)
    if fighter.combatant.acted:
        return msg("{name} has already acted this round.", name=fighter.name)
    if slot is not None and slot.side is not fighter.side:
        return msg("This turn belongs to the other side, not to {name}’s.", name=fighter.name)
    return None


def _open(fight: Fight, slot: Slot) -> Fight:
    """Offers the slot to its roller, or else to the first who waits. Any other may claim it."""
    candidates = waiting(fight, slot.side)
    first = next((one for one in candidates if one.id == slot.rolled_by), candidates[0])
    return claimed(fight.with_encounter(current_slot=slot.id), first)


def _new_round(fight: Fight) -> Fight:
    """Leaves everyone exactly one slot: those of the departed go, and any who lack one get one."""
    unplaced = {(fighter.id, fighter.side): fighter for fighter in fight.fighters}
    kept = [
        slot.but(claimed_by=None)
        for slot in fight.encounter.slots
        if unplaced.pop((slot.rolled_by, slot.side), None)
    ]
    added = [Slot(side=fighter.side, rolled_by=fighter.id) for fighter in unplaced.values()]

    return fight.with_nobody_having_acted().with_encounter(
        round=fight.encounter.round + 1, slots=(*kept, *added), current_slot=None
    )
