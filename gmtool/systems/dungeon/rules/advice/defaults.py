"""Chooses the safe move that Enter makes, and recognises moves that would do nothing."""

from collections.abc import Iterable, Iterator, Sequence

from gmtool.systems.dungeon.rules.advice import tactics
from gmtool.systems.dungeon.rules.advice.exploration import onward, way_out
from gmtool.systems.dungeon.rules.advice.worth import is_fit
from gmtool.systems.dungeon.rules.play.cleric_spells import undead
from gmtool.systems.dungeon.rules.play.experience import is_wasted
from gmtool.systems.dungeon.rules.play.exploring import entrants, walkers
from gmtool.systems.dungeon.rules.play.fights import due
from gmtool.systems.dungeon.rules.play.layout import is_in_the_way, neighbours, route_to
from gmtool.systems.dungeon.rules.play.meetings import host
from gmtool.systems.dungeon.rules.play.moves import Kind, Move, room_at
from gmtool.systems.dungeon.rules.play.resting import is_tired, may_rest
from gmtool.systems.dungeon.rules.state import KEY, Creature, Phase, Side
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Feature, Mode, Spell

_PASS = Move(Kind.PASS)


def usual_move(table: Table, moves: Sequence[Move], actor: Creature | None) -> Move | None:
    """The safe way on, among the legal `moves`. In a fight it is a move of the `actor`."""

    def legal(wishes: Iterable[Move]) -> Iterator[Move]:
        for wish in wishes:
            yield from (
                move for move in moves if move._replace(heroes=()) == wish._replace(heroes=())
            )

    safe = (move for move in legal(_wanted(table, moves, actor)) if _is_safe(table, move))
    move = next(safe, None)
    if move and move.kind is Kind.PASS and table.state.phase is Phase.TURN:
        return next(legal(_last_resorts(table)), move)
    return move


def _last_resorts(table: Table) -> Iterator[Move]:
    """With no safe way on, a pass helps only if a friend can rest. Or else: a cure, or the risk."""
    party = table.heroes_in(table.active.room)
    if any(hero.life > 0 and may_rest(table, hero) and is_tired(hero) for hero in party):
        return

    frailest = min(party, key=lambda hero: hero.life)
    if frailest.life < frailest.scores.life:
        yield from (cure for hero in party for cure in tactics.cures(table, hero, frailest))
    yield onward(table)


def _wanted(table: Table, moves: Sequence[Move], actor: Creature | None) -> Iterator[Move]:
    phase = table.state.phase
    if phase is Phase.FIGHT:
        yield from _in_a_fight(table, actor)
        return

    yield from (move for move in moves if move.kind is Kind.LEAVE)
    yield from (move for move in moves if move.kind is Kind.TAKE and move.item == KEY)
    if phase is Phase.FRIENDS:
        yield best_friend(table)
    elif phase is Phase.ENTERING:
        yield from (move for move in moves if move.kind is Kind.ENTER)
    elif phase is Phase.TURN:
        step, party = onward(table), table.heroes_in(table.active.room)
        if not (all(map(is_fit, party)) or _is_a_clear_way_out(table, step, party)):
            yield Move(Kind.REST, table.active.id)
        yield step
        yield from (move for move in moves if move.kind in (Kind.PLACE, Kind.ENTER))
    yield _PASS


def _is_a_clear_way_out(table: Table, move: Move, party: Sequence[Creature]) -> bool:
    """Whether a move carries the key to the exit past no danger, so that a rest only adds one."""
    route = way_out(table, move, party)
    return bool(route) and not any(is_in_the_way(table, room) for room in route)


def _in_a_fight(table: Table, actor: Creature | None) -> Iterator[Move]:
    if actor is None:
        yield Move(Kind.MONSTERS)
        return

    foes = table.awake(table.fight.turn.other)
    is_among_monsters = table.fight.turn is Side.PARTY and not table.fight.is_duel
    if is_among_monsters and actor.hero_class and actor in due(table):
        yield from filter(None, [tactics.rescue(table, actor, foes)])
    yield tactics.blow(table, actor, foes)


def _is_safe(table: Table, move: Move) -> bool:
    """Whether a move leads nobody into a pit, a trap or guards that could fell them at once.

    Nor is it safe to take on guards that bar neither the key nor the exit.
    """
    route: Sequence[int]
    if move.kind is Kind.ENTER:
        group, route = entrants(table, move), (room_at(table, move),)
    elif move.kind is Kind.WALK:
        group, route = (
            walkers(table, move),
            route_to(table, table.active.room, room_at(table, move)),
        )
    else:
        return True

    harm = 0
    for room in route:
        laid, card = table.state.rooms[room], table.room_card(room)
        has_trap = Feature.TRAP in card.features and not laid.trap_spent
        harm += card.damage * ((Feature.PIT in card.features) + has_trap)
        if Feature.GUARDED in card.features and not laid.resolved:
            if Feature.KEY not in card.features and Feature.EXIT not in card.features:
                return False
            harm += 1
    return not any(0 < hero.life <= harm for hero in group)


def best_friend(table: Table) -> Move:
    """Takes the friendly monster of the highest level, unless the hero has as good an ally."""
    monster = max((each for each in table.state.monsters if each.life > 0), key=table.level)
    old = table.ally_of(host(table))
    if old and table.level(old) >= table.level(monster):
        return _PASS
    return Move(Kind.RECRUIT, target=monster.id)


def is_idle(table: Table, move: Move) -> bool:
    """Whether a legal move would do nothing, or nothing but harm, as things stand."""
    if move.spell is Spell.LEVITATE:
        return not _has_a_pit_ahead(table, table.creature(move.actor))
    if move.spell is Spell.EXORCISM and move.slot is None:
        return all(victim.side is table.fight.turn for victim in undead(table, move))
    if move.kind is Kind.RAISE and move.score:
        return is_wasted(table.creature(move.actor).scores, move.score, table.options)
    if move.kind is Kind.STEAL and move.item is not None:
        return table.state.mode is Mode.COOPERATIVE
    return move.kind is Kind.WAIT


def _has_a_pit_ahead(table: Table, mage: Creature) -> bool:
    state = table.state
    if state.phase is Phase.ENTERING:
        return table.has(len(state.rooms) - 1, Feature.PIT)
    if state.fight:
        return mage.room != state.fight.room and table.has(state.fight.room, Feature.PIT)
    beside = neighbours(table, mage.room) if state.phase is Phase.TURN else ()
    return any(table.has(room, Feature.PIT) for room in beside)
