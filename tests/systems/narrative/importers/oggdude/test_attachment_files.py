"""Attachments in OggDude's data sets, and on its characters and adversaries."""

from collections import Counter

import pytest

from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.fittings import added_weapons, fitted, rules_of
from gmtool.systems.narrative.rules.characters.goods.workshop import suits
from gmtool.systems.narrative.rules.library.catalogue import as_read
from gmtool.systems.narrative.rules.library.completion import missing
from gmtool.systems.narrative.rules.library.entries import (
    ArmourEntry,
    AttachmentEntry,
    GearEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.weapons import Quality, Weapon
from gmtool.systems.narrative.rules.special.sense import problems_in
from tests.support.files import oggdude_files as files
from tests.support.files.attachment_files import data_set, held
from tests.support.files.oggdude_files import xml


@pytest.fixture
def folder(tmp_path):
    return files.write(tmp_path / "Data", data_set())


def mirren(*attachments):
    """Her file's soak of 7 counts the lacquer on her armour."""
    return files.character(
        Weapons={"CharWeapon": held("REED", *attachments, AddlHP=1)},
        Armor={"CharArmor": held("BARK", ("LACQUER",))},
        Attributes={"SoakValue": {"StartingRanks": 4, "ItemRanks": 2, "AttachRanks": 1}},
    )


def fittings(table):
    return {
        attachment.key: attachment.mods_installed
        for attachment in table.sheet("Mirren").weapons[0].attachments
    }


@pytest.mark.parametrize("order", ["data first", "character first", "attachments last"])
def test_a_characters_attachments_count_once_in_any_order_of_import(table, folder, tmp_path, order):
    if order == "data first":
        table.library.import_files(folder)
    elif order == "attachments last":
        table.library.import_files(
            *(path for path in folder.iterdir() if "Attach" not in path.name)
        )
    table.import_text(mirren(("COIL", ("DAMADD", 2), ("PIERCE", 1))), "pc.xml")
    assert table.sheet("Mirren").soak == 7

    table.library.import_files(folder)
    sheet = table.sheet("Mirren")
    [rifle] = sheet.weapons
    assert (rifle.damage, rifle.rating("pierce"), rifle.hard_points) == (12, 1, 5)
    assert (sheet.soak, missing(sheet), sheet.offsets.get("soak")) == (7, [], None)

    table.do("character.detach", character="Mirren", item="BARK", attachment="LACQUER")
    assert table.sheet("Mirren").soak == 6


def test_a_new_import_keeps_the_gms_fittings_and_takes_the_files(table, folder):
    table.library.import_files(folder)
    table.import_text(mirren(("COIL",), ("STOCK",), ("RAIL",)), "pc.xml")
    on = {"character": "Mirren", "item": "REED"}
    table.do("character.attach", attachment="POLISH", **on)
    table.do("character.mod", attachment="COIL", mod="PIERCE", **on)
    table.do("character.detach", attachment="RAIL", **on)

    table.import_text(mirren(("COIL",), ("STOCK",), ("RAIL",)), "pc.xml")
    assert fittings(table) == {"COIL": 1, "STOCK": 0, "POLISH": 0}
    table.import_text(mirren(("COIL", ("DAMADD", 1)), ("RAIL",), ("SPIKE",)), "pc.xml")
    assert fittings(table) == {"COIL": 2, "POLISH": 0, "SPIKE": 0}


def test_equipment_copied_without_hard_points_gains_them_and_keeps_its_figures(table, folder):
    old = {"name": "Old Reed", "key": "REED", "skill": "ranged_heavy", "damage": 11}
    table.create(
        "character",
        "Ada",
        weapons=[old],
        items=[{"name": "Mail", "key": "BARK", "is_armour": True}],
    )
    table.library.import_files(folder)
    sheet = table.sheet("Ada")

    assert [(goods.name, goods.hard_points) for goods in (*sheet.weapons, *sheet.items)] == [
        ("Old Reed", 4),
        ("Mail", 3),
    ]
    assert (sheet.weapons[0].damage, sheet.soak) == (11, 2)


def test_an_adversarys_weapon_has_its_attachments_worked_in(table, folder):
    table.library.import_files(folder)
    warden = {
        "Name": "Warden",
        "Type": "Rival",
        "Characteristics": files.characteristics("PurchasedRanks"),
        "Attributes": {"WoundThreshold": {"PurchasedRanks": 12}},
        "Weapons": {"CharWeapon": held("REED", ("COIL", ("DAMADD", 1)), ("SPIKE",))},
    }
    table.import_text(xml("Adversary", warden), "warden.xml")

    weapons = as_read(table.view, table.adversary("Warden")).weapons
    assert [(weapon.name, weapon.damage, weapon.notes) for weapon in weapons] == [
        ("Reed Rifle", 11, "Coil Barrel, Muzzle Spike"),
        ("Spike", 1, ""),
    ]


def test_armour_is_read_with_its_qualities(table, folder):
    table.import_files(folder)
    assert table.view.find(ArmourEntry, "Shirt").qualities == (Quality(id="cortosis"),)


def test_every_real_attachment_imports_and_works_with_all_its_mods(table, samples):
    table.import_files(samples / "oggdude" / "DataCustom.zip")
    entries = table.view.all(AttachmentEntry)
    assert Counter(entry.fits.value for entry in entries) == {
        "weapon": 148,
        "vehicle": 125,
        "armor": 65,
        "gear": 21,
        "mount": 4,
    }

    goods = [entry.carried() for entry in table.view.all(WeaponEntry)]
    goods += (
        entry.copied(Item) for kind in (ArmourEntry, GearEntry) for entry in table.view.all(kind)
    )
    for entry in (entry for entry in entries if entry.fits not in ("vehicle", "mount")):
        bare = next((piece for piece in goods if suits(entry, piece)), None)
        assert bare is not None, entry.key

        mods = tuple(mod.but(installed=mod.most) for mod in entry.mods)
        final = fitted(bare.but(attachments=(entry.copied(Attachment).but(mods=mods),)))
        assert not list(problems_in(rules_of(final.attachments[0]))), entry.key
        assert type(final).model_validate(final.model_dump()) == final


def armed(table, *weapons):
    """Imports Mirren with these weapons, and returns the count and the damage of each."""
    table.import_text(files.character(Weapons={"CharWeapon": list(weapons)}), "pc.xml")
    return {weapon.key: (weapon.count, weapon.damage) for weapon in table.sheet("Mirren").weapons}


@pytest.mark.parametrize(("filed", "left"), [(6, 5), (3, 2), (2, 2), (1, 1)])
def test_a_new_import_applies_only_what_its_file_has_changed(table, folder, filed, left):
    table.library.import_files(folder)
    armed(table, held("REED", ("COIL", ("DAMADD", 2))), held("CLUB", Count=3))
    table.do("item.use", character="Mirren", item="Club")

    after = armed(table, held("REED", ("COIL", ("DAMADD", 1))), held("CLUB", Count=filed))
    assert after == {"REED": (1, 11), "CLUB": (left, 2)}


def test_what_was_gained_here_stays_when_the_file_loses_its_own(table, folder):
    table.library.import_files(folder)
    armed(table, held("REED"), held("CLUB"))
    table.do("character.equip", character="Mirren", kind="weapon", name="CLUB", count=3)
    assert armed(table, held("REED")) == {"REED": (1, 9), "CLUB": (3, 2)}


def test_a_weapon_that_was_stashed_and_taken_back_still_follows_its_file(table, folder):
    table.library.import_files(folder)
    armed(table, held("REED"))
    table.do("item.give", character="Mirren", to="stash", item="REED")
    table.do("item.give", character="stash", to="Mirren", item="REED")
    assert armed(table, held("REED", ("COIL",))) == {"REED": (1, 10)}


def test_a_character_whose_last_import_left_only_ids_keeps_its_counts(table, folder):
    table.library.import_files(folder)
    armed(table, held("CLUB", Count=3), held("HILT"))
    table.edit("character", "Mirren", imported_goods=["id-CLUB", "id-HILT"])
    table.do("item.use", character="Mirren", item="Club")
    assert armed(table, held("CLUB", Count=3), held("REED")) == {"CLUB": (2, 2), "REED": (1, 9)}


def test_real_attachments_put_ammunition_and_mods_on_the_weapons_that_they_add(table, samples):
    table.import_files(samples / "oggdude" / "DataCustom.zip")
    entries = {entry.key: entry for entry in table.view.all(AttachmentEntry)}

    def with_all_mods(key):
        mods = tuple(mod.but(installed=mod.most) for mod in entries[key].mods)
        return Weapon(name="Host", attachments=(entries[key].copied(Attachment).but(mods=mods),))

    arming = [
        key
        for key, entry in entries.items()
        if entry.weapons and entry.fits not in ("vehicle", "mount")
    ]
    assert len(arming) == 17
    assert not [key for key in arming if fitted(with_all_mods(key)).rating("limited_ammo")]

    [launcher], [blade] = (added_weapons(with_all_mods(key)) for key in ("UBGL", "BOOTBLADE"))
    assert launcher.damage == table.view.find(WeaponEntry, "Frag Grenade").damage
    assert (launcher.skill, launcher.range, launcher.rating("limited_ammo")) == (
        "ranged_heavy",
        "medium",
        6,
    )
    assert (blade.critical, blade.rating("pierce"), blade.rating("vicious")) == (2, 2, 1)
