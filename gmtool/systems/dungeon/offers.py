"""The legal moves as a short list: the common ones each on a line, and the rest in groups."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtool.core.dice import Chance
from gmtool.core.messages import Argument, msg
from gmtool.systems.dungeon.rules.casting import cost_of
from gmtool.systems.dungeon.rules.chances import chances_of
from gmtool.systems.dungeon.rules.fights import due
from gmtool.systems.dungeon.rules.moves import Kind, Move
from gmtool.systems.dungeon.rules.state import Figure, Phase
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.wording import move_label, spell_label

_RARE = (Kind.GIVE, Kind.DISCARD, Kind.CHALLENGE, Kind.CONCEDE)


class Offer(NamedTuple):
    label: Argument
    moves: Sequence[Move]
    chances: Sequence[Chance] = ()
    is_group: bool = False


def offer_of(table: Table, move: Move) -> Offer:
    return Offer(move_label(table, move), (move,), chances_of(table, move))


def actor_among(table: Table, moves: Sequence[Move], chosen: str = "") -> Figure | None:
    """In a fight, whose moves are listed: the one chosen, or else the first who has to act."""
    if table.state.phase is not Phase.FIGHT:
        return None
    if chosen and any(move.actor == chosen for move in moves):
        return table.figure(chosen)
    return next(iter(due(table)), None)


def offers(table: Table, moves: Sequence[Move], actor: Figure | None) -> list[Offer]:
    """Each of the moves is in exactly one offer."""
    groups: dict[object, list[Move]] = {}
    for move in moves:
        groups.setdefault(_group(table, move, actor) or move, []).append(move)

    listed = [
        offer_of(table, group[0])
        if len(group) == 1
        and key not in ("more", ("others", group[0].actor))
        and group[0].kind is not Kind.RAISE
        else Offer(_heading(table, key, group[0]), group, is_group=True)
        for key, group in groups.items()
    ]
    return sorted(listed, key=lambda offer: offer.moves[0].kind in _RARE)


def _group(table: Table, move: Move, actor: Figure | None) -> object:
    if move.kind in _RARE and move.actor not in table.state.wronged:
        return "more"
    if (
        table.state.phase is Phase.FIGHT
        and move.actor
        and (actor is None or move.actor != actor.id)
    ):
        return "others", move.actor
    if move.kind in (Kind.CAST, Kind.USE, Kind.CONSECRATE):
        return move.kind, move.actor, move.spell, move.item
    if move.kind in (Kind.RAISE, Kind.WALK, Kind.STEAL):
        return move.kind, move.actor
    return None


def _heading(table: Table, key: object, first: Move) -> Argument:
    if key == "more":
        return msg("More")

    actor = table.figure(first.actor)
    if key == ("others", actor.id):
        return msg("Act with {name}", name=actor.name)
    if first.spell:
        return spell_label(first.spell, cost_of(table, first))
    if first.kind is Kind.RAISE:
        return msg("Spend XP: {name} ({xp})", name=actor.name, xp=actor.xp)
    if first.kind is Kind.STEAL:
        return msg("Steal")
    return msg("Walk to") if first.item is None else table.item_name(first.item)
