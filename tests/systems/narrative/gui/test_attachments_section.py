"""Attachments in the window: buying one, attempting its mods, and writing one's own."""

import pytest

from gmtool.core.dice import percent
from gmtool.core.records import Place
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.gui.party.equipment import EquipmentSection
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.notation import read_pool
from tests.support.files.attachment_files import outfit


@pytest.fixture
def bench(gm, table, tmp_path):
    outfit(table, tmp_path / "Data")
    return opened(gm)


def opened(gm):
    gm.launch().press("Ctrl+1")
    gm.click("Equipment")
    gm.press("Alt+A")
    return gm.page.detail.section


def buy(gm, bench, name):
    gm.fill(bench.picker.finder.search, name)
    gm.click(bench.picker.pay_button)


def real_dice(gm, symbols):
    gm.press("T")
    gm.type(symbols)
    gm.press("Enter")


def rifle(table):
    return table.sheet("Ada").weapons[0]


def test_only_what_fits_is_listed_unless_asked(gm, bench):
    def listed():
        return {entry.name for entry in bench.picker.finder.list.entries}

    assert "Coil Barrel" in listed() and not listed() & {"Amber Crystal", "Lacquer", "Deep Keel"}
    gm.choose(bench.item, "Short Hilt")
    assert "Amber Crystal" in listed() and "Coil Barrel" not in listed()

    gm.click(bench.picker.only_fitting)
    gm.fill(bench.picker.finder.search, "coil")
    gm.press("Enter")
    assert "does not fit" in gm.page.detail.notice.text()
    gm.press("Ctrl+Return")
    assert [held.key for held in bench.piece.bare.attachments] == ["COIL"]


def test_what_the_item_has_no_room_for_does_not_fit(gm, bench):
    def listed():
        return {entry.name for entry in bench.picker.finder.list.entries}

    gm.fill(bench.points, "1")
    gm.press("Tab")
    gm.pause()
    assert "Moss Grip" in listed() and "Coil Barrel" not in listed()

    buy(gm, bench, "moss")
    gm.fill(bench.picker.finder.search, "r")
    assert "Spare Rail" in listed() and not listed() & {"Moss Grip", "Coil Barrel"}


def test_an_empty_list_says_why(gm, bench):
    listed = bench.picker.finder.list
    gm.fill(bench.picker.finder.search, "amber")
    assert (listed.entries, listed.placeholder) == ([], "None of them fits this item.")

    gm.fill(bench.points, "0")
    gm.press("Tab")
    gm.pause()
    assert listed.placeholder == "This item has no free hard points."

    gm.fill(bench.picker.finder.search, "zzz")
    assert listed.placeholder == "Nothing matches."


def test_an_attachment_is_bought_and_modded_one_undo_step_at_a_time(gm, bench, table):
    buy(gm, bench, "coil")
    assert "Hard points: 2 of 4 free" in bench.figures.text()

    gm.click("Install: Damage +1")
    assert (bench.attempt.price.text(), bench.attempt.result.pool.difficulty) == ("Costs 100", 3)
    assert bench.attempt.odds.figures[0].value == percent(odds.summary(read_pool("2g3p")).success)
    real_dice(gm, "1s")
    assert bench.attempt.result.detail.text() == "Installed: Damage +1."
    assert (bench.attempt.price.text(), bench.attempt.result.pool.difficulty) == ("Costs 200", 4)
    assert "Damage 11: Reed Rifle (9), Coil Barrel (+2)" in bench.figures.text()

    real_dice(gm, "1 despair")
    assert bench.attempt.result.detail.text() == "Coil Barrel is ruined."
    assert not bench.attempt.result.roll_button.isVisible()

    states = []
    for _ in range(3):
        states.append((rifle(table).damage, table.sheet("Ada").credits))
        gm.press("Ctrl+Z")
    assert states == [(9, 1200), (11, 1400), (10, 1500)]
    assert (rifle(table).attachments, table.sheet("Ada").credits) == ((), 2000)


def test_a_mod_is_rolled_with_the_gms_dice_or_installed_without_a_check(gm, bench, table):
    buy(gm, bench, "coil")
    gm.click("Install: Pierce +1")
    gm.click("Add a boost die")
    assert bench.attempt.result.pool.boost == 1
    gm.press("R")
    pierce = rifle(table).attachments[0].mods[2]
    assert (pierce.left, table.sheet("Ada").credits) == (0, 1400)

    gm.click("Install: Accurate +1")
    gm.click(bench.attempt.record_button)
    assert (rifle(table).rating("accurate"), table.sheet("Ada").credits) == (1, 1400)
    gm.click("Take back: Accurate +1")
    assert rifle(table).rating("accurate") == 0


def test_an_attachment_moves_to_another_weapon_and_shows_on_the_sheet(gm, bench, table):
    buy(gm, bench, "polish")
    gm.click("Take off")
    gm.choose(bench.item, "Short Hilt")
    gm.fill(bench.points, "1")
    gm.click("Fit")
    assert "Hard points: 0 of 1 free" in bench.figures.text()

    gm.press("Esc")
    assert isinstance(gm.page.detail.section, EquipmentSection)
    gm.click("Sheet")
    shown = [text.text() for text in gm.page.detail.findChildren(RichLabel) if text.isVisible()]
    assert any("+ Fine Polish: Superior, Damage +1" in text for text in shown)


def test_an_attachment_of_ones_own_is_written_in_the_library(gm, bench, table):
    gm.window.campaign_view.campaign.opening.emit(Place("attachment"))
    gm.press("Ctrl+N")
    gm.type("Brass Collar")
    gm.click("Add a change")
    gm.choose(gm.front.focusWidget(), "Vicious: add")
    gm.click("Add a mod")
    adding = [button for button in gm.page.findChildren(Button) if button.text() == "Add a change"]
    gm.click(adding[-1])
    gm.press("Esc")

    on = {"character": "Ada", "item": "REED", "attachment": "Brass Collar"}
    table.do("character.attach", **on)
    table.do("character.mod", mod="Damage +1", **on)
    assert (rifle(table).rating("vicious"), rifle(table).damage) == (1, 10)


def test_a_failed_mod_waits_for_a_talent_that_rolls_it_again(gm, table, tmp_path):
    outfit(table, tmp_path / "Data")
    table.set("Ada", talents=[{"name": "Natural Tinkerer"}])
    bench = opened(gm)
    buy(gm, bench, "coil")
    gm.click("Install: Pierce +1")
    real_dice(gm, "1f")
    assert table.sheet("Ada").credits == 1500

    gm.press("Alt+1")
    gm.type("1s")
    gm.press("Enter", "Enter")
    sheet = table.sheet("Ada")
    assert (rifle(table).rating("pierce"), sheet.credits, len(sheet.spent)) == (1, 1400, 1)
