"""Sheets with a column for each adversary."""

import pytest
from openpyxl import Workbook

from gmtool.decks.decks import Deck
from gmtool.systems.narrative.rules.profiles.profiles import Adversary

SHEET = """\
Name,Dock Bruiser,Reed Heron
Type,Rival,Minion
Characteristics,,
Brawn,4,1
Agility,2,3
Intellect,1,1
Cunning,2,2
Willpower,2,1
Presence,1,1
Derived,,
Soak,5,1
Wound Threshold,14,3
Melee Defence,1,0
Skills,,
Brawl,2,1
Cool,0,
Lightsaber (Agility),3,
Eeling,1,
Talents,,
,Adversary 1,
,Lethal Blows 1,
Gear,,
,Rope,Beak (Brawl; Damage 3; Critical 4; Range Engaged)
,2 Mud grenades,
,"Oilskin (+1 Defence, +1 Soak)",
,Boat hook,
Tags,,
,docks,bird
,thug,
"""
SPANISH = {
    "Name": "Nombre",
    "Type": "Tipo",
    "Characteristics": "Características",
    "Brawn": "Fortaleza",
    "Derived": "Atributos derivados",
    "Soak,5": "Protección,5",
    "Wound Threshold": "Umbral de heridas",
    "Skills": "Habilidades",
    "Brawl,": "Pelea,",
    "Talents": "Talentos",
    "Gear": "Equipo",
    "Tags": "Etiquetas",
}
HOOK = {"name": "Boat hook", "skill": "Melee", "damage": 6, "critical": 4, "range": "Engaged"}


def in_spanish(text):
    for english, spanish in SPANISH.items():
        text = text.replace(english, spanish)
    return text


def spaced_out(text):
    lines = (f",{line.replace(',', ',,', 1)}" for line in text.splitlines())
    return "Foes of the marsh\n\n" + "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [SHEET, in_spanish(SHEET), spaced_out(SHEET), SHEET.removeprefix("Name")],
    ids=["plain", "spanish", "title and blank columns", "empty corner"],
)
def test_each_column_is_an_adversary(table, text):
    table.library.import_json([HOOK], "weapons.json")
    report = table.import_text(text, "foes.csv")

    bruiser, heron = table.adversary("Dock Bruiser"), table.adversary("Reed Heron")
    assert (report.skipped, len(report.added), bruiser.notes) == ([], 2, "")
    assert (bruiser.tier, bruiser.soak, bruiser.wound_threshold) == ("rival", 5, 14)
    assert (bruiser.characteristics.brawn, bruiser.melee_defence) == (4, 1)
    assert {skill.id: skill.rank for skill in bruiser.skills} == {
        "brawl": 2,
        "eeling": 1,
        "lightsaber": 3,
    }
    assert [str(talent.label) for talent in bruiser.talents] == ["Adversary 1", "Lethal Blows 1"]
    assert [(weapon.name, weapon.count, weapon.damage) for weapon in bruiser.weapons] == [
        ("Mud grenade", 2, None),
        ("Boat hook", 1, 6),
    ]
    assert (bruiser.gear, bruiser.tags) == (
        "Rope, Oilskin (+1 Defence, +1 Soak)",
        ("docks", "thug"),
    )
    assert [(skill.id, skill.rank) for skill in heron.skills] == [("brawl", 0)]
    assert (heron.weapons[0].damage, heron.gear) == (3, "")


def test_a_weapon_under_gear_gets_its_figures_when_they_arrive(table):
    table.import_text(SHEET, "foes.csv")
    table.import_json([HOOK | {"name": "Mud grenade", "damage": 8}], "weapons.json")

    assert table.adversary("Dock Bruiser").weapons[0].damage == 8


def test_a_sheet_may_have_hundreds_of_adversaries(table):
    names = ",".join(f"Eel {number}" for number in range(300))
    rows = (f"Name,{names}", "Type" + ",Rival" * 300, "Soak" + ",1" * 300, "Wounds" + ",2" * 300)

    assert len(table.import_text("\n".join(rows), "foes.csv").added) == 300


def test_gear_that_only_ends_like_a_weapon_stays_gear(table):
    gear = ("Aerial surveillance", "Password", "Iron spike", "Longbow", "Vibro-ax")
    rows = "".join(f",{name}\n" for name in gear)
    table.import_text(f"Name,Ash\nBrawn,3\nSoak,4\nWounds,11\nGear,\n{rows}", "foes.csv")

    assert [weapon.name for weapon in table.adversary("Ash").weapons] == ["Longbow", "Vibro-ax"]


def test_every_sheet_of_a_workbook_and_every_table_of_a_sheet_is_read(table, tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    for title, tables in (("Docks", [("Ash", "Birch")]), ("Fens", [("Cob",), ("Dun",)])):
        sheet = book.create_sheet(title)
        for names in tables:
            sheet.append(["Name", *names])
            for label, value in (("Brawn", 3), ("Soak", 4), ("Wounds", 11)):
                sheet.append([label, *[value] * len(names)])
    book.save(tmp_path / "foes.xlsx")
    report = table.import_files(tmp_path / "foes.xlsx")

    assert [foe.name for foe in table.view.all(Adversary)] == ["Ash", "Birch", "Cob", "Dun"]
    assert [remark.where for remark in report.skipped] == ["foes.xlsx: Sheet"]


def test_a_bad_column_is_named_by_its_letter(table):
    report = table.import_text(SHEET.replace("14,3", "14,few"), "foes.csv")

    assert [remark.where for remark in report.skipped] == ["foes.csv, column C, Reed Heron"]
    assert len(report.added) == 1


def test_a_second_import_updates_and_keeps_the_gms_edits(table):
    table.import_text(SHEET, "foes.csv")
    table.edit("adversary", "Dock Bruiser", soak=6)
    report = table.import_text(SHEET.replace("14,3", "15,3"), "foes.csv")

    bruiser = table.adversary("Dock Bruiser")
    assert (report.added, len(report.updated)) == ([], 1)
    assert (bruiser.soak, bruiser.wound_threshold) == (6, 15)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Text\nBrawn,Lift things\nAgility,Dodge things\nSoak,Shrug\nWounds,Bleed\n",
        "Name,Count\nBrawn,2\nAgility,3\nSoak,1\nWounds,8\n",
        "Name,Worth,Effect\nBrawn,2,Lift\nAgility,3,Dodge\nWounds,8,Bleed\n",
    ],
)
def test_a_deck_of_cards_named_after_figures_is_still_a_deck(table, text):
    report = table.import_text(text, "boons.csv")

    assert [type(record) for record in report.added] == [Deck]


def test_a_list_spills_into_the_columns_with_no_heading(table):
    table.import_text(
        "Name,Type,Brawn,Soak,Wounds,Talents,,,Gear,\n"
        "Dock Bruiser,Rival,4,5,14,,Adversary 1,Lethal Blows 1,,Boat hook\n",
        "foes.csv",
    )

    bruiser = table.adversary("Dock Bruiser")
    assert [str(talent.label) for talent in bruiser.talents] == ["Adversary 1", "Lethal Blows 1"]
    assert (bruiser.gear, bruiser.notes) == ("Boat hook", "")


@pytest.mark.parametrize(
    "text",
    [
        "Ash,Name\n3,Brawn\n11,Wounds\n,Talents\nWary\n",
        ",Name,Ash\nFigures,Brawn,3\n,Wounds,11\nTalents,,Wary\n",
    ],
    ids=["labels last", "sections beside the labels"],
)
def test_the_labels_need_not_be_in_the_first_column(table, text):
    report = table.import_text(text, "foes.csv")

    ash = table.adversary("Ash")
    assert (ash.wound_threshold, ash.talents[0].name, report.skipped) == (11, "Wary", [])


def test_the_list_of_weapons_is_asked_for_only_by_its_own_format_and_until_it_is_imported(table):
    def warning(name):
        foe = {"name": name, "type": "Rival", "weapons": ["Eel fork"]}
        scores = dict.fromkeys(
            ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"), 2
        )
        figures = {"characteristics": scores, "derived": {"soak": 3, "wounds": 10}}
        return str(table.import_json([foe | figures], f"{name}.json").warnings[-1].text)

    unlisted = "No imported list of weapons has: Eel fork. Fill in the figures under Edit."
    sheet = "Name,Type,Brawn,Soak,Wounds,Weapons\nWader,Rival,2,3,10,Eel fork"
    assert str(table.import_text(sheet, "foes.csv").warnings[-1].text) == unlisted

    assert "Import weapons.json" in warning("Eeler")
    table.library.import_json([HOOK], "weapons.json")
    assert warning("Netter") == unlisted
