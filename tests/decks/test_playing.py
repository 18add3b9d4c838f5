from collections import Counter
from itertools import permutations, product

import pytest

from gmtool.core.roller import TypedRoller
from gmtool.decks.decks import Deck
from gmtool.decks.in_play import DeckInPlay
from gmtool.decks.piles import Piles, shuffled
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace
from tests.support.decks import told
from tests.support.table import Table


@pytest.fixture
def deck(table):
    table.create("deck", "D", cards=[{"title": title} for title in "ABCDEF"])
    return table


def play(table, verb, **args):
    return "".join(
        card["title"] for card in table.do(f"deck.{verb}", deck="D", **args).result["cards"]
    )


def piles(table):
    game = DeckInPlay.of(table.view, table.view.find(Deck, "D"))
    held = {"draw": game.piles.draw, "table": game.piles.table, "discard": game.piles.discard}
    held |= {hand.name: hand.cards for hand in game.piles.hands}
    return {
        name: "".join(game.card(copy).title for copy in pile) for name, pile in held.items() if pile
    }


def test_every_order_is_as_likely_as_any_other():
    rolls = product(range(1, 5), range(1, 4), range(1, 3))

    assert Counter(shuffled("abcd", TypedRoller(roll)) for roll in rolls) == Counter(
        permutations("abcd")
    )


def test_cards_are_dealt_round_the_table_and_moved_between_piles(deck):
    play(deck, "deal", hands=["Ann", "Bo"], count=2)
    assert play(deck, "peek", count=9) == "EF"
    play(deck, "draw")
    assert piles(deck) == {"draw": "F", "table": "E", "Ann": "AC", "Bo": "BD"}

    play(deck, "discard")
    play(deck, "return", cards=["C"])
    play(deck, "return", cards=["A"], to="bottom")
    play(deck, "give", cards=["D"], hand="ann")
    assert piles(deck) == {"draw": "CFA", "discard": "E", "Ann": "D", "Bo": "B"}

    play(deck, "set_hands", hands=["Ann"])
    play(deck, "reshuffle")
    assert sorted(piles(deck)["draw"]) == list("ABCEF")


def test_undo_across_a_reshuffle_shows_the_same_cards_after_a_restart(deck, database):
    play(deck, "shuffle")
    play(deck, "draw", count=2)
    before = piles(deck)
    deck.do("deck.reshuffle", deck="D", everything=True, dice=[1, 1, 1, 1, 1])

    with Workspace(database, installed()) as workspace:
        again = Table(workspace, deck.id)
        again.undo()
        assert piles(again) == before
        assert play(again, "draw") == before["draw"][0]


def test_piles_follow_edits_to_the_deck(deck):
    play(deck, "draw", count=2)
    deck.do("deck.edit_cards", deck="D", cards=["A", "C"], values={"count": 0})
    deck.do("deck.edit_cards", deck="D", cards=["B"], values={"count": 2})
    assert piles(deck) == {"draw": "DEFB", "table": "B"}

    deck.do("record.delete", kind="deck", record="D")
    assert deck.view.all(Piles) == []


@pytest.mark.parametrize(
    ("action", "args", "cause"),
    [
        ("draw", {"count": 7}, "has 6 cards, and this needs 7"),
        ("deal", {}, "nobody to deal to"),
        ("discard", {}, "no card on the table"),
        ("discard", {"cards": ["A", "A"]}, "was not found"),
        ("edit_cards", {"cards": ["A"], "values": {"count": 10**9}}, "1000 or less"),
        ("set_picture", {"cards": ["A"], "base64": "AAAA"}, "not a picture"),
        ("paste", {"text": " "}, "nothing to paste"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(deck, action, args, cause):
    assert cause in deck.refused(f"deck.{action}", deck="D", **args)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        (
            "Fog\tHazard\t2\tThick\n",
            {"title": "Fog", "type": "Hazard", "count": 2, "text": "Thick"},
        ),
        ("Fog\tThick\n", {"title": "Fog", "text": "Thick"}),
        ("Fog\tEffect\t1\tCopy\n", {"title": "Fog", "type": "Effect", "text": "Copy"}),
        ("Fog, again\n", {"title": "Fog, again"}),
        ('Cost\tName\n3\t"Two\nlines"\n', {"title": "Two\nlines", "fields": [("Cost", "3")]}),
    ],
)
def test_pasted_rows_follow_their_headings_or_the_editors_columns(deck, text, card):
    deck.do("deck.paste", deck="D", text=text)

    assert list(map(told, deck.view.find(Deck, "D").cards[6:])) == [card]
