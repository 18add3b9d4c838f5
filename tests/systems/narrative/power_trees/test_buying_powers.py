"""Buying and refunding the boxes of Force powers and signature abilities."""

import pytest

from gmtool.core.translation import set_language
from gmtool.printing.paper import Paper
from gmtool.printing.sheet_styles import SheetOptions
from gmtool.printing.sheets import print_sheets
from gmtool.systems.narrative.as_json import describe
from gmtool.systems.narrative.rules.advancement.power_purchases import boxes_bought
from gmtool.systems.narrative.rules.characters.powers.bought_powers import bought_powers
from gmtool.systems.narrative.rules.library.entries import PowerEntry
from gmtool.systems.narrative.rules.library.powers import powers_on_offer, trees_of
from tests.support import pdfs
from tests.support.builds import trooper
from tests.support.files import power_files


def buy(table, *names, power="Move", **args):
    return [table.buy("Ada", "upgrade", name, power=power, **args).result["cost"] for name in names]


def no(table, name, power="Move", **args):
    return table.refused("xp.buy", character="Ada", kind="upgrade", name=name, power=power, **args)


def no_refund(table, line):
    return table.refused("xp.refund", character="Ada", line=line)


def held(table):
    sheet = table.sheet("Ada")
    return {power.name: boxes_bought(sheet, power) for power in trees_of(table.view, sheet)}


def talents(table, *spots, tree=0):
    tree = table.sheet("Ada").specializations[tree]
    args = {"specialization": tree.name, "characteristic": "brawn", "force": True}
    bought = (table.buy("Ada", "talent", tree.cell(spot).key, spot=spot, **args) for spot in spots)
    return [done.result["line"] for done in bought]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_box_that_ships_has_words_and_can_be_bought_along_its_links(table, language):
    set_language(language)
    table.create("character", "Ada", force_rating=3, xp={"earned": 9000})
    powers = powers_on_offer(table.view)
    assert len(powers) == 10

    for power in powers:
        assert power.tree.links and all(box.text for box in power.upgrades)
        assert tuple(power.tree.boxes.values()) == power.upgrades
        assert not power.tree.unreachable()

    move = next(power for power in powers if power.key == "MOVE")
    while free := move.tree.next_to(owned := held(table).get(move.name, {})) - owned.keys():
        buy(table, move.tree.boxes[max(free)].name, spot=max(free))
    assert table.sheet("Ada").xp.spent == sum(box.cost for box in move.upgrades)


def test_genesys_comes_with_no_powers(genesys):
    assert powers_on_offer(genesys.view) == []


def test_an_upgrade_without_its_link_says_why_and_can_be_overruled(adept):
    assert "basic power first" in no(adept, "Range")
    buy(adept, "Basic power")

    assert no(adept, "Hurl") == (
        "Move: Control: Hurl is not linked to an upgrade that is owned. "
        "Its links lead to: Control: Pull, Strength."
    )
    assert buy(adept, "Hurl", force=True) == [15]
    assert buy(adept, "Pull") == [5]


def test_a_wide_box_is_reached_only_through_a_column_that_has_a_link(adept):
    buy(adept, "Basic power", "Strength")

    assert "not linked" in no(adept, "Hurl")
    assert buy(adept, "Strength", "Hurl") == [10, 15]


def test_a_name_buys_the_cheapest_box_within_reach(adept):
    boxes = [
        {"name": "Basic", "spot": [0, 0], "span": 4, "down": [0, 2]},
        {"name": "Range", "cost": 20, "spot": [1, 0], "down": [0]},
        {"name": "Range", "cost": 15, "spot": [1, 2]},
        {"name": "Range", "cost": 1, "spot": [2, 0]},
    ]
    adept.create("power", "Hum", upgrades=boxes)

    assert buy(adept, "Basic", "Range", "Range", "Range", power="Hum") == [5, 15, 20, 1]
    assert "already has" in no(adept, "Range", "Hum")


def test_a_name_that_is_unknown_or_fits_several_upgrades_is_refused(adept):
    assert "Control: Pull, Control: Hurl, Control: Fine work" in no(adept, "Control")
    assert "Strength" in no(adept, "Strenth")
    assert "no box of Range at that spot" in no(adept, "Range", spot=[9, 9])


def test_shipped_powers_answer_to_their_english_names_in_spanish(adept):
    buy(adept, "Basic power", "Range", power="Sense")
    set_language("es")
    buy(adept, "Magnitude", "Pensamientos", "Range", power="Sense")

    [sense] = describe(adept.view, [adept.character("Ada")])[0]["powers"]
    assert [(box["name"], box["count"]) for box in sense["upgrades"]][1] == ("Alcance", 2)
    assert len(list(bought_powers(adept.sheet("Ada").lines, 1))) == 1


def test_a_refund_that_would_cut_others_off_says_which_and_can_be_overruled(adept):
    buy(adept, "Basic power", "Range", "Pull", "Hurl")

    assert no_refund(adept, "Range").endswith("Move: Control: Pull, Move: Control: Hurl.")
    adept.do("xp.refund", character="Ada", line="Range", force=True)
    assert sorted(held(adept)["Move"]) == [(0, 0), (2, 0), (2, 1)]


def test_a_box_can_be_refunded_once_another_way_leads_round_it(adept):
    buy(adept, "Basic power", "Range", "Pull", "Hurl", "Strength", "Strength")
    adept.do("xp.refund", character="Ada", line="Range")

    assert (1, 0) not in held(adept)["Move"]


def test_a_power_needs_its_force_rating_and_keeps_what_gave_it(table):
    trooper(table, xp=900)
    assert "Force rating of 1" in no(table, "Basic power")
    table.buy("Ada", "specialization", "Listener")
    assert "Force rating of 2" in no(table, "Basic power", "Bind")

    table.buy("Ada", "talent", "Force Rating", force=True)
    buy(table, "Basic power", power="Bind")
    assert no_refund(table, "Force Rating") == (
        "Bind needs a Force rating of 2, and this refund would leave 1."
    )

    buy(table, "Basic power")
    for line in ("Bind", "Force Rating"):
        table.do("xp.refund", character="Ada", line=line)
    assert "Move needs a Force rating of 1" in no_refund(table, "Listener")


def test_a_signature_ability_needs_the_talents_over_its_nodes_and_keeps_them(last_stand):
    table = last_stand
    assert "from the bottom row of Breacher" in no(table, "Base ability", "Last Stand")
    corner, node, _ = talents(table, (4, 0), (4, 1), (4, 2))

    assert buy(table, "Base ability", "Duration", power="Last Stand") == [30, 10]
    assert "Last Stand: Base ability" in no_refund(table, node)
    table.do("xp.refund", character="Ada", line=corner)
    assert (
        describe(table.view, [table.character("Ada")])[0]["powers"][0]["hangs_from"] == "Breacher"
    )


def test_a_specialization_holds_one_signature_ability_of_its_own_career(last_stand):
    table, boxes = last_stand, [{"name": "Base ability"}]
    table.create("power", "Rally", upgrades=boxes, nodes=[1], careers=["trooper"])
    table.create("power", "Parley", upgrades=boxes, nodes=[1], careers=["envoy"])
    talents(table, (4, 1), (4, 2))
    buy(table, "Base ability", power="Last Stand")
    table.buy("Ada", "specialization", "Listener")

    assert "another career" in no(table, "Base ability", "Parley")
    assert no(table, "Base ability", "Rally") == "Last Stand already hangs from Breacher."
    assert "of the career of Ada" in no(table, "Base ability", "Rally", specialization="Listener")


@pytest.mark.parametrize("language", ["en", "es"])
def test_an_imported_power_takes_the_place_of_ours_and_keeps_what_was_bought(adept, language):
    set_language(language)
    buy(adept, "Basic power", "Strength", "Range", "Magnitude")
    adept.import_text(power_files.move(), "Move.xml")

    assert [power.name for power in powers_on_offer(adept.view) if power.key == "MOVE"] == ["Move"]
    assert {spot: line.key for spot, line in held(adept)["Move"].items()} == {
        (0, 0): "MOVEBASIC",
        (1, 0): "MOVESTRENGTH",
        (1, 3): "MOVERANGE",
    }
    assert buy(adept, "Strength") == [5]
    assert adept.sheet("Ada").xp.spent == 35


def test_a_power_with_no_links_asks_only_for_its_first_upgrade(adept):
    adept.create("power", "Hum", upgrades=[{"name": name} for name in ("First", "Second", "Third")])

    assert "basic power first" in no(adept, "Third", "Hum")
    buy(adept, "First", "Third", power="Hum")
    assert sorted(held(adept)["Hum"]) == [(0, 0), (2, 0)]
    assert "Hum: Third" in no_refund(adept, "First")


def test_a_free_form_purchase_fills_the_box_of_its_name(adept):
    for name in ("Basic power", "Strength", "A trick of her own"):
        adept.buy("Ada", "other", name, power="move", cost=1)

    assert sorted(held(adept)["Move"]) == [(0, 0), (1, 1)]
    assert buy(adept, "Strength", "Hurl") == [10, 15]


@pytest.mark.parametrize("spot", [[0, 1], [-1, 0], [1, 3], [10**9, 0]])
def test_a_box_over_another_or_outside_the_tree_is_refused(table, spot):
    boxes = [{"name": "Top", "spot": [0, 0], "span": 4}, {"name": "Odd", "spot": spot, "span": 2}]

    refusal = table.refused("record.create", kind="power", name="Hum", values={"upgrades": boxes})
    assert "Odd lies over another box" in refusal
    assert table.view.all(PowerEntry) == []


def test_the_sheet_gathers_upgrades_and_the_trees_are_printed(last_stand):
    table = last_stand
    buy(table, "Basic power", "Strength", "Range", "Strength")
    buy(table, "Base ability", power="Last Stand", force=True)
    ada = table.character("Ada")

    move = describe(table.view, [ada])[0]["powers"][1]
    assert (move["name"], move["key"], move["xp"]) == ("Move", "MOVE", 35)
    assert [(box["key"], box["count"]) for box in move["upgrades"]] == [
        ("MOVEBASIC", 1),
        ("MOVERANGE", 1),
        ("MOVESTRENGTH", 2),
    ]

    options = SheetOptions("sheet", extras=frozenset({"trees"}))
    pages = " ".join(pdfs.pages(print_sheets(table.view, [ada], Paper.A4, options).pdf))
    for words in ("Strength ×2. Spend", "Ada · Move", "Fine work", "Hangs from Breacher"):
        assert words in pages
