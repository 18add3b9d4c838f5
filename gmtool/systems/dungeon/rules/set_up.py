"""Setting a game up: the entrance, the two decks, and who begins."""

from collections.abc import Sequence

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.decks.piles import shuffled
from gmtool.systems.dungeon.rules.box import Cards
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.exploring import read_room
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.state import Figure, Room, State
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Feature, HeroClass, Mode, named
from gmtool.systems.dungeon.rules.turns import announce_turn

MOST_LEVEL = 99


def set_up(
    cards: Cards,
    party: Sequence[Hero],
    options: Options,
    seed: int,
    level: int = 1,
    mode: Mode = Mode.COOPERATIVE,
    *,
    silent: bool = False,
) -> Table:
    check_party([one.hero_class for one in party])
    entrance = Room(0, (0, 0), resolved=True)
    state = State(seed, level, mode, list(map(_figure, party)), [entrance])
    table = Table(state, cards, options, silent=silent)

    state.room_deck = _room_deck(table)
    state.event_deck = list(shuffled(range(len(cards.events)), table.cup))
    read_room(table, 0, state.heroes)
    state.active = state.heroes.index(_first_player(table))
    announce_turn(table)
    return table


def check_party(classes: Sequence[HeroClass]) -> None:
    if not classes:
        raise Refused(msg("A game needs at least one hero."))
    for one in classes:
        if classes.count(one) > 1:
            raise Refused(
                msg(
                    "Each class can be played only once, and {name} is there twice.",
                    name=named(one),
                )
            )


def _figure(one: Hero) -> Figure:
    scores, traits = one.scores, class_card(one.hero_class).traits
    return Figure(
        one.hero_class.value,
        one.name,
        scores,
        traits,
        scores.life,
        scores.power,
        scores.defence,
        hero_class=one.hero_class,
        record=one.id,
        xp=one.xp,
    )


def _room_deck(table: Table) -> list[int]:
    rooms = table.cards.rooms
    numbers = range(1, len(rooms))
    goals = [
        n for n in numbers if Feature.KEY in rooms[n].features or Feature.EXIT in rooms[n].features
    ]
    others = shuffled([n for n in numbers if n not in goals], table.cup)

    among = len(others) if table.options.goal_anywhere else max(0, len(numbers) // 2 - len(goals))
    return [*shuffled([*others[:among], *goals], table.cup), *others[among:]]


def _first_player(table: Table) -> Figure:
    rivals = table.state.heroes
    while len(rivals) > 1:
        faces = [table.die(one.name, "first") for one in rivals]
        rivals = [one for one, face in zip(rivals, faces, strict=True) if face == max(faces)]
    return rivals[0]
