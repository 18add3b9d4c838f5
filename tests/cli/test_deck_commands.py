import subprocess
import sys

import pytest
from PIL import Image

from tests.support import pdfs


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "sky.csv").write_text("Name;Qty;Numero\nFog;10;2\nRain;1;3\n")
    return tmp_path / "sky.csv"


def test_a_deck_file_prints_without_a_campaign_qt_or_the_database(deck, tmp_path):
    heavy = {"PySide6", "sqlmodel", "gmtool.systems.narrative", "PIL._imaging"}
    script = (
        "import sys; from gmtool.__main__ import main; code = main(sys.argv[1:]);"
        f"print(code, [*{heavy} & set(sys.modules)])"
    )
    command = [sys.executable, "-c", script, "print", "cards", deck, "-o", tmp_path / "a.pdf"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)

    assert result.stdout.splitlines()[-1] == "0 []"
    assert "Title: Name · Copies: Qty · Labelled field: Numero" in result.stderr
    assert len(pdfs.pages(tmp_path / "a.pdf")) == 2 and not (tmp_path / "default.db").exists()


def test_a_new_process_loads_pillow_for_a_deck_with_a_picture(tmp_path):
    Image.new("RGB", (40, 30), "teal").save(tmp_path / "fog.png")
    (tmp_path / "sky.csv").write_text("Title,Picture\nFog,fog.png\n")
    command = [sys.executable, "-m", "gmtool", "print", "cards", tmp_path / "sky.csv"]

    subprocess.run([*command, "-o", tmp_path / "a.pdf"], capture_output=True, check=True)

    assert b"/Subtype /Image" in (tmp_path / "a.pdf").read_bytes()


def test_flags_reach_the_reading_and_the_printing(gmtool, deck, tmp_path):
    flags = "--column numero=count --size tarot --paper letter --backs short-edge --gap 2 --low-ink"
    report = gmtool.json(f"print cards {flags} -o", tmp_path / "a.pdf", deck)
    first = pdfs.sheets(tmp_path / "a.pdf")[0]

    assert (report["cards"], report["pages"]) == (5, 4)
    assert first.size == pytest.approx((215.9, 279.4)) and first.outlines[0].size == pytest.approx(
        (70, 120), abs=0.01
    )
    assert len(gmtool.json("print cards --format png -o", tmp_path / "out", deck)["files"]) == 2


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("Name,Qty\nFog,99999999\n", "", "sky.csv, row 2: “99999999” is not a number of copies"),
        ("Name\nFog\n", "--size 300x400", "larger than the paper"),
        ("Name\nFog\n", "--bleed -1", "“bleed” must be 0"),
        ("Name\nFog\n", "--gap nan", "“gap”"),
        ("Name\nFog\n", "--encoding klingon", "no encoding “klingon”"),
        ("Name\nFog\n", "--column Nome=text", "Did you mean Name"),
        ("", "", "empty"),
        ('{"a": 1}', "", "not a deck"),
    ],
)
def test_bad_input_is_named_and_never_damages_an_existing_pdf(
    gmtool, deck, tmp_path, text, flags, cause
):
    deck.write_text(text)
    (tmp_path / "a.pdf").write_bytes(b"earlier")

    assert cause in gmtool.refused(f"print cards {flags} -o", tmp_path / "a.pdf", deck)
    assert (tmp_path / "a.pdf").read_bytes() == b"earlier"


def test_a_bad_path_is_named(gmtool, deck, tmp_path):
    assert "is a file, not a folder" in gmtool.refused("print cards -o", deck / "a.pdf", deck)
    assert "will not be overwritten" in gmtool.refused("print cards -o", deck, deck)
    assert "no file or folder" in gmtool.refused("print cards gone.csv -o", tmp_path / "a.pdf")


@pytest.mark.parametrize("system", ["star-wars", "carnevale", "dungeon"])
def test_any_game_imports_shows_plays_and_prints_a_deck(gmtool, deck, tmp_path, system):
    gmtool("campaign new A --system", system)
    assert gmtool.json("import", deck)["added"] == 1

    [shown] = gmtool.json("list decks")
    assert [(card["title"], card["count"]) for card in shown["cards"]] == [("Fog", 10), ("Rain", 1)]
    gmtool("deck shuffle sky --seed 1")
    assert gmtool.json("deck deal sky 2 --hand Ann --hand Bo")["piles"]["draw"] == 7
    assert "Draw pile: 7" in gmtool("show mazo sky")
    assert gmtool.json("print cards sky -o", tmp_path / "a.pdf")["cards"] == 11
    assert gmtool.json("deck export sky -o", tmp_path / "b.xlsx")["rows"] == 2


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("'Toll at Gull Bridge'", "Tollmen"),
        ("Maren", "Flare pistol"),
        ("'Hull Crabs'", "Shears"),
        ("--from injuries", "Minor Nick"),
    ],
)
def test_records_print_as_cards(gmtool, tmp_path, source, word):
    gmtool("demo")
    gmtool(f"print cards {source} -o", tmp_path / "a.pdf")

    assert word in pdfs.pages(tmp_path / "a.pdf")[0]


@pytest.mark.parametrize(
    ("line", "pages", "word"),
    [
        ("Maren --no-reminder", 1, "Flare pistol"),
        ("Maren --ledger --trees --low-ink", 2, "XP ledger"),
        ("--style summary", 1, "Ysolde Quill"),
        ("--style blank", 1, "On your turn"),
        ("Tollmen 'Hull Crabs' 'Lantern Eel'", 1, "Lantern Eel"),
        ("Tollmen 'Hull Crabs' --style sheet", 2, "In a group"),
    ],
)
def test_each_style_of_sheet_has_a_flag(gmtool, tmp_path, line, pages, word):
    gmtool("demo")

    assert gmtool.json(f"print sheet {line} -o", tmp_path / "a.pdf")["pages"] == pages
    text = " ".join(pdfs.pages(tmp_path / "a.pdf"))
    assert word in text and ("--no-reminder" not in line or "On your turn" not in text)


def test_a_doubtful_reading_is_told_with_the_flag_that_overrules_it(gmtool, tmp_path):
    (tmp_path / "a.csv").write_text("Count,Name\n,Fog\n2,Rain \\qhard\\q\n")
    (tmp_path / "log.csv").write_text("Date,Players,Winner\n1 May,3,Ann\n8 May,4,Bo\n")

    def printed(name, flags=""):
        return gmtool.json(f"print cards {flags} -o", tmp_path / "a.pdf", tmp_path / name)

    assert printed("a.csv")["cards"] == 3
    assert "--no-cardmaker" in printed("a.csv")["warnings"][0]
    assert printed("a.csv", "--no-cardmaker")["cards"] == 2
    assert printed("a.csv", "--plain")["cards"] == 2
    assert printed("log.csv", "--deck")["cards"] == 2
