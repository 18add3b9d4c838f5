"""Drawing an event: an encounter and its reaction, a trap, a find, or just a scene."""

from gmtool.systems.dungeon.rules.box import ITEMS
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.play import fights
from gmtool.systems.dungeon.rules.play.hazards import spring_trap
from gmtool.systems.dungeon.rules.state import Creature, Phase
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import EventKind, Reaction, Trait, named, word


def draw_event(table: Table, room: int) -> None:
    state, finder = table.state, table.leader(room)
    if finder is None:
        return
    if not state.event_deck:
        table.narrate("The event deck is empty, and nothing happens.")
        return

    number = state.event_deck.pop()
    card, state.drawn = table.cards.events[number], [number]
    if card.effect is EventKind.MONSTER:
        _encounter(table, finder, number)
        return

    table.narrate("Event: **{name}**. {text}", name=card.name, text=card.words)
    if card.effect in ITEMS:
        receive(table, finder, number)
        return
    table.shuffle_in(number)
    if card.effect is EventKind.TRAP:
        spring_trap(table, room, card.damage)


def draw_treasure(table: Table, finder: Creature) -> None:
    """Gives the finder a random item card from the event deck."""
    deck = table.state.event_deck
    found = [card for card in deck if table.cards.events[card].effect in ITEMS]
    if not found:
        table.narrate("There is nothing left to find.")
        return

    number = found[table.seeded_dice.roll(len(found)) - 1]
    deck.remove(number)
    if not table.state.monsters:
        table.state.drawn = [number]
    receive(table, finder, number)


def receive(table: Table, finder: Creature, item: int) -> None:
    finder.items.append(item)
    table.narrate("{name} gets **{item}**.", name=finder.name, item=table.item_name(item))


def reaction(face: int, options: Options) -> Reaction:
    if face <= options.hostile_on:
        return Reaction.HOSTILE
    friendly_on = 5 if options.hostile_on <= 2 else 6
    return Reaction.FRIENDLY if face >= friendly_on else Reaction.INDIFFERENT


def turn_hostile(table: Table) -> None:
    room = table.state.monsters[0].room
    fights.begin(table, room, table.heroes_in(room), table.state.monsters)


def let_go(table: Table) -> None:
    table.narrate("The creatures go on their way.")
    fights.release_monsters(table)
    table.state.phase = Phase.TURN


def _encounter(table: Table, leader: Creature, first: int) -> None:
    state = table.state
    party = table.party_in(leader.room)
    party_level = sum(map(table.level, party))
    level = _fill(table, leader.room, first, party_level + state.level)
    table.narrate(
        "Encounter: **{names}**. Level {level}, against party {party} + dungeon {dungeon}.",
        names=", ".join([monster.name for monster in state.monsters]),
        level=level,
        party=party_level,
        dungeon=state.level,
    )

    face = table.die(
        word("monsters"), "reaction", lambda face: named(reaction(face, table.options))
    )
    mood = reaction(face, table.options)
    if mood is Reaction.HOSTILE:
        turn_hostile(table)
    elif mood is Reaction.FRIENDLY and _recruit(table, leader):
        fights.release_monsters(table)
    elif any(member.hero_class and Trait.STEALS in member.traits for member in party):
        state.phase = Phase.MEETING
    else:
        let_go(table)


def _fill(table: Table, room: int, first: int, wanted: int) -> int:
    """Draws monsters until their levels are enough or the deck is gone. Returns their sum."""
    deck, aside = table.state.event_deck, []
    level = table.level(_summon(table, room, first))
    while level < wanted and deck:
        number = deck.pop()
        if table.cards.events[number].effect is EventKind.MONSTER:
            level += table.level(_summon(table, room, number))
            table.state.drawn.append(number)
        else:
            aside.append(number)

    for number in aside:
        table.shuffle_in(number)
    return level


def _summon(table: Table, room: int, number: int) -> Creature:
    card = table.cards.events[number]
    assert card.scores is not None
    taken, name, nth = [creature.name for creature in table.creatures()], card.name, 1
    while name in taken:
        nth += 1
        name = f"{card.name} {nth}"

    scores = card.scores
    monster = Creature(
        f"m{number}",
        name,
        scores,
        card.traits,
        scores.life,
        scores.power,
        scores.defence,
        room,
        card=number,
        damage=card.damage,
    )
    table.state.monsters.append(monster)
    return monster


def _recruit(table: Table, leader: Creature) -> bool:
    state = table.state
    if any(ally.master == leader.id for ally in state.allies):
        table.narrate("{name} has an ally already, so they are only indifferent.", name=leader.name)
        return False

    ally = state.monsters.pop(0)
    ally.master, ally.came_from = leader.id, leader.came_from
    state.allies.append(ally)
    table.narrate(
        "**{ally}** joins the party, and follows {name}.", ally=ally.name, name=leader.name
    )
    return True
