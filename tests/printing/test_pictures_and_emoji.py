import gc
import subprocess
import sys
import tracemalloc
from contextlib import closing

import pypdfium2
import pytest
from PIL import Image

from gmtool.core.refusals import Refused
from gmtool.printing import fonts, installed_fonts
from gmtool.printing.document import Document
from tests.support import pdfs
from tests.support.decks import printed, reading
from tests.support.pictures import cut_short, halves, saved

RED, BLUE = (255, 0, 0), (0, 0, 255)


def drawn(*drawings, **options):
    """A PDF with a page of one inch square for each drawing."""
    document = Document("Art", lambda name: None, **options)
    for draw in drawings:
        with document.page(72, 72) as pen:
            draw(pen)
    return document.finish().pdf


def filling(data, side=72, **options):
    return lambda pen: pen.picture(0, 0, data, side, side, cover=True, **options)


def pixels_embedded(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        images = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        return next(images).get_px_size()


@pytest.mark.parametrize("for_screen", [False, True])
@pytest.mark.parametrize(
    ("focus", "left", "right"), [(0, RED, RED), (0.5, RED, BLUE), (0.8, BLUE, BLUE)]
)
def test_a_filled_box_shows_the_point_of_focus(focus, left, right, for_screen):
    data = saved(halves((3000, 1000)), "JPEG")
    page = pdfs.picture(drawn(filling(data, focus=(focus, 0.5)), for_screen=for_screen))

    assert page.getpixel((0, 0)) == pytest.approx(left, abs=9)
    assert page.getpixel((71, 71)) == pytest.approx(right, abs=9)


def test_only_the_part_that_prints_is_embedded_at_300_dpi():
    pdf = drawn(filling(saved(halves((3000, 1500)), "JPEG")))
    assert pixels_embedded(pdf) == pytest.approx((300, 300), abs=2)


def test_a_picture_drawn_in_several_ways_is_embedded_once_for_them_all():
    data = saved(halves((3000, 1500)), "JPEG")
    pdf = drawn(filling(data, 36, focus=(0, 0)), filling(data, focus=(1, 0)))

    assert pdf.count(b"/Subtype /Image") == 1 and pixels_embedded(pdf) == (600, 300)
    assert pdfs.picture(pdf, 1).getpixel((9, 9)) == pytest.approx(BLUE, abs=9)


def test_a_jpeg_of_the_right_size_is_not_encoded_again():
    data = saved(halves((330, 310)), "JPEG")
    assert data in drawn(filling(data))


@pytest.mark.parametrize("for_screen", [False, True])
def test_a_colour_shows_through_a_clear_picture(for_screen):
    picture = Image.new("RGBA", (900, 900))
    picture.paste((*RED, 255), (0, 0, 450, 900))

    def draw(pen):
        pen.box(0, 0, 72, 72, fill="#0000ff")
        filling(saved(picture))(pen)

    page = pdfs.picture(drawn(draw, for_screen=for_screen))
    assert (page.getpixel((9, 9)), page.getpixel((60, 9))) == (RED, BLUE)


@pytest.mark.parametrize(("kind", "side"), [("JPEG", 300), ("JPEG", 900), ("PNG", 300)])
def test_a_stored_picture_that_is_cut_short_is_refused_in_words(kind, side):
    with pytest.raises(Refused, match="picture is damaged"):
        drawn(filling(cut_short(kind, side)))


def test_no_pixels_pile_up_while_garbage_collection_is_paused():
    photos = [saved(Image.new("RGB", (300, 300), (9 * n, 0, 0)), "JPEG") for n in range(20)]
    drawn(filling(photos[0]))
    gc.disable()
    tracemalloc.start()
    try:
        drawn(*map(filling, photos))
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < 5 * 300 * 300 * 3


@pytest.fixture
def no_own_fonts(monkeypatch):
    monkeypatch.setattr(installed_fonts, "font_folders", list)


WHOLE = ["🔥", "⏳", "❤️", "👍🏽", "👨‍👩‍👧", "🧙🏿‍♀️", "🇪🇸", "1️⃣", "🏴‍☠️"]


@pytest.mark.parametrize("emoji", WHOLE)
def test_an_emoji_prints_as_one_sign_and_reads_back(no_own_fonts, emoji):
    result = printed({"text": f"Take {emoji}here"})
    sheet = pdfs.sheets(result.pdf)[0]

    assert not result.warnings and f"Take {emoji}here" in pdfs.pages(result.pdf)[0]
    start = sheet.find("Take")
    width = (sheet.find("here").box.left - start.box.left) * pdfs.MM / start.size
    assert 3.2 < width < 3.8


def test_a_sequence_that_the_font_lacks_prints_as_its_parts(no_own_fonts):
    result = printed({"text": "🔥‍🐈🏽"})
    assert not result.warnings and "🔥🐈" in pdfs.pages(result.pdf)[0]


def test_emoji_serve_as_labels_and_icons(no_own_fonts):
    cards = reading("Title,Icon,💰,🔥\nMill,👨‍👩‍👧,2,1\n").cards
    text = pdfs.pages(printed(*(card.model_dump() for card in cards)).pdf)[0]
    assert cards[0].icon == "👨‍👩‍👧" and all(emoji in text for emoji in ("💰", "🔥", "👨‍👩‍👧"))


def test_the_emoji_font_is_loaded_only_for_emoji():
    code = (
        "from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames as names;"
        "from tests.support.decks import printed;"
        "printed({'text': 'Año ♥ ♠ 火'}); print(names()); printed({'text': '🔥'}); print(names())"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ["Emoji" in line for line in ran.stdout.splitlines()] == [False, True]


def test_setting_text_leaves_nothing_for_the_collector():
    """What a long job leaves would be collected at its end, while the window waits."""
    fonts.with_emoji_joined("Plain 👩‍🚀")
    gc.collect()
    gc.disable()
    try:
        fonts.with_emoji_joined("Plain 👩‍🚀")
        assert gc.collect() == 0
    finally:
        gc.enable()
