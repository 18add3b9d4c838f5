"""One library from two sources."""

from collections import Counter

import pytest

from gmtool.core.names import slug
from gmtool.core.translation import set_language
from gmtool.notes import wikilinks
from gmtool.systems.narrative.rules.library.catalogue import as_read, talents_on_offer
from gmtool.systems.narrative.rules.library.entries import TalentEntry, WeaponEntry
from gmtool.systems.narrative.rules.profiles.prose.talent_text import filled_text

WEAPONS = """<Weapons><Weapon><Key>GAFF</Key><Name>Eel Gaff</Name><SkillKey>MELEE</SkillKey>
<DamageAdd>2</DamageAdd><Crit>4</Crit><Encumbrance>3</Encumbrance><Price>40</Price></Weapon>
</Weapons>"""
TALENTS = """<Talents><Talent><Key>SEALEG</Key><Name>Steady Keel</Name><Ranked>true</Ranked>
<Description>Keeps upright, the more so with ranks.</Description>
<ActivationValue>taPassive</ActivationValue></Talent></Talents>"""
GAFF = {
    "name": "Eel gaff",
    "skill": "Melee",
    "plus-damage": 2,
    "critical": 4,
    "range": "Engaged",
    "notes": "Slippery.",
}
KEEL = {"name": "Steady Keel", "ranked": True, "description": "Ignores {ranks} waves."}
FISHER = {
    "name": "Fisher",
    "type": "Rival",
    "characteristics": dict.fromkeys(
        ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"), 2
    ),
    "derived": {"soak": 2, "wounds": 9},
    "talents": ["Steady Keel 3"],
    "weapons": ["Eel gaff"],
}


def swa(library):
    return [
        library.import_json([GAFF], "weapons.json"),
        library.import_json([KEEL], "talents.json"),
    ]


def oggdude(library):
    return [
        library.import_text(WEAPONS, "Weapons.xml"),
        library.import_text(TALENTS, "Talents.xml"),
    ]


@pytest.fixture(params=[(swa, oggdude), (oggdude, swa)], ids=["swa first", "OggDude first"])
def both(request, table):
    for source in request.param:
        source(table.library)
    table.create("character", "Ada", credits=50)
    return table


def gaffs(table):
    return [
        (entry.name, entry.summary["price"]) for entry in table.view.search(WeaponEntry, "eel gaff")
    ]


def test_lists_and_searches_show_the_fuller_one(both):
    gaff = both.view.find_anywhere(WeaponEntry, "Eel gaff")

    keel = both.view.find_anywhere(TalentEntry, "Steady Keel")
    assert (gaffs(both), keel.key) == ([("Eel Gaff", 40)], "SEALEG")
    for text, record in (("eel gaff", gaff), ("steady keel", keel), ("ignores waves", keel)):
        assert [entry.id for entry in both.view.search(type(record), text)] == [record.id]
        assert [hit.found.id for hit in both.workspace.search(both.id).find(text)] == [record.id]
    assert wikilinks.resolve(both.view, "eel gaff").id == gaff.id
    assert [entry.key for entry in talents_on_offer(both.view) if "Keel" in entry.name] == [
        "SEALEG"
    ]


def test_commands_give_one_with_what_only_the_other_says(both, gmtool):
    listed = gmtool.json("list", "weapons", "--library", "star-wars")
    [gaff] = [weapon for weapon in listed if slug(weapon["name"]) == "eel_gaff"]

    assert (gaff["price"], gaff["encumbrance"], gaff["notes"]) == (40, 3, "Slippery.")
    assert gmtool.json("show", "weapon", "eel gaff") == gaff


def test_equipping_and_buying_by_name_take_the_fuller_one(both):
    both.do("character.equip", character="Ada", kind="weapon", name="Eel gaff", pay=True)
    both.buy("Ada", "talent", "steady keel", force=True)

    ada = both.sheet("Ada")
    assert (ada.credits, ada.encumbrance, ada.weapons[0].notes) == (10, 3, "Slippery.")
    assert [talent.key for talent in ada.talents] == ["SEALEG"]


def test_an_adversary_still_gets_its_own_sources_text(both):
    both.import_json([FISHER])
    fisher = as_read(both.view, both.adversary("Fisher"))

    assert filled_text(fisher.talents[0], fisher) == "Ignores 3 waves."
    assert fisher.weapons[0].name == "Eel gaff"


def test_importing_either_again_changes_nothing(both):
    reports = [*swa(both.library), *oggdude(both.library)]

    assert [(len(report.added), len(report.updated)) for report in reports] == [(0, 0)] * 4
    assert gaffs(both) == [("Eel Gaff", 40)]


def test_editing_the_one_shown_brings_no_twin_back_but_deleting_it_does(both):
    both.library.edit("weapon", "Eel Gaff", price=0, encumbrance=0, key="")
    assert gaffs(both) == [("Eel Gaff", 0)]

    both.library.do("record.delete", kind="weapon", record="Eel Gaff")
    assert gaffs(both) == [("Eel gaff", 0)]
    both.library.undo()
    assert gaffs(both) == [("Eel Gaff", 0)]


def test_twins_may_be_spelt_differently_and_answer_to_either_name(table):
    table.library.import_json([KEEL | {"name": "Improved Keel Armour"}], "talents.json")
    table.library.import_text(TALENTS.replace("Steady Keel", "Keel Armor (Improved)"), "T.xml")

    for text in ("keel", "improved keel armour"):
        assert [entry.name for entry in table.view.search(TalentEntry, text)] == [
            "Keel Armor (Improved)"
        ]
    assert table.view.find_anywhere(TalentEntry, "Improved Keel Armour").key == "SEALEG"


def test_what_the_gm_made_or_edited_is_never_hidden(table):
    swa(table.library)
    table.library.edit("weapon", "Eel gaff", price=7)
    table.library.create("weapon", "EEL GAFF", price=9)
    oggdude(table.library)

    assert sorted(price for _, price in gaffs(table)) == [7, 9, 40]


def test_the_samples_show_no_name_from_both_sources(table, samples):
    table.library.import_files(samples / "swa", samples / "oggdude" / "DataCustom.zip")

    for kind in (WeaponEntry, TalentEntry):
        records = table.view.library.all_listed(kind)
        sources = {(slug(record.name), record.origin.format) for record in records if record.origin}
        assert max(Counter(name for name, _ in sources).values()) == 1
    assert table.view.find_anywhere(WeaponEntry, "light repeating blaster").skill == "ranged_heavy"


@pytest.mark.parametrize(
    ("thin", "full"), [("Pre-emptive Keel", "Preemptive Keel"), ("Net", "Bola/Net")]
)
def test_twins_may_differ_in_a_hyphen_or_share_one_entry(table, thin, full):
    table.library.import_json([KEEL | {"name": thin}], "talents.json")
    table.library.import_text(TALENTS.replace("Steady Keel", full), "T.xml")

    assert {thin, full} & {entry.name for entry in table.library.view.listed(TalentEntry)} == {full}


def test_an_imported_talent_stands_for_the_built_in_one_in_either_language(table):
    table.library.import_text(TALENTS.replace("Steady Keel", "Dedication"), "T.xml")
    in_english = len(table.library.view.listed(TalentEntry))
    set_language("es")

    assert len(table.library.view.listed(TalentEntry)) == in_english
    assert table.view.find_anywhere(TalentEntry, "Dedicación").name == "Dedication"


def test_adversary_is_not_among_the_talents_on_offer(genesys):
    for name in ("Adversary", "Adroit"):
        genesys.create("talent", name, tier=1)

    offered = {entry.name for entry in talents_on_offer(genesys.view)}
    assert offered & {"Adversary", "Adroit"} == {"Adroit"}
