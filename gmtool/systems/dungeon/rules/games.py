"""A game as it is stored, how it is loaded for play, and what it passes on to its heroes."""

import random
from collections.abc import Collection, Iterator
from typing import Any, ClassVar, Self

from gmtool.core.actions import View
from gmtool.core.messages import msg
from gmtool.core.records import Place, Record, refuse_played
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.dungeon.rules.box import Box
from gmtool.systems.dungeon.rules.heroes import MOST_XP, Hero
from gmtool.systems.dungeon.rules.options import options_of
from gmtool.systems.dungeon.rules.play.experience import give_scores
from gmtool.systems.dungeon.rules.state import Creature, Phase, State
from gmtool.systems.dungeon.rules.table import Table


class Game(Record):
    """A game as it is stored: its state, and the id of the `Box` that holds its cards."""

    kind: ClassVar[str] = "game"
    plural: ClassVar[str] = "games"
    title: ClassVar[str] = later("Games")
    is_played: ClassVar[bool] = True

    box: str
    state: State
    """Never changed in place: `table_of` gives a copy to play on."""

    def as_listed(self) -> dict[str, Any]:
        state = self.state
        heroes = [hero.name for hero in state.heroes]
        return {"phase": state.phase, "turn": state.turn, "level": state.level, "heroes": heroes}

    def check_place(self, view: View) -> None:
        if view.get(Box, self.box) is None:
            raise Refused(msg("A game is made by “dungeon.new”, which deals its cards."))

    def check_edit(self, fields: Collection[str]) -> None:
        refuse_played(fields, {"box", "state"})

    def companions(self, view: View) -> list[Record]:
        is_shared = any(game.box == self.box and game.id != self.id for game in view.all(Game))
        return [] if is_shared else list(filter(None, [view.get(Box, self.box)]))

    def references(self) -> list[Place]:
        return [Place(Box.kind, self.box)]

    def travelling(self) -> Self:
        return self.fresh()

    def fresh(self) -> Self:
        """A copy that continues from here, unlinked from the campaign's heroes."""
        state = self.private_state()
        for creature in state.heroes:
            creature.record = ""
        return self.but(state=state)

    def for_a_player(self, view: View) -> Self:
        """A copy with a new seed and reshuffled decks, so that it reveals nothing to come."""
        state, chance = self.private_state(), random.Random(self.id)
        state.seed, state.draws = chance.getrandbits(31), 0
        for deck in (state.room_deck, state.event_deck):
            deck.sort()
            chance.shuffle(deck)
        return self.but(state=state)

    def private_state(self) -> State:
        return Game.model_validate_json(self.model_dump_json()).state


def box_of(view: View, game: Game) -> Box:
    box = view.get(Box, game.box)
    if box is None:
        raise Refused(msg("The cards of {name} are missing.", name=game.name))
    return box


def table_of(view: View, game: Game) -> Table:
    """Loads a copy of a game to play on.

    Until the game is over, its heroes take their names, values and XP from the campaign's.
    """
    state = game.private_state()
    if not state.phase.is_over:
        for creature, hero in _linked(view, state):
            creature.name, creature.xp = hero.name, hero.xp
            if creature.scores != hero.scores:
                give_scores(creature, hero.scores, fighting=state.fight is not None)
    return Table(state, box_of(view, game).cards, options_of(view.campaign))


def grown(view: View, before: State, after: State) -> list[Hero]:
    """The campaign's heroes, updated with their values, XP and deaths after a move."""
    alive = {hero.id for hero in before.heroes if not hero.is_dead}
    return [
        hero.with_scores(creature.scores).but(
            xp=min(creature.xp, MOST_XP), dead=hero.dead or creature.is_dead
        )
        for creature, hero in _linked(view, after)
        if creature.id in alive
    ]


def is_fighting(game: Game, hero: Hero) -> bool:
    state = game.state
    return state.phase is Phase.FIGHT and any(
        other.record == hero.id and other.side for other in state.heroes
    )


def survivors(view: View, state: State) -> list[Hero]:
    """The winners of a game, who may go on to the next dungeon."""
    linked = {creature.id: hero for creature, hero in _linked(view, state)}
    return [
        linked.get(hero.id)
        or Hero(name=hero.name, hero_class=hero.hero_class, xp=hero.xp).with_scores(hero.scores)
        for hero in state.heroes
        if hero.hero_class and hero.id in state.winners
    ]


def _linked(view: View, state: State) -> Iterator[tuple[Creature, Hero]]:
    """Pairs each hero in a game with its campaign record.

    One whose record was deleted, changed class or died in another game is left out, and plays on
    unchanged.
    """
    for creature in state.heroes:
        hero = view.get(Hero, creature.record) if creature.record else None
        if hero and hero.hero_class is creature.hero_class and (creature.is_dead or not hero.dead):
            yield creature, hero


def whereabouts(view: View) -> dict[str, str]:
    """The name of the unfinished game that each hero is in, by the hero's id."""
    unfinished = (
        entry for entry in view.entries(Game) if not Phase(entry.summary["phase"]).is_over
    )
    games = filter(None, (view.get(Game, entry.id) for entry in unfinished))
    return {hero.record: game.name for game in games for hero in game.state.heroes if hero.record}


def games_of(view: View, hero: Hero) -> list[Game]:
    return [
        game
        for game in view.all(Game)
        if any(other.record == hero.id for other in game.state.heroes)
    ]
