"""Vehicles between fights: owners, repairs, cargo, attachments, and copies elsewhere."""

import pytest

from gmtool.core.records import Place
from gmtool.systems.narrative.rules.characters.goods.owners import stash_of
from gmtool.systems.narrative.rules.vehicles.vehicles import PARTY, Vehicle
from gmtool.workspace.exports.sharing import copy_record, share_record
from tests.support.table import Table

HERON = {"vehicle": "Heron"}
PLATES = HERON | {"attachment": "Bolted plates"}
SCREEN = HERON | {"attachment": "Deflecting screen"}


@pytest.fixture
def dock(table):
    table.create("character", "Ada", credits=10_000)
    table.do("vehicle.own", vehicle="Light freighter", name="Heron", owner="Ada")
    return table


def heron(table):
    return table.view.find(Vehicle, "Heron")


def batter(table):
    hits = [{"result": result, "table": "star-wars"} for result in (5, 60)]
    table.edit("vehicle", "Heron", wounds=4, strain=3, injuries=hits)


def test_owning_a_library_vehicle_copies_it_and_can_pay_for_it(dock):
    dock.do("vehicle.own", vehicle="Speeder bike", owner="Ada", pay=True)

    assert dock.view.find(Vehicle, "Speeder bike").owner == dock.character("Ada").id
    assert dock.library.view.find(Vehicle, "Speeder bike").owner == ""
    assert dock.character("Ada").credits == 6500


def test_an_owner_is_a_character_of_the_campaign(dock):
    dock.edit("vehicle", "Heron", owner=PARTY)
    dock.edit("vehicle", "Heron", owner="ada")

    assert heron(dock).owner == dock.character("Ada").id
    assert "Zed" in dock.refused("vehicle.own", owner="Zed", **HERON)
    assert "not in a library" in dock.library.refused("vehicle.own", vehicle="Speeder bike")


def test_the_party_inherits_a_deleted_characters_vehicle(dock):
    ada = dock.character("Ada").id
    dock.edit("vehicle", "Heron", stations=[{"record_id": ada, "role": "pilot"}])
    dock.do("record.delete", kind="character", record="Ada")

    assert (heron(dock).owner, heron(dock).stations) == (PARTY, ())
    dock.undo()
    assert heron(dock).owner == ada


def test_a_full_repair_is_paid_by_the_owner_at_the_usual_price(dock):
    batter(dock)
    done = dock.do("vehicle.repair", **HERON)

    [line] = dock.character("Ada").money_ledger
    assert done.result["cost"] == 4 * 500 + (1 + 2) * 500
    assert (line.amount, str(line.what)) == (-3500, "The repair of Heron")
    assert not heron(dock).is_damaged
    assert "nothing to repair" in dock.refused("vehicle.repair", **HERON)


def test_a_part_is_repaired_for_a_typed_sum_and_debt_needs_overruling(dock):
    batter(dock)
    slight, grave = heron(dock).injuries
    job = HERON | {"hull": 1, "criticals": [str(grave.label)], "cost": 70, "payer": "stash"}

    assert "costs 70 credits" in dock.refused("vehicle.repair", **job)
    dock.do("vehicle.repair", force=True, **job)
    assert (heron(dock).wounds, heron(dock).strain, heron(dock).injuries) == (3, 3, (slight,))
    assert stash_of(dock.view).credits == -70


def test_damage_outlasts_a_fight_and_is_not_repaired_during_it(dock):
    dock.do("encounter.new", name="Run", party=True, vehicles=[HERON])
    dock.do("encounter.start", encounter="Run")
    dock.do("encounter.damage", encounter="Run", target="Heron", amount=8)

    assert "still fighting in Run" in dock.refused("vehicle.repair", **HERON)
    dock.do("encounter.end", encounter="Run")
    assert heron(dock).wounds == 5


def test_a_rest_clears_system_strain_and_nothing_else(dock):
    batter(dock)
    dock.do("party.rest")

    assert (heron(dock).wounds, heron(dock).strain, len(heron(dock).injuries)) == (4, 0, 2)


def test_cargo_goes_aboard_and_comes_off_again(dock):
    ore, gun = {"name": "Ore", "count": 5, "encumbrance": 40}, {"name": "Gun", "encumbrance": 2}
    dock.set("Ada", items=[ore], weapons=[gun])
    dock.do("vehicle.load", character="Ada", item="Ore", count=3, **HERON)
    dock.do("vehicle.load", character="Ada", item="Gun", **HERON)

    assert (heron(dock).load, len(heron(dock).weapons)) == (122, 2)
    assert "can carry 140" in dock.refused("vehicle.load", character="Ada", item="Ore", **HERON)
    assert "Heron has only" in dock.refused("vehicle.unload", item="Ore", count=4, **HERON)
    dock.do("vehicle.unload", item="Gun", **HERON)
    assert [weapon.name for weapon in stash_of(dock.view).weapons] == ["Gun"]
    assert dock.character("Ada").items[0].count == 2


def test_an_attachment_changes_the_figures_and_taking_it_off_restores_them(dock):
    bare = heron(dock)
    dock.do("vehicle.attach", pay=True, **PLATES)
    dock.do("vehicle.mod", mod="hull", **PLATES)

    assert (heron(dock).soak, heron(dock).handling, heron(dock).wound_threshold) == (4, -2, 26)
    assert dock.character("Ada").credits == 10_000 - 4 * 900
    dock.do("vehicle.detach", **PLATES)
    assert heron(dock).but(spare_attachments=()) == bare
    dock.do("vehicle.attach", **PLATES)
    assert (heron(dock).wound_threshold, heron(dock).spare_attachments) == (26, ())


def test_a_figure_that_was_typed_or_could_go_no_lower_comes_back_right(dock):
    tune = HERON | {"attachment": "Racing tune"}
    dock.edit("vehicle", "Heron", strain_threshold=2)
    dock.do("vehicle.attach", **tune)
    assert (heron(dock).speed, heron(dock).strain_threshold) == (4, 1)

    dock.edit("vehicle", "Heron", speed=6)
    dock.do("vehicle.detach", **tune)
    assert (heron(dock).speed, heron(dock).strain_threshold) == (5, 2)


def test_added_defence_goes_to_a_zone_that_the_vehicle_has(dock):
    assert "no such zone" in dock.refused("vehicle.attach", zone="port", **SCREEN)
    dock.do("vehicle.attach", zone="aft", **SCREEN)

    assert (heron(dock).defence.fore, heron(dock).defence.aft) == (1, 2)


def test_each_installation_of_a_mod_has_its_own_zone(dock):
    more = [{"when": "always", "do": [{"what": "figure", "of": "craft_zone"}]}]
    dock.create(
        "attachment", "Vanes", fits="vehicle", mods=[{"key": "vane", "most": 2, "rules": more}]
    )
    vane = HERON | {"attachment": "Vanes", "mod": "vane"}
    dock.do("vehicle.attach", attachment="Vanes", **HERON)
    for zone in ("aft", "fore"):
        dock.do("vehicle.mod", zone=zone, **vane)

    assert (heron(dock).defence.fore, heron(dock).defence.aft) == (2, 2)
    dock.do("vehicle.unmod", **vane)
    assert (heron(dock).defence.fore, heron(dock).defence.aft) == (1, 2)


def test_a_debt_too_great_to_store_is_refused(dock):
    dock.edit("vehicle", "Heron", price=1_500_000_000)

    assert "credits" in dock.refused("vehicle.own", pay=True, force=True, **HERON)


def test_what_does_not_fit_says_why_and_can_be_overruled(dock):
    dock.do("vehicle.attach", **PLATES)
    dock.do("vehicle.attach", **SCREEN)
    dock.edit("vehicle", "Heron", silhouette=5, hard_points=4)
    racks = HERON | {"attachment": "Cargo racks"}

    assert "at most 4" in dock.refused("vehicle.attach", attachment="Racing tune", **HERON)
    assert "does not fit" in dock.refused("vehicle.attach", attachment="Heavy bore", **HERON)
    assert "has 0 free" in dock.refused("vehicle.attach", **racks)
    dock.do("vehicle.attach", force=True, **racks)
    assert (heron(dock).capacity, heron(dock).free_hard_points) == (165, -1)


def test_a_copy_and_a_shared_file_come_without_the_owner_or_the_secrets(dock, workspace, tmp_path):
    dock.edit("vehicle", "Heron", notes="Stolen")
    dock.do("vehicle.attach", **PLATES)
    copy, reader = (
        Table(workspace, workspace.campaigns.create(name, "star-wars").id) for name in "AB"
    )
    copy_record(workspace, dock.id, Place.of(heron(dock)), copy.id)
    share_record(workspace, dock.id, Place.of(heron(dock)), tmp_path / "heron.gmtool")
    reader.import_files(tmp_path / "heron.gmtool")

    assert (heron(copy).owner, heron(copy).soak, heron(copy).notes) == (PARTY, 4, "Stolen")
    assert (heron(reader).owner, heron(reader).soak, heron(reader).notes) == (PARTY, 4, "")
    assert reader.view.entries(type(dock.character("Ada"))) == []
