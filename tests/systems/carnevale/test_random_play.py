"""Whatever the referee tries, a game stays sound, and can be brought to its end."""

import random
from contextlib import suppress

import pytest

from gmtool.core.refusals import Refused
from gmtool.systems.carnevale.rules.abilities.known import known_abilities
from gmtool.systems.carnevale.rules.characters import Mark
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction
from gmtool.systems.carnevale.rules.play.players_view import up_next
from gmtool.systems.carnevale.rules.play.rounds import is_round_over
from gmtool.systems.carnevale.rules.profiles import Point
from gmtool.systems.carnevale.rules.spells.known import known_spells
from tests.support.depth import DEPTH
from tests.support.venice import armed

SPELLS = [{"name": spell.name.en, "cost": 0, "difficulty": 3} for spell in known_spells().values()]
ORDER = {"whom": "anyone", "grants": "Parry (1)", "point": "life", "points": -4}


def some_abilities(chance, count):
    return ", ".join(chance.sample(sorted(known_abilities()), count))


def anything(chance, board):
    names = [character.id for character in board.characters.values()]
    who, other, gang = (
        chance.choice(names),
        chance.choice(names),
        chance.choice(board.game.players).id,
    )
    actor = board.actor.id if board.actor and chance.random() < 0.8 else who
    will = {"will": chance.randrange(3), "defence_will": chance.randrange(3)}
    aim = {"targets": [other, who][: chance.randrange(3)], "dispeller": chance.choice([None, who])}
    return chance.choice(
        [
            ("initiative", {}),
            ("end_activation", {}),
            ("end_round", {}),
            ("pass", {}),
            ("reopen", {}),
            ("activate", {"character": who}),
            (
                "act",
                {"character": actor, "deed": chance.choice(list(CharacterAction)), "target": other},
            ),
            ("attack", {"attacker": actor, "target": other} | will),
            ("oppose", {"character": actor, "target": other, "deed": "disengage"} | will),
            ("attack", {"attacker": actor, "target": other, "others": [who]}),
            ("mark", {"character": who, "mark": chance.choice(list(Mark))}),
            ("contact", {"character": who, "other": other}),
            ("answer", {"ability": chance.choice(("companion", "bodyguard", "boat_crew"))}),
            ("effect", {"character": who, "text": "Gift", "grants": some_abilities(chance, 3)}),
            ("cast", {"character": actor}),
            *[("cast", {"character": actor, "spell": chance.randint(1, len(SPELLS))} | aim)] * 3,
            ("marker", {"targets": [who]}),
            ("roll", {"character": who, "fate": 1, "destiny": chance.random() < 0.5}),
            ("command", {"character": actor, "targets": [other], "effect": ORDER}),
            ("fall", {"character": who, "inches": chance.randrange(9)} | will),
            ("lend_ap", {"commander": who}),
            ("interrupt", {"commander": who, "character": other}),
            ("command", {"character": actor}),
            (
                "adjust",
                {
                    "character": who,
                    "point": chance.choice(list(Point)),
                    "by": chance.randint(-6, 2),
                },
            ),
            ("score", {"gang": gang, "agenda": chance.randint(1, 4)}),
            ("add", {"gang": gang, "profile": "Rita"})
            if chance.random() < 0.8
            else ("concede", {"gang": gang}),
        ]
    )


@pytest.mark.parametrize("seed", range(3 * DEPTH))
def test_random_play_never_leaves_a_game_stuck(venice, seed):
    chance = random.Random(seed)
    gifted = {
        name: armed(some_abilities(chance, 6), "Mage (2), " + some_abilities(chance, 12))
        | {"spells": SPELLS}
        for name in ("Rosa", "Remo", "Bice", "Bruno")
    }
    venice.start(2 + seed % 3, {"redraw": True, "rounds": 2}, **gifted)
    for _ in range(150):
        action, args = anything(chance, venice.board)
        with suppress(Refused):
            venice.play(action, force=chance.random() < 0.3, **args)
        assert str(up_next(venice.board))

    while (board := venice.board).game.phase != "finished":
        if board.opportunity or board.game.interrupter:
            venice.play("pass")
        elif is_round_over(board):
            venice.play("end_round")
        else:
            venice.finish_round()
    assert venice.game.winners
