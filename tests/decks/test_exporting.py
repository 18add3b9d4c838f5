import base64
import csv

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtool.core.translation import set_language
from gmtool.decks.cards import Card
from gmtool.decks.decks import Deck
from gmtool.decks.exporting import export_deck
from tests.support import pictures
from tests.support.decks import cards_in, told
from tests.support.depth import DEPTH

ENDINGS = pytest.mark.parametrize("ending", ["csv", "xlsx"])
AWKWARD = [
    *(
        "a",
        "Ñ",
        " ",
        "\n",
        '"',
        ",",
        ";",
        "|",
        "\t",
        "'",
        "=1+1",
        "-2",
        "@x",
        "**b**",
        "<b>",
        "</b>",
    ),
    *(
        "<br>",
        "&amp;",
        "\\n",
        "\u00a0x",
        "007",
        "Title",
        "Count",
        "x.png",
        "_x000D_",
        "Total",
        "a\x0bb",
    ),
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=4).map("".join)
fields = st.lists(
    st.fixed_dictionaries({"label": texts, "value": texts.filter(str.strip)}), max_size=3
)


@ENDINGS
@settings(max_examples=50 * DEPTH, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.builds(
            Card,
            title=texts,
            type=texts,
            text=texts,
            back=texts,
            fields=fields,
            count=st.integers(0, 3),
        ),
        min_size=1,
        max_size=4,
    )
)
def test_any_cards_come_back_unchanged(tmp_path, ending, cards):
    path = tmp_path / f"d.{ending}"
    export_deck(Deck(name="d", cards=cards), path, {}.get)

    assert cards_in(path.read_bytes(), path.name) == list(map(told, cards))


@ENDINGS
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_whole_deck_comes_back_with_its_pictures(sample, table, tmp_path, ending, language):
    set_language(language)
    for title, back in (("Sirens", False), ("Sealed crate", True)):
        art = base64.b64encode(pictures.png(colour=(back * 200, 0, 0))).decode()
        sample.do(
            "deck.set_picture", deck="Twists", cards=[title], name="a.png", base64=art, back=back
        )
    values = {"layout": "stats", "footer": "p. 1", "icon": "custom-gull", "back": ":fire:"}
    sample.do("deck.edit_cards", deck="Twists", cards=["Sirens"], values=values)
    deck, path = sample.view.find(Deck, "Twists"), tmp_path / f"Twists.{ending}"
    export_deck(deck, path, sample.view.asset)

    assert not table.import_files(path).warnings
    assert list(map(told, table.view.find(Deck, "Twists").cards)) == list(map(told, deck.cards))
    assert sample.import_files(path).unchanged == [deck]


@ENDINGS
def test_every_real_deck_comes_back_unchanged(table, samples, tmp_path, ending):
    table.import_files(samples / "decks")

    for deck in table.view.all(Deck):
        export_deck(deck, tmp_path / f"d.{ending}", table.view.asset)
        assert cards_in((tmp_path / f"d.{ending}").read_bytes()) == list(map(told, deck.cards))
    assert len(table.view.all(Deck)) == 8


def test_an_exported_cell_never_becomes_a_formula(tmp_path):
    card = Card(title="=1+1", text="@SUM(A1)", fields=[{"label": "+x", "value": "-2+3"}])
    for name in ("d.csv", "d.xlsx"):
        export_deck(Deck(name="d", cards=[card]), tmp_path / name, {}.get)

    rows = csv.reader((tmp_path / "d.csv").read_text(encoding="utf-8-sig").splitlines())
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    sheet = openpyxl.load_workbook(tmp_path / "d.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
