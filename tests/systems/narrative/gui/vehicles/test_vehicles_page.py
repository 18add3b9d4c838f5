"""The page of vehicles, and vehicles on the Party page and in the tracker."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from gmtool.systems.narrative.gui.vehicles.block import VehicleBlock
from gmtool.systems.narrative.rules.vehicles.vehicles import PARTY, Vehicle


@pytest.fixture
def dock(gm, table):
    table.create("character", "Ada", credits=9000, items=[{"name": "Ore", "count": 3}])
    table.do("vehicle.own", vehicle="Light freighter", name="Heron", owner="Ada")
    table.edit("vehicle", "Heron", wounds=4, injuries=[{"result": 5, "table": "star-wars"}])
    gm.launch().press("Ctrl+1")
    gm.click(gm.page.vehicles.findChild(QAbstractButton))
    return gm.page.detail


def heron(table):
    return table.view.find(Vehicle, "Heron")


def listed(gm):
    return [entry.name for entry in gm.page.list.entries]


def test_the_list_is_searched_and_filtered_and_a_vehicle_given_to_the_party(gm, table):
    gm.launch().press("Ctrl+Shift+V")
    gm.choose(gm.page.silhouette, "Silhouette 3")
    assert listed(gm) == ["Picket fighter", "Strike bomber"]
    gm.fill(gm.page.search, "torpedoes")
    assert listed(gm) == ["Strike bomber"]

    gm.choose(gm.page.detail.owner, "The party")
    assert [(ship.name, ship.owner) for ship in table.view.all(Vehicle)] == [
        ("Strike bomber", PARTY)
    ]
    assert gm.page.detail.tabs.isVisible()


def test_a_new_vehicle_is_typed_in_with_a_weapon_and_its_arcs(gm, table):
    gm.launch().press("Ctrl+Shift+V", "Ctrl+N")
    gm.type("Heron")
    form = gm.page.detail.body.content
    gm.fill(form.fields["handling"], "-2")
    gm.fill(form.fields["defence"].fields["aft"], "2")
    gm.click("Add a weapon")
    gm.type("Sting")
    gm.click(form.weapons.forms[0].fields["aft"])
    gm.press("Esc")

    [sting] = heron(table).weapons
    assert (heron(table).handling, heron(table).defence.aft) == (-2, 2)
    assert (sting.name, sting.arcs) == ("Sting", ("fore", "aft"))


def test_a_weapon_is_mounted_from_the_library_on_its_own_scale(gm, table, dock):
    table.library.create("weapon", "Flak", skill="gunnery", damage=4, planetary_range="engaged")
    gm.press("Ctrl+E")
    gm.choose(dock.body.content.armoury, "Flak")
    gm.press("Esc")

    flak = heron(table).weapons[-1]
    assert (flak.name, flak.damage, flak.range, flak.is_personal) == ("Flak", 4, "engaged", False)


def test_repairs_follow_the_usual_price_until_a_sum_is_typed(gm, table, dock):
    gm.press("Ctrl+R")
    assert dock.tab.cost.value() == 2500
    gm.fill(dock.tab.hull, "3")
    assert dock.tab.cost.value() == 2000
    gm.fill(dock.tab.cost, "1200")
    gm.press("Return")

    assert (heron(table).wounds, heron(table).injuries) == (1, ())
    assert table.character("Ada").credits == 7800
    gm.press("Ctrl+Z")
    assert heron(table).wounds == 4


@pytest.mark.parametrize("key", ["Return", "Enter"])
def test_a_repair_on_credit_is_typed_refused_and_overruled_by_keys(gm, table, dock, key):
    gm.press("Ctrl+R")
    gm.type("3")
    gm.fill(dock.tab.cost, "99000")
    gm.press(key)
    assert heron(table).wounds == 4

    gm.press(f"Ctrl+{key}")
    assert (heron(table).wounds, table.character("Ada").credits) == (1, 9000 - 99000)


def test_of_two_notices_the_newest_has_the_key(gm, dock):
    taken = []
    dock.notice.tell("Old", ("First", lambda: taken.append("old")))
    gm.window.campaign.toast.tell("New", ("Second", lambda: taken.append("new")))
    gm.press("Ctrl+Return", "Ctrl+Return")

    assert taken == ["new", "old"]


def test_a_character_with_a_vehicle_does_not_make_the_window_taller(gm, table):
    table.create("character", "Ada")
    table.create("vehicle", "Punt", owner="Ada")
    gm.launch().window.resize(1366, 700)
    gm.press("Ctrl+1")
    assert gm.page.detail.vehicles.isVisible()

    gm.menu("Go through creation", owner=gm.button("More"))
    gm.click("Sheet")
    assert gm.window.height() == 700


def test_an_attachment_is_bought_modded_and_taken_off(gm, table, dock):
    gm.click("Attachments")
    gm.type("screen")
    gm.choose(dock.tab.zone, "Aft")
    gm.click("Buy and fit")
    gm.click("Install: System strain +1")

    assert (heron(table).defence.aft, heron(table).strain_threshold) == (2, 15)
    assert table.character("Ada").credits == 5500
    gm.click("Take off")
    assert (heron(table).defence.aft, heron(table).strain_threshold) == (1, 14)


def test_cargo_is_loaded_and_unloaded(gm, table, dock):
    gm.click("Cargo")
    gm.click("Load: Ore")
    gm.fill(dock.tab.count, "1")
    gm.click("Unload: Ore")

    assert (heron(table).items[0].count, table.character("Ada").items[0].count) == (2, 1)


def test_the_party_page_lists_vehicles_only_when_there_are_any(gm, table, dock):
    gm.press("Ctrl+1")
    assert gm.page.vehicles.isVisible() and gm.page.detail.vehicles.isVisible()

    gm.press("Ctrl+Shift+V")
    gm.choose(dock.owner, "Nobody")
    gm.press("Ctrl+1")
    assert not gm.page.vehicles.isVisible() and not gm.page.detail.vehicles.isVisible()


def test_the_trackers_sheet_tab_shows_a_selected_vehicle(gm, table):
    table.do("encounter.new", name="Run", vehicles=[{"vehicle": "Picket fighter"}])
    gm.launch().press("Ctrl+3", "Enter")
    gm.click("Sheet")
    gm.click_row(gm.page.tracker.roster, "Picket fighter")

    assert gm.page.findChild(VehicleBlock).isVisible()
