"""The characters of the Hyperdrive generator."""

import pytest

from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.powers.owned_powers import owned_powers
from gmtool.systems.narrative.rules.library.entries import PowerEntry, TalentEntry
from gmtool.systems.narrative.rules.profiles.weapons import Carry
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from tests.support.files.hyperdrive_files import ferrier, pistol, talent


def warnings(report):
    return " ".join(str(remark.text) for remark in report.warnings)


def test_a_character_adds_up_by_our_rules_with_no_data_set(table):
    report = table.import_json(ferrier())

    ola = table.sheet("Ola")
    assert (report.warnings, report.skipped, ola.offsets) == ([], [], {})
    assert (ola.wound_threshold, ola.strain_threshold, ola.soak, ola.force_rating) == (15, 12, 4, 1)
    assert (ola.xp.earned, ola.xp.spent, ola.species, ola.career) == (155, 145, "Otter", "Ferrier")
    assert [line.raised for line in ola.lines if line.raised] == ["agility"]
    assert {skill.id: skill.rank for skill in ola.skills} == {
        "athletics": 3,
        "eel": 1,
        "knowledge_core_worlds": 1,
        "knowledge_outer_rim": 1,
    }
    assert (ola.skill("eel").name, ola.skill("eel").linked) == ("Eeling", "cunning")


def test_its_story_leaves_out_what_is_switched_off(table):
    table.import_json(ferrier())

    ola = table.sheet("Ola")
    assert [(debt.name, debt.size) for debt in ola.obligations] == [("Debt", 15)]
    assert (ola.duties, ola.morality, ola.motivation) == ((), None, "Home: The old weir.")
    assert ola.description == "River folk\n\nBorn on a barge."


def test_attachments_count_once_and_can_be_taken_off(table):
    table.import_json(ferrier())

    (gun,) = table.sheet("Ola").weapons
    assert (gun.damage, gun.notes) == (7, "It smells of eel.")
    assert [(quality.id, quality.rating) for quality in gun.qualities] == [
        ("pierce", 2),
        ("disorient", 2),
    ]
    assert [(mod.installed, mod.lost) for mod in gun.attachments[0].mods] == [(1, 1), (1, 0)]

    table.do("character.detach", character="Ola", item="Reed pistol", attachment="Eel coil")
    (bare,) = table.sheet("Ola").weapons
    assert (bare.damage, bare.rating("pierce"), bare.rating("disorient")) == (5, 1, 0)
    assert bare.price == 200


@pytest.mark.parametrize(("soak", "carry"), [(4, Carry.EQUIPPED), (3, Carry.CARRIED)])
def test_armour_is_worn_if_the_files_soak_counts_it(table, soak, carry):
    report = table.import_json(ferrier(Soak=soak))

    ola = table.sheet("Ola")
    assert (ola.soak, ola.items[0].carry, ola.offsets) == (soak, carry, {})
    assert ("only carries: Oilskin" in warnings(report)) == (carry is Carry.CARRIED)


def worn(table, name):
    """Its sheet once it has put its armour on."""
    items = [
        item.but(carry=Carry.EQUIPPED) if item.is_armour else item
        for item in table.character(name).items
    ]
    values = {"items": [item.model_dump(mode="json") for item in items]}
    table.do("character.set", character=name, values=values)
    return table.sheet(name)


@pytest.mark.parametrize("soak", [3, 4, 5])
def test_armor_master_counts_once_whether_or_not_the_file_has_the_armour_on(table, soak):
    file = ferrier(Soak=soak)
    file["BoughtTalents"].append(talent("ARM", "Armor Master", 1))
    table.import_json(file)

    assert (table.sheet("Ola").soak, table.sheet("Ola").offsets) == (soak, {})
    assert worn(table, "Ola").soak == 5


def test_figures_that_the_rules_do_not_give_stand_and_are_reported(table):
    report = table.import_json(ferrier(Wounds="17", XP=-20, Credits=-350))

    ola = table.sheet("Ola")
    assert (ola.wound_threshold, ola.xp.available, ola.credits) == (17, -20, -350)
    assert "Wound threshold +2, XP spent +30" in warnings(report)


def test_a_talent_that_only_the_file_describes_can_be_bought(table):
    table.import_json(ferrier())
    table.buy("Ola", "talent", "Mud skin")

    ola = table.sheet("Ola")
    assert (ola.soak, ola.xp.available, ola.talents[-1].text) == (5, 5, "Caked.")
    assert table.view.all(TalentEntry) == []


def test_a_talent_that_is_in_no_tree_is_kept(table):
    content = ferrier(Strain=14)
    content["BoughtTalents"][3]["count"] = 2
    table.import_json(content)

    ola = table.sheet("Ola")
    assert (str(ola.talents[-1].label), ola.offsets) == ("Grit 2", {})


def test_a_power_has_the_upgrades_of_its_file_at_the_prices_paid(table):
    table.import_json(ferrier())

    (move,) = owned_powers(table.sheet("Ola"))
    assert [(line.key, line.xp) for line in move.lines] == [
        ("MOVEBASIC", 10),
        ("MOVESTRENGTH", 10),
        ("MOVESTRENGTH", 20),
    ]
    table.buy("Ola", "upgrade", "Range", power="Move")
    assert table.sheet("Ola").xp.available == 5


def test_a_signature_ability_brings_its_tree(table):
    rows = [
        {"Abilities": ["TIDE"] * 4, "Costs": ["30", "0", "0", "0"]}
        | {"Directions": [{"Down": "true"}] * 4},
        {"Abilities": ["EBB", "FLOW"], "Costs": {"Cost": ["10", "15"]}},
    ]
    tide = {"Key": "TIDE", "Name": "Turn the Tide", "AbilityRows": rows, "MatchingNodes": ["true"]}
    content = ferrier(SignatureAbilities=tide | {"BoughtTalents": [[True], [False, True]]})
    content["BoughtPowers"].append(talent("FLOW", "Flow"))
    table.import_json(content)

    _, owned = owned_powers(table.sheet("Ola"))
    assert [(line.name, line.xp) for line in owned.lines] == [("TIDE", 30), ("Flow", 15)]
    assert [len(power.upgrades) for power in table.view.all(PowerEntry)] == [3]
    assert table.import_json(content).added == []


def test_a_vehicle_is_owned_and_its_attachments_count_once(table):
    content = ferrier()
    plate = {"Key": "PLATE", "Name": "Plate", "Type": "Vehicle", "BaseMods": {"Key": "ARMORADD"}}
    content["Vehicles"][0]["Attachments"] = [plate]
    table.import_json(content)

    (punt,) = table.view.all(Vehicle)
    assert (punt.owner, punt.soak, punt.refits) == (table.sheet("Ola").id, 1, {"armour": 1})


def test_a_later_file_updates_the_character_and_keeps_the_gms_edits(table):
    table.import_json(ferrier())
    table.set("Ola", wounds=4, player="Sam")
    table.do("xp.award", amount=10, characters=["Ola"])
    table.buy("Ola", "talent", "Grit", spot=(0, 2))

    later = ferrier(EarnedXP=60, XP=15, Strain=13, Weapons=[])
    later["Specializations"][0]["BoughtTalents"][0][2] = True
    report = table.import_json(later, "Ola (1).json")

    ola, (punt,) = table.sheet("Ola"), table.view.all(Vehicle)
    assert (report.added, ola.wounds, ola.player, ola.weapons) == ([], 4, "Sam", ())
    assert (ola.strain_threshold, ola.xp.available, punt.owner) == (13, 15, ola.id)


@pytest.mark.parametrize(("first", "second"), [("Ola", "Pia"), ("Pia", "Ola")])
def test_a_file_saved_over_anothers_updates_its_own_character(table, first, second):
    table.import_json(ferrier(Name=first), "character.json")
    table.import_json(ferrier(Name=second), "other.json")
    table.import_json(ferrier(Name=second, Credits=90), "character.json")

    assert {one.name: one.credits for one in table.view.all(Character)} == {first: 0, second: 90}


def test_a_character_is_still_itself_once_it_has_a_name(table):
    table.import_json(ferrier(Name=""))
    assert [character.name for character in table.view.all(Character)] == ["Otter Ferrier"]

    table.import_json(ferrier(), "ola.json")
    assert [character.name for character in table.view.all(Character)] == ["Ola"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"Name": "Pia"}),
        ({"Name": ""}, {"Name": "", "Weapons": [], "Armor": [], "Vehicles": []}),
    ],
)
def test_two_characters_that_are_only_alike_are_both_kept(table, first, second):
    table.import_json(ferrier(**first), "one.json")
    table.import_json(ferrier(**second), "two.json")

    assert len(table.view.all(Character)) == 2


@pytest.mark.parametrize("part", sorted(ferrier().keys() - {"Characteristics"}))
def test_any_part_may_be_missing(table, part):
    table.import_json(ferrier(**{part: None}))

    (character,) = table.view.all(Character)
    sheet = table.sheet(character.name)
    assert (sheet.characteristics.agility, sheet.wound_threshold, sheet.soak) == (4, 15, 4)


def test_an_unreadable_weapon_costs_nothing_else(table):
    report = table.import_json(ferrier(Weapons=[pistol(Damage="lots")]))

    assert [weapon.name for weapon in table.sheet("Ola").weapons] == ["Reed pistol"]
    assert "Reed pistol was kept without its figures" in warnings(report)


def test_a_file_with_no_characteristics_says_so(table):
    with pytest.raises(Refused, match="Ola: It has no Brawn"):
        table.import_json(ferrier(Characteristics={}))


@pytest.mark.parametrize("data_set", ["never", "before", "after"])
def test_the_real_character_has_its_files_figures(table, samples, data_set):
    path, library = (
        samples / "hyperdrive" / "character.json",
        samples / "oggdude" / "DataCustom.zip",
    )
    if data_set == "before":
        table.library.import_files(library)
    table.import_files(path)
    if data_set == "after":
        table.library.import_files(library)
    again = table.import_files(path)

    (character,), (tank,) = table.view.all(Character), table.view.all(Vehicle)
    sheet = table.sheet(character.name)
    assert (sheet.wound_threshold, sheet.strain_threshold, sheet.soak) == (18, 13, 4)
    assert (sheet.xp.available, again.added, tank.owner) == (-215, [], character.id)
    assert sum(len(weapon.attachments) for weapon in sheet.weapons) == 3
    assert [len(power.lines) for power in owned_powers(sheet)] == [2, 2]
    assert tank.weapons[0].name_only == (data_set == "never")
    assert worn(table, character.name).soak == 6


def test_an_endless_list_is_refused_with_the_limit(table):
    with pytest.raises(Refused, match="Ola: One of its lists has over"):
        table.import_json(ferrier(Gear=[{"Name": "Eel"}] * 1001))
