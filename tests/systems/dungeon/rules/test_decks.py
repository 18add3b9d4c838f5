"""Our own cards, and how any deck is read as rooms or events."""

import pytest

from gmtool.core import icons
from gmtool.core.translation import set_language
from gmtool.decks.decks import Deck
from gmtool.systems.dungeon.rules.decks import usual_decks
from gmtool.systems.dungeon.rules.games import Game, box_of
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.reading import read
from gmtool.systems.dungeon.rules.simulator.simulation import Trial, simulate
from gmtool.systems.dungeon.rules.starter import starter_decks
from gmtool.systems.dungeon.rules.terms import EventKind, HeroClass
from tests.support.dungeon import scores
from tests.support.table import Table

ROOMS = "title,type\nVault,Key\nGate,Exit\n"
EVENTS = "title,type,Attack,Defence,Manoeuvre,Life,Power\nImp,Monster,1,2,3,4,5\n"


def imported(crypt, rooms=ROOMS, events=EVENTS):
    crypt.import_text(rooms, "Rooms.csv")
    crypt.import_text(events, "Events.csv")
    return crypt


def cards_of(crypt):
    return read(*usual_decks(crypt.view)).cards


@pytest.mark.parametrize("code", ["en", "es"])
def test_our_decks_have_sixteen_monsters_and_thirty_rooms_each_with_flavour_and_an_icon(code):
    set_language(code)
    cards, warnings = read(*starter_decks())

    assert warnings == []
    assert len({event.name for event in cards.events if event.effect is EventKind.MONSTER}) >= 16
    assert len({room.name for room in cards.rooms}) >= 30
    assert {event.bonus for event in cards.events if event.effect is EventKind.CONSECRATION} == {
        1,
        2,
        3,
    }
    assert {event.effect for event in cards.events} == set(EventKind)
    assert all(face.text and icons.icon_path(face.icon) for face in (*cards.rooms, *cards.events))


def test_our_decks_play_alike_in_both_languages():
    def rules_in(code):
        set_language(code)
        cards = read(*starter_decks()).cards
        return [face.model_dump(exclude={"name", "text"}) for face in (*cards.rooms, *cards.events)]

    assert rules_in("en") == rules_in("es")


def test_a_spreadsheet_in_spanish_is_played_as_it_is_written(crypt):
    rooms = (
        "título;tipo;detalles;esquina;nivel;copias\n"
        "Cámara;Llave;;E;3;1\nPortón;Salida;oscura, foso;;;1\nPasillo;Sala;;;;2\n"
    )
    events = (
        "título;tipo;ATQ;DEF;Maniobra;PV;PP;rasgos;daño\n"
        "Momia;Monstruo;1;2;3;4;5;no muerto;2\nConsagración +2;Objeto;;;;;;;\n"
    )
    cards = cards_of(imported(crypt, rooms, events))

    assert [(room.features, room.level) for room in cards.rooms] == [
        (("entrance",), None),
        (("key", "event"), 3),
        (("exit", "dark", "pit"), None),
        ((), None),
        ((), None),
    ]
    mummy, charm = cards.events
    assert (mummy.scores, mummy.traits, mummy.damage) == (scores("12345"), ("undead",), 2)
    assert (charm.effect, charm.bonus) == (EventKind.CONSECRATION, 2)


@pytest.mark.parametrize(
    ("rooms", "events", "why"),
    [
        ("title,type\nGate,Exit\n", EVENTS, "Rooms has no key"),
        ("title,type\nVault,Key\n", EVENTS, "Rooms has no exit"),
        (ROOMS + "Attic,Key\n", EVENTS, "2 cards of the type “Key”"),
        (ROOMS, "title,type\nDrums,Event\n", "Events has no monster"),
        (ROOMS, EVENTS.replace(",4,", ",lots,"), "“Imp”, Life is “lots”"),
        (ROOMS, EVENTS.replace(",4,5", ",4,"), "“Imp” lacks these fields: Power"),
    ],
)
def test_an_unplayable_deck_is_refused_before_the_game_starts_naming_what_it_lacks(
    crypt, rooms, events, why
):
    assert why in imported(crypt, rooms, events).refused("dungeon.new", party=["elf"])


def test_a_word_that_the_rules_do_not_know_is_pointed_out(crypt):
    imported(crypt, "title,type,features\nVault,Key,damp\nGate,Exit,\n")

    assert list(map(str, read(*usual_decks(crypt.view)).warnings)) == [
        "Vault: “damp” means nothing to the rules"
    ]


def test_the_smallest_decks_never_hang_a_game(crypt):
    report = simulate(Trial(cards_of(imported(crypt)), Options(), 20, 1), list(HeroClass))

    assert (report.wins, report.unfinished) == (20, 0)


def test_a_game_keeps_the_cards_that_it_began_with_and_the_next_takes_the_edited_ones(hill):
    hill.do(
        "deck.edit_cards", deck="Dungeon events", cards=["Goblin"], values={"title": "Hobgoblin"}
    )
    hill.do("dungeon.new", party=["elf"], name="Second")

    def names(game):
        return {event.name for event in box_of(hill.view, hill.view.find(Game, game)).cards.events}

    assert names("Second") - names("The First Descent") == {"Hobgoblin"}


def test_an_exported_deck_reads_back_as_the_same_game(hill, gmtool, workspace, tmp_path):
    for name in ("Rooms", "Events"):
        gmtool(f"deck export 'Dungeon {name}' -o", tmp_path / f"{name}.csv")
    other = Table(workspace, workspace.campaigns.create("Other", "dungeon").id)
    other.import_files(tmp_path / "Rooms.csv", tmp_path / "Events.csv")

    assert len(other.view.all(Deck)) == 2 and cards_of(other) == cards_of(hill)


def test_a_draft_or_a_namesake_in_the_library_does_not_displace_our_decks(crypt):
    crypt.import_text(EVENTS.replace(",4,", ",x,"), "Draft.csv")
    crypt.library.create("deck", "Events")

    assert usual_decks(crypt.view) == starter_decks()


def test_an_item_that_does_nothing_is_pointed_out(crypt):
    imported(crypt, events=EVENTS + "Sword,Item,,,,,\n")

    assert "Sword: “Item” has no effect" in str(read(*usual_decks(crypt.view)).warnings[0])
