"""The actions of playing a deck. The order of every pile is stored, so undo brings it back."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg, nmsg
from gmtool.core.models import Model, Name
from gmtool.core.names import fold
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.decks.decks import MOST_CARDS, Deck
from gmtool.decks.in_play import DeckInPlay
from gmtool.decks.piles import MOST_HANDS, Piles, shuffled

Count = Annotated[int, Field(ge=1, le=MOST_CARDS)]


class Played(Model):
    """The arguments of an action on a deck in play."""

    deck: str

    def game(self, view: View) -> DeckInPlay:
        return DeckInPlay.of(view, view.find_anywhere(Deck, self.deck))


class Peek(Played):
    """The arguments for looking at the top cards."""

    count: Count = 1


class Draw(Peek):
    """The arguments for drawing cards."""

    hand: Name | None = None
    """The hand that draws. Without one, the cards go face up on the table."""


class Deal(Peek):
    """The arguments for dealing cards to several hands."""

    hands: tuple[Name, ...] = Field(default=(), max_length=MOST_HANDS)
    """The hands to deal to. By default, all that exist."""


class Discard(Played):
    """The arguments for discarding cards."""

    cards: tuple[str, ...] = ()
    """The cards to move. By default, all that are on the table."""


class Spot(StrEnum):
    """Where in the draw pile a returned card goes."""

    TOP = "top"
    BOTTOM = "bottom"
    SHUFFLED = "shuffled"


class Return(Discard):
    """The arguments for returning cards to the draw pile."""

    to: Spot = Spot.TOP


class Give(Discard):
    """The arguments for moving cards to a hand or to the table."""

    hand: Name | None = None
    """The hand that takes them. Without one, the cards go face up on the table."""


class Reshuffle(Played):
    """The arguments for shuffling cards back into the draw pile."""

    everything: bool = False
    """Takes back the table and the hands, as well as the discards."""


class Hands(Played):
    """The arguments for setting who holds a hand."""

    hands: tuple[Name, ...] = Field(max_length=MOST_HANDS)


@action("deck.shuffle", later("Shuffles a deck’s draw pile."))
def shuffle(view: View, args: Played, roller: Roller) -> Outcome:
    game = args.game(view)
    piles = game.piles.but(draw=shuffled(game.piles.draw, roller), shuffled=True)
    return game.outcome(piles, msg("shuffle {name}", name=game.deck.name), msg("Shuffled."))


@action("deck.draw", later("Draws cards, to the table or to a hand."))
def draw(view: View, args: Draw, roller: Roller) -> Outcome:
    game = args.game(view)
    drawn = game.top(args.count)
    names, label = game.names(drawn), nmsg("draw {count} card", "draw {count} cards", len(drawn))
    if args.hand is None:
        line = msg("Drew **{cards}**.", cards=names)
    else:
        line = msg("{hand} draws **{cards}**.", hand=game.hand_called(args.hand), cards=names)
    return game.outcome(_moved(game, drawn, args.hand), label, line, cards=drawn)


@action("deck.deal", later("Deals the same number of cards to each hand, one at a time."))
def deal(view: View, args: Deal, roller: Roller) -> Outcome:
    game = args.game(view)
    hands = _distinct(game, args.hands) or [hand.name for hand in game.piles.hands]
    if not hands:
        raise Refused(msg("There is nobody to deal to. Add a hand first."))

    piles, dealt, log = game.piles, game.top(args.count * len(hands)), []
    for seat, hand in enumerate(hands):
        share = dealt[seat :: len(hands)]
        piles = piles.given(hand, share)
        log.append(msg("{hand} is dealt **{cards}**.", hand=hand, cards=game.names(share)))
    return game.outcome(piles, msg("deal {number} each", number=args.count), *log, cards=dealt)


@action("deck.peek", later("Looks at the top cards, and leaves them where they are."))
def peek(view: View, args: Peek, roller: Roller) -> Outcome:
    game = args.game(view)
    seen = game.top(min(args.count, len(game.piles.draw)) or 1)
    line = msg("Peeked at **{cards}**.", cards=game.names(seen))
    return game.outcome(game.piles, msg("peek"), line, cards=seen)


@action("deck.discard", later("Discards cards from wherever they are."))
def discard(view: View, args: Discard, roller: Roller) -> Outcome:
    game = args.game(view)
    copies = _chosen(game, args)
    piles = game.piles.without(copies)
    return game.outcome(
        piles.but(discard=(*reversed(copies), *piles.discard)),
        nmsg("discard {count} card", "discard {count} cards", len(copies)),
        msg("Discarded {cards}.", cards=game.names(copies)),
        cards=copies,
    )


@action("deck.return", later("Returns cards to the draw pile: on top, under it, or shuffled in."))
def put_back(view: View, args: Return, roller: Roller) -> Outcome:
    game = args.game(view)
    copies = _chosen(game, args)
    piles, names = game.piles.without(copies), game.names(copies)
    match args.to:
        case Spot.TOP:
            pile, line = (*copies, *piles.draw), msg("Put {cards} on top.", cards=names)
        case Spot.BOTTOM:
            pile, line = (*piles.draw, *copies), msg("Put {cards} at the bottom.", cards=names)
        case Spot.SHUFFLED:
            pile = shuffled((*piles.draw, *copies), roller)
            piles, line = piles.but(shuffled=True), msg("Shuffled {cards} back in.", cards=names)

    label = nmsg("return {count} card", "return {count} cards", len(copies))
    return game.outcome(piles.but(draw=pile), label, line, cards=copies)


@action("deck.give", later("Moves cards from wherever they are to a hand, or to the table."))
def give(view: View, args: Give, roller: Roller) -> Outcome:
    game = args.game(view)
    copies = _chosen(game, args)
    names = game.names(copies)
    if args.hand is None:
        line = msg("Played **{cards}**.", cards=names)
    else:
        line = msg("{hand} takes **{cards}**.", hand=game.hand_called(args.hand), cards=names)
    label = nmsg("move {count} card", "move {count} cards", len(copies))
    return game.outcome(_moved(game, copies, args.hand), label, line, cards=copies)


@action("deck.reshuffle", later("Shuffles the discards, or every card, back into the draw pile."))
def reshuffle(view: View, args: Reshuffle, roller: Roller) -> Outcome:
    game = args.game(view)
    taken = game.piles.out if args.everything else game.piles.discard
    pile = shuffled((*game.piles.draw, *taken), roller)
    return game.outcome(
        game.piles.without(taken).but(draw=pile, shuffled=True),
        msg("reshuffle {name}", name=game.deck.name),
        nmsg("Shuffled {count} card back in.", "Shuffled {count} cards back in.", len(taken)),
    )


@action("deck.set_hands", later("Says who holds a hand. The cards of any other are discarded."))
def set_hands(view: View, args: Hands, roller: Roller) -> Outcome:
    game = args.game(view)
    names, piles = _distinct(game, args.hands), game.piles
    dropped = [card for hand in piles.hands if hand.name not in names for card in hand.cards]
    kept = tuple(hand for hand in piles.hands if hand.name in names)
    piles = piles.but(hands=kept, discard=(*dropped, *piles.discard))
    for name in names:
        piles = piles.given(name, ())

    log = [msg("Discarded {cards}.", cards=game.names(dropped))] if dropped else []
    return game.outcome(piles, msg("change the hands"), *log)


def _distinct(game: DeckInPlay, names: Sequence[str]) -> list[str]:
    return list({fold(name): game.hand_called(name) for name in names}.values())


def _chosen(game: DeckInPlay, args: Discard) -> list[str]:
    if copies := game.find(args.cards) or list(game.piles.table):
        return copies
    raise Refused(msg("There is no card on the table. Choose the cards that you mean."))


def _moved(game: DeckInPlay, copies: Sequence[str], hand: str | None) -> Piles:
    if hand is not None:
        return game.piles.given(game.hand_called(hand), copies)

    piles = game.piles.without(copies)
    return piles.but(table=(*piles.table, *copies))
