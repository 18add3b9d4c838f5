import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gmtool.core.records import Asset
from gmtool.decks.cards import Card, Layout
from gmtool.decks.decks import Deck
from gmtool.decks.layouts.boxes import Box, Shows
from gmtool.decks.layouts.layouts import CardLayout, shipped
from gmtool.printing.cards.faces import Fitter
from gmtool.printing.cards.habits import habit_of
from gmtool.printing.cards.measures import Measures
from gmtool.printing.cards.pages import print_cards
from gmtool.printing.cards.problems import layout_problems
from tests.support import pdfs, pictures
from tests.support.decks import printed, run_of
from tests.support.depth import DEPTH

BLEED, RED = 3.175, (200, 30, 30)
ART = Asset(pictures.png((900, 1260), RED))
WITH_ART = {"picture": {"name": "a.png", "asset": ART.id}}
ASSETS = {ART.id: ART.data}


def layout(*boxes, **values):
    return CardLayout(name="Mine", front=boxes, **values)


def words(text, x=5, y=5, width=50, height=10, **values):
    return Box(shows="words", text=text, x=x, y=y, width=width, height=height, **values)


BODY = Box(shows="body", x=5, y=40, width=50, height=40)


def fields(**values):
    return [{"label": label, "value": str(value)} for label, value in values.items()]


def on_the_card(sheet, box):
    left, top = sheet.outlines[0][:2]
    return pdfs.Box(left + box.x, top + box.y, left + box.x + box.width, top + box.y + box.height)


def warnings(result):
    return [" ".join(str(warning).split()) for warning in result.warnings]


def faces(*cards, **options):
    return pdfs.pages(printed(*cards, shop=True, **options).pdf)


def test_each_box_holds_its_own_words():
    title, cost = words("{Title}"), words("Pay {Cost}", x=35, y=20, width=20, across="end")
    card = {"title": "Fog", "text": "It rolls in.", "fields": fields(Cost=3, Reach="far")}
    [sheet] = pdfs.sheets(printed(card, own=layout(title, cost, BODY)).pdf)

    found = [sheet.text_in(on_the_card(sheet, box)) for box in (title, cost, BODY)]
    assert found == ["Fog", "Pay 3", "It rolls in. Reach: far"]


def test_a_box_with_nothing_to_show_is_left_out_with_its_fill():
    own = layout(words("Pay {Cost}", fill="#000000"), BODY)
    with_it, without = (
        printed({"text": "Fog", "fields": fields(**cost)}, own=own, shop=True).pdf
        for cost in ({"Cost": 3}, {})
    )

    assert pdfs.pages(without) == ["Fog"]
    assert pdfs.ink(without) < 0.01 < 0.05 < pdfs.ink(with_it)


def test_a_card_without_a_title_has_no_band_of_colour():
    pdf = printed({"text": "Fog", "colour": "#000000"}, shop=True).pdf
    assert pdfs.ink(pdf) < 0.01


def test_a_field_fills_in_the_cards_own_text_and_is_not_repeated():
    card = {"title": "Bolt", "text": "{Title} deals {daño}. {T}", "fields": fields(Daño=4)}
    assert faces(card) == ["Bolt Bolt deals 4. {T}"]


def test_a_title_in_a_box_stays_as_typed():
    assert faces({"title": "*a* <b>"}, own=layout(words("{Title}"))) == ["*a* <b>"]


def test_a_field_can_be_left_out_on_purpose():
    card = {"text": "Fog", "fields": fields(Notes="nerf it", Cost=1)}
    assert faces(card, own=layout(BODY, leaves_out=("notes",))) == ["Fog Cost: 1"]


@pytest.mark.parametrize("size", [(63.5, 88.9), (70, 120), (41, 63)])
def test_full_art_reaches_every_corner_of_the_bleed(size):
    options = {"layout": "full-art", "shop": True, "width": size[0], "height": size[1]}
    page = pdfs.picture(printed(WITH_ART, assets=ASSETS, **options).pdf, scale=2)

    assert page.width == pytest.approx((size[0] + 2 * BLEED) * pdfs.MM * 2, abs=1)
    for corner in ((x, y) for x in (1, page.width - 2) for y in (1, page.height - 2)):
        assert page.getpixel(corner) == pytest.approx(RED, abs=4)


@pytest.mark.parametrize("count", [1, 3])
def test_a_fill_is_as_faint_as_its_opacity_on_every_copy(count):
    veil = Box(shows="shape", width=63.5, height=88.9, fill="#000000", opacity=25)
    page = pdfs.picture(printed({"count": count}, own=layout(veil), shop=True).pdf, count - 1)
    assert page.getpixel((50, 50)) == pytest.approx((191, 191, 191), abs=2)


def test_a_layouts_back_shows_each_cards_own_field():
    own = layout(BODY, back=(words("Year {Year}"),), leaves_out=("Year",))
    cards = [{"text": name, "fields": fields(Year=year)} for name, year in (("A", 1), ("B", 2))]
    assert faces(*cards, own=own, backs="long-edge") == ["A", "Year 1", "B", "Year 2"]


def test_a_landscape_layout_lies_on_its_side_on_an_upright_card():
    title = "A long title that needs the width"
    [sheet] = pdfs.sheets(printed({"title": title}, layout="landscape").pdf)
    first, last = sheet.find("A long").box, sheet.find("title").box

    assert sheet.outlines[0].size == pytest.approx((63.5, 88.9), abs=0.01)
    assert abs(first.top - last.top) > 3 * abs(first.left - last.left)


WEAPONS = "\n\n".join(
    f"**Gun {number}** Start{number} of its rules. " + "It goes on a while. " * 5 + f"End{number}."
    for number in range(14)
)


@pytest.mark.parametrize("key", Layout)
def test_a_long_text_takes_the_back_before_a_second_card_and_breaks_between_entries(key):
    card = {"title": "Arsenal", "text": WEAPONS} | WITH_ART
    options = {"layout": key, "backs": "long-edge", "assets": ASSETS}
    behind, apart = faces(card, **options), faces(card, overflow="cards", **options)

    assert "Start" in behind[1] and "Start" not in apart[1] and len(behind) < len(apart)
    for pages in (behind, apart):
        started = [re.findall(r"Start(\d+)", page) for page in pages]
        assert started == [re.findall(r"End(\d+)", page) for page in pages]
        assert [int(number) for page in started for number in page] == list(range(14))


def test_a_card_with_a_back_of_its_own_keeps_it():
    pages = faces({"text": WEAPONS, "back": "Omen"}, backs="long-edge")
    assert set(pages[1::2]) == {"Omen"} and "End13" in pages[-2]


def test_what_is_wrong_with_a_layout_is_listed_and_nothing_is_lost():
    own = layout(
        words("{Title}", width=6, height=3),
        words("{Colst}", y=20),
        words("Off", x=60, font="No Such Font"),
        BODY,
    )
    result = printed({"title": "A title far too long", "fields": fields(Cost=3)}, own=own)

    assert warnings(result)[:3] == [
        "Mine: the box “Off” lies outside the card.",
        "Mine: no card has the field Colst.",
        "Mine: the font No Such Font is missing, so another takes its place.",
    ]
    assert "“{Title}” is too small for A title far too long" in warnings(result)[3]
    assert "A title far too long Cost: 3" in pdfs.pages(result.pdf)[0]


@pytest.mark.parametrize(("pixels", "said"), [((300, 420), ["Fog (120 dpi)"]), ((600, 840), [])])
def test_a_picture_under_200_dpi_is_named(pixels, said):
    art = Asset(pictures.png(pixels))
    card = {"title": "Fog", "picture": {"name": "a.png", "asset": art.id}}
    result = printed(card, assets={art.id: art.data}, layout="full-art")
    assert [warning.rpartition(": ")[2] for warning in warnings(result)] == said


@pytest.mark.parametrize("key", [key for key in Layout if key])
def test_a_shipped_layout_has_no_box_outside_and_no_font_missing(key):
    assert not [str(said) for said in layout_problems(shipped(key), ()) if "field" not in str(said)]


@pytest.mark.parametrize("font", ["/etc/passwd", "../fonts/DejaVuSans.ttf", "https://a.example/f"])
def test_a_layouts_font_is_a_name_and_never_a_file(font):
    result = printed({"title": "Fog"}, own=layout(words("{Title} {__class__} {0.real}", font=font)))

    assert f"the font {font} is missing" in " ".join(warnings(result))
    assert pdfs.pages(result.pdf) == ["Fog"]


boxes = st.builds(
    Box,
    shows=st.sampled_from(Shows),
    x=st.integers(-10, 70),
    y=st.integers(-10, 95),
    width=st.integers(1, 80),
    height=st.integers(1, 95),
    text=st.sampled_from(["", "{Title}", "{Text}", "{Cost} {Type}", "{Footer}", "{Nothing}"]),
    size=st.sampled_from([4, 9.5, 40]),
    padding=st.sampled_from([0, 2, 30]),
    in_column=st.booleans(),
    is_round=st.booleans(),
    fits_text=st.booleans(),
    grows=st.booleans(),
    tiles=st.sampled_from(["none", "short"]),
)


@settings(max_examples=30 * DEPTH)
@given(st.lists(boxes, max_size=6), st.sampled_from([1, 60]))
@example([Box(shows=Shows.ICON, x=0, y=-1, width=1, height=1, text="{Footer}")], 1)
def test_no_layout_however_odd_loses_a_word_or_puts_it_off_the_card(front, length):
    text = " ".join(f"w{number}." for number in range(length))
    card = {"title": "t0", "type": "y0", "text": text, "footer": "f0", "fields": fields(Cost="c0")}
    sheets = pdfs.sheets(printed(card | WITH_ART, assets=ASSETS, own=layout(*front)).pdf)
    found = "".join(sheet.text_in(box) for sheet in sheets for box in sheet.outlines)

    wanted = re.findall(r"\b[a-z]\d+\b", json.dumps(card))
    assert not [word for word in wanted if word not in found.replace(" ", "")]


def test_braces_for_which_a_card_has_no_value_stay_as_typed_and_are_listed():
    text = "Name a {type} of beast, { } or \\{Rank}. Pay {Cost}."
    cards = [{"title": "A", "text": text, "fields": [{"value": "Rare"}, *fields(Rank=2)]}]
    result = printed(*cards, {"title": "B", "fields": fields(Cost=1)}, shop=True)

    assert "Name a {type} of beast, { } or {Rank}. Pay {Cost}." in pdfs.pages(result.pdf)[0]
    assert warnings(result)[0].endswith("prints as typed: A {type}, A {Cost}")


@pytest.mark.parametrize("side", ["front", "back"])
def test_the_words_of_a_box_that_is_too_small_go_with_the_text(side):
    small = words(
        "Pay {Cost} gold, or discard two cards and lose your next turn.", height=3, width=20
    )
    own = layout(BODY, small) if side == "front" else layout(BODY, back=(small,))
    front, _ = faces({"fields": fields(Cost=3)}, own=own, backs="long-edge")
    assert "Pay 3 gold, or discard two cards and lose your next turn." in front


@pytest.mark.parametrize("value", ["---", "- 1", "1. x"])
def test_a_value_in_a_box_starts_no_list(value):
    assert faces({"fields": fields(Cost=value)}, own=layout(words("{Cost}"))) == [value]


def test_text_over_part_of_a_picture_a_hidden_picture_and_a_mistyped_field_are_listed():
    art = Box(shows="picture", x=5, y=5, width=50, height=38)
    card = {"title": "Fog", "text": "word " * 60} | WITH_ART
    said = [
        warnings(printed(card, assets=ASSETS, own=own))
        for own in (
            layout(art, BODY),
            layout(art.at(0, 0, 63.5, 88.9), BODY),
            layout(BODY, leaves_out=("Ntoes",)),
        )
    ]

    assert said == [
        ["The text runs into the box “Picture” on Fog."],
        [],
        [
            "Mine: no card has the field Ntoes.",
            "These cards’ layout has no box for their picture: Fog",
        ],
    ]


def test_a_layouts_back_that_gives_way_to_the_cards_own_is_pointed_out():
    card, name = {"title": "Fog", "back": "Omen"}, words("Weather")
    hidden, shown = (
        printed(card, own=layout(BODY, back=back), backs="long-edge", shop=True)
        for back in ((name,), (name, words("{Back}", y=30)))
    )

    assert pdfs.pages(hidden.pdf)[1] == "Omen"
    assert "Mine: its back is not used for Fog" in warnings(hidden)[0]
    assert pdfs.pages(shown.pdf)[1] == "Weather Omen" and not shown.warnings


def test_a_layout_chosen_for_printing_says_when_the_decks_own_prevails():
    run = run_of({"title": "Fog"}, layout="poster")
    assert not print_cards(run).warnings

    run.decks = [run.decks[0].but(layout="ornate")]
    assert "a deck that has its own: Tricks" in warnings(print_cards(run))[0]


def test_a_short_cost_stays_on_one_line_in_its_circle():
    [sheet] = pdfs.sheets(printed({"fields": fields(Cost="2 WW")}, layout="art-and-text").pdf)
    assert sheet.find("2").box.top == pytest.approx(sheet.find("WW").box.top, abs=0.5)


def test_a_poster_shrinks_a_long_text_no_more_than_it_must():
    text = "The tide comes in over the flats, and it takes the road. " * 12 + "End."
    [sheet] = pdfs.sheets(printed({"title": "Tide", "text": text}, layout="poster").pdf)
    assert sheet.find("End.").box.top - sheet.outlines[0].top > 72


def test_full_art_keeps_a_paragraph_on_one_card_and_its_footer_at_mini_size():
    text = "The tide comes in over the flats, and it takes the road. " * 12
    mini = {"layout": "full-art", "width": 41, "height": 63}

    assert len(faces({"title": "Tide", "text": text}, layout="full-art")) == 1
    assert "1/" in faces({"title": "Tide", "text": text}, **mini)[0]


@pytest.mark.parametrize("key", ["ornate", "landscape"])
def test_no_line_is_drawn_under_a_title_that_is_not_there(key):
    def lines(**card):
        fitter = Fitter(Measures(180, 252), lambda name: None, lambda asset: None, key)
        deck = Deck(name="Prompts", cards=[Card(text="Who?", **card)])
        fitter.physical_cards(deck.cards[0], deck, habit_of(deck.cards))
        return [rect for rect in fitter.last_sides[False].rects.values() if rect.height < 2]

    assert lines(title="Ask") and not lines()


def test_a_card_says_that_it_continues_even_in_a_layout_with_no_footer():
    pages = faces({"text": WEAPONS}, own=layout(BODY))
    assert pages[0].endswith(f"1/{len(pages)}") and "End0." in pages[0]
    assert faces({"text": "Fog"}, own=layout(BODY)) == ["Fog"]


def test_the_icon_that_stands_in_for_a_picture_keeps_clear_of_a_panel():
    art = Box(shows="picture", width=63.5, height=88.9, with_icon=True, ink="#000000")
    panel = Box(shows="shape", y=40, width=63.5, height=48.9, fill="#ffffff")
    above = art.at(0, 0, 63.5, 40)
    covered, clear = (
        pdfs.ink(printed({"icon": "fire"}, own=own, shop=True).pdf)
        for own in (layout(art, panel), layout(above))
    )
    assert covered == pytest.approx(clear, rel=0.02) and clear > 0.02
