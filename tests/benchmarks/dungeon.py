"""The dungeon: a move on a full map, the simulator's speed, and the balance of our cards."""

import copy
import itertools
import os
from functools import partial
from multiprocessing import Pool

from gmtool.core.roller import RandomRoller
from gmtool.systems.dungeon.reports import wins
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.play.set_up import set_up
from gmtool.systems.dungeon.rules.reading import read
from gmtool.systems.dungeon.rules.seeded_dice import MOST_SEED
from gmtool.systems.dungeon.rules.simulator.simulation import Trial, every_party, play_out, simulate
from gmtool.systems.dungeon.rules.simulator.strategy import choose
from gmtool.systems.dungeon.rules.starter import starter_decks
from gmtool.systems.dungeon.rules.state import KEY, Phase
from gmtool.systems.dungeon.rules.terms import Feature, HeroClass
from gmtool.systems.dungeon.wording import party_name
from tests.benchmarks.timing import in_turn, percentile_95, report, timed
from tests.benchmarks.window import bare_commit, sample_window
from tests.support.calls import do

MOVES = 200
THREE = (HeroClass.WARRIOR, HeroClass.CLERIC, HeroClass.MAGE)


def _trial(games):
    return Trial(read(*starter_decks()).cards, Options(), games, seed=1)


def move_to_paint():
    with sample_window("dungeon") as window, bare_commit(window) as commit:
        campaign, screen = window.campaign, window.campaign_view.page.table
        play = screen.play

        # Nobody leaves or dies, until the last card is about to be laid.
        def next_move():
            for hero in play.table.state.heroes:
                if hero.life < hero.scores.life:
                    do(play, "dungeon.correct", figure=hero.id, life=hero.scores.life)

            table = copy.deepcopy(play.table)
            for hero in table.state.heroes:
                hero.items = [item for item in hero.items if item != KEY]
            table.cards = table.cards.but(rooms=tuple(map(_no_exit, table.cards.rooms)))
            return choose(table)

        while len(play.table.state.room_deck) > 4:
            play.make(next_move())
        start = campaign.history.to_undo().id
        screen.map.fit()

        def step():
            if not play.table.state.room_deck and play.table.state.phase is Phase.TURN:
                while campaign.history.to_undo().id > start:
                    campaign.undo()

            move, last = next_move(), campaign.history.to_undo().id
            window.flush_events()
            time = timed(lambda: (play.make(move), window.flush_events()))
            assert campaign.history.to_undo().id > last
            return time

        ours, floor = in_turn(step, lambda: timed(lambda: commit(screen)), MOVES)

    report(
        "Dungeon move to repainted table, 29 to 33 rooms, 95th percentile",
        percentile_95(ours),
        "50 ms",
        "a bare commit and a repaint",
        percentile_95(floor),
    )


def _no_exit(room):
    return room.but(
        features=tuple(feature for feature in room.features if feature is not Feature.EXIT)
    )


def thousand_games():
    trial = _trial(1000)
    party = [Hero.novice(hero_class) for hero_class in THREE]

    def with_a_story():
        seeds = RandomRoller(trial.seed)
        for _ in range(trial.games):
            play_out(set_up(trial.cards, party, trial.options, seeds.roll(MOST_SEED)))

    report(
        "1,000 simulated games of three heroes",
        timed(lambda: simulate(trial, THREE)),
        "20,000 ms",
        "the same games with their logs written",
        timed(with_a_story),
    )


def every_party_finishes():
    """With GMTOOL_GAMES set, it plays that many games with each party."""
    parties, games = every_party(range(1, 5)), int(os.environ.get("GMTOOL_GAMES", "103"))
    with Pool() as pool:
        reports = pool.map(partial(simulate, _trial(games)), parties, chunksize=1)

    unfinished = sum(report.unfinished for report in reports)
    print(f"{games * len(parties):,} games of {len(parties)} parties: {unfinished} unfinished")
    for size, group in itertools.groupby(reports, lambda report: len(report.party)):
        alike = list(group)
        turns = _range(report.turns for report in alike)
        won, fights = (
            _range(100 * report.win_rate for report in alike),
            _range(report.fights for report in alike),
        )
        print(f"    of {size}: {won}% won, {fights} fights, {turns} turns")
        for result in (each for each in alike if size == 1 or not each.is_fair):
            print(f"        {party_name(result.party)}: {wins(result)}")


def _range(figures):
    least, *_, most = sorted(figures)
    return f"{least:.1f} to {most:.1f}"
