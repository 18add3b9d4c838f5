"""A game in play: its state and its cards, who is where, the dice, and the story so far."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.translation import signed
from gmtool.systems.dungeon.rules import dice
from gmtool.systems.dungeon.rules.box import Cards, RoomCard
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.seeded_dice import DieWanted, SeededDice
from gmtool.systems.dungeon.rules.state import KEY, Creature, Fight, Side, State
from gmtool.systems.dungeon.rules.terms import Feature, terms, word

Modifiers = Sequence[tuple[str, int]]
"""Each is a word's id and an amount."""


def _refuse(reason: Message) -> None:
    raise Refused(reason, overrulable=True)


class Table:
    def __init__(
        self, state: State, cards: Cards, options: Options, *, silent: bool = False
    ) -> None:
        """A `silent` one tells no story, which nobody would read in a simulation."""
        self.state, self.cards, self.options = state, cards, options
        self.cup = SeededDice(state)
        self.story: list[Message] = []
        self.forbid: Callable[[Message], None] = _refuse
        """For a rule that the GM may overrule."""
        self.spots = {room.spot: number for number, room in enumerate(state.rooms)}
        self._silent = silent

    @property
    def active(self) -> Creature:
        return self.state.heroes[self.state.active]

    @property
    def fight(self) -> Fight:
        assert self.state.fight is not None
        return self.state.fight

    def figures(self) -> list[Creature]:
        return self.state.heroes + self.state.allies + self.state.monsters

    def figure(self, key: str) -> Creature:
        for figure in self.figures():
            if figure.id == key:
                return figure
        raise Refused(msg("Say who: that move needs somebody who is in the game."))

    def in_turn_order(self) -> list[Creature]:
        """The living heroes, from the active one."""
        heroes, first = self.state.heroes, self.state.active
        return [hero for hero in heroes[first:] + heroes[:first] if hero.life >= 0]

    def heroes_in(self, room: int) -> list[Creature]:
        """The unconscious too."""
        return [hero for hero in self.in_turn_order() if hero.room == room]

    def party_in(self, room: int) -> list[Creature]:
        """The conscious heroes, and then the allies."""
        party = self.in_turn_order() + self.state.allies
        return [member for member in party if member.room == room and member.life > 0]

    def leader(self, room: int) -> Creature | None:
        return next((hero for hero in self.heroes_in(room) if hero.life > 0), None)

    def with_allies(self, heroes: Sequence[Creature]) -> list[Creature]:
        ids = [hero.id for hero in heroes]
        return [*heroes, *(ally for ally in self.state.allies if ally.master in ids)]

    def standing(self, side: Side) -> list[Creature]:
        """Those still in the fight and in its room, awake or asleep."""
        room = self.fight.room
        return [
            figure
            for figure in self.figures()
            if figure.side is side and figure.life > 0 and figure.room == room and not figure.fled
        ]

    def awake(self, side: Side) -> list[Creature]:
        return [creature for creature in self.standing(side) if not creature.asleep]

    def level(self, figure: Creature) -> int:
        return figure.scores.level(self.options)

    def room_card(self, room: int) -> RoomCard:
        return self.cards.rooms[self.state.rooms[room].card]

    def has(self, room: int, feature: Feature) -> bool:
        return feature in self.room_card(room).features

    def item_name(self, item: int) -> Argument:
        if item == KEY:
            return word("golden_key")
        if item not in range(len(self.cards.events)):
            raise Refused(msg("This game has no card number {number}.", number=item))
        return self.cards.events[item].name

    def shuffle_in(self, card: int) -> None:
        """The rest of the deck is in a random order already."""
        deck = self.state.event_deck
        deck.insert(self.cup.roll(len(deck) + 1) - 1, card)

    def narrate(self, text: str, /, **args: Argument) -> None:
        if not self._silent:
            self.story.append(Message(text=text, args=args))

    def die(
        self, who: Argument, what: str, verdict: Callable[[int], Argument] | None = None
    ) -> int:
        """A d6 that is read as it falls. `what` is the id of a roll's name."""
        if self._silent:
            return self.cup.die()
        return self._thrown(series((who, terms("roll")[what]), " · "), verdict)

    def roll(
        self,
        figure: Creature,
        what: str,
        value: int,
        modifiers: Modifiers = (),
        *,
        at: Creature | None = None,
    ) -> int:
        """A d6 that has to be at or under a value, in which the modifiers are counted already."""
        if self._silent:
            return self.cup.die()

        def verdict(face: int) -> Argument:
            return terms("passed" if self.succeeds(face, value) else "failed")[what]

        who = series((figure.name, at.name if at else None), " → ")
        needed = series((terms("roll")[what], value, _explained(modifiers)), " ")
        return self._thrown(series((who, needed), " · "), verdict)

    def passes(self, figure: Creature, what: str, value: int, modifiers: Modifiers = ()) -> bool:
        return self.succeeds(self.roll(figure, what, value, modifiers), value)

    def succeeds(self, face: int, value: int) -> bool:
        return dice.succeeds(face, value, certain=self.options.certain_rolls)

    def chance(self, value: int) -> Fraction:
        return dice.chance(value, certain=self.options.certain_rolls)

    def power_of(self, figure: Creature) -> int:
        """What its Power rolls are made against."""
        return figure.scores.power if self.options.full_power_rolls else figure.power

    def _thrown(self, purpose: Argument, verdict: Callable[[int], Argument] | None) -> int:
        if self.cup.is_waiting:
            raise DieWanted(purpose)
        face = self.cup.die()
        told = series((purpose, verdict(face) if verdict else None), ": ")
        self.narrate("{die} {roll}", die=dice.shown(face), roll=told)
        return face


def _explained(modifiers: Modifiers) -> Argument:
    parts = [series((word(key), signed(amount)), " ") for key, amount in modifiers]
    return series(("(", series(parts), ")"), "") if parts else ""
