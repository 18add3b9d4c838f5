"""Vehicles from OggDude, swa and GenesysRef."""

import json
from collections import Counter

import pytest

from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.library.entries import AttachmentEntry
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.vehicles.refits import refitted
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from tests.support.files.oggdude_files import character, write, xml

SLOOP = {
    "name": "Sloop",
    "fullName": "K-9 “Sloop” Armoured Boat",
    "info": {"type": "Patrol Boat/K-9", "passengers": "6 (seated)", "encumbrance": "1,200 or so"},
    "characteristics": {"Silhouette": 4, "Speed": 3, "Handling": "+1"},
    "derived": {
        "armour": 2,
        "hull": 18,
        "system": 9,
        "defence": {"fore": 2, "aft": 1, "port": None},
    },
    "weapons": [
        {
            "name": "Two port and starboard guns",
            "arc": "Port or Starboard",
            "damage": 5,
            "range": "Close",
        },
        {
            "name": "Rail gun",
            "arc": "All",
            "damage": 9,
            "range": "Close",
            "notes": "Uses personal scale.",
        },
    ],
}
QUALITIES = [{"Key": "LINKED", "Count": 2}, {"Key": "BREACH", "Count": 0}]
GUN = {"Key": "GUN", "Name": "Gun", "SkillKey": "GUNN", "Damage": 4, "RangeValue": "wrClose"}
MODS = [{"Key": "SETSPEED", "Count": 5}, {"Key": "HULLADDSIL", "Count": 1}]
DATA = {
    "Weapons.xml": xml(
        "Weapons",
        {
            "Weapon": GUN
            | {
                "Type": "Vehicle",
                "Qualities": {
                    "Quality": [{"Key": key, "Count": 1} for key in ("LINKED", "BREACH")]
                },
            }
        },
    ),
    "ItemAttachments.xml": xml(
        "ItemAttachments",
        {
            "ItemAttachment": {
                "Key": "SAIL",
                "Name": "Sail",
                "Type": "Vehicle",
                "HP": 1,
                "BaseMods": {"Mod": MODS},
                "WeaponModifiers": {"WeaponModifier": GUN | {"UnarmedName": "Mast gun"}},
            }
        },
    ),
    "Vehicles/Punt.xml": xml(
        "Vehicle",
        {
            "Key": "PUNT",
            "Name": "K9 Sloop Armored Boat",
            "Source": "Boats",
            "Silhouette": 3,
            "Speed": 2,
            "HullTrauma": 8,
            "SystemStrain": 6,
            "HP": 2,
            "VehicleWeapons": {
                "VehicleWeapon": {
                    "Key": "GUN",
                    "Location": "Aft",
                    "Count": 2,
                    "FiringArcs": {"Aft": "true"},
                    "Qualities": {"Quality": QUALITIES},
                }
            },
        },
    ),
}
OWNED = {
    "ItemKey": "PUNT",
    "Key": "a-punt-of-her-own",
    "Name": "Dabchick",
    "AddlHP": 1,
    "PurchasedAttachments": {"CharItemAttachment": {"AttachKey": "SAIL"}},
}


def vehicles_in(records):
    return [record for record in records if isinstance(record, Vehicle)]


def test_an_swa_vehicle_has_its_figures_arcs_counts_and_scales(table):
    table.import_json([SLOOP])
    sloop = table.view.find(Vehicle, "Sloop")

    assert (sloop.handling, sloop.soak, sloop.wound_threshold, sloop.defence.total) == (1, 2, 18, 3)
    assert (sloop.passengers, sloop.capacity, sloop.category) == (6, 1200, "Patrol Boat")
    assert "6 (seated)" in sloop.description
    assert [(gun.count, gun.arcs, gun.range, gun.is_personal) for gun in sloop.weapons] == [
        (4, ("port", "starboard"), "engaged", False),
        (1, (), "short", True),
    ]


def test_a_vehicle_with_figures_missing_comes_with_a_warning(table):
    report = table.import_json([SLOOP | {"derived": {"armour": 2}}, SLOOP | {"name": ""}])

    assert [str(remark.text) for remark in report.warnings if "missing" in str(remark.text)] == [
        "Some figures are missing, and were taken as: Hull 1, System strain 1."
    ]
    assert (len(report.added), len(report.skipped)) == (1, 1)


def test_a_genesysref_vehicle_has_one_defence_and_its_massive_rating(genesys):
    gun = {
        "name": "3 forward and 1 aft 5-inch guns",
        "fireArc": "Forward or Rear",
        "range": "Strategic",
    }
    row = {
        "name": "Hulk",
        "silhouette": 6,
        "maxSpeed": 2,
        "handling": -3,
        "defense": 1,
        "armor": 4,
        "htt": 50,
        "sst": 30,
        "controlSkill": {"name": "Operating"},
        "weapons": [gun | {"damage": 7, "qualities": [{"name": "Personal Scale"}]}],
        "abilities": [{"name": "Massive", "description": "Ratings count as 2 higher."}],
    }
    genesys.import_json({"vehicle": [row]})
    hulk = genesys.view.find(Vehicle, "Hulk")
    [mount] = hulk.weapons

    assert (hulk.defence.fore, hulk.massive, hulk.control_skill) == (1, 2, "operating")
    assert hulk.abilities == ()
    assert (mount.count, mount.range, mount.is_personal, mount.qualities) == (
        4,
        "strategic",
        True,
        (),
    )


@pytest.mark.parametrize(
    "order",
    [("Data",), ("Data/Vehicles", "Data/Weapons.xml"), ("Data/Weapons.xml", "Data/Vehicles")],
)
def test_a_mount_takes_its_weapon_and_replaces_its_qualities_in_any_order(table, tmp_path, order):
    write(tmp_path / "Data", DATA)
    for path in order:
        table.import_files(tmp_path / path)
    [mount] = table.view.find(Vehicle, "K9").weapons

    assert (mount.name, mount.count, mount.arcs, mount.range) == (
        "Gun (aft)",
        2,
        ("aft",),
        "engaged",
    )
    assert [(quality.id, quality.rating) for quality in mount.qualities] == [("linked", 2)]
    assert not table.import_files(tmp_path / "Data/Vehicles").updated


@pytest.mark.parametrize("data_first", [True, False])
def test_a_characters_vehicle_arrives_owned_and_fitted_and_only_once(table, tmp_path, data_first):
    write(tmp_path / "Data", DATA)
    write(tmp_path, {"her.xml": character(Vehicles={"CharVehicle": OWNED})})
    steps = [(table.library, "Data"), (table, "her.xml")]
    for target, path in steps if data_first else reversed(steps):
        target.import_files(tmp_path / path)
    table.edit("vehicle", "Dabchick", wounds=3)
    again = table.import_files(tmp_path / "her.xml")

    [owner], [boat] = table.view.all(Character), table.view.all(Vehicle)
    assert (boat.owner, boat.speed, boat.wound_threshold, boat.wounds) == (owner.id, 5, 11, 3)
    assert ([gun.name for gun in boat.weapons], boat.free_hard_points) == (
        ["Gun (aft)", "Mast gun"],
        2,
    )
    assert not again.added and not again.updated

    table.do("vehicle.detach", vehicle="Dabchick", attachment="Sail")
    [boat] = table.view.all(Vehicle)
    assert (boat.speed, boat.wound_threshold, len(boat.weapons)) == (2, 8, 1)


def test_twins_are_known_by_their_full_names_and_listed_once(table, tmp_path):
    write(tmp_path / "Data", DATA)
    table.import_json([SLOOP])
    table.import_files(tmp_path / "Data")

    assert [entry.name for entry in table.view.listed(Vehicle)] == ["K9 Sloop Armored Boat"]
    assert table.view.find(Vehicle, "Sloop").key == "PUNT"


def test_real_star_wars_vehicles_come_out_at_their_counts(table, samples):
    files = (samples / "oggdude/DataCustom.zip", samples / "swa-vehicles")
    first, second = (table.library.import_files(path) for path in files)
    listed = vehicles_in(first.added)
    mounts = [mount for vehicle in listed for mount in vehicle.weapons]

    assert (len(listed), len(vehicles_in(second.added))) == (59, 41)
    assert Counter(bool(mount.key) for mount in mounts) == {True: 99, False: 4}
    assert sum(mount.is_personal for mount in mounts) == 15
    assert sum(not vehicle.weapons for vehicle in listed) == 19
    assert not any(mount.name_only for mount in mounts)
    assert sum("figures are missing" in str(remark.text) for remark in first.warnings) == 2
    assert not second.warnings and not second.skipped
    assert len([key for key in table.library.view.twins(Vehicle) if ":" not in key]) == 5

    [owned] = vehicles_in(table.import_files(samples / "oggdude/character.xml").added)
    assert (owned.key, owned.name_only) == ("A11BURR", False)
    assert owned.owner == table.view.all(Character)[0].id
    for again in (
        table.library.import_files(*files),
        table.import_files(samples / "oggdude/character.xml"),
    ):
        assert not again.added and not again.updated

    entries = [entry for entry in table.library.view.all(AttachmentEntry) if entry.origin]
    fittings = [entry.copied(Attachment) for entry in entries if entry.fits == "vehicle"]
    assert len(fittings) == 125
    for fitting in fittings:
        modded = fitting.but(mods=tuple(mod.but(installed=mod.most) for mod in fitting.mods))
        assert refitted(refitted(owned, [modded]), []) == owned


def test_real_genesys_vehicles_come_out_at_their_count(genesys, samples):
    first, again = (genesys.import_files(samples / "genesysref-vehicles-spells") for _ in range(2))
    vehicles = vehicles_in(first.added)

    assert (len(vehicles), sum(len(vehicle.weapons) for vehicle in vehicles)) == (39, 62)
    assert not again.added and not again.updated


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("Seven port guns", 7),
        ("Twelve turbolasers", 12),
        ("Twenty port and twenty starboard guns", 40),
        ("Twenty-four guns", 24),
        ("120 mm cannon", 1),
        ("Two 120 mm cannons", 2),
        ("12 pounder", 1),
    ],
)
def test_a_weapons_name_tells_how_many_there_are_and_a_calibre_does_not(table, name, count):
    weapons = [{"name": name, "arc": "All", "damage": 5, "range": "Close"}]
    table.import_text(json.dumps([SLOOP | {"weapons": weapons}]), "ships.json")

    assert [mount.count for ship in table.view.all(Vehicle) for mount in ship.weapons] == [count]
