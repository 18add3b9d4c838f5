"""The printed game, read back."""

import re

import pytest

from gmtool.systems.dungeon.rules.decks import decks_of
from gmtool.systems.dungeon.rules.games import Game, box_of
from gmtool.systems.dungeon.rules.reading import read
from gmtool.systems.dungeon.rules.starter import starter_decks
from gmtool.systems.dungeon.rules.terms import HeroClass, Spell, named
from tests.support import pdfs
from tests.support.dungeon import scores
from tests.support.table import Table


def printed(gmtool, tmp_path, flags=""):
    gmtool(f"dungeon print {flags} -o", tmp_path / "game.pdf")
    return tmp_path / "game.pdf"


@pytest.mark.parametrize(("code", "paper"), [("en", "a4"), ("es", "letter")])
def test_one_pdf_holds_every_card_the_rulebook_hero_sheets_and_tokens(
    gmtool, tmp_path, monkeypatch, code, paper
):
    monkeypatch.setenv("LC_ALL", f"{code}_ES.UTF-8")
    pdf = printed(gmtool, tmp_path, f"--paper {paper}")
    text = " ".join(pdfs.pages(pdf))

    for deck in starter_decks():
        assert all(text.count(card.title) >= card.count for card in deck.cards)
    assert all(str(named(member)) in text for member in (*HeroClass, *Spell))

    marks = [title for title, _ in pdfs.bookmarks(pdf)]
    assert (marks[0], marks[-1]) == {"en": ("Rulebook", "Tokens"), "es": ("Reglamento", "Fichas")}[
        code
    ]
    assert all(
        left >= 0 and right <= width and bottom >= 0 and top <= height
        for (width, height), (left, bottom, right, top) in pdfs.extents(
            printed(gmtool, tmp_path, "--backs none")
        )
    )


def test_a_room_has_its_name_and_signs_behind_it_and_an_event_only_its_decks_back(gmtool, tmp_path):
    sheets = pdfs.sheets(printed(gmtool, tmp_path))
    rooms, events = starter_decks()
    titles = [card.title for card in (*rooms.cards, *events.cards)]

    backs = []
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        for box in front.outlines:
            behind = box._replace(left=front.size[0] - box.right, right=front.size[0] - box.left)
            text = front.text_in(box)
            if found := [title for title in titles if text.startswith(f"{title} ")]:
                backs.append((max(found, key=len), back.text_in(behind)))

    assert len(backs) == sum(card.count for card in (*rooms.cards, *events.cards))
    told = dict(backs)
    assert {told[card.title] for card in events.cards} == {events.name}
    assert all(told[card.title].startswith(card.title) for card in rooms.cards)
    assert (told["Crypt"], told["Library"]) == ("Crypt (E, Dark, Den)", "Library (E)")


def test_no_card_prices_teleport_at_what_a_new_mage_could_pay(gmtool, tmp_path):
    text = " ".join(" ".join(pdfs.pages(printed(gmtool, tmp_path))).split())

    assert set(re.findall(r"Teleport \((\d\+?)", text)) == {"4+"}
    assert "5 for the mage alone" in text


def test_the_e_stands_in_the_bottom_right_corner(gmtool, tmp_path):
    sheet = pdfs.sheets(printed(gmtool, tmp_path))[4]
    corners = {
        sheet.text_in(box).split(" Room")[0]: sheet.text_in(
            box._replace(left=box.right - 12, top=box.bottom - 12)
        )
        for box in sheet.outlines
    }

    assert corners["Guardroom"] == "E"
    assert [mark for title, mark in corners.items() if title.startswith("The Last Stair")] == [""]


def test_the_rulebook_marks_our_rulings_and_follows_the_campaigns_options(gmtool, crypt, tmp_path):
    ours = "◆ A 1 always succeeds and a 6 always fails."
    first = pdfs.pages(printed(gmtool, tmp_path))[0]
    assert ours in first and "• Find the golden key" in first and "not its author’s" in first

    crypt.do("campaign.configure", options={"certain_rolls": True})
    assert ours not in pdfs.pages(printed(gmtool, tmp_path))[0]


def test_a_heros_sheet_has_their_name_as_typed_and_their_growth(gmtool, crypt, tmp_path):
    crypt.create(
        "hero", "<b>Ana</b> & co", hero_class="mage", xp=12, own_scores=scores("91345").model_dump()
    )
    gmtool("print sheet Ana -o", tmp_path / "ana.pdf")

    [page] = pdfs.pages(tmp_path / "ana.pdf")
    assert all(
        phrase in page for phrase in ("<b>Ana</b> & co", "Mage · level 9", "XP: 12", "Fireball")
    )


def test_printed_monsters_have_their_level_and_rooms_their_rules(gmtool, crypt, tmp_path):
    gmtool("dungeon print --backs separate -o", tmp_path / "game.pdf")
    cards = " ".join(page for page in pdfs.pages(tmp_path / "game.pdf") if "Rulebook" not in page)

    assert "Plague of Rats Monster · level 2" in cards
    for words in (
        "Sweep: Its action is one attack on each opponent",
        "From dungeon level 3",
        "Dark: −1 Attack without infravision",
        "each rolls Manoeuvre or loses 2 Life",
        "Temper a blade. Pay 2 XP: weapon +1.",
        "Roll Attack: take an item. If you fail: an ambush.",
    ):
        assert words in cards


@pytest.fixture
def night(workspace):
    [(added, _)] = workspace.campaigns.add_samples("dungeon")
    table = Table(workspace, added.campaign.id)
    table.create("note", "Night", type="session", text="[[The First Descent]]")
    return table


def packet_text(gmtool, tmp_path, flags=""):
    gmtool(f"print packet Night {flags} -o", tmp_path / "packet.pdf")
    return " ".join(pdfs.pages(tmp_path / "packet.pdf"))


def test_a_packet_prints_its_game_and_the_players_get_none_of_its_cards(night, gmtool, tmp_path):
    text = packet_text(gmtool, tmp_path)

    assert all(phrase in text for phrase in ("Turn 1", "1 The Last Stair", "Tokens", "Rulebook"))
    for deck in starter_decks():
        assert all(text.count(card.title) >= card.count for card in deck.cards)
    assert "Orc Chieftain" not in packet_text(gmtool, tmp_path, "--players")


def test_a_game_whose_deck_has_gone_prints_the_cards_that_it_was_dealt(night, gmtool, tmp_path):
    box = box_of(night.view, night.view.find(Game, "The First Descent"))
    before = packet_text(gmtool, tmp_path)
    night.do("record.delete", kind="deck", record=box.event_deck)

    assert read(*decks_of(night.view, box)).cards == box.cards
    assert packet_text(gmtool, tmp_path) == before
