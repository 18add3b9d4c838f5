import math
from contextlib import closing
from itertools import product

import pypdfium2
import pytest
from PIL import Image

from gmtool.core.refusals import Refused
from gmtool.printing.cards.calibration import print_calibration
from gmtool.printing.cards.images import write_pngs, write_tabletop_sheets
from gmtool.printing.cards.options import CardOptions, read_size
from tests.support import pdfs
from tests.support.decks import printed, run_of

TRUE_SIZES = {
    "poker": (63.5, 88.9),
    "poker-metric": (63, 88),
    "bridge": (57.15, 88.9),
    "tarot": (70, 120),
    "mini-us": (41, 63),
    "mini-euro": (44, 68),
    "square": (63.5, 63.5),
    "index": (76.2, 127),
    "50x80": (50, 80),
    "5,5 × 8 cm": (55, 80),
    "2x3in": (50.8, 76.2),
}
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
PAIRS = [{"title": f"F{number:02}", "text": "x", "back": f"B{number:02}"} for number in range(11)]


def on_paper(point, page, *, is_back=False, edge="long-edge"):
    """Where a point of a page lands on an upright sheet, as seen from its front."""
    (x, y), (width, height) = point, sorted(page)
    if page[0] > page[1]:
        x, y = y, height - x
    if not is_back:
        return x, y
    return (x, height - y) if edge == "short-edge" else (width - x, y)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", TRUE_SIZES)
def test_sizes_are_true(name, paper):
    width, height = read_size(name)
    [sheet] = pdfs.sheets(printed({"count": 2}, width=width, height=height, paper=paper).pdf)

    assert sorted(sheet.size) == pytest.approx(PAPERS[paper], abs=0.01)
    assert [box.size for box in sheet.outlines] == [pytest.approx(TRUE_SIZES[name], abs=0.01)] * 2


@pytest.mark.parametrize(
    ("options", "count", "is_turned"),
    [
        ({}, 9, False),
        ({"paper": "letter"}, 9, False),
        ({"bleed": 3.175}, 8, True),
        ({"width": 57.15}, 10, True),
    ],
)
def test_the_page_is_turned_only_if_it_then_holds_more(options, count, is_turned):
    first = pdfs.sheets(printed({"title": "Q", "count": 12}, **options).pdf)[0]

    assert sum(letter.text == "Q" for letter in first.letters) == count
    assert (first.size[0] > first.size[1]) == is_turned


@pytest.mark.parametrize(
    ("paper", "orientation", "edge", "offset"),
    list(
        product(PAPERS, ("portrait", "landscape"), ("long-edge", "short-edge"), ((0, 0), (3, -1.5)))
    ),
)
def test_each_back_lies_behind_its_front_and_the_right_way_up(paper, orientation, edge, offset):
    options = {"paper": paper, "orientation": orientation, "backs": edge, "gap": 1}
    sheets = pdfs.sheets(printed(*PAIRS, **options, offset_x=offset[0], offset_y=offset[1]).pdf)
    plain = pdfs.sheets(printed(*PAIRS, **options).pdf)

    checked = 0
    for front, back, unmoved in zip(sheets[::2], sheets[1::2], plain[1::2], strict=True):
        for box in front.outlines:
            word = "B" + front.text_in(box)[1:3]
            behind, moved = (
                on_paper(page.find(word).box.centre, back.size, is_back=True, edge=edge)
                for page in (unmoved, back)
            )
            assert math.dist(behind, on_paper(box.centre, front.size)) < 8
            # Seen from the front, the right of the back is the left.
            assert (behind[0] - moved[0], moved[1] - behind[1]) == pytest.approx(offset, abs=0.01)

            down = -1 if back.find(word).is_upside_down else 1
            back_foot = on_paper((0, down), back.size, is_back=True, edge=edge)
            back_top = on_paper((0, 0), back.size, is_back=True, edge=edge)
            front_foot, front_top = on_paper((0, 1), front.size), on_paper((0, 0), front.size)
            assert [a - b for a, b in zip(back_foot, back_top, strict=True)] == pytest.approx(
                [a - b for a, b in zip(front_foot, front_top, strict=True)]
            )
            checked += 1
    assert checked == len(PAIRS)


@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
def test_a_backs_colour_covers_exactly_its_front(edge):
    pdf = printed({"title": "A"}, backs=edge).pdf
    [box] = pdfs.sheets(pdf)[0].outlines
    left, top, right, bottom = (
        side / 4 / pdfs.MM for side in pdfs.picture(pdf, 1, 4).point(lambda n: n < 200).getbbox()
    )

    corners = sorted(
        on_paper(corner, (210, 297), is_back=True, edge=edge)
        for corner in product((left, right), (top, bottom))
    )
    assert (*corners[0], *corners[-1]) == pytest.approx(tuple(box), abs=0.15)


def test_all_fronts_can_come_before_all_backs():
    pages = pdfs.pages(printed(*PAIRS, backs="separate").pdf)

    assert [min(page.split()) for page in pages] == ["F00", "F09", "B00", "B09"]


def test_to_fold_over_each_back_stands_beside_its_front():
    sheets = pdfs.sheets(printed(*PAIRS, backs="fold").pdf)

    for sheet, box in [(page, box) for page in sheets for box in page.outlines]:
        front, back = box._replace(right=box.centre[0]), box._replace(left=box.centre[0])
        assert box.size == pytest.approx((127, 88.9), abs=0.01)
        assert sheet.text_in(back) == "B" + sheet.text_in(front)[1:3]
    assert sum(len(sheet.outlines) for sheet in sheets) == len(PAIRS)


@pytest.mark.parametrize("gap", [0, 1, 5])
def test_crop_marks_follow_the_trim_and_never_cross_a_face(gap):
    [sheet] = pdfs.sheets(printed({"count": 4}, width=90, height=130, gap=gap).pdf)
    upright = {round(line.left, 2) for line in sheet.lines if line.left == line.right}
    level = {round(line.top, 2) for line in sheet.lines if line.top == line.bottom}

    assert upright == {round(x, 2) for box in sheet.outlines for x in (box.left, box.right)}
    assert level == {round(y, 2) for box in sheet.outlines for y in (box.top, box.bottom)}
    for mark, box in product(sheet.lines, sheet.outlines):
        assert (
            mark.right < box.left
            or mark.left > box.right
            or mark.bottom < box.top
            or mark.top > box.bottom
        )
    assert pdfs.sheets(printed({}, marks=False).pdf)[0].lines == []


def test_a_shop_gets_one_card_a_page_with_bleed_and_a_trim_box():
    pdf = printed({"title": "A", "count": 2, "colour": "#ff0000"}, shop=True, backs="long-edge").pdf

    with closing(pypdfium2.PdfDocument(pdf)) as document:
        assert [page.get_size() for page in document] == [pytest.approx((198, 270))] * 4
        assert document[0].get_trimbox() == pytest.approx((9, 9, 189, 261))
    assert pdfs.picture(pdf).getpixel((0, 0)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: printed({}, width=210, height=297), "210 × 297 mm. That is larger than the paper"),
        (lambda: printed({}, width=150, height=210, backs="fold"), "With its back beside it"),
        (lambda: read_size("10x10"), "too small"),
        (lambda: read_size("900x900"), "larger than any paper"),
        (lambda: read_size("pokr"), "Did you mean poker"),
        (lambda: printed({"count": 0}), "no card to print"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(Refused, match=cause):
        attempt()


def test_the_calibration_page_has_a_true_ruler_and_its_cross_behind_the_grids_zero():
    front, back = pdfs.sheets(print_calibration(CardOptions(paper="a4", offset_x=2)).pdf)

    assert any(line.size == pytest.approx((100, 0), abs=0.01) for line in front.lines)
    for sheet in (front, back):
        assert any(
            line.left == line.right == pytest.approx(105, abs=0.01) and line.size[1] > 20
            for line in sheet.lines
        )
    assert "2 mm to the right" in back.text_in(pdfs.Box(0, 0, 210, 297))


def test_each_png_has_a_safe_name_of_its_own_and_a_shops_size(tmp_path):
    run = run_of({"title": "../Fog?"}, {"title": "../Fog?", "count": 3}, {}, backs="long-edge")
    paths = write_pngs(run, tmp_path / "out", lambda done, total: None).paths

    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        *("001-fog-back.png", "001-fog.png", "002-fog-x3-back.png", "002-fog-x3.png"),
        *("003-card-back.png", "003-card.png"),
    ]
    with Image.open(paths[0]) as image:
        assert (image.size, image.mode, round(image.info["dpi"][0])) == ((825, 1125), "RGB", 300)


def test_a_cancelled_export_leaves_no_files(tmp_path):
    def cancel(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_pngs(run_of({}, {}), tmp_path, cancel)
    assert list(tmp_path.iterdir()) == []


def test_a_tabletop_sheet_holds_69_cards_and_the_hidden_face(tmp_path):
    run = run_of({"title": "A", "count": 70, "colour": "#ff0000"}, {"back": "Own"})
    paths = write_tabletop_sheets(run, tmp_path, lambda done, total: None).paths

    assert [path.name for path in paths] == [
        *("01-tricks-10x7-69.png", "01-tricks-10x7-69-back.png"),
        *("02-tricks-3x2-2.png", "02-tricks-3x2-2-unique-backs.png"),
    ]
    with Image.open(paths[0]) as image:
        assert image.mode == "RGB" and 4080 < image.width <= 4096
        corners = [
            image.getpixel((image.width * n // 10 + 4, image.height * 6 // 7 + 4)) for n in (8, 9)
        ]
    assert corners == [(255, 0, 0), (0x1F, 0x45, 0x6B)]
