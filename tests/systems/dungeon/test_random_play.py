"""Random legal moves never break the game."""

import collections
import random

import pytest

from gmtool.core.refusals import Refused
from gmtool.systems.dungeon import SYSTEM
from gmtool.systems.dungeon.offers import actor_among, offer_of, offers
from gmtool.systems.dungeon.rules.box import Cards
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.play.moves import Kind, Move
from gmtool.systems.dungeon.rules.play.referee import legal_moves, play
from gmtool.systems.dungeon.rules.play.set_up import set_up
from gmtool.systems.dungeon.rules.reading import read
from gmtool.systems.dungeon.rules.room_rules import SIGNED, Effect, RoomRule
from gmtool.systems.dungeon.rules.simulator.strategy import choose
from gmtool.systems.dungeon.rules.starter import starter_decks
from gmtool.systems.dungeon.rules.state import KEY
from gmtool.systems.dungeon.rules.terms import (
    EffectKind,
    Feature,
    HeroClass,
    Mode,
    Payment,
    Score,
    Slot,
    Spell,
)
from tests.support.depth import DEPTH

MOVES = 350
GAMBLES = (
    Kind.STEAL,
    Kind.ROB,
    Kind.STRIKE,
    Kind.SNEAK,
    Kind.CHOOSE,
    Kind.SEARCH,
    Kind.CONSECRATE,
    Kind.CHALLENGE,
    Kind.CONCEDE,
)


def check_invariants(table):
    state, cards = table.state, table.cards
    held = [item for hero in state.heroes for item in hero.items]
    worn = [charm.card for hero in state.heroes for charm in hero.charms.values()]
    met = [creature.card for creature in (*state.allies, *state.monsters, *state.sleepers)]

    rooms = [*state.room_deck, *(room.card for room in state.rooms)]
    goals = [n for n, card in enumerate(cards.rooms) if {"key", "exit"} & set(card.features)]
    assert len(set(rooms)) == len(rooms) and set(goals) <= set(rooms)
    events = [card for card in (*state.event_deck, *worn, *met, *held) if card not in (KEY, None)]
    assert sorted(events) == [n for n, card in enumerate(cards.events) if card.depth <= state.level]
    assert all(sleeper.asleep and sleeper.life > 0 for sleeper in state.sleepers)
    assert len({ally.master for ally in state.allies}) == len(state.allies)

    keys = [n for n, card in enumerate(cards.rooms) if Feature.KEY in card.features]
    unfound = all(not room.resolved for room in state.rooms if room.card in keys)
    assert held.count(KEY) + sum(room.has_key for room in state.rooms) + unfound == 1
    assert not any(hero.items for hero in state.heroes if hero.is_dead)

    assert len(table.spots) == len(state.rooms)
    for figure in table.creatures():
        assert figure.life <= figure.scores.life and 0 <= figure.power <= figure.scores.power
        assert 0 <= figure.defence <= figure.full_defence and figure.xp >= 0


def random_table(chance, seed):
    party = [
        Hero.novice(hero_class)
        for hero_class in chance.sample(list(HeroClass), chance.randint(1, 7))
    ]
    options = Options(
        **{choice.key: chance.choice(choice.choices)[0] for choice in SYSTEM.option_choices}
    )

    cards = read(*starter_decks()).cards
    if seed % 2:
        rooms = (*cards.rooms[:3], *chance.sample(cards.rooms[3:], 5))
        cards = Cards(
            rooms=rooms,
            events=(cards.events[0], *chance.sample(cards.events, 2), *cards.events[-9:]),
        )
    return set_up(cards, party, options, seed, chance.randint(1, 3), chance.choice(list(Mode)))


@pytest.mark.parametrize("seed", range(24))
def test_every_card_is_in_one_place_the_key_is_never_lost_and_there_is_always_a_move(seed):
    chance = random.Random(seed)
    table = random_table(chance, seed)

    for _ in range(MOVES):
        check_invariants(table)
        if table.state.phase.is_over:
            break

        staying = [hero.id for hero in table.state.heroes if chance.random() < 0.2]
        moves = legal_moves(table, staying)
        listed = offers(table, moves, actor_among(table, moves))
        assert collections.Counter(
            move for offer in listed for move in offer.moves
        ) == collections.Counter(moves)

        assert listed[0].moves[0].kind not in GAMBLES
        kind = chance.choice(sorted({move.kind for move in moves} - {Kind.CONCEDE}))
        move = chance.choice([move for move in moves if move.kind is kind])
        assert all(0 <= chance.value <= 1 for chance in offer_of(table, move).chances)
        play(table, move)


@pytest.mark.parametrize("seed", range(6))
def test_any_move_at_all_is_played_or_refused_with_a_reason(seed):
    chance = random.Random(seed)
    table = random_table(chance, seed)

    while not table.state.phase.is_over and table.state.turn < 12:
        ids = ["", "nobody", *(figure.id for figure in table.creatures())]
        for _ in range(30):
            kind = chance.choice([kind for kind in Kind if kind is not Kind.CONCEDE])
            spot = chance.choice([None, (9, 9), *table.spots])
            extras = (
                chance.choice([None, *values])
                for values in ((KEY, 0, 999), Spell, Slot, Score, (-1, 0, 1, 9))
            )
            move = Move(
                kind,
                chance.choice(ids),
                chance.choice(ids),
                spot,
                (chance.choice(ids),) * chance.randint(0, 1),
                *extras,
            )

            before = repr(table.state)
            try:
                play(table, move)
            except Refused as refusal:
                assert str(refusal) and repr(table.state) == before
            check_invariants(table)

        if moves := [move for move in legal_moves(table) if move.kind is not Kind.CONCEDE]:
            play(table, moves[0])


def with_random_rules(chance, cards):
    """The cards, with any features and any words of the vocabulary on each room."""

    def effects():
        kinds = chance.choices(list(EffectKind), k=chance.randint(1, 3))
        return tuple(
            Effect(
                kind=kind,
                amount=chance.choice([-2, -1, 1, 2] if kind in SIGNED else [1, 2, 3]),
                score=Score.LIFE,
                for_all=chance.random() < 0.4,
            )
            for kind in kinds
        )

    def rules(payments=()):
        roll, payment = chance.choice([None, 3, *Score]), chance.choice([None, *payments])
        rule = RoomRule(payment=payment, roll=roll, success=effects(), failure=effects())
        return (rule,) * (chance.random() < 0.4)

    def room(card):
        features = (*card.features, *chance.sample(list(Feature)[3:], 2))
        return card.but(features=features, choices=rules(Payment), tests=rules(), finds=rules())

    return cards.but(rooms=(cards.rooms[0], *map(room, cards.rooms[1:])))


@pytest.mark.parametrize("seed", range(16 * DEPTH))
def test_the_sensible_move_is_legal_in_any_position_with_any_rooms(seed):
    chance = random.Random(seed)
    table = random_table(chance, seed)
    table.cards = with_random_rules(chance, table.cards)

    for _ in range(MOVES):
        if table.state.phase.is_over:
            break
        moves = legal_moves(table)
        assert offers(table, moves, actor_among(table, moves))[0].moves[0].kind not in GAMBLES

        is_duel = table.state.fight and table.state.fight.is_duel
        if is_duel or chance.random() < 0.3:
            play(table, chance.choice([move for move in moves if move.kind is not Kind.CONCEDE]))
        else:
            play(table, choose(table))
        check_invariants(table)
