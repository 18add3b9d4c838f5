"""The actions that give many cards their pictures, and that set a picture's point of focus."""

from dataclasses import replace

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.art.framing import MIDDLE
from gmtool.core.messages import msg, nmsg
from gmtool.core.models import Model
from gmtool.core.names import resolve
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.decks.cards import Card, Picture, Share, Text
from gmtool.decks.decks import Deck
from gmtool.decks.editing import Chosen, Named, editable, edited


class Given(Model):
    """A stored picture for one side of a card."""

    card: str = ""
    """The card's id. Without one, it is the back of the whole deck."""

    back: bool = False
    name: Text = "picture"
    asset: str


class GivePictures(Named):
    """The arguments for giving cards pictures that are already stored."""

    pictures: tuple[Given, ...] = Field(min_length=1)


class SetFocus(Named):
    """The arguments for setting the point of focus of some cards' pictures."""

    cards: tuple[str, ...] = ()
    """The cards to change. Without any, it changes the back of the whole deck."""

    back: bool = False
    focus: tuple[Share, Share]


@action("deck.give_pictures", later("Gives each of several cards a picture that is stored."))
def give_pictures(view: View, args: GivePictures, roller: Roller) -> Outcome:
    deck = editable(view, args)
    cards = {card.id: card for card in deck.cards}
    for given in args.pictures:
        if view.asset(given.asset) is None:
            raise Refused(msg("The picture {name} is missing.", name=given.name))
        if not given.card:
            deck = deck.but(back_picture=_renewed(deck.back_picture, given))
            continue

        card = cards.get(given.card) or cards[resolve(given.card, deck.cards, msg("Cards")).id]
        side = _side(back=given.back)
        cards[card.id] = card.but(**{side: _renewed(getattr(card, side), given)})

    label = nmsg("add {count} picture", "add {count} pictures", len(args.pictures))
    return Outcome(label, put=(deck.but(cards=tuple(cards.values())),))


@action("deck.set_focus", later("Sets the point of a picture that stays in view if it is cropped."))
def set_focus(view: View, args: SetFocus, roller: Roller) -> Outcome:
    focus, side = (round(args.focus[0], 2), round(args.focus[1], 2)), _side(back=args.back)
    label = msg("move a point of focus")

    def focused(card: Card) -> Card:
        picture = getattr(card, side)
        return card.but(**{side: picture and picture.but(focus=focus)})

    if args.cards:
        chosen = Chosen(deck=args.deck, cards=args.cards)
        return replace(edited(view, chosen, focused, f"{side} focus"), label=label)

    deck = view.find(Deck, args.deck)
    if deck.back_picture is None:
        raise Refused(msg("{name} has no picture on its back.", name=deck.name))
    deck = deck.but(back_picture=deck.back_picture.but(focus=focus))
    return Outcome(label, put=(deck,), merge_key=f"{deck.id} focus")


def _side(*, back: bool) -> str:
    return "back_picture" if back else "picture"


def _renewed(old: Picture | None, given: Given) -> Picture:
    """A picture keeps its point of focus if it is the same, or was only missing."""
    is_the_same = old and (old.asset in ("", given.asset) or old.name == given.name)
    focus = old.focus if old and is_the_same else MIDDLE
    return Picture(name=given.name, asset=given.asset, focus=focus)
