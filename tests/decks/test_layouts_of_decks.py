import pytest

from gmtool.core.records import Place
from gmtool.decks.decks import Deck
from gmtool.decks.exporting import export_deck
from gmtool.decks.layouts.layouts import CardLayout, layouts_in
from gmtool.workspace.exports.sharing import copy_record
from gmtool.workspace.importing import import_paths

COST = {"shows": "words", "text": "Pay {Cost}"}


@pytest.fixture
def deck(table):
    card = {"title": "Fog", "text": "{cost} gold", "fields": [{"label": "Cost", "value": "3"}]}
    table.create("deck", "D", cards=[card])
    table.do("layout.new", deck="D", name="Mine")
    table.do(
        "layout.edit", deck="D", layout="Mine", values={"front": [COST], "leaves_out": ["Cost"]}
    )
    return table.view.find(Deck, "D")


@pytest.fixture
def other(workspace):
    return workspace.campaigns.create("Masks", "carnevale").id


@pytest.mark.parametrize(
    ("is_shared", "words", "left_out"),
    [(False, "Pay {Price}", ("Price",)), (True, "Pay {Price|Cost}", ("Cost", "Price"))],
)
def test_braces_follow_a_field_that_is_renamed(table, deck, is_shared, words, left_out):
    if is_shared:
        table.create("deck", "E", layout=deck.layout)
    table.do("deck.rename_field", deck="D", label="Cost", new_label="Price")
    layout = table.view.find(CardLayout, "Mine")

    assert table.view.find(Deck, "D").cards[0].text == "{Price} gold"
    assert (layout.front[0].text, layout.leaves_out) == (words, left_out)


def test_each_copy_of_a_deck_brings_the_layout_as_it_then_is(table, workspace, deck, other):
    for text in ("First", "Second", "Second"):
        table.do("layout.edit", deck="D", layout="Mine", values={"front": [COST | {"text": text}]})
        copy_record(workspace, table.view.campaign.id, Place.of(deck), other)
    view = workspace.view(other)

    layouts = [view.get(CardLayout, copy.layout) for copy in view.all(Deck)]
    assert [(layout.name, layout.front[0].text) for layout in layouts] == [
        ("Mine", "First"),
        ("Mine 2", "Second"),
        ("Mine 2", "Second"),
    ]


def test_a_table_names_its_layout_and_does_without_it_elsewhere(
    table, workspace, deck, other, tmp_path
):
    path = tmp_path / "D.csv"
    export_deck(deck, path, table.view.asset, layouts_in(table.view))
    assert f"Mine ({deck.layout})" in path.read_text(encoding="utf-8")

    import_paths(workspace, table.view.campaign.id, [path])
    assert [(same.layout, same.cards) for same in table.view.all(Deck)] == [
        (deck.layout, deck.cards)
    ]

    report = import_paths(workspace, other, [path])
    assert not workspace.view(other).find(Deck, "D").references()
    assert "not in this campaign" in str(report.warnings[0].text)
