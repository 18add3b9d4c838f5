"""The one door to the rules: whether a move is legal, which moves are, and playing one."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from gmtool.core.messages import Argument, msg
from gmtool.core.refusals import Refused
from gmtool.systems.dungeon.rules import (
    attacks,
    belongings,
    casting,
    experience,
    exploring,
    fights,
    items,
    morale,
    resting,
    turns,
)
from gmtool.systems.dungeon.rules.casting import cost_of, spells_of
from gmtool.systems.dungeon.rules.cup import Cup, DieWanted
from gmtool.systems.dungeon.rules.exploring import may_enter
from gmtool.systems.dungeon.rules.items import effect_of
from gmtool.systems.dungeon.rules.layout import free_sides
from gmtool.systems.dungeon.rules.mage_spells import willing
from gmtool.systems.dungeon.rules.moves import Kind, Move, Rule
from gmtool.systems.dungeon.rules.state import KEY, Figure, Phase, Spot
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Effect, Score, Slot, Spell, Trait

_RULES: dict[Kind, Rule] = {
    **attacks.RULES,
    **belongings.RULES,
    **casting.RULES,
    **experience.RULES,
    **exploring.RULES,
    **fights.RULES,
    **items.RULES,
    **morale.RULES,
    **resting.RULES,
    **turns.RULES,
}


def check(table: Table, move: Move) -> None:
    if table.state.phase.is_over:
        raise Refused(msg("This game is over."))
    _RULES[move.kind].check(table, move)


def play(table: Table, move: Move) -> None:
    check(table, move)
    _RULES[move.kind].play(table, move)
    turns.settle(table)


def is_legal(table: Table, move: Move) -> bool:
    try:
        check(table, move)
    except Refused:
        return False
    return True


def legal_moves(table: Table, staying: Collection[str] = ()) -> list[Move]:
    """Where several may go, all do but those who are `staying`."""
    moves = (move for move in _candidates(table, staying) if is_legal(table, move))
    return sorted(moves, key=lambda move: list(Kind).index(move.kind))


def move_at(table: Table, spot: Spot, staying: Collection[str] = ()) -> Move:
    """What pointing at a place on the map means, whether or not it is legal."""
    actor, room = table.active, table.spots.get(spot)
    if room is None:
        return Move(Kind.PLACE, actor.id, at=spot)
    if table.state.rooms[room].resolved:
        return Move(
            Kind.WALK, actor.id, at=spot, heroes=_going(table.heroes_in(actor.room), staying, actor)
        )

    leader = None if table.state.phase is Phase.ENTERING else actor
    return Move(
        Kind.ENTER, actor.id, at=spot, heroes=_going(may_enter(table, room), staying, leader)
    )


def _going(
    among: Sequence[Figure], staying: Collection[str], leader: Figure | None
) -> tuple[str, ...]:
    going = [one for one in among if one is leader or one.id not in staying]
    carried_from = {one.room for one in going if one.life > 0}
    return tuple(one.id for one in going if one.room in carried_from)


def _candidates(table: Table, staying: Collection[str]) -> Iterator[Move]:
    state, active = table.state, table.active
    yield from (Move(kind) for kind in (Kind.MONSTERS, Kind.PASS, Kind.CONCEDE))
    if state.phase is Phase.TURN:
        yield Move(Kind.REST, active.id)
        yield from (
            move_at(table, spot, staying)
            for spot in (*free_sides(table, active.room), *table.spots)
        )
    elif state.phase is Phase.ENTERING:
        yield move_at(table, state.rooms[-1].spot, staying)

    for actor in (*table.in_turn_order(), *state.allies):
        if actor.life > 0 and not (actor.acted or actor.fled):
            yield from (
                _in_a_fight(table, actor) if state.fight else _in_peace(table, actor, staying)
            )
            yield from _with_items(table, actor)
            yield from _spells(table, actor, staying)


def _in_a_fight(table: Table, actor: Figure) -> Iterator[Move]:
    yield from (Move(kind, actor.id) for kind in (Kind.JOIN, Kind.FLEE, Kind.WAIT))
    for other in table.figures():
        if other.side is table.fight.turn.other:
            yield Move(Kind.ATTACK, actor.id, other.id)
        elif other.asleep or other.life == 0:
            yield Move(Kind.WAKE if other.asleep else Kind.FLEE, actor.id, other.id)


def _in_peace(table: Table, actor: Figure, staying: Collection[str]) -> Iterator[Move]:
    present = table.heroes_in(actor.room)
    if KEY in actor.items:
        yield Move(Kind.LEAVE, actor.id, heroes=_going(present, staying, actor))
    yield Move(Kind.SEARCH, actor.id)
    yield from (
        Move(Kind.RAISE, actor.id, score=one) for one in Score if actor.scores.cost(one) <= actor.xp
    )
    if actor is table.active or actor.id in table.state.wronged:
        yield from (Move(Kind.CHALLENGE, actor.id, other.id) for other in present)
    if Trait.STEALS in actor.traits:
        yield from (Move(Kind.STEAL, actor.id, monster.id) for monster in table.state.monsters)
        yield from (
            Move(Kind.STEAL, actor.id, one.id, item=item)
            for one in present
            for item in _different(table, one)
        )


def _with_items(table: Table, actor: Figure) -> Iterator[Move]:
    state, present = table.state, table.heroes_in(actor.room)
    if state.rooms[actor.room].has_key:
        yield Move(Kind.TAKE, actor.id, item=KEY)
    for owner in (one for one in state.heroes if one.life == 0 or one.id in state.losers):
        yield from (
            Move(Kind.TAKE, actor.id, owner.id, item=item) for item in _different(table, owner)
        )

    for item in _different(table, actor):
        effect = effect_of(table, item)
        yield Move(Kind.DISCARD, actor.id, item=item)
        yield from (Move(Kind.GIVE, actor.id, one.id, item=item) for one in present)
        if effect is Effect.ANTIDOTE:
            yield Move(Kind.USE, actor.id, item=item)
        elif effect is Effect.POTION:
            yield from (
                Move(Kind.USE, actor.id, one.id, item=item) for one in table.with_allies(present)
            )
        elif effect is Effect.CONSECRATION:
            yield from (
                Move(Kind.CONSECRATE, actor.id, one.id, item=item, slot=slot)
                for one in present
                for slot in Slot
            )


def _different(table: Table, owner: Figure) -> Iterable[int]:
    """One of each kind of item, since two potions alike make the same move."""
    kinds = {
        KEY if item == KEY else table.cards.events[item]: item for item in reversed(owner.items)
    }
    return reversed(kinds.values())


def _spells(table: Table, actor: Figure, staying: Collection[str]) -> Iterator[Move]:
    options = table.options
    aimed = {
        Spell.RAY: True,
        Spell.HEAL: True,
        Spell.BLESS: options.single_blessing,
        Spell.EXORCISM: options.single_exorcism,
    }
    for spell in spells_of(actor):
        cast = Move(Kind.CAST, actor.id, spell=spell)
        if spell is Spell.TELEPORT:
            cast = cast._replace(heroes=_going(willing(table, actor), staying, actor))
            if cost_of(table, cast) <= actor.power:
                yield from (cast._replace(at=spot) for spot in table.spots)
        elif aimed.get(spell):
            yield from (cast._replace(target=one.id) for one in table.figures())
        else:
            yield cast
        if spell is Spell.EXORCISM:
            yield from (
                cast._replace(target=one.id, slot=slot)
                for one in table.state.heroes
                for slot in one.charms
            )


def rehearse(table: Table, move: Move, typed: Sequence[int]) -> Argument | None:
    """Plays as far as some real dice go, and spoils the table. Says what the next die is for."""
    table.cup = Cup(table.state, typed, asks=True)
    try:
        play(table, move)
    except DieWanted as wanted:
        return wanted.purpose
    return None
