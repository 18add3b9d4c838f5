"""Our own cards, and how any deck is read as rooms or events."""

import pytest

from gmtool.core.art import icons
from gmtool.core.translation import set_language
from gmtool.decks.decks import Deck
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.decks import usual_decks
from gmtool.systems.dungeon.rules.games import Game, box_of
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.play.set_up import set_up
from gmtool.systems.dungeon.rules.reading import read
from gmtool.systems.dungeon.rules.room_rules import parsed, written
from gmtool.systems.dungeon.rules.simulator.simulation import Trial, simulate
from gmtool.systems.dungeon.rules.starter import starter_decks
from gmtool.systems.dungeon.rules.terms import EffectKind, EventKind, Feature, HeroClass, Score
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
        words = {rules: {"__all__": {"name"}} for rules in ("choices", "tests", "finds")}
        return [
            face.model_dump(exclude={"name": True, "text": True, **words})
            for face in (*cards.rooms, *cards.events)
        ]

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


def test_a_find_on_the_entrance_is_pointed_out_since_nobody_explores_it(crypt):
    imported(
        crypt, "title,type,find,choice\nPorch,Entrance,potion,heal\nVault,Key,,\nGate,Exit,,\n"
    )
    cards, [warning] = read(*usual_decks(crypt.view))

    assert str(warning).startswith("Porch: the entrance can have only choices")
    assert (cards.rooms[0].text, cards.rooms[0].finds) == ("potion", ())
    assert len(cards.rooms[0].choices) == 1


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


def test_four_rooms_in_five_do_something_and_every_word_is_on_some_card():
    rooms = read(*starter_decks()).cards.rooms
    rules = [[*room.choices, *room.tests, *room.finds] for room in rooms]
    used = {
        effect.kind for each in rules for rule in each for effect in (*rule.success, *rule.failure)
    }

    assert sum(map(bool, rules)) >= 0.8 * len(rooms)
    assert used == set(EffectKind)
    assert {feature for room in rooms for feature in room.features} == set(Feature)


def test_no_monster_above_level_two_owes_its_level_to_manoeuvre():
    for card in read(*starter_decks()).cards.events:
        if card.scores:
            assert card.scores.but(manoeuvre=2).level(Options()) == card.scores.level(Options())


@pytest.mark.parametrize(
    ("score", "best"),
    list(zip(Score, ("warrior", "cleric", "thief", "dwarf", "mage"), strict=True)),
)
def test_each_value_has_one_class_that_is_best_at_it(score, best):
    others = (class_card(other).scores[score] for other in HeroClass if other != best)

    assert class_card(best).scores[score] > max(others)


def test_a_game_deals_some_of_the_rooms_and_each_deeper_dungeon_brings_new_monsters():
    cards, party = read(*starter_decks()).cards, [Hero.novice(HeroClass.ELF)]
    first, second, third = (
        set_up(cards, party, Options(), level, level).state for level in (1, 2, 3)
    )

    assert len(first.room_deck) == 15 and set(first.room_deck) != set(second.room_deck)
    assert {1, 2} <= set(first.room_deck[:7])
    assert set(first.event_deck) < set(second.event_deck) < set(third.event_deck)


def test_the_gms_own_room_has_choices_in_either_language(crypt):
    rooms = (
        "title;type;Choice;Opción 2\nVault;Key;;\nGate;Exit;;\n"
        "Spring;Room;Drink: pay 1 XP, roll Power, all heal, else wound 2;"
        "Drink: paga 1 PX, tira Poder, todos curación, si no herida 2\n"
    )
    english, spanish = cards_of(imported(crypt, rooms)).rooms[-1].choices

    assert english == spanish == parsed(written(english))
    assert written(english) == "Drink: pay 1 XP, roll Power, all heal, else wound 2"


@pytest.mark.parametrize(
    ("field", "line", "why"),
    [
        ("Choice", "Dance: roll Power, fly", "“fly” means nothing"),
        ("Choice", "Dance: roll 7, heal", "“roll 7” means nothing"),
        ("Choice", "Dance: wound 100", "“wound 100” means nothing"),
        ("Choice", "Dance: heal 2", "“heal 2” means nothing"),
        ("Choice", "Dance: pay 1 XP", "does not say what happens"),
        ("Choice", "Dance: heal, else poison", "needs a roll"),
        ("Choice", "Dance: roll 2, roll 3, heal", "one price and one roll"),
        ("Test", "Dance: pay 1 XP, heal", "only a choice can have a price"),
    ],
)
def test_a_line_that_cannot_be_played_is_pointed_out_and_plays_as_plain_text(
    crypt, field, line, why
):
    imported(crypt, f'title,type,text,{field}\nVault,Key,Damp.,"{line}"\nGate,Exit,,\n')
    cards, [warning] = read(*usual_decks(crypt.view))
    vault = cards.rooms[1]

    assert str(warning).startswith("Vault: ") and why in str(warning)
    assert (vault.choices, vault.tests, vault.words) == ((), (), f"Damp. {line}")
