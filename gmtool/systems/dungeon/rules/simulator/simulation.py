"""Plays many games of the real rules with one plain strategy, to judge a pair of decks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

from gmtool.core.dice import likely_range
from gmtool.core.imports import Progress, unwatched
from gmtool.core.roller import RandomRoller
from gmtool.systems.dungeon.rules.box import Cards
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.play.referee import play
from gmtool.systems.dungeon.rules.play.set_up import set_up
from gmtool.systems.dungeon.rules.seeded_dice import MOST_SEED
from gmtool.systems.dungeon.rules.simulator.strategy import choose
from gmtool.systems.dungeon.rules.state import Phase
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import HeroClass

USUAL_GAMES, MOST_GAMES = 1000, 100_000
FAIR_WINS = (0.5, 0.8)
FEWEST_FIGHTS = 3
_MOVES_A_ROOM = 300
"""A game that takes more than these for each room card counts as unfinished."""
_LEAST_ROOMS = 20
_GAMES_BETWEEN_REPORTS = 5


class Trial(NamedTuple):
    """The settings of a simulation: the cards, the options and how many games to play."""

    cards: Cards
    options: Options
    games: int
    seed: int
    level: int = 1


@dataclass(frozen=True)
class Report:
    """How one party fared. `turns`, `rooms`, `fights` and `deaths` are means for one game."""

    party: tuple[HeroClass, ...]
    games: int
    wins: int
    unfinished: int
    turns: float
    rooms: float
    fights: float
    deaths: float

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def is_fair(self) -> bool:
        is_in_band = FAIR_WINS[0] <= self.win_rate <= FAIR_WINS[1]
        return is_in_band and self.fights >= FEWEST_FIGHTS and not self.unfinished

    @property
    def interval(self) -> tuple[float, float]:
        return likely_range(self.wins, self.games)


def play_out(table: Table) -> None:
    for _ in range(_MOVES_A_ROOM * max(_LEAST_ROOMS, len(table.cards.rooms))):
        if table.state.phase.is_over:
            return
        play(table, choose(table))


def simulate(trial: Trial, classes: Sequence[HeroClass], progress: Progress = unwatched) -> Report:
    """Plays a trial's games with a cooperative party of new heroes."""
    party, seeds = [Hero.novice(hero_class) for hero_class in classes], RandomRoller(trial.seed)
    wins = unfinished = turns = rooms = fought = deaths = 0
    for done in range(trial.games):
        if done % _GAMES_BETWEEN_REPORTS == 0:
            progress(done, trial.games)
        table = set_up(
            trial.cards, party, trial.options, seeds.roll(MOST_SEED), trial.level, silent=True
        )
        play_out(table)

        state = table.state
        wins += state.phase is Phase.WON
        unfinished += not state.phase.is_over
        turns += state.turn
        rooms += len(state.rooms) - 1
        fought += state.fights
        deaths += sum(hero.is_dead for hero in state.heroes)

    means = (count / trial.games for count in (turns, rooms, fought, deaths))
    return Report(tuple(classes), trial.games, wins, unfinished, *means)


def survey(
    trial: Trial, parties: Sequence[Sequence[HeroClass]], progress: Progress
) -> Iterator[Report]:
    for index, party in enumerate(parties):
        before, whole = index * trial.games, len(parties) * trial.games
        yield simulate(trial, party, partial(_report_part, progress, before, whole))


def _report_part(progress: Progress, before: int, whole: int, done: int, total: int) -> None:
    progress(before + done, whole)


def usual_parties() -> list[tuple[HeroClass, ...]]:
    """Each class alone, and parties of two, three and four in which every class plays."""
    classes = list(HeroClass)
    mixed = ((0, 2), (1, 3), (4, 6), (0, 1, 2), (3, 4, 5), (0, 1, 2, 3), (2, 4, 5, 6))
    return [
        *((hero_class,) for hero_class in classes),
        *(tuple(classes[n] for n in party) for party in mixed),
    ]


def every_party(sizes: Iterable[int]) -> list[tuple[HeroClass, ...]]:
    return [party for size in sizes for party in combinations(HeroClass, size)]
