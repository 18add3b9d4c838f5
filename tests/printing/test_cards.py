import re
import shutil
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.paths import bundled
from gmtool.core.records import Asset
from gmtool.decks.cards import Layout
from gmtool.printing import fonts, installed_fonts
from gmtool.printing.cards.options import SIZES
from tests.support import pdfs, pictures
from tests.support.decks import printed, reading

SAFE = 3.175 - 0.35
"""A letter's box may reach a little beyond its advance."""

ART = Asset(pictures.png((300, 200)))
WITH_ART = {"picture": {"name": "a.png", "asset": ART.id}}


def numbered(stem, count):
    return " ".join(f"{stem}{number}" for number in range(count))


def cards_on(pdf):
    """The text of each card. Every letter must be well inside one."""
    texts = []
    for sheet in pdfs.sheets(pdf):
        for letter in (letter for letter in sheet.letters if not letter.text.isspace()):
            assert any(box.holds(letter.box, SAFE) for box in sheet.outlines), letter
        texts += map(sheet.text_in, sheet.outlines)
    return texts


def letters(text):
    return Counter(letter for letter in text if letter.isalpha())


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize(("width", "height"), [*SIZES.values(), (25, 25), (150, 40)])
def test_every_word_is_there_and_inside_its_card(width, height, layout):
    figures = [{"label": f"L{n}", "value": f"v{n}"} for n in range(9)]
    table = "| h0 | h1 |\n|---|---|\n| c0 | " + numbered("d", 40) + " |"
    card = {
        "title": numbered("T", 6),
        "type": numbered("y", 5),
        "text": f"**{numbered('b', 30)}** :boost:\n\n- {numbered('w', 200)}\n\n{table}\n---\nz0",
        "fields": [*figures, {"label": "N0", "value": numbered("f", 30)}],
        "footer": numbered("o", 4),
        "icon": "fire",
    }
    pdf = printed(
        card | WITH_ART, assets={ART.id: ART.data}, width=width, height=height, layout=layout
    ).pdf

    wanted = re.findall(r"\b[A-Za-z]\d+\b", str(card).replace("\\n", " "))
    assert set(wanted) <= set(re.findall(r"[A-Za-z]\d+", " ".join(cards_on(pdf))))


junk = st.lists(
    st.sampled_from(
        [
            "W" * 70,
            "word ",
            "é",
            " ",
            "\n",
            "\n\n- ",
            "| a | b |\n",
            "**",
            ":boxes-30:",
            "Привет ",
            "99. ",
        ]
    ),
    max_size=25,
).map("".join)


@settings(max_examples=60)
@given(junk, junk, junk, junk, st.sampled_from([(25, 25), (41, 63), (63.5, 88.9), (190, 25)]))
def test_no_text_however_odd_loses_a_letter_or_leaves_its_card(title, text, label, value, size):
    card = {
        "title": title,
        "text": text,
        "footer": label,
        "fields": [{"label": label, "value": f"{value}x"}],
    }
    found = letters("".join(cards_on(printed(card, width=size[0], height=size[1]).pdf)))

    assert not letters(title + f"{text}{value}x".replace(":boxes-30:", "") + label) - found


@pytest.mark.parametrize("name", ["events.csv", "vires.tsv", "timeline.csv", "rpg-cards.json"])
def test_a_real_deck_prints_every_word(samples, name):
    cards = [
        card.but(count=1) for card in reading((samples / "decks" / name).read_bytes(), name).cards
    ]
    texts = cards_on(printed(*cards).pdf)

    assert len(texts) == len(cards)
    for card, text in zip(cards, texts, strict=True):
        written = [
            card.title,
            card.type,
            card.text,
            *(field.label + field.value for field in card.fields),
        ]
        assert letters("".join(written)) == letters(text)


def test_long_text_shrinks_to_a_floor_and_then_continues_on_numbered_cards():
    cards = [
        {"title": f"Card {name}", "text": numbered("w", words)}
        for name, words in zip("ABC", (40, 200, 600), strict=True)
    ]
    result = printed(*cards)
    [sheet] = pdfs.sheets(result.pdf)

    sizes = [
        {letter.size for letter in sheet.letters if letter.text == "w" and box.holds(letter.box)}
        for box in sheet.outlines
    ]
    assert sizes[0] == {9.5} and 6.5 <= min(sizes[1]) < 9.5 and min(sizes[2]) >= 6.5
    assert [(text[:6], text[-3:]) for text in cards_on(result.pdf)[2:]] == [
        ("Card C", f"{n}/3") for n in (1, 2, 3)
    ]
    assert list(map(str, result.warnings)) == ["1 card continues on further cards: Card C (3)"]


def test_a_long_back_continues_too():
    pdf = printed({"title": "A", "back": numbered("w", 500)}, backs="long-edge").pdf

    assert set(numbered("w", 500).split()) <= set(pdfs.pages(pdf)[1].split())
    assert cards_on_front(pdf) == ["A 1/2", "A 2/2"]


def cards_on_front(pdf):
    front = pdfs.sheets(pdf)[0]
    return list(map(front.text_in, front.outlines))


def test_a_users_text_prints_as_typed():
    typed = "HP <half & R&D (a\\b) <b>x</b> 12:am:30"
    card = {
        "title": typed[:14],
        "text": f"{typed} [map](maps/a)",
        "fields": [{"label": "*Mod*", "value": "- 2"}],
    }

    assert cards_on(printed(card, width=120).pdf) == [
        f"{typed[:14]} {typed} map (maps/a) *Mod*: - 2"
    ]


def test_czech_and_cyrillic_letters_fall_back_and_the_rest_are_named():
    result = printed({"title": "Žluťoučký Привет", "text": "Příliš łódź ☃ \ue123"})

    assert cards_on(result.pdf)[0].startswith("Žluťoučký Привет Příliš łódź ☃")
    assert list(map(str, result.warnings)) == ["No font has these characters: \ue123"]


def test_a_letter_is_looked_for_in_the_users_own_fonts(monkeypatch, tmp_path):
    """Here the bundled fallback is put out of reach, and installed as the user's."""
    shutil.copy(bundled("resources", "fonts", "DejaVuSans.ttf"), tmp_path / "Own.ttf")
    (tmp_path / "Broken.ttf").write_bytes(b"\0\1\0\0" * 9)
    monkeypatch.setattr(installed_fonts, "font_folders", lambda: [tmp_path])
    monkeypatch.setattr(fonts, "FALLBACK", fonts.REGULAR)
    result = printed({"text": "♞"})

    assert (cards_on(result.pdf), result.warnings) == (["♞"], ())
    assert fonts.font_with("♞") == str(tmp_path / "Own.ttf")


def test_missing_pictures_and_unprinted_backs_are_listed():
    result = printed({"title": "Fog", "picture": {"name": "art/fog.png"}, "back": "1800"})

    assert list(map(str, result.warnings)) == [
        "1 picture is missing: Fog (art/fog.png)",
        "Some cards have text on their backs, which are not being printed.",
    ]


def test_output_is_vector_with_font_subsets_and_bookmarks():
    pdf = printed(
        {"title": "Fog", "icon": "fire", "text": ":boost:", "count": 10},
        {"title": "Off", "count": 0},
        {"title": "Rain"},
    ).pdf

    assert b"/Subtype /Image" not in pdf and b"Helvetica" not in pdf
    assert re.search(rb"/FontFile2.*/FontName /[A-Z]{6}\+SourceSerif4", pdf, re.DOTALL)
    assert pdfs.bookmarks(pdf) == [("Fog", 0), ("Fog – Rain", 1)]


def test_low_ink_keeps_the_words_with_a_fraction_of_the_ink():
    card = {"title": "Fog", "text": "Thick", "count": 9}
    full, low = (printed(card, backs="long-edge", low_ink=low_ink).pdf for low_ink in (False, True))

    assert pdfs.pages(full) == pdfs.pages(low)
    assert all(pdfs.ink(low, page) < pdfs.ink(full, page) / 5 for page in (0, 1))


@pytest.mark.parametrize(
    "options", [{"backs": "long-edge"}, {"backs": "fold"}, {"backs": "separate", "shop": True}]
)
@pytest.mark.parametrize("side", ["picture", "back_picture"])
def test_a_picture_is_printed_on_either_side(side, options):
    result = printed({side: WITH_ART["picture"], "count": 2}, assets={ART.id: ART.data}, **options)

    pages = (pdfs.picture(result.pdf, page) for page in range(result.pages))
    assert (
        sum(n for page in pages for n, colour in page.getcolors(10**6) if colour == (200, 30, 30))
        > 20_000
    )


def test_text_that_runs_right_to_left_is_warned_of():
    assert "right to left" in str(printed({"text": "שלום"}).warnings[0])


def test_every_part_of_a_long_card_has_its_back():
    pdf = printed({"text": numbered("w", 400), "back": "Omen"}, backs="long-edge").pdf

    assert pdfs.pages(pdf)[1] == "Omen Omen"
