from pathlib import PurePath

import pytest

from gmtool.decks.cards import Card, Picture
from gmtool.decks.decks import Deck
from gmtool.decks.exporting import export_deck
from gmtool.decks.feeds import cards_of, outline_of
from gmtool.decks.picture_names import match_pictures
from tests.support import pictures

TITLES = ["Niebla Espesa", "Dragón", "Guard", "Guard 2", "Fall Back", "Fall", "Thief’s Luck"]


def matched(names, cards):
    found = match_pictures([PurePath(name) for name in names], cards)
    return {(slot.card, "back") if slot.back else slot.card: str(found[slot]) for slot in found}


@pytest.mark.parametrize(
    ("name", "slot"),
    [
        ("niebla_espesa.png", "Niebla Espesa"),
        ("NieblaEspesa.JPG", "Niebla Espesa"),
        ("03 - dragon.webp", "Dragón"),
        ("Drago\u0301n (1).png", "Dragón"),
        ("002-dragon-x3-back.png", ("Dragón", "back")),
        ("reverso_dragon.png", ("Dragón", "back")),
        ("dragonBack.png", ("Dragón", "back")),
        ("backs/dragon.png", ("Dragón", "back")),
        ("dragon front.png", "Dragón"),
        ("guard_02.png", "Guard 2"),
        ("05_guard2.png", "Guard 2"),
        ("guard_1.png", "Guard"),
        ("fall-back.png", "Fall Back"),
        ("05 fall-back.png", "Fall Back"),
        ("fall-back-back.png", ("Fall Back", "back")),
        ("thiefs_luck.png", "Thief’s Luck"),
        ("07.png", "Thief’s Luck"),
        ("card_02.png", "Dragón"),
        ("Back.png", ("", "back")),
        ("IMG_0007.jpg", None),
        ("dragonfly.png", None),
        ("99.png", None),
        ("_.png", None),
    ],
)
def test_a_file_finds_its_card(name, slot):
    cards = [Card(id=title, title=title) for title in TITLES]
    assert matched([name], cards) == ({slot: str(PurePath(name))} if slot else {})


def test_the_closest_name_wins_and_namesakes_take_files_in_turn():
    cards = [Card(id=key, title=key[:-1]) for key in ("Rat1", "Rat2", "Fog1", "Imp1", "Imp2")]
    names = ["rat10.png", "rat9.png", "fog (1).png", "fog.png", "3.png", "imp.png"]
    assert matched(names, cards) == {
        "Rat1": "rat9.png",
        "Rat2": "rat10.png",
        "Fog1": "fog.png",
        "Imp1": "imp.png",
        "Imp2": "imp.png",
    }


def test_a_number_is_no_place_among_cards_that_have_numbers_for_titles():
    cards = [Card(id=title, title=title) for title in ("2", "3", "Ace")]
    assert matched(["02.png", "1.png"], cards) == {"2": "02.png"}


def test_a_missing_picture_is_found_by_the_name_that_its_table_gave():
    card = Card(id="a", title="Fog", picture=Picture(name="C:\\art\\IMG_4.png"))
    assert matched(["fog.png", "img_4.jpg"], [card]) == {"a": "img_4.jpg"}


@pytest.fixture
def deck(table):
    table.create("deck", "Sky")
    return lambda: table.view.find(Deck, "Sky")


@pytest.mark.parametrize("headings", ["", "Title\tText\tPicture\n"])
def test_pasted_rows_bring_pictures_by_their_absolute_paths(table, deck, tmp_path, headings):
    (path := tmp_path / "thick fog.png").write_bytes(pictures.png())
    rows = f"Fog\tHide.\t{path}\nMist\tWait.\t{path.as_uri()}\nRain\tRun.\train.png"
    table.do("deck.paste", deck="Sky", text=headings + rows)

    assert [bool(table.view.asset(card.picture.asset)) for card in deck().cards] == [1, 1, 0]
    assert [card.text for card in deck().cards] == ["Hide.", "Wait.", "Run."]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_point_of_focus_survives_a_table(table, deck, tmp_path, ending):
    table.do("deck.add_cards", deck="Sky", cards=[{"title": "Fog"}])
    for back, focus in ((False, (0.29, 1)), (True, (0, 0.57))):
        chosen = {"deck": "Sky", "cards": ["Fog"], "back": back}
        table.do("deck.set_picture", name="fog.png", base64=pictures.in_base64(), **chosen)
        table.do("deck.set_focus", focus=focus, **chosen)
    export_deck(deck(), path := tmp_path / f"Sky.{ending}", table.view.asset)

    table.import_files(path.rename(path.with_stem("Other")))

    (card,) = table.view.find(Deck, "Other").cards
    assert (card.picture.focus, card.back_picture.focus) == ((0.29, 1), (0, 0.57))
    assert card.digest() == deck().cards[0].digest()


def test_a_focus_that_is_changed_in_the_exported_table_comes_back(table, deck, tmp_path):
    table.do("deck.add_cards", deck="Sky", cards=[{"title": "Fog"}])
    table.do("deck.set_picture", deck="Sky", cards=["Fog"], base64=pictures.in_base64())
    export_deck(deck(), path := tmp_path / "Sky.csv", table.view.asset)
    path.write_bytes(path.read_bytes().replace(b".jpg", b".jpg @ 10% 20%"))

    table.import_files(path)

    assert deck().cards[0].picture.focus == (0.1, 0.2)


def test_the_command_reports_what_is_left_over_and_is_one_step(gmtool, table, deck, tmp_path):
    table.do("deck.add_cards", deck="Sky", cards=[{"title": name} for name in TITLES[:3]])
    (folder := tmp_path / "art").mkdir()
    for name in ("dragon.png", "back.png", "stray.png", ".hidden.png"):
        (folder / name).write_bytes(pictures.png())
    for name in ("guard.png", "dragon.psd", "notes.txt"):
        (folder / name).write_bytes(b"no picture")

    assert gmtool.json("deck pictures Sky", folder) == {
        "added": [
            {"title": "Dragón", "back": False, "picture": "dragon.png"},
            {"title": None, "back": True, "picture": "back.png"},
        ],
        "unmatched_pictures": ["dragon.psd", "stray.png"],
        "unreadable_pictures": ["guard.png"],
        "cards_without_pictures": ["Niebla Espesa", "Guard"],
    }
    assert deck().back_picture.asset == deck().cards[1].picture.asset
    table.undo()
    assert deck().back_picture is deck().cards[1].picture is None


@pytest.mark.parametrize("source", ["adversaries", "brief"])
def test_a_feeds_outline_has_the_ids_titles_and_counts_of_its_cards(sample, source):
    sample.do("deck.from_records", source=source, name="Foes")
    deck = sample.view.find(Deck, "Foes")
    outline, whole = (
        [(card.id, card.name, card.count) for card in make(sample.view, deck)]
        for make in (outline_of, cards_of)
    )
    assert whole and outline == whole


def test_titles_that_differ_only_in_their_signs_get_their_own_pictures():
    cards = [Card(id=title, title=title) for title in ("Tide--", "Tide++", "Oar", "Oar +")]
    names = ["tide++.png", "tide--.png", "03 oar_+.png", "oar.png", "tide++ back.png"]

    assert matched(names, cards) == {
        "Tide--": "tide--.png",
        "Tide++": "tide++.png",
        ("Tide++", "back"): "tide++ back.png",
        "Oar": "oar.png",
        "Oar +": "03 oar_+.png",
    }
